"""Where the camera stands."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from towerweave.core.scenery import Scenery
from towerweave.geometry.cords import Floats, Spot
from towerweave.geometry.surface import Position

VIEW_ANGLE = 22  # from the bottom of the picture to its top
PLAN_ANGLE = 2  # from so far above that a tower does not hide its garden
SIDES = {"front": 0, "right": 90, "back": 180, "left": 270}
TOP, ALL = "top", "all"

_STEEPEST = 89.9  # straight down, "up" would mean nothing
_FOLLOW_DISTANCE = 32


@dataclass(frozen=True)
class Bearing:
    """In degrees: anticlockwise from the x axis, and above the horizon."""

    azimuth: float
    elevation: float

    @staticmethod
    def of_side(scenery: Scenery, side: str = "front") -> Bearing:
        if side == TOP:
            return Bearing(scenery.front, _STEEPEST)
        return Bearing(scenery.front + SIDES[side], scenery.elevation)

    @property
    def axes(self) -> Floats:
        """The viewer's right, the viewer's up, and the way towards the viewer."""
        turn, tilt = math.radians(self.azimuth), math.radians(self.elevation)
        right = (-math.sin(turn), math.cos(turn), 0)
        towards = (math.cos(turn) * math.cos(tilt), math.sin(turn) * math.cos(tilt), math.sin(tilt))
        return np.array([right, np.cross(towards, right), towards])


@dataclass(frozen=True, eq=False)
class Shot:
    focus: Floats
    bearing: Bearing
    distance: float
    view_angle: float = VIEW_ANGLE

    @staticmethod
    def between(position: Position, focus: Position) -> Shot:
        x, y, z = np.subtract(position, focus)
        bearing = Bearing(math.degrees(math.atan2(y, x)), math.degrees(math.atan2(z, math.hypot(x, y))))
        return Shot(np.array(focus), bearing, math.hypot(x, y, z))

    @property
    def position(self) -> Floats:
        position: Floats = self.focus + self.bearing.axes[2] * self.distance
        return position

    def towards(self, other: Shot, share: float) -> Shot:
        a, b = self.bearing, other.bearing
        turn = (b.azimuth - a.azimuth + 180) % 360 - 180
        bearing = Bearing(a.azimuth + turn * share, a.elevation + (b.elevation - a.elevation) * share)
        distance = self.distance + (other.distance - self.distance) * share
        return Shot(self.focus + (other.focus - self.focus) * share, bearing, distance)


def framing(
    points: Floats, bearing: Bearing, wide: float, high: float, view_angle: float = VIEW_ANGLE
) -> Shot:
    """The closest shot that holds the points in a space of this size, in heights of the picture."""
    centre, axes = (points.min(axis=0) + points.max(axis=0)) / 2, bearing.axes
    seen = (points - centre) @ axes.T
    distances, middles = [], []
    for across, room in ((seen[:, 0], wide), (seen[:, 1], high)):
        slope = math.tan(math.radians(view_angle / 2)) * room
        distances.append(
            ((across + slope * seen[:, 2]).max() + (slope * seen[:, 2] - across).max()) / 2 / slope
        )
    for across in seen[:, :2].T:
        slope = np.abs(across / (max(distances) - seen[:, 2])).max()
        middles.append(((across + slope * seen[:, 2]).max() - (slope * seen[:, 2] - across).max()) / 2)
    # The focus slides along the line of sight to the upright axis, so that a tower turns on the spot.
    slide = middles[1] * math.tan(math.radians(bearing.elevation)) if bearing.elevation < 45 else 0
    return Shot(centre + np.array([*middles, slide]) @ axes, bearing, max(distances) - slide, view_angle)


def proportions(points: Floats, bearing: Bearing) -> tuple[float, float]:
    """How wide and high the points look, in cells."""
    width, height, _ = np.ptp(points @ bearing.axes.T, axis=0)
    return float(width), float(height)


def following(spot: Spot, scenery: Scenery) -> Shot:
    """Faces the walker. On level ground it stands further out, and looks down."""
    x, y, z = spot.normal
    if z < 0.5:
        bearing = Bearing(math.degrees(math.atan2(y, x)), scenery.elevation)
    else:
        x, y, _ = spot.position
        bearing = Bearing(math.degrees(math.atan2(y, x)) if math.hypot(x, y) > 0.2 else scenery.front, 50)
    return Shot(np.array(spot.position), bearing, _FOLLOW_DISTANCE)
