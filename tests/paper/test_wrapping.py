"""The printed net, rolled up and stacked as the file format says, against the 3D view."""

import math

import numpy as np
import pytest

from tests.paper import reader
from towerweave import load
from towerweave.core.workbench import Showing
from towerweave.kinds import kind_of
from towerweave.tower.model.tower import Setting

CELL, SCALE, AROUND, HIGH = 20, 6, 12, 4
ASSEMBLY = (
    Setting("silo", True, 3),
    Setting("kaisu", False, 7),
    Setting("icebarn", True, 0),
    Setting("meandering-words", True, 11),
    Setting("oriental-house", False, 1),
    Setting("elbschiffer", True, 6),
    Setting("deck", False, 5),
)


@pytest.fixture(scope="module")
def view():
    tower = load("six-floors")
    return (
        kind_of(tower)
        .workbench(kind_of(tower).for_guests(tower).puzzle)
        .scenery(ASSEMBLY, Showing())
        .textured(100)
    )


def seen_in_view(meshes):
    """Points all over a part's printed face, and whether each is dark."""
    mesh = next(mesh for mesh in meshes if mesh.visual.material.baseColorTexture)
    random = np.random.default_rng(1)
    faces = mesh.faces[random.integers(len(mesh.faces), size=6000)]
    weights = random.dirichlet((1, 1, 1), len(faces))[:, :, None]
    u, v = (mesh.visual.uv[faces] * weights).sum(axis=1).T
    texture = np.array(mesh.visual.material.baseColorTexture.convert("L"))
    shades = texture[((1 - v) * len(texture)).astype(int), (u * len(texture[0])).astype(int)]
    return (mesh.vertices[faces] * weights).sum(axis=1), shades < 80


def seen_on_net(file, points, setting, level):
    (outline,) = reader.cuts(reader.paths(file)[0])
    columns = np.arctan2(points[:, 1], points[:, 0]) / math.tau * AROUND
    up = points[:, 2] - level * HIGH
    across, down = (
        (setting.rotation + 1 - columns, up) if setting.flipped else (columns - setting.rotation, HIGH - up)
    )
    x, y = ((outline.corner + np.stack((across % AROUND, down), axis=1) * CELL) * SCALE).astype(int).T
    return reader.images(file, SCALE)[0][y, x].mean(axis=1) < 80


def overlap(a, b):
    return (a & b).sum() / (a | b).sum()


@pytest.mark.parametrize("level", range(6))
def test_each_clue_is_where_the_view_has_it(run, view, level):
    setting = ASSEMBLY[level]
    run("print", "six-floors", "-o", "net.pdf", "--only", setting.layer, "--cell", CELL)
    points, dark = seen_in_view(view[setting.layer])
    assert overlap(dark, seen_on_net("net.pdf", points, setting, level)) > 0.75
    wrong_way_up = Setting(setting.layer, not setting.flipped, setting.rotation)
    assert overlap(dark, seen_on_net("net.pdf", points, wrong_way_up, level)) < 0.65
    one_cell_on = Setting(setting.layer, setting.flipped, setting.rotation + 1)
    assert overlap(dark, seen_on_net("net.pdf", points, one_cell_on, level)) < 0.65
