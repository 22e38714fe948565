"""Sets the small steps to work on one layer, of a tower or flat."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from functools import cache

from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import Place
from towerweave.reasoning.steps import Deducer, Goal
from towerweave.solver.model import Literal
from towerweave.solver.paths import Net
from towerweave.solver.search import Search
from towerweave.tower.facts import BRANCH, FLIPPED, PATH, RIM_NAMES, WORD, Fact, questions
from towerweave.tower.layer import Layer


def layer_deducer(
    layer: Layer,
    net: Net,
    literal: Callable[[Fact], Literal],
    truth: Collection[Fact],
    search: Search,
    is_quick: bool,
) -> Deducer[Fact]:
    """The net's reasons must be named. `truth` are the layer's facts that are to be found."""
    surface = layer.surface
    asked = (
        *(fact for answers in questions(layer) for fact in answers),
        *(f for f in truth if f.says in (WORD, FLIPPED)),
    )
    goals = {
        fact: Goal(
            literal(fact),
            tuple(sorted({_cell(layer, place) for place in fact.places if place not in RIM_NAMES})),
            fact.says in (PATH, BRANCH),
        )
        for fact in asked
    }
    spots = {place: surface.spot(place) for place in layer.open_places}
    around = surface.box.width if layer.is_floor and layer.name != "grid" else math.inf

    @cache
    def nearest(centre: Place) -> Sequence[Place]:
        def distance(place: Place) -> float:
            across, down = (abs(a - b) for a, b in zip(spots[centre], spots[place], strict=True))
            return math.hypot(min(across, around - across), down)

        return sorted(spots, key=distance)

    deducer = Deducer(
        net.model, net.reasons.named, goals, (f for f in truth if f in goals), nearest, search, is_quick
    )
    net.model = deducer.model
    return deducer


def _cell(layer: Layer, place: Place) -> Place:
    return place if isinstance(layer.surface, Gridlines) else layer.surface.cell_of(place)
