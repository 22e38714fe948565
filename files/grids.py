"""Grids as people type them: rows of cells, set apart by spaces, tabs, commas or nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from towerweave.files.text import FULL_WIDTH
from towerweave.geometry.places import Place

EMPTY = "."
BLOCKED = "#"

Rows = tuple[tuple[str, ...], ...]

_SEPARATORS = re.compile(r"[\s,;\u200b]+")
_LONE_ELLIPSES = re.compile(r"(?<![^\s,;])…++(?![^\s,;])")
_BLANK_FIELD = re.compile(r"(?:^|[,;])\s*+[,;]|\S *+\t *+\t\s*+\S")
_PLAIN_MARKS = FULL_WIDTH | str.maketrans(
    dict(zip("↑↓←→×♥♠♦♣♡♤♢♧", "^v<>xHSDCHSDC", strict=True))
    | {"…": "...", "\ufe0e": "", "\ufe0f": ""}  # what autocorrect and emoji keyboards add
)


def plain_marks(text: str) -> str:
    """The text with typeset arrows, crosses and suits in their keyboard form."""
    return text.translate(_PLAIN_MARKS)


@dataclass(frozen=True)
class TypedRow:
    line: int  # counted from 0 within the grid's text
    cells: tuple[str, ...]
    has_blank_field: bool  # two commas or tabs in a row: an empty cell, or a slip?


def split_rows(text: str, packed: bool) -> Iterator[TypedRow]:
    """The rows that hold cells. With `packed`, a row with no separators has one cell a character."""
    for line, typed in enumerate(text.split("\n")):
        row = plain_marks(_LONE_ELLIPSES.sub(lambda run: " ".join("..." * len(run[0])), typed))
        cells = [cell for cell in _SEPARATORS.split(row) if cell]
        if packed and len(cells) == 1:
            cells = list(cells[0])
        if cells:
            yield TypedRow(line, tuple(cells), bool(_BLANK_FIELD.search(row.rstrip(",; \t"))))


def cells_of(rows: Sequence[Sequence[str]]) -> Iterator[tuple[Place, str]]:
    return (((r, c), cell) for r, row in enumerate(rows) for c, cell in enumerate(row))


def grid_text(rows: Sequence[Sequence[str]]) -> str:
    """The grid as a file holds it, with its columns aligned."""
    width = max(len(cell) for row in rows for cell in row)
    return "".join(" ".join(cell.ljust(width) for cell in row).rstrip() + "\n" for row in rows)
