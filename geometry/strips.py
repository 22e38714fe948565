"""The surfaces of a weave: strips that rise and dip, and the board that they lie on.

Both are drawn with their first cell from (0, 0) to (1, 1), and the next cell a `PITCH` further on.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from towerweave.drawing.shapes import Box, Frame, Point, arc
from towerweave.geometry.grids import Grid
from towerweave.geometry.places import Place
from towerweave.geometry.stitching import Pose
from towerweave.geometry.surface import Polyline, Position

if TYPE_CHECKING:
    from trimesh import Trimesh

GAP = 0.25  # between two cells: room for a strip to pass from over to under
PITCH = 1 + GAP
TAIL = 0.35  # of a strip, beyond each end cell
LOW, HIGH = 0.02, 0.11  # above the board: a strip that lies under, and one that lies over

_NAME_MARGIN = 0.95  # of the board, above and left of the tails
_TURN_MARGIN = 0.45  # below and right of them
_TURN_RADIUS = 0.25
_FACES_A_CELL = 30


def span(cells: int) -> float:
    """The length from the start of the first cell to the end of the last."""
    return cells * PITCH - GAP


@dataclass(frozen=True)
class Ribbon(Grid):
    """A strip, as one row of cells. It is level across each cell, and bends only in the gaps.

    Two strips share ground only where both are level, so they cannot pass through each other.
    """

    raised: frozenset[int] = frozenset()  # the cells that lie over another strip

    @property
    def box(self) -> Box:
        return Box(-TAIL, 0, span(self.width) + TAIL, 1)

    def point(self, down: float, along: float) -> Point:
        cells = self.width
        knots = [(0, -TAIL), (0.5, 0.5), (cells - 0.5, span(cells) - 0.5), (cells, span(cells) + TAIL)]
        return _between(knots, along * cells), down

    def lift(self, point: Point, above: float = 0) -> Position:
        cell, within = divmod(point[0], PITCH)
        here, after = (HIGH if index in self.raised else LOW for index in (cell, cell + 1))
        eased = (1 - math.cos(math.pi * max(0, within - 1) / GAP)) / 2
        return point[0], -point[1], here + (after - here) * eased + above

    def mesh(self, fineness: int = 96) -> Trimesh:
        return super().mesh(max(fineness, _FACES_A_CELL * self.width))


@dataclass(frozen=True)
class WeaveBoard(Grid):
    """The crossings with a rim of slots round them, so crossing (0, 0) is slot (1, 1).

    Its places are the slots at the strips' ends, and its links are the U-turns.
    """

    @staticmethod
    def under(rows: int, columns: int) -> WeaveBoard:
        return WeaveBoard.of(rows + 2, columns + 2)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        rims = (0, self.height - 1), (0, self.width - 1)
        return tuple((r, c) for r, c in self.slots if (r in rims[0]) != (c in rims[1]))

    def slot_links(self) -> Iterator[tuple[Place, Place]]:
        bottom, right = self.height - 1, self.width - 1
        yield from (((r, right), (r + 1, right)) for r in range(1, bottom - 1, 2))
        yield from (((bottom, c), (bottom, c + 1)) for c in range(1, right - 1, 2))
        if self.height % 2:
            yield (bottom - 1, right), (bottom, right - 1)

    @property
    def box(self) -> Box:
        return Box(*self.point(0, 0), *self.point(self.height, 1))

    def point(self, down: float, along: float) -> Point:
        return _across_board(self.width - 2, along * self.width), _across_board(self.height - 2, down)

    def route(self, a: Place, b: Place) -> list[Polyline]:
        start, end = self.spot(min(a, b)), self.spot(max(a, b))
        (x0, y0), (x1, y1), radius = start, end, _TURN_RADIUS
        if a[1] == b[1]:
            bends = arc((x0, y0 + radius), radius, -90, 0) + arc((x1, y1 - radius), radius, 0, 90)
        elif a[0] == b[0]:
            bends = arc((x0 + radius, y0), radius, 180, 90) + arc((x1 - radius, y1), radius, 90, 0)
        else:
            centres = (x0, y0 + radius), (x0, y1), (x1 + radius, y1)
            quarters = zip(centres, (-90, 0, 90), strict=True)
            bends = tuple(point for at, angle in quarters for point in arc(at, radius, angle, angle + 90))
        return [bends if a < b else bends[::-1]]


def lane_frame(cells: int, lane: int, is_column: bool, is_reversed: bool) -> Frame:
    """Lays the drawing of a strip on that of the board, as the row or column `lane`, counted from 0."""
    near, length = lane * PITCH, span(cells)
    if is_column:
        return Frame((near, length), 1, 270) if is_reversed else Frame((near + 1, 0), 1, 90)
    return Frame((length, near + 1), 1, 180) if is_reversed else Frame((0, near))


def frame_pose(frame: Frame) -> Pose:
    """The move in space that an unscaled frame is in the drawing."""
    return Pose(-frame.angle / 360, shift=(frame.at[0], -frame.at[1], 0))


def _across_board(cells: int, slot: float) -> float:
    end = span(cells)
    near = [(0, -TAIL - _NAME_MARGIN), (0.5, -TAIL), (1.5, 0.5)]
    far = [(cells + 0.5, end - 0.5), (cells + 1.5, end + TAIL), (cells + 2, end + TAIL + _TURN_MARGIN)]
    return _between([*near, *far], slot)


def _between(knots: Sequence[tuple[float, float]], x: float) -> float:
    """The value at x of the straight lines through the knots."""
    for (x0, y0), (x1, y1) in pairwise(knots):
        if x0 < x1 and x <= x1:
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return knots[-1][1]
