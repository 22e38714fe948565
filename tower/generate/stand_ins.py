"""Lets the solver take a layer whose clues are still to come."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from towerweave.geometry.places import Place
from towerweave.geometry.surface import HEADINGS
from towerweave.solver.paths import Net
from towerweave.tower.generate.recipe import recipe_of
from towerweave.tower.layer import Layer
from towerweave.tower.rule import Rule
from towerweave.tower.stretches import AVOIDED, ENTERED, Stretches


def unfinished(layer: Layer, stretches: Stretches, as_written: bool = False) -> Layer:
    """A layer whose passages take the stretches, and are those for which the draft's can still be finished.

    With `as_written`, they keep its rule with the clues that it has, and need no more words or marks.
    """
    stand_in = _StandInInOrder if layer.rule.counts_visits and layer.clued else _StandIn
    return replace(
        layer, rule=stand_in(layer.rule, tuple(stretches.items()), as_written), visit_all=layer.is_filled
    )


class _StandIn(Rule):
    rule: Rule
    stretches: tuple[tuple[Place, str], ...]
    as_written: bool

    def crossings(self, layer: Layer) -> Collection[Place]:
        return self.rule.crossings(layer)

    def constrain(self, layer: Layer, net: Net) -> None:
        (
            self.rule.constrain
            if self.as_written
            else recipe_of(replace(layer, rule=self.rule)).constrain_draft
        )(layer, net)
        for place, marks in self.stretches:
            net.model.require(net.goes(place, heading) for heading in HEADINGS if heading in marks)
            if marks == AVOIDED:
                net.model.clause(~net.used[place])
            if ENTERED in marks:
                net.model.clause(*(move.taken for move in net.arrivals[place] if move.other is None))


class _StandInInOrder(_StandIn):
    counts_visits: ClassVar[bool] = True
