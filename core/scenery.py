"""A puzzle's parts in space, as plain values that any renderer can show. Lengths are in cells; z is up."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from trimesh import Trimesh

from towerweave.drawing.shapes import Colour, Drawing
from towerweave.geometry.cords import Cord, Floats
from towerweave.geometry.stitching import Pose
from towerweave.geometry.surface import Position

BASE: Colour = "#b9b19d"  # of what a puzzle stands on
LINING: Colour = "#d9d1bd"  # of the backs of its parts


def drawn_points(mesh: Trimesh) -> Floats:
    """Where each vertex of a surface's mesh lies in its drawing."""
    return np.asarray(mesh.vertex_attributes["point"], float)


@dataclass(frozen=True, eq=False)
class Skin:
    """A mesh in one colour, or with a drawing on it: the vertex attribute "point" then says where.

    Renderers keep what they make of a skin, so a workbench hands out the same one while it is unchanged.
    """

    mesh: Trimesh
    paint: Drawing | Colour
    bears_cords: bool = False  # its clues are then kept in sight above them
    light: Floats | None = None  # at each vertex, from 0 to 1: shadows for the screen

    @staticmethod
    def behind(face: Trimesh, offset: Position) -> Skin:
        """A blank back for a sheet, which would otherwise show its drawing mirrored."""
        return Skin(Trimesh(face.vertices + offset, face.faces[:, ::-1], process=False), LINING)

    def texture_coordinates(self, drawing: Drawing) -> Floats:
        """From (0, 0) at the drawing's bottom left to (1, 1)."""
        box = drawing.box
        return np.divide(drawn_points(self.mesh) - (box.left, box.bottom), (box.width, -box.height))

    def textured(self, pixels_per_cell: float = 96) -> Trimesh:
        """A copy that carries its paint as a material, ready for export."""
        from trimesh.visual import TextureVisuals
        from trimesh.visual.color import hex_to_rgba, srgb_to_linear
        from trimesh.visual.material import PBRMaterial

        from towerweave.drawing import palette, raster

        matt = {"metallicFactor": 0, "roughnessFactor": 0.9}
        if isinstance(self.paint, Drawing):
            image = raster.render(self.paint, pixels_per_cell, palette.PAPER)
            material = PBRMaterial(baseColorTexture=image, **matt)
            visual = TextureVisuals(self.texture_coordinates(self.paint), material)
        else:
            linear = srgb_to_linear(hex_to_rgba(self.paint) / 255)
            visual = TextureVisuals(material=PBRMaterial(baseColorFactor=linear, **matt))
        return Trimesh(self.mesh.vertices.copy(), self.mesh.faces.copy(), visual=visual, process=False)


@dataclass(frozen=True)
class Part:
    name: str
    skins: tuple[Skin, ...]
    pose: Pose = field(default_factory=Pose)


@dataclass(frozen=True)
class Label:
    """Names a part. It stands `reach` to the viewer's right of `at`, from wherever the viewer looks."""

    part: str
    text: str
    detail: str
    at: Position
    reach: float = 0


@dataclass(frozen=True)
class Scenery:
    parts: tuple[Part, ...]
    path: tuple[Cord, ...] = ()  # in the order in which it is walked
    marks: tuple[Cord, ...] = ()  # branches, faults, differences and the picked part's outline
    labels: tuple[Label, ...] = ()
    front: float = -90  # where a viewer stands first: degrees anticlockwise from the x axis
    elevation: float = 0  # and degrees above the horizon
    legend: tuple[tuple[Colour, str], ...] = ()  # what the colours mean

    def textured(self, pixels_per_cell: float = 96) -> dict[str, list[Trimesh]]:
        """Each part's meshes, in their places and with their materials."""
        return {
            part.name: [
                skin.textured(pixels_per_cell).apply_transform(part.pose.matrix) for skin in part.skins
            ]
            for part in self.parts
        }
