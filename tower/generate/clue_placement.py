"""Gives a planted path every clue that it can have, and judges whether a person could then find it."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from random import Random

from towerweave.geometry.places import Place
from towerweave.solver.model import Model
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.explain.layer_steps import layer_deducer
from towerweave.tower.generate.crossings import WORK, CrossedLayer
from towerweave.tower.generate.joints import Joint
from towerweave.tower.generate.planting import Planted, Site
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.facts import FLIPPED, PATH, RIM_NAMES, Fact, trail_facts
from towerweave.tower.model.layer import Clue, Layer, Pin
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.recipe import recipe_of
from towerweave.tower.solve.layer_net import LayerNet


@dataclass(frozen=True)
class CluedLayer:
    """A finished layer with all its clues, and its part of the answer."""

    site: Site
    full: Layer
    trail: Trail
    lower: Joint
    upper: Joint

    @cached_property
    def optional(self) -> list[Clue]:
        """The clues that may be taken away: never the setter's."""
        draft = self.site.layer
        given = {(cell, clue.mark) for clue in draft.rule.removable(draft) for cell in clue.cells}
        return [
            clue
            for clue in self.full.rule.removable(self.full)
            if not any((cell, clue.mark) in given or draft.clue(cell) == clue.mark for cell in clue.cells)
        ]

    def without(self, clues: Collection[Clue]) -> Layer:
        return self.full.rule.without(self.full, (clue for clue in self.optional if clue in clues))

    def yields_to_reasoning(self, level: int, open_rims: float, search: Search) -> bool:
        """Whether steps of this level settle enough of its rims for it to be stacked, and then the rest."""
        layer = replace(self.full, pin=Pin())
        model = Model(search.checkpoint)
        net = LayerNet(
            model, layer, self.site.flips, Reasons(model, layer.rule.removable(layer), are_named=True)
        )
        deducer = layer_deducer(layer, net.net, net.literal, self._facts, search, True)

        def settles(facts: Collection[Fact], but_for: float) -> bool:
            """Cases are slow, so they are tried last, and only while they can be enough."""
            while len(deducer.open.keys() & facts) > but_for:
                found = next(filter(None, map(deducer.plain, range(1, min(level, 3) + 1))), None)
                if not found and len(deducer.hopeless().intersection(facts)) <= but_for:
                    found = next(filter(None, map(deducer.by_cases, range(2, level + 1))), None)
                if not found:
                    return False
                deducer.learn(found.facts)
                list(deducer.continuation())
            return True

        told = [fact for fact in self._facts if not fact.places or RIM_NAMES.keys() & set(fact.places)]
        on_rims = {fact for fact in told if fact.says == PATH}

        def is_keyed() -> bool:
            """Whether a neighbour fits one rim in just one way, and with that, another the other."""
            rims = list(RIM_NAMES)
            while rims:
                settles(on_rims, len(deducer.hopeless() & on_rims))
                fitting = (rim for rim in rims if _fits_one_way(on_rims, deducer.open, rim, self.site.around))
                if (rim := next(fitting, None)) is None:
                    return False
                deducer.learn(fact for fact in told if rim in fact.places or not fact.places)
                rims.remove(rim)
            return True

        if not (settles(on_rims, open_rims * len(on_rims)) or (recipe_of(layer).is_vague and is_keyed())):
            return False
        deducer.learn(told)
        return settles(set(self._facts), 0)

    def needs_its_rule(self, search: Search) -> bool:
        """Whether, with the rule struck out, the path could take another way between the same neighbours.

        A vague floor's rule counts too if it only tells how they are turned.
        """
        recipe = recipe_of(self.full)
        if not recipe.has_clues:
            return True  # there is nothing to strike out
        rule = _NoRule(frozenset(self.full.rule.crossings(self.full)))
        pin = Pin() if recipe.is_vague else Pin(flipped=self.trail.flipped)
        layer = replace(self.full, rule=rule, pin=pin, visit_all=self.full.is_filled)
        crossed = CrossedLayer(layer, self.site.flips, (len(self.lower), len(self.upper)), (), search)
        for rim, joint, turn in zip(
            (crossed.lower, crossed.upper), (self.lower, self.upper), self.site.turns, strict=True
        ):
            if recipe.is_vague:
                rim.follow(joint)
            else:
                rim.fix(joint, turn)
        steps = (fact.places for fact in self._facts if fact.says == PATH and fact.value)
        crossed.model.clause(*(~crossed.net.edges[a, b] for a, b in steps if a not in RIM_NAMES))
        with suppress(OutOfWorkError):
            return search.solver(crossed.model).solve(search, (), WORK) is not None
        return False

    @cached_property
    def _facts(self) -> list[Fact]:
        flip = [Fact(self.full.name, FLIPPED, self.trail.flipped)] * self.full.is_floor
        return [*trail_facts(self.full, self.trail), *flip]


def _fits_one_way(on_rims: Collection[Fact], unknown: Collection[Fact], rim: Place, around: int) -> bool:
    """Whether a neighbour that crosses as this rim does can lie on the floor only where it belongs."""
    crossed = [fact.places[1][1] for fact in on_rims if fact.value and fact.places[0] == rim]
    fits = 0
    for side, turn in product(RIM_NAMES, range(around)):
        columns = {(turn + (column if side == rim else -column)) % around for column in crossed}
        facts = [fact for fact in on_rims if fact.places[0] == side]
        may = {fact.places[1][1] for fact in facts if fact.value or fact in unknown}
        fits += {fact.places[1][1] for fact in facts if fact.value and fact not in unknown} <= columns <= may
    return fits == 1


class _NoRule(Rule):
    may_cross: frozenset[Place]

    def crossings(self, layer: Layer) -> frozenset[Place]:
        return self.may_cross


def place_clues(site: Site, planted: Planted, random: Random) -> CluedLayer | None:
    """None if the recipe found no clues that keep both the setter's and the path."""
    full, trail = recipe_of(planted.layer).with_all_clues(planted.layer, planted.trail, random)
    keeps_given = all(set(clue) <= set(full.clue(cell)) for cell, clue in site.layer.clued.items())
    if keeps_given and not any(layer_faults(full, trail)):
        return CluedLayer(site, full, trail, planted.lower, planted.upper)
    return None
