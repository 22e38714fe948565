"""The setter's report: the verdict, and what to change.

| the puzzle has | the report names |
|---|---|
| no solution | clues that cannot all hold |
| one | the clues that could go |
| several | the cells in doubt, and givens that would settle them |
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import factorial, prod
from typing import Any, Generic

from towerweave.core.reports import Diagnosis, Remarks, Section
from towerweave.core.values import Fault, Status, vouch
from towerweave.drawing import palette
from towerweave.drawing.legend import FRAME, NOTE, TINT, Key, with_heading, with_legend
from towerweave.drawing.shapes import Drawing, Line, Role
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import Place, parse_place, place_name
from towerweave.placement import checker
from towerweave.placement.model import B, BoardClue, Filling, Given
from towerweave.placement.picture import HIGHLIGHT_TINT, picture
from towerweave.placement.solve import Solver, clues_among, marks_among
from towerweave.placement.text import grid_section, pieces_at
from towerweave.solver.search import SearchStoppedError

ARRANGEMENTS_CAP = 50_000  # above 8!, so that a 3 × 3 grid with one letter given is counted in full
SOLUTIONS_CAP = 1_000
_TYPE_SIZE = 0.17
_RING = palette.INK  # the hues are taken by melds and faults


def diagnose(solver: Solver[B], board: B, intended: Filling | None) -> Diagnosis:
    report = _Report(solver, board)
    with suppress(SearchStoppedError):
        report.write(intended)
    return Diagnosis(report.status, Remarks(tuple(report.sections), report.details), report.drawing())


class _Report(Generic[B]):
    """Grows finding by finding, so that a search that is stopped leaves what was proven."""

    def __init__(self, solver: Solver[B], board: B) -> None:
        self.solver, self.board = solver, board
        self.status: Status = "unknown"
        self.sections: list[Section] = []
        self.details: dict[str, Any] = {}
        self.shown: Filling | None = None
        self.faults: list[Fault] = []
        self.highlights: list[Place] = []
        self.heading = "The puzzle"
        self.rings: list[Line] = []
        self.legend: list[Key] = []

    def drawing(self) -> Drawing:
        drawing = picture(self.solver.genre.art, self.board, self.shown, self.faults, self.highlights)
        drawing = with_heading(drawing.plus(self.rings), self.heading, 1.3 * _TYPE_SIZE)
        return with_legend(drawing, self.legend, _TYPE_SIZE)

    def write(self, intended: Filling | None) -> None:
        if intended:
            self._judge(intended)
        found = [self._checked(each) for each in islice(self.solver.solutions(self.board), 2)]
        self.status = ("none", "unique", "multiple")[len(found)]
        self.details["solutions"] = [each.to_json() for each in found]
        if found:
            answer = intended if intended and not self.faults else found[0]
            title = "One solution" if found[1:] else "The solution"
            if not self.shown:
                self.shown, self.heading = answer, title
            self.sections.append(grid_section(self.board, answer, title))
            (self._explain_doubt if found[1:] else self._list_spare_clues)(answer)
        else:
            self._explain_conflict()
        if self.solver.genre.counts_arrangements:
            self._count_arrangements()

    def _add(self, title: str, lines: Iterable[str]) -> None:
        self.sections.append(Section(title, tuple(lines)))

    def _tint(self, meaning: str, places: list[Place]) -> None:
        self.highlights = places
        if places:
            self.legend.append(Key(TINT, HIGHLIGHT_TINT, meaning))

    def _ring(self, meaning: str, clues: Iterable[BoardClue]) -> None:
        """A clue that is not on the grid is named in the legend instead."""
        rings = {clue: self.solver.genre.art.ring(self.board, clue) for clue in clues}
        self.rings += (Line(ring, 0.045, _RING, Role.ANSWER, closed=True) for ring in rings.values() if ring)
        if any(rings.values()):
            self.legend.append(Key(FRAME, _RING, meaning))
        self.legend += (Key(NOTE, _RING, f"{meaning}: {clue.name}") for clue in rings if not rings[clue])

    def _checked(self, answer: Filling) -> Filling:
        vouch(checker.faults(self.solver.genre, self.board, answer))
        return answer

    def _judge(self, intended: Filling) -> None:
        self.faults = list(checker.faults(self.solver.genre, self.board, intended))
        self.shown, self.heading = intended, "The intended answer"
        if any(parse_place(fault.place) for fault in self.faults):
            self.legend.append(Key(FRAME, palette.FAULT, "A cell where it breaks a rule"))
        self.details["intended"] = {"ok": not self.faults, "faults": [each.to_json() for each in self.faults]}
        self._add("The intended answer", [*map(str, self.faults)] or ["It keeps every rule."])

    def _explain_conflict(self) -> None:
        self.solver.search.report("finding the clues that conflict")
        board = self.board
        conflict = clues_among(self.solver.reasoner(board).conflict(board.clues))
        self._ring("One of the clues that cannot all hold", conflict)
        self._tint("A cell that they speak of", [place for clue in conflict for place in clue.places])
        names = self.details["conflict"] = [clue.name for clue in conflict]
        if conflict:
            self._add("Clues that cannot all hold; without any one, the others can", names)
        else:
            self._add("No clue is to blame", [f"These {board.noun}s cannot be laid on a grid of this shape."])

    def _list_spare_clues(self, answer: Filling) -> None:
        self.solver.search.report("trying the puzzle without each clue")
        clues = self.board.clues
        needed = dict(self.solver.reasoner(self.board).needed(clues, answer.marks.items()))
        needless = [clue for clue in clues if clue not in needed]
        self._ring("A clue that could go on its own", needless)
        spare = self.details["spare"] = [clue.name for clue in needless]
        title = f"Spare clues: {len(spare)} of {len(clues)}"
        self._add(
            title, ["Any one of these can go, but perhaps not two:", *spare] if spare else ["None can go."]
        )

    def _explain_doubt(self, answer: Filling) -> None:
        self.solver.search.report("finding the cells in doubt")
        board = self.board
        reasoner, facts = self.solver.reasoner(board), list(answer.marks.items())
        firm = marks_among(reasoner.forced(facts))
        loose = [place for place in board.cells if place not in firm]
        self._tint("A cell in doubt: solutions differ here", loose)
        names = self.details["loose_cells"] = [place_name(place) for place in loose]
        self._add(f"Cells in doubt: {len(loose)} of {len(board.cells)}", [listed(names, most=len(names))])

        self.solver.search.report("finding givens that settle them")
        givens = list(
            marks_among(reasoner.conflict([(place, answer.marks[place]) for place in loose], facts))
        )
        self.details["suggested_givens"] = {place_name(place): answer.marks[place] for place in givens}
        self._add("To make this the only solution", [f"Give {pieces_at(board, answer, givens)}."])
        if not self.faults:  # or else the picture shows other pieces
            clues = (Given(place, board.words(answer.marks[place])) for place in givens)
            self._ring("Give this, to make it the only solution", clues)

        self.solver.search.report("counting the solutions")
        count = self.details["solution_count"] = self.solver.count(board, SOLUTIONS_CAP)
        self._add("How many there are", [counted(count, "solution") if count else f"over {SOLUTIONS_CAP:,}"])

    def _count_arrangements(self) -> None:
        board = self.board
        counts: list[int | None] = [None] * len(board.conditions)
        # From the last rule back: once a count passes the cap, so do all before it.
        for index in reversed(range(len(counts))):
            self.solver.search.report(f"counting the arrangements after rule {index + 1}")
            so_far = replace(board, conditions=board.conditions[: index + 1])
            counts[index] = self.solver.count(so_far, ARRANGEMENTS_CAP)
            if counts[index] is None:
                break
        start = _orders(board.to_place)
        rows = [
            ("before any rule", start),
            *zip((each.name for each in board.conditions), counts, strict=True),
        ]
        figures = [f"over {ARRANGEMENTS_CAP:,}" if count is None else f"{count:,}" for _, count in rows]
        width = max(map(len, figures))
        lines = (f"{figure:>{width}}  {name}" for figure, (name, _) in zip(figures, rows, strict=True))
        self._add(
            f"Arrangements that remain after each rule in turn, counted up to {ARRANGEMENTS_CAP:,}", lines
        )
        after = [{"rule": name, "count": count} for name, count in rows[1:]]
        self.details["arrangements"] = {"cap": ARRANGEMENTS_CAP, "start": start, "after": after}


def _orders(pieces: Counter[str]) -> int | None:
    """The ways to put the pieces in a row; None if the figure is too long to be of use."""
    orders = factorial(pieces.total()) // prod(map(factorial, pieces.values()))
    return orders if orders < 10**30 else None
