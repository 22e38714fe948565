"""A layer's model that crosses each rim a given number of times, and may still lack its clues."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product
from random import Random
from typing import ClassVar

from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK, UP
from towerweave.solver.model import FALSE, Literal, Model, Values
from towerweave.solver.paths import Gate, Lane, Net, Stay
from towerweave.solver.search import Search, Solver
from towerweave.tower.generate.joints import Joint
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Step, Trail, Visit
from towerweave.tower.rules.toolkit.recipe import Visits, recipe_of
from towerweave.tower.solve.joints import RimNet
from towerweave.tower.solve.layer_net import LayerNet

_LONGEST_HOP = 7  # columns between the ends of a returning visit
_ONWARD_SHARE = 0.7  # of the hops from one crossing to the next
WORK = 1.0  # for one search of one layer. It is counted, not timed, so a seed takes one course on any machine


def unfinished(layer: Layer) -> Layer:
    """A stand-in whose passages are those for which the draft's layer can still be given its clues."""
    stand_in = _UnfinishedInOrder if layer.rule.counts_visits and layer.clued else _Unfinished
    return replace(layer, rule=stand_in(layer.rule), visit_all=layer.is_filled)


class _Unfinished(Rule):
    rule: Rule

    def crossings(self, layer: Layer) -> Collection[Place]:
        return self.rule.crossings(layer)

    def constrain(self, layer: Layer, net: Net) -> None:
        recipe_of(replace(layer, rule=self.rule)).constrain_draft(layer, net)

    def removable(self, layer: Layer) -> list[Clue]:
        return []


class _UnfinishedInOrder(_Unfinished):
    counts_visits: ClassVar[bool] = True


class Crossings:
    """The columns at which the path crosses one rim, in its order, as the layer stands at rotation 0."""

    def __init__(self, layer: LayerNet, upper: bool, count: int) -> None:
        self._model, self._around, rows = layer.net.model, layer.around, RimNet(layer, upper).numbered
        self._rows = rows[:count]
        self._longest_hop = min(_LONGEST_HOP, max(3, 2 * layer.around // count), layer.around - 2)
        self._model.clause(*(rows[count - 1] if count <= len(rows) else ()))
        self._model.require(~on for row in rows[count:] for on in row)

    def fix(self, joint: Joint, rotation: int) -> None:
        self._model.require(self._turned(joint, joint[0] - rotation))

    def follow(self, joint: Joint) -> None:
        """Crosses as `joint` does, under some rotation."""
        for first, on in enumerate(self._rows[0]):
            self._model.implies(on, self._turned(joint, first))

    def keep_tidy(self, is_below: bool, colour: int | None) -> None:
        """The returning visits of the layer below, or above, can be short, and lie side by side.

        A chequered floor can be filled if their ends lie an odd number of columns apart, and if its own
        climb ends on the right `colour`: in an odd column, or an even one.
        """
        model, around, rows = self._model, self._around, self._rows
        through, rows = (rows[0], rows[1:]) if is_below else (rows[-1], rows[:-1])
        model.require(~on for at, on in enumerate(through) if around % 2 == 0 and colour == 1 - at % 2)
        hops = range(1, self._longest_hop + 1, 2 - around % 2)
        spans = model.new_bools(product(range(around), hops))  # from a column, to the right
        for (one, other), a in product(zip(rows[::2], rows[1::2], strict=True), range(around)):
            ends: dict[int, list[Literal]] = {b: [] for b in range(around)}
            for hop in hops:
                ends[(a + hop) % around].append(spans[a, hop])
                ends[(a - hop) % around].append(spans[(a - hop) % around, hop])
            for b, ways in ends.items():
                model.clause(~one[a], ~other[b], *ways)
        for (a, hop), on in spans.items():
            for inside in ((a + step) % around for step in range(1, hop)):
                model.implies(on, [~through[inside], *(~spans[inside, each] for each in hops)])

    def guess(self, is_below: bool, random: Random) -> list[Literal]:
        """Random crossings, which may be tidy. Left to itself, the solver would always take the same."""
        columns, way = [random.randrange(self._around)], random.choice((1, -1))
        for number in range(1, len(self._rows)):
            is_odd = self._around % 2 == 0 and number % 2 != is_below
            hop = random.randrange(1, self._longest_hop + 1, 1 + is_odd)
            columns.append(columns[-1] + hop * (way if random.random() < _ONWARD_SHARE else -way))
        return [row[column % self._around] for row, column in zip(self._rows, columns, strict=True)]

    def joint(self, values: Values, rotation: int) -> Joint:
        return tuple((values.chosen(dict(enumerate(row))) + rotation) % self._around for row in self._rows)

    def _turned(self, joint: Joint, first: int) -> list[Literal]:
        pairs = zip(self._rows, joint, strict=False)
        return [row[(first + column - joint[0]) % self._around] for row, column in pairs]


class CrossedLayer:
    def __init__(
        self, layer: Layer, flips: bool, counts: Sequence[int], facts: Iterable[Fact], search: Search
    ) -> None:
        """`counts` say how often the path crosses the lower and the upper rim."""
        self.model, self._counts, self._search = Model(search.checkpoint), counts, search
        self._layer = LayerNet(self.model, layer, flips)
        self.net = self._layer.net
        self.lower, self.upper = (
            Crossings(self._layer, bool(side), count) for side, count in enumerate(counts)
        )
        self.model.require(map(self._layer.literal, facts))

    def visits(self) -> Visits:
        """The layer's flip must be fixed."""
        model, found = self.model, []
        for is_above, count in (False, (self._counts[0] + 1) // 2), (True, self._counts[1] // 2):
            for number in range(count):
                passes: dict[Place, list[Literal]] = {place: [] for place in self.net.used}
                for lane, rounds in self._layer.rounds.items():
                    side = self._is_from_above(lane) if is_above else ~self._is_from_above(lane)
                    passes[lane[0]].append(model.all_of([side, rounds.get(number, FALSE)]))
                found.append({place: model.any_of(ways) for place, ways in passes.items()})
        return found

    def random_way(self, random: Random, kept: Sequence[Literal] = (), share: float = 1) -> Values | None:
        """Raises `OutOfWorkError` where it gives up. The model must be complete by the first call."""
        self.solver.prefer(on if random.random() < 0.4 else ~on for on in self.net.decisions())
        return self.solver.solve(self._search, kept, share * WORK * len(self.net.used) / 24)

    @cached_property
    def solver(self) -> Solver:
        return self._search.solver(self.model)

    def trail(self, values: Values) -> Trail:
        net, passage = self.net, self._layer.passage(values)

        def turn(stay: Stay) -> tuple[bool, int]:
            lane = net.lane(stay.entry.place, stay.entry.inward)
            return (stay.entry.inward == UP) == passage.flipped, values.chosen(self._layer.rounds[lane])

        stays = sorted(net.stays(values), key=turn)
        words = tuple(values.chosen(net.visit_names[stay.places[0]]) for stay in stays if net.visit_names)
        ends = (gate for stay in stays for gate in (stay.entry, stay.exit))
        doors = tuple((self._slot(gate), BACK[gate.inward]) for gate in ends)
        return Trail(tuple(map(self._steps, stays)), passage.flipped, words, passage.branches, doors)

    def _slot(self, gate: Gate) -> Place:
        """A merged cell of the garden has a gate for each of its slots on the rim."""
        slots = self._layer.rim(True, False) if self._layer.layer.entrance else {}
        return next(((0, column) for column, each in slots.items() if each is gate), gate.place)

    def _is_from_above(self, lane: Lane) -> Literal:
        return self._layer.from_top[lane] if self.net.flipped == FALSE else ~self._layer.from_top[lane]

    def _steps(self, stay: Stay) -> Visit:
        inner = (self._layer.layer.surface.heading(*step) for step in pairwise(stay.places))
        headings = pairwise((stay.entry.inward, *inner, BACK[stay.exit.inward]))
        return tuple(Step(place, *ways) for place, ways in zip(stay.places, headings, strict=True))
