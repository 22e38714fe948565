"""What a kind of puzzle provides. Commands reach puzzles through this alone.

A kind's methods import their modules late, so that each command loads only the libraries that it uses.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from towerweave.core.explanation import Step
from towerweave.core.handout import Handout
from towerweave.core.paper import PaperOptions, Printable
from towerweave.core.playing import Playing
from towerweave.core.reports import Diagnosis, Hint, Remarks, Section
from towerweave.core.values import Answer, Fault, Puzzle
from towerweave.drawing.shapes import Drawing
from towerweave.files.errors import InputError, Problem
from towerweave.files.tables import Table
from towerweave.solver.search import Search

if TYPE_CHECKING:
    from towerweave.core.solids import SolidOptions, Solids
    from towerweave.core.workbench import Workbench

P = TypeVar("P", bound=Puzzle)
A = TypeVar("A", bound=Answer)


class Kind(ABC, Generic[P, A]):
    is_playable = False  # whether it has `playing`

    @abstractmethod
    def read(self, table: Table) -> P | None:
        """The puzzle, or None once a problem is recorded. The caller reads `kind`, `format` and `title`."""

    def read_part(self, table: Table) -> P | None:
        """As `read`, of a file that needs only the part that a command was asked about."""
        return self.read(table)

    @abstractmethod
    def read_answer(self, puzzle: P, table: Table) -> A | None:
        """Records what is malformed as a problem; what is well formed but wrong is left to `faults`."""

    @abstractmethod
    def faults(self, puzzle: P, answer: A) -> Iterable[Fault]:
        """The checker. It states the rules a second time, and calls no solver."""

    @abstractmethod
    def solutions(self, puzzle: P, search: Search) -> Iterator[A]:
        """Each solution once, in a repeatable order. Running out is the proof that there are no more."""

    @abstractmethod
    def describe(self, puzzle: P, answer: A) -> list[Section]:
        """A right answer, for a terminal."""

    @abstractmethod
    def differences(self, puzzle: P, first: A, second: A) -> list[str]:
        """Where two right answers differ."""

    def remarks(self, puzzle: P, answers: Sequence[A], search: Search) -> Remarks:
        """What `solve` says besides. If the search is stopped, this leaves figures out and does not raise."""
        return Remarks()

    def answer_warnings(self, puzzle: P, answer: A) -> Iterable[str]:
        """What the setter should know of a right answer."""
        return ()

    @abstractmethod
    def picture(self, puzzle: P, answer: A | None = None, faults: Sequence[Fault] = ()) -> Drawing:
        """The whole puzzle laid flat in cell units, with an answer and its faults if given."""

    @abstractmethod
    def printable(self, puzzle: P, options: PaperOptions) -> Printable: ...

    def for_guests(self, puzzle: P) -> Handout[P, A]:
        """All that guests get, and the key and hints that go with it, is made of this one's `puzzle`."""
        return Handout(puzzle, puzzle)

    def with_answer_word(self, puzzle: P, answer: A, word: str) -> P:
        """The puzzle with letters on its parts or in its rules, by which the answer spells the word."""
        raise InputError(Problem("this puzzle has a message, and takes no --answer-word", puzzle.source))

    def messages(self, puzzle: P, answer: A) -> Sequence[str]:
        """What the answer spells by itself, and then what the setter meant it to."""
        return ()

    def solids(self, puzzle: P, options: SolidOptions) -> Solids:
        raise InputError(Problem("this puzzle is flat and has no solid parts; use print", puzzle.source))

    def workbench(self, puzzle: P) -> Workbench[Any, A] | None:
        """The parts in space and the moves on them; None for a flat puzzle, which `picture` shows."""
        return None

    def playing(self, puzzle: P) -> Playing[A]:
        raise InputError(Problem("only a tower or a weave is played in a browser; use print", puzzle.source))

    @abstractmethod
    def verify(self, puzzle: P, intended: A | None, search: Search) -> Diagnosis:
        """A search that is stopped gives the status "unknown", or leaves out what it had no time for."""

    def forced(self, puzzle: P, layer: str | None, intent: bool, search: Search) -> Diagnosis:
        """What all solutions share. Its details have `facts`, and whether they are `complete`."""
        raise InputError(
            Problem("forced takes a tower; verify says what other puzzles' solutions share", puzzle.source)
        )

    @abstractmethod
    def hints(self, puzzle: P, answer: A, search: Search) -> list[Hint]:
        """The ladder for a puzzle whose only solution is proven to be `answer`."""

    def parts(self, puzzle: P) -> Sequence[str]:
        """The names of those that have a ladder of hints to themselves."""
        return ()

    @abstractmethod
    def explain(self, puzzle: P, answer: A, start: Table | None, search: Search) -> Iterator[Step]:
        """The steps to the only solution, from nothing or from the partial answer in `start`.

        Raises `WrongStartError` if that does not agree with `answer`.
        """

    @abstractmethod
    def partial_faults(self, puzzle: P, table: Table, search: Search) -> list[Fault]:
        """Reads a partial answer with `table.read`; no faults if it can be completed, and no spoilers."""

    def read_assembly(self, puzzle: P, text: str) -> dict[str, object]:
        """What `--assembly` says, as the data of a partial answer."""
        raise InputError(Problem("this puzzle is flat and has no assembly", puzzle.source))
