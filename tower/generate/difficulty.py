"""What each difficulty asks of the generator."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Difficulty:
    name: str
    level: int  # the highest that a step may have
    blocked: (
        float  # the share of a floor's cells. On a tube with none, every cell looks alike, and nothing starts
    )
    open_rims: (
        float  # the share of a layer's rim cells that all its clues may leave in doubt, with no neighbour
    )
    shown: float  # the share of its clues that a layer starts with
    batch: float  # and gets back at once. Each time costs a search of the layer, and a large batch overshoots


DIFFICULTIES: Mapping[str, Difficulty] = {
    each.name: each
    for each in (
        Difficulty("easy", level=2, blocked=0.16, open_rims=0.25, shown=0.35, batch=0.12),
        Difficulty("medium", level=3, blocked=0.12, open_rims=0.4, shown=0.3, batch=0.12),
        Difficulty("hard", level=3, blocked=0.08, open_rims=0.5, shown=0.15, batch=0.08),
    )
}
GRADES = (*DIFFICULTIES, "trial")  # as `verify` gives them, from the easiest
