"""Shapes cut off at a box."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from towerweave.drawing.shapes import Box, Line, Point, Shape, Text


def cropped(shapes: Iterable[Shape], box: Box) -> Iterator[Shape]:
    """A text goes or stays whole, by where it stands."""
    for shape in shapes:
        if isinstance(shape, Text):
            if _inside((shape.at,), box, False):
                yield shape
        elif (points := _inside(shape.points, box, True)) == shape.points:
            yield shape
        elif isinstance(shape, Line):
            parts = (
                _inside(ends, box, False) for ends in pairwise(shape.points + shape.points[: shape.closed])
            )
            yield from (replace(shape, points=part, closed=False) for part in parts if len(set(part)) > 1)
        elif len(points) > 2:
            holes = (_inside(hole, box, True) for hole in shape.holes)
            yield replace(shape, points=points, holes=tuple(hole for hole in holes if len(hole) > 2))


def _inside(points: tuple[Point, ...], box: Box, is_closed: bool) -> tuple[Point, ...]:
    """Cuts at one side after another."""
    for axis, sign, limit in (0, -1, box.left), (0, 1, box.right), (1, -1, box.top), (1, 1, box.bottom):
        kept: list[Point] = []
        for a, b in zip(points, points[1:] + (points[:1] if is_closed else points[-1:]), strict=True):
            over_a, over_b = sign * (a[axis] - limit), sign * (b[axis] - limit)
            if over_a <= 0:
                kept.append(a)
            if over_a * over_b < 0:
                share = over_a / (over_a - over_b)
                kept.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
        points = tuple(kept)
    return points
