"""The rules of letter grids as constraints. Given letters count in every rule."""

from __future__ import annotations

from itertools import pairwise

from towerweave.placement.constraints import Variables
from towerweave.placement.letters.model import ALPHABET, APART, IN, NO_CONSECUTIVE, LetterRule, Letters
from towerweave.solver.model import Literal


def constrain(board: Letters, layout: Variables) -> None:
    constraints = {APART: _apart, NO_CONSECUTIVE: _no_consecutive}
    for rule in board.conditions:
        constraints.get(rule.rule, _confined)(board, layout, rule)


def _apart(board: Letters, layout: Variables, rule: LetterRule) -> None:
    """No row or column holds two of these letters."""
    holds_one = layout.model.new_bools(board.lanes)
    for lane, literal in holds_one.items():
        layout.model.exactly_one([~literal, *layout.showing(lane.places, rule.letters)])
    for is_row in (True, False):
        _account_for(board, layout, rule, [holds_one[lane] for lane in board.lanes if lane.is_row == is_row])


def _no_consecutive(board: Letters, layout: Variables, rule: LetterRule) -> None:
    """No row or column holds two neighbours in the alphabet."""
    for lane in board.lanes:
        present = [layout.model.any_of(layout.showing(lane.places, [letter])) for letter in ALPHABET]
        for first, second in pairwise(present):
            layout.model.clause(~first, ~second)


def _confined(board: Letters, layout: Variables, rule: LetterRule) -> None:
    """These letters are all in the cells named, or none of them is."""
    named = set(rule.places)
    holds_one = []
    for place in board.cells:
        literals = layout.showing([place], rule.letters)
        if (place in named) == (rule.rule == IN):
            holds_one.append(layout.model.one_of(literals))
        else:
            layout.model.require(~literal for literal in literals)
    _account_for(board, layout, rule, holds_one)


def _account_for(board: Letters, layout: Variables, rule: LetterRule, homes: list[Literal]) -> None:
    """Implied, but without it the solver tries every way to put 16 letters in 15 cells."""
    layout.exactly(sum(letter in rule.letters for letter in board.stock), homes)
