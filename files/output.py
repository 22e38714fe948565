"""Writing that is whole or not at all, under names that stay inside their folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from towerweave.files.errors import InputError, Problem

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)
_PUZZLE_FILE = re.compile(rb"""^\s*kind\s*=\s*["']""", re.IGNORECASE | re.MULTILINE)


def write_files(contents: Mapping[Path, bytes], overwrite: bool = False) -> None:
    """Writes every file beside its target, and renames them only when all are on the disk.

    A puzzle file is replaced only with `overwrite`; other files are output, and can be made again.
    """
    for path in contents:
        refuse_bad_target(path, overwrite)
    drafts: dict[Path, Path] = {}
    new_folders: list[Path] = []
    try:
        for path, data in contents.items():
            for folder in reversed([parent for parent in path.parents if not parent.exists()]):
                folder.mkdir()
                new_folders.append(folder)
            drafts[path] = path.with_name(f".towerweave-{os.getpid()}-{len(drafts)}.part")
            with drafts[path].open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except BaseException as error:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            raise InputError(Problem(f"cannot write it: {error.strerror}", str(path))) from None
        raise


def write_file(path: Path, data: bytes, overwrite: bool = False) -> None:
    write_files({path: data}, overwrite)


def refuse_bad_target(path: Path, overwrite: bool = False) -> None:
    """Call this before long work too, so that the user does not wait for a refusal."""
    try:
        if not path.exists():
            return
        if not path.is_file():
            raise InputError(Problem("cannot write it: it is a folder or a device", str(path)))
        if not overwrite and _is_puzzle_file(path):
            cause = "this puzzle file exists; choose another name, or pass --force where it is offered"
            raise InputError(Problem(cause, str(path)))
    except OSError as error:
        raise InputError(Problem(f"cannot write it: {error.strerror}", str(path))) from None


def _is_puzzle_file(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(65536).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return path.suffix.lower() == ".toml" or bool(_PUZZLE_FILE.search(start))


def file_stems(names: Iterable[str]) -> list[str]:
    """A safe file name, without suffix, for each of the users' names; no two differ only in case."""
    stems: dict[str, str] = {}
    for name in names:
        base = re.sub(r"[^\w-]+", "-", name).strip("-")[:50] or "part"
        if _RESERVED_ON_WINDOWS.fullmatch(base):
            base += "-part"
        stem, copy = base, 1
        while stem.casefold() in stems:
            copy += 1
            stem = f"{base}-{copy}"
        stems[stem.casefold()] = stem
    return list(stems.values())
