"""What a drawing becomes in one colour: the outlines to sink into a part, in millimetres with y up.

It goes by a shape's role and tone alone, so a new rule's glyphs need nothing here.

| drawn as           | engraved as                                  |
|--------------------|----------------------------------------------|
| a line or a letter | a groove, widened until a nozzle leaves it   |
| a border           | a groove at least twice as wide as a gridline |
| a pale line        | less deep, so that a letter shows on it      |
| a dark area        | cross-hatching                               |
| a pale area        | dots                                         |
| white, or ground   | nothing; it wipes out what it covers         |
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
import shapely
from shapely import affinity, ops
from shapely.geometry.base import BaseGeometry

from towerweave.drawing import lettering
from towerweave.drawing.clipping import filled
from towerweave.drawing.shapes import Colour, Drawing, Point, Polygon, Role, Shape, Text

NARROWEST_GROOVE = 0.6

_STEMS = {False: 0.095, True: 0.17}  # the width of a letter's strokes in ems, by whether it is bold
_DASH, _DASH_PERIOD = 3.0, 5.5  # in line widths
_PALE, _WHITE = 0.65, 0.92  # in lightness
_SHALLOW_SHARE = 2 / 3
_TOLERANCE = 0.03
_ROUNDNESS = 3  # segments in a quarter circle


class _Treatment(Enum):
    DEEP = auto()
    SHALLOW = auto()
    HATCHED = auto()
    DOTTED = auto()
    WIPED = auto()


@dataclass(frozen=True)
class Recess:
    outline: BaseGeometry
    depth: float


def clipped(recesses: Iterable[Recess], area: BaseGeometry) -> list[Recess]:
    parts = (Recess(recess.outline.intersection(area), recess.depth) for recess in recesses)
    return [part for part in parts if part.outline.area]


@dataclass(frozen=True)
class Engraver:
    scale: float  # millimetres to a unit of the drawing
    depth: float
    nozzle: float
    gridline: float = 0  # the least width of one, where that is more than for other grooves

    @property
    def groove(self) -> float:
        return max(NARROWEST_GROOVE, 1.5 * self.nozzle)

    def recesses(self, drawing: Drawing) -> list[Recess]:
        """The drawing's point (x, y) lies at (x, −y), scaled."""
        areas = self._areas(drawing)
        lines = areas[_Treatment.DEEP]
        textures = (
            self._hatching(areas[_Treatment.HATCHED], lines),
            self._dots(areas[_Treatment.DOTTED], lines),
        )
        deep = _merged(shapely.get_parts([lines, *textures]))
        depths = (deep, self.depth), (areas[_Treatment.SHALLOW], self.depth * _SHALLOW_SHARE)
        return [Recess(self._tidied(area), depth) for area, depth in depths if not area.is_empty]

    def finest_stroke(self, drawing: Drawing) -> float:
        """The narrowest stroke of any clue or label as drawn, before it is widened."""
        strokes = (
            _STEMS[shape.bold] * shape.size if isinstance(shape, Text) else shape.width
            for shape in drawing.shapes
            if shape.role in (Role.CLUE, Role.MARK) and not isinstance(shape, Polygon)
        )
        return min(strokes, default=math.inf) * self.scale

    def _areas(self, drawing: Drawing) -> dict[_Treatment, BaseGeometry]:
        shapes = [shape for shape in drawing.shapes if shape.role not in (Role.ANSWER, Role.CUT, Role.FOLD)]
        outlines = [self._outline(shape) for shape in shapes]
        treatments = [_treatment(shape) for shape in shapes]
        wipers = [index for index, each in enumerate(treatments) if each is _Treatment.WIPED]
        tree = shapely.STRtree([outlines[index] for index in wipers])
        found: dict[_Treatment, list[BaseGeometry]] = {
            each: [] for each in _Treatment if each is not each.WIPED
        }
        for index, (outline, treatment) in enumerate(zip(outlines, treatments, strict=True)):
            if treatment in found:
                covers = [outlines[wipers[hit]] for hit in tree.query(outline) if wipers[hit] > index]
                found[treatment].append(outline.difference(shapely.union_all(covers)) if covers else outline)
        return {treatment: _merged(areas) for treatment, areas in found.items()}

    def _outline(self, shape: Shape) -> BaseGeometry:
        if isinstance(shape, Polygon):
            area = shapely.Polygon(self._placed(shape.points), [self._placed(hole) for hole in shape.holes])
            return shapely.make_valid(area, method="structure", keep_collapsed=False)
        if isinstance(shape, Text):
            # A letter that is widened to a full groove loses its holes sooner than it gains in clarity.
            lacking = self.groove * 0.85 - _STEMS[shape.bold] * shape.size * self.scale
            letters = filled([self._placed(contour) for contour in lettering.contours(shape)])
            return (
                letters.buffer(lacking / 2, join_style="mitre", mitre_limit=1.5) if lacking > 0 else letters
            )
        gridline = max(self.groove, self.gridline)
        width = max(gridline if shape.role is Role.GRID else self.groove, shape.width * self.scale)
        if shape.role is Role.BORDER:  # it has only its width to tell it from a gridline
            width = max(2 * gridline, 1.7 * width)
        line = shapely.LineString(self._placed((*shape.points, shape.points[0 if shape.closed else -1])))
        return (_dashes(line, width) if shape.dashed else line).buffer(width / 2, quad_segs=_ROUNDNESS)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.scale, -y * self.scale) for x, y in points]

    @property
    def _period(self) -> float:
        """Of a texture. It divides a cell, so that each cell gets the same and no seam shows."""
        return self.scale / max(3, round(self.scale / (6 * self.groove)))

    def _hatching(self, area: BaseGeometry, lines: BaseGeometry) -> BaseGeometry:
        if area.is_empty:
            return area
        half = self._period / 2
        arms = [((-half, -half), (half, half)), ((-half, half), (half, -half))]
        cross = shapely.MultiLineString(arms).buffer(self.groove * 0.6, cap_style="square")
        hatching = shapely.union_all([affinity.translate(cross, x, y) for x, y in self._lattice(area)])
        return hatching.intersection(area.difference(lines.buffer(1.5 * self.groove, quad_segs=2)))

    def _dots(self, area: BaseGeometry, lines: BaseGeometry) -> BaseGeometry:
        """Only whole dots: a part of one might be taken for a clue."""
        if area.is_empty:
            return area
        dots = shapely.buffer(shapely.points(self._lattice(area)), self.groove * 1.1, quad_segs=2)
        crowded = _merged(shapely.buffer(shapely.get_parts(lines), 1.5 * self.groove, quad_segs=1))
        shapely.prepare([area, crowded])
        return _merged(dots[shapely.contains(area, dots) & shapely.disjoint(crowded, dots)])

    def _lattice(self, area: BaseGeometry) -> list[Point]:
        """The points that a texture repeats about, in and beside the area."""
        left, bottom, right, top = shapely.bounds(area) / self._period
        columns, rows = (np.arange(math.floor(low), high + 1) for low, high in ((left, right), (bottom, top)))
        middles = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2) * self._period
        shapely.prepare(area)
        near = shapely.dwithin(area, shapely.points(middles), self._period)
        return [(x, y) for x, y in middles[near]]

    def _tidied(self, area: BaseGeometry) -> BaseGeometry:
        """Without ridges too thin to print. Grooves that just touch would also ruin the mesh."""
        return simplified(closed(area, self.nozzle / 8, join_style="mitre"), _TOLERANCE)


def closed(area: BaseGeometry, reach: float, **style: Any) -> BaseGeometry:
    """Grown and shrunk again, which fills narrow gaps. GEOS is quadratic if given all parts at once."""
    grown = _merged(shapely.buffer(shapely.get_parts(area), reach, **style))
    shrunk = shapely.buffer(shapely.get_parts(grown), -reach, **style)
    return shapely.MultiPolygon(list(shapely.get_parts(shrunk)))


def simplified(area: BaseGeometry, tolerance: float) -> BaseGeometry:
    return _merged(shapely.simplify(shapely.get_parts(area), tolerance))


def _merged(areas: Any) -> BaseGeometry:
    """The union of areas of which most lie apart."""
    return shapely.disjoint_subset_union_all(areas)


def _treatment(shape: Shape) -> _Treatment:
    lightness = _lightness(shape.colour)
    if shape.role is Role.GROUND or lightness > _WHITE:
        return _Treatment.WIPED
    if shape.role is Role.AREA:
        return _Treatment.DOTTED if lightness > _PALE else _Treatment.HATCHED
    return _Treatment.SHALLOW if lightness > _PALE else _Treatment.DEEP


def _lightness(colour: Colour) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def _dashes(line: shapely.LineString, width: float) -> BaseGeometry:
    starts = np.arange(0, line.length, _DASH_PERIOD * width)
    return shapely.union_all([ops.substring(line, start, start + _DASH * width) for start in starts])
