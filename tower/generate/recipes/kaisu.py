"""How a layer of Kaisu is generated."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random

from towerweave.tower.generate.random_regions import RegionSearch, Zones
from towerweave.tower.generate.recipe import Recipe
from towerweave.tower.rules.kaisu import CIRCLE, Kaisu
from towerweave.tower.rules.toolkit import (
    Layer,
    Net,
    Trail,
)

_REGION_SIZE = 6  # cells; a larger one is too much to reason about at once
_CIRCLE_SHARE = 0.7  # fewer leave a floor so loose that it is slow to prove
_BORDER_COST, _LOST_COST = 0.3, 5  # in circles


class KaisuRecipe(Recipe[Kaisu]):
    name = Kaisu.name
    is_vague = True
    blocking = 1.5

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """A region in which the setter has put circles is finished."""
        if draft.clued:
            self.rule.constrain(draft, net)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Draws regions in which most cells can have a circle."""
        rule = self.rule
        if not self.rule.labels:
            zoning = RegionSearch(draft.surface, partial(_worth, draft, trail), random)
            rule = replace(self.rule, labels=zoning.best(_REGION_SIZE))
        finished = {self.rule.label(cell) for cell in draft.clued} if self.rule.labels else set()
        clues = dict(draft.clued)
        for region, number, visit in rule.numbered_region_visits(trail):
            if region not in finished and len(visit) >= number:
                cells = [step.place for step in visit]
                cells.sort(key=lambda at: (at not in draft.clued, random.random()))
                clues |= dict.fromkeys(cells[:number], CIRCLE)
        return replace(draft, rule=rule).with_clues(clues), trail


def _worth(draft: Layer, trail: Trail, zones: Zones) -> float:
    """How many circles these regions allow, less their borders and the setter's circles that they spoil."""
    visits, total, lost = Counter[int](), 0, 0
    for visit in trail.visits:
        for zone, run in groupby((step.place for step in visit), zones.__getitem__):
            cells = list(run)
            visits[zone] += 1
            circles = visits[zone] if len(cells) >= visits[zone] else 0
            total += circles
            lost += max(0, sum(cell in draft.clued for cell in cells) - circles)
    enough = _CIRCLE_SHARE * (len(zones) + len(trail.at)) / 2  # a blocked cell counts half
    borders = sum(zones[a] != zones[b] for a, b in draft.surface.links)
    return min(total, enough) - _LOST_COST * lost - _BORDER_COST * borders
