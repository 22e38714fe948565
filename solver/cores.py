"""Shrinks a set of clues that has no solution to a small one that still has none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def contradiction(clues: Sequence[T], is_impossible: Callable[[Sequence[T]], bool]) -> list[T]:
    """Drops clues, in ever smaller batches, as long as the rest are proven impossible.

    All of `clues` must be impossible together. The result always is; if `is_impossible` never gives up,
    no clue of it can go either. CP-SAT's own cores are not minimal, so they are not used.
    """
    kept, batch = list(clues), len(clues)
    while batch:
        start = 0
        while start < len(kept):
            rest = kept[:start] + kept[start + batch :]
            if is_impossible(rest):
                kept = rest
            else:
                start += batch
        batch //= 2
    return kept
