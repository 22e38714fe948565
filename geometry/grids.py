"""Rectangular surfaces: the flat grid, and the cylinder that it rolls into."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from towerweave.drawing.shapes import Box, Point
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Polyline, Position, Surface


@dataclass(frozen=True)
class Grid(Surface):
    """Cell (r, c) is the square from (c, r) to (c + 1, r + 1)."""

    @classmethod
    def of(cls, height: int, width: int) -> Self:
        return cls((width,) * height)

    @property
    def height(self) -> int:
        return len(self.row_lengths)

    @property
    def width(self) -> int:
        return self.row_lengths[0]

    def slot_links(self) -> Iterator[tuple[Place, Place]]:
        for r, c in self.slots:
            if c + 1 < self.width:
                yield (r, c), (r, c + 1)
            if r + 1 < self.height:
                yield (r, c), (r + 1, c)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def point(self, down: float, along: float) -> Point:
        return along * self.width, down


@dataclass(frozen=True)
class Cylinder(Grid):
    """A floor. It stands on z = 0, with its seam on the x axis and its columns anticlockwise from above."""

    @property
    def radius(self) -> float:
        return self.width / math.tau

    def slot_links(self) -> Iterator[tuple[Place, Place]]:
        yield from super().slot_links()
        yield from (((r, self.width - 1), (r, 0)) for r in range(self.height))

    def route(self, a: Place, b: Place) -> list[Polyline]:
        if abs(a[1] - b[1]) < 2:
            return super().route(a, b)
        y = a[0] + 0.5
        leaves, enters = (self.width, 0) if a[1] > b[1] else (0, self.width)
        return [(self.spot(a), (leaves, y)), ((enters, y), self.spot(b))]

    def lift(self, point: Point, above: float = 0) -> Position:
        angle, radius = point[0] / self.radius, self.radius + above
        return radius * math.cos(angle), radius * math.sin(angle), self.height - point[1]
