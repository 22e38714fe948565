"""A solved puzzle that is shown with the rules of another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from towerweave.api import find_solutions
from towerweave.core.paper import PaperOptions, RuleNote
from towerweave.core.values import Puzzle, heading_data
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.prose import listed
from towerweave.kinds import kind_of
from towerweave.paper.text_pages import Example
from towerweave.solver.search import Search, SearchStoppedError


def checked_example(
    written: Puzzle, puzzle: Puzzle, rules: Sequence[RuleNote], held: Sequence[RuleNote], search: Search
) -> Example:
    """Refuses one whose solution, on the players' sheet, would show what is held back."""
    kind = kind_of(written)
    example = kind.for_guests(written).puzzle
    untold: dict[str, Any] = dict.fromkeys(heading_data(puzzle), "")
    if replace(example, **untold) == replace(kind_of(puzzle).for_guests(puzzle).puzzle, **untold):
        raise InputError(
            Problem("the example is the puzzle itself, and would show its answer", example.source)
        )
    result = find_solutions(example, 1, search)
    if result.status == "unknown":
        raise SearchStoppedError
    if not result.solutions:
        raise InputError(Problem("the example has no solution", example.source))
    told, secret = {note.text for note in rules}, {note.key for note in held}
    notes = kind.printable(example, PaperOptions()).rules
    if betrayed := [quoted(note.key) for note in notes if note.key in secret]:
        cause = f"its solution would show {listed(betrayed)}, which is held back; take an example without it"
        raise InputError(Problem(cause, example.source))
    own = [note for note in notes if note.text not in told and note.hints_at not in secret]
    return Example(kind.picture(example), kind.picture(example, result.solutions[0]), own, example)
