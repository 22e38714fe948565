"""A layer's meshes, standing and unrolled. Equal layers get the same skins, so renderers can keep them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from trimesh import Trimesh

from towerweave.core.scenery import BASE, LINING, Skin, drawn_points
from towerweave.drawing.shapes import Box, Drawing, Frame, Point
from towerweave.geometry.grids import Cylinder, Grid
from towerweave.geometry.rings import Garden
from towerweave.geometry.surface import Surface
from towerweave.tower.model.layer import DECK
from towerweave.tower.model.tower import Setting

DECK_SCALE = 1.6  # when unrolled, as its cells are smaller than a floor's
_THICKNESS = 0.12
_ROUND = 96  # faces to a circle
_KEPT = 512  # the tallest tower needs a fifth of that


@lru_cache(_KEPT)
def standing_skins(surface: Surface, drawing: Drawing) -> tuple[Skin, ...]:
    """The drawn face, and the body behind it. The body stands back a little, so no two faces coincide."""
    if isinstance(surface, Cylinder):
        outer, inner = surface.radius - 0.003, surface.radius - _THICKNESS
        low, high = 0.015, surface.height - 0.015
        profile, colour = [(outer, high), (inner, high), (inner, low), (outer, low)], LINING
    elif isinstance(surface, Garden):
        outer, foot = surface.box.right + 0.06, surface.box.right + 0.15
        profile, colour = [(0, -0.5), (foot, -0.5), (foot, -0.1), (outer, -0.02), (0, -0.02)], BASE
    else:
        outer, plug = surface.box.right - 0.003, surface.box.right - _THICKNESS - 0.02
        profile, colour = [(0, -0.2), (plug, -0.2), (plug, -0.01), (outer, -0.01)], LINING
    return Skin(surface.mesh(_ROUND), drawing, bears_cords=True), Skin(_lathed(profile), colour)


@lru_cache(_KEPT)
def unrolled_skins(surface: Surface, setting: Setting, drawing: Drawing) -> tuple[Skin, ...]:
    """The drawn face in the plane y = 0, and a blank back."""
    if setting.layer == DECK:
        disc = surface.mesh(_ROUND)
        points, faces = drawn_points(disc), disc.faces.tolist()
    else:  # a quad for each column, as the sheet may be cut between any two
        width, height = surface.row_lengths[0], len(surface.row_lengths)
        points = np.array(
            [corner for c in range(width) for corner in Box(c, 0, c + 1, height).corners], float
        )
        faces = [(at, at + i + 1, at + i) for at in range(0, len(points), 4) for i in (1, 2)]
    vertices = np.array([(x, 0, -y) for x, y in in_sheet(surface, setting, points.tolist())], float)
    if setting.layer != DECK:
        vertices[:, 0] -= width * np.round(vertices[:, 0].reshape(-1, 4).mean(axis=1) / width).repeat(4)
    face = Trimesh(vertices, faces, vertex_attributes={"point": points}, process=False)
    return Skin(face, drawing, bears_cords=True), Skin.behind(face, (0, 0.05, 0))


def in_sheet(surface: Surface, setting: Setting, points: Iterable[Point]) -> list[Point]:
    """Points of a layer's drawing about the middle of its place in the sheet, not yet wrapped round."""
    if setting.layer == DECK:
        turn = (setting.rotation + 0.5) / surface.row_lengths[-1]
        frame = Frame(scale=DECK_SCALE, angle=-90 - 360 * turn)
    else:
        x, y = setting.rotation - surface.box.width / 2, surface.box.height / 2
        frame = Frame((x + 1, y), angle=180) if setting.flipped else Frame((x, -y))
    return list(map(frame.mapper(), points))


def _lathed(profile: Sequence[tuple[float, float]]) -> Trimesh:
    """Turns (radius, height) pairs about z. Bands share no vertices, so that their edges stay sharp."""
    band = Grid.of(1, 1).mesh(_ROUND)
    along, down = drawn_points(band).T
    vertices, faces = [], []
    for number, (start, end) in enumerate(pairwise(profile)):
        radius, z = np.where(down[:, None], start, end).T
        vertices.append(
            np.column_stack([radius * np.cos(along * math.tau), radius * np.sin(along * math.tau), z])
        )
        faces.append(band.faces + number * len(along))
    return Trimesh(np.concatenate(vertices), np.concatenate(faces), process=False)
