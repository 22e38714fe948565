"""The techniques of every genre, which come from having each piece only so many times."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from towerweave.core.explanation import Technique
from towerweave.drawing.sketch import sketch
from towerweave.files.language import listed, marked, tr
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
from towerweave.placement.model import Board, Mark

_LARGEST_GROUP = 4


LAST_NOTE = Technique(
    "last-note",
    1,
    5,
    marked("Last note"),
    marked("Note in each cell what it may still hold. When one note is left, that goes there."),
    sketch("1 2 3,", "!1 !2 ."),
)
LAST_PLACE = Technique(
    "last-place",
    1,
    20,
    marked("Last place"),
    marked("Everything must be laid. What has only one place left goes there."),
    sketch("1,2 1,2,3 1,2"),
)
FULL_GROUP = Technique(
    "full-group",
    2,
    45,
    marked("Full group"),
    marked("If two cells share the same two notes, they use both up. The same goes for three, or four."),
    sketch("1,2 1,2 !1"),
)
SUPPOSE = Technique(
    "suppose",
    3,
    120,
    marked("What if"),
    marked(
        "Suppose that a note is right, and follow a few easy steps. If a rule breaks, cross the note out."
    ),
    sketch("!1 1,2 1,2"),
)


def stock_checks(board: Board[Any]) -> Iterator[Check]:
    fitting = defaultdict(set)
    for piece in board.stock:
        for mark in board.marks_of(piece):
            fitting[mark].add(piece)
    for mark, pieces in fitting.items():
        copies = sum(piece in pieces for piece in board.stock)
        yield Check(LAST_PLACE, board.cells, partial(_last_place, board, mark, frozenset(pieces), copies))
    for place in board.cells:
        yield Check(
            FULL_GROUP, (place, *(each for each in board.cells if each != place)), partial(_full_group, board)
        )


def _last_place(
    board: Board[Any], mark: Mark, pieces: Pieces, copies: int, options: Options
) -> Finding | None:
    if not (kept := at_least(options, copies, pieces)):
        return None
    if len(possible(options, pieces)) < copies:
        return Finding(kept, tr("Too few places are left for {piece}.", piece=board.words(mark)))
    return Finding(kept, tr("{piece} has no other place left.", piece=board.words(mark)))


def _full_group(board: Board[Any], options: Options) -> Finding | None:
    """The group is the cells whose notes are among those of the first."""
    pieces = next(iter(options.values()))
    if not 1 < len(pieces) <= _LARGEST_GROUP or not pieces.isdisjoint(board.fillers):
        return None
    group, stock = sure(options, pieces), Counter(board.stock)
    if len(group) != sum(stock[piece] for piece in pieces):
        return None
    names = listed(board.words(piece) for piece in board.pieces if piece in pieces)
    kept = without(options, (place for place in options if place not in group), pieces)
    return Finding(kept, tr("{cells} share {pieces} between them.", pieces=names), group)
