"""Exported files, read back as a slicer or a ruler would meet them."""

import io
from functools import cache

import numpy as np
import shapely
import trimesh
from manifold3d import Manifold, Mesh64

from towerweave.core.solids import SolidOptions
from towerweave.loading import parse_puzzle
from towerweave.solids.export import export


def puzzle_of(text):
    return parse_puzzle(text, "test.toml")


@cache
def exported(text, **options):
    return export(puzzle_of(text), SolidOptions(**options))


@cache
def meshes(text, **options):
    files = exported(text, **options).files
    return {name[:-4]: read(data, "stl") for name, data in files.items() if name.endswith(".stl")}


def read(data, suffix):
    return trimesh.load_mesh(io.BytesIO(data), suffix)


def solid(mesh):
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, np.uint64)))


def bodies(mesh):
    return len(trimesh.graph.connected_components(mesh.face_adjacency, engine="networkx"))


def is_one_closed_solid(mesh):
    return mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0 and bodies(mesh) == 1


def overhang_share(mesh):
    """Of its surface: what is off the bed, and leans out by more than 45°."""
    hanging = (mesh.face_normals[:, 2] < -np.sqrt(0.5)) & (mesh.triangles[:, :, 2].max(axis=1) > 0.01)
    return mesh.area_faces[hanging].sum() / mesh.area


def section(part, z):
    rings = [shapely.make_valid(shapely.Polygon(ring)) for ring in part.slice(z).to_polygons()]
    area = shapely.Polygon()
    for ring in rings:
        area = area.symmetric_difference(ring)
    return area


def is_solid_at(part, radius, turn, z):
    x, y = radius * np.cos(turn * 2 * np.pi), radius * np.sin(turn * 2 * np.pi)
    return section(part, z).contains(shapely.Point(x, y))
