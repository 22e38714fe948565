"""Plain: nothing is asked beyond the rules of the path."""

from __future__ import annotations

from towerweave.tower.rules.toolkit import DECK, FLOOR, GARDEN, Rule, Sample


class Plain(Rule):
    name = "plain"
    title = "Plain"
    wording = "Nothing more is asked of the path here."
    sample = Sample({"grid": ". . .\n. # .\n. . ."}, (2, 0), ">>^^<^")
    layers = (GARDEN, FLOOR, DECK)
