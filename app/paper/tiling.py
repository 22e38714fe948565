"""Splits a part that no page holds into tiles, which overlap and are joined at their marks."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise, product

from towerweave.drawing import palette
from towerweave.drawing.clipping import clipped
from towerweave.drawing.lettering import fitted
from towerweave.drawing.shapes import Box, Drawing, Line, Point, Role, Shape, Text, circle
from towerweave.files.errors import InputError, quoted
from towerweave.files.language import tr
from towerweave.paper.page import MUTED, Sheet, ink_box

OVERLAP = 10.0  # the joint runs down its middle
MARK_RADIUS = 1.6
MARK_COLOUR = palette.BLUE

_MOST_TILES = 400  # of one part
_STAND_OFF = 2.5  # from the part to the marks round it
_CAPTION_HEIGHT = 6.5


def tiles(name: str, part: Drawing, sheet: Sheet) -> list[Drawing]:
    """The fewest tiles of one size that cover the part. Those with none of its ink are left out."""
    whole = part.box.grown(_STAND_OFF)
    columns, rows = min(_divisions(whole, sheet), key=lambda counts: counts[0] * counts[1])
    if columns * rows > _MOST_TILES:
        size = f"{part.box.width:,.0f} × {part.box.height:,.0f} mm"
        raise InputError(f"the part {quoted(name)} is {size}, over the limit of {_MOST_TILES} sheets a part")
    inks = [(shape, ink_box(shape)) for shape in part.shapes]
    spans = product(
        enumerate(_spans(whole.top, whole.bottom, rows)), enumerate(_spans(whole.left, whole.right, columns))
    )
    found = []
    for (row, (top, bottom)), (column, (left, right)) in spans:
        joints = Box(left, top, right, bottom)
        window = joints.grown(OVERLAP / 2)
        if shapes := [piece for shape, ink in inks for piece in clipped(shape, ink, window)]:
            marks = (shape for corner in joints.corners for shape in _mark(corner))
            place = tr(
                "row {r} of {rows}, column {c} of {columns}",
                r=row + 1,
                rows=rows,
                c=column + 1,
                columns=columns,
            )
            caption = _caption(f"{name}: {place}", window)
            box = Box(window.left, window.top - _CAPTION_HEIGHT, window.right, window.bottom)
            found.append(Drawing(box, (*shapes, *marks, *caption)))
    return found


def _divisions(whole: Box, sheet: Sheet) -> Iterator[tuple[int, int]]:
    """The columns and rows that each way of laying the part on the paper needs."""
    for room in (sheet.room, sheet.turned.room):
        for width, height in ((room.width, room.height), (room.height, room.width)):
            across, down = width - OVERLAP, height - OVERLAP - _CAPTION_HEIGHT
            yield math.ceil(whole.width / across), math.ceil(whole.height / down)


def _spans(start: float, end: float, count: int) -> Iterator[tuple[float, float]]:
    return pairwise(start + (end - start) * index / count for index in range(count + 1))


def _mark(at: Point) -> Iterator[Shape]:
    (x, y), arm = at, MARK_RADIUS * 1.4
    yield Line(circle(at, MARK_RADIUS), 0.15, MARK_COLOUR, Role.MARK, closed=True)
    yield Line(((x - arm, y), (x + arm, y)), 0.15, MARK_COLOUR, Role.MARK)
    yield Line(((x, y - arm), (x, y + arm)), 0.15, MARK_COLOUR, Role.MARK)


def _caption(place: str, window: Box) -> list[Text]:
    text = tr("To join two tiles, cut one through the blue marks and glue it on the other, mark on mark.")
    box = Box(window.left + 1, window.top - _CAPTION_HEIGHT + 0.2, window.right - 1, window.top - 0.2)
    return fitted(f"{place}\n{text}", box, 2.4, MUTED, Role.MARK, anchor="start")
