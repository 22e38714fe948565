"""Other processes that share work which is all Python, and so gains nothing from threads."""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self, TypeVar

from towerweave.files.language import speaking, spoken
from towerweave.solver.search import Search

T = TypeVar("T")
R = TypeVar("R")

_POLL_SECONDS = 0.05


class Helpers:
    """The results do not depend on how many there are."""

    def __init__(self, workers: int, prepare: Callable[..., None], *arguments: Any) -> None:
        """Each helper first calls `prepare`. This process is one of the workers."""
        can_start = workers > 1 and not multiprocessing.current_process().daemon
        context = multiprocessing.get_context("spawn")
        self._pool = context.Pool(workers - 1, _start, (prepare, arguments)) if can_start else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.terminate()

    def map(self, work: Callable[[T, Search], R], items: Sequence[T], search: Search) -> list[R]:
        if self._pool is None:
            return [work(item, search) for item in items]
        others = self._pool.map_async(partial(_run, work, spoken()), items[1:], 1)
        first = work(items[0], search)
        while not others.ready():
            others.wait(_POLL_SECONDS)
            search.checkpoint()
        return [first, *others.get()]


def _start(prepare: Callable[..., None], arguments: Sequence[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process takes Ctrl-C, and ends the others
    prepare(*arguments)


def _run(work: Callable[[T, Search], R], language: str, item: T) -> R:
    with speaking(language):
        return work(item, Search(workers=1))
