"""The questions that the commands put to the solver."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from towerweave.geometry.places import Place
from towerweave.placement.constraints import Variables
from towerweave.placement.genre import Genre
from towerweave.placement.model import B, BoardClue, Filling, Mark, Marks
from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.rebuilt import Found, RebuiltSpace
from towerweave.solver.model import Values
from towerweave.solver.search import OutOfWorkError, Search

Statement = BoardClue | tuple[Place, Mark]  # a clue, or the fact that a cell shows a mark

# Inprocessing tries thousands of guesses that it does not count as dead ends, and is slower here besides.
_PARAMETERS: dict[str, Any] = {"use_sat_inprocessing": False}
_BOUNDED_WORK = 5.0  # a backstop: the caps on dead ends are met long before


@dataclass(frozen=True)
class Solver(Generic[B]):
    genre: Genre[B]
    search: Search

    def solutions(self, board: B) -> Iterator[Filling]:
        layout = _layout(self.genre, board, self.search)
        return map(layout.filling, self.search.distinct(layout.model, layout.decisions, **_PARAMETERS))

    def reasoner(
        self, board: B, dead_ends: int | None = None
    ) -> Reasoner[Statement, Found[Statement, Filling]]:
        """With `dead_ends`, a query runs out of work after so many wrong guesses."""
        work = None if dead_ends is None else _BOUNDED_WORK
        return Reasoner(_BoardSpace(self.genre, board, dead_ends), board.clues, self.search, work)

    def forces(self, board: B, marks: Marks, dead_ends: int) -> bool:
        """Whether the marks are proven true of every solution, with at most so many wrong guesses."""
        try:
            return self.reasoner(board, dead_ends).rival(marks.items()) is None
        except OutOfWorkError:
            return False

    def any_solution(self, board: B, seed: int) -> Filling | None:
        """A solution that the seed picks, or None if none is found soon."""
        chance = {"random_seed": seed, "random_branches_ratio": 0.5, "random_polarity_ratio": 0.5}
        layout = _layout(self.genre, board, self.search)
        try:
            values = self.search.solve(layout.model, (), _BOUNDED_WORK, **_PARAMETERS, **chance)
        except OutOfWorkError:
            return None
        return None if values is None else layout.filling(values)

    def count(self, board: B, cap: int) -> int | None:
        """The number of solutions, or None if there are more than `cap`.

        Every genre's helper variables follow from the pieces, so no solution is met twice.
        """
        found = 0

        def wants_more(_: Values) -> bool:
            nonlocal found
            found += 1
            return found <= cap

        model = _layout(self.genre, board, self.search).model
        return found if self.search.enumerate(model, wants_more, None, **_PARAMETERS) else None


class _BoardSpace(RebuiltSpace[Statement, Filling], Generic[B]):
    """Each query starts afresh, so its count of wrong guesses says how hard it is for a person."""

    def __init__(self, genre: Genre[B], board: B, dead_ends: int | None) -> None:
        super().__init__()
        self._genre, self._board = genre, board
        self._parameters = _PARAMETERS | ({} if dead_ends is None else {"max_number_of_conflicts": dead_ends})

    def solve(
        self,
        holds: Sequence[Statement],
        breaks: Sequence[Statement] | None,
        search: Search,
        work: float | None,
    ) -> Filling | None:
        board = self._board.keeping(clues_among(holds))
        layout = _layout(self._genre, board, search)
        layout.require(marks_among(holds))
        if breaks is not None:
            layout.forbid(marks_among(breaks))
        values = search.solve(layout.model, (), work, **self._parameters)
        return None if values is None else layout.filling(values)

    def shows(self, answer: Filling, statement: Statement) -> bool:
        return isinstance(statement, tuple) and statement[1] in self._board.marks_of(
            answer.marks[statement[0]]
        )


def clues_among(statements: Iterable[Statement]) -> list[BoardClue]:
    return [each for each in statements if not isinstance(each, tuple)]


def marks_among(statements: Iterable[Statement]) -> Marks:
    return dict(each for each in statements if isinstance(each, tuple))


def _layout(genre: Genre[B], board: B, search: Search) -> Variables:
    layout = Variables(board, search)
    genre.constrain(board, layout)
    return layout
