"""Parts on their way from one pose to another."""

from __future__ import annotations

import math
import time

import numpy as np
from trimesh.transformations import quaternion_from_matrix, quaternion_matrix, quaternion_slerp

from towerweave.core.scenery import Part, Scenery
from towerweave.geometry.cords import Floats


class Glide:
    def __init__(self, before: Scenery, after: Scenery, seconds: float) -> None:
        old = {part.name: part for part in before.parts}
        self._moving = [(old[part.name], part) for part in after.parts if part.pose != old[part.name].pose]
        self._start, self._seconds = time.monotonic(), seconds

    def matrices(self) -> dict[str, Floats]:
        """Of the parts that are still under way."""
        share = (time.monotonic() - self._start) / self._seconds
        if share >= 1:
            return {}
        eased = (1 - math.cos(math.pi * share)) / 2
        return {new.name: between(old, new, eased) for old, new in self._moving}


def between(old: Part, new: Part, share: float) -> Floats:
    """The part turns about its own middle, which travels in a straight line."""
    start, end = (np.array(part.pose.matrix, float) for part in (old, new))
    middle = np.append(new.skins[0].mesh.bounds.mean(axis=0), 1)
    turn = quaternion_slerp(quaternion_from_matrix(start), quaternion_from_matrix(end), share)
    matrix: Floats = quaternion_matrix(turn)
    matrix[:, 3] += (start + (end - start) * share - matrix) @ middle
    return matrix
