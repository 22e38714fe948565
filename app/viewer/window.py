"""The window: passes keys, clicks and sliders to the workshop, and shows what comes of them."""

from __future__ import annotations

import gc
import math
import platform
import time

import numpy as np
import pyvista as pv
from vtkmodules.vtkCommonCore import vtkCommand
from vtkmodules.vtkRenderingCore import vtkRenderWindowInteractor

from towerweave.geometry.cords import CordRuns
from towerweave.viewer import camera, captions, keys
from towerweave.viewer.captions import NIGHT
from towerweave.viewer.gliding import Glide
from towerweave.viewer.sliders import Dial, Slider
from towerweave.viewer.stage import Stage
from towerweave.viewer.stickers import Sticker
from towerweave.viewer.triangles import outline
from towerweave.viewer.workshop import Workshop

_LARGEST = (1280, 900)
_DESKTOP = (40, 100)  # what a title bar and a task bar take of the screen
_PANEL = 330  # the width of the column of words
_MARGIN = 20
_CLICK_SLACK = 4  # pixels that the pointer may move in a click
_PRIORITY = 0.5  # of our handlers: after the sliders', before the camera's
_TICK = 0.01
_CATCHING_UP = 7  # how fast the camera closes on where it is to be
_MOVE_SECONDS, _SOLVE_SECONDS = 0.15, 1.2
_WINDOW_KEYS = [("0", "see it all"), ("Q", "quit"), ("Drag", "look round; the wheel zooms")]


class Window:
    def __init__(self, shop: Workshop, off_screen: bool = False) -> None:
        self.shop = shop
        with pv.vtk_verbosity("off"):
            self.plotter = pv.Plotter(
                window_size=list(_LARGEST), off_screen=off_screen, notebook=False, lighting="none"
            )
            self._scale = 1 if off_screen else _pixels_a_point(self.plotter)
            if not off_screen:
                self._fit_screen()
        self.stage = Stage(self.plotter, shop.scenery(), NIGHT, self._scale)
        self._backing, self._key_list, self._heading = (
            Sticker(self.plotter.renderer, self._scale) for _ in range(3)
        )
        rows = [(binding.caps, binding.help) for binding in keys.bindings(shop)]
        self._key_list.show(captions.key_list(rows + _WINDOW_KEYS, _PANEL, NIGHT))
        self._sliders = self._add_sliders()
        self._shown = shop.state, shop.showing
        self._glide: Glide | None = None
        self._goal: camera.Shot | None = None  # where the camera is heading
        self._pressed_at: tuple[int, int] | None = None
        self._followed: float | None = None
        self._is_stale = self._is_open = True
        self.plotter.renderer.AddObserver(vtkCommand.StartEvent, lambda *_: self._lay_out())
        self._listen()
        self.stage.look(self._whole_shot())
        gc.freeze()  # or a collection would now and then comb through VTK's modules in the middle of a move

    def run(self, solve: bool = False) -> None:
        """Runs its own loop, as VTK's would keep out Ctrl-C and the search's thread."""
        self.shop.watch()
        if solve:
            self.shop.solve()
        try:
            self.refresh()
            self.plotter.show(title="towerweave", interactive_update=True, auto_close=False)
            last = time.monotonic()
            while self._is_open and not self._interactor.GetDone():  # all that macOS's close button sets
                now = time.monotonic()
                self.tick(now - last)
                last = now
                time.sleep(_TICK)
                self._interactor.ProcessEvents()
        finally:
            self.plotter.close()
            self.shop.close()

    def tick(self, seconds: float) -> None:
        if self.shop.poll() or self._is_stale:
            self.refresh()
        elif not (self._glide or self._goal):
            return
        self._animate(seconds)
        self.plotter.render()

    def refresh(self) -> None:
        """Brings the stage up to date with the workshop, short of rendering it."""
        shop, (state, showing) = self.shop, self._shown
        self._shown, self._is_stale = (shop.state, shop.showing), False
        if self._shown != (state, showing):
            before = self.stage.scenery
            self.stage.show(shop.scenery(), shop.picked)
            if (showing.unrolled, showing.spread) != (shop.is_unrolled, shop.spread):
                self._glide = None
                self._goal = self._whole_shot(keep_bearing=showing.unrolled == shop.is_unrolled)
            elif state.layout != shop.state.layout:
                self._glide = Glide(
                    before, self.stage.scenery, _SOLVE_SECONDS if shop.state.answer else _MOVE_SECONDS
                )
        self.stage.walk(shop.walked)
        self._follow()
        for slider in self._sliders:
            slider.refresh()
        self._heading.show(captions.heading(shop.title, shop.status(), _PANEL, NIGHT, shop.notice))

    @property
    def _interactor(self) -> vtkRenderWindowInteractor:
        assert self.plotter.iren is not None
        interactor: vtkRenderWindowInteractor = self.plotter.iren.interactor
        return interactor

    def _fit_screen(self) -> None:
        assert self.plotter.render_window is not None
        scale = self._scale
        sides = zip(_LARGEST, self.plotter.render_window.GetScreenSize(), _DESKTOP, strict=True)
        self.plotter.window_size = [
            min(most * scale, screen - taken * scale) if screen > taken * scale else most * scale
            for most, screen, taken in sides
        ]

    def _add_sliders(self) -> list[Slider]:
        shop = self.shop
        dials = [] if shop.is_flat else [Dial("Pull apart", lambda: shop.spread, shop.pull_apart)]
        if shop.bench.has_path:
            dials.append(Dial("Walk the path", lambda: shop.walked, shop.walk))
        return [
            Slider(self.plotter, dial, (_MARGIN, _MARGIN + row * Slider.HEIGHT), self._on_change, self._scale)
            for row, dial in enumerate(dials)
        ]

    def _listen(self) -> None:
        self.plotter.enable_terrain_style(mouse_wheel_zooms=True, shift_pans=True)
        assert self.plotter.iren is not None
        self.plotter.iren.clear_key_event_callbacks()  # pyvista zooms on the arrows
        self._interactor.RemoveObservers(vtkCommand.CharEvent)  # VTK closes on E, draws wires on W, and so on
        handlers = {
            vtkCommand.KeyPressEvent: self._on_key,
            vtkCommand.LeftButtonPressEvent: self._on_press,
            vtkCommand.EndInteractionEvent: self._on_release,
            vtkCommand.ExitEvent: self._on_exit,
        }
        for event, handler in handlers.items():
            self._interactor.AddObserver(event, lambda *_, handler=handler: handler(), _PRIORITY)

    def _on_key(self) -> None:
        key = self._interactor.GetKeySym() or ""
        if key in ("0", "KP_0", "Home"):
            self._goal = self._whole_shot()
        elif key.lower() == "q":
            self._on_exit()
        elif keys.press(self.shop, key, bool(self._interactor.GetShiftKey())):
            self._is_stale = True

    def _on_press(self) -> None:
        self._pressed_at = self._interactor.GetEventPosition()
        self._goal = None

    def _on_release(self) -> None:
        here, pressed_at = self._interactor.GetEventPosition(), self._pressed_at
        self._pressed_at = None
        if pressed_at and math.dist(here, pressed_at) <= _CLICK_SLACK:
            self.shop.notice = ""
            self.shop.pick(self.stage.part_at(*here))
            self._is_stale = True

    def _on_change(self) -> None:
        self._is_stale = True

    def _on_exit(self) -> None:
        self._is_open = False

    def _animate(self, seconds: float) -> None:
        if self._glide:
            matrices = self._glide.matrices()
            for part in self.stage.scenery.parts:
                self.stage.put(part, matrices.get(part.name, np.array(part.pose.matrix, float)))
            self._glide = self._glide if matrices else None
        self.stage.show_trails(self._glide is None)
        if self._goal:
            shot = self.stage.shot.towards(self._goal, 1 - math.exp(-_CATCHING_UP * seconds))
            if math.dist(shot.position, self._goal.position) < self._goal.distance / 300:
                shot, self._goal = self._goal, None
            self.stage.look(shot)

    def _follow(self) -> None:
        scenery = self.stage.scenery
        walked = self.shop.walked if self.shop.is_following and scenery.path else None
        if walked != self._followed:
            self._followed = walked
            spot = None if walked is None else CordRuns(scenery.path).spot_at(walked)
            self._goal = camera.following(spot, scenery) if spot else self._whole_shot(keep_bearing=True)

    def _whole_shot(self, keep_bearing: bool = False) -> camera.Shot:
        scenery, (width, height) = (
            self.stage.scenery,
            (side / self._scale for side in self.plotter.window_size),
        )
        bearing = self.stage.shot.bearing if keep_bearing else camera.Bearing.of_side(scenery)
        wide = max(width - _PANEL - 3 * _MARGIN, width / 3) / height
        return camera.framing(outline(scenery), bearing, wide, 1 - 2 * _MARGIN / height)

    def _lay_out(self) -> None:
        """Before each frame, as the window may have another size."""
        scale = self._scale
        width, height = (side // scale for side in self.plotter.renderer.GetSize())
        self.plotter.camera.SetWindowCenter(-min(0.6, (_PANEL + _MARGIN) / max(width, 1)), 0)
        self._backing.show(captions.backing(_PANEL + _MARGIN, height, NIGHT))
        self._heading.move_to(_MARGIN * scale, (height - _MARGIN) * scale - self._heading.height)
        foot = _MARGIN + Slider.HEIGHT * len(self._sliders)
        self._key_list.move_to(_MARGIN * scale, foot * scale)
        fits = self._key_list.height + self._heading.height < (height - foot) * scale
        self._key_list.actor.SetVisibility(fits)


def _pixels_a_point(plotter: pv.Plotter) -> int:
    """VTK counts device pixels, of which a Retina screen has two for each of macOS's 72 points an inch."""
    window = plotter.render_window
    if platform.system() != "Darwin" or window is None or not window.DetectDPI():
        return 1
    return max(1, round(window.GetDPI() / 72))
