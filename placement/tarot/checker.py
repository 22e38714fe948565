"""Tarot's checker. It looks at the pieces laid, and uses no solver code."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.core.values import Fault
from towerweave.files.grids import BLOCKED
from towerweave.geometry.places import Place, place_name
from towerweave.placement.checker import fault, named, places_by_piece
from towerweave.placement.model import GridLine, Marks, around
from towerweave.placement.tarot.model import CARDS, CHARIOT, DEATH, HERMIT, JUDGEMENT, SUN, Tarot


def faults(board: Tarot, laid: Marks) -> Iterator[Fault]:
    for lane in board.lanes:
        yield from _lane_faults(lane, laid)
    checks = {DEATH: _death_faults, JUDGEMENT: _judgement_faults, SUN: _sun_faults}
    for place, piece in sorted(laid.items()):
        if piece in checks:
            yield from checks[piece](board, laid, place)


def _lane_faults(lane: GridLine, laid: Marks) -> Iterator[Fault]:
    held = places_by_piece(laid, lane.places)
    for piece, places in held.items():
        if piece not in CARDS and len(places) > 1:
            yield fault("repeated-number", places[-1], f"{piece} repeats in {lane.name}, at {named(places)}")
    if lane.is_row and HERMIT in held and "1" in held:
        yield fault("hermit", held["1"][0], f"this 1 shares its row with the Hermit at {named(held[HERMIT])}")
    if lane.is_row and CHARIOT in held:
        for r, c in lane.places:
            left, right = laid.get((r, c), ""), laid.get((r, c + 1), "")
            if left.isdigit() and right.isdigit() and abs(int(left) - int(right)) == 1:
                message = (
                    f"{left} and {right} lie side by side in the row of the Chariot at {named(held[CHARIOT])}"
                )
                yield fault("chariot", (r, c), message)


def _death_faults(board: Tarot, laid: Marks, place: Place) -> Iterator[Fault]:
    if place[0] < board.height - 1 and place[1] < board.width - 1:
        yield fault("death-place", place, "Death must lie in the last row or the last column")
        return
    # An empty cell may yet get a card, so it counts as one until a tie is certain.
    distances = {
        other: (other[0] - place[0]) ** 2 + (other[1] - place[1]) ** 2
        for other in board.cells
        if other != place and (other not in laid or laid[other] in CARDS)
    }
    least = min(distances.values(), default=0)
    nearest = [other for other, distance in distances.items() if distance == least and other in laid]
    if len(nearest) > 1:
        yield fault(
            "death-tie", place, f"Death needs one nearest card, but {named(nearest)} are equally near"
        )


def _judgement_faults(board: Tarot, laid: Marks, place: Place) -> Iterator[Fault]:
    r, c = place
    above, below = laid.get((r - 1, c), ""), laid.get((r + 1, c), "")
    lacks_cell = r in (0, board.height - 1) or BLOCKED in (board.grid[r - 1][c], board.grid[r + 1][c])
    if lacks_cell or above in CARDS or below in CARDS:
        yield fault(
            "judgement-place", place, "Judgement needs a number directly above it and one directly below"
        )
    elif above and below and int(above) <= int(below):
        message = (
            f"the {above} above Judgement must be larger than the {below} below, at {place_name((r + 1, c))}"
        )
        yield fault("judgement-order", place, message)


def _sun_faults(board: Tarot, laid: Marks, place: Place) -> Iterator[Fault]:
    for piece, places in places_by_piece(laid, around(place)).items():
        if len(places) > 1:
            yield fault("sun", place, f"{board.words(piece)} repeats round the Sun, at {named(places)}")
