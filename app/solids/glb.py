"""The whole puzzle, put together and painted, as one glTF file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from trimesh import Scene, Trimesh
from trimesh.exchange.gltf import export_glb

from towerweave.core.scenery import Scenery, Skin
from towerweave.files.output import file_stems
from towerweave.geometry.cords import Cord, cord
from towerweave.solids.meshes import Size

_PIXELS_A_MILLIMETRE = 6
_ROOT = "assembly"
# glTF measures in metres and has y up. Meshes stay in millimetres with z up; one node converts them.
_TO_GLTF = np.array([[0.001, 0, 0, 0], [0, 0, 0.001, 0], [0, -0.001, 0, 0], [0, 0, 0, 1]])


def assembly_glb(scenery: Scenery, cell: float) -> tuple[bytes, Size]:
    """The file, and the size in millimetres of what it holds. Each part is a node of its own."""
    scene = Scene()
    scene.graph.update(_ROOT, matrix=_TO_GLTF)
    parts = [*scenery.textured(min(cell, 40) * _PIXELS_A_MILLIMETRE).items()]
    if scenery.path:
        parts.append(("answer", [*_cords([*scenery.path, *scenery.marks])]))
    names = file_stems([str(scene.graph.base_frame), _ROOT, *(name or "board" for name, _ in parts)])[2:]
    for name, (_, meshes) in zip(names, parts, strict=True):
        scene.graph.update(name, _ROOT)
        for number, mesh in enumerate(meshes, 1):
            mesh.apply_scale(cell)
            skin = f"{name}.{number}"
            scene.add_geometry(mesh, node_name=skin, geom_name=skin, parent_node_name=name)
    width, height, depth = scene.extents * 1000
    return export_glb(scene, include_normals=False), (width, depth, height)


def _cords(trails: Sequence[Cord]) -> Iterator[Trimesh]:
    """One mesh for each colour."""
    for colour in dict.fromkeys(trail.colour for trail in trails):
        lines = cord([trail for trail in trails if trail.colour == colour])
        yield Skin(Trimesh(lines.vertices, lines.faces, process=False), colour).textured()
