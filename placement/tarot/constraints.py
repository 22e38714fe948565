"""Tarot's rules as constraints, one function a card."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from towerweave.geometry.places import Place
from towerweave.placement.constraints import Variables
from towerweave.placement.model import GridLine, around
from towerweave.placement.tarot.model import CARDS, CHARIOT, DEATH, HERMIT, JUDGEMENT, SUN, Tarot
from towerweave.solver.model import FALSE, Literal


def constrain(board: Tarot, layout: Variables) -> None:
    is_card = {place: layout.model.one_of(layout.showing([place], CARDS)) for place in board.cells}
    _numbers(board, layout, is_card)
    for row in (lane for lane in board.lanes if lane.is_row):
        _chariot(board, layout, row)
        _hermit(layout, row)
    for place in board.cells:
        for card, rule in ((DEATH, _death), (JUDGEMENT, _judgement), (SUN, _sun)):
            for is_here in layout.showing([place], [card]):
                with layout.model.only_if(is_here):
                    rule(board, layout, place, is_card)


def _numbers(board: Tarot, layout: Variables, is_card: Mapping[Place, Literal]) -> None:
    """No number repeats in a row or column."""
    model = layout.model
    present: dict[bool, list[Literal]] = defaultdict(list)
    for lane in board.lanes:
        numbers = model.new_bools(board.fillers)
        for number, is_present in numbers.items():
            model.exactly_one([~is_present, *layout.showing(lane.places, [number])])
        # The sums are implied. They let the solver count as players do: a row with one card lacks no number.
        layout.exactly(len(lane.places), [*numbers.values(), *(is_card[place] for place in lane.places)])
        present[lane.is_row] += numbers.values()
    for literals in present.values():
        layout.exactly(len(board.cells) - len(board.stock), literals)
    layout.exactly(len(board.stock), list(is_card.values()))


def _chariot(board: Tarot, layout: Variables, row: GridLine) -> None:
    """In its row, no two cells side by side hold consecutive numbers."""
    is_here = layout.model.any_of(layout.showing(row.places, [CHARIOT]))
    for r, c in row.places if is_here != FALSE else ():
        for low, high in pairwise(board.fillers):
            for left, right in ((low, high), (high, low)):
                layout.model.clause(~is_here, ~layout.shows((r, c), left), ~layout.shows((r, c + 1), right))


def _hermit(layout: Variables, row: GridLine) -> None:
    """Its row holds no 1."""
    model = layout.model
    model.clause(*(~model.any_of(layout.showing(row.places, [piece])) for piece in (HERMIT, "1")))


def _death(board: Tarot, layout: Variables, place: Place, is_card: Mapping[Place, Literal]) -> None:
    """It lies in the last row or column, and no two cards tie for nearest."""
    model, (r, c) = layout.model, place
    if r != board.height - 1 and c != board.width - 1:
        model.clause()
        return
    circles = defaultdict(list)
    for (other_r, other_c), literal in is_card.items():
        circles[(other_r - r) ** 2 + (other_c - c) ** 2].append(literal)
    has_nearer = FALSE
    for radius in sorted(circles)[1:]:
        with model.only_if(~has_nearer):
            model.at_most_one(circles[radius])
        has_nearer = model.any_of([has_nearer, *circles[radius]])


def _judgement(board: Tarot, layout: Variables, place: Place, is_card: Mapping[Place, Literal]) -> None:
    """It has a number above it, and a smaller one below."""
    model, (r, c) = layout.model, place
    above, below = (r - 1, c), (r + 1, c)
    for cell, other, numbers in ((above, below, board.fillers), (below, above, board.fillers[::-1])):
        other_is_earlier = FALSE
        for number in numbers:
            model.clause(~layout.shows(cell, number), other_is_earlier)
            other_is_earlier = model.any_of([other_is_earlier, layout.shows(other, number)])
    model.require(~is_card[other] if other in is_card else FALSE for other in (above, below))


def _sun(board: Tarot, layout: Variables, place: Place, is_card: Mapping[Place, Literal]) -> None:
    """No number and no card repeats in the eight cells round it."""
    for piece in board.pieces:
        layout.model.at_most_one(layout.showing(around(place), [piece]))
