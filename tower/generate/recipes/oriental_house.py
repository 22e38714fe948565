"""How a layer of Oriental House is generated."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from towerweave.tower.generate.random_regions import random_regions
from towerweave.tower.generate.recipe import Recipe
from towerweave.tower.rules.oriental_house import OrientalHouse
from towerweave.tower.rules.toolkit import (
    Layer,
    Net,
    Trail,
)

_REGION_SIZE, _ZONINGS = 4, 200  # for generated floors


class OrientalHouseRecipe(Recipe[OrientalHouse]):
    name = OrientalHouse.name
    blocking = 1.3

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        if self.rule.labels:
            self.rule.constrain(draft, net)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Draws regions first: of many at random, those that best suit the setter's arrows."""
        if self.rule.labels:
            return super().with_all_clues(draft, trail, random)
        tries = range(_ZONINGS if draft.clued else 1)
        zoned = (
            replace(self.rule, labels=random_regions(draft.surface, _REGION_SIZE, random)) for _ in tries
        )
        rule = min(zoned, key=lambda each: len(list(each.faults(draft, trail))))
        return OrientalHouseRecipe(rule).with_all_clues(replace(draft, rule=rule), trail, random)
