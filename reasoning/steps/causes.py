"""Unit propagation that keeps each literal's cause. The SAT engine is far faster, but does not tell those."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from towerweave.solver.lines import Lines
from towerweave.solver.model import TRUE, Clause, Literal


class Cause(NamedTuple):
    position: int  # in the trail
    clause: Clause  # none for what was assumed


class _Waiting(NamedTuple):
    rank: int
    is_note: bool
    since: int
    literal: Literal
    clause: Clause


class Causes:
    def __init__(self, lines: Lines, notes: Container[Literal]) -> None:
        self._lines, self._notes = lines, notes
        self.shortened: dict[Literal, list[Clause]] = defaultdict(list)  # by the literal that does so
        self.trail: list[Literal] = [TRUE]
        self.true: dict[Literal, Cause] = {TRUE: Cause(0, ())}
        # By a clause's first literal. A clause with a rank waits for those with none, or a lower one.
        self.ranks: Mapping[Literal, int] = {}
        self.work = 0  # clauses looked at

    def add(self, clauses: Iterable[Clause]) -> None:
        """Nothing may be assumed at the time, so what is true by then stays true."""
        true = self.true
        for given in (each for each in clauses if true.keys().isdisjoint(each)):
            clause = tuple(dict.fromkeys(each for each in given if ~each not in true))
            for each in clause:
                self.shortened[~each].append(clause)
            if len(clause) == 1:
                self.assume(clause[0], clause)

    def assume(self, literal: Literal, clause: Clause = ()) -> Clause | None:
        """Draws all that follows. Returns the clause that breaks, if one does."""
        waiting, broken = [_Waiting(0, False, 0, literal, clause)], None
        while waiting and broken is None:
            if (first := heappop(waiting)).literal not in self.true:
                broken = self._spread(first, waiting)
        return broken

    def undo(self, size: int) -> None:
        while len(self.trail) > size:
            del self.true[self.trail.pop()]

    def _spread(self, first: _Waiting, waiting: list[_Waiting]) -> Clause | None:
        """Notes wait longest, as an argument may not need them."""
        true, trail, notes, ranks, lines = self.true, self.trail, self._notes, self.ranks, self._lines
        true[first.literal], next_up = Cause(len(trail), first.clause), len(trail)
        trail.append(first.literal)
        while next_up < len(trail):
            drawn, next_up = trail[next_up], next_up + 1
            if drawn in lines.ends and (loop := lines.against_loop([*filter(true.get, lines.ends)], true)):
                return loop
            self.work += len(shortened := self.shortened[drawn])
            for clause in shortened:
                last = None
                for each in clause:
                    if ~each not in true:
                        if last is not None or each in true:
                            break
                        last = each
                else:
                    if last is None:
                        return clause
                    if last in notes or (clause[0] in ranks and clause[0] != last):
                        rank = ranks.get(clause[0], first.rank)
                        heappush(waiting, _Waiting(rank, last in notes, self.work, last, clause))
                    else:
                        true[last] = Cause(len(trail), clause)
                        trail.append(last)
        return None
