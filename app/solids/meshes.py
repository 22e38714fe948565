"""From a solid to a mesh that is still one closed body after it has been saved and read again."""

from __future__ import annotations

import networkx as nx
import numpy as np
from manifold3d import Manifold
from trimesh import Trimesh

_SLIVER = 0.002  # millimetres: anything finer is left over from a cut
_NUDGE = 0.001


def mesh_of(solid: Manifold) -> Trimesh:
    """Without the slivers and bubbles that remain where cuts cross."""
    raw = solid.simplify(_SLIVER).to_mesh64()
    vertices = np.array(raw.vert_properties[:, :3])
    vertices[vertices[:, 2] < _SLIVER, 2] = 0  # simplifying stirs the face that lies on the bed
    mesh = Trimesh(vertices, np.array(raw.tri_verts), process=False)
    skin = max(
        nx.connected_components(nx.Graph(mesh.faces[:, :2].tolist() + mesh.faces[:, 1:].tolist())), key=len
    )
    mesh.update_faces(np.isin(mesh.faces[:, 0], list(skin)))
    mesh.remove_unreferenced_vertices()
    _part_twins(mesh)
    return mesh


def _part_twins(mesh: Trimesh) -> None:
    """STL knows a vertex only by its place, so two in one place would be welded, and pinch the surface.

    Each such twin moves a hair towards the faces that it belongs to.
    """
    vertices, faces = np.array(mesh.vertices), np.array(mesh.faces)
    _, place, count = np.unique(np.round(vertices, 4), axis=0, return_inverse=True, return_counts=True)
    for twin in np.flatnonzero(count[place.ravel()] > 1):
        towards = vertices[faces[(faces == twin).any(axis=1)]].mean(axis=(0, 1)) - vertices[twin]
        vertices[twin] += towards * _NUDGE / max(np.linalg.norm(towards), _NUDGE)
    mesh.vertices = vertices
