"""Flat puzzles, as the commands see them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from towerweave.core.explanation import Step
from towerweave.core.kind import Kind
from towerweave.core.paper import PaperOptions, Printable
from towerweave.core.reports import Diagnosis, Hint, Section
from towerweave.core.values import Fault
from towerweave.drawing.shapes import Drawing
from towerweave.files.tables import Table
from towerweave.solver.search import Search
from towerweave.tower.flat import answers, solve, text
from towerweave.tower.flat.checker import flat_faults
from towerweave.tower.flat.model import FlatAnswer, FlatPuzzle
from towerweave.tower.flat.paper import flat_printable, with_answer_word
from towerweave.tower.flat.partial import partial_faults
from towerweave.tower.flat.picture import flat_picture


class FlatKind(Kind[FlatPuzzle, FlatAnswer]):
    def read(self, table: Table) -> None:
        table.complain("a flat puzzle has no file; give its address instead", "kind")

    def read_answer(self, puzzle: FlatPuzzle, table: Table) -> FlatAnswer:
        return answers.read_answer(table)

    def faults(self, puzzle: FlatPuzzle, answer: FlatAnswer) -> Iterable[Fault]:
        return flat_faults(puzzle, answer)

    def solutions(self, puzzle: FlatPuzzle, search: Search) -> Iterator[FlatAnswer]:
        return solve.solutions(puzzle, search)

    def describe(self, puzzle: FlatPuzzle, answer: FlatAnswer) -> list[Section]:
        return [text.describe(puzzle, answer), *puzzle.word_code.sections]

    def differences(self, puzzle: FlatPuzzle, first: FlatAnswer, second: FlatAnswer) -> list[str]:
        return text.differences(puzzle, first, second)

    def picture(
        self, puzzle: FlatPuzzle, answer: FlatAnswer | None = None, faults: Sequence[Fault] = ()
    ) -> Drawing:
        return flat_picture(puzzle, answer, faults)

    def printable(self, puzzle: FlatPuzzle, options: PaperOptions) -> Printable:
        return flat_printable(puzzle, options)

    def with_answer_word(self, puzzle: FlatPuzzle, answer: FlatAnswer, word: str) -> FlatPuzzle:
        return with_answer_word(puzzle, answer, word)

    def verify(self, puzzle: FlatPuzzle, intended: FlatAnswer | None, search: Search) -> Diagnosis:
        from towerweave.tower.flat.verify import FlatReport

        return FlatReport(puzzle, search).write(self, puzzle, intended)

    def hints(self, puzzle: FlatPuzzle, answer: FlatAnswer, search: Search) -> list[Hint]:
        from towerweave.tower.flat.hints import hints

        return hints(puzzle, answer, search)

    def explain(
        self, puzzle: FlatPuzzle, answer: FlatAnswer, start: Table | None, search: Search
    ) -> Iterator[Step]:
        from towerweave.tower.flat.explain import flat_steps

        yield from flat_steps(puzzle, answer, start.read(answers.read_stretches) if start else (), search)

    def partial_faults(self, puzzle: FlatPuzzle, table: Table, search: Search) -> list[Fault]:
        return partial_faults(puzzle, table.read(answers.read_stretches), search)


KIND = FlatKind()
