"""The incremental engine, and the one place that calls python-sat. It keeps what it learns between solves."""

from __future__ import annotations

from collections.abc import Iterable

from pysat.solvers import Glucose42

from towerweave.solver.clauses import LoopCutter, exclusion_clauses, sum_clauses
from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.search import OutOfWorkError, Search

# Work is counted in propagations, which are the same on every machine. A call costs some besides its own.
_PROPAGATIONS_A_WORK, _PROPAGATIONS_A_CALL = 3_000_000, 600
_WORK_AT_ONCE = 0.2  # between two looks at the clock
_CLAUSES_AT_ONCE = 50_000


class SatSolver:
    def __init__(self, model: Model) -> None:
        self.model = model.copy()
        self.core: list[Literal] = []
        self.work = 0.0
        self._glucose = Glucose42()
        self._glucose.add_clause([1])
        self._numbers: dict[Literal, int] = {}  # each literal as Glucose numbers it
        self._cutters: list[LoopCutter] = []
        self._propagations = 0

    def solve(
        self, search: Search, assume: Iterable[Literal] = (), work: float | None = None, **_: object
    ) -> Values | None:
        assumed = [each + 1 if each >= 0 else each for each in assume]
        limit = float("inf") if work is None else self.work + work
        while True:
            self._load(search)
            if self.work > limit:
                raise OutOfWorkError
            self._glucose.prop_budget(1 + int(min(_WORK_AT_ONCE, limit - self.work) * _PROPAGATIONS_A_WORK))
            # With this flag it releases Python's lock, and leaves Ctrl-C to Python.
            is_solved = self._glucose.solve_limited(assumed, expect_interrupt=True)
            before, self._propagations = self._propagations, self._glucose.accum_stats()["propagations"]
            self.work += (self._propagations - before + _PROPAGATIONS_A_CALL) / _PROPAGATIONS_A_WORK
            if is_solved is False:
                self.core = [each - 1 if each > 0 else each for each in self._glucose.get_core() or ()]
                return None
            if is_solved:
                values = Values(self._glucose.get_model())
                if not sum(cutter.cut(values) for cutter in self._cutters):
                    return values

    def prefer(self, literals: Iterable[Literal]) -> None:
        self._glucose.set_phases([each + 1 if each >= 0 else each for each in literals])

    def _load(self, search: Search) -> None:
        """Moves what is new in the model to Glucose. Unit clauses go first, as they shorten the rest."""
        model, add = self.model, self._glucose.add_clause
        search.checkpoint()
        while model.graphs:
            self._cutters.append(LoopCutter(model, model.graphs.pop()))
        while model.sums:
            model.clauses += sum_clauses(model, model.sums.pop())
        while model.exclusions:
            model.clauses += exclusion_clauses(model, model.exclusions.pop())
        if len(self._numbers) < 2 * model.size:
            for variable in range(len(self._numbers) // 2, model.size):
                self._numbers[variable], self._numbers[~variable] = variable + 1, ~variable
            add([1, model.size])  # so that a solution has a value for every variable
        number = self._numbers.__getitem__
        model.clauses.sort(key=lambda clause: len(clause) > 1)
        while model.clauses:
            for clause in model.clauses[:_CLAUSES_AT_ONCE]:
                add(map(number, clause))
            del model.clauses[:_CLAUSES_AT_ONCE]
            search.checkpoint()
