"""Plain: nothing is asked beyond the rules of the path."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from towerweave.tower.rules.toolkit import (
    BLOCKED,
    DECK,
    FLOOR,
    GARDEN,
    Layer,
    Net,
    Recipe,
    Rule,
    Sample,
    Trail,
    Visits,
)


class Plain(Rule):
    name = "plain"
    title = "Plain"
    wording = "Nothing more is asked of the path here."
    sample = Sample({"grid": ". . .\n. # .\n. . ."}, (2, 0), ">>^^<^")
    layers = (GARDEN, FLOOR, DECK)


class PlainRecipe(Recipe[Plain]):
    name = Plain.name
    telling = 0
    blocking = 0.24
    symmetry = 0
    cover = (0.4, 1)
    has_clues = False

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """A garden cannot be filled, so there the path must never run beside itself."""
        for (a, b), edge in net.edges.items() if draft.name == GARDEN else ():
            net.model.clause(~net.used[a], ~net.used[b], edge)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """A floor must be filled, or the path could leave it early by any cell of a rim."""
        blocked = {cell: BLOCKED for cell in draft.open_places if cell not in trail.at}
        return replace(draft.with_clues(blocked), visit_all=draft.is_floor), trail
