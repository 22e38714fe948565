"""Questions to one layer: which of its passages fit between these rims?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import product

from towerweave.solver.model import FALSE, TRUE, Literal, Model
from towerweave.tower.layer import Layer
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import Passage, Pattern, Rim, crossings, first_climb
from towerweave.tower.solve.rounds import Rounds

Question = tuple[Rim | None, Rim | None]  # the neighbour's rim below and that above; None asks nothing
EVERYTHING: frozenset[Question] = frozenset({(None, None)})


def demands_on(layer: Layer, neighbours: Collection[Rim | None]) -> set[Rim | None]:
    """A layer that counts its visits sets their order itself, so it is not told its neighbours'."""
    rims = [rim for rim in neighbours if rim]
    if len(rims) < len(neighbours):
        return {None}
    if layer.rule.counts_visits:
        return {Rim(rim.pattern, tuple(sorted(rim.pairs)), False) for rim in rims}
    return set(rims)


def as_wide_or_wider(question: Question) -> tuple[Question, ...]:
    lower, upper = question
    return question, (lower, None), (None, upper), (None, None)


def answering(passages: Iterable[Passage], questions: frozenset[Question]) -> Iterator[Passage]:
    asked: dict[tuple[bool, Pattern], set[Rim]] = defaultdict(set)
    for question in questions:
        for upper, rim in zip((False, True), question, strict=True):
            if rim:
                asked[upper, rim.pattern].add(rim)

    @cache
    def fitting(own: Rim, upper: bool) -> list[Rim | None]:
        rims = asked[upper, own.pattern]
        return [None, *(rim for rim in rims if (crossings(own, rim) if upper else crossings(rim, own)))]

    for passage in passages:
        if not questions.isdisjoint(product(fitting(passage.lower, False), fitting(passage.upper, True))):
            yield passage


def asking(model: Model, layer: LayerNet, questions: Iterable[Question], most: int | None = None) -> Model:
    """Makes the layer answer one of the questions. `most` caps the crossings of a rim asked nothing."""
    lowers: dict[Rim | None, list[Rim | None]] = defaultdict(list)
    for lower, upper in sorted(questions, key=lambda question: [rim or () for rim in question]):
        lowers[upper].append(lower)
    all_lowers = dict.fromkeys(lower for fitting in lowers.values() for lower in fitting)
    is_linked = any(rim and rim.pairs for rim in (*lowers, *all_lowers))
    rounds = Rounds(model, layer) if is_linked and not layer.net.successions else None
    upper_meets = _meeting(model, layer, lowers, True, most, rounds)
    lower_meets = _meeting(model, layer, all_lowers, False, most, rounds)
    for upper, fitting in lowers.items():
        model.clause(~upper_meets[upper], *(lower_meets[lower] for lower in fitting))
    return model


def _meeting(
    model: Model,
    layer: LayerNet,
    rims: Collection[Rim | None],
    upper: bool,
    most: int | None,
    rounds: Rounds | None,
) -> Mapping[Rim | None, Literal]:
    """Makes a rim meet one of its neighbours', under some flip and rotation."""
    net, meets = layer.net, model.new_choice(rims)
    asked = {rim: on for rim, on in meets.items() if rim}
    ways = _wanted(model, ((key, on) for rim, on in asked.items() for key in enumerate(rim.pattern)))
    returns = _wanted(model, ((pair, on) for rim, on in asked.items() for pair in rim.pairs))
    known = _wanted(model, ((key, on) for rim, on in asked.items() if rounds for key in _rounds(rim, upper)))
    is_open, outward = meets.get(None, FALSE), 1 if upper else -1

    for (flipped, start), stance in model.new_choice(
        product(layer.flips, range(layer.around)), ~is_open
    ).items():
        own = layer.rim(upper, flipped)
        gates = [own.get((start + column) % layer.around) for column in range(layer.around)]
        model.clause(~stance, layer.flips[flipped])
        for (column, way), wanted in ways.items():
            gate = gates[column]
            has = {outward: gate.leaves, -outward: gate.enters, 0: ~net.doors[gate]} if gate else {0: TRUE}
            model.clause(~stance, ~wanted, has.get(way, FALSE))
        for (out, back), wanted in returns.items():
            if (left := gates[out]) and (entered := gates[back]):
                follows = rounds.follows(left, entered) if rounds else net.successions[left, entered]
                model.clause(~stance, ~wanted, follows)
        for (column, number), wanted in known.items():
            if rounds and (gate := gates[column]):
                model.clause(~stance, ~wanted, rounds.at(gate)[number])

    for flipped, when in layer.flips.items():
        with model.only_if(when), model.only_if(is_open):
            open_gates = layer.rim(upper, flipped).values()
            if most:
                model.count((net.doors[gate] for gate in open_gates), 0, most)
            if rounds:  # they mean nothing here; left free, they would repeat each passage
                for gate in open_gates:
                    model.clause(~gate.enters, rounds.at(gate)[0])
    return meets


def _rounds(neighbour: Rim, upper: bool) -> list[tuple[int, int]]:
    """The columns at which the path comes in from a neighbour, with their rounds, as far as it fixes them."""
    first = [] if upper else [first_climb(neighbour)]
    later = [back for _, back in neighbour.pairs] if neighbour.is_ordered else []
    return [(column, number) for number, column in enumerate(first + later)]


def _wanted(
    model: Model, wishes: Iterable[tuple[tuple[int, int], Literal]]
) -> dict[tuple[int, int], Literal]:
    """For each detail, whether the chosen rim has it; so each rotation is stated once for all rims."""
    wanting = defaultdict(list)
    for detail, on in wishes:
        wanting[detail].append(on)
    return {detail: model.one_of(literals) for detail, literals in wanting.items()}
