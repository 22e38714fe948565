"""The whole puzzle, put together and painted, as one glTF file."""

from __future__ import annotations

import numpy as np
from trimesh import Scene
from trimesh.exchange.gltf import export_glb

from towerweave.files.output import file_stems
from towerweave.interface.scenery import Scenery
from towerweave.solids.bed import Size

_PIXELS_A_MILLIMETRE = 6
_ROOT = "assembly"
# glTF measures in metres and has y up. Meshes stay in millimetres with z up; one node converts them.
_TO_GLTF = np.array([[0.001, 0, 0, 0], [0, 0, 0.001, 0], [0, -0.001, 0, 0], [0, 0, 0, 1]])


def assembly_glb(scenery: Scenery, cell: float) -> tuple[bytes, Size]:
    """The file, and the size in millimetres of what it holds. Each part is a node of its own."""
    scene = Scene()
    scene.graph.update(_ROOT, matrix=_TO_GLTF)
    parts = scenery.textured(min(cell, 40) * _PIXELS_A_MILLIMETRE)
    names = file_stems([str(scene.graph.base_frame), _ROOT, *(name or "board" for name in parts)])[2:]
    for name, meshes in zip(names, parts.values(), strict=True):
        scene.graph.update(name, _ROOT)
        for number, mesh in enumerate(meshes, 1):
            mesh.apply_scale(cell)
            skin = f"{name}.{number}"
            scene.add_geometry(mesh, node_name=skin, geom_name=skin, parent_node_name=name)
    width, height, depth = scene.extents * 1000
    return export_glb(scene, include_normals=False), (width, depth, height)
