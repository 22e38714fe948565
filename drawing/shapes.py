"""Vector shapes: the one drawing that screen, paper and solids are all made from.

x runs right and y down. A part is drawn in cell units; pages scale it to millimetres. Angles are in
degrees, clockwise as seen. Later shapes cover earlier ones.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from typing import Any, Literal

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

    def after(self, inner: Frame) -> Frame:
        """The two in one."""
        return Frame(self.mapper()(inner.at), self.scale * inner.scale, self.angle + inner.angle)

    def put(self, shapes: Iterable[Shape]) -> list[Shape]:
        """A booklet moves a million shapes, so this is written for speed."""
        cos, sin = (self.scale * f(math.radians(self.angle)) for f in (math.cos, math.sin))
        (left, top), moved = self.at, list[Shape]()

        def move(points: Iterable[Point]) -> tuple[Point, ...]:
            return tuple([(left + cos * x - sin * y, top + sin * x + cos * y) for x, y in points])

        for each in shapes:
            if isinstance(each, Line):
                width = each.width * self.scale
                moved.append(Line(move(each.points), width, each.colour, each.role, each.closed, each.dashed))
            elif isinstance(each, Polygon):
                moved.append(Polygon(move(each.points), each.colour, each.role, tuple(map(move, each.holes))))
            else:
                angle = (each.angle + self.angle) % 360
                moved.append(replace(each, at=move([each.at])[0], size=each.size * self.scale, angle=angle))
        return moved


class _Framed(Sequence[Shape]):
    """Shapes that are put in their frames only when they are read, as a layout moves them many times."""

    def __init__(self, parts: Iterable[tuple[Frame, Sequence[Shape]]]) -> None:
        self._parts: list[tuple[Frame, Sequence[Shape]]] = []
        for frame, shapes in parts:
            if isinstance(shapes, _Framed):
                self._parts += ((frame.after(inner), each) for inner, each in shapes._parts)
            else:
                self._parts.append((frame, shapes))

    @cached_property
    def _shapes(self) -> tuple[Shape, ...]:
        return tuple(chain(*(each if frame == _STILL else frame.put(each) for frame, each in self._parts)))

    def __iter__(self) -> Iterator[Shape]:
        return iter(self._shapes)

    def __len__(self) -> int:
        return sum(len(shapes) for _, shapes in self._parts)

    def __getitem__(self, index: Any) -> Any:
        return self._shapes[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._shapes == tuple(other)

    def __hash__(self) -> int:
        return hash(self._shapes)


_STILL = Frame()


@dataclass(frozen=True)
class Drawing:
    """Shapes, and the box that they are laid out by. Strokes on its edge reach a little past it."""

    box: Box
    shapes: Sequence[Shape]

    def plus(self, shapes: Iterable[Shape]) -> Drawing:
        return Drawing(self.box, _Framed([(_STILL, self.shapes), (_STILL, tuple(shapes))]))

    def framed(self, frame: Frame) -> Drawing:
        return Drawing(Box.around(map(frame.mapper(), self.box.corners)), _Framed([(frame, self.shapes)]))

    def moved_to(self, left: float, top: float) -> Drawing:
        return self.framed(Frame((left - self.box.left, top - self.box.top)))

    def padded(self, margin: float) -> Drawing:
        return Drawing(self.box.grown(margin), self.shapes)


def merged(drawings: Iterable[Drawing]) -> Drawing:
    parts = list(drawings)
    box = Box.around(corner for part in parts for corner in part.box.corners)
    return Drawing(box, _Framed((_STILL, part.shapes) for part in parts))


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
