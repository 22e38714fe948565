"""One layer's model with its visits numbered, so that its crossings can be tied to a neighbour's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK
from towerweave.solver.model import FALSE, Literal, Model, Values
from towerweave.solver.paths import Stay
from towerweave.tower.generate.joints import Joint
from towerweave.tower.layer import Layer
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.trail import Step, Trail, Visit


class Crossings:
    """For each crossing of one rim, the choice of its column as the layer stands at rotation 0."""

    def __init__(self, model: Model, count: int, around: int) -> None:
        self._model, self._around = model, around
        self.columns = [model.new_choice(range(around)) for _ in range(count)]

    def ask(self, wish: Joint | int, rotation: int, avoids: Sequence[Joint]) -> None:
        """Crosses at a joint's columns or, given only a number, like none of `avoids`."""
        if not isinstance(wish, int):
            self._model.require(self._turned(wish, (wish[0] - rotation) % self._around))
        for joint, first in product(avoids, range(self._around)):
            if len(joint) == wish:
                self._model.clause(*(~on for on in self._turned(joint, first)))

    def follow(self, joint: Joint) -> None:
        """Crosses as `joint` does, under some rotation."""
        for first, on in self.columns[0].items():
            self._model.implies(on, self._turned(joint, first))

    def joint(self, values: Values, rotation: int) -> Joint:
        return tuple((values.chosen(choice) + rotation) % self._around for choice in self.columns)

    def _turned(self, joint: Joint, first: int) -> list[Literal]:
        pairs = zip(self.columns, joint, strict=True)
        return [choice[(first + column - joint[0]) % self._around] for choice, column in pairs]


class NumberedVisits:
    def __init__(self, model: Model, layer: Layer, flips: bool, lower: int, upper: int) -> None:
        """`lower` and `upper` say how often the path crosses each rim."""
        self.model, self.layer_net = model, LayerNet(model, layer, flips)
        self.net = net = self.layer_net.net
        self.count = (lower + upper) // 2
        self._numbers = {lane: model.new_choice(range(self.count), on) for lane, on in net.lanes.items()}
        for a, b, edge in net.lane_edges():
            for number, on in self._numbers[a].items():
                model.equal(on, self._numbers[b][number], edge)
        self.lower = self._crossings(False, range(lower))
        self.upper = self._crossings(True, range(lower, lower + upper))
        for (left, entered), taken in net.successions.items():
            if left and entered:
                before, after = self._numbers[left.place, False], self._numbers[entered.place, False]
                for number, on in before.items():
                    model.clause(~taken, ~on, after.get(number + 1, FALSE))

    def visits(self) -> list[dict[Place, Literal]]:
        """For each visit, whether it passes each place."""
        lanes = {
            place: [self._numbers[place, way] for way in (False, True) if (place, way) in self._numbers]
            for place in self.net.used
        }
        return [
            {place: self.model.any_of(lane[number] for lane in here) for place, here in lanes.items()}
            for number in range(self.count)
        ]

    def trail(self, values: Values) -> Trail:
        net, passage = self.net, self.layer_net.passage(values)
        stays = sorted(
            net.stays(values),
            key=lambda stay: values.chosen(self._numbers[net.lane(stay.entry.place, stay.entry.inward)]),
        )
        words = tuple(values.chosen(net.visit_names[stay.places[0]]) for stay in stays if net.visit_names)
        return Trail(tuple(map(self._steps, stays)), passage.flipped, words, passage.branches)

    def _steps(self, stay: Stay) -> Visit:
        inner = (self.layer_net.layer.surface.heading(*step) for step in pairwise(stay.places))
        headings = pairwise((stay.entry.inward, *inner, BACK[stay.exit.inward]))
        return tuple(Step(place, *ways) for place, ways in zip(stay.places, headings, strict=True))

    def _crossings(self, upper: bool, ends: Sequence[int]) -> Crossings:
        """Visit n has the ends 2n, where it enters, and 2n + 1, where it leaves."""
        model, net, around = self.model, self.net, self.layer_net.around
        crossings = Crossings(model, len(ends), around)
        for flipped, when in self.layer_net.flips.items():
            gates = self.layer_net.rim(upper, flipped)
            for column in range(around):
                here: Mapping[int, Literal] = {
                    end: choice[column] for end, choice in zip(ends, crossings.columns, strict=True)
                }
                with model.only_if(when):
                    if (gate := gates.get(column)) is None:
                        model.require(~on for on in here.values())
                        continue
                    model.clause(~net.doors[gate], *here.values())
                    numbers = self._numbers[net.lane(gate.place, gate.inward)]
                    for end, on in here.items():
                        model.implies(on, [gate.leaves if end % 2 else gate.enters, numbers[end // 2]])
        return crossings
