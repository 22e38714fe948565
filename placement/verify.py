"""The setter's report on a board: the clues to blame, to give or to drop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import factorial, prod

from towerweave.core.kind import Kind
from towerweave.core.reports import Diagnosis
from towerweave.core.values import Verdict
from towerweave.drawing import palette
from towerweave.drawing.legend import FRAME, NOTE, TINT, Key, with_heading, with_legend
from towerweave.drawing.shapes import Colour, Drawing, Line, Role
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import Place, parse_place, place_name
from towerweave.placement.model import B, BoardClue, Filling, Given
from towerweave.placement.picture import HIGHLIGHT_TINT, picture
from towerweave.placement.solve import Solver, clues_among, marks_among
from towerweave.placement.text import grid_section, pieces_at
from towerweave.reasoning.report import Report

ARRANGEMENTS_CAP = 50_000  # above 8!, so that a 3 × 3 grid with one letter given is counted in full
SOLUTIONS_CAP = 1_000
_TYPE_SIZE = 0.17
_RING = palette.INK  # melds and faults use the colours


class BoardReport(Report[B, Filling, BoardClue]):
    def __init__(self, solver: Solver[B]) -> None:
        super().__init__(solver.search)
        self.solver = solver
        self.heading = "The puzzle"
        self.shown: Filling | None = None
        self.highlights: list[Place] = []
        self.rings: list[Line] = []
        self.legend: list[Key] = []

    def write(self, kind: Kind[B, Filling], puzzle: B, intended: Filling | None) -> Diagnosis:
        if intended:
            self.details["intended"] = Verdict(tuple(kind.faults(puzzle, intended))).to_json()
        return super().write(kind, puzzle, intended)

    def picture(self) -> Drawing:
        art, legend = self.solver.genre.art, self.legend
        if any(parse_place(fault.place) for fault in self.faults):
            legend = [Key(FRAME, palette.FAULT, "A cell where it breaks a rule"), *legend]
        drawing = picture(art, self.puzzle, self.wrong or self.shown, self.faults, self.highlights)
        heading = "The intended answer" if self.wrong else self.heading
        return with_legend(
            with_heading(drawing.plus(self.rings), heading, 1.3 * _TYPE_SIZE), legend, _TYPE_SIZE
        )

    def clue_json(self, clue: BoardClue) -> object:
        return clue.name

    def show_clues(self, title: str, clues: Collection[BoardClue], colour: Colour) -> None:
        self.add(title, (clue.name for clue in clues))
        self._ring(title, clues)

    def begin(self, found: Sequence[Filling]) -> None:
        self.details["solutions"] = [each.to_json() for each in found]

    def _show(self, answer: Filling, title: str) -> None:
        self.shown, self.heading = answer, title
        self.add(title, grid_section(self.puzzle, answer).lines, is_diagram=True)

    def _tint(self, meaning: str, places: list[Place]) -> None:
        self.highlights = places
        if places:
            self.legend.append(Key(TINT, HIGHLIGHT_TINT, meaning))

    def _ring(self, meaning: str, clues: Iterable[BoardClue]) -> None:
        """A clue that is not on the grid is named in the legend instead."""
        rings = {clue: self.solver.genre.art.ring(self.puzzle, clue) for clue in clues}
        self.rings += (Line(ring, 0.045, _RING, Role.ANSWER, closed=True) for ring in rings.values() if ring)
        if any(rings.values()):
            self.legend.append(Key(FRAME, _RING, meaning))
        self.legend += (Key(NOTE, _RING, f"{meaning}: {clue.name}") for clue in rings if not rings[clue])

    def explain_none(self) -> None:
        self.search.report("finding the clues that conflict")
        conflict = clues_among(self.solver.reasoner(self.puzzle).conflict(self.puzzle.clues))
        self.add_conflict(conflict)
        self._tint("A cell that they speak of", [place for clue in conflict for place in clue.places])
        if not conflict:
            self.add(
                "No clue is to blame", [f"These {self.puzzle.noun}s cannot be laid on a grid of this shape."]
            )
        self._count_arrangements()

    def explain_one(self, answer: Filling) -> None:
        self._show(answer, "The solution")
        self.find_spare(self.solver.reasoner(self.puzzle), [self.puzzle.clues], answer.marks.items())
        self._count_arrangements()

    def explain_several(self, kept: Filling, rivals: Sequence[Filling]) -> None:
        self._show(kept, "One solution")
        self._explain_doubt(kept)
        self._count_arrangements()

    def _explain_doubt(self, answer: Filling) -> None:
        self.search.report("finding the cells in doubt")
        board = self.puzzle
        reasoner, facts = self.solver.reasoner(board), list(answer.marks.items())
        firm = marks_among(reasoner.forced(facts))
        loose = [place for place in board.cells if place not in firm]
        self._tint("A cell in doubt: solutions differ here", loose)
        names = self.details["loose_cells"] = [place_name(place) for place in loose]
        self.add(f"Cells in doubt: {len(loose)} of {len(board.cells)}", [listed(names, most=len(names))])

        self.search.report("finding givens that settle them")
        givens = list(
            marks_among(reasoner.conflict([(place, answer.marks[place]) for place in loose], facts))
        )
        self.details["suggested_givens"] = {place_name(place): answer.marks[place] for place in givens}
        self.add("To make this the only solution", [f"Give {pieces_at(board, answer, givens)}."])
        if not self.faults:  # or else the picture shows other pieces
            clues = (Given(place, board.words(answer.marks[place])) for place in givens)
            self._ring("Give this, to make it the only solution", clues)

        self.search.report("counting the solutions")
        count = self.details["solution_count"] = self.solver.count(board, SOLUTIONS_CAP)
        self.add("How many there are", [counted(count, "solution") if count else f"over {SOLUTIONS_CAP:,}"])

    def _count_arrangements(self) -> None:
        if not self.solver.genre.counts_arrangements:
            return
        board = self.puzzle
        counts: list[int | None] = [None] * len(board.conditions)
        # From the last rule back: once a count passes the cap, so do all before it.
        for index in reversed(range(len(counts))):
            self.search.report(f"counting the arrangements after rule {index + 1}")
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
        self.add(
            f"Arrangements that remain after each rule in turn, counted up to {ARRANGEMENTS_CAP:,}", lines
        )
        after = [{"rule": name, "count": count} for name, count in rows[1:]]
        self.details["arrangements"] = {"cap": ARRANGEMENTS_CAP, "start": start, "after": after}


def _orders(pieces: Counter[str]) -> int | None:
    """The ways to put the pieces in a row; None if the figure is too long to be of use."""
    orders = factorial(pieces.total()) // prod(map(factorial, pieces.values()))
    return orders if orders < 10**30 else None
