"""Finds a random path through an unfinished layer, between the crossings that its neighbours ask for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from towerweave.files.grids import BLOCKED, EMPTY
from towerweave.geometry.places import Place
from towerweave.geometry.surface import link
from towerweave.solver.model import FALSE, TRUE, Literal, Values
from towerweave.solver.paths import Net
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.generate.crossings import WORK, CrossedLayer, Crossings, unfinished
from towerweave.tower.generate.drafts import is_blank, telling_of
from towerweave.tower.generate.joints import Joint, crossing_count
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import DECK, Layer, Pin
from towerweave.tower.model.tower import Setting
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.recipe import recipe_of

_LEAST_VISIT = 3  # cells; a shorter one is a mere dip
_TIGHTENINGS = 8
_GUESSES = 100  # at a joint; most are refused at once
_MOST_BLOCKED = 0.42
_WINDOWS = (12, 20, 32)  # places in which a path is planted again
_LONGEST_RUN = 4  # cells in one row or ring; a longer one is dull


@dataclass(frozen=True)
class Site:
    """A layer of the draft, and how it is to stand."""

    layer: Layer
    drawn: tuple[Fact, ...]  # by the setter
    setting: Setting
    flips: bool
    around: int
    height: int  # of the floors below it
    is_solved: bool  # whether the draft has a solution as it stands, so that the layer needs only more clues

    @property
    def is_marked(self) -> bool:
        return bool(self.drawn) or not is_blank(self.layer)

    @property
    def is_drawn(self) -> bool:
        """Whether the setter has settled the path in most of its places."""
        return 2 * len({fact.places[0] for fact in self.drawn if fact.places}) > len(self.layer.open_places)

    @property
    def telling(self) -> float:
        """How well its clues can show its rims, from 0 to 1."""
        return telling_of(self.layer) * (not self.is_drawn)

    @property
    def is_low(self) -> bool:
        """Whether the visits from its two rims get in one another's way."""
        return self.layer.is_floor and len(self.layer.clues) < 3

    @property
    def turns(self) -> tuple[int, int]:
        """The rotations of its lower and its upper rim. The deck's centre does not turn."""
        return self.setting.rotation, self.setting.rotation * (self.layer.name != DECK)

    @property
    def blockable(self) -> int:
        """How many of its cells may be blocked."""
        layer = self.layer
        if layer.visit_all or layer.is_picture or self.is_solved or layer.name == DECK:
            return 0
        visited = {place for fact in self.drawn if fact.value for place in fact.places}
        free = len(set(layer.open_places) - visited - set(layer.clued)) * (
            not layer.rule.fills or not layer.clued
        )
        return min(
            free // (1 + (layer.rule.has_branches and self.is_drawn)),
            round(_MOST_BLOCKED * len(layer.open_places)),
        )


@dataclass(frozen=True)
class Style:
    """What one attempt asks of a layer."""

    blocked: int  # cells, for the solver to choose
    suits_rule: bool  # whether the path must be one that shows its rule off
    has_dead_ends: bool  # as many as usual, even if the path cannot suit the rule: they are all its clues
    fills: bool  # whether a floor gets `visit_all`
    needs_clues: bool  # whether its rims and blocked cells alone must leave the path open
    is_symmetric: bool
    level: int  # of the techniques that may be needed
    is_choosy: bool  # whether its joints must be unlike the others, and suit any neighbour
    polishes: int
    patience: int  # changes in a row that may bring no progress


@dataclass(frozen=True)
class Planted:
    layer: Layer
    trail: Trail
    lower: Joint
    upper: Joint
    values: Values = field(repr=False)


class Planter:
    """Each rim gets a joint, or only its number of crossings."""

    def __init__(
        self, site: Site, lower: Joint | int, upper: Joint | int, style: Style, random: Random, search: Search
    ) -> None:
        self._site, self._random, layer = site, random, site.layer
        self._free: list[tuple[Crossings, bool]] = []  # rims, and whether each is the lower one
        suits_rule = style.suits_rule and not site.is_solved
        if style.fills and layer.is_floor and not layer.is_filled and not site.is_solved:
            layer = replace(layer, visit_all=True)
        self._layer = recipe_of(layer).prepared(layer, random) if suits_rule else layer
        self.is_prepared, layer = self._layer != layer, self._layer  # at random, so another may fare better
        blank = replace(layer if site.is_solved else unfinished(layer), pin=Pin(flipped=site.setting.flipped))
        counts = crossing_count(lower), crossing_count(upper)
        crossed = CrossedLayer(
            replace(blank, visit_all=False) if style.blocked else blank,
            site.flips,
            counts,
            site.drawn,
            search,
        )
        for rim, wish, turn in zip((crossed.lower, crossed.upper), (lower, upper), site.turns, strict=True):
            if not isinstance(wish, int):
                rim.fix(wish, turn)
            elif not site.drawn:
                self._free.append((rim, is_lower := rim is crossed.lower))
                colour = site.height + len(layer.clues) * (layer.is_floor and not is_lower) - turn
                rim.keep_tidy(is_lower, colour % 2 if style.is_choosy and not site.is_marked else None)
        if suits_rule:
            _favour(crossed, layer, style.blocked)
        elif style.has_dead_ends and not site.is_solved:
            recipe_of(layer).favour(layer, crossed.net, crossed.visits())
        if layer.is_picture and not layer.is_filled:  # away from the marks, nothing would steer the path
            bare = [used for cell, used in crossed.net.used.items() if layer.clue(cell) == EMPTY]
            crossed.model.count(bare, 0, random.randint(0, len(bare) // 3))
        crossed.model.require(recipe_of(layer).can_hold_clue(crossed.net, cell) for cell in layer.wanted)
        self._crossed, self._blocked = crossed, _blocked(crossed.net, layer, style, site)

    @property
    def work(self) -> float:
        return self._crossed.solver.work

    def plant(self, landings: Sequence[Sequence[Place]]) -> Planted | None:
        """None if no path turned up. Its blocked cells are chosen to lie in many of the `landings`."""
        planted, guess = self._planted((), 1), list[Literal]()
        for rim, is_lower in self._free if planted else ():
            guesses = ([*guess, *rim.guess(is_lower, self._random)] for _ in range(_GUESSES))
            found = ((self._planted(each, 0.05), each) for each in guesses if self.work < 2 * WORK)
            planted, guess = next((each for each in found if each[0]), (planted, guess))
        model = self._crossed.solver.model
        missed = [~model.any_of(self._blocked.get(cell, TRUE) for cell in cells) for cells in landings]
        self._wishes: list[Literal] = []
        for _ in range(_TIGHTENINGS):
            if planted is None or set(missed) <= {TRUE, FALSE}:
                break
            misses = sum(all(planted.layer.clue(cell) != BLOCKED for cell in cells) for cells in landings)
            with model.only_if(fewer := model.new_bool()):
                model.count(missed, 0, misses - 1 - misses // 8)
            if (better := self._planted([*guess, fewer], 0.08)) is None:
                break
            planted, self._wishes = better, [*self._wishes, fewer]
        return planted

    def _planted(self, kept: Sequence[Literal], share: float) -> Planted | None:
        crossed, (lower, upper) = self._crossed, self._site.turns
        try:
            values = crossed.random_way(self._random, kept, share)
        except OutOfWorkError:
            return None
        if values is None:
            return None
        layer = self._layer.with_clues(dict.fromkeys(values.true(self._blocked), BLOCKED))
        trail = crossed.trail(values)
        return Planted(
            layer if self._site.is_marked else recipe_of(layer).planted(layer, trail),
            trail,
            crossed.lower.joint(values, lower),
            crossed.upper.joint(values, upper),
            values,
        )

    def replant(self, old: Planted, centre: Place) -> Planted | None:
        """Another path, which differs only near this place."""
        net, near = self._crossed.net, [centre]
        for place in near:
            others = self._layer.surface.neighbours[place]
            near += (each for each in self._random.sample(others, len(others)) if each not in near)
        for size in _WINDOWS:
            lines = [
                (step, on)
                for lines in (net.branches, *[net.arcs] * (not self._site.is_drawn))
                for step, on in lines.items()
                if old.values[on]
            ]
            inside = [on for step, on in lines if set(step) <= set(near[:size])]
            kept = [on for _, on in lines if on not in inside]
            if inside and (
                new := self._planted([*self._wishes[-2:-1], *kept, ~self._random.choice(inside)], 0.04)
            ):
                return new
        return None


def _favour(crossed: CrossedLayer, layer: Layer, blocked: int) -> None:
    model, visits, size = crossed.model, crossed.visits(), len(layer.open_places) - blocked
    if not layer.is_filled:
        least, most = recipe_of(layer).cover
        cells = min(least * size, 0.75 * recipe_of(layer).longest_visit * len(visits))
        model.count(crossed.net.used.values(), int(cells), round(most * size))
    for visit in visits:
        model.count(visit.values(), min(_LEAST_VISIT, size // (2 * len(visits))), size)
    for row, length in enumerate(layer.surface.row_lengths if len(layer.clues) > 1 else ()):
        steps = [crossed.net.edges.get(link((row, c), (row, (c + 1) % length)), FALSE) for c in range(length)]
        for first in range(length):
            model.clause(*(~steps[(first + step) % length] for step in range(_LONGEST_RUN)))
    recipe_of(layer).favour(layer, crossed.net, visits)


def _blocked(net: Net, layer: Layer, style: Style, site: Site) -> dict[Place, Literal]:
    """Cells that stand apart, and mostly on a rim, give a person the most to start from."""
    model, taken = net.model, {place: [used] for place, used in net.used.items()}
    for (_, place), on in net.branches.items():
        taken[place].append(on)
    count, named = style.blocked, {place for fact in site.drawn if fact.places[1:] for place in fact.places}
    free = {place for place in taken if count and layer.clue(place) == EMPTY} - named
    blocked = {place: model.new_bool() if place in free else FALSE for place in taken}
    for place, ways in taken.items():
        model.implies(blocked[place], (~on for on in ways))
        if layer.is_filled or layer.rule.has_branches:
            model.clause(blocked[place], *ways)
    # Between two settled joints, the colours of a chessboard decide whether the count is odd.
    model.count(blocked.values(), count * 2 // 3 if site.is_marked else count - layer.is_floor, count)
    rim = [blocked[place] for place in dict.fromkeys(gate.place for gate in net.gates)]
    if style.suits_rule and count:
        model.count(rim, min(3 * count // 4, len(rim) // 3), count)
        for a, b in net.edges if 4 * count < len(taken) else ():
            model.clause(~blocked[a], ~blocked[b])
    elif style.has_dead_ends:
        model.count(rim, min(count // 2, len(rim) // 3), count)
    return blocked
