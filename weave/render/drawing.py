"""The one drawing of a strip and of the board, in cell units, for screen, paper and solids.

Every strip is drawn lying along x. A column's cells are turned, so that they stand upright once it is laid.
No line touches a fact: a bend goes round its words, and a straight line breaks off for them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import add, sub
from types import MappingProxyType

from towerweave.drawing import palette
from towerweave.drawing.lettering import baseline_frame, fitted, hyphenated, text_box
from towerweave.drawing.shapes import (
    Box,
    Colour,
    Drawing,
    Frame,
    Line,
    Point,
    Polygon,
    Role,
    Shape,
    Text,
    arc,
)
from towerweave.drawing.text_shaping import reads_right_to_left, shaped
from towerweave.files.language import language_tag, tr
from towerweave.geometry.places import Place
from towerweave.geometry.strips import PITCH, TAIL, Ribbon, span
from towerweave.geometry.surface import BACK, DOWN, LEFT, RIGHT, UP, Heading, Polyline
from towerweave.weave.model import Fact, Strip, Weave, jumbled, mark_index, year_name
from towerweave.weave.weaving import board_of, seats

ROW_GROUND: Colour = "#fdf3d8"
COLUMN_GROUND: Colour = "#e4f0fa"
BOARD_GROUND: Colour = "#f0efeb"
MARKED: Colour = "#ffd23f"
LINE: Colour = "#a5adba"
LINE_WIDTH = 0.08
EDGE_WIDTH = 0.01
TEXT_SIZE = 0.125
_WORTH_A_HYPHEN = 1.15  # how much larger the type must become
_KEPT = 2048  # facts whose words are laid out

# The colour of an answer's line at each side of a strip's cell, as the cell is written in the file.
StripInks = Mapping[tuple[int, Heading], Colour]
BoardInks = Mapping[Place, Colour]  # and at each place of the board's rim

_NO_STRIP_INKS: StripInks = MappingProxyType({})
_NO_BOARD_INKS: BoardInks = MappingProxyType({})


_TRACK, _FILLET, _CORNER = 0.44, 0.05, 0.1  # a bend keeps to the cell's edges, round the words
_BEND = (  # from north to west
    (0, -0.5),
    *arc((-_FILLET, -_TRACK - _FILLET), _FILLET, 0, 90)[::3],
    *arc((_CORNER - _TRACK, _CORNER - _TRACK), _CORNER, 270, 180)[::3],
    *arc((-_TRACK - _FILLET, -_FILLET), _FILLET, 0, 90)[::3],
    (-0.5, 0),
)
_BENDS = {"/": {UP: 0, DOWN: 180}, "\\": {UP: 90, DOWN: 270}}  # how far that is turned
_YEAR_BOXES = {False: Box(-0.46, -0.48, -0.08, -0.3), True: Box(0.08, -0.48, 0.46, -0.3)}
_TEXT_BOX = Box(-0.375, -0.3, 0.375, 0.375)
_CLEARANCE = 0.02  # between a straight line's end and the words


def strip_drawing(weave: Weave, strip: Strip, inks: StripInks = _NO_STRIP_INKS) -> Drawing:
    """The whole strip, in the box of its `Ribbon`. It hides which facts are true."""
    cells = (shape for cell in range(len(strip.cells)) for shape in cell_shapes(weave, strip, cell, inks))
    shapes = (*strip_ground(strip), *strip_trim(strip, inks), *cells)
    return Drawing(strip_box(strip), shapes)


def strip_box(strip: Strip) -> Box:
    return Ribbon((len(strip.cells),)).box


def ground_colour(strip: Strip) -> Colour:
    return COLUMN_GROUND if strip.is_column else ROW_GROUND


def strip_ground(strip: Strip) -> list[Shape]:
    corners = strip_box(strip).corners
    sides = (cell * PITCH + side for cell in range(len(strip.cells)) for side in (0, 1))
    return [
        Polygon(corners, ground_colour(strip), Role.GROUND),
        *(Line(((x, 0.02), (x, 0.98)), EDGE_WIDTH, palette.FAINT, Role.GRID) for x in sides),
        Line(corners, EDGE_WIDTH, palette.INK, Role.CUT, closed=True),
    ]


def strip_trim(strip: Strip, inks: StripInks) -> Iterator[Shape]:
    """What lies outside the cells: the line from each to the next, the labels, and the mark at r1c1."""
    cells = len(strip.cells)
    behind, ahead = (UP, DOWN) if strip.is_column else (LEFT, RIGHT)
    for cell in range(cells + 1):
        start = span(cell) - EDGE_WIDTH if cell else -TAIL
        end = cell * PITCH + EDGE_WIDTH if cell < cells else span(cells) + TAIL
        band = Box(start, 0.5 - LINE_WIDTH / 2, end, 0.5 + LINE_WIDTH / 2).corners
        yield Polygon(band, LINE)
        if ink := inks.get((cell, behind) if cell < cells else (cell - 1, ahead)):
            yield Polygon(band, ink, Role.ANSWER)
    yield Polygon(((-0.24, 0.16), (-0.1, 0.24), (-0.24, 0.32)), palette.INK, Role.MARK)
    tag = Box(0, 0, 0, 0).grown(TAIL / 2 - 0.02)
    kind = tr("column") if strip.is_column else tr("row")
    for x, word, is_bold in (-TAIL / 2, strip.name, False), (span(cells) + TAIL / 2, kind, True):
        label = fitted(word, tag, 0.13, palette.INK, Role.MARK, is_bold)
        yield from Frame((x, 0.77), angle=-90 * strip.is_column).put(label)


def cell_shapes(weave: Weave, strip: Strip, cell: int, inks: StripInks) -> list[Shape]:
    """One cell's tile and fact, in its place on the strip."""
    fact = strip.cells[cell]
    # If all the writing faced one way, players would take that for the way to lay the strip.
    is_turned = weave.reversible and (jumbled(strip.name) + cell) % 2 == 1
    inked = {BACK[side] if is_turned else side: inks[cell, side] for side in BACK if (cell, side) in inks}
    shapes = Frame(angle=180 * is_turned).put([*tile_shapes(fact, inked), *fact_shapes(fact)])
    return Frame((cell * PITCH + 0.5, 0.5), angle=-90 * strip.is_column).put(shapes)


def tile_shapes(fact: Fact, inks: Mapping[Heading, Colour]) -> Iterator[Polygon]:
    """A fact's tile about the origin."""
    bands = {side: list(map(_band, ways)) for side, ways in strands(fact).items()}
    yield from (Polygon(band, LINE) for each in bands.values() for band in each)
    for side, each in bands.items():
        if ink := inks.get(side):
            yield from (Polygon(band, ink, Role.ANSWER) for band in each)


def strands(fact: Fact) -> dict[Heading, tuple[Polyline, ...]]:
    """The tile's two lines, each under a side that it joins. A straight one breaks off for words."""
    if fact.tile in _BENDS:
        turns = _BENDS[fact.tile].items()
        return {side: (tuple(map(Frame(angle=angle).mapper(), _BEND)),) for side, angle in turns}
    corners = [corner for line in _lines(fact.text, language_tag()) for corner in text_box(line).corners]
    words = Box.around(corners).grown(_CLEARANCE) if corners else Box(0, 0, 0, 0)
    across = ((-0.5, 0), (words.left, 0)), ((words.right, 0), (0.5, 0))
    down = ((0, -0.5), (0, words.top)), ((0, words.bottom), (0, 0.5))
    return {LEFT: across, UP: down}


def _band(way: Polyline) -> Polyline:
    """A smooth line's outline. A stroke's round ends would pass the edge of the strip."""
    points = [complex(*point) for point in way]
    steps = [(b - a) / abs(b - a) for a, b in pairwise(points)]
    aheads = map(add, [steps[0], *steps], [*steps, steps[-1]])
    sides = [1j * ahead * LINE_WIDTH / abs(ahead) ** 2 for ahead in aheads]
    outline = [*map(add, points, sides), *map(sub, points[::-1], sides[::-1])]
    return tuple((point.real, point.imag) for point in outline)


def fact_shapes(fact: Fact) -> Iterator[Shape]:
    """A fact about the origin. Its year is in a corner that the tile leaves free."""
    year = year_name(fact.year).replace(" ", "")
    yield from fitted(year, _YEAR_BOXES[fact.tile == "/"], 0.135, palette.INK, bold=True)
    lines = _lines(fact.text, language_tag())
    if fact.mark and (line := next((each for each in lines if mark_index(each.text, fact.mark) >= 0), None)):
        yield from _underline(line, fact.mark)
    yield from lines


@lru_cache(_KEPT)
def _lines(text: str, language: str) -> Sequence[Text]:
    """In the largest type that fits. A long word is hyphenated, unless slightly smaller type holds it."""
    whole = fitted(text, _TEXT_BOX, TEXT_SIZE, palette.INK)
    size = TEXT_SIZE
    while whole and size > _WORTH_A_HYPHEN * whole[0].size:
        lines = fitted(hyphenated(text, size, _TEXT_BOX.width, language), _TEXT_BOX, size, palette.INK)
        if lines[0].size == size:
            return lines
        size *= 0.96
    return whole


def _underline(line: Text, mark: str) -> Iterator[Shape]:
    """Colour to catch the eye, and a bar that survives a black-and-white printer and an engraving."""
    laid = shaped(line.text)
    glyphs = laid.glyphs[::-1] if reads_right_to_left(line.text) else laid.glyphs
    left = next((each.x for each in glyphs if mark_index(each.characters, mark) >= 0), 0)
    right = min((each.x for each in glyphs if each.x > left + 0.1), default=laid.width)
    move = baseline_frame(line).mapper()
    yield Polygon(tuple(map(move, Box(left, -0.85, right, 0.25).corners)), MARKED, Role.GROUND)
    yield Polygon(tuple(map(move, Box(left, 0.12, right, 0.28).corners)), palette.INK)


def board_drawing(weave: Weave, inks: BoardInks = _NO_BOARD_INKS) -> Drawing:
    """The board with its people and U-turns, and a square a crossing, in its `WeaveBoard`'s box."""
    board = board_of(weave)
    box = board.box
    shapes: list[Shape] = [Polygon(box.corners, BOARD_GROUND, Role.GROUND)]
    for r in range(len(weave.rows)):
        for c in range(len(weave.columns)):
            shapes.append(Line(crossing_box((r, c)).corners, 0.012, palette.GRID, Role.GRID, closed=True))
    for a, b in board.links:
        (points,) = board.route(a, b)
        shapes.append(Line(points, LINE_WIDTH, LINE))
        if a in inks:
            shapes.append(Line(points, LINE_WIDTH, inks[a], Role.ANSWER))
    for person, seat in seats(weave).items():
        shapes += _seat(person, board.spot(seat), box, seat[0] == 0, inks.get(seat))
    corner = -TAIL - 0.2
    mark = (corner, corner), (corner - 0.2, corner), (corner, corner - 0.2)
    shapes.append(Polygon(mark, palette.INK, Role.MARK))
    shapes.append(Line(box.corners, EDGE_WIDTH, palette.INK, Role.CUT, closed=True))
    return Drawing(box, tuple(shapes))


def crossing_box(place: Place) -> Box:
    r, c = place
    return Box(c * PITCH, r * PITCH, c * PITCH + 1, r * PITCH + 1)


def _seat(person: str, tail_end: Point, board: Box, is_on_top: bool, ink: Colour | None) -> Iterator[Shape]:
    x, y = tail_end
    if is_on_top:
        card, stub = Box(x - 0.55, board.top + 0.14, x + 0.55, y - 0.12), (x, y - 0.12)
    else:
        card, stub = Box(board.left + 0.06, y - 0.36, x - 0.06, y + 0.36), (x - 0.06, y)
    yield Line((stub, tail_end), LINE_WIDTH, LINE)
    if ink:
        yield Line((stub, tail_end), LINE_WIDTH, ink, Role.ANSWER)
    yield Polygon(card.corners, palette.WHITE, Role.GROUND)
    if ink:
        yield Polygon(card.corners, ink, Role.ANSWER)
    yield from fitted(person, card.grown(-0.04), 0.16, palette.INK, bold=True)
