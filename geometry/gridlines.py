"""Surfaces on which the path runs along the lines between cells."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from towerweave.drawing.shapes import Point
from towerweave.geometry.grids import Grid
from towerweave.geometry.places import Place
from towerweave.geometry.rings import Rings
from towerweave.geometry.surface import Link, Polyline, Surface, link

CENTRE: Place = (0, 0)


@dataclass(frozen=True)
class Segment:
    """The line between two neighbouring points."""

    corners: tuple[Place, ...]  # from its lesser point to its greater, with the bends between
    cells: tuple[Place, ...]  # on its two sides; only one on the rim

    @property
    def link(self) -> Link:
        return self.corners[0], self.corners[-1]


@dataclass(frozen=True)
class Gridlines(Surface):
    """Places are points, each named after the slot whose top-left corner it is."""

    @property
    @abstractmethod
    def segments(self) -> tuple[Segment, ...]: ...

    @cached_property
    def links(self) -> tuple[Link, ...]:
        return tuple(segment.link for segment in self.segments)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return tuple(sorted({point for ends in self.links for point in ends}))

    @cached_property
    def sides(self) -> Mapping[Place, tuple[Link, ...]]:
        """The segments round each cell."""
        found: dict[Place, list[Link]] = {cell: [] for cell in self.cells}
        for segment in self.segments:
            for cell in segment.cells:
                found[cell].append(segment.link)
        return {cell: tuple(links) for cell, links in found.items()}


@dataclass(frozen=True)
class Lattice(Gridlines, Grid):
    """The gridlines of a flat grid."""

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        cells: dict[Link, list[Place]] = defaultdict(list)
        for r, c in self.cells:
            for a, b in pairwise([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]):
                cells[link(a, b)].append((r, c))
        return tuple(Segment(ends, tuple(beside)) for ends, beside in cells.items())

    def spot(self, place: Place) -> Point:
        return place[1], place[0]


@dataclass(frozen=True)
class Deck(Gridlines, Rings):
    """A disc as wide as the floors. Its rim is the row of points after the last ring."""

    @property
    def rim_row(self) -> int:
        return len(self.row_lengths)

    def radius_at(self, down: float) -> float:
        return self.row_lengths[-1] / math.tau * down / self.rim_row

    def spot(self, place: Place) -> Point:
        return self.point(*self._polar(place))

    def route(self, a: Place, b: Place) -> list[Polyline]:
        return [self.through(self.corners(a, b))]

    def corners(self, a: Place, b: Place) -> tuple[Place, ...]:
        """The slots' corners along the segment from one point to its neighbour."""
        return self._corners[link(a, b)][:: 1 if a < b else -1]

    def through(self, corners: tuple[Place, ...]) -> Polyline:
        return tuple(point for ends in pairwise(corners) for point in self._piece(*ends))

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        """Joins the pieces of line that meet in twos. Odd `labels` can give loops and twin segments."""
        pieces = dict(self._pieces())
        touching: dict[Place, list[Place]] = defaultdict(list)
        for a, b in pieces:
            touching[a].append(b)
            touching[b].append(a)
        kept = {p for p, others in touching.items() if len(others) > 2 or p[0] in (0, self.rim_row)}
        segments = []
        for first in sorted(touching, key=lambda point: (point not in kept, point)):
            for second in touching[first]:
                if (cells := pieces.pop(link(first, second), None)) is None:
                    continue
                corners = [first, second]
                while corners[-1] not in kept and corners[-1] != first:
                    corners.append(next(p for p in touching[corners[-1]] if p != corners[-2]))
                    del pieces[link(*corners[-2:])]
                segments.append(Segment(tuple(corners), cells))
        return tuple(segments)

    @cached_property
    def _corners(self) -> Mapping[Link, tuple[Place, ...]]:
        return {segment.link: segment.corners for segment in self.segments}

    def _pieces(self) -> Iterator[tuple[Link, tuple[Place, ...]]]:
        """Each side of a slot that parts two cells or lies on the rim."""
        for r, c in self.slots:
            cell, length, outer = self.cell_of((r, c)), self.row_lengths[r], self._points_in(r + 1)
            split = outer // length
            before = self.cell_of((r, (c - 1) % length))
            if before != cell:
                yield ((r, c) if r else CENTRE, (r + 1, c * split)), (before, cell)
            for j in range(c * split, (c + 1) * split):
                beyond = (self.cell_of((r + 1, j)),) if r + 1 < self.rim_row else ()
                if cell not in beyond:
                    yield link((r + 1, j), (r + 1, (j + 1) % outer)), (cell, *beyond)

    def _points_in(self, row: int) -> int:
        return self.row_lengths[min(row, self.rim_row - 1)]

    def _polar(self, point: Place) -> tuple[float, float]:
        return point[0], point[1] / self._points_in(point[0])

    def _piece(self, a: Place, b: Place) -> Polyline:
        if a[0] != b[0]:
            return self.spot(a), self.spot(b)
        return self.short_curve(self._polar(a), self._polar(b))
