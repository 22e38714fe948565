"""Making a puzzle: a genre plants a full board with clues to spare, and this takes away all that it can.

A clue goes only if the answer can still be proven with few wrong guesses. That keeps the puzzle within
people's reach, where one with no spare clue at all is seldom solvable by hand.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from towerweave.files.errors import InputError
from towerweave.placement.model import B, BoardClue, Given, Marks
from towerweave.placement.solve import Solver, clues_among

# Gives a board with every cell filled, or None to be asked again.
Plant = Callable[[Solver[B], Random], B | None]

_DEAD_ENDS = 12  # the wrong guesses that the solver may need
_DEAD_ENDS_BLURRED = 36  # more, as taking clues away has used up the first allowance
_ATTEMPTS = 200


def generate(solver: Solver[B], plant: Plant[B], seed: int) -> B:
    random = Random(seed)
    solver.search.report("laying out an answer")
    full = next(filter(None, (plant(solver, random) for _ in range(_ATTEMPTS))), None)
    if full is None:
        raise InputError("no layout of that size keeps the rules; try another size")
    board = full.keeping(_needed_clues(solver, full, random))
    return _blurred(solver, board, full.marks, random)


def _needed_clues(solver: Solver[B], full: B, random: Random) -> list[BoardClue]:
    def turn(clue: BoardClue) -> int:
        """Given cards go first, then given numbers; melds, signs and rules are the most fun, and go last."""
        return 2 if not isinstance(clue, Given) else full.marks[clue.place] in full.fillers

    solver.search.report("taking clues away")
    in_turn = sorted(random.sample(full.clues, len(full.clues)), key=turn)
    return clues_among(solver.reasoner(full, _DEAD_ENDS).conflict(in_turn, full.marks.items()))


def _blurred(solver: Solver[B], board: B, answer: Marks, random: Random) -> B:
    """The board with given pieces cut down to a part, such as a suit, wherever that is enough."""
    solver.search.report("weakening the clues")
    for place in random.sample(list(board.marks), len(board.marks)):
        parts = board.marks_of(answer[place])[1:]
        trials = (board.marked({place: part}) for part in random.sample(parts, len(parts)))
        board = next((trial for trial in trials if solver.forces(trial, answer, _DEAD_ENDS_BLURRED)), board)
    return board
