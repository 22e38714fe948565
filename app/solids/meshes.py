"""From a solid to a mesh that is still one closed body once saved and read again, and that fits the bed."""

from __future__ import annotations

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import NDArray
from trimesh import Trimesh

_SLIVER = 0.002  # millimetres: anything finer is left over from a cut
_NUDGE = 0.001


def mesh_of(solid: Manifold) -> Trimesh:
    """Without the slivers and bubbles that remain where cuts cross."""
    mesh = _on_bed(solid)
    if len(_twins(mesh)):  # simplifying is slow, and most parts need none
        mesh = _on_bed(solid.simplify(_SLIVER))
        _part_twins(mesh)
    return mesh


def _on_bed(solid: Manifold) -> Trimesh:
    raw = solid.to_mesh64()
    vertices = np.array(raw.vert_properties[:, :3])
    vertices[vertices[:, 2] < _SLIVER, 2] = 0  # simplifying stirs the face that lies on the bed
    mesh = Trimesh(vertices, np.array(raw.tri_verts), process=False)
    if (bodies := _bodies(mesh)).any():
        mesh.update_faces(bodies == np.bincount(bodies).argmax())
        mesh.remove_unreferenced_vertices()
    return mesh


def _bodies(mesh: Trimesh) -> NDArray[np.int64]:
    """For each face, the least vertex of its connected surface. trimesh needs scipy to find these fast."""
    faces, least = np.array(mesh.faces.T, order="C"), np.arange(len(mesh.vertices))
    while ((corners := least[faces]) != (lowest := corners.min(axis=0))).any():
        np.minimum.at(least, corners.ravel(), np.tile(lowest, 3))
        while ((onward := least[least]) != least).any():
            least = onward
    return np.array(lowest)


def _twins(mesh: Trimesh) -> NDArray[np.int64]:
    """STL knows a vertex only by its place, so two in one place would be welded, and pinch the surface."""
    places = np.round(np.array(mesh.vertices), 4)
    order = np.lexsort(places.T)
    is_repeat = (places[order[1:]] == places[order[:-1]]).all(axis=1)
    return np.union1d(order[1:][is_repeat], order[:-1][is_repeat])


def _part_twins(mesh: Trimesh) -> None:
    """Each moves a hair towards the faces that it belongs to."""
    vertices, faces = np.array(mesh.vertices), np.array(mesh.faces)
    for twin in _twins(mesh):
        towards = vertices[faces[(faces == twin).any(axis=1)]].mean(axis=(0, 1)) - vertices[twin]
        vertices[twin] += towards * _NUDGE / max(np.linalg.norm(towards), _NUDGE)
    mesh.vertices = vertices


Size = tuple[float, float, float]


def fitting_turn(mesh: Trimesh, bed: Size) -> int | None:
    """The degrees about z at which it fits: 0 if it does as it lies, else the best, or else None."""
    if mesh.extents[2] > bed[2]:
        return None
    if (mesh.extents <= bed).all():
        return 0
    x, y = shapely.get_coordinates(shapely.LineString(mesh.vertices[:, :2]).convex_hull).T
    angles = np.radians(np.arange(180))[:, None]
    cos, sin = np.cos(angles), np.sin(angles)
    room = np.minimum(bed[0] - np.ptp(x * cos - y * sin, axis=1), bed[1] - np.ptp(x * sin + y * cos, axis=1))
    return int(room.argmax()) if room.max() >= 0 else None
