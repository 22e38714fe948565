"""A space for puzzles whose model is far smaller for knowing its clues, and so is built for each query."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Generic

from towerweave.reasoning.space import K, Query, S
from towerweave.solver.search import Search


@dataclass(frozen=True)
class Found(Generic[K, S]):
    answer: S
    held: frozenset[K]


class RebuiltSpace(ABC, Generic[K, S]):
    def __init__(self) -> None:
        self.core: Collection[K] = ()
        self._refused: set[tuple[frozenset[K], tuple[K, ...] | None]] = set()

    @abstractmethod
    def solve(
        self, holds: Sequence[K], breaks: Sequence[K] | None, search: Search, work: float | None
    ) -> S | None:
        """As `Space.find`, for a query with no clue to choose."""

    @abstractmethod
    def shows(self, answer: S, statement: K) -> bool:
        """Whether a fact is true of the answer. False for a clue."""

    def find(self, query: Query[K], search: Search, work: float | None = None) -> Found[K, S] | None:
        free = [each for each in query.all_but_one if each not in query.holds]
        for kept in [free[:index] + free[index + 1 :] for index in range(len(free))] or [[]]:
            holds = [*query.holds, *kept]
            if (key := (frozenset(holds), query.breaks)) not in self._refused:
                if (answer := self.solve(holds, query.breaks, search, work)) is not None:
                    return Found(answer, key[0])
                self._refused.add(key)
        self.core = query.holds
        return None

    def failing(self, solution: Found[K, S], statements: Sequence[K]) -> list[K]:
        return [
            each for each in statements if each not in solution.held and not self.shows(solution.answer, each)
        ]
