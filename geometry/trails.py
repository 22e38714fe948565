"""Lines that lie on a surface or span a gap, and the low cords that show them in space."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from towerweave.geometry.drawing import Colour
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
class Trail:
    spots: tuple[Spot, ...]
    colour: Colour
    width: float
    relief: float = RELIEF  # half the width makes it round


class Cord(NamedTuple):
    """Triangles in the order of the trails, so that the first few show the start of the way."""

    vertices: Floats
    normals: Floats
    faces: Indices
    reached: Floats  # for each face, the length of trail before it


def segments(trails: Sequence[Trail]) -> Floats:
    """A row for each straight piece: its start, end, normal, half width and relief."""
    rows = [
        (*a.position, *b.position, *b.normal, trail.width / 2, trail.relief)
        for trail in trails
        for a, b in zip(trail.spots, trail.spots[1:], strict=False)
    ]
    table = np.array(rows, float).reshape(-1, 11)
    return table[np.linalg.norm(table[:, 3:6] - table[:, :3], axis=1) > 1e-6]


def cord(trails: Sequence[Trail]) -> Cord:
    """A prism on each straight piece, and a ball on each end and sharp bend."""
    table = segments(trails)
    starts, ends = table[:, :3], table[:, 3:6]
    lengths = np.linalg.norm(ends - starts, axis=1)
    ahead = (ends - starts) / lengths[:, None]
    side = _unit(np.cross(table[:, 6:9], ahead))
    axes = np.stack([ahead, side, np.cross(ahead, side)], axis=1)
    radii = table[:, [9, 9, 10]]
    before = np.cumsum(lengths) - lengths

    joined = np.linalg.norm(starts[1:] - ends[:-1], axis=1) < 1e-6
    smooth = joined & (np.sum(ahead[1:] * ahead[:-1], axis=1) > _SHARP)
    opens, closes = np.ones(len(table), bool), np.ones(len(table), bool)
    opens[1:], closes[:-1] = ~joined, ~smooth
    # A prism is a little too long, so that a gentle bend leaves no crack.
    prisms = np.column_stack([lengths / 2 + 0.006, radii[:, 1:]])
    return _in_order(
        _copies(_BALL, starts[opens], axes[opens], radii[opens], before[opens]),
        _copies(_PRISM, (starts + ends) / 2, axes, prisms, before),
        _copies(_BALL, ends[closes], axes[closes], radii[closes], before[closes]),
    )


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return units


def _turned(rings: Sequence[tuple[float, float]], bulges: bool) -> Cord:
    """A unit shape round the x axis, from the (x, radius) of each ring."""
    angles = [step * math.tau / _SIDES for step in range(_SIDES)]
    vertices = np.array([(x, r * math.cos(a), r * math.sin(a)) for x, r in rings for a in angles])
    faces = []
    for here in range(len(vertices) - _SIDES):
        beside = here - here % _SIDES + (here + 1) % _SIDES
        faces += [(here, beside, beside + _SIDES), (here, beside + _SIDES, here + _SIDES)]
    return Cord(vertices, vertices * (bulges, 1, 1), np.array(faces), np.zeros(len(faces)))


_PRISM = _turned([(-1, 1), (1, 1)], bulges=False)
_BALL = _turned([(-math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)) for step in range(5)], True)


def _copies(shape: Cord, centres: Floats, axes: Floats, radii: Floats, reached: Floats) -> Cord:
    """The normals stay those of the round shape, so that a low cord is lit as a full one."""
    vertices = centres[:, None] + (shape.vertices * radii[:, None]) @ axes
    faces = shape.faces + len(shape.vertices) * np.arange(len(centres))[:, None, None]
    normals = (shape.normals @ axes).reshape(-1, 3)
    return Cord(vertices.reshape(-1, 3), normals, faces.reshape(-1, 3), reached.repeat(len(shape.faces)))


def _in_order(*cords: Cord) -> Cord:
    offsets = np.cumsum([0, *(len(each.vertices) for each in cords[:-1])])
    faces = np.concatenate([each.faces + offset for each, offset in zip(cords, offsets, strict=True)])
    reached = np.concatenate([each.reached for each in cords])
    order = np.argsort(reached, kind="stable")
    vertices = np.concatenate([each.vertices for each in cords])
    return Cord(vertices, np.concatenate([each.normals for each in cords]), faces[order], reached[order])
