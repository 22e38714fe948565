"""A search: many solves under one clock, with one way to stop and one to report progress.

`solve` returns None only with a proof. A search that is stopped raises instead, so no caller can
mistake "not found in time" for "there is none".
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import TypeVar

from towerweave.solver.model import Literal, Model, Values

T = TypeVar("T")
R = TypeVar("R")

_ONE_AT_A_TIME = 4
_BATCH_WORK = 5.0


class SearchStoppedError(Exception):
    """The time limit passed, or the search was cancelled."""


class OutOfWorkError(Exception):
    """One solve used up the `work` that its caller allowed it."""


class Search:
    def __init__(
        self,
        time_limit: float | None = None,
        workers: int | None = None,
        progress: Callable[[str], None] | None = None,
    ) -> None:
        self.workers = workers or _cores()
        self._deadline = None if time_limit is None else time.monotonic() + time_limit
        self._progress = progress
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Stops the search from any thread."""
        self._cancelled.set()

    def is_stopped(self) -> bool:
        return self._cancelled.is_set() or (self._deadline is not None and time.monotonic() > self._deadline)

    def checkpoint(self) -> None:
        """Long Python loops call this, so that they stop as promptly as CP-SAT does."""
        if self.is_stopped():
            raise SearchStoppedError

    def quietly(self) -> Search:
        """The same search, for a step whose own progress is not worth showing."""
        quiet = copy(self)
        quiet._progress = None
        return quiet

    def report(self, stage: str) -> None:
        if self._progress:
            self._progress(stage)

    def solve(
        self, model: Model, assume: Iterable[Literal] = (), work: float | None = None, **parameters: object
    ) -> Values | None:
        """A solution in which the assumed literals are true, or None if there is provably none.

        `work` caps CP-SAT's deterministic time, so that giving up happens alike on every machine.
        """
        from towerweave.solver import engine

        self.checkpoint()
        trial = model.copy()
        trial.require(assume)
        outcome = engine.run(trial, _capped(parameters, work), self.is_stopped)
        if outcome.values is None and not outcome.finished:
            self.checkpoint()
            raise SearchStoppedError if work is None else OutOfWorkError
        return outcome.values

    def distinct(
        self, model: Model, decisions: Sequence[Literal], work: float | None = None, **parameters: object
    ) -> Iterator[Values]:
        """Every solution that differs in `decisions`. Running out is the proof that there are no more.

        Each round forbids what was found and solves again. Rounds of a long listing take several at once.
        """
        model, found = model.copy(), 0
        while (first := self.solve(model, (), work, **parameters)) is not None:
            batch = [first] if found < _ONE_AT_A_TIME else [first, *self._some(model, 2 * found, parameters)]
            by_choice = {
                tuple(~each if values[each] else each for each in decisions): values for values in batch
            }
            for other_choice, values in by_choice.items():
                yield values
                model.clause(*other_choice)
            found += len(by_choice)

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

        This is far faster than `distinct`, but solutions that differ only in helper variables count too.
        """
        from towerweave.solver import engine

        self.checkpoint()
        finished = engine.run(model, _capped(parameters, work), self.is_stopped, wants_more).finished
        if not finished:
            self.checkpoint()
        return finished

    def map(self, job: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """Runs independent jobs on the workers. Results keep their order, so runs stay repeatable."""
        if self.workers == 1:
            return [job(item) for item in items]
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(self.workers) as pool:
            try:
                return list(pool.map(job, items))
            except (KeyboardInterrupt, SearchStoppedError):
                self.cancel()
                raise


def _capped(parameters: dict[str, object], work: float | None) -> dict[str, object]:
    return parameters if work is None else {**parameters, "max_deterministic_time": work}


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
