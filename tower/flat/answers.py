"""Reads answers to a flat puzzle, whole or unfinished."""

from __future__ import annotations

from towerweave.files import limits
from towerweave.files.errors import quoted
from towerweave.files.tables import Table
from towerweave.geometry.places import Place, parse_place
from towerweave.tower.flat.model import GRID, FlatAnswer

_LONGEST_PATH = 4 * limits.CELLS  # a loop round a grid of one row has twice as many points as cells


def read_answer(table: Table) -> FlatAnswer:
    return FlatAnswer(_places(table, table.items("path", str, most=_LONGEST_PATH)))


def read_stretches(table: Table) -> list[tuple[Place, ...]]:
    """An unfinished `path` is one stretch or a list of them, each in either direction."""
    path = table.raw("path")
    if isinstance(path, list) and path and isinstance(path[0], str):
        return [read_answer(table).path]
    stretches = []
    for index, texts in enumerate(table.items("path", list, required=False)):
        if texts and all(isinstance(text, str) for text in texts):
            stretches.append(_places(table, texts, index))
        else:
            table.complain(f"stretch {index + 1} of path must be a list of one or more places", "path", index)
    return stretches


def _places(table: Table, texts: list[str], stretch: int | None = None) -> tuple[Place, ...]:
    places = []
    for index, text in enumerate(texts):
        layer, _, name = text.rpartition(":")
        if (place := parse_place(name)) and layer.strip().lower() in (GRID, ""):
            places.append(place)
        else:
            cause = f"{quoted(text)} in path is no place; write one as {GRID}:r2c5"
            table.complain(cause, "path", index if stretch is None else stretch)
    return tuple(places)
