"""The generator's searches. They give up after a fixed amount of work, and so alike on every machine."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random

from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.layer import Layer

_USUAL_PLACES = 48


def scaled(amount: float, layer: Layer) -> float:
    """An amount that suits a usual floor, raised for a larger layer."""
    return amount * max(1, len(layer.open_places) / _USUAL_PLACES)


class NumberedStage(Search):
    """A part of `search`, which stops with it and numbers its reports."""

    def __init__(self, search: Search, number: str) -> None:
        super().__init__(workers=1, progress=lambda text: search.report(f"{number} {text}"))
        self._search = search

    def is_stopped(self) -> bool:
        return self._search.is_stopped()


class LimitedSearch(Search):
    """It stops when `search` does, and raises `OutOfWorkError` where it gives up.

    It has one worker and reads no clock, so a seed takes the same course everywhere.
    """

    def __init__(self, search: Search, work: float, random: Random | None = None) -> None:
        """With `random`, `solve` picks its solution at random."""
        super().__init__(workers=1)
        self._search, self._work, self._random = search, work, random

    def is_stopped(self) -> bool:
        return self._search.is_stopped()

    def solve(
        self, model: Model, assume: Iterable[Literal] = (), work: float | None = None, **parameters: object
    ) -> Values | None:
        if self._random:
            parameters |= {
                "random_seed": self._random.randrange(2**30),
                "random_branches_ratio": 0.05,
                "random_polarity_ratio": 0.2,
            }
        return super().solve(model, assume, work or self._work, **parameters)

    def enumerate(
        self,
        model: Model,
        wants_more: Callable[[Values], bool],
        work: float | None = None,
        **parameters: object,
    ) -> bool:
        is_hungry = True

        def relay(values: Values) -> bool:
            nonlocal is_hungry
            is_hungry = wants_more(values)
            return is_hungry

        saw_all = super().enumerate(model, relay, work or self._work, **parameters)
        if is_hungry and not saw_all:
            raise OutOfWorkError
        return saw_all
