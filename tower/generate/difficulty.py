"""What each difficulty asks of the generator."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Difficulty:
    name: str
    level: int  # the highest that a step may have
    # The share of a floor's cells. On a tube with none, every cell looks alike, and nothing starts.
    blocked: float
    # The share of a layer's rim cells that all its clues may leave in doubt, with no neighbour.
    open_rims: float
    hard_steps: float  # the share of the steps that may come to level 3 for the sake of fewer clues
    rounds: int  # of taking clues away, at the least


DIFFICULTIES: Mapping[str, Difficulty] = {
    each.name: each
    for each in (
        Difficulty("easy", level=2, blocked=0.16, open_rims=0.25, hard_steps=0, rounds=1),
        Difficulty("medium", level=3, blocked=0.12, open_rims=0.4, hard_steps=0.03, rounds=1),
        Difficulty("hard", level=3, blocked=0.08, open_rims=0.5, hard_steps=1, rounds=4),
    )
}
GRADES = (*DIFFICULTIES, "trial")  # as `verify` gives them, from the easiest
