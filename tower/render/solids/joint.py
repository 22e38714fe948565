"""The joint between two layers of a printed tower: a loose ring, half sunk in a socket in each.

Every socket is the same, so layers stack in any order and either way up. Three ribs on the ring click into
a notch at each column; the ring is thin, and gives as they pass. A cone in the socket keeps it from falling.
All is drawn about the plane in which the two layers meet, z = 0. Lengths are in millimetres.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from towerweave.geometry.carving import OVERSHOOT, SAG, SLOPE, disc, facets, prism, turned

FULL_REACH = 4.0  # of the ring into a socket
LEAST_REACH = 1.5
LEAST_OPENING = 2.0  # the radius of the hole in the ring

_RIBS = 3
_MOST_BITE = 0.25
_BITE_A_RADIUS = 1 / 150  # a small ring is stiffer, and must bend less
_LEDGE_LIP = 0.2  # the half height of the ledge's inner edge


@dataclass(frozen=True)
class RingJoint:
    around: int
    radius: float  # of the outside of a floor
    wall: float
    clearance: float
    lowest_floor: float  # its height

    @property
    def play(self) -> float:
        """The clearance, and what facets take from it."""
        return self.clearance + 2 * SAG

    @property
    def bite(self) -> float:
        """How far a rib is pushed in between two stops."""
        return min(_MOST_BITE, self.radius * _BITE_A_RADIUS)

    @property
    def bore(self) -> float:
        """The radius of a socket, which leaves a whole wall behind its notches."""
        return self.radius - self.wall - self.bite - self.play

    @property
    def opening(self) -> float:
        """The inner radius of the ring, and of the ledge that it rests on."""
        return self.bore - self.play - self.wall

    @property
    def reach(self) -> float:
        return min(FULL_REACH, self.lowest_floor / 2 - self._headroom - _LEDGE_LIP)

    @property
    def depth(self) -> float:
        """Of a socket, down to the edge of its ledge."""
        return self.reach + self._headroom

    @property
    def collar(self) -> float:
        """From a floor's rim to the far side of its ledge."""
        return self.depth + _LEDGE_LIP

    @property
    def least_floor(self) -> float:
        """The height of the lowest floor that two sockets fit in."""
        return 2 * (LEAST_REACH + self._headroom + _LEDGE_LIP)

    @property
    def segments(self) -> int:
        """The same in each column, so that a part fits as well at every stop."""
        return facets(self.radius, 2 * self.around)

    def ring(self) -> Manifold:
        columns = (round(rib * self.around / _RIBS) for rib in range(_RIBS))
        section = self._section(columns, 0).difference(disc(self.opening, self.segments))
        return prism(section, -self.reach, self.reach) ^ self._cones(self.depth - self._lift)

    @cached_property
    def socket(self) -> Manifold:
        """The room for a ring at any stop, its middle included."""
        section = self._section(range(self.around), self.play)
        return prism(section, -self.depth - OVERSHOOT, self.depth + OVERSHOOT) ^ self._cones(self.depth)

    def channel(self) -> Manifold:
        """The socket as a groove with a gabled roof, for a part that is closed above it."""
        inner = self.opening - self.bite - self.play
        eaves = self.reach + self._lift - SLOPE * (self.opening - inner)
        peak = self.depth + 1
        profile = [
            (inner, -1),
            (self.radius, -1),
            (self.radius, peak),
            (inner + (peak - eaves) / SLOPE, peak),
        ]
        return self.socket ^ turned([*profile, (inner, eaves)], self.segments)

    @property
    def _lift(self) -> float:
        """How far apart two slopes stand, upright, when the clearance lies between them."""
        return self.play * math.hypot(1, SLOPE)

    @property
    def _headroom(self) -> float:
        """The ring's end is flat for two thirds of its wall, to stand on the bed; the cone goes on."""
        return self.wall * 2 / 3 * SLOPE + self._lift

    def _cones(self, height: float) -> Manifold:
        """Two, base to base, that pass the ring's inner radius at this height."""
        tip = height + self.opening * SLOPE
        return turned([(0, -tip), (tip / SLOPE, 0), (0, tip)], self.segments)

    def _section(self, columns: Iterable[int], grown: float) -> BaseGeometry:
        """The ring's outline, with a rib in the middle of each of these columns."""
        outer = self.bore - self.play
        rib = min(1.5, self.radius * math.tau / self.around / 8)
        ribs = []
        for column in columns:
            angle = (column + 0.5) / self.around * math.tau
            ends = self.bore + self.bite - rib, self.opening
            spine = shapely.LineString([(end * math.cos(angle), end * math.sin(angle)) for end in ends])
            ribs.append(spine.buffer(rib + grown, quad_segs=8))
        return shapely.union_all([disc(outer + grown, self.segments), *ribs])
