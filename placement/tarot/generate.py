"""A full Tarot grid to make a puzzle from."""

from __future__ import annotations

from random import Random

from towerweave.files.grids import EMPTY
from towerweave.placement.solve import Solver
from towerweave.placement.tarot.model import CARDS, Tarot, numbers_to


def plant(size: int, solver: Solver[Tarot], random: Random) -> Tarot | None:
    """With one number fewer than its size, each line needs a card; half of the lines get a second."""
    count = size + size // 2
    cards = [*random.sample(list(CARDS), len(CARDS)), *random.choices(list(CARDS), k=count)][:count]
    board = Tarot(grid=((EMPTY,) * size,) * size, stock=tuple(sorted(cards)), fillers=numbers_to(size - 1))
    answer = solver.any_solution(board, random.getrandbits(30))
    return board.marked(answer.marks) if answer else None
