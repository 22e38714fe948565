"""What the genres share: a board, its clues, and a way to fill it.

A *piece* fills a cell: a card, a number or a letter. A *mark* is what a grid says of a cell: a piece, or a
part of one, such as a suit.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from towerweave.core.values import Answer, Puzzle
from towerweave.core.word_code import NO_WORD, WordCode
from towerweave.files.grids import BLOCKED, EMPTY, Rows, cells_of
from towerweave.files.language import tr
from towerweave.geometry.places import Place, place_name

Piece = str
Mark = str
Marks = Mapping[Place, Mark]


class BoardClue(Hashable, Protocol):
    """One thing that a setter could leave out: a given cell, a meld, a sign or a rule."""

    @property
    def name(self) -> str: ...

    @property
    def places(self) -> tuple[Place, ...]: ...


C = TypeVar("C", bound=BoardClue)
B = TypeVar("B", bound="Board[Any]")


@dataclass(frozen=True)
class Given:
    place: Place
    words: str

    @property
    def name(self) -> str:
        return tr("{words} at {place}", words=self.words, place=place_name(self.place))

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.place,)


@dataclass(frozen=True)
class GridLine:
    """A row or a column, without its holes."""

    is_row: bool
    index: int
    places: tuple[Place, ...]

    @property
    def key(self) -> str:
        return f"{'r' if self.is_row else 'c'}{self.index + 1}"

    @property
    def name(self) -> str:
        return f"{tr('row') if self.is_row else tr('column')} {self.index + 1}"


def lanes_of(grid: Rows) -> dict[str, GridLine]:
    """The rows and then the columns, by their keys: `r1`, `c1`."""
    rows = [[(r, c) for c in range(len(row))] for r, row in enumerate(grid)]
    lanes = (
        GridLine(is_row, index, tuple((r, c) for r, c in places if grid[r][c] != BLOCKED))
        for is_row, lines in ((True, rows), (False, zip(*rows, strict=True)))
        for index, places in enumerate(lines)
    )
    return {lane.key: lane for lane in lanes}


@dataclass(frozen=True, kw_only=True)
class Board(Puzzle, ABC, Generic[C]):
    grid: Rows
    stock: tuple[Piece, ...]  # each of these is placed, given ones included
    fillers: tuple[Piece, ...] = ()  # these are placed as often as the rules allow
    conditions: tuple[C, ...] = ()
    word_code: WordCode = NO_WORD

    noun: ClassVar[str]  # what players call a piece
    mark_help: ClassVar[str]  # what a cell may hold, for messages

    @staticmethod
    @abstractmethod
    def parse_mark(text: str) -> Mark | None:
        """The mark as answers write it, from text in capitals; None if no puzzle of the genre has it."""

    @staticmethod
    def marks_of(piece: Piece) -> tuple[Mark, ...]:
        """The marks that are true of a piece, itself first."""
        return (piece,)

    @staticmethod
    def label(mark: Mark) -> str:
        """The mark as people read it in a grid."""
        return mark

    @classmethod
    def words(cls, mark: Mark) -> str:
        """The mark as people read it in a sentence."""
        return cls.label(mark)

    def clashes(self, place: Place, piece: Piece) -> Iterable[Place]:
        """The cells in which a piece cannot recur, once it lies at this place."""
        return ()

    @property
    def symbols(self) -> Collection[str]:
        """The letters that mean something on this board, and so cannot name a cell."""
        return self.pieces

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    @cached_property
    def cells(self) -> tuple[Place, ...]:
        return tuple(place for place, cell in cells_of(self.grid) if cell != BLOCKED)

    @cached_property
    def lanes(self) -> tuple[GridLine, ...]:
        return tuple(lanes_of(self.grid).values())

    @cached_property
    def pieces(self) -> Collection[Piece]:
        return dict.fromkeys((*self.fillers, *self.stock))

    @cached_property
    def marks(self) -> Marks:
        return marks_in(self.grid)

    @cached_property
    def settled(self) -> Marks:
        """The cells whose whole piece is given."""
        return {place: mark for place, mark in self.marks.items() if mark in self.pieces}

    @cached_property
    def to_place(self) -> Counter[Piece]:
        return Counter(self.stock) - Counter(self.settled.values())

    @property
    def clues(self) -> list[BoardClue]:
        return [*(Given(place, self.words(mark)) for place, mark in self.marks.items()), *self.conditions]

    def marked(self, marks: Marks) -> Self:
        grid = tuple(
            tuple(marks.get((r, c), cell) for c, cell in enumerate(row)) for r, row in enumerate(self.grid)
        )
        return replace(self, grid=grid)

    def keeping(self, clues: Iterable[BoardClue]) -> Self:
        """The board with only these of its clues. A given piece that goes is one more to place."""
        kept = set(clues)
        erased = {clue.place: EMPTY for clue in self.clues if isinstance(clue, Given) and clue not in kept}
        return replace(
            self.marked(erased), conditions=tuple(each for each in self.conditions if each in kept)
        )


@dataclass(frozen=True)
class Filling(Answer):
    grid: Rows

    @cached_property
    def marks(self) -> Marks:
        return marks_in(self.grid)

    def to_json(self) -> dict[str, Any]:
        return {"grid": [list(row) for row in self.grid]}

    def differs_from(self, other: Filling) -> list[Place]:
        return [place for place, mark in self.marks.items() if other.marks[place] != mark]


def marks_in(grid: Rows) -> dict[Place, Mark]:
    return {place: cell for place, cell in cells_of(grid) if cell not in (EMPTY, BLOCKED)}


def beside(place: Place) -> list[Place]:
    """The four places that share a side with this one, on the board or off it."""
    r, c = place
    return [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]


def around(place: Place) -> list[Place]:
    """The eight places that touch this one, on the board or off it."""
    r, c = place
    return [(r + down, c + right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
