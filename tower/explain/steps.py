"""The explainer's moves as the steps that people get: words, JSON and a picture."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from towerweave.core.explanation import Step, WrongStartError
from towerweave.drawing import palette
from towerweave.drawing.shapes import Drawing, Shape
from towerweave.files.language import tr
from towerweave.files.prose import listed
from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import place_name
from towerweave.reasoning.steps.known import TRIAL
from towerweave.solver.search import Search
from towerweave.tower.advice.partial import misplaced
from towerweave.tower.explain.explainer import Explainer, Move
from towerweave.tower.explain.words import Words
from towerweave.tower.facts import Fact
from towerweave.tower.layer import Layer
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.render.drawing import highlight
from towerweave.tower.render.facts import fact_shapes, place_names, place_tints
from towerweave.tower.render.picture import layers_picture
from towerweave.tower.render.text import fact_words
from towerweave.tower.solve.space import Solution

Shapes = Mapping[str, Sequence[Shape]]
Picture = Callable[[Sequence[Layer], Shapes, Shapes], Drawing]  # of some layers, with shapes under and over

_MOST_SHOWN = 3  # layers in one step's picture


def tower_steps(tower: Tower, answer: TowerAnswer, start: Sequence[Fact], search: Search) -> Iterator[Step]:
    """The search remembers a whole explanation, as a kit's booklet and its hints are made of the same."""
    if (key := (tower_steps, tower, tuple(start))) in search.memory:
        yield from search.memory[key]
        return
    if faults := misplaced(tower, start):
        raise WrongStartError(tr("There is a mistake: {faults}.", faults=faults[0]))
    refuse_wrong(
        tower.layers, [fact for fact in start if not Solution(tower, answer).keeps(fact)] if start else []
    )
    explainer, steps = Explainer(tower, answer, search, start), []

    def picture(layers: Sequence[Layer], under: Shapes, over: Shapes) -> Drawing:
        return layers_picture(
            layers, under, {each.name: [*over[each.name], *place_names(each)] for each in layers}
        )

    while True:
        known = list(explainer.known)
        if (move := explainer.next(tells=True)) is None:
            break
        steps.append(step_of(tower.layers, move, known, picture))
        yield steps[-1]
    for old in [each for each in search.memory if isinstance(each, tuple) and each[0] is tower_steps]:
        del search.memory[old]
    search.memory[key] = steps


def refuse_wrong(layers: Mapping[str, Layer], wrong: Iterable[Fact]) -> None:
    """A wrong line is named before the wrong crosses that it brings with it."""
    wrong = sorted(wrong, key=lambda fact: (not fact.value and bool(fact.places), len(fact.places) == 1))
    if said := [fact_words(layers, fact) for fact in wrong if fact.layer in layers]:
        raise WrongStartError(
            tr("There is a mistake: it is not true that {list}.", list=listed(said, 3, tr("or that")))
        )
    if wrong:
        raise WrongStartError(tr("There is a mistake: there is no layer {layer}.", layer=wrong[0].layer))


def step_of(layers: Mapping[str, Layer], move: Move, known: Sequence[Fact], picture: Picture) -> Step:
    words, facts = Words(layers, move, known), [*move.facts, *move.continued]
    details = {
        "layers": list(dict.fromkeys([*move.layers, *(fact.layer for fact in facts if fact.places)])),
        "cells": [
            f"{name}:{place_name(place) if place in layers[name].clued else layers[name].place_name(place)}"
            for name, place in move.cells
        ],
        "clues": [clue.to_json() for clue in move.clues],
        "facts": [fact.to_json(layers) for fact in facts],
    }
    return Step(
        move.level,
        words.where,
        words.why,
        words.follows,
        details,
        partial(_draw, layers, move, known, picture),
    )


def _draw(
    layers: Mapping[str, Layer], move: Move, known: Sequence[Fact], picture: Picture, is_after: bool
) -> Drawing:
    new = [*move.facts, *move.continued] * is_after
    # Before the step, the partner of a rim would give it away.
    names = list(
        dict.fromkeys(
            [*move.layers[:1], *(fact.layer for fact in new if fact.places), *list(move.layers) * is_after]
        )
    )
    under, over = {}, {}
    for layer in (shown := [layers[name] for name in names[:_MOST_SHOWN]]):
        cells = [place for name, place in move.cells if name == layer.name]
        clues = [cell for clue in move.clues if clue.layer == layer.name for cell in clue.cells] * (
            move.level <= TRIAL
        )
        if isinstance(layer.surface, Gridlines):  # a clue's cell has the name of a point
            looked_at = (
                (each for reason in move.deduction.reasons for each in reason.reach)
                if move.deduction
                else cells
            )
            cells = list(dict.fromkeys(looked_at))
        under[layer.name] = [
            *place_tints(layer, cells, palette.LOOKED_AT),
            *fact_shapes(layer, known, palette.KNOWN, palette.GRID),
            *fact_shapes(layer, new, palette.PATH, beside=known),
        ]
        over[layer.name] = highlight(layer, dict.fromkeys(clues), palette.BLUE)
    return picture(shown, under, over)
