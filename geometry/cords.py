"""Lines that lie on a surface or span a gap, and the low cords that show them in space."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from towerweave.drawing.shapes import Colour
from towerweave.geometry.surface import Position

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

RELIEF = 0.035  # how far a cord stands off its surface, in cells
_SIDES = 8
_SHARP = math.cos(math.radians(12))  # a bend past this needs a ball to close it


class Spot(NamedTuple):
    position: Position
    normal: Position  # of the surface below


@dataclass(frozen=True)
class Cord:
    spots: tuple[Spot, ...]
    colour: Colour
    width: float
    relief: float = RELIEF  # half the width makes it round


class CordMesh(NamedTuple):
    """Triangles in the order of the cords, so that the first few show the start of the way."""

    vertices: Floats
    normals: Floats
    faces: Indices
    reached: Floats  # for each face, the share of the way before it
    trails: Indices  # and the number of its trail


class _Mesh(NamedTuple):
    vertices: Floats
    normals: Floats
    faces: Indices


class CordRuns:
    """The straight pieces of some trails, end to end."""

    def __init__(self, trails: Sequence[Cord]) -> None:
        rows = [
            (*a.position, *b.position, *b.normal, trail.width / 2, trail.relief, number)
            for number, trail in enumerate(trails)
            for a, b in pairwise(trail.spots)
            if math.dist(a.position, b.position) > 1e-6
        ]
        table = np.array(rows, float).reshape(-1, 12)
        self.starts, self.ends, self.normals = table[:, :3], table[:, 3:6], table[:, 6:9]
        self.radii, self.trails = table[:, [9, 9, 10]], table[:, 11].astype(np.int64)
        self.lengths = np.linalg.norm(self.ends - self.starts, axis=1)
        self.reached = (np.cumsum(self.lengths) - self.lengths) / (self.lengths.sum() or 1)

    def spot_at(self, share: float) -> Spot:
        """Where the cord ends when this share of it is shown."""
        shown = int(np.searchsorted(self.reached, share))
        position = self.ends[shown - 1] if shown else self.starts[0]
        return Spot(tuple(position), tuple(self.normals[max(0, shown - 1)]))


def cord(trails: Sequence[Cord]) -> CordMesh:
    """A prism on each straight piece, and a ball on each end and sharp bend."""
    way = CordRuns(trails)
    ahead = unit(way.ends - way.starts)
    side = unit(np.cross(way.normals, ahead))
    axes = np.stack([ahead, side, np.cross(ahead, side)], axis=1)
    joined = np.linalg.norm(way.starts[1:] - way.ends[:-1], axis=1) < 1e-6
    smooth = joined & (np.sum(ahead[1:] * ahead[:-1], axis=1) > _SHARP)
    every, opens, closes = np.ones((3, len(ahead)), bool)
    opens[1:], closes[:-1] = ~joined, ~smooth

    def copies(shape: _Mesh, centres: Floats, radii: Floats, chosen: NDArray[np.bool_]) -> CordMesh:
        vertices = centres[chosen, None] + (shape.vertices * radii[chosen, None]) @ axes[chosen]
        normals = shape.normals @ axes[chosen]  # still the round shape's, so a low cord is lit as a full one
        faces = shape.faces + len(shape.vertices) * np.arange(chosen.sum())[:, None, None]
        pieces = np.flatnonzero(chosen).repeat(len(shape.faces))
        return CordMesh(
            vertices.reshape(-1, 3),
            normals.reshape(-1, 3),
            faces.reshape(-1, 3),
            way.reached[pieces],
            way.trails[pieces],
        )

    # A prism is a little too long, so that a gentle bend leaves no crack.
    prisms = np.column_stack([way.lengths / 2 + 0.008, way.radii[:, 1:]])
    return _in_order(
        copies(_BALL, way.starts, way.radii, opens),
        copies(_PRISM, (way.starts + way.ends) / 2, prisms, every),
        copies(_BALL, way.ends, way.radii, closes),
    )


def unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return units


def _turned(rings: Sequence[tuple[float, float]], bulges: bool) -> _Mesh:
    """A unit shape round the x axis, from the (x, radius) of each ring."""
    angles = [step * math.tau / _SIDES for step in range(_SIDES)]
    vertices = np.array([(x, r * math.cos(a), r * math.sin(a)) for x, r in rings for a in angles])
    faces = []
    for here in range(len(vertices) - _SIDES):
        beside = here - here % _SIDES + (here + 1) % _SIDES
        faces += [(here, beside, beside + _SIDES), (here, beside + _SIDES, here + _SIDES)]
    return _Mesh(vertices, vertices * (bulges, 1, 1), np.array(faces))


_PRISM = _turned([(-1, 1), (1, 1)], bulges=False)
_BALL = _turned([(-math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)) for step in range(5)], True)


def _in_order(*cords: CordMesh) -> CordMesh:
    offsets = np.cumsum([0, *(len(each.vertices) for each in cords[:-1])])
    shifted = (each._replace(faces=each.faces + offset) for each, offset in zip(cords, offsets, strict=True))
    vertices, normals, faces, reached, trails = map(np.concatenate, zip(*shifted, strict=True))
    order = np.argsort(reached, kind="stable")
    return CordMesh(vertices, normals, faces[order], reached[order], trails[order])
