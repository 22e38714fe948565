"""A drawing as pixels, antialiased by matplotlib's Agg renderer."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from towerweave.drawing import lettering, palette
from towerweave.drawing.shapes import Colour, Drawing, Line, Point, Polygon, Shape

MOST_PIXELS = 40_000_000
LONGEST_SIDE = 16_000
_POINTS_AS_PIXELS = 72  # dots an inch
_DASHES = (3.0, 2.5)  # in line widths


def render(
    drawing: Drawing, pixels_per_unit: float, background: Colour | None = palette.WHITE
) -> Image.Image:
    """Exactly the drawing's box, at a smaller scale if it would pass the caps. None is a clear background."""
    box = drawing.box
    width, height = _size(box.width * pixels_per_unit, box.height * pixels_per_unit)
    across, down = width / (box.width or 1), height / (box.height or 1)
    to_pixels = Affine2D().translate(-box.left, -box.bottom).scale(across, -down)
    canvas: Any = RendererAgg(width, height, _POINTS_AS_PIXELS)  # type: ignore[no-untyped-call]
    if background is not None:
        _paint(canvas, Polygon(box.grown(1 / across).corners, background), to_pixels, across)
    for shape in drawing.shapes:
        _paint(canvas, shape, to_pixels, across)
    return Image.fromarray(np.array(canvas.buffer_rgba())).convert("RGBA" if background is None else "RGB")


def png_bytes(drawing: Drawing, longest_side: int = 2000, background: Colour | None = palette.WHITE) -> bytes:
    extent = max(drawing.box.width, drawing.box.height) or 1
    return encoded(render(drawing, longest_side / extent, background))


def encoded(image: Image.Image) -> bytes:
    """The image as a PNG file."""
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def _size(width: float, height: float) -> tuple[int, int]:
    excess = max(1, math.sqrt(width * height / MOST_PIXELS), max(width, height) / LONGEST_SIDE)
    return max(1, round(width / excess)), max(1, round(height / excess))


def _paint(canvas: Any, shape: Shape, to_pixels: Affine2D, scale: float) -> None:
    pen = canvas.new_gc()
    pen.set_snap(False)
    if isinstance(shape, Line):
        width = shape.width * scale
        pen.set_foreground(shape.colour)
        pen.set_linewidth(width)
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        if shape.dashed:
            pen.set_dashes(0, [max(1, length * width) for length in _DASHES])
        canvas.draw_path(pen, _path([shape.points], shape.closed), to_pixels)
    else:
        pen.set_linewidth(0)
        rings = _wound(shape) if isinstance(shape, Polygon) else lettering.contours(shape)
        canvas.draw_path(pen, _path(rings, closed=True), to_pixels, to_rgba(shape.colour))


def _wound(polygon: Polygon) -> list[Sequence[Point]]:
    """Agg fills by winding, so a hole must run against its outline."""
    if not polygon.holes:
        return [polygon.points]
    sense = _is_clockwise(polygon.points)
    return [polygon.points, *(hole[::-1] if _is_clockwise(hole) == sense else hole for hole in polygon.holes)]


def _is_clockwise(ring: Sequence[Point]) -> bool:
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(ring, [*ring[1:], *ring[:1]], strict=True)) > 0


def _path(runs: Sequence[Sequence[Point]], closed: bool) -> Path:
    points: list[Point] = []
    codes: list[np.uint8] = []
    for run in filter(None, runs):
        points += [*run, run[0]] if closed else run
        codes += [Path.MOVETO] + [Path.LINETO] * (len(run) - 1)
        if closed:
            codes.append(Path.CLOSEPOLY)
    return Path(np.array(points, float).reshape(-1, 2), codes)
