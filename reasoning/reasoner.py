"""The questions that a setter asks of any puzzle. Each answer is data, and is proven or not given.

A search that is stopped raises. The long answers are iterators, so the caller keeps what came before that.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from towerweave.core.values import Status
from towerweave.reasoning.space import K, Query, S, Space
from towerweave.solver.search import OutOfWorkError, Search

T = TypeVar("T", bound=Hashable)

_PATIENCE = 8  # queries that may run out of work before a conflict is left as it is


@dataclass(frozen=True)
class Uniqueness(Generic[S]):
    status: Status
    solution: S | None = None
    rival: S | None = None


@dataclass(frozen=True)
class Reasoner(Generic[K, S]):
    """It is cheap to make: what is learned lives in the space."""

    space: Space[K, S]
    given: Sequence[K]  # the clues that are switched on, and the facts that are taken as true
    search: Search
    work: float | None = None  # for each query. Past it, `OutOfWorkError` is raised unless a method says else

    def assuming(self, statements: Iterable[K]) -> Reasoner[K, S]:
        return replace(self, given=(*self.given, *statements))

    def without(self, statements: Iterable[K]) -> Reasoner[K, S]:
        gone = set(statements)
        return replace(self, given=[each for each in self.given if each not in gone])

    def solution(self) -> S | None:
        return self._find()

    def rival(self, facts: Iterable[K]) -> S | None:
        """A solution in which one of the facts is false. None proves that they all follow."""
        return self._find(tuple(facts))

    def uniqueness(self, facts_of: Callable[[S], Iterable[K]]) -> Uniqueness[S]:
        """`facts_of` must give enough of a solution's facts to tell it from every other."""
        if (solution := self.solution()) is None:
            return Uniqueness("none")
        rival = self.rival(facts_of(solution))
        return Uniqueness("unique" if rival is None else "multiple", solution, rival)

    def forced(self, facts: Iterable[K], rivals: list[S] | None = None) -> list[K]:
        """Those of one solution's facts that all solutions share.

        `rivals` are solutions that are known already, and it adds those that it meets.
        """
        left, rivals = list(facts), [] if rivals is None else rivals
        known = iter(rivals.copy())
        while left:
            if (rival := next(known, None)) is None:
                if (rival := self.rival(left)) is None:
                    break
                rivals.append(rival)
            broken = set(self.space.failing(rival, left))
            left = [fact for fact in left if fact not in broken]
        return left

    def conflict(self, among: Sequence[K], breaks: Iterable[K] | None = None) -> list[K]:
        """Few of `among` that leave no solution, with the rest that is given. It drops them in order.

        There must be none with all of them. With `breaks`, these are few that force those facts instead.
        None of them can go, unless a query ran out of work.
        """
        base, facts = self.without(among), None if breaks is None else tuple(breaks)

        patience = _PATIENCE

        def enough(kept: list[K]) -> list[K] | None:
            nonlocal patience
            try:
                if not patience or base.assuming(kept)._find(facts) is not None:
                    return None
            except OutOfWorkError:
                patience -= 1
                return None
            core = set(self.space.core)
            return [each for each in kept if each in core]

        return fewest(among, enough)

    def suspects(self, clues: Sequence[K]) -> Iterator[tuple[K, S]]:
        """Where there is no solution: each clue without which there is one, and that solution."""
        return self._one_off(clues, None)

    def needed(self, clues: Sequence[K], facts: Iterable[K]) -> Iterator[tuple[K, S]]:
        """Where the facts are forced: each clue without which they are not, and a rival that shows it.

        Once it has run out, the other clues are proven spare, each on its own.
        """
        return self._one_off(clues, tuple(facts))

    def _one_off(self, clues: Sequence[K], breaks: tuple[K, ...] | None) -> Iterator[tuple[K, S]]:
        """Lets the search choose the clue to switch off, so that one refusal clears all that are left."""
        base, left = self.without(clues), list(clues)
        while left and (solution := base._find(breaks, tuple(clues))) is not None:
            (clue,) = self.space.failing(solution, left)
            yield clue, solution
            left.remove(clue)
            base = base.assuming([clue])

    def _find(self, breaks: tuple[K, ...] | None = None, all_but_one: tuple[K, ...] = ()) -> S | None:
        return self.space.find(Query(tuple(self.given), breaks, all_but_one), self.search, self.work)


def fewest(items: Sequence[T], enough: Callable[[list[T]], list[T] | None]) -> list[T]:
    """Drops items, in order, while the rest are enough. All of them together must be.

    `enough` returns None if its items are not, and otherwise those of them that it needed. Items go in runs
    that double after a success and halve after a failure, which saves most trials when few are needed.
    """
    kept: list[T] = []
    rest, run = list(items), 1
    while rest:
        run = min(run, len(rest))
        if (used := enough(kept + rest[run:])) is not None:
            needed = set(used)
            rest, run = [each for each in rest[run:] if each in needed], run * 2
        elif run == 1:
            kept.append(rest.pop(0))
        else:
            run //= 2
    return kept
