"""Small grids of notes, which show a technique."""

from __future__ import annotations

from collections.abc import Callable

from towerweave.drawing import palette
from towerweave.drawing.lettering import fitted
from towerweave.drawing.shapes import (
    Box,
    Drawing,
    Line,
    Point,
    Polygon,
    Role,
    Shape,
    Text,
    circle,
    side_by_side,
    stacked,
)


def sketch(*rows: str) -> Callable[[], Drawing]:
    """Each word is a cell: "." is empty, "1,2" has two notes, and "!5" has a 5 that is crossed out."""
    box = Box(0, 0, 1, 1)

    def cell(word: str) -> Drawing:
        notes = word.strip("!.").replace(",", " ")
        drawing = Drawing(box, (Line(box.corners, 0.02, palette.GRID, closed=True),))
        drawing = drawing.plus(fitted(notes, box.grown(-0.1), 0.28 if "," in word else 0.45, palette.INK))
        if word.startswith("!"):
            return drawing.plus([Line(((0.2, 0.8), (0.8, 0.2)), 0.05, palette.PATH)])
        return drawing

    return lambda: stacked(side_by_side(map(cell, row.split())) for row in rows)


def badge(letter: str, at: Point) -> list[Shape]:
    """The letter by which a step names a cell."""
    text = Text(letter, at, 0.24, palette.WHITE, Role.MARK, bold=True)
    return [Polygon(circle(at, 0.16), palette.BLUE, Role.MARK), text]
