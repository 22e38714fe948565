"""A full Heartbreaker to make a puzzle from: the snakes first, then melds, then the rest for strong hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import ceil, isqrt
from random import Random

from towerweave.files.grids import BLOCKED, EMPTY, Rows
from towerweave.geometry.places import Place
from towerweave.placement.heartbreaker.checker import could_meld, short_hand, strongest_hand
from towerweave.placement.heartbreaker.model import (
    BREAKER,
    HANDS,
    SHORT_HANDS,
    Heartbreaker,
    Meld,
    Sign,
    deck_of,
)
from towerweave.placement.model import GridLine, Marks, Piece, around, beside
from towerweave.placement.solve import Solver

_SNAKE_TRIALS = 50
_MELD_TRIALS = 12  # for each cell
_SWAPS = 20  # for each cell
_CELLS_A_MELD = 3.3
_MELD_HEADINGS = ((0, 1), (1, 0), (1, 1), (1, -1))


def plant(ranks: Sequence[str], decks: int, _: Solver[Heartbreaker], random: Random) -> Heartbreaker | None:
    stock = deck_of(ranks, decks)
    board = Heartbreaker(grid=_empty_grid(len(stock), random), stock=stock)
    laid: dict[Place, Piece] = {}
    if not all(_lay_snake(board, laid, random) for _ in range(decks)):
        return None
    melds = _lay_melds(board, laid, random)
    _lay_rest(board, laid, random)
    signs = [Sign(lane, _hand(lane, laid)) for lane in board.lanes if len(lane.places) >= 3]
    return Heartbreaker(grid=board.marked(laid).grid, stock=stock, conditions=(*melds, *signs))


def _empty_grid(cells: int, random: Random) -> Rows:
    """A grid that is nearly square, with holes at the corners first and alike after a half turn."""
    width = isqrt(cells + 5)
    height = ceil(cells / width)
    spare = width * height - cells
    holes = {(height // 2, width // 2)} if spare % 2 else set()  # only when both sides are odd
    corners = random.sample([(0, 0), (0, width - 1)], 2)
    for r, c in [*corners, *((0, c) for c in range(1, width - 1))][: spare // 2]:
        holes |= {(r, c), (height - 1 - r, width - 1 - c)}
    return tuple(tuple(BLOCKED if (r, c) in holes else EMPTY for c in range(width)) for r in range(height))


def _lay_snake(board: Heartbreaker, laid: dict[Place, Piece], random: Random) -> bool:
    cards = [rank + "H" for rank in board.ranks]
    cards.insert(random.randint(0, len(cards)), BREAKER)
    room = [place for place in board.cells if not any(other in laid for other in (place, *around(place)))]
    for _ in range(_SNAKE_TRIALS if room else 0):
        chain = [random.choice(room)]
        while len(chain) < len(cards) and (steps := _next_steps(chain, room)):
            chain.append(random.choice(steps))
        if len(chain) == len(cards):
            laid.update(zip(chain, cards, strict=True))
            return True
    return False


def _next_steps(chain: Sequence[Place], room: Sequence[Place]) -> list[Place]:
    free = (place for place in beside(chain[-1]) if place in room and place not in chain)
    return [place for place in free if not any(other in chain[:-2] for other in around(place))]


def _lay_melds(board: Heartbreaker, laid: dict[Place, Piece], random: Random) -> list[Meld]:
    melds: list[Meld] = []
    for _ in range(_MELD_TRIALS * len(board.cells)):
        (r, c), (down, right) = random.choice(board.cells), random.choice(_MELD_HEADINGS)
        places = tuple((r + step * down, c + step * right) for step in range(random.choice((3, 3, 4))))
        if _has_room(board, melds, places) and (cards := _meld_cards(board, laid, places, random)):
            laid.update(cards)
            melds.append(Meld(len(melds) + 1, places))
        if len(melds) >= len(board.cells) / _CELLS_A_MELD:
            break
    return sorted(melds, key=lambda meld: meld.places)


def _has_room(board: Heartbreaker, melds: Sequence[Meld], places: Sequence[Place]) -> bool:
    """So that the drawing stays clear, two melds share at most one cell, and three share none."""
    overlaps = [set(places) & set(meld.places) for meld in melds]
    shared = [place for overlap in overlaps for place in overlap]
    is_clear = all(len(overlap) < 2 for overlap in overlaps) and len(set(shared)) == len(shared)
    return is_clear and set(places) <= set(board.cells)


def _meld_cards(board: Heartbreaker, laid: Marks, places: Sequence[Place], random: Random) -> Marks | None:
    """Cards for the places that make a meld with those already there; None if the draw finds none."""
    cards = {place: laid[place] for place in places if place in laid}
    left = _cards_left(board, laid)
    for place in random.sample(places, len(places)):
        if place not in cards:
            fitting = [card for card in left if could_meld([*cards.values(), card], len(places))]
            if not fitting:
                return None
            cards[place] = random.choice(fitting)
    return cards if could_meld(list(cards.values()), len(places)) else None


def _lay_rest(board: Heartbreaker, laid: dict[Place, Piece], random: Random) -> None:
    """Deals the other cards, and swaps them towards strong hands, which tell a player more."""
    places = [place for place in board.cells if place not in laid]
    laid.update(zip(places, random.sample(_cards_left(board, laid), len(places)), strict=True))
    best = _strength(board, laid)
    for _ in range(_SWAPS * len(places) if len(places) > 1 else 0):
        a, b = random.sample(places, 2)
        swap = {a: laid[b], b: laid[a]}
        if (strength := _strength(board, laid | swap)) >= best:
            best = strength
            laid.update(swap)


def _cards_left(board: Heartbreaker, laid: Marks) -> list[Piece]:
    return list((Counter(board.stock) - Counter(laid.values())).elements())


def _strength(board: Heartbreaker, laid: Marks) -> int:
    hands = (_hand(lane, laid) for lane in board.lanes)
    return sum(list(HANDS).index(hand[1:] if hand in SHORT_HANDS else hand) for hand in hands)


def _hand(lane: GridLine, laid: Marks) -> str:
    cards = [laid[place] for place in lane.places]
    short = short_hand(cards)
    return short if short and short in SHORT_HANDS else strongest_hand(cards)
