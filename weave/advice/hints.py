"""The ladder of hints: the truths first, then what they force, then the lines, then the message."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from towerweave.core.reports import Hint
from towerweave.drawing import palette
from towerweave.files.prose import listed
from towerweave.geometry.places import place_name
from towerweave.solver.search import Search
from towerweave.weave.model import MARK_CODE, Laid, Layout, Strip, Weave, digit_sum, year_name
from towerweave.weave.render import picture
from towerweave.weave.render.text import order_text, position_text
from towerweave.weave.solve.covering import covering_places
from towerweave.weave.weaving import Weaving

_Places = Mapping[Strip, Sequence[Laid]]


def hints(weave: Weave, answer: Layout, search: Search) -> list[Hint]:
    weaving, places = Weaving(weave, answer), covering_places(weave, search)
    return [*_truth_hints(weave, places), *_order_hints(weaving, places), *_message_hints(weaving)]


def _truth_hints(weave: Weave, places: _Places) -> Iterator[Hint]:
    yield Hint(
        "Not all of this happened",
        "Half of the facts are false. Sort them out before you weave: every false fact must end up "
        "under a true one, and that leaves far fewer orders to try.",
        picture.strips_picture(weave),
    )
    first = min(places, key=lambda strip: (len(places[strip]), -_lopsidedness(strip)))
    yield Hint(
        "Where to begin",
        f"Begin with {first.label}. {_true_cells(first)} Which strips can cross it, and where?",
        picture.loose_strip(weave, first, is_judged=True).padded(0.2),
    )
    yield Hint(
        "True and false",
        "The false facts are struck out. Counted from each strip's mark, the true ones are in these cells. "
        + "; ".join(f"{strip.name}: {_true_numbers(strip) or 'none'}" for strip in places)
        + ".",
        picture.strips_picture(weave, is_judged=True),
    )


def _lopsidedness(strip: Strip) -> int:
    """A strip that is nearly all true, or all false, is the easiest to place."""
    return abs(sum(1 if fact.truth else -1 for fact in strip.cells))


def _true_numbers(strip: Strip) -> str:
    numbers = [str(number) for number, fact in enumerate(strip.cells, 1) if fact.truth]
    return listed(numbers, most=len(strip.cells))


def _true_cells(strip: Strip) -> str:
    true = sum(fact.truth for fact in strip.cells)
    if true in (0, len(strip.cells)):
        return f"Every fact on it is {'true' if true else 'false'}."
    cells = "cell {} is" if true == 1 else "cells {} are"
    return f"Counted from its mark, only {cells.format(_true_numbers(strip))} true."


def _order_hints(weaving: Weaving, places: _Places) -> Iterator[Hint]:
    weave = weaving.weave
    fixed = [ways[0] for ways in places.values() if len(ways) == 1]
    if fixed:
        told = "; ".join(f"{laid.strip.name} is {position_text(laid)}" for laid in fixed)
        yield Hint("What the truths decide", f"{told}.", picture.laid_picture(weave, fixed))
    if len(fixed) == len(places):
        return
    yield _line_hint(weaving)
    for title, side in ("The rows", weaving.rows), ("The columns", weaving.columns):
        if any(laid not in fixed for laid in side):
            fixed += [laid for laid in side if laid not in fixed]
            start = "left" if side[0].strip.is_column else "top"
            yield Hint(title, f"From the {start}: {order_text(side)}.", picture.laid_picture(weave, fixed))


def _line_hint(weaving: Weaving) -> Hint:
    meeting = min(weaving.weave.meetings, key=lambda each: len(weaving.threads[each.people[0]].passes))
    thread = weaving.threads[meeting.people[0]]
    route = ", ".join(place_name(each.place) for each in thread.passes)
    text = f"The line from {thread.start} to {thread.end} runs over {route}."
    return Hint("The shortest line", text, picture.line_picture(weaving, meeting))


def _message_hints(weaving: Weaving) -> Iterator[Hint]:
    woven = picture.woven_picture(weaving)
    if weaving.message:
        place = divmod(weaving.letters.index(weaving.message[0]), len(weaving.columns))
        year, letter = weaving.crossings[place].shown.year, weaving.message[0].upper()
        yield Hint(
            "Reading the message",
            f"Read the underlined letters that show, row by row. The first is {letter}."
            if weaving.weave.code == MARK_CODE
            else f"Add up the digits of each year that shows, row by row. {year_name(year)} gives "
            f"{digit_sum(year)}, which is {letter}. A sum of 0 or 27 is a space.",
            woven.plus(picture.frames([place], palette.FAULT)),
        )
    order = f"Rows: {order_text(weaving.rows)}. Columns: {order_text(weaving.columns)}."
    yield Hint("The answer", f"{order} The message: {weaving.message}", woven)
