"""Fills the faces between straight lines with triangles. shapely can too, but takes twice as long."""

from __future__ import annotations

from itertools import accumulate

import numpy as np
from manifold3d import triangulate
from numpy.typing import NDArray

from towerweave.geometry.cords import Floats

Indices = NDArray[np.int64]


def face_triangles(points: Floats, links: Indices) -> Indices:
    """The links are connected and do not cross. The points are sorted by x and y, and span a rectangle."""
    keys = np.sort(np.concatenate((links, links[:, ::-1])) @ (len(points), 1))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    start, end = np.divmod(keys, len(points))
    dx, dy = (points[end] - points[start]).T
    anticlockwise = np.lexsort((np.arctan2(dy, dx), start))
    is_first = np.diff(start, prepend=-1) > 0
    before = np.roll(anticlockwise, 1)
    before[is_first] = anticlockwise[np.roll(is_first, -1)]
    # Round the face on a link's left, the next link is the first one clockwise of the way back.
    onward = before[np.argsort(anticlockwise)][np.searchsorted(keys, end * len(points) + start)]

    # Most faces are convex and have four corners, and are done in bulk.
    walks = np.column_stack(
        list(accumulate(range(4), lambda at, _: onward[at], initial=np.arange(len(keys))))
    )
    turns = dx * dy[onward] - dy * dx[onward]
    is_done = (walks[:, 4] == walks[:, 0]) & (turns[walks] > 0).all(axis=1)
    quads = start[walks[is_done & (walks[:, 0] == walks.min(axis=1))]]
    left = dict(zip(np.flatnonzero(~is_done).tolist(), onward[~is_done].tolist(), strict=True))
    faces = []
    for at in list(left):
        face = []
        while at in left:
            face.append(at)
            at = left.pop(at)
        if face:
            faces.append(start[face])
    del faces[0]  # the first link goes up the left side, round the outside
    others = np.concatenate(faces)[triangulate([points[face] for face in faces], allow_convex=False)]
    return np.concatenate((quads[:, :3], quads[:, 2:], others))
