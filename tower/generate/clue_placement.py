"""Gives a planted path every clue that it can have, and moves those that let another path through."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from random import Random

from towerweave.files.grids import BLOCKED
from towerweave.geometry.surface import Link, link
from towerweave.solver.model import Model, Values
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.checker import layer_faults
from towerweave.tower.generate.crossings import scaled
from towerweave.tower.generate.joints import Joint
from towerweave.tower.generate.planting import Planted, Site
from towerweave.tower.generate.recipe import recipe_of
from towerweave.tower.layer import Clue, Layer
from towerweave.tower.trail import Trail

_RIVALS = 12  # looked at in one round
_ROUNDS = 12
_VARIATIONS = 30  # tried in one round
_WORK = 2.0


@dataclass(frozen=True)
class CluedLayer:
    """A finished layer with its part of the answer. Clues are only ever hidden, so any can come back."""

    site: Site
    full: Layer  # with all its rule's clues
    trail: Trail
    lower: Joint
    upper: Joint
    hidden: frozenset[Clue] = frozenset()

    @cached_property
    def marks(self) -> list[Clue]:
        """The rule's clues that may be hidden: never the setter's."""
        draft = self.site.layer
        given = {(cell, clue.mark) for clue in draft.rule.removable(draft) for cell in clue.cells}
        clues = self.full.rule.removable(self.full)
        return [
            clue
            for clue in clues
            if not any((cell, clue.mark) in given or draft.clue(cell) == clue.mark for cell in clue.cells)
        ]

    @cached_property
    def blockable(self) -> list[Clue]:
        """The cells that may be blocked."""
        taken = {*self.trail.at, *self.full.clued, *(cell for each in self.trail.branches for cell in each)}
        free = (cell for cell in self.full.open_places if cell not in taken and self.site.may_be_blocked)
        return [Clue(self.full.name, (cell,), BLOCKED) for cell in free]

    @cached_property
    def layer(self) -> Layer:
        layer = self.full.rule.without(self.full, (clue for clue in self.marks if clue in self.hidden))
        return layer.with_clues(
            {block.cells[0]: BLOCKED for block in self.blockable if block not in self.hidden}
        )

    @property
    def spare(self) -> list[Clue]:
        """The hidden clues, in an order that no hash decides."""
        return [clue for clue in (*self.marks, *self.blockable) if clue in self.hidden]

    def hiding(self, clues: Iterable[Clue]) -> CluedLayer:
        return replace(self, hidden=self.hidden.union(clues))

    def showing(self, clue: Clue) -> CluedLayer:
        return replace(self, hidden=self.hidden - {clue})

    def admits(self, trail: Trail) -> bool:
        layer = self.layer
        return layer.blocked.isdisjoint(trail.at) and not any(layer_faults(layer, trail))


def place_clues(site: Site, planted: Planted, random: Random, search: Search) -> CluedLayer | None:
    """A layer that has only the planted path between its two joints, or None if it found none."""
    made = recipe_of(planted.layer).with_all_clues(planted.layer, planted.trail, random)
    clued = CluedLayer(site, *made, planted.lower, planted.upper)
    if not _is_sound(clued):
        return None
    try:
        rivals = _rivals(clued, search)
        for _ in range(round(scaled(_ROUNDS, site.layer))):
            if not rivals or (varied := _varied(clued, planted.layer, rivals, random)) is None:
                break
            if len(fewer := _rivals(varied, search)) <= len(rivals):
                clued, rivals = varied, fewer
    except OutOfWorkError:
        return None
    return None if rivals else clued


def _is_sound(clued: CluedLayer) -> bool:
    """Whether it keeps the setter's clues, and lets the planted path through."""
    given = clued.site.layer.clued.items()
    kept = all(set(clue) <= set(clued.full.clue(cell)) for cell, clue in given)
    return kept and clued.admits(clued.trail)


def _varied(clued: CluedLayer, draft: Layer, rivals: list[Trail], random: Random) -> CluedLayer | None:
    """The small change that stops the most rivals, and moves the most clues where the nearest one parts."""
    disputed = {
        cell
        for ends in min((_links(clued.trail) ^ _links(each) for each in rivals), key=len)
        for cell in ends
    }
    options = []
    for _ in range(round(scaled(_VARIATIONS, draft))):
        if (made := recipe_of(draft).with_clues_moved(draft, clued.full, clued.trail, random)) is None:
            return None
        varied = replace(clued, full=made[0], trail=made[1])
        if _is_sound(varied) and (left := sum(map(varied.admits, rivals))) < len(rivals):
            moved = sum(varied.full.clued.get(cell) != clued.full.clued.get(cell) for cell in disputed)
            options.append(
                ((left, not moved, -len(varied.full.clued) * (len(rivals) >= _RIVALS), -moved), varied)
            )
    return min(options, key=lambda option: option[0])[1] if options else None


def _links(trail: Trail) -> set[Link]:
    runs = (*([step.place for step in visit] for visit in trail.visits), *trail.branches)
    return {link(*step) for run in runs for step in pairwise(run)}


def _rivals(clued: CluedLayer, search: Search) -> list[Trail]:
    """Other ways through the layer, under any rotation and flip, that fit between the same neighbours."""
    layer, lower, upper = clued.layer, clued.lower, clued.upper
    numbered = NumberedVisits(Model(search.checkpoint), layer, clued.site.flips, len(lower), len(upper))
    numbered.lower.follow(lower)
    numbered.upper.follow(upper)
    trails = []

    def keep(values: Values) -> bool:
        trails.append(numbered.trail(values))
        return len(trails) <= _RIVALS

    LimitedSearch(search, scaled(_WORK, layer)).enumerate(numbered.model, keep)
    if clued.trail in trails:
        trails.remove(clued.trail)  # a twin stays: it leaves a merged cell by another door
    return trails
