"""An answer that the user gives, and what to say when a puzzle has not just one."""

from __future__ import annotations

from pathlib import Path

from towerweave import terminal
from towerweave.commands import common
from towerweave.core.values import Answer, Puzzle, Status
from towerweave.files.errors import InputError, Problem
from towerweave.files.language import marked
from towerweave.kinds import kind_of
from towerweave.loading import load_answers

SHORTFALLS = {
    "multiple": marked("it has more than one solution"),
    "none": marked("it has no solution"),
    "unknown": marked("the time limit passed before there was a proof"),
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


def refuse_unproven(puzzle: Puzzle, status: Status, consequence: str) -> int:
    """Says why a command goes no further, and returns its exit code."""
    terminal.error(f"{puzzle.source}: it is not proven unique, as {SHORTFALLS[status]}; {consequence}")
    return common.STATUS_EXITS[status]
