"""Solids from outlines, and how they are engraved. Lengths are in millimetres; z is up."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from towerweave.drawing.shapes import Point
from towerweave.geometry.cords import Floats
from towerweave.geometry.engraving import Recess, closed, simplified
from towerweave.geometry.walls import engraved_cylinder

SLOPE = 1.25  # the rise of an overhang for each unit that it reaches out: 39°, so that no facet passes 45°
SAG = 0.01  # how far the facets of a round face may lie from the true circle
OVERSHOOT = 0.1  # of a cutter past the face that it opens, so that the two never merely touch

_THICKEST_SHELF = 0.06  # in cells: to take away more would change the shape of a clue
_WIDENING = 10


def facets(radius: float, multiple: int = 4) -> int:
    """How many make a circle of this radius round enough."""
    return multiple * math.ceil(math.pi * math.sqrt(radius / (2 * SAG)) / multiple)


def disc(radius: float, segments: int) -> BaseGeometry:
    """Its corners lie where those of `turned` do."""
    angles = np.arange(segments) * math.tau / segments
    return shapely.Polygon(np.column_stack((np.cos(angles), np.sin(angles))) * radius)


def prism(area: BaseGeometry, bottom: float, top: float) -> Manifold:
    return Manifold.extrude(CrossSection(_rings(area)), top - bottom).translate((0, 0, bottom))


def turned(profile: Sequence[Point], segments: int) -> Manifold:
    """A profile of (radius, z) corners, swept round the z axis."""
    return Manifold.revolve(CrossSection(_rings(shapely.Polygon(profile))), segments)


def joined(solids: Iterable[Manifold]) -> Manifold:
    # manifold3d 4.0 corrupts its memory if one of them is empty.
    return Manifold.batch_boolean([solid for solid in solids if not solid.is_empty()], OpType.Add)


def face_cutter(recesses: Iterable[Recess], top: float) -> Manifold:
    """Engraves a face that looks up."""
    return joined(prism(recess.outline, top - recess.depth, top + OVERSHOOT) for recess in recesses)


def engraved_tube(
    tube: Manifold, recesses: Iterable[Recess], radius: float, height: float, cell: float, segments: int
) -> Manifold:
    """Turns a tube that is too wide down to this radius. x runs round it, and y = 0 is its upper rim."""
    for number, recess in enumerate(recesses):
        hair = 2 * SAG * number  # so that the faces of two walls do not lie in one another
        outline = affinity.scale(_without_shelves(recess, cell), 1 + hair / radius, 1, origin=(0, 0))
        tube ^= engraved_cylinder(
            Recess(outline, recess.depth + hair), SLOPE, radius + hair, height, segments
        )
    return tube


def _without_shelves(recess: Recess, cell: float) -> BaseGeometry:
    """Joins grooves that lie so close above one another that the ridge between has no room for a slope."""
    reach = min(recess.depth * SLOPE + OVERSHOOT, _THICKEST_SHELF * cell) / 2
    wide = affinity.scale(recess.outline, _WIDENING, 1, origin=(0, 0))  # so that upright ridges stay
    narrow = affinity.scale(closed(wide, reach, quad_segs=3), 1 / _WIDENING, 1, origin=(0, 0))
    return simplified(narrow, 2 * SAG)


def _rings(area: BaseGeometry) -> list[Floats]:
    """The corners of each outline anticlockwise, and of each hole clockwise."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]
