"""Tarot's techniques: what each card's rule does, and counting numbers and cards in a row or column."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from towerweave.core.explanation import Technique
from towerweave.drawing.sketch import sketch
from towerweave.files.language import marked, tr
from towerweave.geometry.places import Place
from towerweave.placement.explain.notes import (
    Check,
    Finding,
    Options,
    Pieces,
    at_least,
    possible,
    sure,
    without,
)
from towerweave.placement.model import GridLine, Piece, around
from towerweave.placement.tarot.model import CARDS, CHARIOT, DEATH, HERMIT, JUDGEMENT, SUN, Tarot

CARD_RULE = Technique(
    "tarot/card-rule",
    1,
    15,
    marked("A card's rule"),
    marked("Once a card is laid, cross out every note that its rule forbids."),
    sketch("H !1 !1"),
)
NO_ROOM = Technique(
    "tarot/no-room",
    2,
    25,
    marked("No room for a card"),
    marked("A card cannot lie where its rule could not be kept."),
    sketch("1 . !H"),
)
MISSING_NUMBER = Technique(
    "tarot/missing-number",
    2,
    40,
    marked("Missing number"),
    marked("If a row or column can take no more cards, and needs all its numbers, each must find a place."),
    sketch("C 1 2,3 2,"),
)
CARD_COUNT = Technique(
    "tarot/card-count",
    3,
    70,
    marked("Counting cards"),
    marked(
        "A row with too few numbers needs cards. Count what the other rows need, to see how many are left."
    ),
    sketch("C 1 !S", "1 2 C,S"),
)

Effect = Callable[[Tarot, Options, Place], Options]  # what a card at a place leaves of the notes


def checks(board: Tarot) -> Iterator[Check]:
    for card in (each for each in _CARD_RULES if each in board.pieces):
        for place in board.cells:
            reach = _reach(board, card, place)
            yield Check(CARD_RULE, reach, partial(_card_rule, board, card, place))
            yield Check(NO_ROOM, reach, partial(_no_room, board, card, place))
    for lane in board.lanes:
        yield Check(MISSING_NUMBER, board.cells, partial(_missing_number, board, lane))
        yield Check(CARD_COUNT, board.cells, partial(_needs_cards, board, lane))
        yield Check(CARD_COUNT, board.cells, partial(_has_its_cards, board, lane))


def _reach(board: Tarot, card: Piece, place: Place) -> list[Place]:
    r, c = place
    near = {SUN: [place, *around(place)], JUDGEMENT: [(r - 1, c), place, (r + 1, c)], DEATH: board.cells}
    row = [(r, column) for column in range(board.width)]
    return [cell for cell in near.get(card, row) if cell in board.cells]


def _card_rule(board: Tarot, card: Piece, place: Place, options: Options) -> Finding | None:
    if options[place] != {card}:
        return None
    effect, rule = _CARD_RULES[card]
    return Finding(effect(board, options, place), tr(rule))


def _no_room(board: Tarot, card: Piece, place: Place, options: Options) -> Finding | None:
    effect, rule = _CARD_RULES[card]
    if card not in options[place] or all(
        effect(board, {**options, place: frozenset([card])}, place).values()
    ):
        return None
    return Finding(without(options, [place], [card]), tr(rule))


def _hermit(board: Tarot, options: Options, place: Place) -> Options:
    return without(options, options, ["1"])


def _chariot(board: Tarot, options: Options, place: Place) -> Options:
    def fits(piece: Piece, beside: Pieces | None) -> bool:
        return beside is None or piece in CARDS or not beside <= {str(int(piece) - 1), str(int(piece) + 1)}

    return {
        (r, c): frozenset(it for it in pieces if all(fits(it, options.get((r, c + by))) for by in (-1, 1)))
        for (r, c), pieces in options.items()
    }


def _judgement(board: Tarot, options: Options, place: Place) -> Options:
    above, below = (place[0] - 1, place[1]), (place[0] + 1, place[1])
    if above not in options or below not in options:
        return {place: frozenset()}
    pairs = [
        (high, low)
        for high in options[above].difference(CARDS)
        for low in options[below].difference(CARDS)
        if int(high) > int(low)
    ]
    return {above: frozenset(high for high, _ in pairs), below: frozenset(low for _, low in pairs)}


def _sun(board: Tarot, options: Options, place: Place) -> Options:
    ring = [cell for cell in options if cell != place]
    return {
        cell: options[cell].difference(*(options[it] for it in ring if it != cell and len(options[it]) == 1))
        for cell in ring
    }


def _death(board: Tarot, options: Options, place: Place) -> Options:
    if place[0] < board.height - 1 and place[1] < board.width - 1:
        return {place: frozenset()}
    distances = {cell: round(dist(cell, place), 6) for cell in possible(options, CARDS) if cell != place}
    nearest = [cell for cell in distances if distances[cell] == min(distances.values())]
    taken = [cell for cell in nearest if options[cell].issubset(CARDS)]
    return without(options, (cell for cell in nearest if taken and cell != taken[0]), CARDS)


_CARD_RULES: dict[Piece, tuple[Effect, str]] = {
    HERMIT: (_hermit, marked("The Hermit's row holds no 1.")),
    CHARIOT: (_chariot, marked("In the Chariot's row, no consecutive numbers lie side by side.")),
    JUDGEMENT: (_judgement, marked("Judgement has a number above it, and a smaller one below.")),
    SUN: (_sun, marked("Nothing repeats round the Sun.")),
    DEATH: (_death, marked("Death lies in the last row or column, with no tie for its nearest card.")),
}


def _in(lane: GridLine, options: Options) -> Options:
    return {place: options[place] for place in lane.places}


def _numbers(options: Options) -> list[Piece]:
    return sorted({piece for pieces in options.values() for piece in pieces if piece not in CARDS}, key=int)


def _least_cards(options: Options) -> int:
    """In one row or column: those that are sure, or else one for each cell that no number is left for."""
    return max(len(sure(options, CARDS)), len(options) - len(_numbers(options)))


def _cards_left(board: Tarot, lane: GridLine, options: Options) -> int:
    """For this row or column, once those that run the same way have the least that they need."""
    others = (each for each in board.lanes if each.is_row == lane.is_row and each != lane)
    return len(board.stock) - sum(_least_cards(_in(each, options)) for each in others)


def _missing_number(board: Tarot, lane: GridLine, options: Options) -> Finding | None:
    own = _in(lane, options)
    numbers, most = _numbers(own), min(len(possible(own, CARDS)), _cards_left(board, lane, options))
    if len(own) - most != len(numbers):
        return None
    for number in numbers:
        if (kept := at_least(own, 1, [number])) and any(len(own[place]) > 1 for place in kept):
            why = tr(
                "Cards fill at most {count} of the cells in {lane}, so it needs a {number}.",
                lane=lane.name,
                count=most,
                number=number,
            )
            return Finding(kept, why)
    return None


def _needs_cards(board: Tarot, lane: GridLine, options: Options) -> Finding:
    own = _in(lane, options)
    least = len(own) - len(_numbers(own))
    why = tr(
        "The numbers run short in {lane}, so cards must fill {count} of its cells.",
        lane=lane.name,
        count=least,
    )
    return Finding(at_least(own, least, CARDS), why)


def _has_its_cards(board: Tarot, lane: GridLine, options: Options) -> Finding | None:
    own, left = _in(lane, options), _cards_left(board, lane, options)
    if len(held := sure(own, CARDS)) < left:
        return None
    why = (
        marked("Of all {total} cards, the other rows hold or need {count}. So {lane} gets no more.")
        if lane.is_row
        else marked("Of all {total} cards, the other columns hold or need {count}. So {lane} gets no more.")
    )
    kept = without(own, (place for place in own if place not in held[: max(left, 0)]), CARDS)
    return Finding(kept, tr(why, total=len(board.stock), count=len(board.stock) - left, lane=lane.name))
