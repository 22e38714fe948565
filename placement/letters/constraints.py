"""The rules of letter grids as constraints. Given letters count in every rule."""

from __future__ import annotations

from itertools import pairwise

from towerweave.placement.layout import Layout
from towerweave.placement.letters.puzzle import ALPHABET, APART, IN, NO_CONSECUTIVE, Letters, Rule


def constrain(board: Letters, layout: Layout) -> None:
    constraints = {APART: _apart, NO_CONSECUTIVE: _no_consecutive}
    for rule in board.conditions:
        constraints.get(rule.rule, _confined)(board, layout, rule)


def _apart(board: Letters, layout: Layout, rule: Rule) -> None:
    """No row or column holds two of these letters."""
    for lane in board.lanes:
        layout.model.at_most_one(layout.showing(lane.places, rule.letters))


def _no_consecutive(board: Letters, layout: Layout, rule: Rule) -> None:
    """No row or column holds two neighbours in the alphabet."""
    for lane in board.lanes:
        present = [layout.model.any_of(layout.showing(lane.places, [letter])) for letter in ALPHABET]
        for first, second in pairwise(present):
            layout.model.clause(~first, ~second)


def _confined(board: Letters, layout: Layout, rule: Rule) -> None:
    """These letters are all in the cells named, or none of them is."""
    barred = sorted(set(board.cells) - set(rule.places)) if rule.rule == IN else rule.places
    layout.model.require(~literal for literal in layout.showing(barred, rule.letters))
