"""How hard a puzzle is for people, going by its explanation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from towerweave.reasoning.steps.known import TRIAL

_OFTEN = 0.08  # the share of steps at level 3 that a hard puzzle has at least


def grade_of(steps: Sequence[Mapping[str, Any]]) -> str:
    """Of steps as their JSON has them."""
    levels = [step["level"] for step in steps]
    if (hardest := max(levels, default=1)) != 3:
        return "trial" if hardest >= TRIAL else "easy"
    layers = {name for step in steps for name in step["layers"]}
    joint_facts = (fact for step in steps if step["layers"][1:] for fact in step["facts"])
    helped = {fact["between"][0].rpartition(":")[0] for fact in joint_facts if "between" in fact}
    needs_neighbours = len(layers) == 1 or 2 * len(helped) > len(layers)
    return "hard" if needs_neighbours and levels.count(3) >= _OFTEN * len(levels) else "medium"
