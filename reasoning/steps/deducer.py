"""Finds the steps through one layer, the plain ones before those that need cases."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Generic

from towerweave.geometry.places import Place
from towerweave.reasoning.space import K
from towerweave.reasoning.steps.arguer import Arguer
from towerweave.reasoning.steps.arguments import Argument
from towerweave.reasoning.steps.known import TRIAL, Deduction, Known
from towerweave.reasoning.steps.probes import Prober
from towerweave.reasoning.steps.windows import WindowSearch
from towerweave.solver.model import Literal
from towerweave.solver.reasons import Note, Reason, Reasons
from towerweave.solver.search import OutOfWorkError

# Whether a step of level 1 has a clue, and whether it draws a line; in the order that reads best.
_AT_ONE_CELL = ((False, True), (True, True), (True, False), (False, False))


class Deducer(Generic[K]):
    def __init__(
        self,
        known: Known[K],
        reasons: Reasons,
        nearest: Callable[[Place], Sequence[Place]],
        is_quick: bool,
    ) -> None:
        """`nearest` orders all places from one. If it `is_quick`, steps are not the simplest, nor told."""
        self._known, self._named, self.open, self.model = known, reasons.named, known.open, known.model
        self._prober, self._windows = Prober(known, nearest, is_quick), WindowSearch(known, nearest, is_quick)
        self._arguer = None if is_quick else Arguer(known, reasons.notes)
        self.learn, self.use = known.learn, known.use
        self.sweep, self.hopeless = self._windows.sweep, self._windows.hopeless

    def reveal(self, clues: Collection[Hashable]) -> None:
        """It uses no clue until it is shown that one."""
        if switches := {reason: on for reason, on in self._named.items() if reason.clue in clues}:
            self.use(switches)

    def continuation(self) -> Iterator[Deduction[K]]:
        """Learns all that follows cell by cell with no clue, and gives it piece by piece."""
        while found := self._prober.at_one_cell(False):
            self.learn(found.facts)
            yield found

    def plain(self, level: int) -> Deduction[K] | None:
        """A step of at most this level that needs no cases. The lower levels must be used up."""
        if not self.open:
            return None
        if level == 1:
            steps = (self._prober.at_one_cell(*kind) for kind in _AT_ONE_CELL[2 * (self._arguer is None) :])
            return next(filter(None, steps), None)
        return self._prober.simplest(level)

    def by_cases(self, level: int) -> Deduction[K] | None:
        found = self._windows.find(level) if self.open else None
        return found and self._prober.widened(found)

    def by_uniqueness(self) -> Deduction[K]:
        """For a whole puzzle with one solution: any fact follows from all the reasons."""
        fact = next(iter(self.open))
        return Deduction(TRIAL, [fact], list(self._known.switches), self._known.goals[fact].places)

    def argument(self, found: Deduction[K]) -> Argument[K]:
        """For a step that is not learned yet. Empty if it needs none, or has too many cases to tell."""
        return self._arguer.argument(found) if self._arguer and 1 < found.level < TRIAL else ()

    @property
    def pencilled(self) -> list[Note]:
        """The notes that the arguments so far have shown."""
        return list(self._arguer.pencilled) if self._arguer else []

    def allows(self, literals: Iterable[Literal], work: float) -> Collection[Reason] | None:
        """None if the layer may have these literals; otherwise reasons that are enough to rule them out."""
        known = self._known
        with suppress(OutOfWorkError):
            if known.solver.solve(known.search, [*literals, *known.switches.values()], work) is None:
                core = set(known.solver.core)
                return [reason for reason, switch in known.switches.items() if switch in core]
        return None
