"""A right answer in words and as a diagram, and what the setter should know of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from towerweave.core.reports import Section
from towerweave.files.errors import quoted
from towerweave.files.language import counted, listed, tr
from towerweave.geometry.places import place_name
from towerweave.weave.model import LETTERS, MARK_CODE, Laid, Layout, Weave, digit_sum, fact_name, year_name
from towerweave.weave.weaving import Crossing, Weaving

_MOST_SLIPS = 5  # more than these, and it is another message rather than a slip


def describe(weave: Weave, layout: Layout) -> list[Section]:
    weaving = Weaving(weave, layout)
    order = (
        tr("Rows, from the top: {order_text}", order_text=order_text(weaving.rows)),
        tr("Columns, from the left: {order_text}", order_text=order_text(weaving.columns)),
        tr("Lifted off the board, {holding}.", holding=_holding(weaving)),
    )
    return [
        Section(tr("Order"), order),
        Section(tr("Meetings"), tuple(_meetings(weaving))),
        Section(
            tr("Woven (top tile, year and letter; = row on top, | column on top)"), _diagram(weaving), True
        ),
        Section(tr("Message"), (weaving.message,)),
    ]


def order_text(strips: Sequence[Laid]) -> str:
    return ", ".join(laid.strip.name + (tr(" (reversed)") if laid.is_reversed else "") for laid in strips)


def position_text(laid: Laid) -> str:
    """As in "row 2, reversed"."""
    return f"{'column' if laid.strip.is_column else 'row'} {laid.lane + 1}" + (
        ", reversed" if laid.is_reversed else ""
    )


def differences(weave: Weave, first: Layout, second: Layout) -> list[str]:
    one, other = Weaving(weave, first), Weaving(weave, second)
    lines = [
        f"{name}: {position_text(laid)} in one; {position_text(other.laid[name])} in the other"
        for name, laid in one.laid.items()
        if laid != other.laid[name]
    ]
    if one.message != other.message:
        lines.append(f"the message: {quoted(one.message)} in one; {quoted(other.message)} in the other")
    return lines


def answer_warnings(weave: Weave, layout: Layout, blames_years: bool = True) -> Iterator[str]:
    weaving = Weaving(weave, layout)
    if blames_years and weave.message is not None and weave.message != weaving.message:
        yield from _slips(weaving, weave.message)
    if weaving.loose_strips:
        yield f"lifted off the board, {_holding(weaving)}"


def _holding(weaving: Weaving) -> str:
    loose = weaving.loose_strips
    if len(loose) == len(weaving.laid):
        return tr("the weave falls apart: no strip holds another")
    if loose:
        return tr(
            "the weave does not hold together: {list} would fall out",
            list=listed(strip.label for strip in loose),
        )
    return tr("the weave holds together")


def _meetings(weaving: Weaving) -> Iterator[str]:
    for meeting in weaving.weave.meetings:
        start, end = meeting.people
        line = tr(
            "{start} meets {end}, over {count}",
            start=start,
            end=end,
            count=counted(len(weaving.threads[start].passes), "tile"),
        )
        if meeting.at:
            strip, cell = weaving.weave.ids[meeting.at]
            line += tr(
                ", at {cells} on {place}",
                cells=strip.cells[cell],
                place=place_name(weaving.place_of(meeting.at)),
            )
        yield line


def _diagram(weaving: Weaving) -> tuple[str, ...]:
    digits = max(len(year_name(crossing.shown.year)) for crossing in weaving.crossings.values())

    def cell(crossing: Crossing, letter: str) -> str:
        edge = "|" if crossing.upper.strip.is_column else "="
        return f"{edge}{crossing.shown.tile} {year_name(crossing.shown.year):>{digits}} {letter}{edge}"

    letters = iter(weaving.letters.replace(" ", "_"))
    table = [["", *(laid.strip.name for laid in weaving.columns)]]
    for row in weaving.rows:
        crossings = (weaving.crossings[row.lane, column.lane] for column in weaving.columns)
        table.append([row.strip.name, *(cell(each, next(letters)) for each in crossings)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return tuple(" ".join(map(str.center, line, widths)).rstrip() for line in table)


def _slips(weaving: Weaving, meant: str) -> Iterator[str]:
    """Names the facts to change, with the meant message set where the most letters agree."""
    spelt, crossings = weaving.letters, list(weaving.crossings.values())
    heading = f"the weave spells {quoted(weaving.message)}, not {quoted(meant)}"
    if len(meant) > len(spelt):
        yield f"{heading}, which has {counted(len(meant), 'character')} for {counted(len(spelt), 'crossing')}"
        return
    # The first letter, the last letter or neither may be the slip, so these starts are enough to try.
    first, last = len(spelt) - len(spelt.lstrip()), len(spelt.rstrip()) - len(meant)
    starts = (min(max(start, 0), len(spelt) - len(meant)) for start in (first, last, 0))
    wanted = min(
        ((" " * start + meant).ljust(len(spelt)) for start in starts),
        key=lambda padded: sum(map(str.__ne__, padded, spelt)),
    )
    slips = [(crossings[i], spelt[i], wanted[i]) for i in range(len(spelt)) if spelt[i] != wanted[i]]
    causes = [_slip(weaving.weave, *slip) for slip in slips[:_MOST_SLIPS]]
    if len(slips) > _MOST_SLIPS:
        causes.append(f"and {len(slips) - _MOST_SLIPS} more")
    yield f"{heading}: {'; '.join(causes)}"


def _slip(weave: Weave, crossing: Crossing, spelt: str, wanted: str) -> str:
    fact = fact_name(crossing.upper.strip, crossing.cell(crossing.upper))
    if weave.code == MARK_CODE:
        return f"at {place_name(crossing.place)}, {fact} spells {quoted(spelt)}, and {quoted(wanted)} is due"
    found = f"at {place_name(crossing.place)}, {fact} has the digit sum {digit_sum(crossing.shown.year)}"
    if wanted == " ":
        return f"{found}, {quoted(spelt)}, and a space needs 0 or 27"
    if wanted in LETTERS:
        return f"{found}, {quoted(spelt)}, and {quoted(wanted)} needs {LETTERS.index(wanted)}"
    return f"{found}, {quoted(spelt)}, and no year spells {quoted(wanted)}"
