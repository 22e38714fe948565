"""Flat pictures of a weave: in parts, half laid, and woven."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.legend import FRAME, Key, with_heading, with_legend
from towerweave.drawing.shapes import (
    Box,
    Colour,
    Drawing,
    Frame,
    Line,
    Polygon,
    Role,
    Shape,
    side_by_side,
    stacked,
)
from towerweave.geometry.places import Place, parse_place
from towerweave.geometry.strips import PITCH
from towerweave.weave.checker import order_faults
from towerweave.weave.model import Laid, Layout, Meeting, Strip, Weave
from towerweave.weave.render import drawing
from towerweave.weave.render.drawing import StripInks
from towerweave.weave.render.line_colours import Inks
from towerweave.weave.weaving import Crossing, Weaving, laid_frame

_SHADOWS = ((0.12, 0.93), (0.08, 0.84), (0.04, 0.72))  # how far each reaches, and the light left in it
_MARGIN = 0.2
_TYPE_SIZE = 0.24


def picture(weave: Weave, layout: Layout | None = None, faults: Sequence[Fault] = ()) -> Drawing:
    if layout is None or any(order_faults(weave, layout)):
        return parts_picture(weave)
    places = (parse_place(fault.place) for fault in faults)
    return woven_picture(Weaving(weave, layout)).plus(frames(filter(None, places), palette.FAULT))


def parts_picture(weave: Weave) -> Drawing:
    """The board beside the loose strips."""
    return side_by_side([drawing.board_drawing(weave).padded(_MARGIN), strips_picture(weave)])


def strips_picture(weave: Weave, is_judged: bool = False, only: Sequence[Strip] = ()) -> Drawing:
    """The loose rows beside the loose columns."""
    loose = {strip: loose_strip(weave, strip, is_judged) for strip in only or weave.laid_out}
    rows, columns = (
        [part for strip, part in loose.items() if strip.is_column == side] for side in (False, True)
    )
    groups = [lay(parts, _MARGIN) for lay, parts in ((stacked, rows), (side_by_side, columns)) if parts]
    return side_by_side(groups, 2 * _MARGIN).padded(_MARGIN)


def loose_strip(weave: Weave, strip: Strip, is_judged: bool = False) -> Drawing:
    """A strip turned the way that it is laid. If it is judged, its false facts are struck out."""
    part = drawing.strip_drawing(weave, strip)
    if is_judged:
        false_cells = (cell for cell, fact in enumerate(strip.cells) if not fact.truth)
        part = part.plus(line for cell in false_cells for line in _struck_out(cell))
    return part.framed(Frame(angle=90 * strip.is_column))


def woven_picture(weaving: Weaving) -> Drawing:
    """The finished weave, with each meeting's line in colour."""
    inks = Inks(weaving)
    board = drawing.board_drawing(weaving.weave, inks.on_board())
    strips = {laid: inks.on_strip(laid) for laid in weaving.laid.values()}
    return board.plus(_woven(weaving.weave, strips)).padded(_MARGIN)


def laid_picture(weave: Weave, strips: Iterable[Laid]) -> Drawing:
    """The board with some of its strips."""
    return drawing.board_drawing(weave).plus(_woven(weave, {laid: {} for laid in strips})).padded(_MARGIN)


def line_picture(weaving: Weaving, meeting: Meeting) -> Drawing:
    """One meeting's line on the bare board."""
    inks, shapes = Inks(weaving, [meeting]), []
    for laid in weaving.laid.values():
        strip_inks = inks.on_strip(laid)
        drawn = list(drawing.strip_trim(laid.strip, strip_inks))
        for cell in range(len(laid.strip.cells)):
            if weaving.crossings[laid.crossing(cell)].upper is laid:
                drawn += drawing.cell_shapes(weaving.weave, laid.strip, cell, strip_inks)
        shapes += laid_frame(laid).put(shape for shape in drawn if shape.role is Role.ANSWER)
    return drawing.board_drawing(weaving.weave, inks.on_board()).plus(shapes).padded(_MARGIN)


class ReportPicture:
    """Boards side by side under their headings, with a legend of the frames on them."""

    def __init__(self, boards: dict[str, Drawing]) -> None:
        self._boards = boards
        self._legend: list[Key] = []

    def frame(
        self, meaning: str, places: Sequence[Place], colour: Colour, board: int = 0, margin: float = 0.04
    ) -> None:
        if places:
            heading = list(self._boards)[board]
            self._boards[heading] = self._boards[heading].plus(frames(places, colour, margin))
            self._legend.append(Key(FRAME, colour, meaning))

    def drawing(self) -> Drawing:
        boards = (with_heading(board, heading, _TYPE_SIZE) for heading, board in self._boards.items())
        return with_legend(side_by_side(boards), self._legend, _TYPE_SIZE)


def frames(places: Iterable[Place], colour: Colour, margin: float = 0.04) -> list[Shape]:
    """A frame round each of these crossings."""
    boxes = (drawing.crossing_box(place).grown(margin) for place in places)
    return [Line(box.corners, 0.06, colour, Role.ANSWER, closed=True) for box in boxes]


def _woven(weave: Weave, strips: dict[Laid, StripInks]) -> Iterator[Shape]:
    rows, columns = ([laid for laid in strips if laid.strip.is_column == side] for side in (False, True))
    crossings = [Crossing(row, column) for row in rows for column in columns]
    covered = {(each.lower.strip.name, each.cell(each.lower)) for each in crossings}
    for laid in strips:
        yield from laid_frame(laid).put(drawing.strip_ground(laid.strip))
    for each in crossings:
        yield from laid_frame(each.lower).put(_shadow(each.lower.strip, each.cell(each.lower)))
    for each in crossings:
        yield from laid_frame(each.upper).put(_bridge(each.upper.strip, each.cell(each.upper)))
    for laid, inks in strips.items():
        yield from laid_frame(laid).put(drawing.strip_trim(laid.strip, inks))
        for cell in range(len(laid.strip.cells)):
            if (laid.strip.name, cell) not in covered:
                yield from laid_frame(laid).put(drawing.cell_shapes(weave, laid.strip, cell, inks))


def _shadow(strip: Strip, cell: int) -> Iterator[Shape]:
    """What falls on a strip on both sides of the one that covers this cell."""
    ground = bytes.fromhex(drawing.ground_colour(strip)[1:])
    for reach, light in _SHADOWS:
        box = Box(cell * PITCH - reach, 0, cell * PITCH + 1 + reach, 1).grown(-drawing.EDGE_WIDTH / 2)
        yield Polygon(box.corners, "#" + bytes(round(byte * light) for byte in ground).hex(), Role.GROUND)


def _bridge(strip: Strip, cell: int) -> Iterator[Shape]:
    """The bare strip where it lies over another."""
    edge = drawing.EDGE_WIDTH
    left, right = cell * PITCH - edge, cell * PITCH + 1 + edge
    yield Polygon(Box(left, 0, right, 1).corners, drawing.ground_colour(strip), Role.GROUND)
    yield from (Line(((left, y), (right, y)), edge, palette.INK, Role.BORDER) for y in (0, 1))


def _struck_out(cell: int) -> Iterator[Shape]:
    corners = drawing.crossing_box((0, cell)).grown(-0.12).corners
    yield from (Line(corners[start::2], 0.04, palette.VERMILION, Role.ANSWER) for start in (0, 1))
