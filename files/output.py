"""Writing that is whole or not at all, under names that stay inside their folder."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from towerweave.files.errors import InputError, Problem

_INPUTS: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Inside, no output may replace a file that has been read."""
    token = _INPUTS.set(set())
    try:
        yield
    finally:
        _INPUTS.reset(token)


def note_input(path: Path) -> None:
    if (inputs := _INPUTS.get()) is not None:
        inputs.add(path)


def write_files(contents: Mapping[Path, bytes], overwrite: bool = False, delete: Iterable[Path] = ()) -> None:
    """Writes every file beside its target, and renames them only when all are on the disk.

    A file that exists is replaced only with `overwrite`. Those to `delete` go in the same step.
    """
    changes: dict[Path, bytes | None] = {**dict.fromkeys(delete), **contents}
    for path in changes:
        refuse_bad_target(path, overwrite)
    swaps: list[_Swap] = []
    new_folders: list[Path] = []
    try:
        for path, data in changes.items():
            for folder in reversed([parent for parent in path.parents if not parent.exists()]):
                folder.mkdir()
                new_folders.append(folder)
            swaps.append(_Swap(path, len(swaps)))
            if data is not None:
                swaps[-1].write(data)
        for path, swap in zip(changes, swaps, strict=True):  # noqa: B007 (the message names it)
            swap.commit(keep_old=len(swaps) > 1)
    except BaseException as error:
        for swap in swaps:
            swap.undo()
        for folder in reversed(new_folders):
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            is_locked = os.name == "nt" and isinstance(error, PermissionError)
            advice = "; is it open in another program?" if is_locked else ""
            raise InputError(Problem(f"cannot write it: {error.strerror}{advice}", str(path))) from None
        raise
    for swap in swaps:
        with suppress(OSError):
            swap.old.unlink()


class _Swap:
    """One file's replacement, which can be undone until `old` is deleted."""

    def __init__(self, path: Path, number: int) -> None:
        self._target = path.resolve() if path.is_symlink() else path
        self._draft = self._target.with_name(f".towerweave-{os.getpid()}-{number}.part")
        self.old = self._draft.with_suffix(".old")
        self._mode = stat.S_IMODE(self._target.stat().st_mode) if self._target.exists() else None
        self._has_begun = False

    def write(self, data: bytes) -> None:
        with self._draft.open("wb") as file:
            if self._mode is not None:
                with suppress(OSError):  # some disks have no permissions
                    self._draft.chmod(self._mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def commit(self, keep_old: bool) -> None:
        self._has_begun = True
        if keep_old and self._mode is not None:
            self._target.replace(self.old)
        if self._draft.exists():  # there is none for a file that is only deleted
            self._draft.replace(self._target)

    def undo(self) -> None:
        with suppress(OSError):
            if self.old.exists():
                self.old.replace(self._target)
            elif self._has_begun and self._mode is None:
                self._target.unlink()
        with suppress(OSError):
            self._draft.unlink()


def write_file(path: Path, data: bytes, overwrite: bool = False) -> None:
    write_files({path: data}, overwrite)


def save_edit(path: Path, data: bytes) -> None:
    """Replaces a file that the user has asked to change, though it was read."""
    with protecting_inputs():
        write_file(path, data, overwrite=True)


def refuse_bad_target(path: Path, overwrite: bool = False) -> None:
    """Call this before long work too, so that the user does not wait for a refusal."""
    try:
        if not path.exists():
            return
        if not path.is_file():
            cause = "cannot write it: it is a folder or a device"
        elif any(each.exists() and each.samefile(path) for each in _INPUTS.get() or ()):
            cause = "this command reads this file, and will not replace it; choose another name"
        elif not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            cause = "cannot write it: it is write-protected"
        elif not overwrite:
            cause = "this file exists; choose another name, or pass --force to replace it"
        else:
            return
    except OSError as error:
        cause = f"cannot write it: {error.strerror}"
    raise InputError(Problem(cause, str(path)))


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
