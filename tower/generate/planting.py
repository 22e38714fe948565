"""Finds a random path through an unfinished layer, between the crossings that its neighbours ask for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from towerweave.files.grids import BLOCKED
from towerweave.geometry.surface import link
from towerweave.solver.model import FALSE
from towerweave.solver.paths import Net
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.facts import Fact
from towerweave.tower.generate.crossings import CrossedLayer, scaled, unfinished
from towerweave.tower.generate.drafts import is_blank
from towerweave.tower.generate.joints import Joint, crossing_count, random_joint
from towerweave.tower.generate.recipe import recipe_of
from towerweave.tower.layer import DECK, Layer, Pin
from towerweave.tower.model import Setting
from towerweave.tower.trail import Trail

# For each degree of `Style.blocking`: how often, for each cell, the path may run beside itself.
_TOUCHES = (None, 0.45, 0.3, 0.15, 0.0)
MOST_BLOCKING = len(_TOUCHES) - 1
_WORK = 0.8
_LEAST_VISIT = 3
_FEW_CROSSINGS = 3  # more, if left to the solver, are mostly too tangled for the next layer
_COVER_A_DEGREE = 0.1
_HEDGES_A_DEGREE = 0.1  # the share of a garden's rim that is blocked
_FULL_VISITS = 0.75  # no more of the longest possible is asked
_LONGEST_RUN = 4  # cells in one row or ring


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
    def may_be_blocked(self) -> bool:
        layer = self.layer
        return layer.name != DECK and not layer.visit_all and (not layer.rule.fills or is_blank(layer))


@dataclass(frozen=True)
class Style:
    suits_rule: bool = True  # whether the path must be one that shows its rule off
    is_tidy: bool = True  # whether its free joints must be simple ones
    blocking: int = 0  # the more, the more cells it leaves free to be blocked, which tightens any rule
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
    blocking = style.blocking if site.may_be_blocked else 0
    suits_rule = style.suits_rule and not site.is_solved
    layer = recipe_of(site.layer).prepared(site.layer, random) if suits_rule else site.layer
    blank = replace(layer if site.is_solved else unfinished(layer), pin=Pin(flipped=site.setting.flipped))
    crossed = CrossedLayer(replace(blank, visit_all=False) if blocking else blank, site.flips, counts, site.drawn, search)
    lower_turn = site.setting.rotation
    upper_turn = 0 if layer.name == DECK else lower_turn  # its centre does not turn
    for rim, wish, turn in ((crossed.lower, lower, lower_turn), (crossed.upper, upper, upper_turn)):
        if not isinstance(wish, int):
            rim.fix(wish, turn)
            continue
        rim.avoid(style.avoids)
        if style.is_tidy and not site.drawn and _FEW_CROSSINGS < wish <= site.around // 2 + 1:
            rim.follow(random_joint(wish, site.around, random))
    if suits_rule:
        _favour(crossed, layer, blocking)
    if layer.rule.has_branches:
        _leave_free(crossed.net, round(_HEDGES_A_DEGREE * blocking * site.around))
    elif (touches := _TOUCHES[blocking]) is not None:
        _keep_apart(crossed.net, round(touches * len(layer.open_places)))
    try:
        values = crossed.random_way(random, scaled(_WORK, layer))
    except OutOfWorkError:
        return None
    if values is None:
        return None
    trail = crossed.trail(values)
    if layer.is_filled or layer.rule.has_branches:
        taken = {*trail.at, *(cell for branch in trail.branches for cell in branch)}
        layer = layer.with_clues({cell: BLOCKED for cell in layer.open_places if cell not in taken})
    return Planted(
        layer, trail, crossed.lower.joint(values, lower_turn), crossed.upper.joint(values, upper_turn)
    )


def _favour(crossed: CrossedLayer, layer: Layer, blocking: int) -> None:
    model, visits, size = crossed.model, crossed.visits(), len(layer.open_places)
    if blocking or not layer.is_filled:
        least, most = recipe_of(layer).cover
        least *= 1 - _COVER_A_DEGREE * (blocking + scaled(1, layer) - 1)  # a large floor is slow to fill
        cells = min(least * size, _FULL_VISITS * recipe_of(layer).longest_visit * len(visits))
        model.count(crossed.net.used.values(), int(cells), round(most * size))
    for visit in visits:
        model.count(visit.values(), min(_LEAST_VISIT, size // (2 * len(visits))), size)
    for row, length in enumerate(layer.surface.row_lengths if len(layer.clues) > 1 else ()):
        steps = [
            crossed.net.edges.get(link((row, c), (row, (c + 1) % length)), FALSE) for c in range(length)
        ]
        for first in range(length):
            model.clause(*(~steps[(first + step) % length] for step in range(_LONGEST_RUN)))
    recipe_of(layer).favour(layer, crossed.net, visits)


def _leave_free(net: Net, count: int) -> None:
    """Just so many cells, all on a rim, have neither the path nor a branch."""
    taken = {place: [used] for place, used in net.used.items()}
    for (_, place), on in net.branches.items():
        taken[place].append(on)
    free = {place: ~net.model.any_of(ways) for place, ways in taken.items()}
    rim = {gate.place for gate in net.gates}
    net.model.require(~on for place, on in free.items() if place not in rim)
    net.model.count(free.values(), count, count)


def _keep_apart(net: Net, most: int) -> None:
    touches = (net.model.all_of([net.used[a], net.used[b], ~edge]) for (a, b), edge in net.edges.items())
    net.model.count(touches, 0, most)
