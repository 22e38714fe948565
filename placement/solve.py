"""The questions that the commands put to the solver."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from towerweave.geometry.places import Place
from towerweave.placement.constraints import Variables
from towerweave.placement.genre import Genre
from towerweave.placement.model import B, Filling, Marks
from towerweave.solver.model import Values
from towerweave.solver.search import OutOfWorkError, Search

T = TypeVar("T")

# Inprocessing tries thousands of guesses that it does not count as dead ends, and is slower here besides.
_PARAMETERS: dict[str, Any] = {"use_sat_inprocessing": False}
_BOUNDED_WORK = 5.0  # a backstop: the caps on dead ends are met long before


@dataclass(frozen=True)
class Solver(Generic[B]):
    genre: Genre[B]
    search: Search

    def solutions(self, board: B) -> Iterator[Filling]:
        layout = self._layout(board)
        return map(layout.filling, self.search.distinct(layout.model, layout.decisions, **_PARAMETERS))

    def completion(self, board: B, marks: Marks | None = None) -> Filling | None:
        """A solution of which all the marks are true, or None if there is provably none."""
        layout = self._layout(board)
        layout.require(marks or {})
        return self._solve(layout)

    def rival(self, board: B, marks: Marks) -> Filling | None:
        """A solution of which one of the marks is untrue, or None if there is provably none."""
        layout = self._layout(board)
        layout.forbid(marks)
        return self._solve(layout)

    def forces(self, board: B, marks: Marks, dead_ends: int) -> bool:
        """Whether the marks are proven true of every solution, with at most so many wrong guesses."""
        layout = self._layout(board)
        layout.forbid(marks)
        try:
            return self._solve(layout, _BOUNDED_WORK, max_number_of_conflicts=dead_ends) is None
        except OutOfWorkError:
            return False

    def any_solution(self, board: B, seed: int) -> Filling | None:
        """A solution that the seed picks, or None if none is found soon."""
        chance = {"random_seed": seed, "random_branches_ratio": 0.5, "random_polarity_ratio": 0.5}
        try:
            return self._solve(self._layout(board), _BOUNDED_WORK, **chance)
        except OutOfWorkError:
            return None

    def loose_cells(self, board: B, answer: Filling) -> list[Place]:
        """The cells in which some solution differs from this one."""
        firm = dict(answer.marks)
        while firm and (rival := self.rival(board, firm)):
            firm = {place: piece for place, piece in firm.items() if rival.marks[place] == piece}
        return [place for place in board.cells if place not in firm]

    def count(self, board: B, cap: int) -> int | None:
        """The number of solutions, or None if there are more than `cap`.

        Every genre's helper variables follow from the pieces, so no solution is met twice.
        """
        found = 0

        def wants_more(_: Values) -> bool:
            nonlocal found
            found += 1
            return found <= cap

        model = self._layout(board).model
        return found if self.search.enumerate(model, wants_more, None, **_PARAMETERS) else None

    def _solve(self, layout: Variables, work: float | None = None, **parameters: object) -> Filling | None:
        values = self.search.solve(layout.model, (), work, **_PARAMETERS, **parameters)
        return None if values is None else layout.filling(values)

    def _layout(self, board: B) -> Variables:
        layout = Variables(board, self.search)
        self.genre.constrain(board, layout)
        return layout


def pruned(items: Sequence[T], are_enough: Callable[[list[T]], bool]) -> list[T]:
    """Those of the items that cannot be spared. The earliest are the first to go.

    Items are dropped in runs that double after a success and halve after a failure, which saves most of
    the trials when few are needed.
    """
    kept: list[T] = []
    rest, run = list(items), 1
    while rest:
        run = min(run, len(rest))
        if are_enough(kept + rest[run:]):
            rest, run = rest[run:], run * 2
        elif run == 1:
            kept.append(rest.pop(0))
        else:
            run //= 2
    return kept
