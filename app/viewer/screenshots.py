"""Stages outside the workshop's window: one to hand to a caller, and one that takes pictures."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import pyvista as pv
from PIL import Image

from towerweave.core.scenery import Scenery
from towerweave.viewer.camera import Bearing, Shot, framing
from towerweave.viewer.captions import NIGHT, Theme
from towerweave.viewer.renderer import require_renderer
from towerweave.viewer.stage import Stage
from towerweave.viewer.triangles import outline

_OVERSAMPLING = 2


def plotter_of(scenery: Scenery) -> pv.Plotter:
    """A plotter that is the caller's to show and close."""
    require_renderer()
    with pv.vtk_verbosity("off"):
        plotter = pv.Plotter(lighting="none")
    width, height = plotter.window_size
    shot = framing(outline(scenery), Bearing.of_side(scenery), 0.9 * width / height, 0.9)
    Stage(plotter, scenery, NIGHT).look(shot)
    plotter.enable_terrain_style(mouse_wheel_zooms=True, shift_pans=True)
    return plotter


@contextmanager
def studio(scenery: Scenery, theme: Theme, zoom: float) -> Iterator[Stage]:
    require_renderer()
    with pv.vtk_verbosity("off"):  # with no display, VTK warns before it finds a way
        plotter = pv.Plotter(off_screen=True, notebook=False, lighting="none")
        try:
            plotter.disable_anti_aliasing()
            stage = Stage(plotter, scenery, theme, zoom * _OVERSAMPLING)
            plotter.set_background("black")
            yield stage
        finally:
            plotter.close()


def photograph(stage: Stage, shot: Shot, size: tuple[int, int], shift: float = 0) -> Image.Image:
    """The scene on a clear ground, moved `shift` pixels to the right."""
    plotter = stage.plotter
    plotter.window_size = [side * _OVERSAMPLING for side in size]
    plotter.camera.SetWindowCenter(-2 * shift / size[0], 0)
    stage.look(shot)
    plotter.render()
    pixels = plotter.screenshot(transparent_background=True, return_img=True)
    assert pixels is not None
    premultiplied = Image.frombytes("RGBa", pixels.shape[1::-1], pixels.tobytes())
    return premultiplied.reduce(_OVERSAMPLING).convert("RGBA")
