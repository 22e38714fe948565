"""The part of the checker that holds in every genre: the grid's shape, its clues and the stock of pieces."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from towerweave.core.values import Fault
from towerweave.files.grids import BLOCKED, cells_of
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import Place, place_name
from towerweave.placement.genre import Genre
from towerweave.placement.model import B, Board, Filling, Mark, Marks, Piece


def fault(code: str, place: Place, message: str) -> Fault:
    return Fault(code, message, place=place_name(place))


def named(places: Iterable[Place]) -> str:
    return listed(map(place_name, places))


def places_by_piece(laid: Marks, places: Iterable[Place]) -> dict[Piece, list[Place]]:
    found = defaultdict(list)
    for place in places:
        if place in laid:
            found[laid[place]].append(place)
    return dict(found)


def faults(genre: Genre[B], board: B, filling: Filling, partial: bool = False) -> Iterator[Fault]:
    """With `partial`, cells may be empty or half known, and given pieces need not be copied out."""
    if [len(row) for row in filling.grid] != [board.width] * board.height:
        size = f"{counted(board.height, 'row')} of {counted(board.width, 'cell')}"
        yield Fault("wrong-size", f"the grid must have {size}, holes included")
        return
    laid = dict(board.settled) if partial else {}
    laid |= {place: mark for place in board.cells if (mark := filling.marks.get(place, "")) in board.pieces}
    yield from _cell_faults(board, filling, partial)
    yield from _stock_faults(board, laid)
    yield from genre.faults(board, laid)


def _cell_faults(board: Board[Any], filling: Filling, partial: bool) -> Iterator[Fault]:
    # Two marks agree if they are true of one piece.
    agrees_with: dict[Mark, set[Mark]] = defaultdict(set)
    for piece in board.pieces:
        for mark in board.marks_of(piece):
            agrees_with[mark].update(board.marks_of(piece))
    for place, clue in cells_of(board.grid):
        mark = filling.marks.get(place, "")
        if clue == BLOCKED:
            if mark:
                yield fault("filled-hole", place, f"this is a hole, but holds {board.words(mark)}")
        elif mark and mark not in agrees_with:
            yield fault("foreign-piece", place, f"this puzzle has no {board.words(mark)}")
        elif mark not in board.pieces and not partial:
            yield fault(
                "empty-cell", place, f"this cell has no whole {board.noun}" if mark else "this cell is empty"
            )
        elif mark and place in board.marks and clue not in agrees_with[mark]:
            yield fault(
                "broken-clue", place, f"{board.words(mark)} does not fit the clue {board.words(clue)}"
            )


def _stock_faults(board: Board[Any], laid: Marks) -> Iterator[Fault]:
    stock, used = Counter(board.stock), places_by_piece(laid, board.cells)
    for piece, places in used.items():
        if 0 < stock[piece] < len(places):
            message = f"{board.words(piece)} is at {named(places)}, but the puzzle has only {stock[piece]}"
            yield fault("overused-piece", places[-1], message)
    if len(laid) == len(board.cells):
        for piece, left in (stock - Counter(laid.values())).items():
            yield Fault("unplaced-piece", f"{left} × {board.words(piece)} is still to be placed")
