"""How a layer of Icebarn is generated."""

from __future__ import annotations

from itertools import product
from random import Random

from towerweave.tower.generate.recipe import Recipe, Visits
from towerweave.tower.rules.icebarn import ICE, Icebarn
from towerweave.tower.rules.toolkit import (
    EMPTY,
    Layer,
    Net,
    Place,
    Trail,
)

_PATCHES = ((2, 2), (2, 2), (1, 1), (1, 2), (1, 3), (2, 1))  # rows and columns
_ICE_SHARE = 0.27


class IcebarnRecipe(Recipe[Icebarn]):
    name = Icebarn.name
    is_telling = True
    blocking = 0.5

    def prepared(self, draft: Layer, random: Random) -> Layer:
        """Patches of ice that stand apart, unless the setter has laid some."""
        ice: set[Place] = set()
        height, around = len(draft.clues), len(draft.clues[0])
        for r, c in (
            () if self.rule.crossings(draft) else random.sample(draft.open_places, len(draft.open_places))
        ):
            rows, columns = random.choice(_PATCHES)
            patch = set(product(range(r, r + rows), ((c + step) % around for step in range(columns))))
            fits = r + rows <= height and all(draft.clue(cell) == EMPTY for cell in patch)
            if fits and all(ice.isdisjoint(draft.surface.neighbours[cell]) for cell in patch):
                ice |= patch
            if len(ice) >= _ICE_SHARE * height * around:
                break
        return draft.with_clues(dict.fromkeys(ice, ICE))

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        ice = draft.marked(ICE)
        crossed = (net.model.all_of([net.lanes[cell, False], net.lanes[cell, True]]) for cell in ice)
        net.model.count(crossed, len(ice) // 4, len(ice))
        net.model.count((net.used[cell] for cell in ice), len(ice) - len(ice) // 6, len(ice))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """An arrow for each step. If there is no ice yet, it goes where the path runs straight."""
        clues = dict(draft.clued)
        for step in trail.steps:
            freezes = not self.rule.crossings(draft) and step.turn == "straight"
            marks = clues.get(step.place, "") + step.goes + ICE * freezes
            clues[step.place] = "".join(mark for mark in self.rule.marks if mark in marks)
        return draft.with_clues(clues), trail
