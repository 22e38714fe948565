"""Reading and writing a Heartbreaker's file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import did_you_mean, quoted
from towerweave.files.grids import grid_text
from towerweave.files.prose import counted
from towerweave.files.tables import Table
from towerweave.files.text import spelling
from towerweave.geometry.places import Place, place_name
from towerweave.placement.file import is_spaced, plain, read_cell, read_grid, read_words, words_in
from towerweave.placement.heartbreaker.model import (
    HAND_NAMES,
    RANKS,
    SHORT_HANDS,
    Heartbreaker,
    Meld,
    Sign,
    deck_of,
)
from towerweave.placement.model import GridLine

_FEWEST_CARDS = {"1P": 2, "2P": 4, "3K": 3, "4K": 4} | dict.fromkeys(("S", "F", "FH", "SF", "5K"), 5)
_HAND_SPELLINGS = {
    spelling(word): hand
    for hand, name in HAND_NAMES.items()
    for word in (hand, name, name.removeprefix("a "))
}


def read(table: Table) -> Heartbreaker | None:
    words = read_words(table, "ranks", " ".join(RANKS))
    ranks = [] if words is None else parse_ranks(words, lambda cause: table.complain(cause, "ranks"))
    decks = table.integer("decks", 1, low=1, high=limits.DECKS)
    stock, has_deck = deck_of(ranks, decks), table.ok
    grid = read_grid(table, Heartbreaker, packed=not is_spaced(table, len(stock)))
    bare = Heartbreaker(grid=grid, stock=stock)
    if grid and has_deck:
        _match_deck(table, bare)
    conditions: tuple[Meld | Sign, ...] = (*_read_melds(table, bare), *_read_signs(table, bare))
    return Heartbreaker(grid=grid, stock=stock, conditions=conditions) if table.ok else None


def parse_ranks(words: Sequence[str], complain: Callable[[str], None]) -> list[str]:
    ranks: list[str] = []
    typed = [plain(word).replace("10", "T") for word in words]
    for rank in typed[0] if len(typed) == 1 else typed:
        if rank not in RANKS:
            complain(f"unknown rank {quoted(rank)}; did you mean one of {', '.join(RANKS)}?")
        elif rank in ranks:
            complain(f"the rank {rank} is listed twice; a double deck is decks = 2")
        else:
            ranks.append(rank)
    if "Q" not in ranks:
        complain("the ranks must include Q, as each snake holds a queen of spades")
    return ranks


def file_data(board: Heartbreaker) -> dict[str, Any]:
    return {
        "ranks": " ".join(board.ranks),
        "decks": board.decks if board.decks > 1 else None,
        "grid": grid_text(board.grid),
        "melds": [[place_name(place) for place in meld.places] for meld in board.melds],
        "signs": {sign.lane.key: sign.hand for sign in board.signs} or None,
    }


def _match_deck(table: Table, board: Heartbreaker) -> None:
    if len(board.cells) != len(board.stock):
        cause = f"grid has {counted(len(board.cells), 'cell')}, holes aside, for {len(board.stock)} cards"
        table.complain(f"{cause}; check ranks and decks, or write # for a hole", "grid")
    in_deck = Counter(mark for card in board.stock for mark in board.marks_of(card))
    seen: Counter[str] = Counter()
    for place, mark in board.marks.items():
        seen[mark] += 1
        if mark not in in_deck:
            table.complain(
                f"the deck has no {mark}; its ranks are {' '.join(board.ranks)}", "grid", cell=place
            )
        elif mark in board.pieces and seen[mark] > in_deck[mark]:
            table.complain(
                f"{mark} is given again, but the deck has only {in_deck[mark]}", "grid", cell=place
            )


def _read_melds(table: Table, board: Heartbreaker) -> list[Meld]:
    cells = set(board.cells)
    melds: dict[frozenset[Place], Meld] = {}
    for index, entry in enumerate(table.items("melds", object, required=False, most=limits.MELDS)):
        name, words = f"meld {index + 1}", words_in(entry)
        if words is None or not 2 <= len(words) <= len(RANKS):
            cause = f'{name} must list from 2 to {len(RANKS)} cells, such as ["r1c1", "r1c2", "r1c3"]'
            table.complain(cause, "melds", index)
        elif cells:
            places = [place for word in words if (place := read_cell(table, word, cells, "melds", index))]
            if len(set(places)) < len(places):
                table.complain(f"{name} names a cell twice", "melds", index)
            elif frozenset(places) in melds:
                table.warn(f"{name} repeats an earlier one", "melds")
            elif len(words) == 2:
                table.warn(f"{name} has two cards, where Rummy asks for three or more", "melds")
            melds.setdefault(frozenset(places), Meld(index + 1, tuple(places)))
    return list(melds.values())


def _read_signs(table: Table, board: Heartbreaker) -> Iterator[Sign]:
    signs = table.table("signs", required=False)
    if signs is None:
        return
    lanes = {lane.key: lane for lane in board.lanes}
    for key in list(signs.keys()):
        hand, lane = _read_hand(signs, key), lanes.get(key.lower())
        if lanes and not (lane and lane.places):
            known = f"r1 to r{board.height} and c1 to c{board.width}"
            signs.complain(f"{quoted(key)} is no row or column with cards; the grid has {known}", key)
        elif hand and lane:
            _match_length(signs, key, hand, lane)
            yield Sign(lane, hand)


def _read_hand(signs: Table, key: str) -> str | None:
    typed = signs.name(key)
    hand = _HAND_SPELLINGS.get(spelling(plain(typed)))
    if typed and hand is None:
        signs.complain(f"unknown sign {quoted(typed)}{did_you_mean(typed, HAND_NAMES)}", key)
    return hand


def _match_length(signs: Table, key: str, hand: str, lane: GridLine) -> None:
    length = len(lane.places)
    has = f"{lane.name} has {counted(length, 'cell')}"
    if hand in SHORT_HANDS and int(hand[0]) != length:
        signs.complain(f"{hand} is for a line of just {hand[0]} cells, and {has}", key)
    elif length < _FEWEST_CARDS.get(hand, 0):
        advice = f"; did you mean {length}{hand}?" if f"{length}{hand}" in SHORT_HANDS else ""
        signs.warn(f"{hand} takes {_FEWEST_CARDS[hand]} cards, and {has}{advice}", key)
