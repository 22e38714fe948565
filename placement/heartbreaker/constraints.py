"""Heartbreaker's rules as constraints.

- A meld is a set (one rank, different suits) or a run (one suit, ranks in sequence, aces low).
- A sign names the strongest poker hand among up to five cards of its line; aces are high or low.
- The hearts and the queens of spades form snakes that touch neither themselves nor each other.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from towerweave.geometry.places import Place
from towerweave.placement.constraints import Variables
from towerweave.placement.heartbreaker.model import BREAKER, HANDS, RANKS, SUITS, Heartbreaker, Meld, Sign
from towerweave.placement.model import Mark, beside
from towerweave.solver.model import FALSE, TRUE, Literal

_RUMMY_ORDER = (RANKS[-1], *RANKS[:-1])
_POKER_ORDER = (RANKS[-1], *RANKS)
_HAND_SIZE = 5


def constrain(board: Heartbreaker, layout: Variables) -> None:
    # These follow from the stock, but the solver would have to find that out card by card.
    for rank in board.ranks:
        layout.exactly(len(SUITS) * board.decks, layout.showing(board.cells, [rank]))
    for suit in SUITS:
        layout.exactly(len(board.ranks) * board.decks, layout.showing(board.cells, [suit]))
    for meld in board.melds:
        meld_holds(board, layout, meld)
    for sign in board.signs:
        sign_holds(board, layout, sign)
    snakes_hold(board, layout)


def sequences(ranks: Sequence[str], length: int, ace_high_too: bool = False) -> list[tuple[str, ...]]:
    order = _POKER_ORDER if ace_high_too else _RUMMY_ORDER
    windows = (order[start : start + length] for start in range(len(order) - length + 1))
    return [window for window in windows if all(rank in ranks for rank in window)]


def meld_holds(board: Heartbreaker, layout: Variables, meld: Meld) -> None:
    model, size = layout.model, len(meld.places)
    # Each way to meld: the mark that its cards share, and the cards that it draws on.
    ways = [
        (suit, tuple(rank + suit for rank in run)) for run in sequences(board.ranks, size) for suit in SUITS
    ]
    if size <= len(SUITS):
        ways += [(rank, tuple(rank + suit for suit in SUITS)) for rank in board.ranks]
    chosen = model.new_choice(ways)
    present = {}
    for card in board.pieces:
        copies = layout.showing(meld.places, [card])
        model.at_most_one(copies)
        present[card] = model.one_of(copies)
        model.clause(~present[card], *(way for (_, cards), way in chosen.items() if card in cards))
    for (shared, cards), way in chosen.items():
        with model.only_if(way):
            model.require([layout.shows(place, shared) for place in meld.places])
            model.count([present[card] for card in cards], size, size)


def sign_holds(board: Heartbreaker, layout: Variables, sign: Sign) -> None:
    model = layout.model

    @cache
    def has(copies: int, mark: Mark) -> Literal:
        return layout.at_least(copies, layout.showing(sign.places, [mark]))

    def of_a_kind(copies: int, ranks: int = 1) -> Literal:
        return layout.at_least(ranks, (has(copies, rank) for rank in board.ranks))

    def flush(length: int) -> Literal:
        return model.any_of([has(length, suit) for suit in SUITS])

    def straight(length: int, suits: Sequence[str] = ("",)) -> Literal:
        runs = sequences(board.ranks, length, ace_high_too=True)
        return model.any_of(
            [model.all_of([has(1, rank + suit) for rank in run]) for run in runs for suit in suits]
        )

    if sign.hand not in HANDS:
        model.equal(straight(len(sign.places)), TRUE if "S" in sign.hand else FALSE)
        model.equal(flush(len(sign.places)), TRUE if "F" in sign.hand else FALSE)
        return
    can_make: dict[str, Callable[[], Literal]] = {
        "N": lambda: TRUE,
        "1P": lambda: of_a_kind(2),
        "2P": lambda: of_a_kind(2, ranks=2),
        "3K": lambda: of_a_kind(3),
        "S": lambda: straight(_HAND_SIZE),
        "F": lambda: flush(_HAND_SIZE),
        "FH": lambda: model.all_of([of_a_kind(3), of_a_kind(2, ranks=2)]),
        "4K": lambda: of_a_kind(4),
        "SF": lambda: straight(_HAND_SIZE, SUITS),
        "5K": lambda: of_a_kind(5),
    }
    hands = list(HANDS)
    stronger = hands[hands.index(sign.hand) + 1 :]
    model.require([can_make[sign.hand](), *(~can_make[hand]() for hand in stronger)])
    # Implied: the ranks that a hand needs take up cells, and the line has only so many.
    tally = [has(copies, rank) for rank in board.ranks for copies in range(1, _HAND_SIZE)]
    model.count(tally, len(sign.places) if stronger else 0, len(sign.places))


def snakes_hold(board: Heartbreaker, layout: Variables) -> None:
    """Each cell of a snake is in one *state*: its card, and on which side of the queen it lies.

    A state has a neighbour in a state that may follow it, and one in a state that it may follow. No cell has
    more neighbours in snakes than that, so the snakes are separate chains from the first state to the last.
    """
    model = layout.model
    hearts = [rank + "H" for rank in reversed(board.ranks)]
    last = len(hearts)
    early = {place: model.new_bools(range(last)) for place in board.cells}  # by position in the chain
    late = {place: model.new_bools(range(1, last + 1)) for place in board.cells}
    # A snake of two cards reads the same from both ends, and would be counted twice.
    queen = {place: model.new_bools(range(last == 1, last + 1)) for place in board.cells}
    in_snake = {
        place: model.one_of([layout.shows(place, "H"), layout.shows(place, BREAKER)]) for place in board.cells
    }

    def near(place: Place, position: int, *sides: dict[Place, dict[int, Literal]]) -> list[Literal]:
        return [side.get(other, {}).get(position, FALSE) for side in sides for other in beside(place)]

    for place in board.cells:
        model.exactly_one([~layout.shows(place, BREAKER), *queen[place].values()])
        for index, heart in enumerate(hearts):
            model.exactly_one([~layout.shows(place, heart), early[place][index], late[place][index + 1]])
        for side, before, after in (
            (early, (early,), (early, queen)),
            (queen, (early,), (late,)),
            (late, (queen, late), (late,)),
        ):
            for position, state in side[place].items():
                if position > 0:
                    model.clause(~state, *near(place, position - 1, *before))
                if position < last:
                    model.clause(~state, *near(place, position + 1, *after))
        ends = [side[place].get(position, FALSE) for side in (early, queen, late) for position in (0, last)]
        _no_touching(layout, place, in_snake, model.one_of(ends))


def _no_touching(layout: Variables, place: Place, in_snake: dict[Place, Literal], is_end: Literal) -> None:
    model, (r, c) = layout.model, place
    with model.only_if(in_snake[place]):
        model.count([is_end, *(in_snake[other] for other in beside(place) if other in in_snake)], 2, 2)
    # Cells that meet at a corner are two links apart: just one cell of the snake lies between them.
    for side in (c - 1, c + 1):
        corner, below, across = (
            in_snake.get(other, FALSE) for other in ((r + 1, side), (r + 1, c), (r, side))
        )
        model.clause(~in_snake[place], ~corner, below, across)
        model.clause(~in_snake[place], ~corner, ~below, ~across)
