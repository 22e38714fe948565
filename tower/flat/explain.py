"""A flat puzzle's steps: those of a tower's layer, with no rims."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from towerweave.core.explanation import Step, WrongStartError
from towerweave.files.language import tr
from towerweave.geometry.places import Place
from towerweave.geometry.surface import link
from towerweave.reasoning.steps.deducer import Deducer
from towerweave.reasoning.steps.known import TRIAL, Deduction
from towerweave.solver.model import Model
from towerweave.solver.paths import Net
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import Search
from towerweave.tower.explain.layer_steps import layer_deducer
from towerweave.tower.explain.move import move_of
from towerweave.tower.explain.steps import refuse_wrong, step_of
from towerweave.tower.flat.checker import step_faults, trail_of
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import numbered_drawing
from towerweave.tower.flat.solve import constrained, step_facts
from towerweave.tower.model.facts import GOES, Fact, trail_facts
from towerweave.tower.solve.layer_net import inner_literal


def flat_steps(
    puzzle: FlatPuzzle, answer: FlatAnswer, start: Sequence[Sequence[Place]], search: Search
) -> Iterator[Step]:
    layer, layers = puzzle.layer, {GRID: puzzle.layer}
    for fault in step_faults(layer, start):
        raise WrongStartError(tr("There is a mistake: {fault}.", fault=fault))
    truth = [
        fact for fact in trail_facts(layer, trail_of(puzzle, answer.path)) if puzzle.ends or fact.says != GOES
    ]
    known = step_facts(link(*step) for stretch in start for step in pairwise(stretch))
    refuse_wrong(layers, [fact for fact in known if fact not in truth])
    reasons = Reasons(Model(search.checkpoint), layer.rule.removable(layer), are_named=True)
    with reasons.otherwise("the rule of this puzzle holds", *layer.open_places):
        net = constrained(puzzle, reasons, by_inside=False)
    assert isinstance(net, Net)
    deducer = layer_deducer(layer, net, partial(inner_literal, net), truth, search, False)
    deducer.learn(known)
    while deducer.open:
        found = _easiest(deducer)
        move = replace(move_of(GRID, found), pencilled={GRID: deducer.pencilled})
        move = replace(move, argument=deducer.argument(found))
        deducer.learn(found.facts)
        move = replace(move, continuation=list(deducer.continuation()))
        yield step_of(
            layers, move, known, lambda _, under, over: numbered_drawing(puzzle, under[GRID]).plus(over[GRID])
        )
        known = [*known, *found.facts, *move.continued]


def _easiest(deducer: Deducer[Fact]) -> Deduction[Fact]:
    return (
        deducer.plain(1)
        or deducer.plain(2)
        or deducer.by_cases(2)
        or deducer.plain(3)
        or deducer.by_cases(3)
        or (deducer.by_cases(3) if deducer.sweep() else None)
        or deducer.by_cases(TRIAL)
        or deducer.by_uniqueness()
    )
