"""Sets the small steps to work on one layer, of a tower or flat."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from functools import cache

from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import Place
from towerweave.reasoning.steps.deducer import Deducer
from towerweave.reasoning.steps.known import Goal, Known
from towerweave.solver.model import Literal
from towerweave.solver.paths import Net
from towerweave.solver.search import Search
from towerweave.tower.model.facts import BRANCH, FLIPPED, PATH, RIM_NAMES, WORD, Fact, questions
from towerweave.tower.model.layer import Clue, Layer


def layer_deducer(
    layer: Layer,
    net: Net,
    literal: Callable[[Fact], Literal],
    truth: Collection[Fact],
    search: Search,
    is_quick: bool,
    hidden: Collection[Clue] = (),
) -> Deducer[Fact]:
    """The net's reasons must be named. `truth` are the layer's facts that are to be found."""
    surface = layer.surface
    asked = (
        *(fact for answers in questions(layer) for fact in answers),
        *(fact for fact in truth if fact.says == WORD),
        *(fact._replace(value=way) for fact in truth if fact.says == FLIPPED for way in (True, False)),
    )
    goals = {
        fact: Goal(
            literal(fact),
            tuple(sorted({_cell(layer, place) for place in fact.places if place not in RIM_NAMES})),
            fact.says in (PATH, BRANCH),
            fact.says in (PATH, BRANCH) and not fact.value,
        )
        for fact in asked
    }
    spots = {place: surface.spot(place) for place in layer.open_places}
    around = surface.box.width if layer.is_floor and layer.name != "grid" else math.inf

    @cache
    def nearest(centre: Place) -> Sequence[Place]:
        middle = surface.spot(centre)  # which may be blocked

        def distance(place: Place) -> float:
            across, down = (abs(a - b) for a, b in zip(middle, spots[place], strict=True))
            return math.hypot(min(across, around - across), down)

        return sorted(spots, key=distance)

    known = Known(net.reasons, net.lines, goals, (fact for fact in truth if fact in goals), search)
    deducer = Deducer(known, net.reasons, nearest, is_quick)
    deducer.reveal(set(layer.rule.removable(layer)).difference(hidden))
    net.model = deducer.model
    return deducer


def _cell(layer: Layer, place: Place) -> Place:
    return place if isinstance(layer.surface, Gridlines) else layer.surface.cell_of(place)
