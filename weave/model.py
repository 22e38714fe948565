"""A weave as its file describes it, and an answer to it."""

from __future__ import annotations

import re
import unicodedata
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Any, ClassVar

from towerweave.core.values import Answer, Puzzle
from towerweave.files.errors import quoted
from towerweave.files.language import tr

TILES = ("+", "/", "\\")
YEAR_CODE, MARK_CODE = CODES = ("years", "marks")
LETTERS = f" {ascii_lowercase} "  # by digit sum
YEARS = range(-99_999, 100_000)  # a negative year is BC


def digit_sum(year: int) -> int:
    return sum(map(int, str(abs(year))))


def letter_of(year: int) -> str | None:
    total = digit_sum(year)
    return LETTERS[total] if total < len(LETTERS) else None


def year_name(year: int) -> str:
    return tr("{year} BC", year=-year) if year < 0 else str(year)


@dataclass(frozen=True)
class Fact:
    """One cell of a strip."""

    tile: str
    truth: bool
    year: int
    text: str = ""
    id: str = ""
    mark: str = ""  # a letter of the text

    @property
    def seen(self) -> tuple[str, int, str, str]:
        """All that guests see of it."""
        return self.tile, self.year, self.text, self.mark

    def __str__(self) -> str:
        return f"{quoted(self.text)} ({year_name(self.year)})" if self.text else year_name(self.year)


@dataclass(frozen=True)
class Strip:
    name: str
    cells: tuple[Fact, ...]
    is_column: bool

    @property
    def label(self) -> str:
        """As in "row gan"."""
        return f"{tr('column') if self.is_column else tr('row')} {self.name}"


@dataclass(frozen=True)
class Laid:
    """A strip on the board, as the row or column `lane`, counted from 0."""

    strip: Strip
    lane: int
    is_reversed: bool = False

    def __hash__(self) -> int:
        return hash((self.strip.name, self.lane, self.is_reversed))

    @property
    def cells(self) -> tuple[Fact, ...]:
        """From left to right, or from top to bottom."""
        return self.strip.cells[::-1] if self.is_reversed else self.strip.cells

    def crossing(self, cell: int) -> tuple[int, int]:
        """Where the strip's own cell lies on the board."""
        along = len(self.strip.cells) - 1 - cell if self.is_reversed else cell
        return (along, self.lane) if self.strip.is_column else (self.lane, along)


@dataclass(frozen=True)
class Meeting:
    people: tuple[str, str]
    at: str = ""  # the id of a true fact

    def __str__(self) -> str:
        return " and ".join(self.people)


@dataclass(frozen=True, kw_only=True)
class Weave(Puzzle):
    """No two strips share a name, nor two people, nor two facts an id."""

    kind: ClassVar[str] = "weave"
    top: tuple[str, ...]
    left: tuple[str, ...]
    rows: tuple[Strip, ...]
    columns: tuple[Strip, ...]
    meetings: tuple[Meeting, ...]
    message: str | None = None  # what the setter meant, in lower case
    reversible: bool = False
    code: str = YEAR_CODE
    is_printed: bool = False  # whether this is the weave as guests get it

    def letter(self, fact: Fact) -> str | None:
        """What the fact spells where it shows."""
        return (small(fact.mark) or " ") if self.code == MARK_CODE else letter_of(fact.year)

    @cached_property
    def strips(self) -> Mapping[str, Strip]:
        """Rows, then columns, each by name: the file's own order may well be the answer."""
        ordered = sorted((*self.rows, *self.columns), key=lambda s: (s.is_column, name_order(s.name)))
        return {strip.name: strip for strip in ordered}

    @property
    def laid_out(self) -> tuple[Strip, ...]:
        """The order in which loose strips are shown. For guests, not even the names decide it."""
        return (*self.rows, *self.columns) if self.is_printed else tuple(self.strips.values())

    @cached_property
    def ids(self) -> Mapping[str, tuple[Strip, int]]:
        """The strip and the cell of each fact that has an id."""
        return {f.id: (s, cell) for s in self.strips.values() for cell, f in enumerate(s.cells) if f.id}

    @property
    def directions(self) -> tuple[bool, ...]:
        """The values that `is_reversed` can take."""
        return (False, True) if self.reversible else (False,)

    def ways_to_lay(self, strip: Strip) -> list[Laid]:
        lanes = len(self.columns if strip.is_column else self.rows)
        return [Laid(strip, lane, turned) for lane in range(lanes) for turned in self.directions]


@dataclass(frozen=True)
class Layout(Answer):
    """The names of the strips, from the top and from the left."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    reversed: frozenset[str] | None = None  # None where strips are not reversible
    message: str | None = None  # None where the answer does not say

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"rows": list(self.rows), "columns": list(self.columns)}
        if self.message is not None:
            data["message"] = self.message
        if self.reversed is not None:
            data["reversed"] = sorted(self.reversed)
        return data


def name_order(name: str) -> list[tuple[str, int]]:
    """Sorts as people do: "r2" before "r10"."""
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d*)", name.casefold())]


def fact_name(strip: Strip, cell: int) -> str:
    """A fact, so that a player or the setter can find it."""
    return tr("{fact} in cell {cell} of {label}", fact=strip.cells[cell], cell=cell + 1, label=strip.label)


def known_name(typed: str, names: Collection[str]) -> str | None:
    """The name that is meant: the same, or else the only one that differs just in case and spacing."""
    if typed in names:
        return typed
    alike = [name for name in names if name.casefold().split() == typed.casefold().split()]
    return alike[0] if len(alike) == 1 else None


def plain_message(typed: str) -> str:
    return small(unicodedata.normalize("NFC", re.sub(r"\s", " ", typed).strip()))


def small(text: str) -> str:
    """Lower case with one letter for each, wherever in a word it stands."""
    return "".join(letter.lower()[0] for letter in text)


def mark_index(text: str, mark: str) -> int:
    """Where the marked letter first stands in a fact's text, in either case; -1 if nowhere."""
    return small(text).replace("ς", "σ").find(small(mark).replace("ς", "σ"))


def jumbled(name: str) -> int:
    """A number that looks random, and is the same on every run."""
    return zlib.crc32(name.encode())
