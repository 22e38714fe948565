"""The incremental engine, and the one place that calls python-sat. It keeps what it learns between solves."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable

from pysat.solvers import Minisat22

from towerweave.solver.clauses import LoopCutter, exclusion_clauses, sum_clauses
from towerweave.solver.engine import Clock, OutOfWorkError
from towerweave.solver.model import Clause, Literal, Model, Values

# Work is counted in propagations, which are the same on every machine. A call costs some besides its own.
_PROPAGATIONS_A_WORK, _PROPAGATIONS_A_CALL = 3_000_000, 600
_WORK_AT_ONCE = 0.2  # between two looks at the clock
_CLAUSES_AT_ONCE = 50_000


class SatSolver:
    def __init__(self, model: Model) -> None:
        self.model = model.copy()
        self.core: list[Literal] = []
        self.work = 0.0
        self._minisat = _MiniSat()
        self._cutters: list[LoopCutter] = []
        self._propagations = 0

    def solve(
        self, clock: Clock, assume: Iterable[Literal] = (), work: float | None = None, **_: object
    ) -> Values | None:
        assumed = [each + 1 if each >= 0 else each for each in assume]
        limit = float("inf") if work is None else self.work + work
        while True:
            self.compile(clock)
            self._minisat.load(self.model.size, clock)
            if self.work > limit:
                raise OutOfWorkError
            self._minisat.prop_budget(1 + int(min(_WORK_AT_ONCE, limit - self.work) * _PROPAGATIONS_A_WORK))
            # With this flag it releases Python's lock, and leaves Ctrl-C to Python.
            is_solved = self._minisat.solve_limited(assumed, expect_interrupt=True)
            before, self._propagations = self._propagations, self._minisat.accum_stats()["propagations"]
            self.work += (self._propagations - before + _PROPAGATIONS_A_CALL) / _PROPAGATIONS_A_WORK
            if is_solved is False:
                self.core = [each - 1 if each > 0 else each for each in self._minisat.get_core() or ()]
                return None
            if is_solved:
                values = Values(self._minisat.get_model())
                if not sum(cutter.cut(values) for cutter in self._cutters):
                    return values

    def prefer(self, literals: Iterable[Literal]) -> None:
        self._minisat.set_phases([each + 1 if each >= 0 else each for each in literals])

    def compile(self, clock: Clock) -> None:
        """Turns what is new in the model into clauses. Unit clauses go first, as they shorten the rest."""
        model = self.model
        clock.checkpoint()
        while model.graphs:
            self._cutters.append(LoopCutter(model, model.graphs.pop()))
        while model.sums:
            model.clauses += sum_clauses(model, model.sums.pop())
        while model.exclusions:
            model.clauses += exclusion_clauses(model, model.exclusions.pop())
        if model.clauses:
            model.clauses.sort(key=len)
            self._minisat.waiting += model.clauses
            model.clauses.clear()


class _MiniSat(Minisat22):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.add_clause([1])
        self.waiting: list[Clause] = []
        self._numbers: dict[Literal, int] = {}  # each literal as MiniSat numbers it

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():  # by then its library may be gone, and it would print a traceback
            super().__del__()

    def load(self, size: int, clock: Clock) -> None:
        if len(self._numbers) < 2 * size:
            for variable in range(len(self._numbers) // 2, size):
                self._numbers[variable], self._numbers[~variable] = variable + 1, ~variable
            self.add_clause([1, size])  # so that a solution has a value for every variable
        while self.waiting:
            add, number = self.add_clause, self._numbers.__getitem__
            for clause in self.waiting[:_CLAUSES_AT_ONCE]:
                add(map(number, clause))
            del self.waiting[:_CLAUSES_AT_ONCE]
            clock.checkpoint()
