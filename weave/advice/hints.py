"""The ladder of hints: the truths, three rungs for each step of the explanation, and the message."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.core.explanation import rungs
from towerweave.core.reports import Hint
from towerweave.drawing import palette
from towerweave.files.prose import listed
from towerweave.solver.search import Search
from towerweave.weave.advice.explain import steps
from towerweave.weave.model import MARK_CODE, Layout, Strip, Weave, digit_sum, year_name
from towerweave.weave.render import picture
from towerweave.weave.render.text import order_text
from towerweave.weave.weaving import Weaving


def hints(weave: Weave, answer: Layout, search: Search) -> list[Hint]:
    reasoned = rungs(steps(weave, answer, None, search))
    return [*_truth_hints(weave), *reasoned, *_message_hints(Weaving(weave, answer))]


def _truth_hints(weave: Weave) -> Iterator[Hint]:
    yield Hint(
        "Not all of this happened",
        "Half of the facts are false. Sort them out before you weave: every false fact must end up "
        "under a true one, and that leaves far fewer orders to try.",
        picture.strips_picture(weave),
    )
    yield Hint(
        "True and false",
        "The false facts are struck out. Counted from each strip's mark, the true ones are in these cells. "
        + "; ".join(f"{name}: {_true_numbers(strip) or 'none'}" for name, strip in weave.strips.items())
        + ".",
        picture.strips_picture(weave, is_judged=True),
    )


def _true_numbers(strip: Strip) -> str:
    numbers = [str(number) for number, fact in enumerate(strip.cells, 1) if fact.truth]
    return listed(numbers, most=len(strip.cells))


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
