import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

from tests.solids.puzzles import IRREGULAR, NARROW, ODD
from tests.solids.shapes import (
    exported,
    is_one_closed_solid,
    is_solid_at,
    meshes,
    overhang_share,
    puzzle_of,
    section,
    solid,
)
from towerweave.files.output import file_stems
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.tower import Setting

CELL = 20
BUILDS = {
    "every rule, five around": (ODD, {"cell": CELL}),
    "four around": (NARROW, {"cell": CELL}),
    "irregular rings": (IRREGULAR, {"cell": CELL, "clearance": 0.2, "wall": 1.2, "depth": 0.4}),
    "plain and low": (NARROW, {"cell": 40, "floor_height": 8, "paper": 0.1, "clearance": 0.5}),
}
each_build = pytest.mark.parametrize(("text", "options"), BUILDS.values(), ids=BUILDS)


@each_build
def test_every_file_is_one_closed_solid_on_the_bed_that_needs_no_support(text, options):
    parts = meshes(text, **options)
    assert len(parts) == len(puzzle_of(text).floors) + 4
    for name, mesh in parts.items():
        assert is_one_closed_solid(mesh), name
        assert mesh.bounds[0, 2] == 0, name
        assert overhang_share(mesh) < 0.0005, name


def test_no_layer_of_a_wall_reaches_out_over_the_one_below():
    """The icebarn floor has every kind of groove. At 45°, a layer reaches out as far as it is thick."""
    floor = solid(meshes(ODD, cell=CELL)["icebarn"])
    layers = [section(floor, z) for z in np.arange(0.1, 2 * CELL, 0.2)]
    assert max((upper - lower.buffer(0.2)).area for lower, upper in pairwise(layers)) < 0.005


def test_no_fin_stands_in_a_groove():
    floor = solid(meshes(ODD, cell=CELL)["icebarn"])
    for z in np.arange(0.7, 2 * CELL, 2):
        layer = section(floor, z)
        stout = layer.buffer(-0.015, join_style="mitre").buffer(0.1, join_style="mitre")
        assert (layer - stout).is_empty, z


def stacked(text, options, seed):
    """The layers in a random assembly, turned as `Stack` turns them, and the joints' heights."""
    tower, parts, chance = puzzle_of(text), meshes(text, **options), random.Random(seed)
    floors = [
        Setting(floor.name, chance.random() < 0.5, chance.randrange(tower.around))
        for floor in chance.sample(tower.floors, len(tower.floors))
    ]
    pieces = Stack(tower, (*floors, Setting("deck", False, chance.randrange(tower.around)))).pieces
    stems = dict(zip(tower.layers, file_stems(tower.layers), strict=True))
    layers, joints, z = [], [], 0
    for name, piece in pieces.items():
        mesh, matrix = parts[stems[name]], np.array(piece.pose.matrix)[:3]
        matrix[2, 3] = z + mesh.extents[2] * piece.pose.flipped
        layers.append(solid(mesh).transform(matrix))
        joints.append(z := z + mesh.extents[2])
    return layers, joints[:-1]


def ring_at(text, options, z, cells):
    mesh = list(meshes(text, **options).values())[-2]
    turn = 360 * cells / puzzle_of(text).around
    return solid(mesh).translate((0, 0, z - mesh.extents[2] / 2)).rotate((0, 0, turn))


@each_build
@pytest.mark.parametrize("seed", range(3))
def test_any_assembly_fits_and_keeps_the_clearance(text, options, seed):
    layers, joints = stacked(text, options, seed)
    clearance = options.get("clearance", 0.35)
    rings = [ring_at(text, options, z, seed + index) for index, z in enumerate(joints)]
    for (lower, upper), ring in zip(pairwise(layers), rings, strict=True):
        assert (lower ^ upper).volume() < 0.05
        for layer in (lower, upper):
            assert clearance <= ring.min_gap(layer, clearance + 0.1) < clearance + 0.04
    assert all(lower.min_gap(upper, 1) >= clearance for lower, upper in pairwise(rings))


@each_build
def test_a_ring_cannot_fall_through_and_is_pushed_in_between_stops(text, options):
    layers, joints = stacked(text, options, 0)
    for (lower, upper), z in zip(pairwise(layers), joints, strict=True):
        assert (ring_at(text, options, z - 1, 0) ^ lower).volume() > 1
        between = ring_at(text, options, z, 0.5)
        assert all(0.01 < (between ^ layer).volume() < 3 for layer in (lower, upper))


def test_a_floor_has_no_top_end():
    mesh = meshes(NARROW, cell=CELL)["Joint-Ring"]
    floor, height = solid(mesh), mesh.extents[2]
    for z in (0.1, 0.3, 2, 4.5, 6.5, height / 2 - 0.2):
        lower, upper = section(floor, z), section(floor, height - z)
        mark = shapely.box(0, 0, 100, 7)
        assert (lower.symmetric_difference(upper) - mark).area < 0.03 * lower.length, z


def test_clues_stand_where_the_drawing_has_them():
    floor, skin = solid(meshes(ODD, cell=CELL)["elbschiffer"]), 5 * CELL / math.tau - 0.15

    def is_cut(column, across=0.0, up=0.0):
        return not is_solid_at(floor, skin, (column + 0.5 + across) / 5, (0.5 + up) * CELL)

    assert [is_cut(column) for column in range(5)] == [True, False, True, False, False]
    assert is_cut(0, 0.11, 0.11) and not is_cut(0, 0.15)  # an x
    assert is_cut(2, 0.15) and not is_cut(2, 0.11, 0.11)  # a +
    assert is_cut(0, -0.33, 0.33) and not is_cut(0, 0.33, 0.33) and not is_cut(0, -0.33, -0.33)  # r1c1


def test_a_groove_leads_from_the_middle_of_each_top_cell_up_to_the_deck():
    layers, joints = stacked(ODD, {"cell": CELL}, 1)
    skin = 5 * CELL / math.tau - 0.3
    for column in range(5):
        assert not is_solid_at(layers[-1], skin, (column + 0.5) / 5, joints[-1] + 0.1)
        assert is_solid_at(layers[-1], skin, column / 5, joints[-1] + 0.1)


def test_floors_measure_what_was_asked():
    parts = meshes(NARROW, circumference=50 * math.pi, floor_height=30, wall=2)
    for name in ("up", "Joint-Ring"):
        assert parts[name].extents == pytest.approx((50, 50, 30), abs=0.05)
    (hole,) = section(solid(parts["up"]), 15).interiors
    assert hole.bounds[2] == pytest.approx(25 - 2, abs=0.01)


def test_a_plain_floor_is_smooth_and_leaves_room_for_its_net():
    text, options = BUILDS["plain and low"]
    outline = section(solid(meshes(text, **options)["up"]), 4).exterior
    assert outline.convex_hull.length == pytest.approx(4 * 40 - math.pi * 0.1, abs=0.05)
    assert 0.4 < outline.length - outline.convex_hull.length < 0.7  # the nick, and nothing else
    assert "--circumference 160.0 --floor-height 8" in exported(text, **options).files["parts.txt"].decode()
