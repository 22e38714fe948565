"""The general search: the whole tower in one model, for either engine. It lists nothing, so has no limit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import product

from towerweave.geometry.places import Place
from towerweave.solver.model import FALSE, TRUE, Literal, Model
from towerweave.solver.search import Search
from towerweave.tower.model.facts import JOINS, POSITION, ROTATION, UNDER, Fact
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import TowerAnswer
from towerweave.tower.solve.joints import RimNet
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import answer_of

LOWER, UPPER = False, True


class Stacker:
    """Which layer stands where, and how it is turned, as literals. The layers' rims are the caller's."""

    def __init__(self, model: Model, names: Iterable[str], around: int) -> None:
        self.model, self.around = model, around
        floors = [name for name in names if name not in (GARDEN, DECK)]
        self.positions = {name: model.new_choice(range(1, len(floors) + 1)) for name in floors}
        for position in range(1, len(floors) + 1):
            model.exactly_one(choice[position] for choice in self.positions.values())
        self.positions = {GARDEN: {0: TRUE}, **self.positions, DECK: {len(floors) + 1: TRUE}}
        pairs = product((GARDEN, *floors), (*floors, DECK))
        self.under = model.new_bools(pair for pair in pairs if pair[0] != pair[1] and pair != (GARDEN, DECK))
        for (lower, upper), joined in self.under.items():
            for position, on in self.positions[lower].items():
                model.equal(joined, self.positions[upper].get(position + 1, FALSE), on)
        for side, name in product((0, 1), self.positions):
            if name != (DECK, GARDEN)[side]:
                model.exactly_one(joined for pair, joined in self.under.items() if pair[side] == name)

    @cached_property
    def rotations(self) -> Mapping[str, Mapping[int, Literal]]:
        turns = {name: self.model.new_choice(range(self.around)) for name in self.positions}
        self.model.clause(turns[GARDEN][0])
        return turns

    def literal(self, fact: Fact) -> Literal:
        if fact.says == UNDER:
            return self.under.get((fact.layer, fact.value), FALSE)
        return (self.positions if fact.says == POSITION else self.rotations)[fact.layer].get(
            fact.value, FALSE
        )


class WholeTower:
    def __init__(
        self, layers: Mapping[str, LayerNet], holds: Iterable[Fact], breaks: Fact | None, search: Search
    ) -> None:
        """The layers are in one model. The facts are those that speak of more than one layer."""
        self._layers, self._model = layers, layers[GARDEN].net.model
        self._stacker = stacker = Stacker(self._model, layers, layers[GARDEN].around)
        sides = {side: None for lower, upper in stacker.under for side in ((lower, UPPER), (upper, LOWER))}
        self._rims = {(name, upper): RimNet(layers[name], upper) for name, upper in sides}
        for (lower, upper), joined in stacker.under.items():
            for pair in zip(
                self._rims[lower, UPPER].signature, self._rims[upper, LOWER].signature, strict=True
            ):
                self._model.equal(*pair, joined)
        self._model.require(
            self._literal(fact) for fact in holds if fact.says in (POSITION, ROTATION, UNDER, JOINS)
        )
        if breaks and breaks.says in (POSITION, ROTATION, UNDER):
            self._model.clause(~self._literal(breaks))
        if "rotations" in vars(stacker):
            self._tie_rotations()
        self._decisions = [
            *stacker.under.values(),
            *(on for each in layers.values() for on in each.net.decisions()),
        ]
        self.solver = search.solver(self._model)

    def next_answer(self, search: Search, work: float | None) -> TowerAnswer | None:
        """One that it has not given before. None is the proof that there are no more."""
        if (values := self.solver.solve(search, (), work)) is None:
            return None
        self.solver.model.clause(*values.denial(self._decisions))
        above, order = dict(values.true(self._stacker.under)), [GARDEN]
        while order[-1] != DECK:
            order.append(above[order[-1]])
        return answer_of({name: self._layers[name].passage(values) for name in order}, self._stacker.around)

    def _literal(self, fact: Fact) -> Literal:
        if fact.says != JOINS:
            return self._stacker.literal(fact)
        ends = (fact.layer, fact.places[0]), (fact.value, fact.places[1])
        return self._model.any_of(self._steps_up(*pair) for pair in (ends, ends[::-1]))

    def _steps_up(self, lower: tuple[str, Place], upper: tuple[str, Place]) -> Literal:
        """Whether one place stands right under the other, and the path steps between them."""
        joined = self._stacker.under.get((lower[0], upper[0]), FALSE)
        if joined == FALSE:
            return FALSE
        columns = zip(self._crossed(*lower, UPPER), self._crossed(*upper, LOWER), strict=True)
        return self._model.all_of([joined, self._model.any_of(map(self._model.all_of, columns))])

    def _crossed(self, name: str, place: Place, upper: bool) -> list[Literal]:
        """For each tower column, whether the path crosses a rim there, at this place."""
        model, layer, turns = self._model, self._layers[name], self._stacker.rotations[name]
        gates = [
            (column, when, layer.net.doors[gate])
            for flipped, when in layer.flips.items()
            for column, gate in layer.rim(upper, flipped).items()
            if gate.place == place
        ]
        return [
            model.any_of(
                model.all_of([turns[(at - column) % layer.around], *rest]) for column, *rest in gates
            )
            for at in range(layer.around)
        ]

    def _tie_rotations(self) -> None:
        """Both rims of a joint have their first crossing at the same tower column."""
        model, around = self._model, self._stacker.around
        firsts = {side: model.new_choice(range(around)) for side in self._rims}
        for (name, upper), rim in self._rims.items():
            for (rotation, on), (column, first) in product(
                self._stacker.rotations[name].items(), enumerate(rim.numbered[0])
            ):
                model.equal(first, firsts[name, upper][(column + rotation) % around], on)
        for ((lower, higher), joined), column in product(self._stacker.under.items(), range(around)):
            model.equal(firsts[lower, UPPER][column], firsts[higher, LOWER][column], joined)
