"""A weave as scenery: strips that rise and dip over their board, and what is marked on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from trimesh import Trimesh
from trimesh.creation import box as cuboid

from towerweave.core.scenery import BASE, Part, Scenery, Skin, drawn_points
from towerweave.core.workbench import Showing
from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing, Line, Role
from towerweave.files.language import listed, tr
from towerweave.geometry.cords import Cord, Floats, Spot
from towerweave.geometry.places import Place, parse_place
from towerweave.geometry.stitching import PlacedSurface
from towerweave.geometry.strips import GAP, HIGH, LOW, PITCH, Ribbon, WeaveBoard
from towerweave.weave.checker import faults
from towerweave.weave.model import Laid, Layout, Weave
from towerweave.weave.render.drawing import (
    COLUMN_GROUND,
    ROW_GROUND,
    board_drawing,
    crossing_box,
    strip_drawing,
)
from towerweave.weave.render.line_colours import Inks, line_colour
from towerweave.weave.weaving import Weaving

_UP = (0.0, 0.0, 1.0)
_ELEVATION = 72
_PULL = 0.8  # how much further than its own length a strip is pulled out
_BOARD_DEPTH = 0.22
_EDGE_WIDTH = 0.03
_MARK_WIDTH = 0.06
_DARKEST = 0.45  # the light that is left where a strip dives under another
_KEPT = 1024  # skins


class WeaveScenery:
    def __init__(self, weave: Weave) -> None:
        self._weave = weave
        self._board_name = "board"
        while self._board_name in weave.strips:
            self._board_name += "_"
        self._inks = cache(lambda layout: Inks(Weaving(weave, layout)))
        self._drawings = cache(self._draw)
        self._strip_skins = lru_cache(_KEPT)(self._dress_strip)
        self._board_skins = cache(self._dress_board)

    def of(self, layout: Layout, showing: Showing[Layout]) -> Scenery:
        weaving = Weaving(self._weave, layout)
        is_whole = not showing.spread and all(each.is_covered for each in weaving.crossings.values())
        inked = layout if showing.answer and is_whole else None
        is_told = bool(showing.answer) or (showing.is_judged and not faults(self._weave, layout))
        strips = [
            _arranged(piece, weaving.laid[piece.name], showing.spread, is_told)
            for piece in weaving.pieces[1:]
        ]
        board = Part(self._board_name, self._board_skins(weaving.board, inked))
        parts = (
            Part(p.name, self._strip_skins(p.name, p.surface, inked, showing.spread > 0), p.pose)
            for p in strips
        )
        marks = [
            *(() if showing.spread else _marks(weaving, showing)),
            *(_outline(piece) for piece in strips if piece.name == showing.picked),
        ]
        legend = [(ROW_GROUND, tr("Rows")), (COLUMN_GROUND, tr("Columns"))]
        legend += (
            (line_colour(n), listed(each.people)) for n, each in enumerate(self._weave.meetings) if inked
        )
        if any(mark.colour == palette.FAULT for mark in marks):
            legend.append((palette.FAULT, tr("A broken rule")))
        return Scenery((board, *parts), marks=tuple(marks), elevation=_ELEVATION, legend=tuple(legend))

    def _draw(self, name: str, inked: Layout | None) -> Drawing:
        inks = self._inks(inked).on_strip(Weaving(self._weave, inked).laid[name]) if inked else {}
        drawing = strip_drawing(self._weave, self._weave.strips[name], inks)
        return drawing.plus([Line(drawing.box.corners, _EDGE_WIDTH, palette.INK, Role.BORDER, closed=True)])

    def _dress_strip(
        self, name: str, ribbon: Ribbon, inked: Layout | None, is_loose: bool
    ) -> tuple[Skin, ...]:
        flat = _flat_mesh(ribbon.width)
        points = drawn_points(flat)
        vertices = [ribbon.lift(point) for point in points.tolist()]
        face = Trimesh(vertices, flat.faces, vertex_attributes={"point": points}, process=False)
        light = None if is_loose else _light(ribbon, points[:, 0])
        return Skin(face, self._drawings(name, inked), light=light), Skin.behind(face, (0, 0, -LOW / 2))

    def _dress_board(self, board: WeaveBoard, inked: Layout | None) -> tuple[Skin, ...]:
        inks = self._inks(inked).on_board() if inked else {}
        box = board.box
        slab = cuboid(bounds=[(box.left, -box.bottom, -_BOARD_DEPTH), (box.right, -box.top, -0.01)])
        slab.unmerge_vertices()
        return Skin(board.mesh(1), board_drawing(self._weave, inks)), Skin(slab, BASE)


@cache
def _flat_mesh(cells: int) -> Trimesh:
    return Ribbon((cells,)).mesh()


def _light(ribbon: Ribbon, xs: Floats) -> Floats:
    """The shadow that falls on a strip beside each cell that is covered."""
    covered = np.array([cell * PITCH + 0.5 for cell in range(ribbon.width) if cell not in ribbon.raised])
    away = np.abs(xs[:, None] - covered).min(axis=1, initial=np.inf) - 0.5
    light: Floats = 1 - (1 - _DARKEST) * np.clip(1 - away / GAP, 0, 1) ** 1.5
    return light


def _arranged(piece: PlacedSurface, laid: Laid, spread: float, is_told: bool) -> PlacedSurface:
    """Pulled out, strips lie level. Unsolved, they go over and under by turns, whatever is true."""
    cells, is_column = len(laid.strip.cells), laid.strip.is_column
    if spread:
        x, y, _ = piece.pose.shift
        pull = spread * (piece.surface.box.width + _PULL)
        shift = (x, y - pull, 0) if is_column else (x + pull, y, HIGH - LOW)
        return PlacedSurface(piece.name, Ribbon((cells,)), replace(piece.pose, shift=shift))
    if is_told:
        return piece
    raised = frozenset(cell for cell in range(cells) if sum(laid.crossing(cell)) % 2 == is_column)
    return replace(piece, surface=Ribbon((cells,), raised))


def _marks(weaving: Weaving, showing: Showing[Layout]) -> Iterator[Cord]:
    wrong = {parse_place(fault.place) for fault in showing.faults}
    if showing.answer or showing.is_judged:
        wrong |= {place for place, crossing in weaving.crossings.items() if not crossing.is_covered}
    yield from _frames((place for place in weaving.crossings if place in wrong), palette.FAULT)
    if showing.rival:
        others = Weaving(weaving.weave, showing.rival).crossings
        changed = (
            place for place, each in weaving.crossings.items() if each.shown is not others[place].shown
        )
        yield from _frames(changed, palette.RIVAL)


def _frames(places: Iterable[Place], colour: Colour) -> Iterator[Cord]:
    for place in places:
        corners = crossing_box(place).grown(0.02).corners
        yield Cord(tuple(Spot((x, -y, HIGH), _UP) for x, y in (*corners, corners[0])), colour, _MARK_WIDTH)


def _outline(piece: PlacedSurface) -> Cord:
    box = piece.surface.box
    xs = np.linspace(box.left, box.right, round(box.width * 12)).tolist()
    points = [*((x, 0) for x in xs), *((x, 1) for x in reversed(xs)), (xs[0], 0)]
    spots = tuple(Spot(piece.pose.apply(piece.surface.lift(point)), _UP) for point in points)
    return Cord(spots, palette.BLUE, 1.5 * _MARK_WIDTH)
