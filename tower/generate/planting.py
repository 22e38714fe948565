"""Finds a random path through an unfinished layer, between the crossings that its neighbours ask for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from towerweave.files.grids import BLOCKED
from towerweave.geometry.places import Place
from towerweave.geometry.surface import link
from towerweave.solver.model import FALSE, Literal
from towerweave.solver.paths import Net
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.generate.crossings import CrossedLayer, unfinished
from towerweave.tower.generate.drafts import is_blank
from towerweave.tower.generate.joints import Joint, crossing_count, random_joint
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import DECK, Layer, Pin
from towerweave.tower.model.tower import Setting
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.recipe import recipe_of

_LEAST_VISIT = 3  # cells; a shorter one is a mere dip
_FEW_CROSSINGS = 3  # more, if left to the solver, are mostly too tangled for the next layer
_LONGEST_RUN = 4  # cells in one row or ring; a longer one is dull


@dataclass(frozen=True)
class Site:
    """A layer of the draft, and how it is to stand."""

    layer: Layer
    drawn: tuple[Fact, ...]  # by the setter
    setting: Setting
    flips: bool
    around: int
    is_solved: bool  # whether the draft has a solution as it stands, so that the layer needs only more clues

    @property
    def is_marked(self) -> bool:
        return bool(self.drawn) or not is_blank(self.layer)

    @property
    def is_drawn(self) -> bool:
        """Whether the setter has settled the path in most of its places."""
        return 2 * len({fact.places[0] for fact in self.drawn if fact.places}) > len(self.layer.open_places)

    @property
    def turns(self) -> tuple[int, int]:
        """The rotations of its lower and its upper rim. The deck's centre does not turn."""
        return self.setting.rotation, self.setting.rotation * (self.layer.name != DECK)

    @property
    def may_be_blocked(self) -> bool:
        layer = self.layer
        return layer.name != DECK and not layer.visit_all and (not layer.rule.fills or is_blank(layer))


@dataclass(frozen=True)
class Style:
    suits_rule: bool = True  # whether the path must be one that shows its rule off
    is_tidy: bool = True  # whether its free joints must be simple ones
    blocked: int = 0  # cells, for the solver to choose
    avoids: tuple[Joint, ...] = ()  # those of other floors, which could otherwise change places


@dataclass(frozen=True)
class Planted:
    layer: Layer
    trail: Trail
    lower: Joint
    upper: Joint


def plant(
    site: Site, lower: Joint | int, upper: Joint | int, style: Style, random: Random, search: Search
) -> Planted | None:
    """Each rim gets a joint, or only its number of crossings. None if no path turned up."""
    counts = crossing_count(lower), crossing_count(upper)
    if sum(counts) // 2 < recipe_of(site.layer).least_visits():
        return None
    suits_rule = style.suits_rule and not site.is_solved
    layer = recipe_of(site.layer).prepared(site.layer, random) if suits_rule else site.layer
    blank = replace(layer if site.is_solved else unfinished(layer), pin=Pin(flipped=site.setting.flipped))
    crossed = CrossedLayer(
        replace(blank, visit_all=False) if style.blocked else blank, site.flips, counts, site.drawn, search
    )
    lower_turn, upper_turn = site.turns
    for rim, wish, turn in ((crossed.lower, lower, lower_turn), (crossed.upper, upper, upper_turn)):
        if not isinstance(wish, int):
            rim.fix(wish, turn)
            continue
        if style.suits_rule:  # evenly spaced crossings would fit after a turn as well
            is_even = 1 < wish < site.around and site.around % wish == 0
            rim.avoid([*style.avoids, *[tuple(range(0, site.around, max(1, site.around // wish)))] * is_even])
        if style.is_tidy and not site.drawn and _FEW_CROSSINGS < wish <= site.around // 2 + 1:
            rim.follow(random_joint(wish, site.around, random))
    if suits_rule:
        _favour(crossed, layer, style.blocked)
    blocked = _blocked(crossed.net, layer, style.blocked, style.suits_rule)
    try:
        values = crossed.random_way(random)
    except OutOfWorkError:
        return None
    if values is None:
        return None
    trail = crossed.trail(values)
    layer = layer.with_clues(dict.fromkeys(values.true(blocked), BLOCKED))
    return Planted(
        layer, trail, crossed.lower.joint(values, lower_turn), crossed.upper.joint(values, upper_turn)
    )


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


def _blocked(net: Net, layer: Layer, count: int, is_scattered: bool) -> dict[Place, Literal]:
    """Cells that stand apart, and mostly on a rim, give a person the most to start from."""
    model, taken = net.model, {place: [used] for place, used in net.used.items()}
    for (_, place), on in net.branches.items():
        taken[place].append(on)
    blocked = {place: model.new_bool() if count and place not in layer.clued else FALSE for place in taken}
    for place, ways in taken.items():
        model.implies(blocked[place], (~on for on in ways))
        if layer.is_filled or layer.rule.has_branches:
            model.clause(blocked[place], *ways)
    model.count(blocked.values(), count, count)
    if is_scattered and count:
        rim = dict.fromkeys(gate.place for gate in net.gates)
        model.count((blocked[place] for place in rim), min(2 * count // 3, len(rim) // 3), count)
        for a, b in net.edges if 4 * count < len(taken) else ():
            model.clause(~blocked[a], ~blocked[b])
    return blocked
