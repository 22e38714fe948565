"""What the engines have in common: how they are asked, and how they are stopped."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable
from typing import Protocol

from towerweave.solver.model import Literal, Model, Values


class SearchStoppedError(Exception):
    """The time limit passed, or the search was cancelled."""


class OutOfWorkError(Exception):
    """One solve used up the `work` that its caller allowed it."""


class Clock:
    def __init__(self, time_limit: float | None = None) -> None:
        self._deadline = None if time_limit is None else time.monotonic() + time_limit
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Stops the search from any thread."""
        self._cancelled.set()

    def is_stopped(self) -> bool:
        return self._cancelled.is_set() or (self._deadline is not None and time.monotonic() > self._deadline)

    def checkpoint(self) -> None:
        """Long Python loops call this, so that they stop as promptly as the engines do."""
        if self.is_stopped():
            raise SearchStoppedError


class Solver(Protocol):
    """An engine with its own copy of a model. What is added to that copy counts from the next solve on."""

    model: Model
    core: list[Literal]  # after a solve that found nothing: assumed literals that are enough for that
    work: float  # done so far. It is a count, and so the same on every machine; 1 is very roughly a second

    def solve(
        self, clock: Clock, assume: Iterable[Literal] = (), work: float | None = None, **parameters: object
    ) -> Values | None:
        """A solution in which the assumed literals are true, or None if there is provably none.

        After `work` it raises `OutOfWorkError`. The `parameters` are CP-SAT's.
        """

    def prefer(self, literals: Iterable[Literal]) -> None:
        """Makes the next solve try these first."""
