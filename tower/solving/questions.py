"""Questions to one layer: which of its passages fit between these rims?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise, product
from typing import NamedTuple

from towerweave.solver.model import FALSE, TRUE, Literal, Model
from towerweave.tower.layer import Layer
from towerweave.tower.solving.layer_net import LayerNet
from towerweave.tower.solving.passages import Pairs, Passage, Pattern, Rim, Visit


class Demand(NamedTuple):
    """What a neighbour asks of a rim."""

    pattern: Pattern
    returns: Pairs  # where the path leaves and comes back; only a layer that counts its visits is told


Question = tuple[Demand | None, Demand | None]  # of the lower rim and the upper; None asks nothing
EVERYTHING: frozenset[Question] = frozenset({(None, None)})


def demands_on(layer: Layer, neighbours: Collection[Rim | None]) -> set[Demand | None]:
    rims = [rim for rim in neighbours if rim]
    if len(rims) < len(neighbours):
        return {None}
    return {Demand(rim.pattern, tuple(sorted(rim.pairs)) if layer.rule.counts_visits else ()) for rim in rims}


def question_of(passage: Passage) -> Question:
    """The narrowest question that the passage answers."""

    def demand(rim: Rim, start: int, visits: Iterable[Visit]) -> Demand:
        around = len(rim.pattern)
        returns = (((a.leaves - start) % around, (b.enters - start) % around) for a, b in pairwise(visits))
        return Demand(rim.pattern, tuple(sorted(returns)) if rim.is_ordered else ())

    return (
        demand(passage.lower, passage.lower_start, (*passage.below, passage.through)),
        demand(passage.upper, passage.upper_start, (passage.through, *passage.above)),
    )


def as_wide_or_wider(question: Question) -> tuple[Question, ...]:
    lower, upper = question
    return question, (lower, None), (None, upper), (None, None)


def asking(
    model: Model, layer: LayerNet, questions: Iterable[Question], crossings: int | None = None
) -> Model:
    """Makes the layer answer one of the questions. `crossings` caps them on a rim that is asked nothing."""
    lowers: dict[Demand | None, list[Demand | None]] = defaultdict(list)
    for lower, upper in sorted(questions, key=lambda question: [demand or () for demand in question]):
        lowers[upper].append(lower)
    all_lowers = dict.fromkeys(lower for fitting in lowers.values() for lower in fitting)
    upper_meets = _meeting(model, layer, lowers, True, crossings)
    lower_meets = _meeting(model, layer, all_lowers, False, crossings)
    for upper, fitting in lowers.items():
        model.clause(~upper_meets[upper], *(lower_meets[lower] for lower in fitting))
    return model


def _meeting(
    model: Model, layer: LayerNet, demands: Collection[Demand | None], upper: bool, crossings: int | None
) -> Mapping[Demand | None, Literal]:
    """Makes a rim meet one of the demands, under some flip and rotation."""
    net, meets = layer.net, model.new_choice(demands)
    asked = {demand: on for demand, on in meets.items() if demand}
    ways = _wanted(model, ((key, on) for demand, on in asked.items() for key in enumerate(demand.pattern)))
    returns = _wanted(model, ((pair, on) for demand, on in asked.items() for pair in demand.returns))
    is_open, outward = meets.get(None, FALSE), 1 if upper else -1

    for (flipped, start), stance in model.new_choice(
        product(layer.flips, range(layer.around)), ~is_open
    ).items():
        rim = layer.rim(upper, flipped)
        gates = [rim.get((start + column) % layer.around) for column in range(layer.around)]
        model.clause(~stance, layer.flips[flipped])
        for (column, way), wanted in ways.items():
            gate = gates[column]
            has = {outward: gate.leaves, -outward: gate.enters, 0: ~net.doors[gate]} if gate else {0: TRUE}
            model.clause(~stance, ~wanted, has.get(way, FALSE))
        for (out, back), wanted in returns.items():
            if gates[out] and gates[back]:
                model.clause(~stance, ~wanted, net.successions[gates[out], gates[back]])

    if crossings:
        for flipped, when in layer.flips.items():
            with model.only_if(when), model.only_if(is_open):
                model.count((net.doors[gate] for gate in layer.rim(upper, flipped).values()), 0, crossings)
    return meets


def _wanted(
    model: Model, wishes: Iterable[tuple[tuple[int, int], Literal]]
) -> dict[tuple[int, int], Literal]:
    """For each detail, whether the chosen demand has it; so each rotation is stated once for all demands."""
    wanting = defaultdict(list)
    for detail, on in wishes:
        wanting[detail].append(on)
    return {detail: model.one_of(literals) for detail, literals in wanting.items()}
