"""A flat puzzle's steps: those of a tower's layer, with no rims."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from towerweave.core.explanation import Step, WrongStartError
from towerweave.geometry.places import Place
from towerweave.geometry.surface import link
from towerweave.reasoning.steps import TRIAL, Deducer, Deduction
from towerweave.solver.model import FALSE, Model
from towerweave.solver.paths import Net
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import Search
from towerweave.tower.explain.explainer import move_of
from towerweave.tower.explain.layer_steps import layer_deducer
from towerweave.tower.explain.steps import refuse_wrong, step_of
from towerweave.tower.facts import GOES, Fact, trail_facts
from towerweave.tower.flat.checker import step_faults, trail_of
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import numbered_drawing
from towerweave.tower.flat.solve import constrained, step_facts
from towerweave.tower.solve.layer_net import inner_literal


def flat_steps(
    puzzle: FlatPuzzle, answer: FlatAnswer, start: Sequence[Sequence[Place]], search: Search
) -> Iterator[Step]:
    layer, layers = puzzle.layer, {GRID: puzzle.layer}
    for fault in step_faults(layer, start):
        raise WrongStartError(f"There is a mistake: {fault}.")
    truth = [
        fact for fact in trail_facts(layer, trail_of(puzzle, answer.path)) if puzzle.ends or fact.says != GOES
    ]
    known = step_facts(link(*step) for stretch in start for step in pairwise(stretch))
    refuse_wrong(layers, [fact for fact in known if fact not in truth])
    reasons = Reasons(Model(search.checkpoint), layer.rule.removable(layer), are_named=True)
    net = _net(puzzle, reasons)
    deducer = layer_deducer(layer, net, partial(inner_literal, net), truth, search, False)
    deducer.learn(known)
    while deducer.open:
        found = _easiest(deducer)
        deducer.learn(found.facts)
        continued = [fact for each in deducer.continuation() for fact in each.facts]
        move = move_of(GRID, found, continued)
        yield step_of(
            layers, move, known, lambda _, under, over: numbered_drawing(puzzle, under[GRID]).plus(over[GRID])
        )
        known = [*known, *found.facts, *continued]


def _easiest(deducer: Deducer[Fact]) -> Deduction[Fact]:
    for level in (1, 2, 3, 3, TRIAL):
        if found := deducer.find(level):
            return deducer.told(found) if 1 < found.level < TRIAL else found
        if level == 3:
            deducer.sweep()
    return deducer.by_uniqueness()


def _net(puzzle: FlatPuzzle, reasons: Reasons) -> Net:
    """The solver lays a loop by its inside. People draw it line by line, and think of the inside last."""
    if puzzle.ends:
        with reasons.otherwise("the rule of this puzzle holds", *puzzle.layer.open_places):
            net = constrained(puzzle, reasons)
        assert isinstance(net, Net)
        return net
    layer, model = puzzle.layer, reasons.model
    surface = layer.surface
    net = Net(
        model, surface.places, {ends: surface.heading(*ends) for ends in surface.links}, [], reasons=reasons
    )
    layer.rule.constrain(layer, net)
    inside = model.new_bools(surface.cells)
    with net.because("the loop parts the cells inside it from those outside", level=3):
        model.clause(*net.edges.values())
        for (a, b), edge in net.edges.items():
            beside = inside.get(a, FALSE), inside.get((a[0] - (a[0] == b[0]), a[1] - (a[0] != b[0])), FALSE)
            model.equal(*beside, ~edge)
            model.equal(beside[0], ~beside[1], edge)
    return net
