"""Whether a team's half-built assembly and stretches of path can still be completed."""

from __future__ import annotations

from collections.abc import Sequence

from towerweave.core.values import Fault
from towerweave.solver.search import Search
from towerweave.tower.model.checker import misplaced
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.tower import Tower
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
