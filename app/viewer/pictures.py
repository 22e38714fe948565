"""Still pictures and animations of what the viewer shows."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from towerweave.core.scenery import Scenery
from towerweave.drawing import raster
from towerweave.drawing.shapes import Box, Drawing, Frame, stacked
from towerweave.viewer import captions
from towerweave.viewer.camera import ALL, PLAN_ANGLE, SIDES, TOP, VIEW_ANGLE, Bearing, framing, proportions
from towerweave.viewer.captions import DAY, NIGHT, Theme
from towerweave.viewer.flat import FlatWorkbench
from towerweave.viewer.screenshots import photograph, studio
from towerweave.viewer.stage import Stage
from towerweave.viewer.triangles import outline
from towerweave.viewer.workshop import Workshop

# Sizes are in the captions' pixels, which a still enlarges.
_STILL_ZOOM = 1.7
_PANEL = 1000  # its longer side
_NARROWEST = 420
_MARGIN = 28
_GIF_SIDE = 620
_GIF_FRAMES = 60
_GIF_COLOURS = 112


def still(shop: Workshop, side: str | None = None) -> bytes:
    """From one side, or all. With none, from the front and also unrolled, so that nothing is hidden."""
    if isinstance(shop.bench, FlatWorkbench):
        return raster.png_bytes(_flat_picture(shop, shop.bench))
    if side == ALL:
        return _sheet(shop)
    views = [replace(shop.scenery(), labels=()) if side == TOP else shop.scenery()]
    if side is None and shop.bench.can_unroll and not shop.is_unrolled:
        views = [
            replace(views[0], labels=()),
            shop.bench.scenery(shop.state.layout, replace(shop.showing, unrolled=True)),
        ]
    with studio(views[0], NIGHT, _STILL_ZOOM) as stage:
        panels = [_panel(stage, view, side or "front", _PANEL) for view in views]
    return raster.encoded(_titled(shop, _row(panels), NIGHT))


def _sheet(shop: Workshop) -> bytes:
    """Four sides and the top on white, to hold against a real build."""
    scenery = shop.scenery()
    bare = replace(scenery, labels=())
    with studio(scenery, DAY, _STILL_ZOOM) as stage:
        views = {side: scenery if side == "front" else bare for side in SIDES}
        sides = [
            _captioned(_panel(stage, view, side, _PANEL * 0.8), side, view) for side, view in views.items()
        ]
        is_tall = sides[0].height > sides[0].width
        top = _captioned(_panel(stage, bare, TOP, _PANEL * (0.7 if is_tall else 0.8)), TOP, bare)
    rows = [[*sides, top]] if is_tall else [[top, *sides[:2]], sides[2:]]
    return raster.encoded(_titled(shop, _column([_row(row) for row in rows]), DAY))


def animation(shop: Workshop, climbs: bool = False) -> bytes:
    """One turn of a turntable, during which the path may climb."""
    scenery = shop.scenery()
    points, front = outline(scenery), Bearing.of_side(scenery)
    bearings = [replace(front, azimuth=front.azimuth - 360 * n / _GIF_FRAMES) for n in range(_GIF_FRAMES)]
    widest, highest = np.max([proportions(points, bearing) for bearing in bearings], axis=0)
    wide, high = _fitted(widest, highest, _GIF_SIDE)
    shots = [framing(points, bearing, *_room((wide, high), 12)) for bearing in bearings]
    focus, distance = np.mean([shot.focus for shot in shots], axis=0), max(shot.distance for shot in shots)
    frames = []
    with studio(replace(scenery, labels=()), NIGHT, 1) as stage:
        for number, shot in enumerate(shots):
            stage.walk(min(1, number / (0.9 * _GIF_FRAMES)) if climbs else 1)
            frame = photograph(stage, replace(shot, focus=focus, distance=distance), (wide, high))
            frames.append(
                Image.alpha_composite(Image.new("RGBA", frame.size, NIGHT.ground), frame).convert("RGB")
            )
    # One palette for all the frames, or the colours would flicker.
    colours = _row(frames[::-12]).convert("RGB").quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=8)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    stream = io.BytesIO()
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=120, loop=0)
    return stream.getvalue()


def _flat_picture(shop: Workshop, bench: FlatWorkbench) -> Drawing:
    picture = bench.picture(shop.showing)
    heading = captions.heading(shop.title, shop.status(), 700, DAY)
    heading = heading.framed(Frame(scale=picture.box.width / 760))
    return stacked([heading, picture]).padded(picture.box.width / 40)


def _panel(stage: Stage, scenery: Scenery, side: str, longest: float) -> Image.Image:
    stage.show(scenery)
    points, bearing = outline(scenery), Bearing.of_side(scenery, side)
    wide, high = _fitted(*proportions(points, bearing), longest)
    shot = framing(points, bearing, *_room((wide, high), _MARGIN), PLAN_ANGLE if side == TOP else VIEW_ANGLE)
    tags = _tag_room(scenery)
    size = round((wide + tags) * _STILL_ZOOM), round(high * _STILL_ZOOM)
    return photograph(stage, shot, size, shift=-tags / 2 * _STILL_ZOOM)


def _tag_room(scenery: Scenery) -> float:
    return max((captions.name_tag(label, DAY).box.width for label in scenery.labels), default=0)


def _fitted(wide: float, high: float, longest: float) -> tuple[int, int]:
    """A size of about these proportions, with room for margins."""
    scale = (longest - 2 * _MARGIN) / max(wide, high)
    return math.ceil(wide * scale + 2 * _MARGIN), math.ceil(high * scale + 2 * _MARGIN)


def _room(size: tuple[int, int], margin: float) -> tuple[float, float]:
    return (size[0] - 2 * margin) / size[1], (size[1] - 2 * margin) / size[1]


def _captioned(panel: Image.Image, text: str, scenery: Scenery) -> Image.Image:
    caption = raster.render(captions.caption(text, DAY), _STILL_ZOOM, None)
    under_tags = Image.new("RGBA", (round(_tag_room(scenery) * _STILL_ZOOM), 1))
    return _column([panel, _row([caption, under_tags])])


def _titled(shop: Workshop, subject: Image.Image, theme: Theme) -> Image.Image:
    width = max(subject.width / _STILL_ZOOM, _NARROWEST)
    heading = captions.heading(shop.title, shop.status(), width - 2 * _MARGIN, theme)
    heading = Drawing(Box(-_MARGIN, -_MARGIN, width - _MARGIN, heading.box.bottom), heading.shapes)
    picture = _column([raster.render(heading, _STILL_ZOOM, None), subject])
    glow = Image.radial_gradient("L").resize(picture.size, Image.Resampling.BILINEAR)
    ground = ImageOps.colorize(glow, theme.glow, theme.ground, whitepoint=230)
    return Image.alpha_composite(ground.convert("RGBA"), picture).convert("RGB")


def _row(images: Sequence[Image.Image]) -> Image.Image:
    """From left to right, standing on one line."""
    row = Image.new("RGBA", (sum(each.width for each in images), max(each.height for each in images)))
    left = 0
    for image in images:
        row.paste(image, (left, row.height - image.height))
        left += image.width
    return row


def _column(images: Sequence[Image.Image]) -> Image.Image:
    """From the top down, centred."""
    column = Image.new("RGBA", (max(each.width for each in images), sum(each.height for each in images)))
    top = 0
    for image in images:
        column.paste(image, ((column.width - image.width) // 2, top))
        top += image.height
    return column
