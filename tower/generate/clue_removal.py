"""Takes clues away while a layer, solved on its own, stays within the difficulty's number of ways."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from math import isqrt
from random import Random

from towerweave.solver.search import Search
from towerweave.tower.generate.clue_placement import CluedLayer
from towerweave.tower.generate.crossings import scaled
from towerweave.tower.layer import Clue, Layer
from towerweave.tower.solve import space
from towerweave.tower.solve.passages import Passage, Rim, rim_of

WAYS_ALONE: Mapping[str, int] = {"easy": 10, "medium": 100, "hard": 1000}
MOST_WAYS = 3000  # a layer with more is not counted; it would slow the proof down

_WORK = 0.15
_PATIENCE = 7
_SLACK = 2  # a layer that misses its target even with every clue may get so many times looser


def ways_alone(
    layer: Layer, flips: bool, most: int, search: Search, work: float = _WORK
) -> list[Passage] | None:
    """The layer's passages with no neighbours, or None if they are more than `most` or slow to list."""
    return space.ways_alone(layer, flips, most, search, 0.3 + scaled(3 * work, layer) + most / 1500)


def remove_clues(clued: CluedLayer, target: int, random: Random, search: Search) -> CluedLayer:
    """Opens blocked cells, then hides marks: first those that say little, so that more go in all."""
    search.report(f"taking clues from {clued.full.name}")
    if (ways := ways_alone(clued.layer, clued.site.flips, MOST_WAYS, search)) is None:
        return clued
    most = target if len(ways) <= target else min(MOST_WAYS, _SLACK * len(ways))
    clued = _hide(clued, random.sample(clued.blockable, len(clued.blockable)), most, 2 * _PATIENCE, search)
    for allowed, patience in ((isqrt(len(ways) * most), _PATIENCE // 2), (most, _PATIENCE)):
        shown = [mark for mark in clued.marks if mark not in clued.hidden]
        spare = random.sample(shown, len(shown))[1:]  # a rule with no clue left would not matter
        clued = _hide(clued, spare, allowed, patience, search)
    return clued


def _hide(clued: CluedLayer, clues: list[Clue], most: int, patience: int, search: Search) -> CluedLayer:
    """Tries batches, which grow while they can be spared. It stops once `patience` single clues could not."""
    rims, size = _rims(clued), max(1, len(clues) // 4)
    while clues and patience:
        thinner = clued.hiding(clues[:size])
        ways = ways_alone(thinner.layer, clued.site.flips, most, search) or ()
        if sum((way.lower, way.upper) == rims for way in ways) == 1:
            clued, clues, size = thinner, clues[size:], size + 1
        elif size > 1:
            size = max(1, min(size, len(clues)) // 2)
        else:
            clues, patience = clues[1:], patience - 1
    return clued


def _rims(clued: CluedLayer) -> tuple[Rim, Rim]:
    """Those of the planted passage."""
    lower, upper, shared = (
        clued.lower,
        clued.upper,
        (clued.site.around, clued.full.rule.counts_visits),
    )
    below, above = tuple(pairwise(lower))[::2], tuple(pairwise(upper))[1::2]
    return rim_of(below, lower[-1], False, *shared)[0], rim_of(above, upper[0], True, *shared)[0]
