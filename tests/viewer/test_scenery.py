"""Where the parts, the path and the marks lie in space."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from tests.viewer.puzzles import OPEN_TOWER, solved, solved_shop, tower, type_keys
from towerweave.core.scenery import drawn_points
from towerweave.core.workbench import Showing
from towerweave.drawing import palette
from towerweave.geometry.cords import Cord, CordRuns, Spot, cord
from towerweave.loading import load_answers
from towerweave.tower.model.assembly import Stack
from towerweave.tower.render.scene.mounts import Unrolled
from towerweave.viewer import camera
from towerweave.viewer.gliding import between
from towerweave.viewer.textures import Textures
from towerweave.viewer.triangles import outline, skin_bodies
from towerweave.viewer.workshop import Workshop


def placed(part, skin=0):
    return part.skins[skin].mesh.copy().apply_transform(part.pose.matrix)


def distance_to(spots, position):
    return min(math.dist(spot.position, position) for spot in spots)


def spots_of(trails):
    return [spot for trail in trails for spot in trail.spots]


def test_the_path_passes_each_place_of_the_answer():
    puzzle, answer = solved("three-floors")
    spots, pieces = (
        spots_of(solved_shop("three-floors").scenery().path),
        Stack(puzzle, answer.assembly).pieces,
    )
    assert max(distance_to(spots, pieces[name].position(place)) for name, place in answer.path) < 1e-6


@pytest.mark.parametrize("spread", [0, 0.4])
@pytest.mark.parametrize("unrolled", [False, True])
def test_the_path_breaks_only_where_the_sheet_is_cut(spread, unrolled):
    shop = solved_shop("three-floors")
    shop.arrange(spread, unrolled)
    steps = (np.subtract(a.spots[-1].position, b.spots[0].position) for a, b in pairwise(shop.scenery().path))
    jumps = {tuple(np.abs(step).round(6)) for step in steps}
    assert jumps == {(0, 0, 0), (shop.puzzle.around * unrolled, 0, 0)}


@pytest.mark.parametrize(
    "example, unrolled", [("three-floors", False), ("three-floors", True), ("time-weave", False)]
)
def test_no_drawing_is_mirrored(example, unrolled):
    shop = solved_shop(example)
    shop.arrange(0, unrolled)
    for part in shop.scenery().parts:
        mesh = placed(part)
        a, b, c = drawn_points(mesh)[mesh.faces.T]
        (x0, y0), (x1, y1) = (b - a).T, (c - a).T
        assert (x0 * y1 < x1 * y0).all()  # anticlockwise as drawn, as y runs down
        outward = (0, -1, 0) if unrolled else mesh.triangles_center * (1, 1, 0)
        outward = (0, 0, 1) if np.ptp(mesh.vertices[:, 2]) < 0.5 else outward
        assert (np.sum(mesh.face_normals * outward, axis=1) > 0).all()


@pytest.mark.parametrize("unrolled", [False, True])
def test_a_flipped_floor_stands_on_its_head_over_its_column(unrolled):
    shop = Workshop(tower(OPEN_TOWER), assembly="low:flipped:1")
    shop.arrange(0, unrolled)
    mesh = placed(shop.scenery().parts[1])
    points = drawn_points(mesh)
    assert mesh.vertices[points[:, 1] == 0, 2] == pytest.approx(0)
    x, y, _ = mesh.triangles_center[points[mesh.faces].mean(axis=1)[:, 0] < 1].mean(axis=0)
    assert (x + 2 if unrolled else math.atan2(y, x) / math.tau * 4) == pytest.approx(1.5)


def test_only_what_a_rival_does_otherwise_is_marked():
    puzzle = tower(OPEN_TOWER)
    assembly = [{"layer": name, "rotation": 0} for name in ("low", "high", "deck")]
    start = ["garden:r1c1", "low:r1c1", "high:r1c1"]
    ends = (["deck:r2c1", "deck:centre"], ["high:r1c2", "deck:r2c2", "deck:centre"])
    answers = load_answers(
        puzzle, {"solutions": [{"assembly": assembly, "path": start + end} for end in ends]}
    )
    marks = Workshop(puzzle, answers).scenery().marks
    assert {mark.colour for mark in marks} == {palette.RIVAL}
    assert min(spot.position[2] for spot in spots_of(marks)) == pytest.approx(1.5)


@pytest.mark.parametrize(
    ("example", "broken"),
    [
        ("three-floors", {"assembly": ()}),
        ("three-floors", {"path": (("nowhere", (0, 0)), ("silo", (90, 0)), ("deck", (0, 0)))}),
        ("time-weave", {"rows": ("gan", "gan", "pan", "nobody")}),
    ],
)
def test_a_hopeless_answer_still_shows_every_part(example, broken):
    puzzle, answer = solved(example)
    shop = Workshop(puzzle, [replace(answer, **broken)])
    assert shop.status()[0].startswith("Wrong")
    assert {part.name for part in shop.scenery().parts} == {
        part.name for part in shop.bench.assembled().parts
    }


def test_an_unsolved_weave_tells_no_truth_by_what_lies_on_top():
    weave, _ = solved("time-weave")
    rows = (replace(row, cells=tuple(replace(f, truth=not f.truth) for f in row.cells)) for row in weave.rows)
    benches = [Workshop(each).bench for each in (weave, replace(weave, rows=tuple(rows)))]
    for is_judged in (False, True):
        sceneries = (each.scenery(each.start(), Showing(is_judged=is_judged)) for each in benches)
        first, second = (outline(replace(each, marks=())) for each in sceneries)
        assert np.array_equal(first, second)


@pytest.mark.parametrize(
    "example, typed", [("three-floors", "Tab Right x Up o"), ("time-weave", "Tab Down o")]
)
def test_moves_draw_no_texture_again(example, typed):
    shop = Workshop(solved(example)[0])
    textures = Textures(shop.scenery())

    def drawn():
        skins = (skin for part in shop.scenery().parts for skin in part.skins)
        return {body.texture for skin in skins for body in skin_bodies(skin, textures)}

    before = drawn()
    for key in typed.split():
        type_keys(shop, key)
        assert drawn() == before


def test_parts_export_with_their_textures():
    puzzle, answer = solved("three-floors")
    parts = Workshop(puzzle).bench.assembled(answer).textured(16)
    assert list(parts) == ["garden", *(setting.layer for setting in answer.assembly)]
    assert parts["silo"][0].visual.material.baseColorTexture.size == (8 * 16, 3 * 16)
    assert parts["deck"][0].bounds[:, 2] == pytest.approx(9)


def test_a_cord_grows_from_its_start():
    up = (0, 0, 1)
    trails = [Cord(tuple(Spot((x, 0, 0), up) for x in range(5)), palette.PATH, 0.2)]
    made = cord(trails)
    assert made.vertices[made.faces[made.reached < 0.5]][..., 0].max() == pytest.approx(2, abs=0.02)
    assert CordRuns(trails).spot_at(0.5) == ((2, 0, 0), up)
    assert np.abs(made.vertices[:, 1]).max() == pytest.approx(0.1)


def test_a_glide_runs_from_one_pose_to_the_other():
    shop = Workshop(tower(OPEN_TOWER))
    old = shop.scenery().parts[1]
    type_keys(shop, "Tab x Right Up")
    new = shop.scenery().parts[2]
    assert between(old, new, 0) == pytest.approx(np.array(old.pose.matrix))
    assert between(old, new, 1) == pytest.approx(np.array(new.pose.matrix))
    assert between(old, new, 0.5) @ (0, 0, 0.5, 1) == pytest.approx([0, 0, 1, 1])


@pytest.mark.parametrize("side", ["front", "left", "top"])
@pytest.mark.parametrize("wide", [0.3, 2])
def test_the_camera_just_holds_the_scene(side, wide):
    scenery = solved_shop("three-floors").scenery()
    points = outline(scenery)
    shot = camera.framing(points, camera.Bearing.of_side(scenery, side), wide, 1)
    seen = (points - shot.position) @ shot.bearing.axes.T
    on_screen = seen[:, :2] / -seen[:, 2:] / math.tan(math.radians(shot.view_angle / 2)) / (wide, 1)
    assert np.abs(on_screen).max() == pytest.approx(1, abs=0.01)


def test_a_line_through_a_merged_garden_cell_wraps_at_the_cut():
    shop = Workshop(tower(OPEN_TOWER))
    mount = Unrolled(Stack(shop.puzzle, shop.state.layout), 0)
    garden = replace(mount.layer("garden").surface, labels=((None, None, "a", "a"),))
    (way,) = garden.route((0, 0), (0, 2))
    runs = mount.trace("garden", way)
    assert sum(math.dist(start.position, end.position) for start, end in runs) == pytest.approx(2)
