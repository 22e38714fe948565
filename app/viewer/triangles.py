"""Scenery as arrays of triangles, for the window and the web page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from towerweave.core.scenery import Scenery, Skin
from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing
from towerweave.geometry.cords import RELIEF, Cord, Floats, Indices, cord, unit
from towerweave.geometry.surface import Position
from towerweave.viewer.textures import Texture, Textures

_FILM_HEIGHT = RELIEF + 0.008


class Lighting(NamedTuple):
    """One lamp that moves with the camera."""

    towards: Position = (-0.38, 0.36, 0.852)  # right, up and back
    ambient: float = 0.64
    diffuse: float = 0.4
    gloss: float = 0.25  # of cords alone
    shine: float = 24


LIGHTING = Lighting()


@dataclass(frozen=True, eq=False)
class Triangles:
    vertices: Floats
    normals: Floats
    faces: Indices
    colour: Colour = palette.WHITE
    texture: Texture | None = None
    coordinates: Floats | None = None  # in the texture
    light: Floats | None = None  # at each vertex, from 0 to 1
    is_film: bool = False
    reached: Floats | None = None  # of a cord: for each face, the share of the way before it

    @property
    def is_cord(self) -> bool:
        return self.reached is not None

    def faces_up_to(self, walked: float) -> Indices:
        if self.reached is None or walked >= 1:
            return self.faces
        return self.faces[: np.searchsorted(self.reached, walked)]


def skin_bodies(skin: Skin, textures: Textures) -> list[Triangles]:
    vertices, faces = np.array(skin.mesh.vertices, float), np.array(skin.mesh.faces, np.int64)
    normals = _vertex_normals(vertices, faces)
    if not isinstance(skin.paint, Drawing):
        return [Triangles(vertices, normals, faces, skin.paint)]
    coats, places = textures.coats(skin.paint, skin.bears_cords), skin.texture_coordinates(skin.paint)
    bodies = [Triangles(vertices, normals, faces, texture=coats.ground, coordinates=places, light=skin.light)]
    if coats.film:
        raised = vertices + normals * _FILM_HEIGHT
        bodies.append(Triangles(raised, normals, faces, texture=coats.film, coordinates=places, is_film=True))
    return bodies


def trail_bodies(trails: Sequence[Cord]) -> list[Triangles]:
    """One body a colour."""
    cords = cord(trails)
    colours = dict.fromkeys(trail.colour for trail in trails)
    numbers = {colour: number for number, colour in enumerate(colours)}
    of_face = np.array([numbers[trail.colour] for trail in trails], int)[cords.trails]
    bodies = []
    for colour, number in numbers.items():
        chosen = of_face == number
        used = np.zeros(len(cords.vertices), bool)
        used[cords.faces[chosen]] = True
        faces = (np.cumsum(used) - 1)[cords.faces[chosen]]
        if len(faces):
            bodies.append(
                Triangles(
                    cords.vertices[used], cords.normals[used], faces, colour, reached=cords.reached[chosen]
                )
            )
    return bodies


def outline(scenery: Scenery) -> Floats:
    """Every vertex of the parts, and every spot of the path, in its place."""
    clouds = [np.array([spot.position for trail in scenery.path for spot in trail.spots]).reshape(-1, 3)]
    for part in scenery.parts:
        matrix = np.array(part.pose.matrix)
        clouds += [np.asarray(skin.mesh.vertices) @ matrix[:3, :3].T + matrix[:3, 3] for skin in part.skins]
    return np.concatenate(clouds)


def _vertex_normals(vertices: Floats, faces: Indices) -> Floats:
    """Trimesh's own would need SciPy to be quick."""
    a, b, c = vertices[faces.T]
    sums = np.zeros_like(vertices)
    np.add.at(sums, faces, np.cross(b - a, c - a)[:, None])
    return unit(sums)
