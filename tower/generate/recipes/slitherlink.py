"""How a layer of Slitherlink is generated."""

from __future__ import annotations

from random import Random

from towerweave.tower.generate.recipe import Recipe
from towerweave.tower.rules.slitherlink import Slitherlink, segments, sides_of
from towerweave.tower.rules.toolkit import (
    Layer,
    Trail,
)


class SlitherlinkRecipe(Recipe[Slitherlink]):
    name = Slitherlink.name
    is_telling = True
    cover = (0.7, 0.95)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        used = segments(trail)
        numbers = {cell: str(len(used.intersection(sides_of(draft, cell)))) for cell in draft.surface.cells}
        return draft.with_clues(numbers), trail
