"""A stack as scenery: its layers, the path over them, and what is marked on them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from towerweave.core.scenery import Label, Scenery
from towerweave.core.workbench import Showing
from towerweave.drawing import palette
from towerweave.drawing.shapes import Colour, Drawing, Line, Role, Shape
from towerweave.files.language import marked, tr
from towerweave.geometry.cords import Cord
from towerweave.geometry.places import place_name
from towerweave.geometry.stitching import Node
from towerweave.geometry.surface import BACK, DOWN, UP, Polyline
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Assembly, Setting, Tower, TowerAnswer
from towerweave.tower.model.trail import Trail
from towerweave.tower.render.drawing import (
    fault_shapes,
    highlight,
    layer_drawing,
    letter_shapes,
    trail_shapes,
    walked_surface,
    ways_through,
)
from towerweave.tower.render.picture import on_the_tower
from towerweave.tower.render.scene.mounts import Mount, Run, Unrolled, Upright

_MEANINGS = {
    palette.PATH: marked("The path"),
    palette.BRANCH: marked("Dead ends"),
    palette.RIVAL: marked("Where another solution differs"),
    palette.FAULT: marked("A broken rule"),
    palette.ICE: marked("Ice"),
    palette.BLOCKED: marked("Blocked cells"),
}
_PATH_WIDTH = 0.2
_DECK_PATH_WIDTH = 0.14
_BRIDGE_WIDTH = 0.09
_THIN = 0.11  # branches, rivals and outlines


class TowerScenery:
    def __init__(self, tower: Tower) -> None:
        self._tower = tower
        self._drawings: dict[tuple[str, type, tuple[Shape, ...]], Drawing] = {}

    def of(self, assembly: Assembly, showing: Showing[TowerAnswer]) -> Scenery:
        stack = Stack(self._tower, assembly)
        mount = (Unrolled if showing.unrolled else Upright)(stack, showing.spread)
        answer = on_the_tower(self._tower, showing.answer) if showing.answer else None
        trails = stack.trails(answer) if answer else {}
        drawings = {name: self._drawing(mount.layer(name), trails.get(name)) for name in stack.settings}
        path = tuple(_path(mount, answer.path, trails)) if answer else ()
        marks = tuple(_marks(mount, trails, showing))
        colours = {cord.colour for cord in (*path, *marks)}
        colours |= {
            shape.colour for each in drawings.values() for shape in each.shapes if shape.role == Role.AREA
        }
        return Scenery(
            tuple(mount.part(*each) for each in drawings.items()),
            path,
            marks,
            tuple(_label(mount, setting, showing.rival) for setting in stack.settings.values()),
            *mount.bearing,
            legend=tuple((colour, tr(meaning)) for colour, meaning in _MEANINGS.items() if colour in colours),
        )

    def _drawing(self, layer: Layer, trail: Trail | None) -> Drawing:
        """The layer as it is printed, with any letters that the answer writes in."""
        letters = tuple(letter_shapes(layer, trail)) if trail else ()
        key = layer.name, type(layer.surface), letters
        if key not in self._drawings:
            self._drawings[key] = layer_drawing(layer, letters)
        return self._drawings[key]


def _path(mount: Mount, path: Sequence[Node], trails: Mapping[str, Trail]) -> Iterator[Cord]:
    """A jump is left as a gap."""
    tower, joins = mount.stack.tower, set(mount.stack.joins())
    surfaces = {name: walked_surface(mount.layer(name), trail) for name, trail in trails.items()}

    def way_to_rim(name: str, column: int, upper: bool) -> Polyline:
        slot, outward = mount.stack.rim_slot(name, column, upper), UP if upper else DOWN
        if name == DECK:  # its points lie on the rim itself
            return (surfaces[name].spot(slot),) * 2
        return surfaces[name].way_out(slot, BACK[outward] if mount.stack.settings[name].flipped else outward)

    if tower.garden.entrance and tuple(path[:1]) == (tower.start,):
        way_in = surfaces[GARDEN].way_out(tower.garden.entrance, DOWN)[::-1]
        yield from _path_cords(GARDEN, mount.trace(GARDEN, way_in))
    for here, there in pairwise(path):
        if here[0] == there[0]:
            for way in ways_through(surfaces[here[0]], (here[1], there[1])):
                yield from _path_cords(here[0], mount.trace(here[0], way))
        elif (climbs := (here, there) in joins) or (there, here) in joins:
            column = mount.stack.column_of(there if climbs else here)
            leaving = mount.trace(here[0], way_to_rim(here[0], column, upper=climbs))
            entering = mount.trace(there[0], way_to_rim(there[0], column, upper=not climbs)[::-1])
            yield from _path_cords(here[0], leaving)
            start, end = leaving[-1][-1], entering[0][0]
            if math.dist(start.position, end.position) > 1e-6:
                yield Cord(mount.bridge(start, end), palette.PATH, _BRIDGE_WIDTH, _BRIDGE_WIDTH / 2)
            yield from _path_cords(there[0], entering)


def _path_cords(name: str, runs: Iterable[Run]) -> Iterator[Cord]:
    return (Cord(run, palette.PATH, _DECK_PATH_WIDTH if name == DECK else _PATH_WIDTH) for run in runs)


def _marks(mount: Mount, trails: Mapping[str, Trail], showing: Showing[TowerAnswer]) -> Iterator[Cord]:
    rival = showing.rival
    rivals = Stack(mount.stack.tower, rival.assembly).trails(rival) if rival else {}
    for name in mount.stack.settings:
        layer = mount.layer(name)
        shapes = fault_shapes(layer, showing.faults)
        for branch in trails[name].branches if trails else ():
            shapes += _lines(ways_through(layer.surface, branch), palette.BRANCH)
        if rivals:
            shapes += _differences(layer, trails[name], rivals[name])
        if name == showing.picked:
            rows = len(layer.surface.row_lengths)
            rims = (rows,) if name == DECK else (0, rows)
            shapes += _lines((layer.surface.curve((row, 0), (row, 1)) for row in rims), palette.BLUE)
        for line in shapes:
            if isinstance(line, Line):
                runs = mount.trace(name, line.points + line.points[: line.closed])
                yield from (Cord(run, line.colour, line.width) for run in runs)


def _lines(ways: Iterable[Polyline], colour: Colour) -> list[Shape]:
    return [Line(way, _THIN, colour) for way in ways]


def _differences(layer: Layer, shown: Trail, rival: Trail) -> list[Shape]:
    """The steps that only the rival takes, and a frame round each cell where it has another letter."""

    def ways(trail: Trail) -> dict[frozenset[tuple[float, ...]], Polyline]:
        lines = (shape.points for shape in trail_shapes(layer, trail) if isinstance(shape, Line))
        return {frozenset((round(x, 4), round(y, 4)) for x, y in line): line for line in lines}

    shared = ways(shown)
    cells = (cell for cell, letter in rival.letters.items() if shown.letters.get(cell, letter) != letter)
    only = (way for key, way in ways(rival).items() if key not in shared)
    return _lines(only, palette.RIVAL) + highlight(layer, cells, palette.RIVAL)


def _label(mount: Mount, setting: Setting, rival: TowerAnswer | None) -> Label:
    name = setting.layer
    if name == GARDEN:
        detail = ""
    elif mount.stack.tower.is_printed:
        place = place_name((0, setting.rotation))
        detail = tr("◆ down, over {place}" if setting.flipped else "◆ over {place}", place=place)
    else:
        detail = tr("flipped, rotation {n}" if setting.flipped else "rotation {n}", n=setting.rotation)
    if rival and name != GARDEN and rival.assembly[mount.stack.levels[name] - 1] != setting:
        detail += " (differs)"
    return Label(name, mount.stack.tower.layers[name].title, detail, *mount.label_place(name))
