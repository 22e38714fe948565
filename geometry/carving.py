"""Solids from outlines, and the cutters that engrave them. Lengths are in millimetres; z is up."""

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
from towerweave.geometry.engraving import Recess

SLOPE = 1.25  # the rise of an overhang for each unit that it reaches out: 39°, so that no facet passes 45°
SAG = 0.01  # how far the facets of a round face may lie from the true circle
OVERSHOOT = 0.1  # of a cutter past the face that it opens, so that the two never merely touch

_BEND_SAG = 0.02
_THICKEST_SHELF = 0.06  # in cells: to take away more would change the shape of a clue
_WIDENING = 10
_TUBE_OVERSHOOT = 0.4  # more than a cutter's longest facets sag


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


def tube_cutter(recesses: Iterable[Recess], radius: float, height: float, cell: float) -> Manifold:
    """Engraves a tube that stands on z = 0. x runs round it from the x axis, and y = 0 is its upper rim.

    A groove's ceiling slopes, so that it prints without support. So does its sill, so that the tube has no
    top end. That is what is left of a straight cut by one that slants down and one that slants up.
    """
    return joined(_sloped_cut(_without_shelves(recess, cell), radius, height) for recess in recesses)


def _sloped_cut(recess: Recess, radius: float, height: float) -> Manifold:
    """The three cuts differ by a hair in each direction, so that no two of their faces lie in one another."""
    area, depth = recess.outline, recess.depth
    wider, widest = (area.buffer(hair, join_style="mitre") for hair in (0.02, 0.04))
    return (
        _tube_cut(area, radius, height, depth, 0)
        ^ _tube_cut(wider, radius, height - 0.07, depth + OVERSHOOT, -SLOPE)
        ^ _tube_cut(widest, radius, height + 0.09, depth + 2 * OVERSHOOT, SLOPE)
    )


def _without_shelves(recess: Recess, cell: float) -> Recess:
    """Joins grooves that lie so close above one another that the ridge between has no room for a slope."""
    reach = min(recess.depth * SLOPE + OVERSHOOT, _THICKEST_SHELF * cell) / 2
    wide = affinity.scale(recess.outline, _WIDENING, 1, origin=(0, 0))  # so that upright ridges stay
    closed = wide.buffer(reach, quad_segs=3).buffer(-reach, quad_segs=3)
    return Recess(affinity.scale(closed, 1 / _WIDENING, 1, origin=(0, 0)).simplify(_BEND_SAG), recess.depth)


def _tube_cut(area: BaseGeometry, radius: float, top: float, depth: float, slant: float) -> Manifold:
    """The area is first bent into a flat ring, where its two ends join up and leave no seam."""
    _, lowest, _, highest = area.bounds
    outer = max(radius, highest - lowest) - lowest  # where y = 0 lies in the flat ring
    stretch = (outer + highest) / radius  # of a level line there, at the most
    step = math.sqrt(8 * radius * _BEND_SAG * min(1, 4 / stretch))

    def to_ring(points: Floats) -> Floats:
        angle, reach = points[:, 0] / radius, outer + points[:, 1]
        return np.column_stack((reach * np.cos(angle), -reach * np.sin(angle)))

    def to_tube(points: Floats) -> Floats:
        x, y, above = points.T
        reach = np.hypot(x, y)
        outward = (radius + above) / reach
        return np.column_stack((x * outward, -y * outward, top + reach - outer - slant * above))

    ring = CrossSection([to_ring(corners) for corners in _rings(shapely.segmentize(area, step))])
    outside = _TUBE_OVERSHOOT + slant / 50  # and so no two cuts end in one face
    flat = Manifold.extrude(ring, depth + outside).translate((0, 0, -depth))
    # Long edges across a face must bend with the tube. An outline's would be split off its true curve.
    return flat.refine_to_length(step * stretch + depth + outside).warp_batch(to_tube)


def _rings(area: BaseGeometry) -> list[Floats]:
    """The corners of each outline anticlockwise, and of each hole clockwise."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]
