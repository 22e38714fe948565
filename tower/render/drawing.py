"""The one drawing of a layer, in its own frame, that screen, paper and solids all use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Colour, Drawing, Frame, Line, Polygon, Role, Shape, Text, circle
from towerweave.geometry.gridlines import CENTRE, Deck, Gridlines
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place, parse_place
from towerweave.geometry.rings import Garden, Rings
from towerweave.geometry.surface import Polyline, Surface
from towerweave.geometry.unrolled import StraightDeck, StraightRings
from towerweave.tower.model import glyphs
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.trail import Trail

GRID_WIDTH = 0.025
PATH_WIDTH = 0.13
_POINT_FAULTS = ("jump", "revisit", "drop", "wrong-start", "wrong-end")  # on gridlines, the rest name cells


def layer_drawing(
    layer: Layer, answer: Iterable[Shape] = (), mark: bool = True, tag_scale: float = 1
) -> Drawing:
    """The layer as players get it, with any `answer` shapes under its clues."""
    under, over = _under_and_over(layer, mark, tag_scale)
    return Drawing(layer.surface.box, (*under, *answer, *over))


@lru_cache(maxsize=32)  # a booklet draws each layer many times
def _under_and_over(layer: Layer, mark: bool, tag_scale: float) -> tuple[Sequence[Shape], Sequence[Shape]]:
    surface = layer.surface
    overlay = layer.rule.overlay(layer)
    under = [*_ground(layer), *layer.rule.ground(layer), *_gridlines(surface)]
    under += (shape for shape in overlay if shape.role != Role.CLUE)
    shapes = [shape for shape in overlay if shape.role == Role.CLUE]
    for cell, clue in layer.clued.items():
        shapes += surface.clue_frame(cell).put(layer.rule.glyph(clue))
    for cell in layer.wanted:
        shapes += surface.clue_frame(cell).put([Text("?", (0, 0), 0.6, palette.BLUE, Role.CLUE)])
    for cell, tag in layer.tags:
        inset = 0.465 - 0.125 * tag_scale
        shapes += surface.clue_frame(cell).put(Frame((inset, inset), tag_scale).put(tag_shapes(tag)))
    if layer.entrance:
        shapes += surface.clue_frame(layer.entrance).put(_entrance())
    if mark:
        shapes += _first_cell_mark(surface)
    return under, shapes


def trail_shapes(
    layer: Layer, trail: Trail, colour: Colour = palette.PATH, width: float = PATH_WIDTH
) -> list[Shape]:
    """A layer's part of an answer: its path, branches and letters. Jumps are left out."""
    surface = walked_surface(layer, trail)
    scale = surface.line_scale
    ways = [way for stretch in trail.stretches for way in ways_through(surface, stretch)]
    ways += (surface.way_out(slot, heading) for slot, heading in trail.doors)
    shapes: list[Shape] = [
        Line(way, width * 0.6, palette.BRANCH, Role.ANSWER)
        for branch in trail.branches
        for way in ways_through(surface, branch)
    ]
    shapes += (Line(way, width * scale, colour, Role.ANSWER) for way in ways)
    return shapes + letter_shapes(layer, trail)


def walked_surface(layer: Layer, trail: Trail) -> Surface:
    """The surface to route a trail on: it passes a merged cell where it enters, or else at its clue."""
    surface = layer.surface
    if not (isinstance(surface, Garden) and surface.labels):
        return surface
    steps = (step for visit in trail.visits for step in pairwise(each.place for each in visit))
    entries = [surface.door(a, b)[1] for a, b in steps if b in surface.neighbours[a]]
    hubs = {surface.cell_of(slot): slot for slot in (*(slot for slot, _ in trail.doors), *entries)}
    return replace(surface, hubs=frozenset(slot for cell, slot in hubs.items() if cell not in layer.clued))


def letter_shapes(layer: Layer, trail: Trail) -> list[Shape]:
    """The letters that the answer writes in, upright in the finished tower, on discs that clear the path."""
    shapes: list[Shape] = []
    for cell, letter in trail.letters.items():
        glyph: list[Shape] = [Polygon(circle((0, 0), 0.33), palette.PAPER, Role.ANSWER)]
        if cell not in layer.clued:
            glyph += Frame(scale=0.8, angle=180 * trail.flipped).put(
                glyphs.letter(letter, palette.BLUE, Role.ANSWER)
            )
        shapes += layer.surface.clue_frame(cell).put(glyph)
    return shapes


def ways_through(surface: Surface, places: Sequence[Place]) -> Iterator[Polyline]:
    for a, b in pairwise(places):
        if b in surface.neighbours.get(a, ()):
            yield from surface.route(a, b)


def highlight(
    layer: Layer, cells: Iterable[Place], colour: Colour = palette.FAULT, reach: float = 0.4
) -> list[Shape]:
    """A frame inside each cell, clear of its sides, where borders and the deck's path run."""
    frame = [Line(Box(0, 0, 0, 0).grown(reach).corners, 0.08, colour, Role.ANSWER, closed=True)]
    return [shape for cell in cells for shape in layer.surface.clue_frame(cell).put(frame)]


def fault_shapes(layer: Layer, faults: Iterable[Fault]) -> list[Shape]:
    """A mark at the place of each of this layer's faults."""
    surface, shapes = layer.surface, list[Shape]()
    for fault in faults:
        place = CENTRE if fault.place == "centre" else parse_place(fault.place)
        if fault.layer != layer.name or place is None:
            continue
        if isinstance(surface, Gridlines) and fault.code in _POINT_FAULTS and place in surface.neighbours:
            shapes.append(
                Line(circle(surface.spot(place), 0.18), 0.07, palette.FAULT, Role.ANSWER, closed=True)
            )
        elif place[0] < len(surface.row_lengths) and place[1] < surface.row_lengths[place[0]]:
            shapes += highlight(layer, [place])
    return shapes


def _ground(layer: Layer) -> Iterator[Shape]:
    surface = layer.surface
    if isinstance(surface, StraightRings):
        yield Polygon(
            surface.box.corners, palette.STONE if isinstance(surface, Deck) else palette.LAWN, Role.GROUND
        )
    elif isinstance(surface, Rings):
        outer = circle((0, 0), surface.box.right)
        holes = (circle((0, 0), surface.radius_at(0)),) if isinstance(surface, Garden) else ()
        yield Polygon(outer, palette.LAWN if holes else palette.STONE, Role.GROUND, holes)
    else:
        yield Polygon(surface.box.corners, palette.PAPER, Role.GROUND)
    for slot in surface.slots:
        if surface.cell_of(slot) in layer.blocked:
            yield Polygon(surface.slot_outline(slot), palette.BLOCKED, Role.AREA)


def _gridlines(surface: Surface) -> Iterator[Shape]:
    if isinstance(surface, Gridlines):
        yield from (
            Line(way, GRID_WIDTH, palette.GRID, Role.GRID)
            for ends in surface.links
            for way in surface.route(*ends)
        )
        size = 0.09 * surface.clue_scale + 0.005
        for point in surface.places:
            is_summit = isinstance(surface, Deck) and point == CENTRE
            if is_summit and isinstance(surface, StraightDeck):
                yield Line(surface.curve((0, 0), (0, 1)), 2 * size, palette.INK, Role.GRID)
            else:
                dot = circle(surface.spot(point), size * (1.8 if is_summit else 1))
                yield Polygon(dot, palette.INK, Role.GRID)
        return
    for a, b in surface.slot_links():
        if surface.cell_of(a) != surface.cell_of(b):
            yield from (Line(side, GRID_WIDTH, palette.GRID, Role.GRID) for side in surface.shared_side(a, b))
    if isinstance(surface, Cylinder | Garden):
        for down in (0, len(surface.row_lengths)):
            yield Line(surface.curve((down, 0), (down, 1)), 2 * GRID_WIDTH, palette.INK, Role.GRID)
    else:
        yield Line(surface.box.corners, 3 * GRID_WIDTH, palette.INK, Role.BORDER, closed=True)


def tag_shapes(letter: str) -> list[Shape]:
    """The bar tells N from Z, and M from W, however the floor is held."""
    return [
        Polygon(Box(0, 0, 0, 0).grown(0.125).corners, "#fbe98c", Role.GROUND),
        Text(letter, (0, -0.02), 0.18, palette.INK, Role.MARK),
        Polygon(Box(-0.08, 0.075, 0.08, 0.098).corners, palette.INK, Role.MARK),
    ]


def _entrance() -> list[Shape]:
    return [Polygon(((0, 0.27), (0.22, 0.49), (-0.22, 0.49)), palette.INK)]


def _first_cell_mark(surface: Surface) -> list[Shape]:
    """A diamond, which looks the same upside down. The deck has a second where rotation is read off."""
    diamond = [Polygon(((0, -0.1), (0.1, 0), (0, 0.1), (-0.1, 0)), palette.BLUE, Role.MARK)]
    if not isinstance(surface, Deck):
        return surface.clue_frame((0, 0)).put(Frame((-0.33, -0.33)).put(diamond))
    if isinstance(surface, StraightDeck):
        return Frame((0.2, surface.rim_row - 0.2)).put(diamond)
    rim_cell = surface.clue_frame((surface.rim_row - 1, 0))
    size = min(1.0, rim_cell.scale * 1.5)
    first = Frame(surface.point(0.3, 0.5 / surface.row_lengths[0]), size * 0.55)
    return first.put(diamond) + Frame((surface.box.right - 0.2 * size, 0), size).put(diamond)
