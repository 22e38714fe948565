"""The same tower, written another way: each layer from another column, and a floor perhaps turned round.

The parts stay the same, so the solutions of the two match one to one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from towerweave.files.grids import EMPTY, cells_of
from towerweave.geometry.gridlines import CENTRE
from towerweave.geometry.places import Place
from towerweave.geometry.rings import Rings
from towerweave.geometry.stitching import Node
from towerweave.geometry.surface import BACK, link
from towerweave.tower.model.facts import (
    BOTTOM,
    BRANCH,
    FLIPPED,
    HEADING,
    JOINS,
    PATH,
    RIM_NAMES,
    ROTATION,
    TOP,
    UNDER,
    Fact,
)
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Setting, Tower, TowerAnswer


@dataclass(frozen=True)
class Turn:
    """A layer is turned half round if `half`, and then its first column is moved on by `shift`."""

    shift: int = 0
    half: bool = False

    @property
    def undone(self) -> Turn:
        return self if self.half else Turn(-self.shift)

    def slot(self, layer: Layer, slot: Place) -> Place:
        """Where a slot is written now. It serves for the points of the deck's lines too."""
        lengths, (row, column) = layer.surface.row_lengths, slot
        length = lengths[min(row, len(lengths) - 1)]
        if self.half:
            return len(lengths) - 1 - row, (self.shift - column) % length
        return row, (column + self.shift * length // layer.around) % length

    def layer(self, layer: Layer) -> Layer:
        surface = layer.surface
        if isinstance(surface, Rings) and surface.labels:
            at = {self.slot(layer, slot): surface.labels[slot[0]][slot[1]] for slot in surface.slots}
            rows = enumerate(surface.row_lengths)
            surface = replace(surface, labels=tuple(tuple(at[r, c] for c in range(n)) for r, n in rows))
        clues = dict.fromkeys(surface.slots, EMPTY)
        for slot, clue in cells_of(layer.clues):
            if clue != EMPTY:
                cell = surface.cell_of(self.slot(layer, slot))
                clues[cell] = layer.rule.turned_clue(clue) if self.half and slot in layer.clued else clue
        rule = layer.rule.moved(lambda slot: self.slot(layer, slot), self.half)
        entrance = layer.entrance and self.slot(layer, layer.entrance)
        return replace(layer, surface=surface, rule=rule, entrance=entrance).with_clues(clues)


def turns_of(tower: Tower, layer: Layer) -> list[Turn]:
    """Each way to write a layer. What is pinned is told to the players, and so stays as it is."""
    # Rotations are counted from the garden's first column.
    held = tower.layers.values() if layer.name == GARDEN else [layer]
    spoke = tower.around // layer.surface.row_lengths[0]  # all rings of a layer start at one angle
    shifts = range(0, tower.around, spoke) if all(each.pin.rotation is None for each in held) else [0]
    # How the setter's own symbols read after a half turn is not known.
    can_flip = tower.flips and layer.is_floor and layer.pin.flipped is None and not layer.rule.is_vouched
    return [Turn(shift, half) for half in ((False, True) if can_flip else (False,)) for shift in shifts]


@dataclass(frozen=True)
class Reframing:
    """Converts cells, facts and answers of one tower to the same tower written another way."""

    before: Tower
    turns: Mapping[str, Turn]  # of every layer
    floors: Mapping[str, str]  # their new names by their old ones, in their new order

    @cached_property
    def after(self) -> Tower:
        tower = self.before
        garden, *floors, deck = (
            replace(self.turns[name].layer(tower.layers[name]), name=self.name(name))
            for name in (GARDEN, *self.floors, DECK)
        )
        return replace(tower, garden=garden, floors=tuple(floors), deck=deck, intent=())

    @cached_property
    def undone(self) -> Reframing:
        turns = {self.name(name): turn.undone for name, turn in self.turns.items()}
        return Reframing(self.after, turns, {self.name(each.name): each.name for each in self.before.floors})

    def name(self, name: str) -> str:
        return self.floors.get(name, name)

    def slot(self, name: str, place: Place) -> Place:
        """A slot, a point or a rim. A place that does not exist stays as it is."""
        if name not in self.turns:
            return place
        layer, turn = self.before.layers[name], self.turns[name]
        if place in RIM_NAMES:
            return {TOP: BOTTOM, BOTTOM: TOP}[place] if turn.half else place
        exists = place in layer.surface.neighbours or place in layer.surface.slots
        return turn.slot(layer, place) if exists and (name, place) != (DECK, CENTRE) else place

    def node(self, node: Node) -> Node:
        """A place on the path. A merged cell of the garden is named after its first slot."""
        name, place = node
        moved = self.slot(name, place)
        is_cell = name == GARDEN and place in self.before.garden.surface.neighbours
        return self.name(name), self.after.garden.surface.cell_of(moved) if is_cell else moved

    def setting(self, old: Setting) -> Setting:
        """How the rewritten layer stands where the old one did."""
        turn = self.turns.get(old.layer, Turn())
        flipped = old.flipped != turn.half
        rotation = old.rotation + (turn.shift if flipped else -turn.shift) + self.turns[GARDEN].shift
        return Setting(self.name(old.layer), flipped, rotation % self.before.around)

    def answer(self, answer: TowerAnswer) -> TowerAnswer:
        return TowerAnswer(
            tuple(map(self.setting, answer.assembly)),
            tuple(map(self.node, answer.path)),
            tuple(sorted(tuple(map(self.node, branch)) for branch in answer.branches)),
            tuple(sorted((self.name(name), words) for name, words in answer.words)),
        )

    def facts(self, facts: Iterable[Fact], known: Iterable[Fact] = ()) -> Iterator[Fact]:
        """A rotation is dropped unless its floor's flip is pinned, among the facts or `known`.

        A shift turns a flipped floor the other way, so a rotation alone cannot be carried over.
        """
        facts, tower = list(facts), self.before
        flips = {
            name: layer.pin.flipped if tower.flips and layer.is_floor else False
            for name, layer in tower.layers.items()
        }
        flips |= {fact.layer: fact.value for fact in (*known, *facts) if fact.says == FLIPPED}
        for name, says, value, places in facts:
            owners = name, value if says == JOINS else name
            if RIM_NAMES.keys().isdisjoint(places):
                places = tuple(self.node(node)[1] for node in zip(owners, places, strict=False))
            else:
                places = tuple(self.slot(name, place) for place in places)
            if says == ROTATION:
                if (flipped := flips.get(name)) is None:
                    continue
                value = self.setting(Setting(name, flipped, value)).rotation
            elif says in (UNDER, JOINS):
                value = self.name(value)
            elif says in (FLIPPED, HEADING) and self.turns.get(name, Turn()).half:
                value = BACK[value] if says == HEADING else not value
            yield Fact(self.name(name), says, value, link(*places) if says in (PATH, BRANCH) else places)


def scramble(tower: Tower, answer: TowerAnswer | None, random: Random) -> tuple[Tower, TowerAnswer | None]:
    """The same puzzle and its answer, written in a random position. The garden stays as it is.

    Every position is as likely as any other: one that avoided the answer would tell it.
    """
    turns = {name: random.choice(turns_of(tower, layer)) for name, layer in tower.layers.items()}
    order = random.sample([floor.name for floor in tower.floors], len(tower.floors))
    mixing = Reframing(tower, turns | {GARDEN: Turn()}, {name: name for name in order})
    return replace(mixing.after, intent=tuple(mixing.facts(tower.intent))), answer and mixing.answer(answer)
