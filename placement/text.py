"""Boards and answers as text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from towerweave.core.reports import Section
from towerweave.files.grids import BLOCKED, EMPTY, grid_text
from towerweave.files.language import listed, tr
from towerweave.geometry.places import Place, place_name
from towerweave.placement.model import Board, Filling


def grid_section(board: Board[Any], answer: Filling) -> Section:
    heading = ["", *(f"c{c + 1}" for c in range(board.width))]
    rows = (
        [f"r{r + 1}", *(cell if cell in (EMPTY, BLOCKED) else board.label(cell) for cell in row)]
        for r, row in enumerate(answer.grid)
    )
    return Section("Grid", tuple(grid_text([heading, *rows]).splitlines()), is_diagram=True)


def differences(board: Board[Any], first: Filling, second: Filling) -> list[str]:
    return [
        f"{place_name(place)}: {board.words(first.marks[place])} or {board.words(second.marks[place])}"
        for place in first.differs_from(second)
    ]


def pieces_at(board: Board[Any], answer: Filling, places: Iterable[Place]) -> str:
    """As in "K♦ at r1c3 and A♥ at r3c2"."""
    words = [
        tr("{words} at {place}", words=board.words(answer.marks[place]), place=place_name(place))
        for place in places
    ]
    return listed(words, most=len(words))
