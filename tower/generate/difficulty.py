"""What each difficulty asks of the generator."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Difficulty:
    name: str
    layer_level: int  # of the techniques for which a clue is taken away
    top_level: int  # at the joints, and on a layer that cannot do without it


DIFFICULTIES: Mapping[str, Difficulty] = {
    each.name: each
    for each in (
        Difficulty("easy", layer_level=2, top_level=2),
        Difficulty("medium", layer_level=2, top_level=3),
        Difficulty("hard", layer_level=3, top_level=3),
    )
}
