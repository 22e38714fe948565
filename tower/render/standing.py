"""A tower as it stands: the floors unrolled one above another, the deck and the garden from above."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from towerweave.drawing import palette
from towerweave.drawing.clipping import cropped
from towerweave.drawing.lettering import fitted
from towerweave.drawing.shapes import (
    Box,
    Drawing,
    Frame,
    Line,
    Polygon,
    Role,
    Shape,
    Text,
    merged,
    side_by_side,
    stacked,
)
from towerweave.files.language import tr
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Setting
from towerweave.tower.model.trail import Trail
from towerweave.tower.render.drawing import layer_drawing, walked_surface

Shapes = Mapping[str, Sequence[Shape]]  # by layer, in its own frame

_CAPTION_WIDTH = 3.2
_ARROW_EVERY = 3  # steps


def standing_picture(stack: Stack, under: Shapes, over: Shapes) -> Drawing:
    """The same numbers mark the tower's columns on all three."""
    tower = stack.tower
    drawn = {
        name: layer_drawing(layer, under.get(name, ())).plus(over.get(name, ()))
        for name, layer in tower.layers.items()
    }
    floors = [standing_floor(drawn[each.layer], each, tower.around) for each in reversed(stack.assembly[:-1])]
    wall, top = [], 0.0
    for floor, setting in zip(floors, reversed(stack.assembly[:-1]), strict=True):
        caption = f"{stack.levels[setting.layer]}. {tower.layers[setting.layer].title}"
        if setting.flipped:
            caption += tr("\nupside down")
        room = Box(-_CAPTION_WIDTH, 0, -0.25, floor.box.height)
        words = fitted(caption, room, 0.36, palette.INK, Role.MARK, anchor="end")
        edge = Line(((0, 0), (tower.around, 0)), 0.08, palette.INK, Role.BORDER)
        wall.append(floor.plus([*words, edge]).framed(Frame((0, top))))
        top += floor.box.height
    numbers = (
        _number(column, (column + 0.5, y)) for column in range(tower.around) for y in (-0.4, top + 0.4)
    )
    whole = Drawing(Box(-_CAPTION_WIDTH, -0.8, tower.around, top + 0.8), (*merged(wall).shapes, *numbers))
    rings = [_from_above(stack, name, drawn[name]) for name in (DECK, GARDEN)]
    return side_by_side([whole, stacked(rings, 0.5)], 0.8).padded(0.3)


def standing_floor(drawing: Drawing, setting: Setting, around: int) -> Drawing:
    """A floor's drawing turned and cut open so that tower column t lies between x = t and t + 1."""
    box = drawing.box
    if setting.flipped:
        start = Frame((setting.rotation + 1, box.height), angle=180)
    else:
        start = Frame((setting.rotation - around, 0))
    copies = (Frame((lap * around, 0)).put(start.put(drawing.shapes)) for lap in (0, 1))
    window = Box(0, -1, around, box.height + 1)
    return Drawing(box, tuple(shape for copy in copies for shape in cropped(copy, window)))


def direction_shapes(layer: Layer, trail: Trail) -> Iterator[Shape]:
    """An arrowhead on every few steps of the path, the first of each visit included."""
    surface = walked_surface(layer, trail)
    size = 0.2 * surface.line_scale
    for visit in trail.visits:
        for a, b in list(pairwise(step.place for step in visit))[::_ARROW_EVERY]:
            if b in surface.neighbours[a] and len(ways := surface.route(a, b)) == 1:
                half = (len(ways[0]) - 1) // 2
                (x, y), (far_x, far_y) = ways[0][half : half + 2]
                angle = math.degrees(math.atan2(far_y - y, far_x - x))
                head = Polygon(((0.9, 0), (-0.7, 0.9), (-0.7, -0.9)), palette.PATH, Role.ANSWER)
                yield from Frame(((x + far_x) / 2, (y + far_y) / 2), size, angle).put([head])


def _from_above(stack: Stack, name: str, drawing: Drawing) -> Drawing:
    surface, around = stack.tower.layers[name].surface, stack.tower.around
    scale = 1 / surface.clue_scale if name == DECK else 1
    turned = Frame(scale=scale, angle=-360 * stack.pieces[name].pose.turn).put(drawing.shapes)
    radius = drawing.box.right * scale
    reach = radius + 0.4 if name == DECK else surface.point(0, 0)[0] * 0.8
    angles = ((column + 0.5) * math.tau / around for column in range(around))
    numbers = (
        _number(column, (reach * math.cos(at), -reach * math.sin(at))) for column, at in enumerate(angles)
    )
    edge = max(radius, reach + 0.3)
    caption = Text(
        tr("{name}, from above", name=stack.tower.layers[name].title),
        (0, -edge - 0.42),
        0.36,
        palette.INK,
        Role.MARK,
    )
    return Drawing(Box(-edge, -edge - 0.7, edge, edge), (*turned, *numbers, caption))


def _number(column: int, at: tuple[float, float]) -> Text:
    return Text(str(column + 1), at, 0.3, palette.BLUE, Role.MARK)
