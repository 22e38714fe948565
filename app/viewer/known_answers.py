"""The answers that a workshop knows of, and what there is to say about each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from towerweave.core.values import Answer, Fault, Puzzle
from towerweave.files.language import tr
from towerweave.files.prose import counted
from towerweave.kinds import kind_of

_LINES_LISTED = 6


class KnownAnswers:
    """Each answer is checked once, when it is first looked at."""

    def __init__(self, puzzle: Puzzle, answers: Iterable[Answer], of_game: Sequence[Fault] = ()) -> None:
        """`of_game` are the faults of a saved game that its answer does not show."""
        self._puzzle, self._kind = puzzle, kind_of(puzzle)
        self._faults: dict[Answer, tuple[Fault, ...] | None] = dict.fromkeys(answers)
        self._of_game = dict.fromkeys(self._faults, tuple(of_game))

    def add(self, answer: Answer) -> None:
        self._faults.setdefault(answer, None)

    def add_solution(self, answer: Answer) -> None:
        """The solver has found it, so a saved game's faults no longer apply to it."""
        self.add(answer)
        self._of_game.pop(answer, None)

    def faults(self, answer: Answer) -> tuple[Fault, ...]:
        found = self._faults[answer]
        if found is None:
            found = self._faults[answer] = tuple(self._kind.faults(self._puzzle, answer))
        return found + self._of_game.get(answer, ())

    def is_right(self, answer: Answer | None) -> bool:
        return answer is not None and not self.faults(answer)

    def solution(self, other_than: Answer | None = None) -> Answer | None:
        return next((each for each in self._faults if each != other_than and self.is_right(each)), None)

    def rival(self, answer: Answer | None) -> Answer | None:
        return self.solution(other_than=answer) if self.is_right(answer) else None

    def after(self, answer: Answer) -> Answer:
        answers = list(self._faults)
        return answers[(answers.index(answer) + 1) % len(answers)]

    def report(self, answer: Answer) -> list[str]:
        """A headline and its details."""
        if faults := self.faults(answer):
            return [f"Wrong: {counted(len(faults), 'fault')}", *_cut_short([str(fault) for fault in faults])]
        rival = self.rival(answer)
        if rival is None:
            return [tr("Solved")]
        number, other = (list(self._faults).index(each) + 1 for each in (answer, rival))
        differences = _cut_short(self._kind.differences(self._puzzle, answer, rival))
        return [f"Solution {number} of {len(self._faults)}", f"Against solution {other}:", *differences]


def _cut_short(lines: Sequence[str]) -> list[str]:
    if len(lines) <= _LINES_LISTED:
        return list(lines)
    return [*lines[: _LINES_LISTED - 1], f"and {len(lines) - _LINES_LISTED + 1} more"]
