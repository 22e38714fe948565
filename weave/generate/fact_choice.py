"""Chooses a board for a message, and the facts that go on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from towerweave.files.errors import InputError, quoted
from towerweave.files.prose import counted, listed
from towerweave.weave.generate.bundled import absurd_texts, bundled_facts, padding
from towerweave.weave.generate.fact_lists import Event
from towerweave.weave.model import LETTERS, MARK_CODE, letter_of, mark_index, plain_message, small

_LAST_YEAR = 2025
_SMALLEST_SIDE, _LARGEST_SIDE = 3, 15
BOARDS = [(side, side + extra) for side in range(_SMALLEST_SIDE, _LARGEST_SIDE + 1) for extra in (0, 2)][:-1]


@dataclass(frozen=True)
class Stock:
    """The facts to choose from, and what makes a fact spell a letter."""

    code: str
    own: Sequence[Event]
    language: str  # of the bundled facts that fill the board where `own` runs out
    tops_up: bool  # whether those may spell letters too

    def spells(self, event: Event, letter: str) -> bool:
        if self.code == MARK_CODE:
            return letter == " " or mark_index(event.text, letter) >= 0
        return letter_of(event.year) == letter

    def is_usable(self, event: Event) -> bool:
        """A year that spells no letter would show that its fact is false."""
        return self.code == MARK_CODE or letter_of(event.year) is not None


@dataclass(frozen=True)
class Content:
    """A true and a false fact for each crossing, in reading order."""

    code: str
    rows: int
    columns: int
    shown: tuple[Event, ...]
    hidden: tuple[Event, ...]
    way_in: int  # the row whose false facts are absurd, to show players that there are false ones


def hideable(typed: str, code: str) -> str:
    """The message as a weave spells it."""
    message = plain_message(typed)
    strange = [quoted(each) for each in dict.fromkeys(message) if each not in LETTERS]
    if strange and code != MARK_CODE:
        cause = f"years spell only A to Z and spaces, not {listed(strange, joiner='or')}"
        raise InputError(f"{cause}; --code marks takes any letter")
    if not 0 < len(message) <= _LARGEST_SIDE**2:
        raise InputError(f"the message needs 1 to {_LARGEST_SIDE**2} characters, not {len(message):,}")
    return message


def board_for(length: int, pairs: int = 0) -> tuple[int, int]:
    """The rows and columns of the smallest board for so many letters and pairs, or else of the largest."""
    return next(((r, c) for r, c in BOARDS if r * c >= length and r + c >= 2 * pairs), BOARDS[-1])


def choose(message: str, board: tuple[int, int], stock: Stock, random: Random) -> Content:
    """No fact is made false by changing its year, as guests could not tell."""
    (rows, columns), bundled = board, bundled_facts(stock.language)
    size, letters = rows * columns, message.ljust(rows * columns)
    by_text: dict[str, Event] = {}
    for events in stock.own, bundled:
        for event in sorted(random.sample(events, len(events)), key=lambda each: not each.truth):
            if stock.is_usable(event):
                by_text.setdefault(event.text.casefold(), event)
    true, false = ([each for each in by_text.values() if each.truth == truth] for truth in (True, False))
    own = {event: index for index, event in enumerate(stock.own)}
    spelt = _spelling(letters, [each for each in true if stock.tops_up or each in own], stock)
    _refuse_lacking(message, spelt, stock)
    true += (each for each in padding(stock.language, random) if each.text.casefold() not in by_text)
    spaces = (each for each in true if each not in spelt.values() and stock.spells(each, " "))
    shown = [found for index in range(size) if (found := spelt.get(index) or next(spaces, None))]

    years = [each.year for each in shown]  # so that a year tells nothing of the truth
    absurd = (Event(random.choice(years), text, False) for text in absurd_texts(stock.language, random))
    if not bundled:  # the setter's first false facts are the way in
        false.sort(key=own.__getitem__)
    hidden = [*islice(absurd, columns), *false, *absurd][:size]
    _refuse_short(size - len(shown), size - len(hidden), stock)
    way_in, rest = random.randrange(rows), random.sample(hidden[columns:], size - columns)
    hidden = rest[: way_in * columns] + hidden[:columns] + rest[way_in * columns :]
    if stock.code == MARK_CODE:
        shown = [replace(event, mark=letter.strip()) for event, letter in zip(shown, letters, strict=True)]
        hidden = list(_with_decoys(hidden, len(message.replace(" ", "")), random))
    return Content(stock.code, rows, columns, tuple(shown), tuple(hidden), way_in)


def _refuse_short(true: int, false: int, stock: Stock) -> None:
    causes = []
    if true:
        which = "" if stock.code == MARK_CODE else ", from 1899, 1989 or 1998, whose digits spell a space"
        causes.append(f"the board needs {counted(true, 'more true fact')}{which}")
    if false:
        causes.append(f"the board needs {counted(false, 'more false fact')} that your guests can tell")
    if causes and not bundled_facts(stock.language):
        causes.append(
            f"no facts are bundled in the language {quoted(stock.language)}; --language names another"
        )
    if causes:
        raise InputError(*causes)


def _spelling(letters: str, true: Sequence[Event], stock: Stock) -> dict[int, Event]:
    """A different fact for as many letters as can have one, and the earlier facts rather than the later."""
    spelt: dict[int, Event] = {}

    def place(event: Event, among: Sequence[int], tried: set[int]) -> bool:
        """Finds it a letter, if need be by moving the fact that has that one to another."""
        for index in sorted(among, key=spelt.__contains__):
            if index not in tried and stock.spells(event, letters[index]):
                tried.add(index)
                if index not in spelt or place(spelt[index], among, tried):
                    spelt[index] = event
                    return True
        return False

    unused = list(true)
    for is_space in (False, True):
        among = [index for index, letter in enumerate(letters) if (letter == " ") == is_space]
        unused = [each for each in unused if spelt.keys() >= set(among) or not place(each, among, set())]
    return spelt


def _refuse_lacking(message: str, spelt: dict[int, Event], stock: Stock) -> None:
    missing = Counter(letter for index, letter in enumerate(message) if letter != " " and index not in spelt)
    causes = []
    for letter, lacks in sorted(missing.items()):
        if stock.code == MARK_CODE:
            which = f"with {quoted(letter)} in its text"
        else:
            years = [str(year) for year in range(_LAST_YEAR, 0, -1) if letter_of(year) == letter][:8]
            which = f"for the letter {letter.upper()}, from a year such as {listed(years, joiner='or')}"
        causes.append(f"the message needs {counted(lacks, 'more true fact')} {which}")
    if causes:
        ways = []
        if stock.code != MARK_CODE:
            ways.append("--code marks, which spells with letters of the facts' texts whatever their years")
        if not stock.tops_up and bundled_facts(stock.language):
            ways.append("--top-up, which adds bundled facts to your own")
        raise InputError(*causes, f"add such facts with --facts{''.join(f'; or try {way}' for way in ways)}")


def _with_decoys(hidden: Sequence[Event], count: int, random: Random) -> Iterator[Event]:
    """As many false facts get a mark as true ones have, so that a mark says nothing of the truth."""
    letters = [[each for each in small(event.text) if each.isalpha()] for event in hidden]
    lettered = [index for index, found in enumerate(letters) if found]
    marked = set(random.sample(lettered, min(count, len(lettered))))
    for index, event in enumerate(hidden):
        yield replace(event, mark=random.choice(letters[index])) if index in marked else event
