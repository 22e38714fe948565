"""A step's picture: what is known, what the step rests on and supposes, and what is new."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing, Line, Role, Shape, Text, stacked
from towerweave.geometry.gridlines import Gridlines
from towerweave.reasoning.steps.arguments import Argument, Link, Supposition
from towerweave.reasoning.steps.known import TRIAL
from towerweave.solver.reasons import Note
from towerweave.tower.explain.move import Move
from towerweave.tower.explain.rim_chart import rim_chart
from towerweave.tower.facts import BRANCH, GOES, PATH, WORD, Fact
from towerweave.tower.layer import DECK, Layer
from towerweave.tower.render.drawing import highlight
from towerweave.tower.render.facts import fact_shapes, place_tints

Shapes = Mapping[str, Sequence[Shape]]
Picture = Callable[[Sequence[Layer], Shapes, Shapes], Drawing]  # of some layers, with shapes under and over

_MOST_SHOWN = 3  # layers in one step's picture
_BAND, _THIN = 0.56, 0.06  # in cells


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
        argument = move.argument if is_after and layer.name == move.layers[0] else ()
        supposed = [part for part in argument if isinstance(part, Supposition)]
        under[layer.name] = [
            *place_tints(layer, cells, palette.LOOKED_AT),
            *_note_shapes(layer, move.pencilled.get(layer.name, ()), palette.KNOWN, palette.FAINT),
            *_note_shapes(layer, _notes(argument), palette.PATH, palette.NEW_WASH),
            *_note_shapes(
                layer, _notes(supposed[0].parts if supposed else ()), palette.SUPPOSED, palette.SUPPOSED_WASH
            ),
            *fact_shapes(layer, known, palette.KNOWN, palette.GRID),
            *fact_shapes(layer, new, palette.PATH, beside=known),
        ]
        over[layer.name] = [
            *highlight(
                layer,
                dict.fromkeys(clues if move.level <= TRIAL else ()),
                palette.BLUE,
                0.3 if layer.name == DECK else 0.4,
            ),
            *(_supposed_shapes(layer, supposed[0]) if supposed else ()),
            # What is new would be lost under a large clue. The cross that was to be shown is never needless.
            *map(_thinned, fact_shapes(layer, [fact for fact in new if fact.says != WORD], beside=known)),
            *fact_shapes(layer, [fact for fact in new[:1] if fact.says == PATH and not fact.value]),
        ]
    drawing = picture(shown, under, over)
    if move.rims and not move.deduction:
        return stacked(
            [drawing, rim_chart(layers, move.rims, move.match, [*known, *new], is_after).padded(0.2)]
        )
    return drawing


def _supposed_shapes(layer: Layer, supposed: Supposition[Fact]) -> Iterator[Shape]:
    """Its lines, thin and dashed."""
    said = [
        each.says
        for each in (supposed, *supposed.parts)
        if not each.is_denied and (each is supposed or isinstance(each, Link))
    ]
    facts = [
        each for each in said if isinstance(each, Fact) and each.says in (PATH, BRANCH, GOES) and each.value
    ]
    lines = [each._replace(says=PATH) if each.says == BRANCH else each for each in facts]
    for shape in fact_shapes(layer, lines, palette.SUPPOSED):
        yield replace(shape, width=_THIN, dashed=True) if isinstance(shape, Line) else shape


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
