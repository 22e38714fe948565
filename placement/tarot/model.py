"""A Tarot puzzle. Its stock is the cards, each by its initial, and its fillers are the numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from towerweave.files.language import tr
from towerweave.geometry.places import Place
from towerweave.placement.model import Board, BoardClue, Mark, Piece

CARDS = {"B": "Blank", "C": "Chariot", "D": "Death", "H": "Hermit", "J": "Judgement", "S": "Sun"}
BLANK, CHARIOT, DEATH, HERMIT, JUDGEMENT, SUN = CARDS

_SPELLINGS = {word.upper(): card for card, name in CARDS.items() for word in (card, name)} | {"JUDGMENT": "J"}


@dataclass(frozen=True, kw_only=True)
class Tarot(Board[BoardClue]):
    kind = "tarot"
    noun = "piece"
    mark_help = f"a number or one of the cards {', '.join(CARDS)}"

    @staticmethod
    def parse_mark(text: str) -> Mark | None:
        return str(int(text)) if re.fullmatch("[0-9]{1,9}", text) else _SPELLINGS.get(text)

    @classmethod
    def words(cls, mark: Mark) -> str:
        return tr(CARDS[mark]) if mark in CARDS else mark

    def clashes(self, place: Place, piece: Piece) -> Iterable[Place]:
        return (
            ()
            if piece in CARDS
            else (cell for cell in self.cells if cell[0] == place[0] or cell[1] == place[1])
        )


def numbers_to(highest: int) -> tuple[Piece, ...]:
    return tuple(str(number) for number in range(1, highest + 1))
