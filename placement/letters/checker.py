"""The checker of letter grids. It looks at the letters laid, and uses no solver code."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.core.values import Fault
from towerweave.files.prose import listed
from towerweave.geometry.places import Place
from towerweave.placement.checker import fault, places_by_piece
from towerweave.placement.letters.model import APART, IN, NO_CONSECUTIVE, LetterRule, Letters
from towerweave.placement.model import Marks


def faults(board: Letters, laid: Marks) -> Iterator[Fault]:
    checks = {APART: _not_apart, NO_CONSECUTIVE: _consecutive}
    for rule in board.conditions:
        for code, place, finding in checks.get(rule.rule, _misplaced)(board, laid, rule):
            yield fault(code, place, f"{finding}, against {rule.name}")


def _not_apart(board: Letters, laid: Marks, rule: LetterRule) -> Iterator[tuple[str, Place, str]]:
    for lane in board.lanes:
        places = [place for place in lane.places if laid.get(place) in rule.letters]
        if len(places) > 1:
            yield "not-apart", places[-1], f"{lane.name} holds {listed(laid[place] for place in places)}"


def _consecutive(board: Letters, laid: Marks, rule: LetterRule) -> Iterator[tuple[str, Place, str]]:
    for lane in board.lanes:
        held = places_by_piece(laid, lane.places)
        for letter in held:
            if (successor := chr(ord(letter) + 1)) in held:
                yield "consecutive", held[successor][0], f"{lane.name} holds {letter} and {successor}"


def _misplaced(board: Letters, laid: Marks, rule: LetterRule) -> Iterator[tuple[str, Place, str]]:
    named = set(rule.places)
    for place, letter in sorted(laid.items()):
        if letter in rule.letters and (place in named) != (rule.rule == IN):
            yield "misplaced-letter", place, f"{letter} lies here"
