"""A layer as someone with a pencil sees it. All that they can note is a bit, and what they know is one int.

Each yes-or-no question has two bits side by side, so `opposite` turns a set of notes into all that would
contradict it. This makes a technique quick enough for the generator to try thousands of times.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK, DOWN, UP, Heading
from towerweave.tower.model.facts import BOTTOM, FLIPPED, GOES, ON, PATH, TOP, Fact, rim_links
from towerweave.tower.model.layer import Clue, Layer

Lane = tuple[Place, bool]  # a place; where lines may cross, True is its upright pass and False its level one

_YES_BITS = int("01" * 2**18, 2)


def opposite(bits: int) -> int:
    return (bits & _YES_BITS) << 1 | bits >> 1 & _YES_BITS


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


@dataclass(eq=False, slots=True)
class Side:
    """A way out of a place: to a neighbour, or over a rim. Its ints are the bits that say what runs there."""

    place: Place
    heading: Heading
    lane: Lane
    line: int
    cross: int
    out: int
    into: int
    rim: Place | None = None  # TOP or BOTTOM, if it leaves the layer
    back: Side | None = field(default=None, repr=False)  # the same step, seen from the neighbour


class Door(NamedTuple):
    """Where the whole path starts or stops."""

    place: Place
    heading: Heading  # outward
    is_start: bool


class Pencil(NamedTuple):
    """How a note that is no fact is shown: as a text in one place, or as a band between two."""

    places: tuple[Place, ...]
    text: str = ""
    until: int = 0  # bits that take its place


class Board:
    def __init__(self, layer: Layer, doors: tuple[Door, ...] | None = None) -> None:
        """A flat puzzle gives its `doors`: two for a path, and none for a loop."""
        self.layer, self.is_flat = layer, doors is not None
        self.crossings = frozenset(layer.rule.crossings(layer))
        self.facts: dict[int, Fact] = {}
        self.pencils: dict[int, Pencil] = {}
        self.kept = 0  # the bits that are worth noting; the others only rule ways out
        self.start = 0  # what is known with no clue
        self.givens: dict[Clue, int] = {}  # what each clue says outright
        self.returns: dict[int, tuple[Side, Side]] = {}  # each says that a neighbour's line joins two gates
        self._bits: dict[Hashable, int] = {}
        self.flipped = self.bit(Fact(layer.name, FLIPPED, True), Fact(layer.name, FLIPPED, False))
        self.upright = opposite(self.flipped)
        self.sides: dict[Place, list[Side]] = {place: [] for place in layer.open_places}
        self.steps: list[Side] = []  # one side of each
        self.gates: dict[Place, dict[int, Side]] = {}  # by rim and column
        self._add_steps(doors)
        self.lines = sum(side.line for side in self.steps)
        self.used = {
            place: self.bit(Fact(layer.name, ON, True, (place,)), Fact(layer.name, ON, False, (place,)))
            for place in self.sides
        }
        self.start |= sum(self.used.values()) if layer.is_filled else 0
        self.start |= 0 if layer.is_floor and not self.is_flat else self.upright
        self.lanes: dict[Lane, list[Side]] = {}
        for side in (side for sides in self.sides.values() for side in sides):
            self.lanes.setdefault(side.lane, []).append(side)
        self.passes = self._passes()
        self._stretches = lru_cache(256)(self._find_stretches)
        self._first_note = 1 << 2 * len(self._bits)

    @property
    def notes(self) -> int:
        """All bits that the rule has added so far."""
        return (1 << 2 * len(self._bits)) - self._first_note

    def bit(self, yes: Fact, no: Fact | None = None) -> int:
        """The bit of a fact. Its opposite is worth noting if that is a fact too."""
        bit = self.note(yes)
        for each, fact in (bit, yes), (bit << 1, no):
            if fact:
                self.facts[each] = fact
                self.kept |= each
        return bit

    def note(self, key: Hashable, yes: Pencil | None = None, no: Pencil | None = None) -> int:
        """The bit that says yes to a question of a rule's own. An answer is noted if it can be shown."""
        bit = self._bits.setdefault(key, 1 << 2 * len(self._bits))
        for each, pencil in (bit, yes), (bit << 1, no):
            if pencil:
                self.pencils[each] = pencil
                self.kept |= each
        return bit

    def give(self, clue: Clue, bits: int) -> None:
        self.givens[clue] = self.givens.get(clue, 0) | bits

    def returning(self, one: Side, other: Side) -> int:
        bit = self.note((one, other))
        self.returns[bit] = one, other
        return bit

    def side(self, place: Place, heading: Heading) -> Side | None:
        return next((side for side in self.sides.get(place, ()) if side.heading == heading), None)

    def scope(self, *places: Place) -> int:
        """All bits of the lines at these places."""
        bits = 0
        for side in (side for place in places for side in self.sides[place]):
            bits |= side.line | side.cross | side.out | side.into
        return bits

    def unused(self, place: Place) -> int:
        return opposite(self.used[place]) | sum(side.cross for side in self.sides[place])

    def turns(self, place: Place) -> Iterator[tuple[Side, Side, int]]:
        """Each two sides by which the path can pass a place, in either direction, and what that says."""
        for one, other in combinations(self.sides[place], 2):
            if other in self.passes[one]:
                yield one, other, self.passes[one][other]

    def stretches(self, known: int, returns: bool = False) -> list[list[Side]]:
        """The drawn lines, each as the sides that it passes from end to end, both sides of each step.

        One that `returns` runs on where a neighbour's line leads back. A closed one ends where it began.
        """
        return self._stretches(known & (self.lines | (sum(self.returns) if returns else 0)))

    def _find_stretches(self, known: int) -> list[list[Side]]:
        following: dict[Side, Side] = {}
        for sides in self.lanes.values():
            if len(drawn := [side for side in sides if known & side.line]) == 2:
                following[drawn[0]], following[drawn[1]] = drawn[::-1]
        beyond = {a: b for bit, ends in self.returns.items() if known & bit for a, b in (ends, ends[::-1])}
        drawn = [each for side in self.steps if known & side.line for each in (side, side.back) if each]
        ends = [side for side in drawn if side not in following or not (side.back or side in beyond)]
        found: list[list[Side]] = []
        seen: set[Side] = set()
        for first in (*ends, *drawn):
            if first in seen:
                continue
            # It runs over steps and through lanes by turns.
            stretch, is_step = [first], first not in following
            while (
                side := (stretch[-1].back or beyond.get(stretch[-1]))
                if is_step
                else following.get(stretch[-1])
            ):
                stretch.append(side)
                if side is first:
                    break
                is_step = not is_step
            seen.update(stretch)
            found.append(stretch)
        return found

    def _add_steps(self, doors: tuple[Door, ...] | None) -> None:
        layer, surface = self.layer, self.layer.surface
        for a, b in layer.open_links:
            heading = surface.heading(a, b)
            one = self._add_side(a, heading, (a, b))
            one.back = Side(
                b, BACK[heading], (b, self._lane(b, heading)), one.line, one.cross, one.into, one.out
            )
            one.back.back = one
            self.sides[b].append(one.back)
        for rim, slot in rim_links(layer) if doors is None else ():
            place = slot if isinstance(surface, Deck) else surface.cell_of(slot)
            side = self._add_side(place, UP if rim == TOP else DOWN, (slot, rim))
            side.rim, self.gates.setdefault(rim, {})[slot[1]] = rim, side
        if doors is None and not layer.is_floor:
            entrance = layer.entrance and surface.cell_of(layer.entrance)
            doors = (Door(entrance, DOWN, True) if entrance else Door(CENTRE, UP, False),)
        ends = [self._add_side(door.place, door.heading, None) for door in doors or ()]
        for door, side in zip(doors or (), ends, strict=True):
            side.rim = BOTTOM if door.is_start else TOP
            self.start |= side.line | (side.into if door.is_start else side.out)
        if len(ends) == 2:  # then the path is as good as a loop
            self.start |= self.returning(*ends)

    def _add_side(self, place: Place, heading: Heading, ends: tuple[Place, Place] | None) -> Side:
        if ends is None:
            line, out = (self.note((place, heading, says, len(self.steps))) for says in (PATH, GOES))
        else:
            name, step = self.layer.name, tuple(sorted(ends))
            line = self.bit(Fact(name, PATH, True, step), Fact(name, PATH, False, step))
            out = self.bit(Fact(name, GOES, True, ends), Fact(name, GOES, True, ends[::-1]))
        side = Side(place, heading, (place, self._lane(place, heading)), line, line << 1, out, out << 1)
        self.sides[place].append(side)
        self.steps.append(side)
        return side

    def _lane(self, place: Place, heading: Heading) -> bool:
        return place in self.crossings and heading in (UP, DOWN)

    def _passes(self) -> Mapping[Side, Mapping[Side, int]]:
        return {
            one: {
                other: self.used[place]
                | sum(side.line if side in (one, other) else side.cross for side in sides)
                for other in sides
                if other is not one
            }
            for (place, _), sides in self.lanes.items()
            for one in sides
        }
