"""Tests a floor rule's `faults` against its `constrain`. Where the two disagree, a proof can be false."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from towerweave.files.grids import BLOCKED, EMPTY
from towerweave.files.tables import Table
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import BACK, Heading
from towerweave.solver.model import Literal, Model
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import Search
from towerweave.tower.files.read import read_clues
from towerweave.tower.files.write import layer_table
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.layer import FLOOR, Clue, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Step, Trail
from towerweave.tower.render.picture import sample_of
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.solve.layer_net import LayerNet

_SIZES = ((4, 1), (4, 2), (5, 2), (4, 3), (5, 3), (6, 3), (4, 4))  # around, and high
_PATHS = 8  # of each kind, on each floor


def check_rule(
    rule: type[Rule], floors: Sequence[Mapping[str, Any]] = (), *, tries: int = 60, seed: int = 0
) -> None:
    """Raises `AssertionError`, with a floor and a path, where `faults` and `constrain` disagree.

    It tries so many small random floors, or else these `floors`, each the keys of a `[[floor]]`; give those
    if the rule has keys of its own. It also fails a wrong `sample`, and a `removable` clue that no
    `net.because` names, or whose removal loses a path. It cannot judge words or branches.
    """
    if FLOOR not in rule.layers or rule.has_words or rule.has_branches:
        raise ValueError("check_rule takes a floor's rule that has no words and no branches")
    for fault in layer_faults(*sample_of(rule)):
        raise AssertionError(f"the sample breaks the rule: {fault}")
    random, search = Random(seed), Search()
    given = [_read(rule, keys) for keys in floors]
    for number in range(tries):
        _compare(given[number % len(given)] if given else _random_floor(rule, random, search), random, search)


class _Paths:
    """A floor's paths in a model: under the rule's constraints, or if `is_free`, under none."""

    def __init__(self, layer: Layer, search: Search, is_free: bool = False) -> None:
        rule, model = layer.rule, Model()
        self.reasons = Reasons(model, () if is_free else rule.removable(layer))
        layer_net = LayerNet(
            model, replace(layer, rule=_freed(rule)) if is_free else layer, True, self.reasons
        )
        self._net, self._layer, self._search = layer_net.net, layer, search
        # In the same order in every model of one floor.
        doors = (on for gate in self._net.gates for on in (gate.enters, gate.leaves))
        self._choices = [self._net.flipped, *self._net.arcs.values(), *doors, *self._net.successions.values()]
        self._solver = search.solver(model)

    def some(self, random: Random) -> Iterator[tuple[list[bool], Trail]]:
        for _ in range(_PATHS):
            self._solver.prefer(each if random.random() < 0.3 else ~each for each in self._choices)
            if (values := self._solver.solve(self._search, self._switches())) is None:
                return
            visits, doors = [], list[tuple[Place, Heading]]()
            for stay in self._net.stays(values):
                inner = (self._layer.surface.heading(*step) for step in pairwise(stay.places))
                ways = [stay.entry.inward, *inner, BACK[stay.exit.inward]]
                visits.append(tuple(Step(place, *ways[i : i + 2]) for i, place in enumerate(stay.places)))
                doors += ((gate.place, BACK[gate.inward]) for gate in (stay.entry, stay.exit))
            yield (
                [values[each] for each in self._choices],
                Trail(tuple(visits), values[self._net.flipped], doors=tuple(doors)),
            )

    def allows(self, choices: Sequence[bool], off: Clue | None = None) -> bool:
        path = (each if is_on else ~each for each, is_on in zip(self._choices, choices, strict=True))
        return self._solver.solve(self._search, [*self._switches(off), *path]) is not None

    def _switches(self, off: Clue | None = None) -> list[Literal]:
        return [~switch if clue == off else switch for clue, switch in self.reasons.clues.items()]


def _compare(layer: Layer, random: Random, search: Search) -> None:
    ruled, clues = _Paths(layer, search), layer.rule.removable(layer)
    paths = [*ruled.some(random), *_Paths(layer, search, is_free=True).some(random)]
    for choices, trail in paths:
        faults = list(layer_faults(layer, trail))
        if ruled.allows(choices) == bool(faults):
            cause = (
                f"constrain allows a path in which faults finds: {faults[0]}"
                if faults
                else "constrain forbids a path in which faults finds nothing"
            )
            raise _failure(cause, layer, trail)
        for clue in random.sample(clues, min(2, len(clues))):
            name = f"the clue {clue.mark} on {place_name(clue.cells[0])}"
            looser = layer.rule.without(layer, [clue])
            is_right = looser.blocked.isdisjoint(trail.at) and not any(layer_faults(looser, trail))
            if not faults and not is_right:
                raise _failure(
                    f"taking {name} away makes a right path wrong, so it is not removable", layer, trail
                )
            if ruled.allows(choices, clue) != is_right:
                cause = f"{name} is removable, so just what it asks must stand under net.because(clue=...)"
                raise _failure(cause, layer, trail)


def _failure(cause: str, layer: Layer, trail: Trail) -> AssertionError:
    keys = (
        f"{key}:\n{str(value).rstrip()}"
        for key, value in layer_table(layer).items()
        if value and key != "rule"
    )
    visits = (
        " ".join([f"in {visit[0].came}", *(place_name(s.place) + s.goes for s in visit)])
        for visit in trail.visits
    )
    return AssertionError(
        "\n".join([cause, *keys, "visits, flipped:" if trail.flipped else "visits:", *visits])
    )


def _freed(rule: Rule) -> Rule:
    free = type("Free", (type(rule),), {"constrain": lambda *_: None})
    freed: Rule = object.__new__(free)
    vars(freed).update(vars(rule))
    return freed


def _read(rule: type[Rule], keys: Mapping[str, Any]) -> Layer:
    def read(table: Table) -> Layer:
        rows = table.grid("grid")
        surface = Cylinder(tuple(map(len, rows)))
        own = rule.read(table, surface)
        return Layer(rule.name, own, surface, read_clues(table, rows, own, surface))

    return Table.from_data(keys, rule.name).read(read)


def _random_floor(rule: type[Rule], random: Random, search: Search) -> Layer:
    """Most of its clues suit one path, or nearly every path would be wrong in both statements alike."""
    around, high = random.choice(_SIZES)
    surface = Cylinder((around,) * high)
    own = rule.blank(surface)
    if isinstance(own, RegionRule):
        own = replace(own, labels=tuple(tuple(random.choices("abc", k=around)) for _ in range(high)))
    rows = tuple(tuple(random.choices((EMPTY, BLOCKED), (12, 1), k=around)) for _ in range(high))
    layer, marks = Layer(rule.name, own, surface, rows), rule.palette or rule.marks
    _, trail = next(_Paths(layer, search).some(random), (None, None))
    for cell in random.sample(layer.open_places, min(len(layer.open_places), random.randint(1, 5))):
        marked = [layer.with_clues({cell: mark}) for mark in random.sample(marks, len(marks))]
        suited = [each for each in marked if trail and not any(layer_faults(each, trail))]
        layer = next(iter(marked if random.random() < 0.2 else suited), layer)
    return layer
