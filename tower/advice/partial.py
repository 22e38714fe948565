"""Whether a team's half-built assembly and stretches of path can still be completed."""

from __future__ import annotations

from collections.abc import Sequence

from towerweave.core.values import Fault
from towerweave.solver.search import Search
from towerweave.tower.checker import place_faults
from towerweave.tower.facts import JOINS, RIM_NAMES, Fact
from towerweave.tower.model import Tower
from towerweave.tower.solve.space import TowerSpace

# It names no place: that would be a hint.
_DEAD_END = Fault("dead-end", "no solution has all of this; something that you have done must be undone")


def partial_faults(tower: Tower, facts: Sequence[Fact], search: Search) -> list[Fault]:
    if faults := misplaced(tower, facts):
        return faults
    is_on_tower = all(fact.layer in tower.layers for fact in facts)
    return (
        [] if is_on_tower and next(TowerSpace.of(tower, search).answers(search, facts), None) else [_DEAD_END]
    )


def misplaced(tower: Tower, facts: Sequence[Fact]) -> list[Fault]:
    """The places on the path that do not exist, or are blocked."""
    nodes = (
        node
        for fact in facts
        if fact.value and RIM_NAMES.keys().isdisjoint(fact.places)
        for node in zip(
            (fact.layer, fact.value if fact.says == JOINS else fact.layer), fact.places, strict=False
        )
    )
    return list(place_faults(tower, nodes))
