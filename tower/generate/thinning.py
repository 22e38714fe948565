"""Takes clues away while a layer, solved on its own, stays within the difficulty's number of ways."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from math import isqrt
from random import Random

from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.generate.dressing import Dressed
from towerweave.tower.generate.effort import Effort, scaled
from towerweave.tower.layer import Clue, Layer
from towerweave.tower.solve.catalogue import Catalogue
from towerweave.tower.solve.passages import Passage, Rim, rim_of
from towerweave.tower.solve.questions import EVERYTHING

WAYS_ALONE: Mapping[str, int] = {"easy": 10, "medium": 100, "hard": 1000}
MOST_WAYS = 3000  # a layer with more is not counted; it would slow the proof down

_WORK = 0.15
_PATIENCE = 7
_SLACK = 2  # a layer that misses its target even with every clue may get so many times looser


def ways_alone(
    layer: Layer, flips: bool, most: int, search: Search, work: float = _WORK
) -> list[Passage] | None:
    """The layer's passages with no neighbours, or None if they are more than `most` or slow to list."""
    effort = Effort(search, scaled(work, layer))
    try:
        return Catalogue(layer, flips, effort).passages(EVERYTHING, most, effort)
    except OutOfWorkError:
        return None


def thin(dressed: Dressed, target: int, random: Random, search: Search) -> Dressed:
    """Hides walls, then marks. The first pass takes only clues that say little, so that more go in all."""
    search.report(f"thinning the clues of {dressed.full.name}")
    if (ways := ways_alone(dressed.layer, dressed.site.flips, MOST_WAYS, search)) is None:
        return dressed
    most = target if len(ways) <= target else min(MOST_WAYS, _SLACK * len(ways))
    dressed = _hide(dressed, random.sample(dressed.walls, len(dressed.walls)), most, 2 * _PATIENCE, search)
    for allowed, patience in ((isqrt(len(ways) * most), _PATIENCE // 2), (most, _PATIENCE)):
        shown = [mark for mark in dressed.marks if mark not in dressed.hidden]
        spare = random.sample(shown, len(shown))[1:]  # a rule with no clue left would not matter
        dressed = _hide(dressed, spare, allowed, patience, search)
    return dressed


def _hide(dressed: Dressed, clues: list[Clue], most: int, patience: int, search: Search) -> Dressed:
    """Tries batches, which grow while they can be spared. It stops once `patience` single clues could not."""
    rims, size = _rims(dressed), max(1, len(clues) // 4)
    while clues and patience:
        thinner = dressed.hiding(clues[:size])
        ways = ways_alone(thinner.layer, dressed.site.flips, most, search) or ()
        if sum((way.lower, way.upper) == rims for way in ways) == 1:
            dressed, clues, size = thinner, clues[size:], size + 1
        elif size > 1:
            size = max(1, min(size, len(clues)) // 2)
        else:
            clues, patience = clues[1:], patience - 1
    return dressed


def _rims(dressed: Dressed) -> tuple[Rim, Rim]:
    """Those of the planted passage."""
    lower, upper, shared = (
        dressed.lower,
        dressed.upper,
        (dressed.site.around, dressed.full.rule.counts_visits),
    )
    below, above = tuple(pairwise(lower))[::2], tuple(pairwise(upper))[1::2]
    return rim_of(below, lower[-1], False, *shared)[0], rim_of(above, upper[0], True, *shared)[0]
