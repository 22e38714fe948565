import math

import pytest
import shapely
from manifold3d import Manifold

from tests.solids.shapes import is_one_closed_solid, read, section
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Line, Polygon, Role, Text, circle
from towerweave.geometry import carving
from towerweave.geometry.engraving import Engraver
from towerweave.solids.meshes import mesh_of

ENGRAVER = Engraver(scale=20, depth=0.6, nozzle=0.4, gridline=0.9)
CELL = Box(0, 0, 1, 1)
ACROSS = ((0, 0.5), (1, 0.5))


def recesses(*shapes):
    return ENGRAVER.recesses(Drawing(CELL, shapes))


def outline(*shapes):
    (recess,) = recesses(*shapes)
    return recess.outline


def width(line):
    _, bottom, _, top = outline(line).bounds
    return top - bottom


def test_lines_are_wide_enough_to_print_and_borders_stand_out():
    assert width(Line(ACROSS, 0.001, palette.INK)) == pytest.approx(0.6, abs=0.03)
    assert width(Line(ACROSS, 0.025, palette.GRID, Role.GRID)) == pytest.approx(0.9, abs=0.03)
    assert width(Line(ACROSS, 0.05, palette.INK, Role.BORDER)) == pytest.approx(1.8, abs=0.03)


def test_ice_is_dotted_and_a_blocked_cell_is_hatched():
    dots, hatching = (
        outline(Polygon(CELL.corners, tone, Role.AREA)) for tone in (palette.ICE, palette.BLOCKED)
    )
    assert len(dots.geoms) == 25
    assert hatching.geom_type == "Polygon" and len(hatching.interiors) > 25


def test_a_texture_keeps_clear_of_a_clue():
    arrow = Line(ACROSS, 0.06, palette.INK)
    marks = outline(Polygon(CELL.corners, palette.ICE, Role.AREA), arrow).geoms
    assert max(marks, key=lambda mark: mark.area).area == pytest.approx(outline(arrow).area, rel=0.01)


def test_black_and_white_pearls_differ_and_white_covers_what_is_under_it():
    pearl = circle((0.5, 0.5), 0.3)
    under, edge = Line(ACROSS, 0.05, palette.INK), Line(pearl, 0.05, palette.INK, closed=True)
    black, white = (outline(under, Polygon(pearl, tone), edge) for tone in (palette.INK, palette.WHITE))
    assert shapely.contains_xy([black, white], 10, -10).tolist() == [True, False]


def test_letters_keep_their_holes_and_lie_deeper_than_a_pale_line():
    letter, band = recesses(Line(ACROSS, 0.2, palette.FAINT), Text("B", (0.5, 0.5), 0.66, palette.INK))
    assert len(letter.outline.interiors) == 2
    assert (letter.depth, band.depth) == pytest.approx((0.6, 0.4))


def test_a_dashed_line_has_gaps():
    assert len(outline(Line(ACROSS, 0.05, palette.INK, dashed=True)).geoms) == 4


def test_answers_and_cutting_lines_are_never_engraved():
    assert (
        recesses(*(Line(ACROSS, 0.1, palette.INK, role) for role in (Role.ANSWER, Role.CUT, Role.FOLD))) == []
    )


def test_a_clue_over_the_seam_is_cut_whole():
    radius = 6 * 20 / math.tau
    tube, plain = Manifold.cylinder(20, radius + 1), carving.disc(radius, 120).area * 20
    over_seam, clear_of_it = (
        plain - carving.engraved_tube(tube, recesses(dot), radius, 20, 20, 120).volume()
        for dot in (Polygon(circle((x, 0.5), 0.3), palette.INK) for x in (0, 3))
    )
    assert over_seam == pytest.approx(clear_of_it, rel=0.01)
    assert over_seam == pytest.approx(math.pi * 6**2 * 0.6, rel=0.12)


def test_a_wall_has_upright_sides_sloping_sills_and_two_depths():
    radius, square = 4 * 20 / math.tau, Box(0.25, 0.25, 0.75, 0.75).corners
    drawn = recesses(Line(((0.5, 0.5), (2, 0.5)), 0.2, palette.FAINT), Polygon(square, palette.INK))
    wall = carving.engraved_tube(Manifold.cylinder(20, radius + 1), drawn, radius, 20, 20, 120)

    def depth(x, z):
        ray = shapely.LineString([(0, 0), (20 * math.cos(x / radius), 20 * math.sin(x / radius))])
        return radius - (ray & section(wall, z)).length

    spots = {(4.9, 10): 0, (5.1, 10): 0.6, (10, 5.25): 0.2, (10, 14.5): 0.4, (30, 10): 0.4, (30, 13): 0}
    assert [depth(*spot) for spot in spots] == pytest.approx(list(spots.values()), abs=0.03)
    assert is_one_closed_solid(read(mesh_of(wall).export(file_type="stl"), "stl"))


def test_an_empty_outline_cuts_nothing():
    cutter = carving.joined(
        carving.prism(area, 0, 1) for area in (shapely.box(0, 0, 1, 1), shapely.Polygon())
    )
    assert section(Manifold.cube((2, 2, 1)) - cutter, 0.5).area == pytest.approx(3)


def test_cuts_that_share_only_an_edge_survive_a_round_trip():
    block = Manifold.cube((4, 4, 2))
    for corner in (1, 2):
        block -= Manifold.cube((1, 1, 2)).translate((corner, corner, 1))
    assert is_one_closed_solid(read(mesh_of(block).export(file_type="stl"), "stl"))


def test_a_bubble_is_filled():
    block = Manifold.cylinder(4, 4) - Manifold.cube((1, 1, 1)).translate((0, 0, 1))
    assert mesh_of(block).volume == pytest.approx(Manifold.cylinder(4, 4).volume())
