"""A tower's paper parts, in millimetres: a net a floor, the garden with its hole, and the deck as a lid."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from towerweave.core.paper import PaperPart
from towerweave.drawing import palette
from towerweave.drawing.lettering import fitted
from towerweave.drawing.shapes import (
    Box,
    Drawing,
    Frame,
    Line,
    Point,
    Polygon,
    Role,
    Shape,
    Text,
    merged,
)
from towerweave.files.language import tr
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place, place_name
from towerweave.tower.model.layer import DECK, Layer
from towerweave.tower.render.drawing import layer_drawing

GLUE_TAB = 10.0
HOLE_CLEARANCE = 0.4  # on the diameter: room for the net's own thickness, and to turn

_EDGE = 1.5  # by which the lid overhangs the top floor
_TEETH, _TOOTH_LENGTH, _TOOTH_WIDTH = 4, 8.0, 14.0
_LABEL_SIZE, _LABEL_COLOUR = 0.13, "#6b7480"  # in cells


@dataclass(frozen=True)
class StretchedFloor(Cylinder):
    """A floor whose rows are not one cell high. Clues keep their shape, so circles stay round."""

    row_height: float = 1

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height * self.row_height)

    def point(self, down: float, along: float) -> Point:
        return along * self.width, down * self.row_height

    def clue_frame(self, cell: Place) -> Frame:
        return replace(super().clue_frame(cell), scale=min(1.0, self.row_height))


def floor_net(floor: Layer, cell: float, height: float | None) -> PaperPart:
    face, team_label = _floor_face(floor, cell, height)
    right, bottom = face.box.right, face.box.bottom
    reach = right + min(GLUE_TAB, right / 6)
    bevel = min(3.0, bottom / 5)
    tab = ((right, 0), (reach, bevel), (reach, bottom - bevel), (right, bottom))
    words = _sideways(tr("glue"), Box(right, bevel, reach, bottom - bevel), 3)
    shapes = (
        Polygon(tab, palette.FAINT, Role.GROUND),
        *words,
        *face.shapes,
        _cut(((0, 0), *tab, (0, bottom))),
    )
    return PaperPart(floor.name, Drawing(Box(0, 0, reach, bottom), shapes), team_label, title=floor.title)


def floor_strip(floor: Layer, cell: float, height: float | None) -> PaperPart:
    """The floor twice, so that any stretch of it can lie against any stretch of another."""
    face, team_label = _floor_face(floor, cell, height)
    strip = merged([face, face.moved_to(face.box.right, 0)])
    return PaperPart(floor.name, strip.plus([_cut(strip.box.corners)]), team_label, title=floor.title)


def _floor_face(floor: Layer, cell: float, height: float | None) -> tuple[Drawing, Frame]:
    """Labels run sideways in an empty cell, and so say nothing of which way is up."""
    rows = floor.surface.row_lengths
    surface = StretchedFloor(rows, height / cell / len(rows) if height else 1)
    drawn_in = _overlaid(floor)
    free = surface.clue_frame(min(surface.slots, key=lambda slot: _clutter(floor, slot) + (slot in drawn_in)))
    name = free.put(_sideways(floor.title, Box(-0.44, -0.43, -0.1, 0.43), max(_LABEL_SIZE, 2 / cell)))
    face = layer_drawing(replace(floor, surface=surface), name).framed(Frame(scale=cell))
    return face, _label_in(free, (0.34, 0), 270, cell)


def _label_in(clue_frame: Frame, at: Point, angle: float, cell: float) -> Frame:
    x, y = clue_frame.mapper()(at)
    return Frame((x * cell, y * cell), _LABEL_SIZE * clue_frame.scale * cell, clue_frame.angle + angle)


def _clutter(layer: Layer, slot: Place) -> int:
    cell = layer.surface.cell_of(slot)
    return (
        10 * (cell in layer.blocked)
        + (cell in layer.clued)
        + 2 * (cell in dict(layer.tags))
        + (slot in ((0, 0), layer.entrance))
    )


def _overlaid(floor: Layer) -> set[Place]:
    """The cells in which a floor's rule draws something that its grid does not hold, such as an arrow."""
    signs = (shape for shape in floor.rule.overlay(floor) if shape.role is not Role.BORDER)
    middles = (shape.at if isinstance(shape, Text) else Box.around(shape.points).middle for shape in signs)
    return {(int(y), int(x)) for x, y in middles}


def _sideways(text: str, box: Box, size: float) -> list[Shape]:
    (x, y), across, along = box.middle, box.width / 2, box.height / 2
    lying = Box(x - along, y - across, x + along, y + across)
    return [*fitted(text, lying, size, _LABEL_COLOUR, Role.MARK, angle=270)]


def _place_names(layer: Layer) -> Iterator[Shape]:
    """Rings have too many cells to count along, and hints name them."""
    surface = layer.surface
    for row, column in (cell for cell in surface.cells if cell not in layer.blocked):
        frame = surface.clue_frame((row, column))
        if layer.name != DECK:
            name = Text(place_name((row, column)), (0.02, -0.39), 0.105, _LABEL_COLOUR, Role.MARK)
            yield from frame.put([name])
        elif row:
            spot = surface.point(row + 0.13, (column + 0.5) / surface.row_lengths[row])
            name = Text(place_name((row, column)), (0, 0), 0.15, _LABEL_COLOUR, Role.MARK)
            yield from replace(frame, at=spot).put([name])


def garden_part(garden: Layer, cell: float, has_hole: bool) -> PaperPart:
    surface, face = garden.surface, layer_drawing(garden, _place_names(garden)).framed(Frame(scale=cell))
    radii = [face.box.right]
    if has_hole:
        radii.append(surface.row_lengths[0] * cell / math.tau + HOLE_CLEARANCE / 2)
    free = surface.clue_frame(min(surface.slots, key=lambda slot: (_clutter(garden, slot), -slot[0])))
    cuts = (_cut(_round(radius)) for radius in radii)
    return PaperPart(garden.name, face.plus(cuts), _label_in(free, (0, 0.36), 0, cell), title=garden.title)


def deck_lid(deck: Layer, cell: float) -> PaperPart:
    """Its edge rests on the top floor, and its teeth fold down inside to keep it centred."""
    face, around = (
        layer_drawing(deck, _place_names(deck)).framed(Frame(scale=cell)),
        deck.surface.row_lengths[-1],
    )
    radius, width = face.box.right, min(_TOOTH_WIDTH, 0.66 * cell)
    root, tip = math.sqrt(radius**2 - width**2 / 4), radius + min(_TOOTH_LENGTH, radius / 2)
    tooth = ((root, -width / 2), (tip, -0.4 * width), (tip, 0.4 * width), (root, width / 2))
    # Each tooth stands between two points of the rim, and leaves their dots whole.
    angles = [(index * around // _TEETH + 0.5) * 360 / around for index in range(_TEETH)]
    half = math.degrees(math.asin(width / 2 / radius))
    outline: list[Point] = []
    folds = []
    for angle, following in zip(angles, [*angles[1:], angles[0] + 360], strict=True):
        corners = [*map(Frame(angle=angle).mapper(), tooth)]
        outline += [*corners, *_fine_arc(radius + _EDGE, angle + half, following - half)]
        folds.append(Line((corners[0], corners[-1]), 0.15, palette.GRID, Role.FOLD, dashed=True))
    spot = Frame(angle=angles[0]).mapper()(((radius + tip) / 2, 0))
    team_label = Frame(spot, width / 6, angles[0] - 90)
    return PaperPart(deck.name, face.plus([*folds, _cut(tuple(outline))]), team_label, title=deck.title)


def deck_disc(deck: Layer, cell: float) -> PaperPart:
    """In the flat edition it has nothing to fit, so it grows until its clues are as big as the floors'."""
    scale = cell / deck.surface.clue_scale
    face = layer_drawing(deck, _place_names(deck)).framed(Frame(scale=scale))
    team_label = Frame((0, face.box.bottom + 2.6), 1.8)
    return PaperPart(
        deck.name, face.plus([_cut(_round(face.box.right + 3 * _EDGE))]), team_label, title=deck.title
    )


def _cut(points: tuple[Point, ...]) -> Line:
    return Line(points, 0.15, palette.INK, Role.CUT, closed=True)


def _round(radius: float) -> tuple[Point, ...]:
    return _fine_arc(radius, 0, 360)[:-1]


def _fine_arc(radius: float, start: float, end: float) -> tuple[Point, ...]:
    """A point for each degree, as a knife follows every corner."""
    steps = math.ceil(end - start)
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return tuple((radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)
