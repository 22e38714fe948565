"""The formats that are made from a puzzle. They can be made again, so they are replaced unasked."""

from __future__ import annotations

from pathlib import Path

from towerweave.files.errors import InputError, Problem
from towerweave.files.output import refuse_bad_target
from towerweave.files.prose import listed

# The suffixes for each use, the usual one first.
FORMATS = {
    "pages": ("pdf", "svg"),
    "picture": ("png",),
    "animation": ("gif",),
    "web page": ("html", "htm"),
    "solids": ("stl", "3mf", "glb"),
}


def refuse_bad_output(path: Path, use: str) -> None:
    refuse_bad_target(path, overwrite=True)
    if path.suffix.lower()[1:] not in FORMATS[use]:
        suffixes = listed((f".{suffix}" for suffix in FORMATS[use]), joiner="or")
        raise InputError(Problem(f"the name of the {use} must end in {suffixes}", str(path)))
