"""How hard a puzzle is for people, going by its explanation."""

from __future__ import annotations

from collections.abc import Sequence

from towerweave.core.explanation import ASSEMBLY, TRIAL_LEVEL, Step

GRADES = ("easy", "medium", "hard", "trial")

_OFTEN = 0.15  # the share of a hard puzzle's steps within layers that are at level 3, at least


def grade_of(steps: Sequence[Step]) -> str:
    if (hardest := max((step.level for step in steps), default=1)) != 3:
        return "trial" if hardest >= TRIAL_LEVEL else "easy"
    within = [step.level for step in steps if step.part != ASSEMBLY]
    return "hard" if within and within.count(3) >= _OFTEN * len(within) else "medium"
