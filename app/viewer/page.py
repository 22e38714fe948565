"""One web page that holds the scene and a small WebGL viewer for it."""

from __future__ import annotations

import base64
import math
import zlib
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from towerweave.core.paper import PaperOptions
from towerweave.core.scenery import Scenery
from towerweave.drawing import raster
from towerweave.files.text import printable
from towerweave.geometry.stitching import Pose
from towerweave.kinds import kind_of
from towerweave.viewer.textures import Texture, Textures
from towerweave.viewer.triangles import Triangles, skin_bodies, trail_bodies
from towerweave.viewer.workshop import Workshop
from towerweave.web.page import rules_json, web_page

_STEPS = 1024  # to a cell: rounding the vertices makes them compress well


def page(shop: Workshop) -> bytes:
    scenery = shop.scenery()
    rules = [*kind_of(shop.puzzle).printable(shop.puzzle, PaperOptions()).rules, *shop.bench.covered_clues()]
    data = {
        "status": list(map(printable, shop.status())),
        "legend": scenery.legend,
        "rules": rules_json(rules),
        "scene": _scene_data(scenery),
    }
    return web_page("view", shop.title, data)


def _scene_data(scenery: Scenery) -> dict[str, Any]:
    textures, still = Textures(scenery), Pose()
    placed = [
        (body, part.pose, False)
        for part in scenery.parts
        for skin in part.skins
        for body in skin_bodies(skin, textures)
    ]
    placed += [(body, still, False) for body in trail_bodies(scenery.marks)]
    placed += [(body, still, True) for body in trail_bodies(scenery.path)]
    placed.sort(key=lambda each: each[0].is_film)  # a clear film is drawn after what it covers
    return {
        "bodies": [_body_data(*each) for each in placed],
        "labels": [asdict(label) for label in scenery.labels],
        "azimuth": math.radians(scenery.front),
        "elevation": math.radians(scenery.elevation),
    }


def _body_data(body: Triangles, pose: Pose, is_path: bool) -> dict[str, Any]:
    matrix, count = np.array(pose.matrix), len(body.vertices)
    positions = body.vertices @ matrix[:3, :3].T + matrix[:3, 3]
    return {
        "positions": _packed(np.round(positions * _STEPS) / _STEPS, "<f4"),
        "normals": _packed(np.round(body.normals @ matrix[:3, :3].T * 127), "i1"),
        "coordinates": _packed(np.zeros((count, 2)) if body.coordinates is None else body.coordinates, "<f4"),
        "light": _packed(255 * (np.ones(count) if body.light is None else body.light), "u1"),
        "faces": _packed(body.faces, "<u4"),
        "colour": [byte / 255 for byte in bytes.fromhex(body.colour[1:])],
        "texture": _picture(body.texture) if body.texture else None,
        "isCord": body.is_cord,
        "reached": _packed(body.reached, "<f4") if is_path and body.reached is not None else None,
    }


def _packed(values: ArrayLike, kind: str) -> str:
    return base64.b64encode(zlib.compress(np.asarray(values).astype(kind).tobytes())).decode()


def _picture(texture: Texture) -> str:
    return f"data:image/png;base64,{base64.b64encode(raster.encoded(texture.image)).decode()}"
