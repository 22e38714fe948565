"""Facts: the one form of anything that is partly known of a tower's solution.

A draft's intent, a team's work so far, pins, what is forced and the steps of an explanation are all facts.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from towerweave.geometry.gridlines import Deck
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place
from towerweave.geometry.rings import Garden
from towerweave.geometry.surface import UP, Link, link
from towerweave.tower.model.assembly import Stack, pins_of
from towerweave.tower.model.layer import Clue, Layer, Pin
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.model.trail import Trail

# A rim stands in a fact as a place that sorts before every other.
TOP, BOTTOM = (-1, 0), (-2, 0)
RIM_NAMES = {TOP: "top", BOTTOM: "bottom"}

# What a fact can say of a layer, with its places and its value.
PATH = "path"  # a link: whether the path takes it
GOES = "goes"  # two places in the path's order
BRANCH = "branch"  # a link: whether a branch takes it
ON = "on"  # a place: whether the path visits it
HEADING = "heading"  # a place: a way in which the path leaves it
ENTERS = "enters"  # a place at which the path comes in from another layer
WORD = "word"  # a visit's first place: what the visit spells
LOCAL = (PATH, GOES, BRANCH, ON, HEADING, ENTERS, WORD)  # these speak of the layer alone, as a flip does
POSITION, FLIPPED, ROTATION, UNDER = SETTINGS = ("position", "flipped", "rotation", "under")
JOINS = "joins"  # a place here and one on the layer that is the value: the path steps between them
WORDS = "words"  # those of the layer's first visits


class Fact(NamedTuple):
    layer: str
    says: str
    value: Any = True
    places: tuple[Place, ...] = ()

    @property
    def is_local(self) -> bool:
        return self.says in LOCAL or self.says == FLIPPED

    def to_json(self, layers: Mapping[str, Layer]) -> dict[str, Any]:
        owners = (self.layer, self.value if self.says == JOINS else self.layer)
        names = [
            f"{owner}:{RIM_NAMES.get(place) or layers[owner].place_name(place)}"
            for owner, place in zip(owners, self.places, strict=False)
        ]
        if self.says in (PATH, BRANCH):
            return {"between": names[:: -1 if self.places[0] in RIM_NAMES else 1], self.says: self.value}
        if self.says == JOINS:
            return {"between": names, PATH: True}
        if self.says == GOES:
            return {"from": names[0], "to": names[1]}
        if names:
            return {"at": names[0], PATH if self.says == ON else self.says: self.value}
        return {"layer": self.layer, self.says: list(self.value) if self.says == WORDS else self.value}


Statement = Clue | Fact  # what the reasoner switches on, or takes as given


def clues_in(statements: Iterable[object]) -> list[Clue]:
    return [each for each in statements if isinstance(each, Clue)]


def facts_in(statements: Iterable[object]) -> list[Fact]:
    return [each for each in statements if isinstance(each, Fact)]


def questions(layer: Layer) -> Iterator[tuple[Fact, ...]]:
    """All that can be asked of a layer's lines, as groups of facts of which at most one holds."""
    for ends in (*layer.open_links, *rim_links(layer)):
        yield Fact(layer.name, PATH, True, ends), Fact(layer.name, PATH, False, ends)
        yield Fact(layer.name, GOES, True, ends), Fact(layer.name, GOES, True, ends[::-1])
    for ends in layer.open_links if layer.rule.has_branches else ():
        yield Fact(layer.name, BRANCH, True, ends), Fact(layer.name, BRANCH, False, ends)


def rim_links(layer: Layer) -> list[Link]:
    """Each rim with each open slot (on the deck, each point) where the path can cross it."""
    surface, lengths = layer.surface, layer.surface.row_lengths
    if isinstance(surface, Deck):
        return [(BOTTOM, (surface.rim_row, column)) for column in range(lengths[-1])]
    rows = {TOP: 0} if isinstance(surface, Garden | Cylinder) else {}
    rows |= {BOTTOM: len(lengths) - 1} if isinstance(surface, Cylinder) else {}
    slots = ((rim, (row, column)) for rim, row in rows.items() for column in range(lengths[0]))
    return [(rim, slot) for rim, slot in slots if surface.cell_of(slot) not in layer.blocked]


def pin_facts(pins: Mapping[str, Pin]) -> list[Fact]:
    return [
        Fact(name, key, value)
        for name, pin in pins.items()
        for key, value in vars(pin).items()
        if value is not None
    ]


def pins_in(facts: Iterable[Fact]) -> dict[str, Pin]:
    """The inverse of `pin_facts`. Where two facts give a position to different floors, the first counts."""
    pins: dict[str, Pin] = {}
    for name, says, value, _ in facts:
        is_taken = says == POSITION and any(pin.position == value for pin in pins.values())
        if says in (POSITION, FLIPPED, ROTATION) and not is_taken:
            pins[name] = replace(pins.get(name, Pin()), **{says: value})
    return pins


def facts_of(tower: Tower, answer: TowerAnswer) -> list[Fact]:
    """The facts that make up a right answer: any other answer breaks one."""
    stack = Stack(tower, answer.assembly)
    return [
        *pin_facts(pins_of(answer.assembly)),
        *(Fact(lower, UNDER, upper) for lower, upper in pairwise(stack.settings)),
        *(
            fact
            for name, trail in stack.trails(answer).items()
            for fact in trail_facts(tower.layers[name], trail)
        ),
    ]


def trail_facts(layer: Layer, trail: Trail) -> Iterator[Fact]:
    name = layer.name
    steps = [step for stretch in trail.stretches for step in pairwise(stretch)]
    rims = rim_links(layer)
    steps += (step for step in _rim_steps(layer, trail) if link(*step) in rims)
    taken = {link(*step) for step in steps}
    yield from (Fact(name, PATH, ends in taken, ends) for ends in (*layer.open_links, *rims))
    yield from (Fact(name, GOES, True, step) for step in steps)
    if layer.rule.has_branches:
        branched = {link(*step) for branch in trail.branches for step in pairwise(branch)}
        yield from (Fact(name, BRANCH, ends in branched, ends) for ends in layer.open_links)
    for visit, word in zip(trail.visits, trail.words, strict=False):
        yield Fact(name, WORD, word, (visit[0].place,))


def implied_facts(tower: Tower, answer: TowerAnswer) -> Iterator[Fact]:
    """The other facts that hold in a right answer. People state them, and the reasoner does not."""
    for name, trail in Stack(tower, answer.assembly).trails(answer).items():
        yield from (
            Fact(name, ON, place in trail.at, (place,)) for place in tower.layers[name].surface.places
        )
        yield from (Fact(name, HEADING, step.goes, (step.place,)) for step in trail.steps)
        yield from (Fact(name, ENTERS, True, (visit[0].place,)) for visit in trail.visits)
        yield from (Fact(name, WORDS, trail.words[:count]) for count in range(len(trail.words) + 1))
    for (here, a), (there, b) in pairwise(answer.path):
        if here != there:
            yield from (Fact(here, JOINS, there, (a, b)), Fact(there, JOINS, here, (b, a)))


def _rim_steps(layer: Layer, trail: Trail) -> Iterator[tuple[Place, Place]]:
    """Into and out of each visit. A merged cell has several slots on the rim, which only the doors tell."""
    ends = [(step.place, "") for visit in trail.visits for step in (visit[0], visit[-1])]
    for index, (slot, outward) in enumerate(ends if isinstance(layer.surface, Deck) else trail.doors):
        rim = TOP if outward == UP else BOTTOM
        yield (slot, rim) if index % 2 else (rim, slot)
