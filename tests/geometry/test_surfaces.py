import math

import pytest
from shapely import LineString, Point, Polygon, unary_union

from towerweave.geometry.gridlines import CENTRE, Deck, Lattice
from towerweave.geometry.grids import Cylinder, Grid
from towerweave.geometry.rings import Garden


def labels(text):
    return tuple(tuple(None if label == "." else label for label in row) for row in text.split("/"))


def test_a_cylinder_has_a_seam_and_a_grid_has_none():
    assert Cylinder.of(2, 5).graph().has_edge((1, 4), (1, 0))
    assert not Grid.of(2, 5).graph().has_edge((1, 4), (1, 0))
    assert Cylinder.of(2, 5).heading((1, 4), (1, 0)) == ">"


def test_a_garden_cell_touches_each_cell_of_the_finer_ring_outside_it():
    assert set(Garden((4, 12)).graph()[0, 3]) == {(0, 2), (0, 0), (1, 9), (1, 10), (1, 11)}


def test_deck_cells_have_as_many_segments_as_their_neighbours_give_them():
    deck = Deck((3, 6, 12, 12))
    assert [len(deck.sides[row, 0]) for row in range(4)] == [4, 5, 4, 4]
    assert len(Deck((4,)).sides[0, 0]) == 3
    assert deck.graph().degree[CENTRE] == 3


@pytest.mark.parametrize(
    "surface", [Deck((3, 6, 12)), Deck((4, 8), labels("aa../b..cc..b")), Lattice.of(2, 3)]
)
def test_gridlines_part_the_surface_into_its_cells(surface):
    graph = surface.graph()
    assert len(graph) - len(graph.edges) + len(surface.cells) == 1  # Euler's formula
    for cell, sides in surface.sides.items():
        slots = [slot for slot in surface.slots if surface.cell_of(slot) == cell]
        area = unary_union([Polygon(surface.slot_outline(slot)).buffer(1e-3) for slot in slots])
        length = sum(LineString(way).length for side in sides for way in surface.route(*side))
        assert length == pytest.approx(area.length, abs=0.03)


def test_a_step_between_merged_cells_stays_inside_the_two():
    garden = Garden((4, 8), labels("aa../.bbb..cc"))
    for ends in garden.links:
        slots = [slot for slot in garden.slots if garden.cell_of(slot) in ends]
        area = unary_union([Polygon(garden.slot_outline(slot)).buffer(0.01) for slot in slots])
        (way,) = garden.route(*ends)
        assert all(area.contains(Point(point)) for point in way)
        assert [*way[0], *way[-1]] == pytest.approx([*garden.spot(ends[0]), *garden.spot(ends[1])])


@pytest.mark.parametrize(
    ("surface", "area"),
    [(Cylinder.of(3, 7), 21), (Deck((3, 6)), 9 / math.pi), (Garden((6, 12)), 12 + 4 * math.pi)],
)
def test_a_mesh_has_its_surfaces_area(surface, area):
    assert surface.mesh().area == pytest.approx(area, rel=0.01)
