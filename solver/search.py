"""A search: many solves under one clock, with one way to stop and one to report progress.

`solve` returns None only with a proof. A search that is stopped raises instead, so no caller can
mistake "not found in time" for "there is none".
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from contextvars import copy_context
from copy import copy
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from towerweave.solver.engine import Clock, OutOfWorkError, SearchStoppedError, Solver
from towerweave.solver.model import Literal, Model, Values

if TYPE_CHECKING:
    from towerweave.solver.cp_sat import CpSatSolver

__all__ = ["CP_SAT", "SAT", "OutOfWorkError", "Search", "SearchStoppedError", "Solver"]

SAT, CP_SAT = "sat", "cp-sat"

_ONE_AT_A_TIME = 4
_BATCH_WORK = 5.0


class Search(Clock):
    def __init__(
        self,
        time_limit: float | None = None,
        workers: int | None = None,
        progress: Callable[..., None] | None = None,
        memory: dict[object, Any] | None = None,
    ) -> None:
        """Kinds keep what they learn in `memory`. Hand it on to the next edit's search, one at a time."""
        super().__init__(time_limit)
        self.memory = {} if memory is None else memory
        self.workers = workers or _cores()
        self._progress = progress
        self.publish: Callable[[Any], None] = lambda finding: None  # shows a finding before the report ends
        self.is_confirming = False

    def quietly(self) -> Search:
        """The same search, for a step whose own progress is not worth showing."""
        quiet = copy(self)
        quiet._progress = None
        return quiet

    def forgetting(self) -> Search:
        """The same search, with a memory of its own."""
        other = copy(self)
        other.memory = {}
        return other

    def confirming(self) -> Search:
        """The same search, with each engine doing the other's work."""
        other = copy(self)
        other.is_confirming = True
        return other

    def report(self, stage: str, done: float | None = None) -> None:
        """`done` is the share of the whole task, where that is known."""
        if self._progress:
            self._progress(stage) if done is None else self._progress(stage, done)

    def together(self, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
        """On threads, so each job needs a solver of its own. The engines leave Python's lock free."""
        if min(self.workers, len(jobs)) < 2:
            return [job() for job in jobs]
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(self.workers - 1, "search") as pool:
            try:
                futures = [pool.submit(copy_context().run, job) for job in jobs[:-1]]
                own = {len(futures): jobs[-1]()}
                for index in reversed(range(len(futures))):  # this thread takes those that have not begun
                    if futures[index].cancel():
                        own[index] = jobs[index]()
                return [own[index] if index in own else futures[index].result() for index in range(len(jobs))]
            except BaseException:  # Ctrl-C reaches this thread alone
                self.cancel()
                raise

    def solver(self, model: Model, engine: str = SAT) -> Solver:
        if (engine == SAT) != self.is_confirming:
            from towerweave.solver.sat import SatSolver

            return SatSolver(model)
        return _cp_sat()(model)

    def solve(
        self, model: Model, assume: Iterable[Literal] = (), work: float | None = None, **parameters: object
    ) -> Values | None:
        """One solve by CP-SAT, as for `Solver.solve`."""
        return self.solver(model, CP_SAT).solve(self, assume, work, **parameters)

    def distinct(
        self,
        model: Model,
        decisions: Sequence[Literal],
        work: float | None = None,
        engine: str = CP_SAT,
        **parameters: object,
    ) -> Iterator[Values]:
        """Every solution that differs in `decisions`. Running out is the proof that there are no more.

        Each round forbids what was found. CP-SAT starts afresh each time, so its later rounds take several.
        """
        solver, found = self.solver(model, engine), 0
        starts_afresh = (engine == CP_SAT) != self.is_confirming
        while (first := solver.solve(self, (), work, **parameters)) is not None:
            batch = [first]
            if starts_afresh and found >= _ONE_AT_A_TIME:
                batch += self._some(solver.model, 2 * found, parameters)
            for denial, values in {tuple(values.denial(decisions)): values for values in batch}.items():
                yield values
                solver.model.clause(*denial)
                found += 1

    def _some(self, model: Model, most: int, parameters: dict[str, object]) -> list[Values]:
        found: list[Values] = []

        def keep(values: Values) -> bool:
            found.append(values)
            return len(found) < most

        with suppress(SearchStoppedError):  # what was found is still listed; the next solve raises
            self.enumerate(model, keep, _BATCH_WORK, **parameters)
        return found

    def enumerate(
        self,
        model: Model,
        wants_more: Callable[[Values], bool],
        work: float | None = None,
        **parameters: object,
    ) -> bool:
        """Passes on solutions until `wants_more` returns False; returns whether it saw them all.

        It is always CP-SAT's, and far faster than `distinct`, but solutions that differ only in helper
        variables count too.
        """
        return _cp_sat()(model).enumerate(self, wants_more, work, **parameters)


@cache
def _cp_sat() -> type[CpSatSolver]:
    """OR-Tools is loaded on another thread, as it aborts the process if Ctrl-C comes while it loads."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        pool.submit(import_module, "towerweave.solver.cp_sat").result()
    from towerweave.solver.cp_sat import CpSatSolver

    return CpSatSolver


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
