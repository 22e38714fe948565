import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tower.towers import layer, tower
from towerweave.files.errors import InputError
from towerweave.files.tables import Table
from towerweave.tower.files.answers import assembly_data, assembly_text, read_pins
from towerweave.tower.model.assembly import Stack, completed, pinned, pins_of
from towerweave.tower.model.layer import Pin
from towerweave.tower.model.tower import Setting


def blank(*lengths):
    return "/".join(" ".join("." * length) for length in lengths)


@st.composite
def stacks(draw):
    around = draw(st.integers(4, 9))
    heights = draw(st.lists(st.integers(1, 3), min_size=1, max_size=3))
    floors = [layer(grid=blank(*[around] * height), name=f"f{n}") for n, height in enumerate(heights)]
    inner = draw(st.sampled_from([count for count in range(3, around + 1) if around % count == 0]))
    garden = layer(grid=blank(around, around * draw(st.integers(1, 3))))
    puzzle = tower(*floors, garden=garden, deck=layer(grid=blank(inner, around)))
    turns = st.integers(0, around - 1)
    order = draw(st.permutations([floor.name for floor in puzzle.floors]))
    settings = [Setting(name, draw(st.booleans()), draw(turns)) for name in order]
    return Stack(puzzle, (*settings, Setting("deck", False, draw(turns))))


def vertices_by_cell(stack):
    found = {}
    for name, piece in stack.pieces.items():
        mesh = piece.mesh()
        for index, slot in enumerate(piece.surface.slots):
            corners = mesh.vertices[mesh.faces[mesh.face_attributes["slot"] == index]].reshape(-1, 3)
            found[name, slot] = {tuple(point) for point in np.round(corners + 1e-7, 4)}
    return found


@given(stacks())
def test_cells_are_joined_just_where_their_meshes_share_a_side(stack):
    graph = nx.Graph(list(stack.steps()))
    cells = {node: points for node, points in vertices_by_cell(stack).items() if node[0] != "deck"}
    for a, points in cells.items():
        touching = {b for b, others in cells.items() if b != a and len(points & others) > 1}
        assert touching == {b for b in graph[a] if b[0] != "deck"}


@given(stacks())
def test_a_rim_point_stands_over_the_middle_of_its_cell(stack):
    steps = [(a, b) for a, b in stack.joins() if b[0] == "deck"]
    assert len(steps) == stack.tower.around
    for cell, point in steps:
        below, above = (np.array(stack.pieces[name].position(place)) for name, place in (cell, point))
        assert above - below == pytest.approx([0, 0, 0.5])


@given(stacks())
def test_every_face_looks_outward_or_up_so_that_nothing_is_mirrored(stack):
    for name, piece in stack.pieces.items():
        mesh = piece.mesh()
        outward = [0, 0, 1] if name in ("garden", "deck") else mesh.triangles_center * [1, 1, 0]
        assert ((mesh.face_normals * outward).sum(axis=1) > 0).all()


def test_columns_stand_where_the_contract_says():
    puzzle = tower(layer(grid=blank(6, 6), name="f"))
    for flipped, column in ((False, 4), (True, 0)):
        stack = Stack(puzzle, (Setting("f", flipped, 2), Setting("deck")))
        x, y, z = stack.pieces["f"].position((0, 2))
        assert math.atan2(y, x) / math.tau % 1 * 6 == pytest.approx(column + 0.5)
        assert z == pytest.approx(0.5 if flipped else 1.5)


PUZZLE = tower(layer(name="silo"), layer(name="a, b: c", rotation=1), layer(name="top"))


def pins(text):
    return Table.from_data(assembly_data(PUZZLE, text), "--assembly").read(
        lambda each: read_pins(PUZZLE, each)
    )


def test_the_short_form_of_an_assembly_reads_back():
    assembly = (
        Setting("top", True, 3),
        Setting("a, b: c", False, 1),
        Setting("silo"),
        Setting("deck", False, 2),
    )
    assert completed(PUZZLE, pins(assembly_text(PUZZLE, assembly))) == assembly


def test_the_short_form_may_leave_things_open():
    assert pins("? , SILO, top:Flipped") == {"silo": Pin(2), "top": Pin(3, True)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sillo:1", 'did you mean "silo"'),
        ("silo:4", "from 0 to 3"),
        ("silo:sideways", "NAME:flipped:ROTATION"),
        ("silo,silo", "listed twice"),
        ("deck:1,silo", "above the place of the deck"),
        ("deck:flipped", "cannot be flipped"),
    ],
)
def test_a_bad_short_form_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        pins(text)


def test_pins_that_contradict_the_file_give_no_tower():
    assert pinned(PUZZLE, pins_of(completed(PUZZLE, {}))) is not None
    assert pinned(PUZZLE, {"a, b: c": Pin(rotation=2)}) is None
    assert pinned(PUZZLE, {"silo": Pin(1), "top": Pin(1)}) is None
