"""The ladder of hints: a few steps that are reasoned out, then more and more of the answer.

A step is a cell that the solver settles with the fewest wrong guesses. It takes two rungs: where to look and,
if they are few, which clues are enough; then what goes there.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import dist
from typing import Any

from towerweave.core.reports import Hint
from towerweave.files.language import listed, tr
from towerweave.geometry.places import Place, place_name
from towerweave.placement.model import B, Board, BoardClue, Filling, Given, around
from towerweave.placement.picture import picture
from towerweave.placement.solve import Solver
from towerweave.placement.text import pieces_at

_STEPS = 4
_DEAD_ENDS = (1, 10, 100)  # the efforts that are tried in turn
_MOST_CONDITIONS = 8  # a step that needs more is no place to start
_MOST_NAMED = 6  # a longer list of clues is no help
_CELLS_TRIED = 16  # at each effort
_CELLS_COMPARED = 100  # divided by the size of the board: small boards can afford to pick the best step


@dataclass(frozen=True)
class _Deduction:
    place: Place
    clues: Sequence[BoardClue]  # proven to be enough
    takes_trials: bool

    @property
    def is_short(self) -> bool:
        return len(self.clues) <= _MOST_NAMED


def ladder(solver: Solver[B], board: B, answer: Filling) -> list[Hint]:
    hints: list[Hint] = []
    known = board

    def add(title: str, text: str, highlights: Sequence[Place], support: Sequence[Place] = ()) -> None:
        drawing = picture(solver.genre.art, board, Filling(known.grid), (), highlights, support)
        hints.append(Hint(title, text, drawing))

    for number in range(1, _STEPS + 1):
        solver.search.report(f"finding step {number}")
        if len(candidates := _open_cells(known)) < 2:
            break
        step = _easiest_step(solver, known, answer)
        place = step.place if step else candidates[0]
        name = place_name(place)
        support = [each for clue in step.clues for each in clue.places] if step and step.is_short else []
        text = (
            _nudge(step)
            if step
            else tr("The clues are thickest about {name}. Expect much trial and error.", name=name)
        )
        add(tr("Where to start") if number == 1 else tr("Where to go on"), text, [place], support)
        known = known.marked({place: answer.marks[place]})
        add(
            tr("What goes at {name}", name=name),
            tr("{name} holds {words}.", name=name, words=board.words(answer.marks[place])),
            [place],
        )
    for title, share in ((tr("Some more cells"), 3), (tr("Half of the rest"), 2)):
        places = _open_cells(known)
        if places := sorted(places[: len(places) // share]):
            known = known.marked({place: answer.marks[place] for place in places})
            add(title, tr("Lay {pieces_at}.", pieces_at=pieces_at(board, answer, places)), places)
    known = known.marked(answer.marks)
    rows = (
        " ".join(board.label(answer.marks[place]) for place in lane.places)
        for lane in board.lanes
        if lane.is_row
    )
    add(tr("The answer"), tr("Row by row: {list}.", list=" / ".join(filter(None, rows))), ())
    return hints


def _easiest_step(solver: Solver[B], board: B, answer: Filling) -> _Deduction | None:
    steps = islice(_steps(solver, board, answer), max(1, _CELLS_COMPARED // len(board.cells)))
    short = (
        step for step in steps if sum(not isinstance(clue, Given) for clue in step.clues) <= _MOST_CONDITIONS
    )
    return min(short, key=lambda step: len(step.clues), default=None)


def _steps(solver: Solver[B], board: B, answer: Filling) -> Iterator[_Deduction]:
    """The steps of the least effort at which there are any."""
    for dead_ends in _DEAD_ENDS:
        found = False
        for place in _open_cells(board)[:_CELLS_TRIED]:
            if solver.forces(board, {place: answer.marks[place]}, dead_ends):
                found = True
                yield _step(solver, board, answer, place, dead_ends)
        if found:
            return


def _step(solver: Solver[B], board: B, answer: Filling, place: Place, dead_ends: int) -> _Deduction:
    def distance(clue: BoardClue) -> float:
        return min((dist(place, other) for other in clue.places), default=0)

    target = {place: answer.marks[place]}
    farthest_first = sorted(board.clues, key=distance, reverse=True)
    needed = solver.reasoner(board, dead_ends).conflict(farthest_first, target.items())
    return _Deduction(place, [clue for clue in board.clues if clue in needed], dead_ends > _DEAD_ENDS[1])


def _open_cells(board: Board[Any]) -> list[Place]:
    """The cells still to settle, those with the most clues on and about them first."""
    weight = dict.fromkeys(board.cells, 0)
    for clue in board.clues:
        for place in clue.places:
            weight[place] += 2 + sum(other in board.marks for other in clue.places[:8])
    for place in board.cells:
        weight[place] += sum(other in board.marks for other in around(place))
    return sorted(
        (place for place in board.cells if place not in board.settled), key=lambda each: -weight[each]
    )


def _nudge(step: _Deduction) -> str:
    look = tr("Look at {place}.", place=place_name(step.place))
    warning = [tr("Expect some trial and error.")] if step.takes_trials else []
    if not step.is_short:
        return " ".join([look, tr("It can be settled now, though many clues play a part."), *warning])
    givens = [place_name(clue.place) for clue in step.clues if isinstance(clue, Given)]
    needs = [clue.name for clue in step.clues if not isinstance(clue, Given)]
    if givens:
        needs.append(tr("what is known of {list}", list=listed(givens, most=len(givens))))
    opening = (
        tr("With the general rules, this is enough to settle it:")
        if needs
        else tr("The general rules settle it.")
    )
    return "\n".join([f"{look} {opening}", *(f"- {need}" for need in needs), *warning])
