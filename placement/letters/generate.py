"""A full letter grid to make a puzzle from, with more true rules than it needs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from towerweave.files.grids import EMPTY
from towerweave.placement.letters.model import (
    ALPHABET,
    APART,
    IN,
    NO_CONSECUTIVE,
    NOT_IN,
    LetterRule,
    Letters,
)
from towerweave.placement.solve import Solver


def plant(rows: int, columns: int, solver: Solver[Letters], random: Random) -> Letters | None:
    # On fewer than three rows or columns, the alphabet has no room to keep its neighbours apart.
    opening = (LetterRule(NO_CONSECUTIVE),) if min(rows, columns) >= 3 else ()
    board = Letters(grid=((EMPTY,) * columns,) * rows, stock=ALPHABET[: rows * columns], conditions=opening)
    answer = solver.any_solution(board, random.getrandbits(30))
    if answer is None:
        return None
    full = board.marked(answer.marks)
    rules = dict.fromkeys((*opening, *_apart_rules(full, random), *_zone_rules(full, random)))
    return replace(full, conditions=tuple(rules))


def _apart_rules(full: Letters, random: Random) -> Iterator[LetterRule]:
    size = min(full.height, full.width)
    for _ in range(size):
        places = zip(
            random.sample(range(full.height), size), random.sample(range(full.width), size), strict=True
        )
        yield LetterRule(APART, tuple(sorted(full.marks[place] for place in places)))


def _zone_rules(full: Letters, random: Random) -> Iterator[LetterRule]:
    """For each row and column and for the corners, some of the letters in it and some that are not."""
    for zone in full.zones().values():
        inside = [full.marks[place] for place in zone.places]
        outside = [letter for letter in full.stock if letter not in inside]
        for rule, letters in ((IN, inside), (NOT_IN, outside)):
            if letters:
                some = random.sample(letters, random.randint(1, min(len(letters), len(inside) - 1)))
                yield LetterRule(rule, tuple(sorted(some)), (zone,))
