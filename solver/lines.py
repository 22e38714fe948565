"""Sees a loop among the lines so far, whichever way they run. Clauses could not list them all."""

from __future__ import annotations

from collections.abc import Container, Hashable, Sequence

from towerweave.solver.model import Clause, Literal


class Lines:
    def __init__(self, makes_one_loop: bool) -> None:
        """If the path `makes_one_loop`, a loop is wrong only with a line beside it."""
        self._makes_one_loop = makes_one_loop
        self.ends: dict[Literal, tuple[Hashable, Hashable]] = {}
        self.switches: dict[Literal, Literal] = {}  # of the reason by which a line may close no loop

    def add(self, line: Literal, a: Hashable, b: Hashable, switch: Literal) -> None:
        self.ends[line], self.switches[line] = (a, b), switch

    def against_loop(self, drawn: Sequence[Literal], true: Container[Literal]) -> Clause:
        """A clause that the drawn lines break, if they close a loop and its reasons' switches are true."""
        stretches: dict[Hashable, tuple[Hashable, Clause]] = {}  # by each end: the other, and the lines
        for line in dict.fromkeys(drawn):
            a, b = self.ends[line]
            first, before = stretches.pop(a, (a, ()))
            last, after = stretches.pop(b, (b, ()))
            if first != b:
                lines = (*before, line, *after)
                stretches[first], stretches[last] = (last, lines), (first, lines)
                continue
            loop = (*before, line)
            switches = dict.fromkeys(map(self.switches.__getitem__, loop))
            beside = [each for each in drawn if each not in loop][: self._makes_one_loop]
            if all(each in true for each in switches) and len(beside) == self._makes_one_loop:
                return tuple(~each for each in (*switches, *loop, *beside))
        return ()
