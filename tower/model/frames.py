"""Rewrites a tower so that its file, and so its printed parts, say nothing of how it is assembled.

Each floor is written from another column, and perhaps turned half round; the deck is written from another
spoke. The parts themselves stay the same, so the solutions of the two files match one to one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from towerweave.files.grids import EMPTY, cells_of
from towerweave.files.prose import listed
from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK, link
from towerweave.tower.model.assembly import completed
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
    Fact,
    pins_in,
)
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Assembly, Setting, Tower, TowerAnswer


@dataclass(frozen=True)
class Rewriting:
    """A layer turned half round if `half_turn`, with its first column then moved on by `shift`."""

    layer: Layer
    shift: int = 0
    half_turn: bool = False

    def slot(self, slot: Place) -> Place:
        """Where a slot is written now. It serves for the points of the deck's lines too."""
        lengths, (row, column) = self.layer.surface.row_lengths, slot
        length = lengths[min(row, len(lengths) - 1)]
        if self.half_turn:
            return len(lengths) - 1 - row, (self.shift - column) % length
        return row, (column + self.shift * length // lengths[-1]) % length

    def place(self, place: Place) -> Place:
        return place if self.layer.name == DECK and place == CENTRE else self.slot(place)

    def setting(self, old: Setting) -> Setting:
        """How the rewritten layer stands where the old one did."""
        flipped = old.flipped != self.half_turn
        rotation = old.rotation + (self.shift if flipped else -self.shift)
        return Setting(old.layer, flipped, rotation % self.layer.surface.row_lengths[-1])

    def rewritten(self) -> Layer:
        layer, surface = self.layer, self.layer.surface
        if isinstance(surface, Deck) and surface.labels:
            at = {self.slot(slot): surface.labels[slot[0]][slot[1]] for slot in surface.slots}
            rows = enumerate(surface.row_lengths)
            surface = replace(surface, labels=tuple(tuple(at[r, c] for c in range(n)) for r, n in rows))
        clues = dict.fromkeys(surface.slots, EMPTY)
        for slot, clue in cells_of(layer.clues):
            if clue != EMPTY:
                clues[surface.cell_of(self.slot(slot))] = (
                    layer.rule.turned_clue(clue) if self.half_turn else clue
                )
        rule = layer.rule.moved(self.slot, self.half_turn)
        return replace(layer, surface=surface, rule=rule).with_clues(clues)


def scramble(tower: Tower, answer: TowerAnswer | None, random: Random) -> tuple[Tower, TowerAnswer | None]:
    """The same puzzle and its answer, written in a random position that is far from the solved one.

    With no answer, the intent, or else the file, is the solved position.
    What is pinned is told to the players
    anyway, and stays as it is written.
    """
    assembly = answer.assembly if answer else completed(tower, pins_in(tower.intent))
    rewritings = {each.layer.name: each for each in _rewritings(tower, assembly, random)}
    order = _shuffled([setting.layer for setting in assembly[:-1]], _free_order(tower, assembly), random)
    floors = tuple(rewritings[name].rewritten() for name in order)
    scrambled = replace(tower, floors=floors, deck=rewritings[DECK].rewritten())
    scrambled = replace(scrambled, intent=tuple(_rewritten_intent(tower, rewritings)))
    if answer is None:
        return scrambled, None
    return scrambled, replace(
        answer,
        assembly=tuple(rewritings[setting.layer].setting(setting) for setting in assembly),
        path=tuple((name, at if name == GARDEN else rewritings[name].place(at)) for name, at in answer.path),
    )


def _rewritten_intent(tower: Tower, rewritings: Mapping[str, Rewriting]) -> Iterator[Fact]:
    """A rotation is kept only beside its floor's flip, as a shift turns a flipped floor the other way."""
    flips = {
        name: layer.pin.flipped if tower.flips and name != DECK else False
        for name, layer in tower.layers.items()
    }
    flips |= {fact.layer: fact.value for fact in tower.intent if fact.says == FLIPPED}

    def moved(name: str, place: Place) -> Place:
        if name == GARDEN or place not in RIM_NAMES:
            return place if name == GARDEN else rewritings[name].place(place)
        return {TOP: BOTTOM, BOTTOM: TOP}[place] if rewritings[name].half_turn else place

    for fact in tower.intent:
        name, says, value, _ = fact
        half_turn = name != GARDEN and rewritings[name].half_turn
        places = tuple(map(moved, (name, value if says == JOINS else name), fact.places))
        if says == ROTATION:
            if (flipped := flips[name]) is None:
                continue
            value = rewritings[name].setting(Setting(name, flipped, value)).rotation
        elif half_turn and says in (FLIPPED, HEADING):
            value = BACK[value] if says == HEADING else not value
        yield Fact(name, says, value, link(*places) if says in (PATH, BRANCH) else places)


def _rewritings(tower: Tower, assembly: Assembly, random: Random) -> Iterator[Rewriting]:
    """From the lowest floor up. No mark comes to stand over the garden's, or over that of the layer below."""
    free_flips, below = _free_flips(tower, assembly), 0
    upside_down = _some([setting.layer for setting in free_flips], random)
    for setting in assembly:
        layer = tower.layers[setting.layer]
        half_turn = setting in free_flips and setting.flipped != (layer.name in upside_down)
        # How the setter's own symbols read after a half turn is not known.
        rewriting = Rewriting(layer, 0, half_turn and not layer.rule.is_vouched)
        if layer.pin.rotation is None:
            spoke = tower.around // layer.surface.row_lengths[0]  # all rings start at one angle
            shifted = (replace(rewriting, shift=shift) for shift in range(0, tower.around, spoke))
            rewriting = random.choice(
                [each for each in shifted if each.setting(setting).rotation not in (0, below)]
            )
        below = rewriting.setting(setting).rotation
        yield rewriting


def _some(names: Sequence[str], random: Random) -> list[str]:
    """At least one, and not all of several."""
    while True:
        chosen = [name for name in names if random.random() < 0.5]
        if min(1, len(names)) <= len(chosen) <= max(1, len(names) - 1):
            return chosen


def _shuffled(solved: Sequence[str], free: Sequence[str], random: Random) -> list[str]:
    """An order in which no free floor has its solved place."""
    order = list(free)
    while len(free) > 1 and (_is_told(free, order) or any(a == b for a, b in zip(free, order, strict=True))):
        random.shuffle(order)
    moved = dict(zip(free, order, strict=True))
    return [moved.get(name, name) for name in solved]


def spoiler_warnings(tower: Tower, answer: TowerAnswer, in_order: bool = True) -> list[str]:
    """How the parts' marks and names give this answer away; and their order, if they come `in_order`."""
    told = list(_told_by_writing(tower, answer.assembly, in_order))
    advice = "run towerweave scramble, and use the file that it writes"
    warnings = [f"the parts give the answer away, as {listed(told)}; {advice}"] if told else []
    solved = _free_order(tower, answer.assembly)
    numbers = {name: int(found[0]) for name in solved if (found := re.search("[0-9]+", name))}
    if len(set(numbers.values())) == len(solved) and _is_told(
        solved, sorted(solved, key=numbers.__getitem__)
    ):
        warnings.append("the numbers in the floors' names give their order away; rename the floors")
    return warnings


def _told_by_writing(tower: Tower, assembly: Assembly, in_order: bool) -> Iterator[str]:
    solved = _free_order(tower, assembly)
    if in_order and _is_told(solved, [floor.name for floor in tower.floors if floor.name in solved]):
        yield "the floors are printed in their solved order"
    joints = [
        (lower, upper)
        for lower, upper in pairwise((Setting(GARDEN), *assembly))
        if tower.layers[upper.layer].pin.rotation is None
    ]
    in_line = sum(lower.rotation == upper.rotation for lower, upper in joints)
    if 2 * in_line > len(joints) or {upper.rotation for _, upper in joints if upper.layer != DECK} == {0}:
        yield "the seams and marks line up in the solved tower"
    flips = [setting.flipped for setting in _free_flips(tower, assembly)]
    if len(set(flips)) == 1 and (len(flips) > 2 or not flips[0]):
        yield f"every floor stands {'upside down' if flips[0] else 'as it is printed'}"


def _is_told(solved: Sequence[str], order: Sequence[str]) -> bool:
    """Whether a list has the solved order, from either end. Two floors cannot avoid both."""
    return len(solved) > 1 and (order == solved or (len(solved) > 2 and order[::-1] == solved))


def _free_order(tower: Tower, assembly: Assembly) -> list[str]:
    return [each.layer for each in assembly[:-1] if tower.layers[each.layer].pin.position is None]


def _free_flips(tower: Tower, assembly: Assembly) -> list[Setting]:
    return [each for each in assembly[:-1] if tower.flips and tower.layers[each.layer].pin.flipped is None]
