"""One web page that holds the scene and a small WebGL viewer for it."""

from __future__ import annotations

import base64
import html
import json
import math
import re
import zlib
from dataclasses import asdict
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from towerweave.core.scenery import Scenery
from towerweave.drawing import raster
from towerweave.files.text import printable
from towerweave.geometry.stitching import Pose
from towerweave.viewer import camera
from towerweave.viewer.textures import Texture, Textures
from towerweave.viewer.triangles import LIGHTING, Triangles, outline, skin_bodies, trail_bodies
from towerweave.viewer.workshop import Workshop

_ASSETS = resources.files("towerweave.assets") / "viewer"
_ASPECTS = (0.4, 0.6, 0.8, 1, 1.4, 2, 3)  # of the browser's window, for each of which the view is framed
_ROOM = 0.9
_STEPS = 1024  # to a cell: rounding the vertices makes them compress well


def page(shop: Workshop) -> bytes:
    fields = {
        "title": html.escape(printable(shop.title)),
        "status": "".join(f"<p>{html.escape(printable(line))}</p>" for line in shop.status()),
        "style": (_ASSETS / "page.css").read_text("utf-8"),
        "script": (_ASSETS / "page.js").read_text("utf-8"),
        # With no "<" in it, no name can end the script element.
        "scene": json.dumps(_scene_data(shop.scenery()), separators=(",", ":")).replace("<", "\\u003c"),
    }
    template = (_ASSETS / "page.html").read_text("utf-8")
    return re.sub(r"{{(\w+)}}", lambda field: fields[field[1]], template).encode(errors="replace")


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
    points, bearing = outline(scenery), camera.Bearing.of_side(scenery)
    shots = {aspect: camera.framing(points, bearing, aspect * _ROOM, _ROOM) for aspect in _ASPECTS}
    return {
        "bodies": [_body_data(*each) for each in placed],
        "labels": [asdict(label) for label in scenery.labels],
        "lighting": LIGHTING._asdict(),
        "viewAngle": math.radians(camera.VIEW_ANGLE),
        "azimuth": math.radians(bearing.azimuth),
        "elevation": math.radians(bearing.elevation),
        "size": float(np.linalg.norm(np.ptp(points, axis=0))),
        "shots": [{"aspect": a, "focus": s.focus.tolist(), "distance": s.distance} for a, s in shots.items()],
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
