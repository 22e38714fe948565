"""One rim beside all that might meet it: those that fit, those that fit and fail, and those that do not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from towerweave.drawing import palette
from towerweave.drawing.lettering import fitted
from towerweave.drawing.shapes import Box, Colour, Drawing, Frame, Line, Polygon, Role, Shape, Text, circle
from towerweave.files.language import tr
from towerweave.tower.explain.joints import MOST_STRIKES, Match
from towerweave.tower.explain.rims import COMES, LEAVES, STAYS, Meeting, Rim, Rims
from towerweave.tower.model.facts import TOP
from towerweave.tower.model.spots import SOME

_BOX, _GAP, _LABEL = 0.55, 0.08, 5.6  # in cells
_SIGNS = {STAYS: "×", COMES | LEAVES: "●"}


class Row(NamedTuple):
    label: str
    columns: Sequence[int]
    ways: Sequence[int]  # as the first row's layer would see them: a line that leaves it points down
    wash: Colour


def rim_rows(match: Match) -> list[Row]:
    rims, own = match.rims, match.rim
    columns = range(rims.around)
    rows = [Row(_name(rims, own), columns, rims.patterns[own], palette.LOOKED_AT)]

    def row(meeting: Meeting, note: str, wash: Colour) -> Row:
        turned = meeting.columns(rims.around)
        ways = (rims.patterns[meeting.other][column] for column in turned)
        across = [{COMES: LEAVES, LEAVES: COMES}.get(each, each) for each in ways]
        return Row(f"{_name(rims, meeting.other)}: {note}", turned, across, wash)

    layings = list(rims.layings(match.meetings).values())
    rows += (row(each[0], tr("fits"), palette.NEW_WASH) for each in layings[:SOME])
    struck: dict[Rim, dict[int, Meeting]] = {}
    for number, strike in enumerate(match.strikes, 1):
        for meeting in strike.meetings:
            struck.setdefault(meeting.other, {})[number] = meeting
    for other, meetings in struck.items() if len(match.strikes) <= MOST_STRIKES else ():
        (first, meeting), *more = meetings.items()
        note = tr("fails by {number}", number=first)
        if more or sum(each.other == other for each in match.strikes[first - 1].meetings) > 1:
            note = tr(
                "fails by {number}; other turns by {all}", number=first, all=", ".join(map(str, meetings))
            )
        rows.append(row(meeting, note, palette.SUPPOSED_WASH))
    fitting = {meeting.other for meeting in rims.meetings(own)}
    for stand in {each.other: each for each in rims.stands(own) if each.other not in fitting}.values():
        rows.append(row(stand, _misfit(rims, stand), palette.WHITE))
    return rows


def rim_chart(rows: Sequence[Row]) -> Drawing:
    shapes: list[Shape] = []
    width = len(rows[0].columns) * _BOX
    for number, (label, columns, ways, wash) in enumerate(rows):
        top = number * (_BOX + _GAP) + (2 * _GAP if number else 0)
        for index, (column, way) in enumerate(zip(columns, ways, strict=True)):
            shapes += Frame(((index + 0.5) * _BOX, top + _BOX / 2)).put(_box(column, way, wash))
        shapes += fitted(
            label,
            Box(width + 0.15, top, width + _LABEL, top + _BOX),
            0.3,
            palette.INK,
            Role.MARK,
            anchor="start",
        )
    return Drawing(
        Box(0, 0, width + _LABEL * bool(rows[0].label), len(rows) * (_BOX + _GAP) + _GAP), tuple(shapes)
    )


def rim_lines(rows: Sequence[Row]) -> Iterator[str]:
    """For a terminal."""
    signs = _SIGNS | {COMES: "↑", LEAVES: "↓"}
    return (f"{' '.join(signs.get(way, '·') for way in row.ways)}  {row.label}" for row in rows)


def _name(rims: Rims, rim: Rim) -> str:
    layer = rims.boards[rim.layer].layer
    if not layer.is_floor:
        return layer.title
    return tr("{name}, ◆ rim" if rim.side == TOP else "{name}, other rim", name=layer.title)


def _misfit(rims: Rims, stand: Meeting) -> str:
    for rim, partner in stand[:2], (stand.other, stand.own):
        if len(rims.crossings(rim)) > sum(ways != STAYS for ways in rims.patterns[partner]):
            return tr("too few crossings" if rim == stand.own else "too many crossings")
    stands = [each for each in rims.stands(stand.own) if each.other == stand.other]
    if any(map(rims.fits_at_some_turn, stands)):
        return tr("ruled out before")
    return tr("wrong directions" if any(map(rims.fits_but_for_directions, stands)) else "no turn fits")


def _box(column: int, ways: int, wash: Colour) -> Iterator[Shape]:
    corners = Box(0, 0, 0, 0).grown(_BOX / 2).corners
    yield Polygon(corners, palette.FAINT if ways == STAYS else wash, Role.AREA)
    yield Line(corners, 0.02, palette.GRID, Role.MARK, closed=True)
    yield Text(str(column + 1), (-0.25, -0.17), 0.17, palette.KNOWN, Role.MARK, anchor="start")
    if ways == COMES | LEAVES:
        yield Polygon(circle((0.05, 0.06), 0.12), palette.INK, Role.MARK)
    elif ways in (COMES, LEAVES):
        head = Polygon(((0, -0.16), (0.14, 0.12), (-0.14, 0.12)), palette.INK, Role.MARK)
        yield from Frame((0.06, 0.06), angle=0 if ways == COMES else 180).put([head])
