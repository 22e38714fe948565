"""Drawings as textures, each drawn once."""

from __future__ import annotations

import math
from dataclasses import dataclass

from PIL import Image, ImageFilter

from towerweave.core.scenery import Scenery
from towerweave.drawing import palette, raster
from towerweave.drawing.shapes import Drawing, Line, Polygon, Role, Text

_PIXELS_PER_CELL = (128, 384)  # the least, and the most that small text is given
_PIXELS_PER_EM = 30
_LONGEST_SIDE = 4096  # every graphics card takes this
_ALL_PIXELS = 32_000_000
_HALO = 0.02  # in cells
_CLUES = (Role.CLUE, Role.ANSWER)


@dataclass(frozen=True, eq=False)
class Texture:
    image: Image.Image


@dataclass(frozen=True)
class Coats:
    """A drawing's ground, and its clues on a clear film if a path is to pass between the two."""

    ground: Texture
    film: Texture | None = None


class Textures:
    def __init__(self, scenery: Scenery) -> None:
        paints = [skin.paint for part in scenery.parts for skin in part.skins]
        area = sum(paint.box.width * paint.box.height for paint in paints if isinstance(paint, Drawing))
        self._finest = math.sqrt(_ALL_PIXELS / max(area, 1))
        self._drawn: dict[tuple[Drawing, bool], Coats] = {}

    def __len__(self) -> int:
        return len(self._drawn)

    def coats(self, drawing: Drawing, lifts_clues: bool) -> Coats:
        coats = self._drawn.get((drawing, lifts_clues))
        if coats is None:
            coats = self._drawn[drawing, lifts_clues] = _coats(drawing, lifts_clues, self._scale(drawing))
        return coats

    def _scale(self, drawing: Drawing) -> float:
        smallest = min((shape.size for shape in drawing.shapes if isinstance(shape, Text)), default=1)
        least, most = _PIXELS_PER_CELL
        wanted = max(least, _PIXELS_PER_EM / max(smallest, 1e-3))
        return min(wanted, most, self._finest, _LONGEST_SIDE / max(drawing.box.width, drawing.box.height))


def _coats(drawing: Drawing, lifts_clues: bool, scale: float) -> Coats:
    clues = _only(drawing, *_CLUES)
    if not (lifts_clues and clues.shapes):
        return Coats(Texture(raster.render(drawing, scale, palette.PAPER)))
    ground = _only(drawing, *(role for role in Role if role not in _CLUES))
    film = raster.render(_only(drawing, Role.GROUND, Role.AREA, *_CLUES), scale, palette.PAPER)
    # Each clue keeps its inside and a rim of its own ground, which part it from the path below.
    rings = (shape for shape in clues.shapes if isinstance(shape, Line) and shape.closed)
    clues = clues.plus(Polygon(ring.points, ring.colour) for ring in rings)
    blurred = raster.render(clues, scale, None).getchannel("A").filter(ImageFilter.BoxBlur(_HALO * scale))
    film.putalpha(blurred.point(lambda alpha: min(255, alpha * 8)))
    return Coats(Texture(raster.render(ground, scale, palette.PAPER)), Texture(film))


def _only(drawing: Drawing, *roles: Role) -> Drawing:
    return Drawing(drawing.box, tuple(shape for shape in drawing.shapes if shape.role in roles))
