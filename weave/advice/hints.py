"""The ladder of hints: the truths, three rungs for each step of the explanation, and the message."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.core.explanation import rungs
from towerweave.core.reports import Hint
from towerweave.drawing import palette
from towerweave.files.language import listed, tr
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
        tr("Not all of this happened"),
        tr(
            "Half of the facts are false. Sort them out before you weave: every false fact "
            "must end up under a true one, and that leaves far fewer orders to try."
        ),
        picture.strips_picture(weave),
    )
    yield Hint(
        tr("True and false"),
        tr(
            "The false facts are struck out. Counted from each strip's mark, the true ones "
            "are in these cells. "
        )
        + "; ".join(
            (str(name) + ": " + str(_true_numbers(strip) or tr("none")))
            for name, strip in weave.strips.items()
        )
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
            tr("Reading the message"),
            tr("Read the underlined letters that show, row by row. The first is {letter}.", letter=letter)
            if weaving.weave.code == MARK_CODE
            else tr(
                "Add up the digits of each year that shows, row by row. {year_name} gives "
                "{digit_sum}, which is {letter}. A sum of 0 or 27 is a space.",
                year_name=year_name(year),
                digit_sum=digit_sum(year),
                letter=letter,
            ),
            woven.plus(picture.frames([place], palette.FAULT)),
        )
    order = tr(
        "Rows: {order_text}. Columns: {order_text2}.",
        order_text=order_text(weaving.rows),
        order_text2=order_text(weaving.columns),
    )
    yield Hint(
        tr("The answer"), tr("{order} The message: {message}", order=order, message=weaving.message), woven
    )
