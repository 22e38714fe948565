"""Finds a tower's assembly and path together. docs/architecture.md explains the searches."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from towerweave.solver.search import Search
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.listing import Listing
from towerweave.tower.solve.stacking import TooLooseError
from towerweave.tower.solve.whole import WholeTower

_LATER_SAMPLINGS = 6


def solutions(
    tower: Tower, search: Search, work: float | None = None, last: str = ""
) -> Iterator[TowerAnswer]:
    """Each solution once. Running out is the proof that there are no more.

    `work` caps each solve of the whole tower at once, as for `Search.solve`. `last` names a layer
    that is edited again and again, as for `Listing`.
    """
    if last:
        with suppress(TooLooseError):
            yield from Listing(tower, search, last=last).all_answers()
            return
    seen = set()
    for answer in _with_repeats(tower, search, work):
        if answer not in seen:
            seen.add(answer)
            yield answer


def _with_repeats(tower: Tower, search: Search, work: float | None) -> Iterator[TowerAnswer]:
    """It ends only when one of the two searches that miss nothing has ended."""
    listing = Listing(tower, search)
    listing.try_harder()
    early = 2 * len(listing.loose)  # the looser it is, the less is gained by more lists
    with suppress(TooLooseError):
        for attempt in range(early):
            yield from listing.some_answers(attempt)
        yield from listing.all_answers()
        return
    with suppress(TooLooseError):
        for attempt in range(early, early + _LATER_SAMPLINGS):
            yield from listing.some_answers(attempt)
    yield from WholeTower(tower, search).answers(work)
