"""Heartbreaker's checker. It looks at cards, and uses no solver code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from towerweave.core.values import Fault
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import areas
from towerweave.placement.checker import fault, named
from towerweave.placement.heartbreaker.model import (
    BREAKER,
    HAND_NAMES,
    HANDS,
    SUITS,
    Heartbreaker,
    Meld,
    Sign,
)
from towerweave.placement.model import Marks, Piece, beside

_ACE_LOW = "A23456789TJQK"
_ACE_EITHER = _ACE_LOW + "A"


def faults(board: Heartbreaker, laid: Marks) -> Iterator[Fault]:
    for meld in board.melds:
        yield from _meld_faults(meld, laid)
    for sign in board.signs:
        yield from _sign_faults(sign, laid)
    yield from _snake_faults(board, laid)


def could_meld(cards: Sequence[Piece], size: int) -> bool:
    """Whether these cards can be all, or a part, of a set or a run of that size."""
    if len(set(cards)) < len(cards):
        return False
    heights = [_ACE_LOW.index(rank) for rank in _ranks(cards)]
    is_set = len(set(heights)) <= 1 and size <= len(SUITS)
    is_run = _of_one_suit(cards) and max(heights, default=0) - min(heights, default=0) < size
    return is_set or is_run


def strongest_hand(cards: Sequence[Piece]) -> str:
    most, second, *_ = [*sorted(Counter(_ranks(cards)).values(), reverse=True), 0, 0]
    by_suit = [_ranks(card for card in cards if card[1] == suit) for suit in SUITS]
    holds = {
        "N": True,
        "1P": most >= 2,
        "2P": second >= 2,
        "3K": most >= 3,
        "S": has_sequence(_ranks(cards), 5),
        "F": any(len(ranks) >= 5 for ranks in by_suit),
        "FH": most >= 3 and second >= 2,
        "4K": most >= 4,
        "SF": any(has_sequence(ranks, 5) for ranks in by_suit),
        "5K": most >= 5,
    }
    return next(hand for hand in reversed(HANDS) if holds[hand])


def short_hand(cards: Sequence[Piece]) -> str | None:
    """`3S`, `4SF` and so on, if all the cards are in sequence or of one suit."""
    in_sequence = has_sequence(_ranks(cards), len(cards))
    hand = ("S" if in_sequence else "") + ("F" if _of_one_suit(cards) else "")
    return f"{len(cards)}{hand}" if hand else None


def _ranks(cards: Iterable[Piece]) -> list[str]:
    return [card[0] for card in cards]


def _of_one_suit(cards: Iterable[Piece]) -> bool:
    return len({card[1] for card in cards}) <= 1


def has_sequence(ranks: Collection[str], length: int) -> bool:
    return "x" * length in "".join("x" if rank in ranks else " " for rank in _ACE_EITHER)


def _shown(cards: Sequence[Piece]) -> str:
    return " ".join(map(Heartbreaker.label, cards))


def _meld_faults(meld: Meld, laid: Marks) -> Iterator[Fault]:
    places = [place for place in meld.places if place in laid]
    cards = [laid[place] for place in places]
    if not could_meld(cards, len(meld.places)):
        is_ace_high = {"A", "K"} <= set(_ranks(cards)) and _of_one_suit(cards)
        reminder = "; aces are low in a run" if is_ace_high else ""
        yield fault("bad-meld", places[0], f"{meld.name} holds {_shown(cards)}: no set and no run{reminder}")


def _sign_faults(sign: Sign, laid: Marks) -> Iterator[Fault]:
    cards = [laid[place] for place in sign.places if place in laid]
    is_full = len(cards) == len(sign.places)
    held: str | None
    if sign.hand in HANDS:
        held = strongest_hand(cards)
        strengths = list(HANDS)
        is_wrong = held != sign.hand if is_full else strengths.index(held) > strengths.index(sign.hand)
    else:
        held = short_hand(cards)
        is_wrong = is_full and held != sign.hand
    if is_wrong:
        found = HAND_NAMES[held] if held else "neither a sequence nor one suit"
        message = (
            f"{sign.lane.name} holds {_shown(cards)}: {found}, but its sign says {HAND_NAMES[sign.hand]}"
        )
        yield fault("wrong-hand", sign.places[0], message)


def _snake_faults(board: Heartbreaker, laid: Marks) -> Iterator[Fault]:
    body = {place: card for place, card in laid.items() if card[1] == "H" or card == BREAKER}
    # Where a snake could still grow.
    vacant = set(board.cells) - set(laid) if len(body) < board.decks * (len(board.ranks) + 1) else set()
    for group in areas(body, beside):
        chain = _chain(group)
        if chain is None:
            yield fault("snake-touches", group[0], f"the snake on {named(group)} forks or closes on itself")
        else:
            can_grow = any(other in vacant for end in (chain[0], chain[-1]) for other in beside(end))
            yield from _chain_faults(board, chain, body, can_grow)
    for r, c in body:
        for other in ((r + 1, c - 1), (r + 1, c + 1)):
            between = (r + 1, c), (r, other[1])
            if other in body and not any(place in body or place in vacant for place in between):
                message = f"snakes may not touch, and this card meets {place_name(other)} at a corner"
                yield fault("snake-touches", (r, c), message)


def _chain(group: Sequence[Place]) -> list[Place] | None:
    """The connected places from one end to the other; None if they are not one line."""
    members = set(group)
    links = {place: [other for other in beside(place) if other in members] for place in group}
    ends = [place for place in group if len(links[place]) < 2]
    if not ends or any(len(others) > 2 for others in links.values()):
        return None
    chain = ends[:1]
    while len(chain) < len(group):
        chain.append(next(other for other in links[chain[-1]] if other not in chain[-2:]))
    return chain


def _chain_faults(
    board: Heartbreaker, chain: Sequence[Place], body: Marks, can_grow: bool
) -> Iterator[Fault]:
    cards = [body[place] for place in chain]
    whole = [*(rank + "H" for rank in reversed(board.ranks)), BREAKER]
    heights = [whole.index(card) for card in cards if card != BREAKER]
    steps = {after - before for before, after in pairwise(heights)}
    if cards.count(BREAKER) > 1:
        queens = counted(cards.count(BREAKER), "queen")
        yield fault("snake-queens", chain[0], f"the snake {_shown(cards)} has {queens} of spades")
    elif not (steps <= {1} or steps <= {-1}):
        yield fault("snake-order", chain[0], f"the snake {_shown(cards)} does not have its hearts in order")
    elif len(cards) < len(whole) and not can_grow:
        lacking = listed(board.label(card) for card in whole if card not in cards)
        yield fault("snake-broken", chain[0], f"the snake {_shown(cards)} is cut off from {lacking}")
