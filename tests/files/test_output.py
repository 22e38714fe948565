import errno
import os
from pathlib import Path

import pytest

from towerweave import InputError
from towerweave.files.output import file_stems, write_file, write_files
from towerweave.files.output_sets import RECORD, write_set


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_on_the_second_file_leaves_everything_as_it_was(failure, tmp_path, monkeypatch):
    (tmp_path / "old.pdf").write_bytes(b"old")
    calls = iter([None, failure])

    def fsync(descriptor):
        if error := next(calls):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises((InputError, KeyboardInterrupt)) as raised:
        write_files({tmp_path / "old.pdf": b"new", tmp_path / "a" / "b" / "part.stl": b"new"}, True)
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
    "command",
    [
        "new weave -o",
        "schema -o",
        "scramble tiny -o",
        "generate weave --message hi -o",
        "generate letters -o",
        "generate tower --around 4 --high 2 --floors plain -o t.toml --save-answer",
    ],
)
def test_a_file_of_the_user_s_is_replaced_only_when_told(command, run, tmp_path):
    (tmp_path / "guests.csv").write_text("Ann,Bo")
    assert "guests.csv: this file exists" in run(*command.split(), "guests.csv").err
    assert (tmp_path / "guests.csv").read_text() == "Ann,Bo"
    if "tower" not in command:
        assert run(*command.split(), "guests.csv", "--force").code == 0
        assert (tmp_path / "guests.csv").read_text() != "Ann,Bo"


def test_users_names_become_safe_and_different_file_names():
    names = ["../../etc/x", "Silo", "silo", "NUL", "...", "Türme 1", "a\\b:c", "\x1b[0m"]
    assert file_stems(names) == ["etc-x", "Silo", "silo-2", "NUL-part", "part", "Türme-1", "a-b-c", "0m"]


@pytest.mark.parametrize("failing", range(6))
def test_a_rename_that_fails_part_way_is_rolled_back(failing, tmp_path, monkeypatch):
    for name in ("parts.pdf", "key.pdf", "gone.pdf"):
        (tmp_path / name).write_bytes(b"old")
    real, calls = Path.replace, iter(range(99))

    def replace(path, target):
        if next(calls) == failing:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError, match="Access is denied"):
        write_files(
            {tmp_path / name: b"new" for name in ("parts.pdf", "new/cards.pdf", "key.pdf")},
            True,
            [tmp_path / "gone.pdf"],
        )
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "parts.pdf": b"old",
        "key.pdf": b"old",
        "gone.pdf": b"old",
    }


def test_a_private_file_stays_private_a_link_stays_a_link_and_a_protected_file_stays(tmp_path):
    key, link = tmp_path / "key.pdf", tmp_path / "link.pdf"
    key.touch(0o600)
    link.symlink_to(key)
    write_files({link: b"new", tmp_path / "other.pdf": b""}, overwrite=True)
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


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("export three-floors --plain -o {}", "export tiny --plain --format 3mf -o {}"),
        ("kit tiny --plain --hold-back flips -o {}", "kit letters -o {}"),
        ("print three-floors -o {}/x.svg", "print tiny --only garden -o {}/x.svg"),
    ],
)
def test_an_earlier_puzzle_s_files_go_and_the_user_s_stay(first, second, run, tmp_path):
    assert run(*first.format("used").split()).code == 0
    own = {"logo.stl", "x-40.svg", "notes.txt"}
    for name in own:
        (tmp_path / "used" / name).write_text("mine")
    assert [run(*second.format(folder).split()).code for folder in ("used", "fresh")] == [0, 0]
    assert {
        name for name in names_in(tmp_path / "used") ^ names_in(tmp_path / "fresh") if name[0] != "."
    } == own


def test_another_format_of_the_same_puzzle_stays(tmp_path):
    write_set(tmp_path, {"a.stl": b"1", "b.stl": b"2"}, "one")
    write_set(tmp_path, {"all.glb": b"3"}, "one")
    write_set(tmp_path, {"a.stl": b"4"}, "one")
    assert names_in(tmp_path) == {"a.stl", "all.glb", RECORD}
    write_set(tmp_path, {"c.stl": b"5"}, "two")
    assert names_in(tmp_path) == {"c.stl", RECORD}


@pytest.mark.parametrize("name", ["old.stl", "new.stl"])
def test_a_file_that_the_user_changed_or_added_is_neither_deleted_nor_replaced(name, tmp_path):
    write_set(tmp_path, {"old.stl": b"1"}, "one")
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"someone else: {name};"):
        write_set(tmp_path, {"new.stl": b"2"}, "two")
    assert (tmp_path / name).read_text() == "mine"


def test_an_export_that_has_no_record_is_not_mixed_with_a_new_one(run, tmp_path):
    for name in ("parts.txt", "silo.stl"):
        (tmp_path / name).write_text("old")
    assert run("export", "tiny", "--plain", "-o", ".").code == 2
    assert names_in(tmp_path) == {"parts.txt", "silo.stl"}
