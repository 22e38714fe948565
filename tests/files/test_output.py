import errno
import os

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
