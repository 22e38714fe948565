"""Facts that a list does not have: true ones with a wrong year, and sums to fill the board."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random

from towerweave.weave.generate.fact_lists import Event
from towerweave.weave.model import letter_of, year_name

LAST_YEAR = 2025  # a later one would be false at a glance
_LIFETIME = 100
_HISTORY_SHIFTS = range(4, 31)  # far enough that no source disputes it
_FAMILY_SHIFTS = range(2, 4)  # near enough that nobody starts school as a baby


def falsified(
    true: Sequence[Event], events: Sequence[Event], is_usable: Callable[[Event], bool], random: Random
) -> Iterator[tuple[Event, Event]]:
    """Each true fact that can have a wrong but plausible year, and the fact with that year."""
    times = Counter(event.text.casefold() for event in events)
    years = sorted(event.year for event in true)
    is_family = bool(years) and years[len(years) * 9 // 10] - years[len(years) // 10] < _LIFETIME
    shifts = _FAMILY_SHIFTS if is_family else _HISTORY_SHIFTS
    about: dict[str, list[int]] = defaultdict(list)
    for event in true if is_family else ():
        for name in _names(event):
            about[name].append(event.year)
    spans = {name: (sorted(each)[:2], max(each)) for name, each in about.items() if len(each) > 1}
    for event in true:
        # Where a text comes twice in the list, it may be true of other years too.
        if times[event.text.casefold()] > 1 or year_name(event.year) in event.text:
            continue
        options = [
            shifted
            for year in (event.year + way * shift for shift in shifts for way in (-1, 1))
            if year * event.year > 0
            and year <= max(LAST_YEAR, event.year)
            and all(_fits(event.year, year, *spans[name]) for name in _names(event) & spans.keys())
            and is_usable(shifted := Event(year, event.text, False))
        ]
        if options:
            yield event, random.choice(options)


def _names(event: Event) -> set[str]:
    """The capitalised words of its text, and "", which stands for the whole list."""
    return {"", *(word for word in re.findall(r"\w+", event.text) if word[0].isupper())}


def _fits(true_year: int, year: int, firsts: Sequence[int], last: int) -> bool:
    """The first fact about somebody may be a birth and the last a death, so no other fact may pass them."""
    if true_year == firsts[0]:
        return year < firsts[1]
    return year > firsts[0] and (year <= last or true_year == last)


def sums(truth: bool, random: Random) -> Iterator[Event]:
    """Facts such as 1989: "1900 + 89". Their years spell a space, and they need no language."""
    years = [year for year in range(1700, LAST_YEAR) if letter_of(year) == " "]
    for year in cycle(years):
        first = random.randrange(1000, year - 100, 10)
        yield Event(
            year, f"{first} + {year - first + (0 if truth else random.choice((-10, -1, 1, 10)))}", truth
        )
