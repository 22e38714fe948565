"""Pencil notes, and the checks that narrow them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from towerweave.core.explanation import Technique
from towerweave.geometry.places import Place
from towerweave.placement.model import Board, BoardClue, Marks, Piece

Pieces = frozenset[Piece]
Options = Mapping[Place, Pieces]  # the pieces that each cell may still hold


@dataclass(frozen=True)
class Finding:
    kept: Options  # for some cells, the pieces that the check allows
    why: str  # in the players' language, with {cells} where it names `named`
    named: Sequence[Place] = ()

    @property
    def fails(self) -> bool:
        """Whether the check cannot hold at all."""
        return bool(self.kept) and not any(self.kept.values())


@dataclass(eq=False)
class Check:
    """One technique in one spot, such as a row or a meld. It sees only the notes of its `places`."""

    technique: Technique | None
    places: Sequence[Place]
    narrow: Callable[[Options], Finding | None]
    clues: Sequence[BoardClue] = ()
    _found: dict[tuple[Pieces, ...], Finding | None] = field(default_factory=dict)

    def find(self, options: Options) -> Finding | None:
        seen = tuple(map(options.__getitem__, self.places))
        if seen not in self._found:
            self._found[seen] = self.narrow(dict(zip(self.places, seen, strict=True)))
        return self._found[seen]


@dataclass(frozen=True)
class Notes:
    board: Board[Any]
    options: Options
    laid: Marks

    @staticmethod
    def at_first(board: Board[Any], marks: Iterable[tuple[Place, str]] = ()) -> Notes:
        """What the givens and a team's marks say."""
        options = dict.fromkeys(board.cells, frozenset(board.pieces))
        for place, mark in (*board.marks.items(), *marks):
            options[place] = frozenset(each for each in options[place] if mark in board.marks_of(each))
        return Notes(board, options, {}).narrowed(options)

    @property
    def is_broken(self) -> bool:
        return not all(self.options.values())

    def narrowed(self, kept: Options) -> Notes:
        """Lays each of these cells that has one note left, and crosses it out where it cannot recur."""
        options = {**self.options, **{place: self.options[place] & kept[place] for place in kept}}
        laid = dict(self.laid)
        for place in [place for place in kept if len(options[place]) == 1 and place not in laid]:
            if options[place]:  # unless another cell has just taken its piece
                (piece,) = options[place]
                laid[place] = piece
                is_last = Counter(laid.values())[piece] == self.board.stock.count(piece)
                for other in self.board.cells if is_last else self.board.clashes(place, piece):
                    if other not in laid and piece in options[other]:
                        options[other] -= {piece}
        return Notes(self.board, options, laid)


def sure(options: Options, pieces: Collection[Piece]) -> list[Place]:
    """The cells that hold one of the pieces, whichever it is."""
    return [place for place, each in options.items() if each.issubset(pieces)]


def possible(options: Options, pieces: Collection[Piece]) -> list[Place]:
    return [place for place, each in options.items() if not each.isdisjoint(pieces)]


def without(options: Options, places: Iterable[Place], pieces: Collection[Piece]) -> dict[Place, Pieces]:
    return {place: options[place].difference(pieces) for place in places}


def at_least(options: Options, count: int, pieces: Collection[Piece]) -> dict[Place, Pieces]:
    """What follows if so many of the cells hold one of the pieces."""
    places = possible(options, pieces)
    if len(places) < count:
        return dict.fromkeys(options, frozenset())
    return {place: options[place].intersection(pieces) for place in places if len(places) == count}
