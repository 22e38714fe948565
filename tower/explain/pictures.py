"""A step's picture: what is known, what the step rests on and supposes, and what is new."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Line, Polygon, Role, Shape, Text, circle, stacked
from towerweave.geometry.gridlines import Gridlines
from towerweave.reasoning.steps.arguments import Link, Supposition
from towerweave.reasoning.steps.known import TRIAL
from towerweave.tower.explain.joint_steps import Side
from towerweave.tower.explain.move import Move
from towerweave.tower.explain.phrases import Phrases
from towerweave.tower.facts import BRANCH, GOES, PATH, Fact
from towerweave.tower.layer import Layer
from towerweave.tower.render.drawing import highlight
from towerweave.tower.render.facts import fact_shapes, place_tints

Shapes = Mapping[str, Sequence[Shape]]
Picture = Callable[[Sequence[Layer], Shapes, Shapes], Drawing]  # of some layers, with shapes under and over

_MOST_SHOWN = 3  # layers in one step's picture
_SLOT = 0.5  # of a rim in the chart, in cells


def step_picture(
    layers: Mapping[str, Layer], move: Move, known: Sequence[Fact], picture: Picture, is_after: bool
) -> Drawing:
    new = [*move.facts, *move.continued] * is_after
    # Before the step, the partner of a rim would give it away.
    partners = move.layers if is_after or move.deduction else ()
    names = list(dict.fromkeys([*move.layers[:1], *(fact.layer for fact in new if fact.places), *partners]))
    under, over = {}, {}
    for layer in (shown := [layers[name] for name in names[:_MOST_SHOWN]]):
        cells = [place for name, place in move.cells if name == layer.name]
        clues = [cell for clue in move.clues if clue.layer == layer.name for cell in clue.cells]
        if isinstance(layer.surface, Gridlines) and move.deduction and layer.name == move.layers[0]:
            # A clue's cell has the name of a point.
            cells = list(
                {at: None for each in move.deduction.reasons if each.clue is None for at in each.reach}
            )
        under[layer.name] = [
            *place_tints(layer, cells, palette.LOOKED_AT),
            *fact_shapes(layer, known, palette.KNOWN, palette.GRID),
            *fact_shapes(layer, new, palette.PATH, beside=known),
        ]
        over[layer.name] = [
            *highlight(layer, dict.fromkeys(clues if move.level <= TRIAL else ()), palette.BLUE),
            *(_supposed_shapes(layer, move) if is_after else ()),
        ]
    drawing = picture(shown, under, over)
    chart = list(_rim_chart(layers, move))
    return stacked([drawing, stacked(chart).padded(0.2)]) if chart[1:] else drawing


def _supposed_shapes(layer: Layer, move: Move) -> Iterator[Shape]:
    """The lines of its first supposition, thin and dashed."""
    for supposed in [part for part in move.argument if isinstance(part, Supposition)][:1]:
        said = [part.says for part in supposed.parts if isinstance(part, Link)]
        facts = [
            each for each in (*[supposed.says] * (not supposed.is_denied), *said) if isinstance(each, Fact)
        ]
        lines = {
            Fact(each.layer, PATH, True, each.places)
            for each in facts
            if each.says in (PATH, BRANCH) and each.value
        }
        for shape in fact_shapes(
            layer, [*sorted(lines), *(each for each in facts if each.says == GOES)], palette.SUPPOSED
        ):
            yield replace(shape, width=shape.width / 2, dashed=True) if isinstance(shape, Line) else shape


def _rim_chart(layers: Mapping[str, Layer], move: Move) -> Iterator[Drawing]:
    """A rim, over all those that it might meet for all that was known of the order and the flips."""
    if move.rims and not move.deduction:
        sides = [move.match.side, *move.rims.partners(move.match.side)] if move.match else move.rims.ways
        yield from (_rim_row(layers, move, side) for side in sides if len(sides) > 2)


def _rim_row(layers: Mapping[str, Layer], move: Move, side: Side) -> Drawing:
    assert move.rims
    marks, middle = move.rims.marks(side), _SLOT / 2
    shapes: list[Shape] = []
    for column, mark in enumerate(marks):
        box = Box(column * _SLOT, 0, (column + 1) * _SLOT, _SLOT)
        is_own = move.match is not None and side == move.match.side
        shapes.append(
            Polygon(
                box.corners,
                palette.FAINT if mark == "closed" else palette.LOOKED_AT if is_own else palette.WHITE,
                Role.AREA,
            )
        )
        shapes.append(Line(box.corners, 0.02, palette.GRID, Role.MARK, closed=True))
        x, y, r = *box.middle, 0.16
        if mark == "crossed":
            shapes.append(Polygon(circle(box.middle, 0.11), palette.INK, Role.MARK))
        elif mark in ("in", "out"):
            tip = r if mark == "in" else -r
            shapes.append(Polygon(((x, y + tip), (x - r, y - tip), (x + r, y - tip)), palette.INK, Role.MARK))
    name, width = Phrases(layers).side(side), len(marks) * _SLOT
    shapes.append(Text(name, (width + middle, middle), 0.3, palette.INK, Role.MARK, anchor="start"))
    return Drawing(
        Box(
            0,
            0,
            width + middle + 0.17 * max(len(Phrases(layers).side(each)) for each in move.rims.ways),
            _SLOT + 0.08,
        ),
        tuple(shapes),
    )
