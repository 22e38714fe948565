"""The symbols that rules share, upright about the origin, for a cell of size 1."""

from __future__ import annotations

from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Frame, Line, Point, Polygon, Role, Shape, Text, circle
from towerweave.geometry.surface import HEADINGS, Heading

STROKE = 0.055


def ring(radius: float = 0.28) -> list[Shape]:
    points = circle((0, 0), radius)
    return [Polygon(points, palette.WHITE, Role.GROUND), Line(points, STROKE, palette.INK, closed=True)]


def cross(reach: float, angle: float = 0) -> list[Shape]:
    arms = (((-reach, 0), (reach, 0)), ((0, -reach), (0, reach)))
    return Frame(angle=angle).put(Line(arm, STROKE, palette.INK) for arm in arms)


def letter(text: str, colour: Colour = palette.INK, role: Role = Role.CLUE) -> list[Shape]:
    return [Text(text, (0, 0), 0.66 if len(text) == 1 else 0.5, colour, role, bold=True)]


def number(digits: str) -> list[Shape]:
    """A dot follows one that could be read as another upside down, as 6 and 9 can."""
    return letter(f"{digits}." if len(digits) > 1 or digits in "69" else digits)


def arrow(heading: Heading, tail: float, tip: float) -> list[Shape]:
    """An arrow between two distances from the origin, measured along its heading."""
    head: tuple[Point, ...] = ((0, -tip), (0.14, 0.22 - tip), (-0.14, 0.22 - tip))
    shapes: list[Shape] = [
        Line(((0, -tail), (0, 0.2 - tip)), STROKE * 1.2, palette.INK),
        Polygon(head, palette.INK),
    ]
    return Frame(angle=90 * HEADINGS.index(heading)).put(shapes)
