"""The setter's report on a flat puzzle: the clues to blame, a clue to add, or the clues that could go."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import dist
from typing import Any

from towerweave.core.reports import Diagnosis, Remarks, Section
from towerweave.core.values import Status
from towerweave.drawing import palette
from towerweave.drawing.legend import FRAME, LINE, Key, with_legend
from towerweave.drawing.shapes import Colour, Shape
from towerweave.files.prose import listed
from towerweave.geometry.places import Place, place_name
from towerweave.solver.cores import contradiction
from towerweave.solver.search import OutOfWorkError, Search, SearchStoppedError
from towerweave.tower.checker import layer_faults
from towerweave.tower.flat.checker import checked, flat_faults, trail_of
from towerweave.tower.flat.model import GRID, FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import cell_frames, numbered_drawing, path_shapes
from towerweave.tower.flat.solve import solution, solutions
from towerweave.tower.flat.text import describe, difference, differing_places
from towerweave.tower.layer import Clue
from towerweave.tower.render.drawing import PATH_WIDTH

_WORK = 4.0  # for each solve after the verdict
_CELLS_TRIED, _CLUES_TRIED = 40, 8  # for a clue to add
_NUMBERS = ("0", "1", "2", "3", "4")


def verify(puzzle: FlatPuzzle, intended: FlatAnswer | None, search: Search) -> Diagnosis:
    report = _Report(puzzle, search)
    if intended and (faults := flat_faults(puzzle, intended)):
        report.add("The intended answer is wrong", map(str, faults))
        report.details["answer_faults"] = [fault.to_json() for fault in faults]
        intended = None
    with suppress(SearchStoppedError):
        answers = [checked(puzzle, answer) for answer in islice(solutions(puzzle, search), 2)]
        if not answers:
            report.explain_none()
        elif len(answers) == 1:
            report.explain_one(answers[0])
        else:
            kept = intended or answers[0]
            report.explain_several(kept, next(each for each in answers if set(each.links) != set(kept.links)))
    return report.diagnosis()


class _Report:
    """It grows as the search goes on, so that a search that is stopped loses none of it."""

    def __init__(self, puzzle: FlatPuzzle, search: Search) -> None:
        self.details: dict[str, Any] = {}
        self._puzzle, self._search = puzzle, search
        self._clues = puzzle.layer.rule.removable(puzzle.layer)
        self._status: Status = "unknown"
        self._sections: list[Section] = []
        self._shapes: list[Shape] = []
        self._legend: list[Key] = []

    def add(self, title: str, lines: Iterable[str]) -> None:
        self._sections.append(Section(title, tuple(lines)))

    def diagnosis(self) -> Diagnosis:
        picture = with_legend(numbered_drawing(self._puzzle, self._shapes), self._legend)
        return Diagnosis(self._status, Remarks(tuple(self._sections), self.details), picture)

    def explain_none(self) -> None:
        def is_impossible(kept: Sequence[Clue]) -> bool:
            with suppress(OutOfWorkError):
                return solution(self._puzzle.keeping(kept), self._search, work=_WORK) is None
            return False

        self._status = "none"
        self._search.report("narrowing down the clues")
        core = contradiction(self._clues, is_impossible)
        self._add_clues("contradiction", "Clues that contradict one another", core, palette.FAULT)
        if not core:
            self.add(
                "No clue is to blame", ["Look at the grid itself: its size, any ice, and the path's ends."]
            )

    def explain_one(self, answer: FlatAnswer) -> None:
        is_needed: dict[Clue, bool | None] = {}

        def judge(clue: Clue) -> None:
            self._search.report(f"trying without each clue, {len(is_needed)} of {len(self._clues)}")
            is_needed[clue] = self._has_rival(self._puzzle.keeping(set(self._clues) - {clue}), answer)

        self._status = "unique"
        self._draw("solution", answer, palette.PATH, PATH_WIDTH)
        self._sections.append(describe(self._puzzle, answer))
        try:
            self._search.map(judge, self._clues)
        finally:
            spare = [clue for clue in self._clues if is_needed.get(clue) is False]
            undecided = [clue for clue in self._clues if is_needed.get(clue) is None]
            self._add_clues("spare", "Clues that could go, each on its own", spare, palette.BLUE)
            self._add_clues("undecided", "Clues that were not decided", undecided, palette.GRID)
        if not (spare or undecided):
            self.add("Clues that could go", ["None."])

    def explain_several(self, kept: FlatAnswer, rival: FlatAnswer) -> None:
        self._status = "multiple"
        self._draw("rival", rival, palette.RIVAL, 2 * PATH_WIDTH)
        self._draw("solution", kept, palette.PATH, PATH_WIDTH)
        self._sections.append(replace(describe(self._puzzle, kept), title="The solution to keep"))
        self.details["differences"] = [difference(self._puzzle, kept, rival)]
        self.add("Where a rival differs", self.details["differences"])

        self._search.report("looking for a clue to add")
        options = list(islice(_telling_clues(self._puzzle, kept, rival), _CLUES_TRIED))
        if not options:
            self.details["suggestion"] = None
            self.add("A clue to add", ["No one clue there tells them apart."])
            return
        enough = next(
            (each for each in options if self._has_rival(_with(self._puzzle, *each), kept) is False), None
        )
        cell, clue = enough or options[0]
        self.details["suggestion"] = {"cell": place_name(cell), "clue": clue, "unique": bool(enough)}
        effect = "Then the puzzle is unique" if enough else "That rules out this rival, but may leave others"
        self.add("A clue to add", [f"Write {clue} at {place_name(cell)}. {effect}."])
        self._frame(f"write {clue} here", [cell], palette.FAULT)

    def _has_rival(self, puzzle: FlatPuzzle, answer: FlatAnswer) -> bool | None:
        """None if that is too hard to tell. No solution has all the steps of another."""
        with suppress(OutOfWorkError):
            return solution(puzzle, self._search, lacking=answer.links, work=_WORK) is not None
        return None

    def _draw(self, key: str, answer: FlatAnswer, colour: Colour, width: float) -> None:
        self.details[key] = answer.to_json()
        self._shapes += path_shapes(self._puzzle, answer, colour, width)
        self._legend.append(Key(LINE, colour, key))

    def _frame(self, meaning: str, cells: Iterable[Place], colour: Colour) -> None:
        self._shapes += cell_frames(self._puzzle, cells, colour)
        self._legend.append(Key(FRAME, colour, meaning))

    def _add_clues(self, key: str, title: str, clues: Sequence[Clue], colour: Colour) -> None:
        named = [(list(map(place_name, clue.cells)), clue.mark) for clue in clues]
        self.details[key] = [{"layer": GRID, "cells": cells, "mark": mark} for cells, mark in named]
        if clues:
            self.add(title, [listed((f"{'+'.join(cells)} ({mark})" for cells, mark in named), len(named))])
            self._frame(title, (cell for clue in clues for cell in clue.cells), colour)


def _telling_clues(puzzle: FlatPuzzle, kept: FlatAnswer, rival: FlatAnswer) -> Iterator[tuple[Place, str]]:
    """Each cell with a further mark in it that the kept answer obeys, and the rival does not."""
    layer, places = puzzle.layer, differing_places(kept, rival)[:_CELLS_TRIED]
    marks = layer.rule.marks or _NUMBERS
    trails = [trail_of(puzzle, answer.path) for answer in (kept, rival)]
    for cell in (cell for cell in layer.surface.cells if any(dist(cell, place) < 1.5 for place in places)):
        for clue in filter(None, (layer.rule.read_clue(layer.clued.get(cell, "") + mark) for mark in marks)):
            changed = layer.with_clues({cell: clue})
            if [any(layer_faults(changed, trail)) for trail in trails] == [False, True]:
                yield cell, clue


def _with(puzzle: FlatPuzzle, cell: Place, clue: str) -> FlatPuzzle:
    return replace(puzzle, layer=puzzle.layer.with_clues({cell: clue}))
