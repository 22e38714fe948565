"""How a layer of Elbschiffer is generated."""

from __future__ import annotations

from towerweave.tower.generate.recipe import Recipe, Visits
from towerweave.tower.rules.elbschiffer import Elbschiffer
from towerweave.tower.rules.toolkit import (
    HEADINGS,
    Layer,
    Net,
)


class ElbschifferRecipe(Recipe[Elbschiffer]):
    name = Elbschiffer.name

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """Few straight cells, as only a turn can carry a mark."""
        moves = ((net.came(cell, way), net.goes(cell, way)) for cell in net.used for way in HEADINGS)
        net.model.count(map(net.model.all_of, moves), 0, len(net.used) // 4)
