"""The players' rules. Their pictures show a made-up weave, and so nothing of the real one."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.core.paper import RuleNote
from towerweave.drawing import palette
from towerweave.drawing.lettering import text_box
from towerweave.drawing.shapes import Box, Drawing, Frame, Text, stacked
from towerweave.files.language import tr
from towerweave.weave.model import MARK_CODE, Fact, Layout, Meeting, Strip, Weave, fact_name
from towerweave.weave.render import picture
from towerweave.weave.render.drawing import fact_shapes
from towerweave.weave.weaving import Weaving


def _strip(name: str, is_column: bool, *cells: tuple[str, bool, int]) -> Strip:
    return Strip(name, tuple(Fact(*cell) for cell in cells), is_column)


_SAMPLE = Weave(
    top=("Ann", "Bo"),
    left=("Cy", "Di"),
    rows=(
        _strip("a", False, ("+", True, 2006), ("/", False, 1492)),
        _strip("b", False, ("+", False, 1815), ("\\", True, 1969)),
    ),
    columns=(
        _strip("c", True, ("\\", False, 1776), ("/", True, 1903)),
        _strip("d", True, ("/", True, 2007), ("+", False, 1066)),
    ),
    meetings=(Meeting(("Ann", "Di")), Meeting(("Bo", "Cy"))),
)


def rule_notes(weave: Weave) -> Iterator[RuleNote]:
    """The notes that this weave needs."""
    sample = Weaving(_SAMPLE, Layout(("a", "b"), ("c", "d")))
    row = picture.loose_strip(_SAMPLE, _SAMPLE.rows[0])
    marks = "" if weave.reversible else tr(" Each strip starts with its marked end, next to a name.")
    yield RuleNote(
        "weave",
        tr("Weave the strips"),
        tr(
            'Each strip says "row" or "column" at one end. Lay the rows across the board '
            "and the columns down it, one beside each name, over and under one another. "
            "Their order is for you to find.{marks}",
            marks=marks,
        ),
        picture.laid_picture(_SAMPLE, sample.laid.values()),
    )
    if weave.reversible:
        yield RuleNote(
            "reversible",
            tr("Either way round"),
            tr(
                "A strip may be laid end for end, but never face down. Neither its mark nor its "
                "writing says which way is right."
            ),
            stacked((row.framed(Frame(angle=angle)) for angle in (0, 180)), 0.2),
        )
    yield RuleNote(
        "truth",
        tr("Put history right"),
        tr(
            "Some facts are false: they never happened, or not in that year. At every "
            "crossing just one of the two facts is true, and it lies on top."
        ),
        picture.loose_strip(_SAMPLE, _SAMPLE.rows[0], is_judged=True),
    )
    yield RuleNote(
        "lines",
        tr("Follow the lines"),
        tr(
            "A line starts at each name. It follows the tiles that lie on top, goes "
            "straight on where it crosses another or breaks off for words, and comes back by "
            "the U-turns. It must end at the person whom this one met."
        ),
        picture.woven_picture(sample),
    )
    yield RuleNote(
        "meetings",
        tr("Who met whom"),
        " ".join(_meeting(weave, each) for each in weave.meetings),
        picture.line_picture(sample, _SAMPLE.meetings[0]),
    )
    yield _message_note(weave)
    named = picture.laid_picture(_SAMPLE, ()).plus(picture.frames([(1, 0)], palette.BLUE))
    text = tr("Hints name a crossing by its row and column: r2c1 is in row 2 and column 1.")
    yield RuleNote("places", tr("Naming places"), text, named)


def _message_note(weave: Weave) -> RuleNote:
    if weave.code == MARK_CODE:
        text = tr("Read the underlined letters that show, row by row. A fact with none is a space.")
        return RuleNote("message", tr("Read the message"), text, _marks())
    return RuleNote(
        "message",
        tr("Read the message"),
        tr(
            "Read the years that show, row by row, and add up the digits of each. 1 is A, 2 "
            "is B, and so on to 26 for Z. A sum of 0 or 27 is a space."
        ),
        _sums(),
    )


def _meeting(weave: Weave, meeting: Meeting) -> str:
    passing = (
        tr(", and their line passes {fact}", fact=fact_name(*weave.ids[meeting.at])) if meeting.at else ""
    )
    return tr(" met ").join(meeting.people) + str(passing) + "."


def _marks() -> Drawing:
    facts = (
        Fact("+", True, year, text, mark=text.split()[-1][0].lower())
        for year, text in ((1903, tr("The first flight")), (1912, tr("The Titanic sinks")))
    )
    shapes = (Frame((index + 0.5, 0.5)).put(fact_shapes(fact)) for index, fact in enumerate(facts))
    return Drawing(Box(0, 0, 2, 1), tuple(shape for each in shapes for shape in each))


def _sums() -> Drawing:
    lines = ("2006: 2+0+0+6 = 8 = H", "2007: 2+0+0+7 = 9 = I")
    shapes = tuple(
        Text(line, (0, 1.6 * row), 1, palette.INK, anchor="start") for row, line in enumerate(lines)
    )
    return Drawing(Box.around(corner for shape in shapes for corner in text_box(shape).corners), shapes)
