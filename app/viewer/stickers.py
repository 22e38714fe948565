"""Flat drawings, such as labels, that are shown in front of a VTK scene."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyvista as pv
from vtkmodules.vtkCommonCore import vtkCommand
from vtkmodules.vtkRenderingCore import vtkActor2D, vtkImageMapper, vtkRenderer

from towerweave.core.scenery import Label
from towerweave.drawing import raster
from towerweave.drawing.shapes import Drawing
from towerweave.viewer import captions


class Sticker:
    def __init__(self, renderer: vtkRenderer, zoom: float) -> None:
        self.actor = vtkActor2D()
        self.height = 0
        self._zoom = zoom
        self._drawing: Drawing | None = None
        self._mapper = vtkImageMapper()
        self._mapper.SetColorWindow(255)
        self._mapper.SetColorLevel(127.5)
        self.actor.SetMapper(self._mapper)
        self.actor.PickableOff()
        renderer.AddViewProp(self.actor)

    def show(self, drawing: Drawing) -> None:
        if drawing != self._drawing:
            pixels = np.asarray(raster.render(drawing, self._zoom, None))
            image = pv.ImageData(dimensions=(pixels.shape[1], pixels.shape[0], 1))
            image.point_data["colour"] = pixels[::-1].reshape(-1, 4)
            self._mapper.SetInputData(image)
            self._drawing, self.height = drawing, len(pixels)

    def move_to(self, left: float, bottom: float) -> None:
        self.actor.SetPosition(round(left), round(bottom))


class NameTags:
    """Keeps each part's name beside it as the camera moves."""

    def __init__(self, renderer: vtkRenderer, theme: captions.Theme, zoom: float) -> None:
        self._renderer, self._theme, self._zoom = renderer, theme, zoom
        self._labels: Sequence[Label] = ()
        self._stickers: dict[str, Sticker] = {}
        renderer.AddObserver(vtkCommand.StartEvent, lambda *_: self._place())

    def show(self, labels: Sequence[Label], picked: str | None = None) -> None:
        self._labels = sorted(labels, key=lambda label: label.part != picked)
        for label in labels:
            if label.part not in self._stickers:
                self._stickers[label.part] = Sticker(self._renderer, self._zoom)
            self._stickers[label.part].show(captions.name_tag(label, self._theme, label.part == picked))

    def _place(self) -> None:
        """A tag that would cover an earlier one stays hidden."""
        view = self._renderer.GetActiveCamera().GetViewTransformMatrix()
        right = np.array([view.GetElement(0, axis) for axis in range(3)])
        for sticker in self._stickers.values():
            sticker.actor.VisibilityOff()
        taken: list[float] = []
        for label in self._labels:
            self._renderer.SetWorldPoint([*(label.at + right * label.reach), 1])
            self._renderer.WorldToDisplay()
            x, y, _ = self._renderer.GetDisplayPoint()
            sticker = self._stickers[label.part]
            if all(abs(y - other) > sticker.height * 0.85 for other in taken):
                taken.append(y)
                sticker.move_to(x, y - sticker.height / 2)
                sticker.actor.VisibilityOn()
