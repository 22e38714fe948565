"""How a plain layer is generated."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from towerweave.tower.generate.recipe import Recipe
from towerweave.tower.rules.plain import Plain
from towerweave.tower.rules.toolkit import (
    BLOCKED,
    DECK,
    GARDEN,
    Layer,
    Trail,
)


class PlainRecipe(Recipe[Plain]):
    name = Plain.name
    cover = (0.75, 1)
    has_clues = False

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """A floor must be filled, or the path could leave it early by any cell of a rim."""
        if draft.name in (GARDEN, DECK):
            return draft, trail
        walls = {cell: BLOCKED for cell in draft.open_places if cell not in trail.at}
        return replace(draft.with_clues(walls), visit_all=True), trail
