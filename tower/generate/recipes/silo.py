"""How a layer of Silo is generated."""

from __future__ import annotations

from dataclasses import replace

from towerweave.tower.generate.recipe import Recipe, Visits
from towerweave.tower.rules.silo import RUN, SHAPES, Silo
from towerweave.tower.rules.toolkit import (
    Layer,
    Net,
)


class SiloRecipe(Recipe[Silo]):
    name = Silo.name
    is_telling = True
    cover = (0.75, 1)
    longest_visit = RUN * len(SHAPES)

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        replace(self.rule, all_clued=False).constrain(draft, net)

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """On a chequered floor a visit ends on the other colour. This is implied, but slow to find out."""
        for visit in visits if len(draft.clues[0]) % 2 == 0 else ():
            ends = ((gate.place, net.model.all_of([on, visit[gate.place]])) for gate, on in net.doors.items())
            net.model.linear(((1 if sum(cell) % 2 else -1, on) for cell, on in ends), 0, 0)
