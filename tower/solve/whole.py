"""The general search: the whole tower in one model. It lists nothing, so loose drafts do not swamp it.

Each rim numbers its crossings in the path's order. Counted from the first crossing, their columns are
the rim's signature, which is free of rotation; neighbours must have the same one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise, product

from towerweave.solver.model import FALSE, TRUE, Literal, Model, Values
from towerweave.solver.paths import Gate
from towerweave.solver.search import Search
from towerweave.tower.layer import DECK, GARDEN
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import answer_of
from towerweave.tower.solve.rounds import Rounds

LOWER, UPPER = False, True


class _NumberedRim:
    def __init__(self, layer: LayerNet, upper: bool, rounds: Rounds) -> None:
        model, around = layer.net.model, layer.around
        numbers = range(1, around + around % 2)
        self.numbers = [model.new_choice([0, *numbers]) for _ in range(around)]  # 0 where it does not cross
        for flipped, when in layer.flips.items():
            gates = layer.rim(upper, flipped)
            with model.only_if(when):
                for column, choice in enumerate(self.numbers):
                    if column in gates:
                        self._tie(layer, gates[column], choice, upper, rounds)
                    else:
                        model.clause(choice[0])
                if layer.net.successions:
                    self._keep_order(layer, gates)

        reached = {number: model.one_of(choice[number] for choice in self.numbers) for number in numbers}
        for number, later in pairwise(numbers):
            model.clause(reached[number], ~reached[later])
        self.signature = {
            number: model.new_choice(range(1, around), reached[number]) for number in numbers[1:]
        }
        for first, offset, number in product(range(around), range(1, around), numbers[1:]):
            there = self.numbers[(first + offset) % around][number]
            model.equal(there, self.signature[number][offset], self.numbers[first][1])

    @staticmethod
    def _tie(layer: LayerNet, gate: Gate, choice: Mapping[int, Literal], upper: bool, rounds: Rounds) -> None:
        net, passes = layer.net, layer.passes_through[gate]
        here = rounds.at(gate)
        net.model.equal(choice[0], ~net.doors[gate])
        for number, on in choice.items():
            turn = number - 1 - upper  # 0 and 1 are the ends of the first visit that begins at this rim
            if turn >= 0:
                net.model.implies(on, [gate.leaves if turn % 2 else gate.enters, here[turn // 2], ~passes])
        if upper:
            net.model.equal(choice[1], passes)

    def _keep_order(self, layer: LayerNet, gates: Mapping[int, Gate]) -> None:
        for (out, left), (back, entered) in product(gates.items(), repeat=2):
            if out != back:
                taken = layer.net.successions[left, entered]
                for number in range(1, len(self.numbers[out])):
                    layer.net.model.equal(
                        self.numbers[out][number], self.numbers[back].get(number + 1, FALSE), taken
                    )

    def first_column(self) -> list[tuple[int, Literal]]:
        return [(column, choice[1]) for column, choice in enumerate(self.numbers)]


class WholeTower:
    def __init__(self, tower: Tower, search: Search) -> None:
        self.tower, self._search = tower, search
        self.model = Model(search.checkpoint)
        self.layers = {name: LayerNet(self.model, layer, tower.flips) for name, layer in tower.layers.items()}
        self.rims = {(name, upper): rim for name in self.layers for upper, rim in self._number_rims(name)}
        self.under = self._stack()  # whether one layer stands right under another
        for (lower, upper), joined in self.under.items():
            below, above = self.rims[lower, UPPER].signature, self.rims[upper, LOWER].signature
            for number, offsets in below.items():
                for offset, on in offsets.items():
                    self.model.equal(on, above[number][offset], joined)
        if any(layer.pin.rotation is not None for layer in tower.layers.values()):
            self._pin_rotations()

    def answers(self, work: float | None = None) -> Iterator[TowerAnswer]:
        decisions = [
            *self.under.values(),
            *(on for each in self.layers.values() for on in each.net.decisions()),
        ]
        self._search.report("searching the whole tower at once")
        for values in self._search.distinct(self.model, decisions, work):
            yield self._answer(values)

    def _answer(self, values: Values) -> TowerAnswer:
        above = dict(pair for pair, joined in self.under.items() if values[joined])
        order = [GARDEN]
        while order[-1] != DECK:
            order.append(above[order[-1]])
        return answer_of({name: self.layers[name].passage(values) for name in order}, self.tower.around)

    def _number_rims(self, name: str) -> Iterator[tuple[bool, _NumberedRim]]:
        layer = self.layers[name]
        rounds = Rounds(self.model, layer)
        for upper in {GARDEN: (UPPER,), DECK: (LOWER,)}.get(name, (LOWER, UPPER)):
            yield upper, _NumberedRim(layer, upper, rounds)

    def _stack(self) -> dict[tuple[str, str], Literal]:
        model, floors = self.model, self.tower.floors
        positions = range(1, len(floors) + 1)
        free = [position for position in positions if all(floor.pin.position != position for floor in floors)]
        stands = {GARDEN: {0: TRUE}, DECK: {len(floors) + 1: TRUE}}
        stands |= {
            f.name: {f.pin.position: TRUE} if f.pin.position else model.new_choice(free) for f in floors
        }
        for position in free:
            model.exactly_one(choice.get(position, FALSE) for choice in stands.values())
        under = model.new_bools(
            (lower, upper)
            for lower, upper in product(stands, repeat=2)
            if lower != upper and any(position + 1 in stands[upper] for position in stands[lower])
        )
        for (lower, upper), joined in under.items():
            for position, on in stands[lower].items():
                model.equal(joined, stands[upper].get(position + 1, FALSE), on)
        for side, name in product((0, 1), stands):
            if name != (DECK, GARDEN)[side]:
                model.exactly_one(joined for pair, joined in under.items() if pair[side] == name)
        return under

    def _pin_rotations(self) -> None:
        """Both rims of a joint have their first crossing at the same tower column."""
        model, around = self.model, self.tower.around
        columns = {key: model.new_choice(range(around)) for key in self.rims}
        for name, layer in self.tower.layers.items():
            fixed = 0 if name == GARDEN else layer.pin.rotation
            for rotation, on in model.new_choice(range(around) if fixed is None else [fixed]).items():
                for key in (key for key in self.rims if key[0] == name):
                    for column, first in self.rims[key].first_column():
                        model.equal(first, columns[key][(column + rotation) % around], on)
        for (lower, upper), joined in self.under.items():
            for column, on in columns[lower, UPPER].items():
                model.equal(on, columns[upper, LOWER][column], joined)
