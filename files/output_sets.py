"""Output of many files, such as a kit, written over an earlier one.

A hidden record lists each file with its checksum. Only a file that still matches it is replaced or deleted.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from hashlib import sha256
from pathlib import Path, PurePosixPath

from towerweave.files.errors import InputError, Problem
from towerweave.files.output import write_files
from towerweave.files.prose import listed

RECORD = ".towerweave-files.json"


def write_set(
    folder: Path,
    contents: Mapping[str, bytes],
    puzzle: str = "",
    common_names: Collection[str] = (),
    record: str = RECORD,
    named: str = "",
) -> None:
    """Writes the files, and deletes the earlier set's, but for those of the same `puzzle` in other formats.

    Where the user has a file with one of the `common_names`, ours is written beside it.
    The file that the user has `named` is replaced in any case.
    """
    earlier_puzzle, sums = _read_record(folder / record)
    ours = {name: checksum for name, checksum in sums.items() if _checksum(folder / name) == checksum}
    files: dict[str, bytes] = {}
    for name, data in contents.items():
        is_taken = name in common_names and name not in ours and (folder / name).exists()
        files[name.replace(".", "-towerweave.") if is_taken else name] = data
    remade = set(map(_group, files))
    kept = {name for name in sums if puzzle and puzzle == earlier_puzzle and _group(name) not in remade}
    stale = sums.keys() - kept - files.keys()
    in_the_way = [name for name in sorted({*files, *stale} - {*ours, named}) if (folder / name).is_file()]
    if in_the_way:
        cause = f"these files were changed or put here by someone else: {listed(in_the_way, most=6)}"
        raise InputError(Problem(f"{cause}; move or delete them, or write somewhere else", str(folder)))
    sums = {name: sums[name] for name in kept} | {
        name: sha256(data).hexdigest() for name, data in files.items()
    }
    files[record] = json.dumps({"puzzle": puzzle, "files": sums}, indent=1, sort_keys=True).encode()
    gone = [folder / name for name in stale & ours.keys()]
    write_files({folder / name: data for name, data in files.items()}, overwrite=True, delete=gone)
    for emptied in sorted(
        {folder / each for name in stale for each in Path(name).parents[:-1]}, reverse=True
    ):
        if emptied.is_dir() and not emptied.is_symlink() and not any(emptied.iterdir()):
            emptied.rmdir()


def _read_record(path: Path) -> tuple[str, dict[str, str]]:
    """A record that is missing or damaged lists no files."""
    try:
        data = json.loads(path.read_bytes())
        sums = {name: str(each) for name, each in data["files"].items() if _stays_inside(Path(name))}
        return str(data["puzzle"]), sums
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "", {}


def _stays_inside(name: Path) -> bool:
    return not name.anchor and ".." not in name.parts


def _checksum(path: Path) -> str | None:
    return sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _group(name: str) -> str:
    """Files that are made together: those of one subfolder or one format. A text file stands alone."""
    path = PurePosixPath(name)
    return path.parts[0] if path.parts[1:] or path.suffix == ".txt" else path.suffix
