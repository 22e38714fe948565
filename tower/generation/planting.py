"""Finds a random path through an unfinished layer, between the crossings that its neighbours ask for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from towerweave.files.grids import BLOCKED
from towerweave.geometry.surface import link
from towerweave.solver.model import FALSE, Model
from towerweave.solver.paths import Net
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.generation.course import Course, Joint
from towerweave.tower.generation.drafts import is_blank
from towerweave.tower.generation.effort import Effort, scaled
from towerweave.tower.generation.unfinished import unfinished
from towerweave.tower.layer import DECK, Layer, Pin
from towerweave.tower.model import Setting
from towerweave.tower.stretches import Stretches
from towerweave.tower.trail import Trail

# For each degree of `Style.walls`: how often, for each cell, the path may run beside itself.
_TOUCHES = (None, 0.45, 0.3, 0.15, 0.0)
MOST_WALLS = len(_TOUCHES) - 1
_WORK = 0.4
_LEAST_VISIT = 3
_LONGEST_RUN = 4  # cells in one row or ring


@dataclass(frozen=True)
class Site:
    """A layer of the draft, and how it is to stand."""

    layer: Layer
    stretches: Stretches
    setting: Setting
    flips: bool
    around: int
    is_solved: bool  # whether the draft has a solution as it stands, so that the layer needs only more clues

    @property
    def takes_walls(self) -> bool:
        layer = self.layer
        return layer.name != DECK and not layer.visit_all and (not layer.rule.fills or is_blank(layer))


@dataclass(frozen=True)
class Style:
    is_choosy: bool = True  # whether the path must be one that shows its rule off
    walls: int = 0  # the more, the more cells it leaves free to be blocked, which tightens any rule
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
    walls = style.walls if site.takes_walls else 0
    is_choosy = style.is_choosy and not site.is_solved
    layer = site.layer.rule.prepared(site.layer, random) if is_choosy else site.layer
    blank = replace(unfinished(layer, site.stretches, site.is_solved), pin=Pin(flipped=site.setting.flipped))
    course = Course(
        Model(search.checkpoint),
        replace(blank, visit_all=False) if walls else blank,
        site.flips,
        *(wish if isinstance(wish, int) else len(wish) for wish in (lower, upper)),
    )
    lower_turn = site.setting.rotation
    upper_turn = 0 if layer.name == DECK else lower_turn  # its centre does not turn
    course.lower.ask(lower, lower_turn, style.avoids)
    course.upper.ask(upper, upper_turn, style.avoids)
    if is_choosy:
        _favour(course, layer, walls)
    if (touches := _TOUCHES[walls]) is not None:
        _keep_apart(course.net, round(touches * len(layer.open_places)))
    try:
        values = Effort(search, scaled(_WORK, layer), random).solve(course.model)
    except OutOfWorkError:
        return None
    if values is None:
        return None
    trail = course.trail(values)
    if layer.is_filled:
        layer = layer.with_clues({cell: BLOCKED for cell in layer.open_places if cell not in trail.at})
    return Planted(
        layer, trail, course.lower.joint(values, lower_turn), course.upper.joint(values, upper_turn)
    )


def _favour(course: Course, layer: Layer, walls: int) -> None:
    model, visits, size = course.model, course.visits(), len(layer.open_places)
    if walls or not layer.is_filled:
        least, most = layer.rule.cover
        model.count(course.net.used.values(), int(least * (1 - 0.1 * walls) * size), round(most * size))
    for visit in visits:
        model.count(visit.values(), min(_LEAST_VISIT, size // (2 * len(visits))), size)
    for row, length in enumerate(layer.surface.row_lengths if len(layer.clues) > 1 else ()):
        steps = [course.net.edges.get(link((row, c), (row, (c + 1) % length)), FALSE) for c in range(length)]
        for first in range(length):
            model.clause(*(~steps[(first + step) % length] for step in range(_LONGEST_RUN)))
    layer.rule.favour(layer, course.net, visits)


def _keep_apart(net: Net, most: int) -> None:
    touches = (net.model.all_of([net.used[a], net.used[b], ~edge]) for (a, b), edge in net.edges.items())
    net.model.count(touches, 0, most)
