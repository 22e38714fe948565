"""Cutting a plate that is too large for a printer into tiles that lock together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from towerweave.drawing.shapes import Point

_NECK, _HEAD = 0.5, 0.8  # half the width of a dovetail, in its own lengths


@dataclass(frozen=True)
class Side:
    """One direction of the plate."""

    low: float
    high: float
    room: float  # for one tile
    seams: Sequence[float]  # where a cut may cross this direction
    locks: Sequence[float]  # where a cut along it has a dovetail

    def cuts(self, dovetail: float) -> list[float]:
        """The fewest that let every tile fit, evenly spread; or else all that are allowed."""
        for count in range(1, len(self.seams) + 2):
            even = (self.low + (self.high - self.low) * step / count for step in range(1, count))
            cuts = sorted({min(self.seams, key=lambda seam: abs(seam - ideal)) for ideal in even})
            lengths = [end - start for start, end in pairwise([self.low, *cuts, self.high])]
            if max([lengths[-1], *(length + dovetail for length in lengths[:-1])]) <= self.room:
                return cuts
        return sorted(self.seams)

    def cut_along(self, at: float, dovetail: float) -> list[Point]:
        """As (along, across) pairs."""
        outline = ((-_NECK, 0), (-_HEAD, 1), (_HEAD, 1), (_NECK, 0))
        locks = ((lock + a * dovetail, at + b * dovetail) for lock in sorted(self.locks) for a, b in outline)
        return [(self.low, at), *locks, (self.high, at)]


def tiles(x: Side, y: Side, dovetail: float, clearance: float) -> list[BaseGeometry]:
    """In reading order, with y up."""
    level = [x.cut_along(at, dovetail) for at in y.cuts(dovetail)]
    upright = [[point[::-1] for point in y.cut_along(at, dovetail)] for at in x.cuts(dovetail)]
    kerf = shapely.MultiLineString([*level, *upright]).buffer(clearance / 2, join_style="mitre")
    pieces = shapely.get_parts(shapely.box(x.low, y.low, x.high, y.high).difference(kerf))
    return sorted(pieces, key=lambda tile: (-round(tile.bounds[1]), tile.bounds[0]))
