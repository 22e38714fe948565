"""Reading what the genres' files and answers have in common."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Sequence
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import quoted
from towerweave.files.grids import BLOCKED, EMPTY, Rows, cells_of, plain_marks, split_rows
from towerweave.files.tables import Table
from towerweave.geometry.places import Place, parse_place, place_name
from towerweave.placement.model import Board, Filling, Mark


def plain(text: str) -> str:
    """Text in capitals, with suits as letters and full-width characters as ordinary ones."""
    # One character at a time, as normalising a long run of accents takes quadratic time.
    ordinary = text if text.isascii() else "".join(unicodedata.normalize("NFKC", each) for each in text)
    return plain_marks(ordinary).strip().upper()


def words_in(value: object) -> list[str] | None:
    """The words of "A B C" or of ["A", "B", "C"]; None for anything else."""
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, str) or _is_small_number(item) for item in items):
        return None
    return [word for item in items for row in split_rows(str(item), packed=False) for word in row.cells]


def read_words(table: Table, key: str, default: str | None = None) -> list[str] | None:
    """The words of a key as typed, or None after a problem."""
    if not table.has(key) and default is None:
        table.complain(f"the key {quoted(key)} is missing")
        return None
    words = words_in(table.raw(key) if table.has(key) else default)
    if words is None:
        table.complain(f"{key} must be text in quotes, or a list of such", key)
    elif sum(map(len, words)) > limits.CELLS * 10 or len(words) > limits.CELLS:
        table.complain(f"{key} is over the limit of {limits.CELLS:,} entries", key)
        return None
    return words


def read_grid(table: Table, board: type[Board[Any]], packed: bool = True) -> Rows:
    """The key `grid`. A cell that is refused reads as empty, so that the rest can still be judged."""
    grid = _parsed(table, table.grid("grid", packed=packed), board)
    if grid and all(cell == BLOCKED for _, cell in cells_of(grid)):
        table.complain("grid has only holes", "grid")
        return ()
    return grid


def is_spaced(table: Table, cells: int) -> bool:
    """Whether the grid has this many cells, holes aside, without splitting "KD" or "10" in two."""
    text = table.raw("grid")
    rows = split_rows(text, packed=False) if isinstance(text, str) else ()
    return sum(cell != BLOCKED for row in rows for cell in row.cells) == cells


def read_cell(
    table: Table, word: str, cells: Collection[Place], key: str, index: int | None = None
) -> Place | None:
    """The cell that a word names, or None after a problem."""
    place = parse_place(word)
    if place is None:
        table.complain(f"{quoted(word)} is not a place such as r2c5", key, index)
    elif place not in cells:
        table.complain(f"{key} names {place_name(place)}, which is a hole or off the grid", key, index)
        return None
    return place


def read_filling(board: Board[Any], table: Table) -> Filling | None:
    """An answer's grid: lists of cells, or rows of text as in a puzzle file. The checker judges its size."""
    if isinstance(table.raw("grid"), str):
        rows: Sequence[Sequence[str]] = table.grid("grid", packed=board.width > 1)
    else:
        rows = _listed_rows(table, packed=board.width > 1)
    grid = _parsed(table, rows, type(board))
    return Filling(grid) if table.ok else None


def _listed_rows(table: Table, packed: bool) -> list[list[str]]:
    rows: list[list[str]] = []
    cells = 0
    for r, row in enumerate(table.items("grid", object)):
        if isinstance(row, str):
            row = [cell for typed in split_rows(row, packed) for cell in typed.cells]
        if not isinstance(row, list | tuple):
            table.complain(f"row {r + 1} of grid must be a list of cells", "grid", r)
            row = ()
        if (cells := cells + len(row)) > limits.CELLS:
            table.complain(f"grid is over the limit of {limits.CELLS:,} cells", "grid")
            return []
        rows.append([_cell_text(table, (r, c), cell) for c, cell in enumerate(row)])
    return rows


def _cell_text(table: Table, place: Place, cell: object) -> str:
    if isinstance(cell, str) or _is_small_number(cell):
        return str(cell)
    if cell is not None:
        table.complain("a cell must be text in quotes", "grid", place[0], place)
    return EMPTY


def _parsed(table: Table, rows: Sequence[Sequence[str]], board: type[Board[Any]]) -> Rows:
    def parse(place: Place, typed: str) -> Mark:
        text = plain(typed) or EMPTY
        mark = text if text in (EMPTY, BLOCKED) else board.parse_mark(text)
        if mark is None:
            row = None if isinstance(table.raw("grid"), str) else place[0]
            table.complain(
                f"unknown mark {quoted(typed)}; did you mean {board.mark_help}?", "grid", row, place
            )
        return mark or EMPTY

    return tuple(tuple(parse((r, c), cell) for c, cell in enumerate(row)) for r, row in enumerate(rows))


def _is_small_number(value: object) -> bool:
    return type(value) is int and abs(value) < 10**9
