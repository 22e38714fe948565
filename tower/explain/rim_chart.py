"""Rims as rows of boxes, one over another, so that a reader sees which of them fit."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Colour, Drawing, Line, Polygon, Role, Shape, Text, circle
from towerweave.files.language import tr
from towerweave.tower.explain.joint_steps import Match, Rims, Side, known_rotations
from towerweave.tower.explain.phrases import Phrases
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import GARDEN, Layer

_BOX, _GAP, _LETTER = 0.6, 0.12, 0.3  # in cells
_MOST_FITS = 4


def rim_chart(
    layers: Mapping[str, Layer], rims: Rims, match: Match | None, known: Collection[Fact], shows_fits: bool
) -> Drawing:
    """The matched rim; under it each that fits, turned to fit; and then the others that it might have met."""
    name, columns = Phrases(layers).side, range(len(next(iter(rims.ways.values()))))
    rows: list[tuple[str, Side | None, Sequence[int], Colour]] = []
    fits = match.meetings if match and shows_fits and len(match.meetings) <= _MOST_FITS else ()
    if match:
        rotations = known_rotations(known)
        if len(fits) == 1 and match.side.layer in rotations.keys() - {GARDEN}:
            way = -1 if fits[0].flips[0] else 1
            over = [(rotations[match.side.layer] + way * column) % len(columns) for column in columns]
            rows.append((tr("over the garden's column"), None, over, palette.WHITE))
        rows.append((name(match.side), match.side, columns, palette.LOOKED_AT))
    for each in fits:
        turned = [each.column(column, len(columns)) for column in columns]
        rows.append((tr("{rim}, turned to fit", rim=name(each.other)), each.other, turned, palette.NEW_WASH))
    others = rims.partners(match.side) if match else rims.ways
    for side in (side for side in others if all(side != each.other for each in fits)):
        label = (
            f"{name(side)}: {_misfit(rims, match.side, side)}"
            if match and fits and len(fits) == len(rims.meetings(match.side))
            else name(side)
        )
        rows.append((label, side, columns, palette.ICE))
    shapes: list[Shape] = []
    for number, (label, rim, order, wash) in enumerate(rows):
        top = number * (_BOX + _GAP)
        for index, column in enumerate(order):
            box = Box(index * _BOX, top, (index + 1) * _BOX, top + _BOX)
            if rim:
                shapes += _box(box, column, rims.marks(rim)[column], wash)
            else:
                shapes.append(Text(str(column + 1), box.middle, _LETTER, palette.BLUE, Role.MARK))
        at = len(columns) * _BOX + _LETTER, top + _BOX / 2
        shapes.append(Text(label, at, _LETTER, palette.INK, Role.MARK, anchor="start"))
    width = len(columns) * _BOX + _LETTER * (1 + 0.55 * max(len(row[0]) for row in rows))
    return Drawing(Box(0, 0, width, len(rows) * (_BOX + _GAP)), tuple(shapes))


def _misfit(rims: Rims, own: Side, other: Side) -> str:
    for rim, partner in ((own, other), (other, own)):
        if len(rims.crossed(rim)) > sum(mark != "closed" for mark in rims.marks(partner)):
            return tr("too few crossings") if rim == own else tr("too many crossings")
    return (
        tr("wrong directions or rotation")
        if rims.fits_but_for_directions(own, other)
        else tr("no rotation fits")
    )


def _box(box: Box, column: int, mark: str, wash: Colour) -> list[Shape]:
    x, y = box.middle[0] + 0.06, box.middle[1] + 0.08
    shapes: list[Shape] = [
        Polygon(
            box.corners, palette.FAINT if mark == "closed" else wash if mark else palette.WHITE, Role.AREA
        ),
        Line(box.corners, 0.02, palette.GRID, Role.MARK, closed=True),
        Text(
            str(column + 1), (box.left + 0.04, box.top + 0.13), 0.2, palette.KNOWN, Role.MARK, anchor="start"
        ),
    ]
    if mark == "crossed":
        shapes.append(Polygon(circle((x, y), 0.11), palette.INK, Role.MARK))
    elif mark in ("in", "out"):
        word = tr("in") if mark == "in" else tr("out")
        shapes.append(Text(word, (box.middle[0], y), 0.26, palette.INK, Role.MARK, bold=True))
    return shapes
