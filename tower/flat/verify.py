"""The setter's report on a flat puzzle: the clues to blame, a clue to add, or the clues that could go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import dist

from towerweave.core.explanation import TRIAL_LEVEL
from towerweave.drawing import palette
from towerweave.files.grids import EMPTY
from towerweave.geometry.places import Place, place_name
from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.report import Report
from towerweave.solver.model import Values
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.advice.findings import Findings
from towerweave.tower.advice.one_solution import add_grade, can_explain
from towerweave.tower.flat.checker import trail_of
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import numbered_drawing
from towerweave.tower.flat.solve import FlatSpace, step_facts
from towerweave.tower.flat.text import describe, differing_places
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.facts import Statement, clues_in
from towerweave.tower.model.layer import Clue
from towerweave.tower.render.drawing import PATH_WIDTH

_WORK = 4.0  # for each solve after the verdict
_CELLS_TRIED, _CLUES_TRIED = 40, 8  # for a clue to add


class FlatReport(Findings, Report[FlatPuzzle, FlatAnswer, Clue]):
    def __init__(self, puzzle: FlatPuzzle, search: Search) -> None:
        super().__init__(
            {GRID: puzzle.layer},
            lambda under, over: numbered_drawing(puzzle, under[GRID]).plus(over[GRID]),
            search,
        )

    def explain_none(self) -> None:
        reasoner = self._reasoner(self.puzzle)
        self.add_conflict(conflict := clues_in(reasoner.conflict(reasoner.given)))
        if not conflict:
            self.add(
                "No clue is to blame", ["Look at the grid itself: its size, any ice, and the path's ends."]
            )

    def explain_one(self, answer: FlatAnswer) -> None:
        self._show(answer, describe(self.puzzle, answer).title)
        if can_explain(self) and (steps := list(self.kind.explain(self.puzzle, answer, None, self.search))):
            add_grade(self, steps, [GRID] * (steps[0].level < TRIAL_LEVEL))
        reasoner = self._reasoner(self.puzzle)
        self.find_spare(reasoner, [clues_in(reasoner.given)], step_facts(answer.links))

    def explain_several(self, kept: FlatAnswer, rivals: Sequence[FlatAnswer]) -> None:
        self.draw("rival", {GRID: trail_of(self.puzzle, rivals[0].path)}, palette.RIVAL, 2 * PATH_WIDTH)
        self._show(kept, "The solution to keep")
        self.add_rival(kept, rivals[0])
        self.search.report("looking for a clue to add")
        options = list(islice(_telling_clues(self.puzzle, kept, rivals[0]), _CLUES_TRIED))
        if not options:
            self.details["suggestion"] = None
            self.add("A clue to add", ["No one clue there tells them apart."])
            return
        enough = next((option for option in options if self._leaves_only(kept, *option)), None)
        cell, clue = enough or options[0]
        self.details["suggestion"] = {"cell": place_name(cell), "clue": clue, "unique": bool(enough)}
        effect = "Then the puzzle is unique" if enough else "That rules out this rival, but may leave others"
        self.add("A clue to add", [f"Write {clue} at {place_name(cell)}. {effect}."])
        self.frame(f"write {clue} here", [(GRID, cell)], palette.FAULT)

    def _leaves_only(self, kept: FlatAnswer, cell: Place, clue: str) -> bool:
        changed = replace(self.puzzle, layer=self.puzzle.layer.with_clues({cell: clue}))
        with suppress(OutOfWorkError):
            return self._reasoner(changed).rival(step_facts(kept.links)) is None
        return False

    def _reasoner(self, puzzle: FlatPuzzle) -> Reasoner[Statement, Values]:
        space = FlatSpace(puzzle, self.search)
        return Reasoner(space, space.clues, self.search, _WORK)

    def _show(self, answer: FlatAnswer, title: str) -> None:
        self.draw("solution", {GRID: trail_of(self.puzzle, answer.path)}, palette.PATH)
        self.add(title, describe(self.puzzle, answer).lines, is_diagram=True)


def _telling_clues(puzzle: FlatPuzzle, kept: FlatAnswer, rival: FlatAnswer) -> Iterator[tuple[Place, str]]:
    """Each cell with a further mark in it that the kept answer obeys, and the rival does not."""
    layer, places = puzzle.layer, differing_places(kept, rival)[:_CELLS_TRIED]
    marks = layer.rule.marks or layer.rule.palette
    trails = [trail_of(puzzle, answer.path) for answer in (kept, rival)]
    for cell in (cell for cell in layer.surface.cells if any(dist(cell, place) < 1.5 for place in places)):
        for clue in filter(
            None, (layer.rule.read_clue(layer.clue(cell).strip(EMPTY) + mark) for mark in marks)
        ):
            changed = layer.with_clues({cell: clue})
            if [any(layer_faults(changed, trail)) for trail in trails] == [False, True]:
                yield cell, clue
