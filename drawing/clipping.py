"""Cuts shapes at the edge of a window.

The shapes themselves are cut, not masked, as a cutting machine follows a line whatever hides it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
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
        area = (
            filled(contours(shape))
            if isinstance(shape, Text)
            else _valid(shapely.Polygon(shape.points, shape.holes))
        )
        for part in shapely.get_parts(area.intersection(shapely.Polygon(window.corners))):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                holes = tuple(map(_points, part.interiors))
                yield Polygon(_points(part.exterior), shape.colour, shape.role, holes)


def cropped(shapes: Iterable[Shape], box: Box) -> Iterator[Shape]:
    """As `clipped`, but a line may run along the edge, and a text goes or stays whole, by where it stands."""
    for shape in shapes:
        xs, ys = zip(*([shape.at] if isinstance(shape, Text) else shape.points), strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        margin = shape.width / 2 if isinstance(shape, Line) else 0
        if box.left <= left and right <= box.right and box.top <= top and bottom <= box.bottom:
            yield shape
        elif (
            box.left <= right + 2 * margin and left - 2 * margin <= box.right and not isinstance(shape, Text)
        ):
            yield from clipped(shape, Box(left, top, right, bottom).grown(margin), box.grown(margin))


def _clipped_line(line: Line, window: Box) -> Iterator[Line]:
    points = (*line.points, line.points[0] if line.closed else line.points[-1])
    inside = shapely.LineString(points).intersection(shapely.Polygon(window.corners))
    for part in shapely.get_parts(shapely.line_merge(inside)):
        yield replace(line, points=_points(part), closed=False)


def _valid(area: BaseGeometry) -> BaseGeometry:
    return shapely.make_valid(area, method="structure", keep_collapsed=False)


def filled(contours: Sequence[Sequence[Point]]) -> BaseGeometry:
    """Glyphs' contours, filled. The largest is an outline, and those that run against it are holes."""
    rings = sorted((shapely.Polygon(contour) for contour in contours), key=lambda ring: -ring.area)
    area: BaseGeometry = shapely.Polygon()
    for ring in rings:
        valid = _valid(ring)
        is_hole = ring.exterior.is_ccw != rings[0].exterior.is_ccw and area.covers(valid)
        area = area.difference(valid) if is_hole else area.union(valid)
    return area


def _points(line: BaseGeometry) -> tuple[Point, ...]:
    return tuple((point[0], point[1]) for point in line.coords)
