"""Chooses a board for a message, and the facts that go on it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from towerweave.files.errors import InputError, quoted
from towerweave.files.prose import counted, listed
from towerweave.weave.generate.fact_lists import Event
from towerweave.weave.model import LETTERS, letter_of, plain_message, year_name

_SMALLEST_SIDE, _LARGEST_SIDE = 3, 15
_LAST_YEAR = 2025  # a later one would be false at a glance
_SHIFTS = (*range(-30, -3), *range(4, 31))  # far enough that no source disputes it


@dataclass(frozen=True)
class Content:
    """A true and a false fact for each crossing, in reading order."""

    rows: int
    columns: int
    shown: tuple[Event, ...]
    hidden: tuple[Event, ...]
    shifted: int  # how many of the false facts were made from true ones


def hideable(typed: str) -> str:
    """The message as a weave spells it."""
    message = plain_message(typed)
    if strange := [quoted(each) for each in dict.fromkeys(message) if each not in LETTERS]:
        raise InputError(f"a weave spells only A to Z and spaces, not {listed(strange, joiner='or')}")
    if not 0 < len(message) <= _LARGEST_SIDE**2:
        raise InputError(f"the message needs 1 to {_LARGEST_SIDE**2} characters, not {len(message):,}")
    return message


def board_for(length: int) -> tuple[int, int]:
    """The rows and columns of the smallest board that holds so many letters, square or nearly so."""
    boards = ((side, side + extra) for side in range(_SMALLEST_SIDE, _LARGEST_SIDE + 1) for extra in (0, 2))
    return next((rows, columns) for rows, columns in boards if rows * columns >= length)


def choose(message: str, events: Sequence[Event], random: Random) -> Content:
    rows, columns = board_for(len(message))
    letters = message.ljust(rows * columns)
    true: dict[str | None, list[Event]] = defaultdict(list)
    false: list[Event] = []
    for event in random.sample(events, len(events)):
        (true[letter_of(event.year)] if event.truth else false).append(event)
    lacking = [
        _lack(letter, needed, len(true[letter]), len(letters) - len(message))
        for letter, needed in sorted(Counter(letters).items())
        if needed > len(true[letter])
    ]
    if lacking:
        raise InputError(*lacking)
    shown = tuple(true[letter].pop() for letter in letters)

    hidden = false[: len(letters)]
    spare = [event for same_letter in true.values() for event in same_letter]
    made = list(_falsified(random.sample(spare, len(spare)), events, random))[: len(letters) - len(hidden)]
    if len(hidden) + len(made) < len(letters):
        raise InputError(
            f"a board of {rows} by {columns} needs {len(letters)} false facts; the list has {len(hidden)}, "
            f"and {counted(len(made), 'true fact')} to spare whose year can be shifted; add more of either"
        )
    return Content(rows, columns, shown, tuple(random.sample(hidden + made, len(letters))), len(made))


def _lack(letter: str, needed: int, there: int, padding: int) -> str:
    years = [str(year) for year in range(_LAST_YEAR, 0, -1) if letter_of(year) == letter][:8]
    what = f"the letter {letter.upper()}"
    if letter == " ":
        what = f"spaces ({padding} of them to fill the board)" if padding else "spaces"
    return (
        f"the message needs {counted(needed, 'true fact')} for {what}, and the list has {there}; "
        f"a fact from {listed(years, joiner='or')} would serve, in a list given with --facts"
    )


def _falsified(spare: Sequence[Event], events: Sequence[Event], random: Random) -> Iterator[Event]:
    """Shifts each fact's year. Where a text comes twice in the list, it may be true of other years too."""
    times = Counter(event.text.casefold() for event in events)
    for event in spare:
        if times[event.text.casefold()] > 1 or year_name(event.year) in event.text:
            continue
        years = (event.year + shift for shift in _SHIFTS)
        latest = max(_LAST_YEAR, event.year)
        if fit := [year for year in years if year * event.year > 0 and year <= latest and letter_of(year)]:
            yield Event(random.choice(fit), event.text, False)
