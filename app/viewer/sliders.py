"""The window's sliders."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import pyvista as pv
from vtkmodules.vtkCommonCore import vtkCommand
from vtkmodules.vtkInteractionWidgets import vtkSliderRepresentation2D, vtkSliderWidget

from towerweave.viewer import captions
from towerweave.viewer.captions import NIGHT
from towerweave.viewer.stickers import Sticker

_LENGTH = 280


@dataclass(frozen=True)
class Dial:
    """A value from 0 to 1."""

    name: str
    read: Callable[[], float]
    write: Callable[[float], None]


class Slider:
    HEIGHT = 56

    def __init__(
        self, plotter: pv.Plotter, dial: Dial, at: tuple[int, int], on_change: Callable[[], None], scale: int
    ) -> None:
        self._dial, self._on_change = dial, on_change
        left, bottom = at
        name = Sticker(plotter.renderer, scale)
        name.show(captions.key_list([(dial.name, "")], _LENGTH, NIGHT))
        name.move_to(left * scale, (bottom + 20) * scale)
        self._look = _representation(left, bottom + 10, scale)
        self._widget = vtkSliderWidget()
        assert plotter.iren is not None
        self._widget.SetInteractor(plotter.iren.interactor)
        self._widget.SetCurrentRenderer(plotter.renderer)
        self._widget.SetRepresentation(self._look)
        self._widget.SetAnimationModeToJump()
        self._widget.KeyPressActivationOff()
        self._widget.SetPriority(1)
        self._widget.On()
        for event in (vtkCommand.InteractionEvent, vtkCommand.EndInteractionEvent):
            self._widget.AddObserver(event, lambda *_: self._slide())

    def refresh(self) -> None:
        self._look.SetValue(self._dial.read())

    def _slide(self) -> None:
        self._dial.write(self._look.GetValue())
        self._on_change()


def _representation(left: int, middle: int, scale: int) -> vtkSliderRepresentation2D:
    look = vtkSliderRepresentation2D()
    for end, x in ((look.GetPoint1Coordinate(), left), (look.GetPoint2Coordinate(), left + _LENGTH)):
        end.SetCoordinateSystemToDisplay()
        end.SetValue(x * scale, middle * scale)
    look.SetMinimumValue(0)
    look.SetMaximumValue(1)
    look.ShowSliderLabelOff()
    look.SetEndCapLength(0)
    look.SetSliderLength(0.01)
    look.SetSliderWidth(0.016)
    look.SetTubeWidth(0.007)
    look.GetTubeProperty().SetColor(pv.Color(NIGHT.glow).float_rgb)
    look.GetSliderProperty().SetColor(pv.Color(NIGHT.ink).float_rgb)
    look.GetSelectedProperty().SetColor(pv.Color(NIGHT.accent).float_rgb)
    return look
