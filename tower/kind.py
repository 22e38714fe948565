"""Towers, as the commands see them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from towerweave.core.explanation import Step
from towerweave.core.handout import Handout
from towerweave.core.kind import Kind
from towerweave.core.paper import PaperOptions, Printable
from towerweave.core.playing import Playing
from towerweave.core.reports import Diagnosis, Hint, Section
from towerweave.core.values import Fault
from towerweave.drawing.shapes import Drawing
from towerweave.files.tables import Table
from towerweave.solver.search import Search
from towerweave.tower.files import answers
from towerweave.tower.files.handout import tower_handout
from towerweave.tower.files.read import read_tower
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.tower import Tower, TowerAnswer

if TYPE_CHECKING:
    from towerweave.core.solids import SolidOptions, Solids
    from towerweave.core.workbench import Workbench


class TowerKind(Kind[Tower, TowerAnswer]):
    is_playable = True

    def read(self, table: Table) -> Tower | None:
        return read_tower(table)

    def read_part(self, table: Table) -> Tower | None:
        return read_tower(table, is_whole=False)

    def read_answer(self, puzzle: Tower, table: Table) -> TowerAnswer:
        return answers.read_answer(puzzle, table)

    def read_assembly(self, puzzle: Tower, text: str) -> dict[str, object]:
        return answers.assembly_data(puzzle, text)

    def faults(self, puzzle: Tower, answer: TowerAnswer) -> Iterable[Fault]:
        return tower_faults(puzzle, answer)

    def solutions(self, puzzle: Tower, search: Search) -> Iterator[TowerAnswer]:
        from towerweave.tower.solve.space import TowerSpace

        return TowerSpace.of(puzzle, search).answers(search)

    def describe(self, puzzle: Tower, answer: TowerAnswer) -> list[Section]:
        from towerweave.tower.render.text import describe

        return describe(puzzle, answer)

    def differences(self, puzzle: Tower, first: TowerAnswer, second: TowerAnswer) -> list[str]:
        from towerweave.tower.render.text import differences

        return differences(puzzle, first, second)

    def picture(
        self, puzzle: Tower, answer: TowerAnswer | None = None, faults: Sequence[Fault] = ()
    ) -> Drawing:
        from towerweave.tower.render.picture import tower_picture

        return tower_picture(puzzle, answer, faults)

    def printable(self, puzzle: Tower, options: PaperOptions) -> Printable:
        from towerweave.tower.render.paper.printable import tower_printable

        return tower_printable(puzzle, options)

    def for_guests(self, puzzle: Tower) -> Handout[Tower, TowerAnswer]:
        return tower_handout(puzzle)

    def with_answer_word(self, puzzle: Tower, answer: TowerAnswer, word: str) -> Tower:
        from towerweave.tower.model.answer_word import with_answer_word

        return with_answer_word(puzzle, answer, word)

    def solids(self, puzzle: Tower, options: SolidOptions) -> Solids:
        from towerweave.tower.render.solids.parts import tower_solids

        return tower_solids(puzzle, options)

    def playing(self, puzzle: Tower) -> Playing[TowerAnswer]:
        from towerweave.tower.render.web.playing import TowerPlaying

        return TowerPlaying(puzzle)

    def workbench(self, puzzle: Tower) -> Workbench[Any, TowerAnswer]:
        from towerweave.tower.render.scene.workbench import TowerWorkbench

        return TowerWorkbench(puzzle)

    def verify(self, puzzle: Tower, intended: TowerAnswer | None, search: Search) -> Diagnosis:
        from towerweave.tower.advice.verify import TowerReport

        return TowerReport(puzzle, search).write(self, puzzle, intended)

    def forced(self, puzzle: Tower, layer: str | None, intent: bool, search: Search) -> Diagnosis:
        from towerweave.tower.advice.forced import forced_report

        return forced_report(puzzle, layer, intent, search)

    def hints(self, puzzle: Tower, answer: TowerAnswer, search: Search) -> list[Hint]:
        from towerweave.tower.advice.hints import hints

        return hints(puzzle, answer, search)

    def parts(self, puzzle: Tower) -> Sequence[str]:
        return list(puzzle.layers)

    def explain(
        self, puzzle: Tower, answer: TowerAnswer, start: Table | None, search: Search
    ) -> Iterator[Step]:
        from towerweave.tower.explain.steps import tower_steps

        facts = start.read(lambda each: answers.read_partial(puzzle, each)) if start else ()
        return tower_steps(puzzle, answer, facts, search)

    def partial_faults(self, puzzle: Tower, table: Table, search: Search) -> list[Fault]:
        from towerweave.tower.advice.partial import partial_faults

        return partial_faults(puzzle, table.read(lambda each: answers.read_partial(puzzle, each)), search)


KIND = TowerKind()
