from itertools import combinations

import numpy as np
import pytest
import shapely

from tests.solids.puzzles import WEAVE
from tests.solids.shapes import exported, is_one_closed_solid, meshes, overhang_share, section, solid
from towerweave.geometry.strips import PITCH, frame_pose, lane_frame

CELL = 36
BEDS = {"one board": {}, "tiles": {"bed": (160, 140, 50)}}


def board_tiles(**options):
    return [
        solid(mesh) for name, mesh in meshes(WEAVE, cell=CELL, **options).items() if name.startswith("board")
    ]


@pytest.mark.parametrize("options", BEDS.values(), ids=BEDS)
def test_every_file_is_one_closed_solid_that_fits_the_bed(options):
    assert not exported(WEAVE, cell=CELL, **options).warnings
    for name, mesh in meshes(WEAVE, cell=CELL, **options).items():
        assert is_one_closed_solid(mesh), name
        assert overhang_share(mesh) == 0, name
        assert all(mesh.extents <= options.get("bed", 220)), name


def test_tiles_make_up_the_board_and_lock_together():
    (whole,), tiles = board_tiles(), board_tiles(**BEDS["tiles"])
    assert len(tiles) == 4
    assert 0.99 * whole.volume() < sum(tile.volume() for tile in tiles) < whole.volume()
    assert min(a.min_gap(b, 1) for a, b in combinations(tiles, 2)) == pytest.approx(0.35, abs=0.005)
    assert (tiles[0].translate((-3, 0, 0)) ^ tiles[1]).volume() > 1
    assert (tiles[0].translate((0, 3, 0)) ^ tiles[2]).volume() > 1


@pytest.mark.parametrize("is_column", [False, True])
@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_strip_lies_in_any_lane_with_the_clearance(is_column, is_reversed):
    (board,), strip = board_tiles(), solid(meshes(WEAVE, cell=CELL)["column-x" if is_column else "row-a"])
    for lane in range(3):
        matrix = np.array(frame_pose(lane_frame(3, lane, is_column, is_reversed)).matrix)[:3]
        matrix[:, 3] = matrix[:, 3] * CELL + (0, 0, 1.6 + 1)  # on top of another strip
        assert strip.transform(matrix).min_gap(board, 0.5) == pytest.approx(0.35, abs=0.005)


def test_a_strip_shows_its_tiles_and_stays_whole_under_them():
    strip = solid(meshes(WEAVE, cell=CELL)["row-a"])
    assert section(strip, 0.39).area == pytest.approx(strip.project().area())
    face = section(strip, 0.9)

    def is_cut(cell, x, y):
        return not face.contains(shapely.Point((cell * PITCH + x) * CELL, -y * CELL))

    assert [is_cut(cell, 0.06, 0.75) for cell in (1, 2)] == [False, True]
    assert [is_cut(cell, 0.94, 0.25) for cell in (0, 2)] == [False, True]
    assert is_cut(1, 0.5, 0.5) and not is_cut(2, 0.5, 0.5)


def test_no_file_depends_on_which_facts_are_true():
    swapped = WEAVE.replace("true", "TRUE").replace("false", "true").replace("TRUE", "false")
    assert exported(swapped, cell=CELL).files == exported(WEAVE, cell=CELL).files
