"""An engraved round wall, meshed directly: cutting it with solids takes many times as long.

A groove's ceiling slopes, so that it prints without support. So does its sill, so that the wall has no top
end. Upright lines through the outline's corners cut the grooves into trapezoids, in which that is simple:

       ┌────┬──╮         ┆ the face
       │╌╌╌╌│╌╌╌╮       ╱    ceiling
       │    │   │      │     bottom        Where two neighbours differ, or a groove has an upright side,
       │╌╌╌╌│╌╌╌╯       ╲    sill          a tiny gap is left, which becomes an upright wall.
       └────┴──╯         ┆

The work is done on the unrolled wall, where the corners are snapped to whole numbers.
"""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
import shapely
from manifold3d import Manifold, Mesh64
from numpy.typing import NDArray
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from towerweave.geometry.cords import Floats
from towerweave.geometry.engraving import Recess
from towerweave.geometry.plane_graphs import Indices, face_triangles

_UNIT = 0.02  # millimetres, roughly
_HAIR = 0.25  # in units
_BATCH = 16  # strips between creases that are worked on at once, to bound the memory


def engraved_cylinder(recess: Recess, slope: float, radius: float, height: float, facets: int) -> Manifold:
    """The outline's x runs round it from the x axis, and y = 0 is at this height. It overshoots both ends."""
    facet = round(math.tau * radius / facets / _UNIT)
    around = facet * facets
    unit = math.tau * radius / around
    step = height / round(height / unit)  # upwards, so that both rims lie on whole numbers
    rings = _rings(
        shapely.transform(recess.outline, lambda at: np.add(at, (0, height)) / (unit, step)), around
    )
    edges, creases = _edges(rings), _creases(rings, facet, around)
    lines = _groove_lines(edges, creases, recess.depth * slope / step)
    ends = edges[..., 1].min(initial=0) - facet, edges[..., 1].max(initial=height / step) + facet
    points, triangles = _sheet(lines, creases, ends, around)

    x, y, rise = points.T
    corners = np.exp(1j * math.tau * np.arange(facets + 1) / facets)
    outward = np.interp((x - 0.5) / facet, np.arange(facets + 1), corners) * (radius - rise * step / slope)
    vertices = np.column_stack((outward.real, outward.imag, y))
    bottom, top = (np.flatnonzero(y == end) for end in ends)
    triangles = np.concatenate((triangles, _fan(bottom[::-1], len(x)), _fan(top, len(x) + 1)))
    vertices = np.concatenate((vertices, [(0, 0, end) for end in ends]))
    vertices[:, 2] = (vertices[:, 2] + _HAIR) * step  # so that a cut at a rim meets no corner
    return Manifold(Mesh64(vertices, triangles.astype(np.uint64)))


def _rings(area: BaseGeometry, around: int) -> NDArray[np.object_]:
    """The outlines on whole numbers. What lies over the seam is brought round."""
    _, low, _, high = area.bounds
    pieces = [
        affinity.translate(area & shapely.box(start, low, start + around, high), -start)
        for start in (0, -around, around)
    ]
    whole = shapely.union_all([piece for piece in pieces if piece.area])
    snapped = shapely.transform(whole, np.round)
    if not (snapped.is_valid and shapely.MultiLineString(list(_outlines(snapped))).is_simple):
        snapped = shapely.set_precision(whole, 1)  # always valid, but far slower
    return _outlines(snapped)


def _outlines(area: BaseGeometry) -> NDArray[np.object_]:
    return shapely.get_rings(shapely.get_parts(area))


def _edges(rings: NDArray[np.object_]) -> Floats:
    """[edge, its left or right end, x or y]"""
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    edges = np.stack((corners[:-1], corners[1:]), axis=1)[ring[:-1] == ring[1:]]
    return np.array(np.where(edges[:, :1, :1] > edges[:, 1:, :1], edges[:, ::-1], edges))


def _creases(rings: NDArray[np.object_], facet: int, around: int) -> Floats:
    """Lines from end to end: between facets, before the seam, and through what would otherwise be an island.

    They lie between whole numbers, so they meet no corner.
    """
    left, _, right, _ = shapely.bounds(rings).T
    islands = left[np.ceil(left / facet) * facet >= right]
    return np.unique(np.add([*range(0, around, facet), around - 1, *islands], 0.5))


def _height(edges: Floats, x: Floats) -> Floats:
    x0, y0, x1, y1 = (edges[..., end, axis] for end in (0, 1) for axis in (0, 1))
    return np.array(y0 + (y1 - y0) * (x - x0) / (x1 - x0))


def _trapezoids(edges: Floats, creases: Floats) -> tuple[Floats, Floats]:
    """Those between these creases: the x of their two sides, and their lower and upper edges."""
    spans = edges[:, :, 0].clip(creases[0], creases[-1])
    xs = np.union1d(spans, creases)
    first, last = np.searchsorted(xs, spans).T
    edge = np.repeat(np.arange(len(edges)), last - first)
    strip = np.arange(len(edge)) - (np.cumsum(last - first) - last)[edge]
    order = np.lexsort((_height(edges[edge], (xs[strip] + xs[strip + 1]) / 2), strip))
    pairs, strip = edge[order].reshape(-1, 2), strip[order[::2]]
    # A trapezoid goes on from strip to strip, up to a crease, for as long as its two edges face one another.
    keys = (pairs[:, 0] * len(edges) + pairs[:, 1]) * len(xs) + strip
    order = np.argsort(keys)
    pairs, strip = pairs[order], strip[order]
    is_first = (np.diff(keys[order], prepend=-2) != 1) | (xs[strip] % 1 > 0)
    sides = np.column_stack((strip[is_first], strip[np.roll(is_first, -1)] + 1))
    return xs[sides], edges[pairs[is_first]]


def _groove_lines(edges: Floats, creases: Floats, full_rise: float) -> Floats:
    """[line, end, x or y or rise]: where the surface bends, but for the sides of trapezoids.

    A point's rise is its depth times the slope.
    """
    found = [_trapezoids(edges, creases[at : at + _BATCH + 1]) for at in range(0, len(creases), _BATCH)]
    xs, bounds = (np.concatenate(each) for each in zip(*found, strict=True))

    def sides(xs: Floats) -> Floats:
        """[trapezoid, side, the four points from the sill up, x or y or rise]"""
        low, high = (_height(bounds[:, None, each], xs) for each in (0, 1))
        rise, middle = np.minimum(full_rise, (high - low) / 2), (low + high) / 2
        inner = np.where(high - low < 2 * full_rise + 2, middle, (np.ceil(low + rise), np.floor(high - rise)))
        ys, rises = (low, *inner, high), (0 * rise, rise, rise, 0 * rise)
        return np.stack([np.stack(each, axis=-1) for each in ((xs,) * 4, ys, rises)], axis=-1)

    whole = sides(xs)
    _, side = _distinct(whole[:, :, ::3, :2].reshape(-1, 4))
    is_alone = (np.bincount(side)[side] == 1).reshape(-1, 2) & (xs % 1 == 0) & (whole[:, :, 1, 2] > 0)
    parted = sides(xs + is_alone * (_HAIR, -_HAIR))
    left, right = edges[:, :, 0].T
    upright = edges[(left == right) & (creases[0] < left) & (left < creases[-1])]
    lines = (
        (parted[:, 0], parted[:, 1]),
        _rungs(parted[is_alone], whole[is_alone]),
        (parted[is_alone][:, ::3], whole[is_alone][:, ::3]),
        np.pad(upright, ((0, 0), (0, 0), (0, 1))).swapaxes(0, 1),
    )
    return np.concatenate([np.stack((a, b), axis=-2).reshape(-1, 2, 3) for a, b in lines])


def _rungs(parted: Floats, whole: Floats) -> tuple[Floats, Floats]:
    """Level lines across the gaps, from each side's sunk points. Without them, fins could stand there."""
    order = np.lexsort((parted[:, 0, 1], parted[:, 0, 0]))
    parted, whole = parted[order], whole[order]
    x, low, high = parted[:, 0, 0], parted[:, 0, 1], parted[:, 3, 1]
    own, starts = np.arange(len(x)).repeat(2), parted[:, 1:3].reshape(-1, 3)
    across, y = (2 * np.round(x) - x)[own], starts[:, 1]
    other = np.searchsorted(x + 1j * low, across + 1j * y) - 1  # complex numbers sort as pairs do
    is_open = (np.maximum(low, whole[:, 0, 1])[[own, other]] < y) & (
        y < np.minimum(high, whole[:, 3, 1])[[own, other]]
    )
    rise = np.minimum(parted[other, 1, 2], np.minimum(y - low[other], high[other] - y))
    rise = np.where((y == parted[other, 1, 1]) | (y == parted[other, 2, 1]), parted[other, 1, 2], rise)
    is_met = (x[other] == across) & is_open.all(axis=0)
    return starts[is_met], np.column_stack((across, y, rise))[is_met]


def _sheet(lines: Floats, creases: Floats, ends: tuple[float, float], around: int) -> tuple[Floats, Indices]:
    """The points, in order of x, and the triangles that fill all the room between the lines."""
    rims = np.array([[(a, y, 0), (b, y, 0)] for a, b in pairwise(creases) for y in ends])
    given = np.concatenate((lines, rims)).reshape(-1, 3)
    # The seam is a ladder from the last crease to a copy of the first.
    last, first = (_distinct(given[given[:, 0] == crease])[0] for crease in creases[[-1, 0]])
    ys = np.union1d(last[:, 1], first[:, 1])
    last, first = (
        np.column_stack((side[0, 0] + 0 * ys, ys, np.interp(ys, *side.T[1:]))) for side in (last, first)
    )
    given = np.concatenate((given, np.stack((last, np.add(first, (around, 0, 0))), axis=1).reshape(-1, 3)))
    points, numbers = _distinct(np.concatenate((given, first)))
    x = points[:, 0]
    is_sunk = points[:-1, 2] + points[1:, 2] > 0
    upwards = np.flatnonzero((x[:-1] == x[1:]) & (is_sunk | (x[1:] % 1 == 0.5)))  # along sides and creases
    links = np.concatenate((numbers[: len(given)].reshape(-1, 2), upwards[:, None] + (0, 1)))
    kept = int(np.searchsorted(x, around))
    return points[:kept], face_triangles(points[:, :2], links[links[:, 0] != links[:, 1]]) % kept


def _distinct(rows: NDArray[np.generic]) -> tuple[Floats, Indices]:
    """As `np.unique` with `axis=0` and `return_inverse`, which is several times as slow."""
    order = np.lexsort(rows.T[::-1])
    is_new = np.append(True, (rows[order[1:]] != rows[order[:-1]]).any(axis=1))
    numbers = np.empty(len(rows), np.int64)
    numbers[order] = np.cumsum(is_new) - 1
    return rows[order[is_new]], numbers


def _fan(rim: Indices, middle: int) -> Indices:
    return np.column_stack((rim, np.roll(rim, -1), np.full(len(rim), middle)))
