"""A tower's solutions under any choice of its clues, pins and facts. This is where uniqueness is proven."""

from __future__ import annotations

from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from towerweave.core.values import vouch
from towerweave.reasoning.space import Query
from towerweave.solver.model import Model
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.checker import layer_faults, tower_faults
from towerweave.tower.model.facts import (
    Fact,
    Statement,
    clues_in,
    facts_in,
    facts_of,
    implied_facts,
    pin_facts,
)
from towerweave.tower.model.layer import Layer, Pin
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.model.trail import Trail
from towerweave.tower.solve.joining import Joining
from towerweave.tower.solve.passage_list import ANYWHERE, LayerQuery, PassageList
from towerweave.tower.solve.passages import Passage, answer_of
from towerweave.tower.solve.stacking import Allowed, Shelf, Stackings
from towerweave.tower.solve.whole import WholeTower

_SPARE_LISTS = 6  # kept besides one for each layer, so that undoing an edit costs nothing
_LARGEST_KEPT = 30_000  # a list's variables and passages; one that has grown past this starts afresh
_USUAL_SIZE = 72  # floors × floors × around. One model is as quick as the lists up to about here
_WORK_AN_ANSWER = 0.01


@dataclass(frozen=True)
class Solution:
    tower: Tower
    answer: TowerAnswer

    @cached_property
    def facts(self) -> list[Fact]:
        return facts_of(self.tower, self.answer)

    @cached_property
    def trails(self) -> dict[str, Trail]:
        return Stack(self.tower, self.answer.assembly).trails(self.answer)

    def keeps(self, statement: Statement) -> bool:
        if isinstance(statement, Fact):
            return statement in self._true
        layer = self.tower.layers[statement.layer]
        return not any(layer_faults(layer.keeping([statement]), self.trails[layer.name]))

    @cached_property
    def _true(self) -> frozenset[Fact]:
        return frozenset((*self.facts, *implied_facts(self.tower, self.answer)))


class TowerSpace:
    """It keeps what it has listed of each layer, so an edit costs little more than what changed."""

    def __init__(self, tower: Tower) -> None:
        self.core: Collection[Statement] = ()
        self._lists: OrderedDict[LayerQuery, PassageList] = OrderedDict()
        self.edit(tower)

    @staticmethod
    def of(tower: Tower, search: Search) -> TowerSpace:
        """The search's own space, turned to this tower. Searches that share their `memory` share it too."""
        space: TowerSpace = search.memory.get(TowerSpace) or search.memory.setdefault(
            TowerSpace, TowerSpace(tower)
        )
        space.edit(tower)
        return space

    def edit(self, tower: Tower) -> None:
        self.tower = tower
        self.clues = [clue for layer in tower.layers.values() for clue in layer.rule.removable(layer)]
        self.pins = pin_facts({name: layer.pin for name, layer in tower.layers.items()})
        self.given: tuple[Statement, ...] = (*self.clues, *self.pins)  # all that the players get

    def answers(
        self, search: Search, facts: Iterable[Fact] = (), work: float | None = None
    ) -> Iterator[TowerAnswer]:
        """Each solution that has the facts, once. Running out is the proof that there are no more."""
        return (each.answer for each in self._solutions(Query((*self.given, *facts)), search, work))

    def unchecked_answer(self, search: Search, work: float, facts: Sequence[Fact]) -> TowerAnswer | None:
        """For a tower whose rules are stand-ins, which the checker does not know."""
        layers = {name: self._layer_query(name, Query((*self.given, *facts))) for name in self.tower.layers}
        return next(self._with_repeats(layers, [*self.pins, *facts], None, search, work), None)

    def most_standing(self, search: Search) -> tuple[Collection[str], list[str]]:
        """The most layers that can be stacked, if those not listed fit anything; and those not listed."""
        allowed, query = Allowed(self.tower, self.pins), Query(self.given)
        lists = {name: self._list(self._layer_query(name, query), search) for name in self.tower.layers}
        shelves = {
            name: Shelf(name, each.passages, allowed) for name, each in lists.items() if each.is_complete
        }
        most = Stackings(allowed, lambda slot: shelves.get(slot[1]), search).most_standing
        return most, [name for name in lists if name not in shelves]

    def find(self, query: Query[Statement], search: Search, work: float | None = None) -> Solution | None:
        self.core = query.holds
        for layer, clues in _by_layer(query.all_but_one).items() or [("", [])]:
            others = (clue for clue in query.all_but_one if clue.layer != layer)
            if found := self._breaking(
                Query((*query.holds, *others), query.breaks, tuple(clues)), search, work
            ):
                return found
        return None

    def failing(self, solution: Solution, statements: Sequence[Statement]) -> list[Statement]:
        return [each for each in statements if not solution.keeps(each)]

    def _breaking(self, query: Query[Statement], search: Search, work: float | None) -> Solution | None:
        """The searches can break one layer's facts, or one fact of the assembly, at a time."""
        if query.breaks is None:
            return next(self._solutions(query, search, work), None)
        facts = facts_in(query.breaks)
        parts = [*_by_layer(each for each in facts if each.is_local).values()]
        parts += ([each] for each in facts if not each.is_local)
        if len(parts) > 1:  # where there are few solutions, looking at them settles every part at once
            few = list(islice(self._solutions(replace(query, breaks=None), search, work), 2))
            if (rival := next((each for each in few if self.failing(each, facts)), None)) or len(few) < 2:
                return rival
        rivals = (
            next(self._solutions(replace(query, breaks=tuple(part)), search, work), None) for part in parts
        )
        return next(filter(None, rivals), None)

    def _solutions(self, query: Query[Statement], search: Search, work: float | None) -> Iterator[Solution]:
        facts = facts_in(query.holds)
        layers = {name: self._layer_query(name, query) for name in self.tower.layers}
        loosest = self.tower.with_layers(
            *(each.layer.rule.without(each.layer, each.all_but_one) for each in layers.values())
        )
        breaks = next((each for each in facts_in(query.breaks or ()) if not each.is_local), None)
        seen = set()
        for answer in self._with_repeats(layers, facts, breaks, search, work):
            if answer not in seen:
                seen.add(answer)
                vouch(tower_faults(loosest, answer))
                solution = Solution(self.tower, answer)
                if not self.failing(solution, facts) and (
                    query.breaks is None or self.failing(solution, query.breaks)
                ):
                    yield solution

    def _with_repeats(
        self,
        layers: dict[str, LayerQuery],
        facts: list[Fact],
        breaks: Fact | None,
        search: Search,
        work: float | None,
    ) -> Iterator[TowerAnswer]:
        """The two searches take turns, and it ends only when one of them has missed nothing."""
        joined = (
            None if search.is_confirming else self._joined(layers, Allowed(self.tower, facts, breaks), search)
        )
        handicap = len(self.tower.floors) ** 2 * self.tower.around / _USUAL_SIZE
        whole, spent = None, 0.0
        while True:
            if joined:
                try:
                    answer, spent = next(joined)
                except StopIteration:
                    return
                except OutOfWorkError:  # too many ways to stack
                    answer = joined = None
                yield from [answer] if answer else ()
            used = whole.solver.work if whole else 0
            if work is not None and spent + used > work:
                raise OutOfWorkError
            turn = (spent - 2 * handicap) / max(1, handicap) - used if joined else work and work - used
            if turn is None or not joined or turn > 0:
                if whole is None:
                    model = Model(search.checkpoint)
                    whole = WholeTower(
                        {name: each.build(model) for name, each in layers.items()}, facts, breaks, search
                    )
                with suppress(OutOfWorkError):
                    if (answer := whole.next_answer(search, turn)) is None:
                        return
                    yield answer

    def _joined(
        self, layers: dict[str, LayerQuery], allowed: Allowed, search: Search
    ) -> Iterator[tuple[TowerAnswer | None, float]]:
        """After each piece of work: an answer if it found one, and the work so far."""
        joining = Joining({name: self._list(each, search) for name, each in layers.items()}, allowed, search)
        answers = 0
        for stacks in joining.steps():
            for stack in stacks:
                search.checkpoint()
                answers += 1
                yield answer_of(stack, self.tower.around), joining.work + answers * _WORK_AN_ANSWER
            yield None, joining.work + answers * _WORK_AN_ANSWER

    def _layer_query(self, name: str, query: Query[Statement]) -> LayerQuery:
        def own(statements: Iterable[Statement]) -> tuple[Fact, ...]:
            return tuple(each for each in facts_in(statements) if each.layer == name and each.is_local)

        held = set(query.holds)
        one_off = tuple(
            each for each in clues_in(query.all_but_one) if each.layer == name and each not in held
        )
        layer = replace(self.tower.layers[name], pin=Pin()).keeping({*held, *one_off})
        return LayerQuery(layer, self.tower.flips, own(query.holds), own(query.breaks or ()) or None, one_off)

    def _list(self, query: LayerQuery, search: Search) -> PassageList:
        if query.breaks and (part := self._list(query._replace(breaks=None), search).breaking(query.breaks)):
            return part
        listed = self._lists.pop(query, None)
        if listed is None or (
            listed.solver.model.size + listed.found > _LARGEST_KEPT and not listed.is_complete
        ):
            listed = PassageList(query, search)
        self._lists[query] = listed
        while len(self._lists) > len(self.tower.layers) + _SPARE_LISTS:
            self._lists.popitem(last=False)
        return listed


def ways_alone(layer: Layer, flips: bool, most: int, search: Search, work: float) -> list[Passage] | None:
    """A layer's passages whatever its neighbours are; None if that takes over `most`, or `work`."""
    listed = PassageList(LayerQuery(layer, flips), search)
    return sorted(listed.passages) if listed.fill(ANYWHERE, work, search, most + 1) else None


def _by_layer(statements: Iterable[Statement]) -> dict[str, list[Statement]]:
    groups = defaultdict(list)
    for each in statements:
        groups[each.layer].append(each)
    return groups
