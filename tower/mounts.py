"""The two ways to show a stack in space: standing, and unrolled into an upright sheet."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from trimesh import Trimesh

from towerweave.files.places import Place
from towerweave.geometry import palette
from towerweave.geometry.drawing import Box, Drawing, Frame, Point, Polygon, Role
from towerweave.geometry.grids import Cylinder, Grid
from towerweave.geometry.rings import Garden
from towerweave.geometry.stitching import Pose
from towerweave.geometry.surface import Polyline, Position, Surface
from towerweave.geometry.trails import Spot
from towerweave.interface.scenery import Part, Skin
from towerweave.tower.assembly import Stack
from towerweave.tower.layer import DECK, GARDEN, Layer
from towerweave.tower.model import Setting

Run = tuple[Spot, ...]

_WIDEST_GAP = 2.5  # between two layers that are pulled apart
_WALL = 0.12
_PLINTH = "#b9b19d"
_LINING = "#d9d1bd"
_ROUND = 96  # faces to a circle
_DECK_SCALE = 1.6  # when unrolled, as its cells are smaller than a floor's
_DECK_GAP = 0.8
_OUT_OF_SHEET = (0.0, -1.0, 0.0)
_KEPT = 512  # skins; the tallest tower needs a fifth of that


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


class Standing(Mount):
    @property
    def bearing(self) -> tuple[float, float]:
        return 180 / self.stack.tower.around, 24

    def part(self, name: str, drawing: Drawing) -> Part:
        return Part(name, _standing_skins(self.layer(name).surface, drawing), self._pose(name))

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
        is_against_lawn = z < 0.65 * lawn
        return (0, 0, z), 0.25 + (lawn if is_against_lawn else tower.around / math.tau)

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
            return replace(layer, surface=_unrolled_garden(layer.surface))
        return layer

    def part(self, name: str, drawing: Drawing) -> Part:
        skins = _unrolled_skins(self.layer(name).surface, self.stack.settings[name], drawing)
        return Part(name, skins, Pose(shift=(0, 0, self._middle(name))))

    def trace(self, name: str, line: Polyline) -> list[Run]:
        surface, setting, z = self.layer(name).surface, self.stack.settings[name], self._middle(name)
        points = _flattened(surface, setting, line if name == DECK else _divided(line, 0.5))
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
        polar = [(math.hypot(x, up - z), math.atan2(x, z - up)) for (x, _, up), _ in (start, end)]
        steps = np.linspace(*polar, 24).tolist()
        return tuple(Spot((r * math.sin(a), 0, z - r * math.cos(a)), _OUT_OF_SHEET) for r, a in steps)

    def _middle(self, name: str) -> float:
        half = self.layer(name).surface.box.height / 2
        return self._foot(name) + {GARDEN: -half, DECK: _DECK_GAP + half * _DECK_SCALE}.get(name, half)


@dataclass(frozen=True)
class _UnrolledGarden(Garden):
    @property
    def box(self) -> Box:
        return Box(0, 0, self.row_lengths[0], len(self.row_lengths))

    def point(self, down: float, along: float) -> Point:
        return along * self.row_lengths[0], down

    def clue_frame(self, cell: Place) -> Frame:
        breadth = self.row_lengths[0] / self.row_lengths[cell[0]]
        return Frame(self.spot(cell), min(1, breadth * 1.3))


@lru_cache(_KEPT)
def _unrolled_garden(garden: Garden) -> Garden:
    return _UnrolledGarden(garden.row_lengths, garden.labels)


@lru_cache(_KEPT)
def _standing_skins(surface: Surface, drawing: Drawing) -> tuple[Skin, ...]:
    """The drawn face, and the body behind it. Rims stand back a hair, so that no two faces coincide."""
    outer = surface.radius if isinstance(surface, Cylinder) else surface.box.right
    if isinstance(surface, Cylinder):
        low, high, inner = 0.015, surface.height - 0.015, outer - _WALL
        body = Skin(
            _lathed([(outer - 0.003, high), (inner, high), (inner, low), (outer - 0.003, low)]), _LINING
        )
    elif isinstance(surface, Garden):
        foot = outer + 0.15
        body = Skin(
            _lathed([(0, -0.5), (foot, -0.5), (foot, -0.1), (outer + 0.06, -0.02), (0, -0.02)]), _PLINTH
        )
    else:
        plug = outer - _WALL - 0.02
        body = Skin(_lathed([(0, -0.2), (plug, -0.2), (plug, -0.01), (outer - 0.003, -0.01)]), _LINING)
    return Skin(surface.mesh(_ROUND), drawing, bears_trails=True), body


@lru_cache(_KEPT)
def _unrolled_skins(surface: Surface, setting: Setting, drawing: Drawing) -> tuple[Skin, ...]:
    if setting.layer == DECK:
        disc = surface.mesh(_ROUND)
        points, faces = disc.vertex_attributes["point"], disc.faces
        flat = np.array(_flattened(surface, setting, points))
    else:
        width, height = surface.row_lengths[0], len(surface.row_lengths)
        points = np.array([Box(c, 0, c + 1, height).corners for c in range(width)]).reshape(-1, 2)
        faces = [(at, at + i + 1, at + i) for at in range(0, 4 * width, 4) for i in (1, 2)]
        flat = np.array(_flattened(surface, setting, points))
        flat[:, 0] -= width * np.round(flat[:, 0].reshape(-1, 4).mean(axis=1) / width).repeat(4)
    if setting.layer == GARDEN:  # a garden's own ground is round
        drawing = Drawing(
            drawing.box, (Polygon(drawing.box.corners, palette.LAWN, Role.GROUND), *drawing.shapes)
        )
    vertices = [(x, 0, -y) for x, y in flat]
    mesh = Trimesh(vertices, faces, vertex_attributes={"point": points}, process=False)
    back = Trimesh(mesh.vertices - np.multiply(_OUT_OF_SHEET, 0.05), mesh.faces[:, ::-1], process=False)
    return Skin(mesh, drawing, bears_trails=True), Skin(back, _LINING)


def _flattened(surface: Surface, setting: Setting, points: Sequence[Point]) -> list[Point]:
    """Points of a layer's drawing about the middle of its place in the sheet, not yet wrapped round."""
    if setting.layer == DECK:
        turn = (setting.rotation + 0.5) / surface.row_lengths[-1]
        frame = Frame(scale=_DECK_SCALE, angle=-90 - 360 * turn)
    else:
        x, y = setting.rotation - surface.box.width / 2, surface.box.height / 2
        frame = Frame((x + 1, y), angle=180) if setting.flipped else Frame((x, -y))
    return list(map(frame.mapper(), points))


def _divided(line: Polyline, longest: float) -> Polyline:
    """The same line, in pieces that reach no further than `longest` along x."""
    points = [line[0]]
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = max(1, math.ceil(abs(x1 - x0) / longest - 1e-9))
        points += ((x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(1, steps + 1))
    return tuple(points)


def _lathed(profile: Sequence[tuple[float, float]]) -> Trimesh:
    """Turns (radius, height) pairs about z. Bands share no vertices, so that their edges stay sharp."""
    band = Grid.of(1, 1).mesh(_ROUND)
    along, down = band.vertex_attributes["point"].T
    vertices, faces = [], []
    for number, (start, end) in enumerate(pairwise(profile)):
        radius, z = np.where(down[:, None], start, end).T
        vertices.append(
            np.column_stack([radius * np.cos(along * math.tau), radius * np.sin(along * math.tau), z])
        )
        faces.append(band.faces + number * len(along))
    return Trimesh(np.concatenate(vertices), np.concatenate(faces), process=False)
