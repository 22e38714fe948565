"""What every surface offers: its cells and graph, where they lie in a flat drawing, and in space.

A surface is in its own frame, as its grid is written. Lengths are in cells.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from towerweave.drawing.shapes import Box, Frame, Point
from towerweave.geometry.places import Place

if TYPE_CHECKING:
    import networkx as nx
    from trimesh import Trimesh

Link = tuple[Place, Place]  # the lesser place first
Polyline = tuple[Point, ...]
Position = tuple[float, float, float]

Heading = str  # as seen from outside, in the surface's own frame
UP, RIGHT, DOWN, LEFT = HEADINGS = ("^", ">", "v", "<")
BACK = {UP: DOWN, RIGHT: LEFT, DOWN: UP, LEFT: RIGHT}
RIGHT_OF = {UP: RIGHT, RIGHT: DOWN, DOWN: LEFT, LEFT: UP}
OFFSETS = {UP: (-1, 0), RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1)}
LEFT_OF = {turned: heading for heading, turned in RIGHT_OF.items()}


def link(a: Place, b: Place) -> Link:
    return (a, b) if a < b else (b, a)


def areas(places: Iterable[Place], neighbours: Callable[[Place], Iterable[Place]]) -> list[list[Place]]:
    """The places in connected groups, each in reading order. Reading a file does this without networkx."""
    left = dict.fromkeys(sorted(places))
    groups = []
    for first in list(left):
        if first not in left:
            continue
        del left[first]
        group = [first]
        for place in group:
            for other in neighbours(place):
                if other in left:
                    del left[other]
                    group.append(other)
        groups.append(sorted(group))
    return groups


@dataclass(frozen=True)
class Surface(ABC):
    """Rows of slots. A slot is a cell, unless the surface merges several into one."""

    row_lengths: tuple[int, ...]

    @cached_property
    def slots(self) -> tuple[Place, ...]:
        return tuple((r, c) for r, length in enumerate(self.row_lengths) for c in range(length))

    def cell_of(self, slot: Place) -> Place:
        return slot

    @cached_property
    def cells(self) -> tuple[Place, ...]:
        """Where clues stand."""
        return tuple(slot for slot in self.slots if self.cell_of(slot) == slot)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Where a path can be: the cells, unless it runs along gridlines."""
        return self.cells

    @abstractmethod
    def slot_links(self) -> Iterator[tuple[Place, Place]]:
        """Each slot with its neighbour to the right, and with each below it."""

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The steps that a path can take."""
        pairs = ((self.cell_of(a), self.cell_of(b)) for a, b in self.slot_links())
        return tuple(dict.fromkeys(link(a, b) for a, b in pairs if a != b))

    @cached_property
    def neighbours(self) -> Mapping[Place, tuple[Place, ...]]:
        found: dict[Place, list[Place]] = {place: [] for place in self.places}
        for a, b in self.links:
            found[a].append(b)
            found[b].append(a)
        return {place: tuple(others) for place, others in found.items()}

    def graph(self) -> nx.Graph[Place]:
        import networkx as nx

        graph: nx.Graph[Place] = nx.Graph()
        graph.add_nodes_from(self.places)
        graph.add_edges_from(self.links)
        return graph

    def heading(self, a: Place, b: Place) -> Heading:
        """The way from a slot to its neighbour."""
        if a[0] != b[0]:
            return DOWN if b[0] > a[0] else UP
        return RIGHT if (b[1] > a[1]) == (abs(b[1] - a[1]) == 1) else LEFT

    def beside(self, place: Place, heading: Heading) -> Place | None:
        """The first neighbour that way, or None at an edge."""
        return next(
            (other for other in self.neighbours[place] if self.heading(place, other) == heading), None
        )

    def ray(self, place: Place, heading: Heading) -> list[Place]:
        """The places that way, as far as an edge or back round to this one."""
        found: list[Place] = []
        while (following := self.beside(found[-1] if found else place, heading)) not in (None, place):
            assert following is not None
            found.append(following)
        return found

    @property
    @abstractmethod
    def box(self) -> Box: ...

    @abstractmethod
    def point(self, down: float, along: float) -> Point:
        """The point of the drawing that is `down` rows from the top, and a fraction `along` the row."""

    def curve(self, start: tuple[float, float], end: tuple[float, float]) -> Polyline:
        """The line between two (down, along) pairs, bent as the rows are."""
        return self.point(*start), self.point(*end)

    def slot_middle(self, slot: Place) -> tuple[float, float]:
        return slot[0] + 0.5, (slot[1] + 0.5) / self.row_lengths[slot[0]]

    def slot_outline(self, slot: Place) -> Polyline:
        row, (left, right) = slot[0], self._span(slot)
        return self.curve((row, left), (row, right)) + self.curve((row + 1, right), (row + 1, left))

    def shared_side(self, a: Place, b: Place) -> list[Polyline]:
        """The side that two neighbouring slots share; on a seam, both ends of the drawing show it."""
        if a[0] != b[0]:
            lower = max(a, b)
            left, right = self._span(lower)
            return [self.curve((lower[0], left), (lower[0], right))]
        first, second = (a, b) if self.heading(a, b) == RIGHT else (b, a)
        sides = dict.fromkeys((self._span(first)[1], self._span(second)[0]))
        return [self.curve((a[0], along), (a[0] + 1, along)) for along in sides]

    def clue_frame(self, cell: Place) -> Frame:
        """Puts a glyph, drawn upright about the origin for a cell of size 1, on this cell."""
        return Frame(self.point(*self.slot_middle(cell)))

    @property
    def clue_scale(self) -> float:
        """The size of a clue in the last row: 1 on a floor, and less on a deck."""
        return self.clue_frame(self.cells[-1]).scale

    @property
    def line_scale(self) -> float:
        """How much thinner than on a floor a path is drawn."""
        return min(1.0, 1.4 * self.clue_scale)

    def spot(self, place: Place) -> Point:
        """Where a path passes this place."""
        return self.point(*self.slot_middle(place))

    def route(self, a: Place, b: Place) -> list[Polyline]:
        """The step from one place to its neighbour; a seam cuts it in two."""
        return [(self.spot(a), self.spot(b))]

    def way_out(self, slot: Place, heading: Heading) -> Polyline:
        """From the path's spot to the side of a slot, where it leaves the surface."""
        (down, along), (rows, columns) = self.slot_middle(slot), OFFSETS[heading]
        return self.curve((down, along), (down + rows / 2, along + columns / 2 / self.row_lengths[slot[0]]))

    def lift(self, point: Point, above: float = 0) -> Position:
        """Where a point of the drawing lies in space, `above` the surface. z is up."""
        return point[0], -point[1], above

    def mesh(self, fineness: int = 96) -> Trimesh:
        """The surface in space, facing outward, with at least `fineness` faces along each row.

        The vertex attribute "point" is the place in the drawing; the face attribute "slot" indexes `slots`.
        """
        import numpy as np
        from trimesh import Trimesh

        widest = max(self.row_lengths)
        steps = 2 * widest * math.ceil(fineness / widest / 2)
        rows = len(self.row_lengths)
        points = [self.point(row, step / steps) for row in range(rows + 1) for step in range(steps + 1)]
        index = {slot: number for number, slot in enumerate(self.slots)}
        faces, slots = [], []
        for row, length in enumerate(self.row_lengths):
            for step in range(steps):
                upper = row * (steps + 1) + step
                lower = upper + steps + 1
                quad = [(upper, lower, lower + 1), (upper, lower + 1, upper + 1)]
                for face in quad[: 1 if points[upper] == points[upper + 1] else 2]:
                    faces.append(face)
                    slots.append(index[row, step * length // steps])
        return Trimesh(
            [self.lift(point) for point in points],
            faces,
            vertex_attributes={"point": np.array(points)},
            face_attributes={"slot": np.array(slots)},
            process=False,
        )

    def _span(self, slot: Place) -> tuple[float, float]:
        length = self.row_lengths[slot[0]]
        return slot[1] / length, (slot[1] + 1) / length
