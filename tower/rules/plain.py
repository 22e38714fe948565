"""Plain: nothing is asked beyond the rules of the path."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from towerweave.tower.rules.toolkit import BLOCKED, DECK, FLOOR, GARDEN, Layer, Rule, Sample, Trail


class Plain(Rule):
    name = "plain"
    title = "Plain"
    wording = "Nothing more is asked of the path here."
    sample = Sample({"grid": ". . .\n. # .\n. . ."}, (2, 0), ">>^^<^")
    layers = (GARDEN, FLOOR, DECK)
    cover = (0.75, 1)
    has_clues = False

    def dressed(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """A floor must be filled, or the path could leave it early by any cell of a rim."""
        if draft.name in (GARDEN, DECK):
            return draft, trail
        walls = {cell: BLOCKED for cell in draft.open_places if cell not in trail.at}
        return replace(draft.with_clues(walls), visit_all=True), trail
