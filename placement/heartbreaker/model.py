"""A Heartbreaker: its cards, melds and signs. A card is its rank and its suit, such as `TH`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from towerweave.files.language import tr
from towerweave.geometry.places import Place, place_name
from towerweave.placement.model import Board, GridLine, Mark, Piece

RANKS = tuple("23456789TJQKA")
SUITS = tuple("SHDC")
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
BREAKER = "QS"  # the one card of a snake that is not a heart

# From the weakest.
HANDS = {
    "N": "nothing",
    "1P": "one pair",
    "2P": "two pair",
    "3K": "three of a kind",
    "S": "a straight",
    "F": "a flush",
    "FH": "a full house",
    "4K": "four of a kind",
    "SF": "a straight flush",
    "5K": "five of a kind",
}
SHORT_HANDS = {
    f"{size}{hand}": f"a {word}-card {HANDS[hand].removeprefix('a ')}"
    for size, word in ((3, "three"), (4, "four"))
    for hand in ("S", "F", "SF")
}
HAND_NAMES = HANDS | SHORT_HANDS

_MARK = re.compile(r"([2-9TJQKA]?)([SHDC]?)|([SHDC])([2-9TJQKA])")


@dataclass(frozen=True)
class Meld:
    number: int  # as the file lists it, and as the picture tags it
    places: tuple[Place, ...]

    @property
    def name(self) -> str:
        return tr("meld {number} ({list})", number=self.number, list=" ".join(map(place_name, self.places)))


@dataclass(frozen=True)
class Sign:
    lane: GridLine
    hand: str

    @property
    def name(self) -> str:
        return tr("the sign {hand} on {name}", hand=self.hand, name=self.lane.name)

    @property
    def places(self) -> tuple[Place, ...]:
        return self.lane.places


@dataclass(frozen=True, kw_only=True)
class Heartbreaker(Board[Meld | Sign]):
    kind = "heartbreaker"
    noun = "card"
    mark_help = "a card such as KD, a rank (2 to 10, J, Q, K, A) or a suit (S, H, D, C)"

    @staticmethod
    def parse_mark(text: str) -> Mark | None:
        found = _MARK.fullmatch(text.replace("10", "T").replace(" ", ""))
        return "".join(part or "" for part in found.group(1, 4, 2, 3)) if found else None

    @staticmethod
    def marks_of(piece: Piece) -> tuple[Mark, ...]:
        return piece, piece[0], piece[1]

    @staticmethod
    def label(mark: Mark) -> str:
        return "".join(SUIT_SYMBOLS.get(part, part) for part in mark).replace("T", "10")

    @property
    def symbols(self) -> str:
        return "JQKA" + "".join(HAND_NAMES)

    @cached_property
    def ranks(self) -> tuple[str, ...]:
        """From the lowest, with the ace high."""
        return tuple(rank for rank in RANKS if rank + "H" in self.pieces)

    @cached_property
    def decks(self) -> int:
        return self.stock.count(BREAKER)

    @property
    def melds(self) -> list[Meld]:
        return [each for each in self.conditions if isinstance(each, Meld)]

    @property
    def signs(self) -> list[Sign]:
        return [each for each in self.conditions if isinstance(each, Sign)]


def deck_of(ranks: Iterable[str], decks: int) -> tuple[Piece, ...]:
    in_order = sorted(ranks, key=RANKS.index)
    return tuple(rank + suit for suit in SUITS for rank in in_order for _ in range(decks))
