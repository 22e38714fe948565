"""Round surfaces, drawn as seen from above about the origin: rings of slots, the innermost first."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from towerweave.drawing.shapes import Box, Frame, Point
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Heading, Link, Polyline, Surface, areas, link


@dataclass(frozen=True)
class Rings(Surface):
    """Slots with the same label that touch are one cell, named after the first. None stays alone."""

    labels: tuple[tuple[str | None, ...], ...] = ()

    @abstractmethod
    def radius_at(self, down: float) -> float: ...

    def slot_links(self) -> Iterator[tuple[Place, Place]]:
        for r, c in self.slots:
            length = self.row_lengths[r]
            yield (r, c), (r, (c + 1) % length)
            if r:
                yield (r - 1, c * self.row_lengths[r - 1] // length), (r, c)

    @cached_property
    def _merged(self) -> Mapping[Place, list[Place]]:
        """For each slot, those of its cell that it touches."""
        touching: dict[Place, list[Place]] = {slot: [] for slot in self.slots}
        for a, b in self.slot_links() if self.labels else ():
            if (label := self.labels[a[0]][a[1]]) is not None and label == self.labels[b[0]][b[1]]:
                touching[a].append(b)
                touching[b].append(a)
        return touching

    @cached_property
    def _cells(self) -> Mapping[Place, Place]:
        return {slot: area[0] for area in areas(self.slots, self._merged.__getitem__) for slot in area}

    def cell_of(self, slot: Place) -> Place:
        return self._cells[slot]

    @property
    def box(self) -> Box:
        return Box(0, 0, 0, 0).grown(self.radius_at(len(self.row_lengths)))

    def point(self, down: float, along: float) -> Point:
        radius, angle = self.radius_at(down), along * math.tau
        return radius * math.cos(angle), -radius * math.sin(angle)

    def curve(self, start: tuple[float, float], end: tuple[float, float]) -> Polyline:
        steps = max(1, math.ceil(abs(end[1] - start[1]) * 120))
        down, along = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        return tuple(self.point(start[0] + down * step, start[1] + along * step) for step in range(steps + 1))

    def short_curve(self, start: tuple[float, float], end: tuple[float, float]) -> Polyline:
        """As `curve`, but the short way round."""
        return self.curve(start, (end[0], end[1] + round(start[1] - end[1])))

    def clue_frame(self, cell: Place) -> Frame:
        """A clue's head points to the centre, so that it is upright to someone standing outside."""
        down, along = self.slot_middle(cell)
        depth = self.radius_at(cell[0] + 1) - self.radius_at(cell[0])
        if self.radius_at(cell[0]) == 0:  # a wedge has room only towards its wide end
            down, depth = down + 0.14, depth * 0.85
        breadth = self.radius_at(down) * math.tau / self.row_lengths[cell[0]]
        return Frame(self.point(down, along), min(depth, breadth * 1.15, 1), -90 - along * 360)


@dataclass(frozen=True)
class Garden(Rings):
    """Rings one cell deep, round a hole that the floors fill."""

    hubs: frozenset[Place] = frozenset()  # where a path passes a merged cell, if not at its first slot

    def radius_at(self, down: float) -> float:
        return self.row_lengths[0] / math.tau + down

    @cached_property
    def _doors(self) -> Mapping[Link, tuple[Place, Place]]:
        """For each two cells, two of their slots that touch, the lesser cell's first."""
        doors: dict[Link, tuple[Place, Place]] = {}
        for pair in self.slot_links():
            a, b = sorted(pair, key=self.cell_of)
            doors.setdefault((self.cell_of(a), self.cell_of(b)), (a, b))
        return doors

    def door(self, a: Place, b: Place) -> tuple[Place, Place]:
        """The slots by which a path leaves one cell and enters its neighbour."""
        first, second = self._doors[link(a, b)]
        return (first, second) if a < b else (second, first)

    @cached_property
    def _hub_of(self) -> Mapping[Place, Place]:
        return {self.cell_of(slot): slot for slot in sorted(self.hubs)}

    def slot_route(self, a: Place, b: Place) -> list[Place]:
        """The slots from one cell's hub to its neighbour's, each touching the next."""
        leaves, enters = self.door(a, b)
        return self.slots_to(leaves) + self.slots_to(enters)[::-1]

    def slots_to(self, slot: Place) -> list[Place]:
        """From the hub of a merged cell to one of its slots, staying inside the cell."""
        queue = [self._hub_of.get(self.cell_of(slot), self.cell_of(slot))]
        ways = {queue[0]: [queue[0]]}
        for here in queue:
            for other in self._merged[here]:
                if other not in ways:
                    ways[other] = [*ways[here], other]
                    queue.append(other)
        return ways[slot]

    def route(self, a: Place, b: Place) -> list[Polyline]:
        return [self._through(self.slot_route(a, b))]

    def way_out(self, slot: Place, heading: Heading) -> Polyline:
        return self._through(self.slots_to(slot)) + super().way_out(slot, heading)

    def _through(self, slots: list[Place]) -> Polyline:
        middles = pairwise(map(self.slot_middle, slots))
        return tuple(point for start, end in middles for point in self.short_curve(start, end))
