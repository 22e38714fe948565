"""Laying a part on the printer's bed."""

from __future__ import annotations

import numpy as np
import shapely
from trimesh import Trimesh

Size = tuple[float, float, float]


def fitting_turn(mesh: Trimesh, bed: Size) -> int | None:
    """The degrees about z at which it fits: 0 if it does as it lies, else the best, or else None."""
    if mesh.extents[2] > bed[2]:
        return None
    x, y = shapely.get_coordinates(shapely.LineString(mesh.vertices[:, :2]).convex_hull).T
    angles = np.radians(np.arange(180))[:, None]
    cos, sin = np.cos(angles), np.sin(angles)
    room = np.minimum(bed[0] - np.ptp(x * cos - y * sin, axis=1), bed[1] - np.ptp(x * sin + y * cos, axis=1))
    if room.max() < 0:
        return None
    return 0 if room[0] >= 0 else int(room.argmax())
