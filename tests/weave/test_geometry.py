from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import shapely

from tests.weave.making import planted
from towerweave.geometry.strips import HIGH, LOW, PITCH, WeaveBoard
from towerweave.weave.weaving import BOARD, Weaving, laid_frame


def weavings():
    for size in (1, 1), (3, 5), (4, 4):
        weave, layout = planted(*size, 3, reversible=True)
        yield Weaving(weave, layout)
        yield Weaving(weave, replace(layout, rows=layout.rows[::-1], reversed=frozenset({"r0", "c0"})))


def heights_over(mesh, ground):
    """The lowest and highest corner of the faces that lie over some of the ground."""
    shadows = shapely.polygons(mesh.triangles[:, :, :2])
    heights = mesh.triangles[shapely.area(shapely.intersection(shadows, ground)) > 1e-9][:, :, 2]
    return heights.min(), heights.max()


@pytest.mark.parametrize("weaving", list(weavings()))
def test_strips_never_pass_through_each_other_or_the_board(weaving):
    meshes = {piece.name: piece.mesh() for piece in weaving.pieces}
    grounds = {name: shapely.box(*mesh.bounds[:, :2].ravel()) for name, mesh in meshes.items()}
    uppers = {(c.row.strip.name, c.column.strip.name): c.upper.strip.name for c in weaving.crossings.values()}
    for pair in combinations(meshes, 2):
        shared = grounds[pair[0]] & grounds[pair[1]]
        if BOARD not in pair and pair not in uppers:
            assert shared.is_empty
            continue
        upper = uppers.get(pair, pair[1])
        (lower,) = set(pair) - {upper}
        assert heights_over(meshes[upper], shared)[0] - heights_over(meshes[lower], shared)[1] > LOW / 2


@pytest.mark.parametrize("weaving", list(weavings()))
def test_each_cell_lies_on_its_crossing_in_space_and_in_the_drawing(weaving):
    for piece in weaving.pieces[1:]:
        laid = weaving.laid[piece.name]
        for cell in range(len(laid.strip.cells)):
            r, c = laid.crossing(cell)
            x, y = c * PITCH + 0.5, r * PITCH + 0.5
            z = HIGH if weaving.crossings[r, c].upper is laid else LOW
            assert piece.position((0, cell)) == pytest.approx((x, -y, z))
            assert laid_frame(laid).mapper()(piece.surface.spot((0, cell))) == pytest.approx((x, y))
            assert weaving.board.spot((r + 1, c + 1)) == pytest.approx((x, y))


def test_meshes_face_up_and_fill_their_drawings():
    for piece in next(weavings()).pieces:
        mesh, box = piece.mesh(), piece.surface.box
        assert (mesh.face_normals[:, 2] > 0).all()
        points = mesh.vertex_attributes["point"]
        assert np.allclose([*points.min(0), *points.max(0)], [box.left, box.top, box.right, box.bottom])


def test_the_graph_has_only_the_top_cells():
    weaving = Weaving(*planted(3, 5, 1))
    cells = [node for node in weaving.graph if node[0] != BOARD]
    assert len(cells) == 15
    assert all(weaving.weave.strips[name].cells[cell].truth for name, (_, cell) in cells)
    assert {weaving.graph.degree(node) for node in cells} == {4}
    assert nx.is_connected(weaving.graph)


def test_u_turns_join_neighbours_and_go_round_the_corner():
    assert set(WeaveBoard.under(2, 2).links) == {((1, 3), (2, 3)), ((3, 1), (3, 2))}
    board = WeaveBoard.under(3, 1)
    assert set(board.links) == {((1, 2), (2, 2)), ((3, 2), (4, 1))}
    for a, b in board.links:
        (points,) = board.route(b, a)
        assert (*points[0], *points[-1]) == pytest.approx((*board.spot(b), *board.spot(a)))
