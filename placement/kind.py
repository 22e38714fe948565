"""The kind of puzzle that any genre makes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from towerweave.core.explanation import Step, WrongStartError, key_rungs
from towerweave.core.kind import Kind
from towerweave.core.paper import PaperOptions, Printable
from towerweave.core.reports import Diagnosis, Hint, Section
from towerweave.core.values import Fault
from towerweave.core.word_code import word_code
from towerweave.drawing.shapes import Drawing
from towerweave.files.language import marked, tr
from towerweave.files.tables import Table
from towerweave.placement import checker, text
from towerweave.placement.explain.steps import steps
from towerweave.placement.file import read_filling
from towerweave.placement.genre import Genre
from towerweave.placement.model import B, Filling
from towerweave.placement.paper import printable
from towerweave.placement.picture import picture
from towerweave.placement.solve import Solver
from towerweave.placement.verify import BoardReport
from towerweave.solver.search import Search


class PlacementKind(Kind[B, Filling]):
    def __init__(self, genre: Genre[B]) -> None:
        self.genre = genre

    def read(self, table: Table) -> B | None:
        board = self.genre.read(table)
        if board:
            for fault in self.genre.faults(board, board.settled):
                table.warn(f"the givens break a rule: {fault}", "grid")
        return board

    def read_answer(self, puzzle: B, table: Table) -> Filling | None:
        return read_filling(puzzle, table)

    def faults(self, puzzle: B, answer: Filling) -> Iterable[Fault]:
        return checker.faults(self.genre, puzzle, answer)

    def partial_faults(self, puzzle: B, table: Table, search: Search) -> list[Fault]:
        filling = table.read(partial(read_filling, puzzle))
        faults = list(checker.faults(self.genre, puzzle, filling, partial=True))
        if faults or Solver(self.genre, search).reasoner(puzzle).assuming(filling.marks.items()).solution():
            return faults
        return [Fault("dead-end", "no rule is broken yet, but the grid cannot be completed from here")]

    def solutions(self, puzzle: B, search: Search) -> Iterator[Filling]:
        return Solver(self.genre, search).solutions(puzzle)

    def describe(self, puzzle: B, answer: Filling) -> list[Section]:
        return [text.grid_section(puzzle, answer), *puzzle.word_code.sections]

    def differences(self, puzzle: B, first: Filling, second: Filling) -> list[str]:
        return text.differences(puzzle, first, second)

    def picture(self, puzzle: B, answer: Filling | None = None, faults: Sequence[Fault] = ()) -> Drawing:
        return picture(self.genre.art, puzzle, answer, faults)

    def printable(self, puzzle: B, options: PaperOptions) -> Printable:
        return printable(self.genre.art, puzzle, options)

    def with_answer_word(self, puzzle: B, answer: Filling, word: str) -> B:
        def told(piece: str) -> str:
            """A playing card goes by its rank, or each line would list the whole deck."""
            return puzzle.words(puzzle.marks_of(piece)[:2][-1])

        choices = list(dict.fromkeys(map(told, (*puzzle.fillers, *puzzle.to_place))))
        places = {at: (told(piece), choices) for at, piece in answer.marks.items() if at not in puzzle.marks}
        reading = tr("Once the grid is solved, each line gives one letter, by what lies in its cell.")
        return replace(puzzle, word_code=word_code(word, reading, places))

    def verify(self, puzzle: B, intended: Filling | None, search: Search) -> Diagnosis:
        return BoardReport(Solver(self.genre, search)).write(self, puzzle, intended)

    def hints(self, puzzle: B, answer: Filling, search: Search) -> list[Hint]:
        rows = (
            " ".join(puzzle.label(answer.marks[place]) for place in lane.places)
            for lane in puzzle.lanes
            if lane.is_row and lane.places
        )
        whole = Hint(
            tr("The answer"), tr("Row by row: {list}.", list=" / ".join(rows)), self.picture(puzzle, answer)
        )
        return [*key_rungs(list(self.explain(puzzle, answer, None, search))), whole]

    def explain(self, puzzle: B, answer: Filling, start: Table | None, search: Search) -> Iterator[Step]:
        so_far = start.read(partial(read_filling, puzzle)) if start else Filling(puzzle.grid)
        if list(map(len, so_far.grid)) != list(map(len, puzzle.grid)):
            raise WrongStartError(tr("There is a mistake: the grid is not the size of the puzzle's."))
        for (r, c), mark in so_far.marks.items():
            if (r, c) not in answer.marks or mark not in puzzle.marks_of(answer.marks[r, c]):
                mistake = marked("There is a mistake: {piece} does not belong in row {row}, column {column}.")
                raise WrongStartError(tr(mistake, piece=puzzle.words(mark), row=r + 1, column=c + 1))
        return steps(self.genre, puzzle, answer.marks, so_far.marks, search)
