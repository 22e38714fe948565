"""Scenery in a pyvista plotter. Showing new scenery changes only what differs."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np
import pyvista as pv
from vtkmodules.vtkRenderingCore import vtkCellPicker

from towerweave.core.scenery import Part, Scenery, Skin
from towerweave.geometry.cords import Cord, Floats
from towerweave.viewer import camera, captions, renderer
from towerweave.viewer.stickers import NameTags
from towerweave.viewer.textures import Texture, Textures
from towerweave.viewer.triangles import LIGHTING, Triangles, skin_bodies, trail_bodies


class Stage:
    def __init__(self, plotter: pv.Plotter, scenery: Scenery, theme: captions.Theme, zoom: float = 1) -> None:
        self.plotter, self.scenery = plotter, scenery
        self.textures = Textures(scenery)
        self._tags = NameTags(plotter.renderer, theme, zoom)
        self._uploads: dict[Texture, pv.Texture] = {}
        self._sources: dict[Hashable, Sequence[Skin | Cord]] = {}
        self._actors: dict[Hashable, list[tuple[pv.Actor, Triangles]]] = {}
        self._walked = 1.0
        plotter.set_background(theme.ground, top=theme.glow)
        plotter.renderer.SetUseOIT(False)  # films never overlap, and plain blending keeps them crisp
        plotter.remove_all_lights()
        plotter.add_light(pv.Light(position=LIGHTING.towards, light_type="camera light"))
        self.show(scenery)

    def show(self, scenery: Scenery, picked: str | None = None) -> None:
        self.scenery = scenery
        for part in scenery.parts:
            if self._is_new(("part", part.name), part.skins):
                bodies = [body for skin in part.skins for body in skin_bodies(skin, self.textures)]
                self._set_bodies(("part", part.name), bodies)
            self.put(part, np.array(part.pose.matrix, float))
        for key, trails in (("path", scenery.path), ("marks", scenery.marks)):
            if self._is_new(key, trails):
                self._set_bodies(key, trail_bodies(trails))
                self._walked = 1 if key == "path" else self._walked
        self._tags.show(scenery.labels, picked)

    def put(self, part: Part, matrix: Floats) -> None:
        for actor, _ in self._actors["part", part.name]:
            actor.user_matrix = matrix

    def walk(self, share: float) -> None:
        """Shows only the start of the path."""
        if share != self._walked:
            self._walked = share
            for actor, body in self._actors["path"]:
                actor.mapper.dataset.regular_faces = body.faces_up_to(share)

    def show_trails(self, visible: bool) -> None:
        for actor, _ in (*self._actors["path"], *self._actors["marks"]):
            actor.visibility = visible

    def look(self, shot: camera.Shot) -> None:
        self.plotter.camera.view_angle = shot.view_angle
        self.plotter.camera_position = [tuple(shot.position), tuple(shot.focus), (0, 0, 1)]

    @property
    def shot(self) -> camera.Shot:
        return camera.Shot.between(self.plotter.camera.position, self.plotter.camera.focal_point)

    def part_at(self, x: int, y: int) -> str | None:
        picker = vtkCellPicker()
        picker.SetTolerance(1e-6)
        picker.Pick(x, y, 0, self.plotter.renderer)
        names = (part.name for part in self.scenery.parts)
        hit = picker.GetActor()
        return next(
            (name for name in names if any(actor is hit for actor, _ in self._actors["part", name])), None
        )

    def _is_new(self, key: Hashable, sources: Sequence[Skin | Cord]) -> bool:
        is_new = self._sources.get(key) != sources
        self._sources[key] = sources
        return is_new

    def _set_bodies(self, key: Hashable, bodies: Sequence[Triangles]) -> None:
        """Actors are used again, as removing one would drop its texture from the graphics card."""
        actors = [actor for actor, _ in self._actors.get(key, ())]
        while len(actors) > len(bodies):
            self.plotter.renderer.RemoveActor(actors.pop())
        while len(actors) < len(bodies):
            actors.append(pv.Actor(mapper=pv.DataSetMapper()))
            self.plotter.renderer.AddActor(actors[-1])
        self._actors[key] = list(zip(actors, bodies, strict=True))
        for actor, body in self._actors[key]:
            self._set_mesh(actor, body)

    def _set_mesh(self, actor: pv.Actor, body: Triangles) -> None:
        mesh = pv.PolyData.from_regular_faces(body.vertices, body.faces.astype(int))
        mesh.point_data.active_normals = body.normals
        if body.coordinates is not None:
            mesh.active_texture_coordinates = body.coordinates
        if body.light is not None:
            mesh.point_data["light"] = (255 * body.light[:, None].repeat(3, axis=1)).astype(np.uint8)
        actor.mapper.dataset = mesh
        actor.mapper.scalar_visibility = body.light is not None
        actor.mapper.SetColorModeToDirectScalars()
        actor.mapper.InterpolateScalarsBeforeMappingOff()
        actor.SetTexture(self._uploaded(body.texture) if body.texture else None)
        actor.pickable = not (body.is_film or body.is_cord)
        look = actor.prop
        look.color, look.interpolation = body.colour, "phong"
        look.ambient, look.diffuse = LIGHTING.ambient, LIGHTING.diffuse
        look.specular, look.specular_power = LIGHTING.gloss * body.is_cord, LIGHTING.shine
        look.specular_color = "white"
        look.culling = "back"

    def _uploaded(self, texture: Texture) -> pv.Texture:
        if texture not in self._uploads:
            upload = self._uploads[texture] = pv.Texture(np.asarray(texture.image))
            upload.interpolate, upload.mipmap = True, True
            upload.wrap = pv.Texture.WrapType.CLAMP_TO_EDGE
            # Mesa's software filter is slow, and drops the thin strokes of small letters.
            upload.SetMaximumAnisotropicFiltering(1 if renderer.is_software() else 8)
        return self._uploads[texture]
