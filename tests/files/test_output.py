import errno
import os
from pathlib import Path

import pytest

from towerweave import InputError
from towerweave.files.output import file_stems, write_file, write_files


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_on_the_second_file_leaves_everything_as_it_was(failure, tmp_path, monkeypatch):
    (tmp_path / "old.pdf").write_bytes(b"old")
    calls = iter([None, failure])

    def fsync(descriptor):
        if error := next(calls):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises((InputError, KeyboardInterrupt)) as raised:
        write_files({tmp_path / "old.pdf": b"new", tmp_path / "a" / "b" / "part.stl": b"new"})
    assert isinstance(failure, KeyboardInterrupt) or "part.stl: cannot write it: No space" in str(
        raised.value
    )
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("old.pdf", b"old")]


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"x\.pdf: cannot write it"):
        write_file(tmp_path / "file" / "x.pdf", b"")
    with pytest.raises(InputError, match="it is a folder"):
        write_file(tmp_path, b"")


@pytest.mark.parametrize(
    ("name", "encoding"), [("p.toml", "utf-8"), ("p.txt", "utf-8-sig"), ("p.pdf", "utf-16")]
)
def test_a_puzzle_file_is_overwritten_only_when_told(name, encoding, tmp_path):
    path = tmp_path / name
    path.write_text('kind = "tower"\n', encoding)
    with pytest.raises(InputError, match="this puzzle file exists"):
        write_file(path, b"new")
    write_file(path, b"new", overwrite=True)
    assert path.read_bytes() == b"new"


def test_users_names_become_safe_and_different_file_names():
    names = ["../../etc/x", "Silo", "silo", "NUL", "...", "Türme 1", "a\\b:c", "\x1b[0m"]
    assert file_stems(names) == ["etc-x", "Silo", "silo-2", "NUL-part", "part", "Türme-1", "a-b-c", "0m"]


@pytest.mark.parametrize("failing", range(5))
def test_a_rename_that_fails_part_way_is_rolled_back(failing, tmp_path, monkeypatch):
    for name in ("parts.pdf", "key.pdf"):
        (tmp_path / name).write_bytes(b"old")
    real, calls = Path.replace, iter(range(99))

    def replace(path, target):
        if next(calls) == failing:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError, match="Access is denied"):
        write_files({tmp_path / name: b"new" for name in ("parts.pdf", "new/cards.pdf", "key.pdf")})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "parts.pdf": b"old",
        "key.pdf": b"old",
    }


def test_a_private_file_stays_private_a_link_stays_a_link_and_a_protected_file_stays(tmp_path):
    key, link = tmp_path / "key.pdf", tmp_path / "link.pdf"
    key.touch(0o600)
    link.symlink_to(key)
    write_files({link: b"new", tmp_path / "other.pdf": b""})
    assert (key.read_bytes(), key.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o600, True)
    assert len(list(tmp_path.iterdir())) == 3
    key.chmod(0o444)
    with pytest.raises(InputError, match="write-protected"):
        write_file(key, b"newer", overwrite=True)


@pytest.mark.parametrize(
    "command",
    [
        "generate tower -o a.toml --words w.txt --save-answer w.txt",
        "generate tower -o m.toml --from m.toml --force",
        "scramble tiny -o other/../m.toml --answer m.answer.json --force",
        "view tiny --answer m.answer.json --html m.answer.json",
    ],
)
def test_no_output_replaces_an_input(command, run, tmp_path):
    (tmp_path / "other").mkdir()
    inputs = {
        "w.txt": "moat",
        "m.toml": run("examples", "tiny").out,
        "m.answer.json": run("solve", "tiny", "--json").out,
    }
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)
    done = run(*command.split())
    assert done.code == 2
    assert "will not replace it" in done.err or "must end in" in done.err
    assert {path.name: path.read_text() for path in tmp_path.glob("*.*")} == inputs


def test_a_kit_leaves_the_user_s_own_readme(run, tmp_path):
    (tmp_path / "README.txt").write_text("Mine")
    assert run("kit", "letters", "-o", ".").code == 0
    assert (tmp_path / "README.txt").read_text() == "Mine"
    assert "players/parts.pdf" in (tmp_path / "README-towerweave.txt").read_text()


@pytest.mark.parametrize(
    ("command", "old"), [("print tiny -o x.svg", "x-40.svg"), ("export tiny -o . --plain", "silo.stl")]
)
def test_an_earlier_puzzle_s_files_are_named(command, old, run, tmp_path):
    (tmp_path / old).touch()
    (tmp_path / "x-mas.svg").touch()
    assert f"no part of this output: {old}\n" in run(*command.split()).err
