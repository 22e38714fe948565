"""The two ways to show a stack in space: standing, and unrolled into an upright sheet."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from towerweave.core.scenery import Part
from towerweave.drawing.shapes import Drawing
from towerweave.geometry.cords import Spot
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.rings import Garden
from towerweave.geometry.stitching import Pose
from towerweave.geometry.surface import Polyline, Position
from towerweave.geometry.unrolled import unrolled
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.render.scene.skins import (
    DECK_SCALE,
    in_sheet,
    standing_skins,
    unrolled_skins,
)

Run = tuple[Spot, ...]

_unrolled = lru_cache(unrolled)  # a surface keeps what it has worked out

_WIDEST_GAP = 2  # between two layers that are pulled apart
_DECK_GAP = 0.8
_LAWN_RISE = 0.55  # how high the lawn's far edge seems to stand, in radii of the lawn
_OUT_OF_SHEET = (0.0, -1.0, 0.0)


@dataclass(frozen=True)
class Mount(ABC):
    stack: Stack
    spread: float

    @property
    @abstractmethod
    def bearing(self) -> tuple[float, float]:
        """The scenery's `front` and `elevation`."""

    def layer(self, name: str) -> Layer:
        """The layer, on the surface that it is drawn on here."""
        return self.stack.tower.layers[name]

    @abstractmethod
    def part(self, name: str, drawing: Drawing) -> Part: ...

    @abstractmethod
    def trace(self, name: str, line: Polyline) -> list[Run]:
        """Where a line of the layer's drawing lies in space."""

    @abstractmethod
    def label_place(self, name: str) -> tuple[Position, float]:
        """A label's `at` and `reach`."""

    def bridge(self, start: Spot, end: Spot) -> Run:
        """The way across the gap between two layers."""
        normal = min(start.normal, end.normal, key=lambda each: abs(each[2]))
        return Spot(start.position, normal), Spot(end.position, normal)

    def _lift(self, name: str) -> float:
        return self.stack.levels[name] * self.spread * _WIDEST_GAP

    def _foot(self, name: str) -> float:
        """The height of a layer's lower rim."""
        pose = self.stack.pieces[name].pose
        return pose.shift[2] - pose.flipped * len(self.layer(name).surface.row_lengths) + self._lift(name)


class Upright(Mount):
    @property
    def bearing(self) -> tuple[float, float]:
        return 180 / self.stack.tower.around, 24

    def part(self, name: str, drawing: Drawing) -> Part:
        return Part(name, standing_skins(self.layer(name).surface, drawing), self._pose(name))

    def trace(self, name: str, line: Polyline) -> list[Run]:
        surface = self.layer(name).surface
        if isinstance(surface, Cylinder):
            line = _divided(line, surface.radius * math.radians(8))
        on, above = (np.array([surface.lift(point, height) for point in line]) for height in (0, 1))
        matrix = np.array(self._pose(name).matrix)
        positions, normals = on @ matrix[:3, :3].T + matrix[:3, 3], (above - on) @ matrix[:3, :3].T
        return [
            tuple(Spot(tuple(p), tuple(n)) for p, n in zip(positions.tolist(), normals.tolist(), strict=True))
        ]

    def label_place(self, name: str) -> tuple[Position, float]:
        tower, surface = self.stack.tower, self.layer(name).surface
        z = self._foot(name) + (surface.height / 2 if isinstance(surface, Cylinder) else 0)
        lawn = tower.garden.surface.box.right
        lawn_behind = math.sqrt(max(0, lawn**2 - (z / _LAWN_RISE) ** 2))  # words cannot be read against it
        return (0, 0, z), 0.25 + max(lawn_behind, tower.around / math.tau)

    def _pose(self, name: str) -> Pose:
        pose = self.stack.pieces[name].pose
        return replace(pose, shift=(0, 0, pose.shift[2] + self._lift(name)))


class Unrolled(Mount):
    """Cut open before tower column 0. The garden unrolls too; the deck stays a disc, above the rest."""

    @property
    def bearing(self) -> tuple[float, float]:
        return -90, 0

    def layer(self, name: str) -> Layer:
        layer = super().layer(name)
        if isinstance(layer.surface, Garden):
            return replace(layer, surface=_unrolled(layer.surface))
        return layer

    def part(self, name: str, drawing: Drawing) -> Part:
        skins = unrolled_skins(self.layer(name).surface, self.stack.settings[name], drawing)
        return Part(name, skins, Pose(shift=(0, 0, self._middle(name))))

    def trace(self, name: str, line: Polyline) -> list[Run]:
        surface, setting, z = self.layer(name).surface, self.stack.settings[name], self._middle(name)
        if name == GARDEN and len(line) > 2:  # its pieces may join a whole turn apart, as on a ring
            xs, ys = np.transpose(line)
            line = tuple(zip(np.unwrap(xs, period=surface.box.width).tolist(), ys.tolist(), strict=True))
        points = in_sheet(surface, setting, line if name == DECK else _divided(line, 0.5))
        around, centre = self.stack.tower.around, sum(x for x, _ in points) / len(points)
        runs = []
        for piece in pairwise(points):
            # A piece on the very cut goes with the rest of its line.
            middle = (piece[0][0] + piece[1][0]) / 2 * 0.999 + centre * 0.001
            wrap = 0 if name == DECK else around * round(middle / around)
            runs.append(tuple(Spot((x - wrap, 0, z - y), _OUT_OF_SHEET) for x, y in piece))
        return runs

    def label_place(self, name: str) -> tuple[Position, float]:
        return (0, 0, self._middle(name)), self.stack.tower.around / 2 + 0.2

    def bridge(self, start: Spot, end: Spot) -> Run:
        """To the deck it spirals, so as to stay clear of the disc."""
        z = self._middle(DECK)
        if max(start.position[2], end.position[2]) < self._foot(DECK) + _DECK_GAP / 2:
            return start, end
        here, there = [(math.hypot(x, up - z), math.atan2(x, z - up)) for (x, _, up), _ in (start, end)]
        steps = np.linspace(here, there, 32).tolist()
        return tuple(Spot((r * math.sin(a), 0, z - r * math.cos(a)), _OUT_OF_SHEET) for r, a in steps)

    def _middle(self, name: str) -> float:
        half = self.layer(name).surface.box.height / 2
        return self._foot(name) + {GARDEN: -half, DECK: _DECK_GAP + half * DECK_SCALE}.get(name, half)


def _divided(line: Polyline, longest: float) -> Polyline:
    """The same line, in pieces that reach no further than `longest` along x."""
    points = [line[0]]
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = max(1, math.ceil(abs(x1 - x0) / longest - 1e-9))
        points += ((x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(1, steps + 1))
    return tuple(points)
