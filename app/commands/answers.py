"""How `print`, `scramble`, `hints` and `kit` come by a puzzle's answer."""

from __future__ import annotations

from pathlib import Path

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import common
from towerweave.core.values import Answer, Puzzle, Result, Status
from towerweave.files.errors import InputError, Problem
from towerweave.kinds import kind_of
from towerweave.loading import load_answers

QUICK_SECONDS = 10  # for a search that is only a precaution

SHORTFALLS = {
    "multiple": "it has more than one solution",
    "none": "it has no solution",
    "unknown": "the time limit passed before there was a proof",
}


def given_answer(puzzle: Puzzle, path: Path) -> Answer:
    """The one answer in a file, which must be right."""
    answer, *others = load_answers(puzzle, path)
    if others:
        raise InputError(
            Problem(f"it holds {len(others) + 1} solutions; keep the one that you mean", str(path))
        )
    if fault := next(iter(kind_of(puzzle).faults(puzzle, answer)), None):
        raise InputError(Problem(f"this answer is wrong ({fault}); check lists all its faults", str(path)))
    return answer


def quick_search(puzzle: Puzzle, most: int, time_limit: float | None) -> Result:
    with common.searching(
        "Looking for the answer", QUICK_SECONDS if time_limit is None else time_limit
    ) as search:
        return find_solutions(puzzle, most, search)


def refuse_unproven(puzzle: Puzzle, status: Status, consequence: str) -> int:
    """Says why a command goes no further, and returns its exit code."""
    terminal.error(f"{puzzle.source}: it is not proven unique, as {SHORTFALLS[status]}; {consequence}")
    return common.STATUS_EXITS[status]
