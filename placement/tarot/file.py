"""Reading and writing a Tarot puzzle's file."""

from __future__ import annotations

from typing import Any

from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.grids import EMPTY, cells_of, grid_text
from towerweave.files.prose import counted
from towerweave.files.tables import Table
from towerweave.placement.file import plain, read_grid, read_words
from towerweave.placement.model import Piece, marks_in
from towerweave.placement.tarot.model import CARDS, Tarot, numbers_to


def read(table: Table) -> Tarot | None:
    highest = table.integer("numbers", low=1, high=limits.TAROT_NUMBERS)
    numbers = numbers_to(highest if table.ok else limits.TAROT_NUMBERS)
    cards = _read_cards(table)
    grid = read_grid(table, Tarot, packed=highest < 10)  # from there on, "12" may be one cell
    marks = marks_in(grid)
    for place, mark in marks.items():
        if mark not in CARDS and mark not in numbers:
            table.complain(f"{mark} is not a number from 1 to {len(numbers)}", "grid", cell=place)
    room = sum(cell == EMPTY for _, cell in cells_of(grid))
    if grid and len(cards) > room:
        cause = (
            f"cards lists {len(cards):,} for {counted(room, 'empty cell')}; list only those still to place"
        )
        table.complain(cause, "cards")
    stock = tuple(sorted([*cards, *(mark for mark in marks.values() if mark in CARDS)]))
    return Tarot(grid=grid, stock=stock, fillers=numbers) if table.ok else None


def file_data(board: Tarot) -> dict[str, Any]:
    return {
        "numbers": len(board.fillers),
        "cards": list(board.to_place.elements()),
        "grid": grid_text(board.grid),
    }


def _read_cards(table: Table) -> list[Piece]:
    cards: list[Piece] = []
    for word in read_words(table, "cards", "") or ():
        typed = plain(word)
        if (card := Tarot.parse_mark(typed) or "") in CARDS:
            cards.append(card)
        elif set(typed) <= set(CARDS):
            cards += typed
        else:
            table.complain(
                f"unknown card {quoted(word)}{did_you_mean(word, [*CARDS, *CARDS.values()])}", "cards"
            )
    return cards
