"""Small pictures of no tower in particular, for the rules and the build instructions.

A floor has a radius of 1 about x = 0, and is seen from a little above.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from towerweave.drawing import palette
from towerweave.drawing.shapes import (
    Box,
    Colour,
    Drawing,
    Frame,
    Line,
    Point,
    Polygon,
    Shape,
    Text,
    arc,
    circle,
    side_by_side,
)
from towerweave.tower.model import glyphs
from towerweave.tower.render.drawing import tag_shapes

_TILT = 0.33  # how much a circle is flattened
_ROW = 0.45
_AROUND = 12


def loose_tower() -> Drawing:
    floors = [shape for top in (-1.4, -2.75) for shape in _floor(top, 2)]
    turn = _ellipse(-2.4, 1.5, -25, 60)
    hole = _filled(_ellipse(0, 1), palette.WHITE)
    return _sketch([*_garden(), *hole, *floors, *_deck(-3.4), *_arrow(turn[::-1])])


def climbed_tower() -> Drawing:
    def at(row: float, column: float, radius: float = 1) -> Point:
        angle = math.radians(column * 360 / _AROUND)
        return radius * math.cos(angle), _TILT * radius * math.sin(angle) - row * _ROW

    way = [at(0, 3.5, 2.4), at(0, 3.5), at(0.5, 3.5), at(0.5, 2.5), at(0.5, 1.5), at(2.5, 1.5), at(2.5, 2.5)]
    way += [at(1.5, 2.5), at(1.5, 3.5), at(1.5, 4.5), at(3.5, 4.5), at(3.5, 3.5), at(4, 3.5), at(4, 0, 0)]
    tower = [*_garden(), *_floor(-2 * _ROW, 2), *_floor(-4 * _ROW, 2), *_deck(-4 * _ROW)]
    return _sketch([*tower, Line(tuple(way), 0.09, palette.PATH), Polygon(circle(way[-1], 0.1), palette.INK)])


def floors_standing(either_way: bool) -> Drawing:
    upright = _sketch([*_floor(0, 3), _diamond((-0.25, 0.55))])
    if not either_way:
        return upright.padded(0.6)
    flipped = _sketch([*_floor(0, 3), _diamond((0.25, 1.45))])
    return side_by_side([upright, _sketch(_arrow(arc((0, 0), 0.4, 130, 390))), flipped], 0.3).padded(0.2)


def rolled_net() -> Drawing:
    """The free end about to close over the tab."""
    (hinge_x, hinge_y), (end_x, end_y), height = _ellipse(0, 1, 60)[0], (0.05, 0.72), 3 * _ROW
    flap = ((hinge_x, hinge_y), (end_x, end_y), (end_x, end_y + height), (hinge_x, hinge_y + height))
    rows = (Line(((hinge_x, hinge_y + y), (end_x, end_y + y)), 0.02, palette.GRID) for y in (_ROW, 2 * _ROW))
    tab = _filled((*_ellipse(0, 1, 80, 110), *_ellipse(height, 1, 110, 80)), palette.GRID)
    closing = _arrow(arc((0, 1.6), 0.55, 105, 165))
    return _sketch([*_floor(0, 3), *tab, *_filled(flap, palette.PAPER), *rows, *closing])


def going_back() -> Drawing:
    """Three layers, and a path that may drop to the middle one but not to the lowest."""
    bands = [shape for top in range(3) for shape in _filled(Box(0, top, 5, top + 1).corners, palette.PAPER)]
    way = (
        (0.5, 3),
        (0.5, 1.5),
        (1.3, 1.5),
        (1.3, 2.5),
        (2.1, 2.5),
        (2.1, 0.5),
        (2.9, 0.5),
        (2.9, 1.5),
        (4.5, 1.5),
        (4.5, 0),
    )
    refused = [Line(((3.7, 1.5), (3.7, 2.2)), 0.07, palette.PATH, dashed=True)]
    cross = Frame((3.7, 2.5), 1.5).put(glyphs.cross(0.2, 45))
    return _sketch([*bands, *refused, Line(way, 0.12, palette.PATH), *cross])


def slid_strips() -> Drawing:
    shapes: list[Shape] = []
    for top, left in enumerate((0.5, 1.5, 0)):
        shapes += _filled(Box(left, top, left + 6, top + 1).corners, palette.PAPER)
        shapes += (
            Line(((left + c / 2, top), (left + c / 2, top + 1)), 0.02, palette.GRID) for c in range(1, 12)
        )
        shapes.append(Line(((left, top + 0.5), (left + 6, top + 0.5)), 0.02, palette.GRID))
        shapes += (_diamond((left + copy + 0.25, top + 0.25)) for copy in (0, 3))
    return _sketch([*shapes, *_arrow(((1.2, 1.5), (0.3, 1.5)))])


def regions(has_wall: bool) -> Drawing:
    borders: list[tuple[tuple[int, int], ...]] = [((2, 0), (2, 1), (1, 1), (1, 3))]
    if has_wall:
        borders.append(((3, 1), (3, 3)))
    return _sketch([*_grid(4, 3), *(Line(border, 0.13, palette.INK) for border in borders)])


def named_places() -> Drawing:
    columns = (Text(f"c{column + 1}", (column + 0.5, -0.3), 0.4, palette.INK) for column in range(4))
    rows = (Text(f"r{row + 1}", (-0.4, row + 0.5), 0.4, palette.INK) for row in range(3))
    named = Text("r2c3", (2.5, 1.5), 0.36, palette.BLUE, bold=True)
    return _sketch([*_grid(4, 3), _diamond((0.22, 0.22)), *columns, *rows, named])


def tags() -> Drawing:
    return _sketch([*_grid(1, 1), *Frame((0.5, 0.5), 2.4).put(tag_shapes("R"))]).padded(0.3)


def _grid(width: int, height: int) -> Iterator[Shape]:
    yield from _filled(Box(0, 0, width, height).corners, palette.PAPER)
    yield from (Line(((x, 0), (x, height)), 0.02, palette.GRID) for x in range(1, width))
    yield from (Line(((0, y), (width, y)), 0.02, palette.GRID) for y in range(1, height))


def _garden() -> Iterator[Shape]:
    yield from _filled(_ellipse(0, 2.4), palette.LAWN)
    yield Line(_ellipse(0, 1.7), 0.02, palette.GRID)
    yield from _spokes(0, 1, 2.4)


def _floor(top: float, rows: int) -> Iterator[Shape]:
    bottom = top + rows * _ROW
    yield from _filled((*_ellipse(top, 1, 180, 0), *_ellipse(bottom, 1, 0, 180)), palette.PAPER)
    yield from (Line(_ellipse(top + row * _ROW, 1, 0, 180), 0.02, palette.GRID) for row in range(1, rows))
    for column in range(1, _AROUND // 2):
        x, y = _ellipse(top, 1, column * 360 / _AROUND, 360)[0]
        yield Line(((x, y), (x, y + rows * _ROW)), 0.02, palette.GRID)
    yield from _filled(_ellipse(top, 1), palette.FAINT)


def _deck(y: float) -> Iterator[Shape]:
    yield from _filled(_ellipse(y, 1), palette.STONE)
    yield Line(_ellipse(y, 0.5), 0.02, palette.GRID)
    yield from _spokes(y, 0, 1, 0.5)


def _spokes(y: float, inner: float, outer: float, offset: float = 0) -> Iterator[Shape]:
    for column in range(_AROUND):
        angle = (column + offset) * 360 / _AROUND
        yield Line(tuple(_ellipse(y, radius, angle, 360)[0] for radius in (inner, outer)), 0.02, palette.GRID)


def _ellipse(y: float, radius: float, start: float = 0, end: float = 360) -> tuple[Point, ...]:
    return tuple((across, y + _TILT * down) for across, down in arc((0, 0), radius, start, end))


def _filled(points: tuple[Point, ...], colour: Colour) -> list[Shape]:
    return [Polygon(points, colour), Line(points, 0.035, palette.INK, closed=True)]


def _diamond(at: Point) -> Shape:
    return Polygon(tuple(map(Frame(at, angle=45).mapper(), Box(0, 0, 0, 0).grown(0.1).corners)), palette.BLUE)


def _arrow(way: Sequence[Point]) -> list[Shape]:
    (ax, ay), (bx, by) = way[-2:]
    head = Polygon(((0.22, 0), (-0.05, 0.14), (-0.05, -0.14)), palette.BLUE)
    angle = math.degrees(math.atan2(by - ay, bx - ax))
    return [Line(tuple(way), 0.07, palette.BLUE), *Frame((bx, by), angle=angle).put([head])]


def _sketch(shapes: Iterable[Shape]) -> Drawing:
    drawn = tuple(shapes)
    points = (point for shape in drawn if isinstance(shape, Line | Polygon) for point in shape.points)
    return Drawing(Box.around(points), drawn)
