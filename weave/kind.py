"""Weaves, as a kind of puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from towerweave.core.explanation import Step
from towerweave.core.handout import Handout
from towerweave.core.kind import Kind
from towerweave.core.paper import PaperOptions, Printable
from towerweave.core.playing import Playing
from towerweave.core.reports import Diagnosis, Hint, Remarks, Section
from towerweave.core.values import Fault
from towerweave.drawing.shapes import Drawing
from towerweave.files.tables import Table
from towerweave.solver.search import Search
from towerweave.weave import answers, checker, file
from towerweave.weave.handout import weave_handout
from towerweave.weave.model import Layout, Weave
from towerweave.weave.render import text
from towerweave.weave.weaving import Weaving

if TYPE_CHECKING:
    from towerweave.core.solids import SolidOptions, Solids
    from towerweave.core.workbench import Workbench


class WeaveKind(Kind[Weave, Layout]):
    is_playable = True

    def read(self, table: Table) -> Weave:
        return file.read_weave(table)

    def read_answer(self, puzzle: Weave, table: Table) -> Layout:
        return answers.read_answer(puzzle, table)

    def read_assembly(self, puzzle: Weave, text: str) -> dict[str, object]:
        """A strip goes by its name in the file, or by the one that is printed on it."""
        return weave_handout(puzzle).written_data(answers.read_assembly(puzzle, text))

    def faults(self, puzzle: Weave, answer: Layout) -> Iterable[Fault]:
        return checker.faults(puzzle, answer)

    def describe(self, puzzle: Weave, answer: Layout) -> list[Section]:
        return text.describe(puzzle, answer)

    def differences(self, puzzle: Weave, first: Layout, second: Layout) -> list[str]:
        return text.differences(puzzle, first, second)

    def answer_warnings(self, puzzle: Weave, answer: Layout) -> Iterable[str]:
        return text.answer_warnings(puzzle, answer)

    def solutions(self, puzzle: Weave, search: Search) -> Iterator[Layout]:
        from towerweave.weave.solve import solutions

        return solutions(puzzle, search)

    def remarks(self, puzzle: Weave, answers: Sequence[Layout], search: Search) -> Remarks:
        from towerweave.weave.advice.order_counts import remarks

        return remarks(puzzle, answers, search)

    def partial_faults(self, puzzle: Weave, table: Table, search: Search) -> list[Fault]:
        from towerweave.weave.advice.partial import partial_faults

        return partial_faults(puzzle, table.read(lambda each: answers.read_partial(puzzle, each)), search)

    def verify(self, puzzle: Weave, intended: Layout | None, search: Search) -> Diagnosis:
        from towerweave.weave.advice.verify import WeaveReport

        return WeaveReport(search).write(self, puzzle, intended)

    def hints(self, puzzle: Weave, answer: Layout, search: Search) -> list[Hint]:
        from towerweave.weave.advice.hints import hints

        return hints(puzzle, answer, search)

    def explain(self, puzzle: Weave, answer: Layout, start: Table | None, search: Search) -> Iterator[Step]:
        from towerweave.weave.advice.explain import steps

        so_far = start.read(lambda each: answers.read_partial(puzzle, each)) if start else None
        return steps(puzzle, answer, so_far, search)

    def picture(self, puzzle: Weave, answer: Layout | None = None, faults: Sequence[Fault] = ()) -> Drawing:
        from towerweave.weave.render.picture import picture

        return picture(puzzle, answer, faults)

    def printable(self, puzzle: Weave, options: PaperOptions) -> Printable:
        from towerweave.weave.render.paper import printable

        return printable(puzzle, options)

    def for_guests(self, puzzle: Weave) -> Handout[Weave, Layout]:
        return weave_handout(puzzle)

    def messages(self, puzzle: Weave, answer: Layout) -> Sequence[str]:
        return Weaving(puzzle, answer).message, puzzle.message or ""

    def solids(self, puzzle: Weave, options: SolidOptions) -> Solids:
        from towerweave.weave.render.solids import weave_solids

        return weave_solids(puzzle, options)

    def playing(self, puzzle: Weave) -> Playing[Layout]:
        from towerweave.weave.playing import WeavePlaying

        return WeavePlaying(puzzle)

    def workbench(self, puzzle: Weave) -> Workbench[Any, Layout]:
        from towerweave.weave.render.workbench import WeaveWorkbench

        return WeaveWorkbench(puzzle)


KIND = WeaveKind()
