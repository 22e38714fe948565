"""Vector shapes: the one drawing that screen, paper and solids are all made from.

x runs right and y down. A part is drawn in cell units; pages scale it to millimetres. Angles are in
degrees, clockwise as seen. Later shapes cover earlier ones.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

Point = tuple[float, float]
Colour = str  # "#rrggbb"


class Role(Enum):
    """What a shape is for, so that each medium can treat it in its own way."""

    GROUND = auto()  # the bare part, and tints that carry no information
    AREA = auto()  # a fill that means something: ice, a blocked cell
    GRID = auto()
    BORDER = auto()
    CLUE = auto()
    MARK = auto()  # the mark at r1c1, and labels
    ANSWER = auto()  # never on a player's part
    CUT = auto()
    FOLD = auto()


@dataclass(frozen=True)
class Line:
    """A stroke with round ends and corners."""

    points: tuple[Point, ...]
    width: float
    colour: Colour
    role: Role = Role.CLUE
    closed: bool = False
    dashed: bool = False


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    colour: Colour
    role: Role = Role.CLUE
    holes: tuple[tuple[Point, ...], ...] = ()


@dataclass(frozen=True)
class Text:
    """One line of text. `at` is halfway up its capitals, and `size` is its em."""

    text: str
    at: Point
    size: float
    colour: Colour
    role: Role = Role.CLUE
    angle: float = 0
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"


Shape = Line | Polygon | Text


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def grown(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


@dataclass(frozen=True)
class Frame:
    """Scales shapes, turns them about the origin, then moves the origin to `at`."""

    at: Point = (0, 0)
    scale: float = 1
    angle: float = 0

    def mapper(self) -> Callable[[Point], Point]:
        cos, sin = (self.scale * f(math.radians(self.angle)) for f in (math.cos, math.sin))
        x, y = self.at
        return lambda point: (x + cos * point[0] - sin * point[1], y + sin * point[0] + cos * point[1])

    def put(self, shapes: Iterable[Shape]) -> list[Shape]:
        move = self.mapper()
        return [self._put(shape, move) for shape in shapes]

    def _put(self, shape: Shape, move: Callable[[Point], Point]) -> Shape:
        if isinstance(shape, Text):
            angle = (shape.angle + self.angle) % 360
            return replace(shape, at=move(shape.at), size=shape.size * self.scale, angle=angle)
        points = tuple(map(move, shape.points))
        if isinstance(shape, Line):
            return replace(shape, points=points, width=shape.width * self.scale)
        return replace(shape, points=points, holes=tuple(tuple(map(move, hole)) for hole in shape.holes))


@dataclass(frozen=True)
class Drawing:
    """Shapes, and the box that they are laid out by. Strokes on its edge reach a little past it."""

    box: Box
    shapes: tuple[Shape, ...]

    def plus(self, shapes: Iterable[Shape]) -> Drawing:
        return Drawing(self.box, (*self.shapes, *shapes))

    def framed(self, frame: Frame) -> Drawing:
        return Drawing(Box.around(map(frame.mapper(), self.box.corners)), tuple(frame.put(self.shapes)))

    def moved_to(self, left: float, top: float) -> Drawing:
        return self.framed(Frame((left - self.box.left, top - self.box.top)))

    def padded(self, margin: float) -> Drawing:
        return Drawing(self.box.grown(margin), self.shapes)


def merged(drawings: Iterable[Drawing]) -> Drawing:
    parts = list(drawings)
    box = Box.around(corner for part in parts for corner in part.box.corners)
    return Drawing(box, tuple(shape for part in parts for shape in part.shapes))


def stacked(drawings: Iterable[Drawing], gap: float = 0) -> Drawing:
    """The drawings from top to bottom, centred."""
    placed, top = [], 0.0
    for drawing in drawings:
        placed.append(drawing.moved_to(-drawing.box.width / 2, top))
        top += drawing.box.height + gap
    return merged(placed)


def side_by_side(drawings: Iterable[Drawing], gap: float = 0) -> Drawing:
    """The drawings from left to right, centred."""
    placed, left = [], 0.0
    for drawing in drawings:
        placed.append(drawing.moved_to(left, -drawing.box.height / 2))
        left += drawing.box.width + gap
    return merged(placed)


def arc(centre: Point, radius: float, start: float, end: float) -> tuple[Point, ...]:
    """Points from one angle to another, close enough to look round."""
    steps = max(1, math.ceil(abs(end - start) / 7.5))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return tuple((centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles)


def circle(centre: Point, radius: float) -> tuple[Point, ...]:
    return arc(centre, radius, 0, 360)[:-1]
