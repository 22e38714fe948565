"""Cuts shapes at the edge of a window.

The shapes themselves are cut, not masked, as a cutting machine follows a line whatever hides it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from towerweave.drawing.lettering import contours
from towerweave.drawing.shapes import Box, Line, Point, Polygon, Shape, Text


def clipped(shape: Shape, ink: Box, window: Box) -> Iterator[Shape]:
    """What shows in the window of a shape whose ink lies in `ink`."""
    if (
        ink.right < window.left
        or ink.left > window.right
        or ink.bottom < window.top
        or ink.top > window.bottom
    ):
        return
    if Box.around((*ink.corners, *window.corners)) == window:
        yield shape
    elif isinstance(shape, Line):
        yield from _clipped_line(shape, window.grown(-shape.width / 2))
    else:
        area = _glyph_area(shape) if isinstance(shape, Text) else _area(shape.points, shape.holes)
        for part in shapely.get_parts(area.intersection(shapely.Polygon(window.corners))):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                holes = tuple(map(_points, part.interiors))
                yield Polygon(_points(part.exterior), shape.colour, shape.role, holes)


def _clipped_line(line: Line, window: Box) -> Iterator[Line]:
    points = (*line.points, line.points[0] if line.closed else line.points[-1])
    inside = shapely.LineString(points).intersection(shapely.Polygon(window.corners))
    for part in shapely.get_parts(shapely.line_merge(inside)):
        yield replace(line, points=_points(part), closed=False)


def _area(outline: tuple[Point, ...], holes: tuple[tuple[Point, ...], ...] = ()) -> BaseGeometry:
    return shapely.make_valid(shapely.Polygon(outline, holes), method="structure", keep_collapsed=False)


def _glyph_area(text: Text) -> BaseGeometry:
    """From the largest contour down, one that winds as the largest does adds ink, and another removes it."""
    loops = sorted(contours(text), key=lambda loop: -shapely.Polygon(loop).area)
    windings = [shapely.LinearRing(loop).is_ccw for loop in loops]
    area: BaseGeometry = shapely.Polygon()
    for loop, winding in zip(loops, windings, strict=True):
        area = area.union(_area(loop)) if winding == windings[0] else area.difference(_area(loop))
    return area


def _points(line: BaseGeometry) -> tuple[Point, ...]:
    return tuple((point[0], point[1]) for point in line.coords)
