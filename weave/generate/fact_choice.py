"""Chooses a board for a message, and the facts that go on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from towerweave.files.errors import InputError, quoted
from towerweave.files.prose import counted, listed
from towerweave.weave.generate.fact_lists import Event
from towerweave.weave.generate.false_facts import LAST_YEAR, falsified, sums
from towerweave.weave.model import LETTERS, MARK_CODE, letter_of, mark_index, plain_message, small

_SMALLEST_SIDE, _LARGEST_SIDE = 3, 15
BOARDS = [(side, side + extra) for side in range(_SMALLEST_SIDE, _LARGEST_SIDE + 1) for extra in (0, 2)][:-1]


@dataclass(frozen=True)
class Stock:
    """The facts to choose from, and what makes a fact spell a letter."""

    code: str
    own: Sequence[Event]
    top_up: Sequence[Event] = ()  # used only where `own` runs out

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
    shifted: dict[Event, int]  # the false facts that were made from true ones, with the true years
    sums: int  # how many facts are mere sums, such as "1900 + 89", as the lists ran out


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
    size = board[0] * board[1]
    own, top_up = (
        [event for event in random.sample(events, len(events)) if stock.is_usable(event)]
        for events in (stock.own, stock.top_up)
    )
    fillers = {truth: sums(truth, random) for truth in (True, False)}
    spelt = _spelling(message.ljust(size), [each for each in own + top_up if each.truth], stock)
    _refuse_lacking(message, spelt, stock)
    shown = [spelt.get(index) or next(fillers[True]) for index in range(size)]

    # The setter's facts come first. A true fact that shows may come again, with a wrong year.
    shifted: dict[Event, int] = {}
    false: list[Event] = []
    for events in (own, top_up):
        true = sorted((each for each in events if each.truth), key=lambda each: each in shown)
        made = {new: old.year for old, new in falsified(true, events, stock.is_usable, random)}
        false += [*(each for each in events if not each.truth), *made]
        shifted |= made
    hidden = false[:size] + [next(fillers[False]) for _ in range(size - len(false))]
    shifted = {event: year for event, year in shifted.items() if event in hidden}
    filled = 2 * size - len(spelt) - len(false[:size])
    random.shuffle(hidden)
    if stock.code == MARK_CODE:
        letters = message.ljust(size)
        shown = [replace(event, mark=letter.strip()) for event, letter in zip(shown, letters, strict=True)]
        hidden = list(_with_decoys(hidden, len(message.replace(" ", "")), random))
    return Content(stock.code, *board, tuple(shown), tuple(hidden), shifted, filled)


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
            years = [str(year) for year in range(LAST_YEAR, 0, -1) if letter_of(year) == letter][:8]
            which = f"for the letter {letter.upper()}, from a year such as {listed(years, joiner='or')}"
        causes.append(f"the message needs {counted(lacks, 'more true fact')} {which}")
    if causes:
        ways = []
        if stock.code != MARK_CODE:
            ways.append("--code marks, which spells with letters of the facts' texts whatever their years")
        if not stock.top_up:
            ways.append("--top-up, which adds bundled facts to your own")
        raise InputError(*causes, f"add such facts with --facts{''.join(f'; or try {way}' for way in ways)}")


def _with_decoys(hidden: Sequence[Event], count: int, random: Random) -> Iterator[Event]:
    """As many false facts get a mark as true ones have, so that a mark says nothing of the truth."""
    letters = [[each for each in small(event.text) if each.isalpha()] for event in hidden]
    lettered = [index for index, found in enumerate(letters) if found]
    marked = set(random.sample(lettered, min(count, len(lettered))))
    for index, event in enumerate(hidden):
        yield replace(event, mark=random.choice(letters[index])) if index in marked else event
