"""The setter's report on a tower."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial

from towerweave.reasoning.report import Report
from towerweave.solver.search import Search
from towerweave.tower.advice.findings import Findings
from towerweave.tower.advice.intent import keep_intent
from towerweave.tower.advice.no_solution import explain_none
from towerweave.tower.advice.one_solution import explain_one
from towerweave.tower.advice.several_solutions import explain_several
from towerweave.tower.model.layer import Clue
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.render.picture import layers_picture
from towerweave.tower.solve.space import Solution, TowerSpace


class TowerReport(Findings, Report[Tower, TowerAnswer, Clue]):
    def __init__(self, tower: Tower, search: Search) -> None:
        super().__init__(tower.layers, partial(layers_picture, tower.layers.values()), search)

    @cached_property
    def space(self) -> TowerSpace:
        return TowerSpace.of(self.puzzle, self.search)

    def begin(self, found: Sequence[TowerAnswer]) -> TowerAnswer | None:
        kept = keep_intent(self, self.space, bool(found), self.search) if self.puzzle.intent else None
        return kept.answer if kept else None

    def explain_none(self) -> None:
        explain_none(self, self.space, self.search)

    def explain_one(self, answer: TowerAnswer) -> None:
        explain_one(self, self.space, Solution(self.puzzle, answer), self.search)

    def explain_several(self, kept: TowerAnswer, rivals: Sequence[TowerAnswer]) -> None:
        others = [Solution(self.puzzle, each) for each in rivals]
        explain_several(self, self.space, Solution(self.puzzle, kept), others, self.search)
