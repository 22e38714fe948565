"""A tower under one assembly: its layers set in space, and stitched into one graph."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from towerweave.geometry.places import Place
from towerweave.geometry.stitching import Node, PlacedSurface, Pose
from towerweave.geometry.surface import BACK, DOWN, UP, Heading
from towerweave.tower.model.layer import DECK, GARDEN, Layer, Pin
from towerweave.tower.model.tower import Assembly, Setting, Tower, TowerAnswer
from towerweave.tower.model.trail import Step, Trail


@dataclass(frozen=True)
class Stack:
    """`assembly` must hold each floor once, then the deck."""

    tower: Tower
    assembly: Assembly

    @cached_property
    def settings(self) -> Mapping[str, Setting]:
        """From the garden up."""
        return {setting.layer: setting for setting in (Setting(GARDEN), *self.assembly)}

    @cached_property
    def levels(self) -> Mapping[str, int]:
        return {name: level for level, name in enumerate(self.settings)}

    @cached_property
    def pieces(self) -> Mapping[str, PlacedSurface]:
        """From the garden, at z = 0, up. Tower column t spans the angles from t to t + 1 in W."""
        pieces, around, z = {}, self.tower.around, 0
        for name, setting in self.settings.items():
            surface = self.tower.layers[name].surface
            height = 0 if name in (GARDEN, DECK) else len(surface.row_lengths)
            if setting.flipped:
                pose = Pose((setting.rotation + 1) / around, True, (0, 0, z + height))
            else:
                pose = Pose((setting.rotation + (name == DECK) / 2) / around, False, (0, 0, z))
            pieces[name] = PlacedSurface(name, surface, pose)
            z += height
        return pieces

    def rim_slot(self, name: str, column: int, upper: bool) -> Place:
        """The slot (on the deck, the point) of a layer's upper or lower rim at a tower column."""
        setting, rows = self.settings[name], len(self.tower.layers[name].surface.row_lengths)
        row = 0 if upper != setting.flipped else rows if name == DECK else rows - 1
        return row, (column - setting.rotation) * (-1 if setting.flipped else 1) % self.tower.around

    def column_of(self, node: Node) -> int:
        """The tower column of a floor's cell, or of a point on the deck's rim."""
        setting = self.settings[node[0]]
        return (setting.rotation + node[1][1] * (-1 if setting.flipped else 1)) % self.tower.around

    def joins(self) -> Iterator[tuple[Node, Node]]:
        """The steps between layers, the lower node first."""
        for lower, upper in pairwise(self.settings):
            surface = self.tower.layers[lower].surface
            for column in range(self.tower.around):
                below = surface.cell_of(self.rim_slot(lower, column, upper=True))
                yield (lower, below), (upper, self.rim_slot(upper, column, upper=False))

    def steps(self) -> set[tuple[Node, Node]]:
        """Each step of the graph, in one direction. Loading networkx would take a third of a solve."""
        layers = self.tower.layers.items()
        within = (((name, a), (name, b)) for name, layer in layers for a, b in layer.surface.links)
        return {*within, *self.joins()}

    def trails(self, answer: TowerAnswer) -> dict[str, Trail]:
        """The answer layer by layer. Its nodes must exist; where it jumps, the headings mean nothing."""
        path, words = answer.path, dict(answer.words)
        visits: dict[str, list[tuple[Step, ...]]] = {name: [] for name in self.settings}
        for name, run in groupby(range(len(path)), key=lambda index: path[index][0]):
            steps = (
                Step(path[i][1], self._heading(name, path, i - 1), self._heading(name, path, i)) for i in run
            )
            visits[name].append(tuple(steps))
        doors = self._doors(path)
        branches = tuple(tuple(place for _, place in branch) for branch in answer.branches)
        return {
            name: Trail(
                tuple(visits[name]),
                setting.flipped,
                words.get(name, ()),
                branches if name == GARDEN else (),
                tuple(doors[name]),
            )
            for name, setting in self.settings.items()
        }

    def _heading(self, frame: str, path: tuple[Node, ...], index: int) -> Heading:
        """The way from `path[index]` to the next node, in one layer's frame."""
        if not 0 <= index < len(path) - 1:
            return UP
        (here, a), (there, b) = path[index : index + 2]
        if here == there:
            return self.tower.layers[here].surface.heading(a, b)
        climbs = self.levels[there] > self.levels[here]
        return UP if climbs != self.settings[frame].flipped else DOWN

    def _doors(self, path: tuple[Node, ...]) -> dict[str, list[tuple[Place, Heading]]]:
        doors: dict[str, list[tuple[Place, Heading]]] = {name: [] for name in self.settings}
        if path[:1] == (self.tower.start,) and self.tower.garden.entrance:
            doors[GARDEN].append((self.tower.garden.entrance, DOWN))
        joins = set(self.joins())
        for step in pairwise(path):
            lower, upper = step if step in joins else step[::-1]
            if (lower, upper) in joins:
                for name, outward in ((lower[0], UP), (upper[0], DOWN)):
                    slot = self.rim_slot(name, self.column_of(upper), upper=outward == UP)
                    doors[name].append((slot, BACK[outward] if self.settings[name].flipped else outward))
        doors[DECK].clear()  # its points lie on the rim itself
        return doors


def completed(tower: Tower, pins: Mapping[str, Pin]) -> Assembly:
    """An assembly with these pins, then the file's; what neither fixes stands as the file lists it."""
    pins = {**{name: layer.pin for name, layer in tower.layers.items() if name not in pins}, **pins}
    fixed = {pin.position: name for name, pin in pins.items() if pin.position}
    free = (floor.name for floor in tower.floors if floor.name not in fixed.values())
    order = [*(fixed.get(position) or next(free) for position in range(1, len(tower.floors) + 1)), DECK]
    return tuple(Setting(name, bool(pins[name].flipped), pins[name].rotation or 0) for name in order)


def pins_of(assembly: Assembly) -> dict[str, Pin]:
    return {
        setting.layer: Pin(rotation=setting.rotation)
        if setting.layer == DECK
        else Pin(position, setting.flipped, setting.rotation)
        for position, setting in enumerate(assembly, 1)
    }


def pinned(tower: Tower, pins: Mapping[str, Pin]) -> Tower | None:
    """The tower with more of its assembly fixed, or None if its own pins or `flips` forbid that."""
    layers: list[Layer] = []
    for name, pin in pins.items():
        layer = tower.layers[name]
        pairs = list(zip(astuple(layer.pin), astuple(pin), strict=True))
        if any(None not in pair and pair[0] != pair[1] for pair in pairs) or (
            pin.flipped and not tower.flips
        ):
            return None
        layers.append(replace(layer, pin=Pin(*(new if old is None else old for old, new in pairs))))
    result = tower.with_layers(*layers)
    positions = [floor.pin.position for floor in result.floors if floor.pin.position]
    return result if len(set(positions)) == len(positions) else None
