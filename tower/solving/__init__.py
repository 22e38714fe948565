"""Finds a tower's assembly and path together. docs/architecture.md explains the two searches."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.solver.search import Search
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solving.listing import listed_answers
from towerweave.tower.solving.stacking import TooLooseError
from towerweave.tower.solving.whole import WholeTower


def solutions(tower: Tower, search: Search, work: float | None = None) -> Iterator[TowerAnswer]:
    """Each solution once. Running out is the proof that there are no more.

    `work` caps each solve of a loose tower, as for `Search.solve`.
    """
    try:
        answers = listed_answers(tower, search)
    except TooLooseError:
        answers = WholeTower(tower, search).answers(work)
    yield from answers
