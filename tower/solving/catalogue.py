"""What is known of one layer alone: its passages, listed by CP-SAT and kept between solves."""

from __future__ import annotations

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from towerweave.solver.model import FALSE, TRUE, Literal, Model, Values
from towerweave.solver.search import Search
from towerweave.tower.layer import Layer, Pin
from towerweave.tower.solving.layer_net import LayerNet
from towerweave.tower.solving.passages import Pairs, Passage, Pattern, Rim, Visit

_KEPT = 40

_catalogues: OrderedDict[tuple[Layer, bool], Catalogue] = OrderedDict()
_lock = threading.Lock()


class Demand(NamedTuple):
    """What a neighbour asks of a rim."""

    pattern: Pattern
    returns: Pairs  # where the path leaves and comes back; only a layer that counts its visits is told


Question = tuple[Demand | None, Demand | None]  # of the lower rim and the upper; None asks nothing
EVERYTHING: frozenset[Question] = frozenset({(None, None)})


def catalogue_of(layer: Layer, flips: bool, search: Search) -> Catalogue:
    key = replace(layer, pin=Pin(flipped=layer.pin.flipped)), flips
    catalogue = _catalogues.get(key) or Catalogue(*key, search)
    with _lock:
        _catalogues[key] = catalogue
        _catalogues.move_to_end(key)
        if len(_catalogues) > _KEPT:
            _catalogues.popitem(last=False)
    return catalogue


def forget() -> None:
    """Makes the next solve start from nothing, as in a new process."""
    with _lock:
        _catalogues.clear()


class Catalogue:
    """Its answers never depend on what was asked before, so a file's first solution is always the same."""

    def __init__(self, layer: Layer, flips: bool, search: Search) -> None:
        model = Model(search.checkpoint)
        self._layer = LayerNet(model, layer, flips)
        self._model = model.copy()
        self._is_ordered = layer.rule.counts_visits
        self._answered: frozenset[Question] = frozenset()
        self._passages: frozenset[Passage] = frozenset()
        self._too_many: dict[frozenset[Question], int] = {}

    def demand(self, neighbour: Rim | None) -> Demand | None:
        return neighbour and Demand(
            neighbour.pattern, tuple(sorted(neighbour.pairs)) if self._is_ordered else ()
        )

    def passages(self, questions: frozenset[Question], most: int, search: Search) -> list[Passage] | None:
        """All the passages that answer any of the questions, or None if they are more than `most`."""
        if self._too_many.get(questions, -1) >= most:
            return None
        answered = self._answered
        new = [each for each in questions if answered.isdisjoint(_as_wide_or_wider(each))]
        if new:
            found = self._list(sorted(new, key=repr), most, search)
            if found is None:
                self._too_many[questions] = most
                return None
            with _lock:
                self._passages |= found
                self._answered = self._answered.union(new)
        wanted = [
            passage
            for passage in self._passages
            if (None, None) in questions
            or not questions.isdisjoint(_as_wide_or_wider(self._question(passage)))
        ]
        return sorted(wanted) if len(wanted) <= most else None

    def _list(self, questions: list[Question], most: int, search: Search) -> set[Passage] | None:
        model = self._model if (None, None) in questions else self._asking(questions)
        found: set[Passage] = set()

        def keep(values: Values) -> bool:
            found.add(self._layer.passage(values))
            return len(found) <= most

        return found if search.enumerate(model, keep) else None

    def _asking(self, questions: Iterable[Question]) -> Model:
        model = self._model.copy()
        lowers: dict[Demand | None, list[Demand | None]] = defaultdict(list)
        for lower, upper in questions:
            lowers[upper].append(lower)
        upper_meets = self._meeting(model, lowers, upper=True)
        lower_meets = self._meeting(
            model, dict.fromkeys(each for all_ in lowers.values() for each in all_), upper=False
        )
        for upper, fitting in lowers.items():
            model.clause(~upper_meets[upper], *(lower_meets[lower] for lower in fitting))
        return model

    def _meeting(
        self, model: Model, demands: Collection[Demand | None], upper: bool
    ) -> Mapping[Demand | None, Literal]:
        """Makes a rim meet one of the demands, under some flip and rotation."""
        layer, net = self._layer, self._layer.net
        meets = model.new_choice(demands)
        wanting_way: dict[tuple[int, int], list[Literal]] = defaultdict(list)
        wanting_return: dict[tuple[int, int], list[Literal]] = defaultdict(list)
        for demand, on in meets.items():
            for column_and_way in enumerate(demand.pattern) if demand else ():
                wanting_way[column_and_way].append(on)
            for pair in demand.returns if demand else ():
                wanting_return[pair].append(on)
        ways = {key: model.one_of(wanting) for key, wanting in wanting_way.items()}
        returns = {key: model.one_of(wanting) for key, wanting in wanting_return.items()}

        stances = model.new_choice(product(layer.flips, range(layer.around)), ~meets.get(None, FALSE))
        outward = 1 if upper else -1
        for (flipped, start), stance in stances.items():
            rim = layer.rim(upper, flipped)
            gates = [rim.get((start + column) % layer.around) for column in range(layer.around)]
            model.clause(~stance, layer.flips[flipped])
            for (column, way), wanted in ways.items():
                gate = gates[column]
                has = (
                    {outward: gate.leaves, -outward: gate.enters, 0: ~net.doors[gate]} if gate else {0: TRUE}
                )
                model.clause(~stance, ~wanted, has.get(way, FALSE))
            for (out, back), wanted in returns.items():
                if gates[out] and gates[back]:
                    model.clause(~stance, ~wanted, net.successions[gates[out], gates[back]])
        return meets

    def _question(self, passage: Passage) -> Question:
        """The narrowest question that the passage answers."""
        around = self._layer.around

        def demand(rim: Rim, start: int, visits: Iterable[Visit]) -> Demand:
            returns = (
                ((a.leaves - start) % around, (b.enters - start) % around) for a, b in pairwise(visits)
            )
            return Demand(rim.pattern, tuple(sorted(returns)) if self._is_ordered else ())

        return (
            demand(passage.lower, passage.lower_start, (*passage.below, passage.through)),
            demand(passage.upper, passage.upper_start, (passage.through, *passage.above)),
        )


def _as_wide_or_wider(question: Question) -> tuple[Question, ...]:
    lower, upper = question
    return question, (lower, None), (None, upper), (None, None)
