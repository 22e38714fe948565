"""Stacks the built layers by the techniques, and mends those that keep the tower from being solved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from towerweave.solver.helpers import Helpers
from towerweave.solver.search import Search
from towerweave.tower.generate.assembly import Plan
from towerweave.tower.generate.building import Builder
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.duties import Offer
from towerweave.tower.generate.thinning import Thinning
from towerweave.tower.model.assembly import pins_of
from towerweave.tower.model.layer import Layer, Pin
from towerweave.tower.model.tower import Tower

_REBUILDS = 16


class UnstackedError(Exception):
    """Other joints are the better hope."""

    def __init__(self, layer: str) -> None:
        self.layer = layer


def solvable(
    draft: Tower, plan: Plan, difficulty: Difficulty, random: Random, helpers: Helpers, search: Search
) -> Thinning:
    """With all its clues. A layer that fits where it does not belong is built again."""
    builder = Builder(plan, difficulty, random, helpers, search)
    layers, failures = builder.build(), 0
    for _ in range(_REBUILDS):
        thinning = Thinning(draft, layers, plan.told, difficulty, search)
        if (blamed := thinning.to_blame(random)) is None:
            return thinning
        name, rival = blamed
        if name in plan.kept:
            name, rival = random.choice([each for each in draft.layers if each not in plan.kept]), None
        index = next(index for index, laid in enumerate(layers) if laid.layer.name == name)
        old, pins = layers[index], pins_of(thinning.answer.assembly)
        search.report(f"laying out {name} again", 0.8)
        # If its marks or path cannot change, the players are told how it stands, and then its neighbours.
        is_bound = old.layer.is_picture or old.site.is_drawn
        near = [at for at in (index, index + 1, index - 1) if is_bound and 0 < at < len(layers)]
        loose = [at for at in near if _can_be_pinned(layers[at].layer, pins, plan)]
        if loose and isinstance(rival, Offer):
            told = layers[loose[0]]
            layers[loose[0]] = replace(told, layer=replace(told.layer, pin=pins[told.layer.name]))
        elif laid := builder.rebuilt(index, rival):
            layers[index] = replace(laid, layer=replace(laid.layer, pin=old.layer.pin))
        elif (failures := failures + 1) > len(layers) // 4:
            break
    raise UnstackedError(name)


def _can_be_pinned(layer: Layer, pins: Mapping[str, Pin], plan: Plan) -> bool:
    return layer.pin != pins[layer.name] and layer.name not in plan.kept
