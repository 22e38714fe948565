"""A step's picture: what is known, what the step rests on and supposes, and what is new."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing, Line, Role, Shape, Text, circle, side_by_side, stacked
from towerweave.geometry.gridlines import Gridlines
from towerweave.reasoning.steps.arguments import Argument, Link, Supposition
from towerweave.reasoning.steps.known import TRIAL
from towerweave.solver.reasons import Note
from towerweave.tower.explain.move import Move
from towerweave.tower.explain.rim_chart import rim_chart
from towerweave.tower.model.facts import BRANCH, GOES, PATH, WORD, Fact
from towerweave.tower.model.layer import DECK, Layer
from towerweave.tower.render.drawing import highlight
from towerweave.tower.render.facts import fact_shapes, place_tints

Shapes = Mapping[str, Sequence[Shape]]
Picture = Callable[[Sequence[Layer], Shapes, Shapes], Drawing]  # of some layers, with shapes under and over

_MOST_SHOWN = 3  # layers in one step's picture
_BAND, _THIN = 0.56, 0.06  # in cells


def step_picture(
    layers: Mapping[str, Layer], move: Move, known: Sequence[Fact], picture: Picture, is_after: bool
) -> Drawing:
    new, home = [*move.facts, *move.continued] * is_after, layers[move.layers[0]]
    # Before the step, the partner of a rim would give it away.
    partners = move.layers if is_after or move.deduction else ()
    names = list(dict.fromkeys([home.name, *(fact.layer for fact in new if fact.places), *partners]))
    under, over = {}, {}
    for layer in (shown := [layers[name] for name in names[:_MOST_SHOWN]]):
        notes = _notes(move.argument if is_after and layer is home else ())
        under[layer.name] = [
            *_washes(layer, move),
            *_note_shapes(layer, notes, palette.PATH, palette.NEW_WASH),
            *fact_shapes(layer, known, palette.KNOWN, palette.GRID),
            *fact_shapes(layer, new, beside=known),
        ]
        # What is new would be lost under a large clue. Later lines hide none of the step's own crosses.
        lines = [fact for fact in new if fact.says != WORD]
        own, first = (
            [fact for fact in lines if fact in move.facts],
            [fact for fact in lines[:1] if not fact.value],
        )
        again = [
            *fact_shapes(layer, lines, beside=known),
            *fact_shapes(layer, own, beside=known),
            *fact_shapes(layer, first),
        ]
        over[layer.name] = [*_clue_frames(layer, move), *dict.fromkeys(map(_thinned, again))]
    drawing = picture(shown, under, over)
    if move.rims and not move.deduction:
        chart = rim_chart(layers, move.rims, move.match, [*known, *new], is_after)
        return stacked([drawing, chart.padded(0.2)])
    supposed = next((part for part in move.argument if isinstance(part, Supposition)), None)
    if not is_after or supposed is None or not supposed.parts:
        return drawing
    tried = _supposed_picture(home, move, known, supposed, picture)
    return (stacked if tried.box.width > 1.3 * tried.box.height else side_by_side)([tried, drawing])


def _supposed_picture(
    layer: Layer, move: Move, known: Sequence[Fact], supposed: Supposition[Fact], picture: Picture
) -> Drawing:
    """What the supposition leads to, with a ring where that fails."""
    bands = _note_shapes(layer, _notes(supposed.parts), palette.SUPPOSED, palette.SUPPOSED_WASH)
    at = [cell for reason in supposed.broken[:1] if reason.reach == reason.cells for cell in reason.cells[:2]]
    ring = 0.2 if isinstance(layer.surface, Gridlines) else 0.46
    rings = (
        Line(circle(layer.surface.spot(cell), ring), _THIN, palette.SUPPOSED, Role.ANSWER, closed=True)
        for cell in at
    )
    under = [*_washes(layer, move), *bands, *fact_shapes(layer, known, palette.KNOWN, palette.GRID)]
    over = [*_clue_frames(layer, move), *_supposed_shapes(layer, supposed), *rings]
    return picture([layer], {layer.name: under}, {layer.name: over})


def _washes(layer: Layer, move: Move) -> list[Shape]:
    """Over the cells to look at, and under the notes so far."""
    cells = [place for name, place in move.cells if name == layer.name]
    if isinstance(layer.surface, Gridlines) and move.deduction and layer.name == move.layers[0]:
        # A clue's cell has the name of a point.
        reached = {at for each in move.deduction.reasons if each.clue is None for at in each.reach}
        cells = sorted(reached)
    notes = move.pencilled.get(layer.name, ())
    return [
        *place_tints(layer, cells, palette.LOOKED_AT),
        *_note_shapes(layer, notes, palette.KNOWN, palette.FAINT),
    ]


def _clue_frames(layer: Layer, move: Move) -> list[Shape]:
    clues = [clue for clue in move.clues if clue.layer == layer.name and move.level <= TRIAL]
    cells = dict.fromkeys(cell for clue in clues for cell in clue.cells)
    return highlight(layer, cells, palette.BLUE, 0.3 if layer.name == DECK else 0.4)


def _supposed_shapes(layer: Layer, supposed: Supposition[Fact]) -> Iterator[Shape]:
    """Its crosses, and its lines thin and dashed."""
    said = [
        each.says
        for each in (supposed, *supposed.parts)
        if not each.is_denied and (each is supposed or isinstance(each, Link))
    ]
    facts = [
        each
        for each in said
        if isinstance(each, Fact) and each.says in (PATH, BRANCH, GOES) and (each.value or each.says == PATH)
    ]
    lines = [each._replace(says=PATH) if each.says == BRANCH else each for each in facts]
    for shape in fact_shapes(layer, lines, palette.SUPPOSED):
        yield (
            replace(shape, width=min(shape.width, _THIN), dashed=shape.width > _THIN)
            if isinstance(shape, Line)
            else shape
        )


def _note_shapes(layer: Layer, notes: Iterable[Note], colour: Colour, wash: Colour) -> Iterator[Shape]:
    """A mark in a corner of its cell, or a band along several."""
    for note in notes:
        if (mark := dict(note.values).get("mark")) and mark != layer.clue(note.cells[0]):
            text = Text(str(mark), (0.3, -0.28), 0.3, colour, Role.MARK, bold=True)
            yield from layer.surface.clue_frame(note.cells[0]).put([text])
        for step in pairwise(note.cells):
            yield from (Line(way, _BAND, wash, Role.ANSWER) for way in layer.surface.route(*step))


def _notes(parts: Argument[Fact]) -> list[Note]:
    return [
        part.says
        for part in parts
        if isinstance(part, Link) and isinstance(part.says, Note) and not part.is_recalled
    ]


def _thinned(shape: Shape) -> Shape:
    return replace(shape, width=min(shape.width, _THIN)) if isinstance(shape, Line) else shape
