"""One step towards an answer, as data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from towerweave.geometry.places import Place, place_name
from towerweave.reasoning.steps.arguments import Argument
from towerweave.reasoning.steps.known import Deduction
from towerweave.solver.reasons import Note
from towerweave.tower.explain.joint_steps import Match, Meeting, Rims
from towerweave.tower.model.facts import Fact, clues_in
from towerweave.tower.model.layer import Clue, Layer

HIGHEST = 5  # of the levels


@dataclass(frozen=True)
class Move:
    """It has a `deduction` within a layer, or a `match` of rims, or neither."""

    level: int
    layers: Sequence[str]
    facts: Sequence[Fact]  # what it shows
    cells: Sequence[tuple[str, Place]] = ()
    clues: Sequence[Clue] = ()
    deduction: Deduction[Fact] | None = None
    argument: Argument[Fact] = ()  # of the deduction, if it can be told link by link
    pencilled: Mapping[str, Sequence[Note]] = field(default_factory=dict)  # by earlier arguments
    neighbours: Sequence[Meeting] = ()  # whose drawn lines the deduction follows
    match: Match | None = None
    rims: Rims | None = None  # as the match found them
    crossings: Sequence[Place] = ()  # of the match's rim, as far as they were known
    tried: Sequence[str] = ()  # the layers that the match had to try
    continuation: Sequence[Deduction[Fact]] = ()  # what then follows cell by cell, with no clue
    ordered: Sequence[Fact] = ()  # and what follows for the order of the floors

    @property
    def continued(self) -> list[Fact]:
        return [*(fact for each in self.continuation for fact in each.facts), *self.ordered]

    def details(self, layers: Mapping[str, Layer]) -> dict[str, Any]:
        """Its part of a step's JSON."""
        facts = [*self.facts, *self.continued]
        return {
            "layers": list(dict.fromkeys([*self.layers, *(fact.layer for fact in facts if fact.places)])),
            "cells": [f"{name}:{cell_name(layers[name], place)}" for name, place in self.cells],
            "clues": [clue.to_json() for clue in self.clues],
            "facts": [fact.to_json(layers) for fact in facts],
        }


def cell_name(layer: Layer, place: Place) -> str:
    """On the deck, a clue's cell may have the place of the centre."""
    return place_name(place) if place in layer.clued else layer.place_name(place)


def move_of(layer: str, found: Deduction[Fact]) -> Move:
    cells = [(layer, cell) for cell in found.cells]
    return Move(found.level, [layer], found.facts, cells, clues_in(found.clues), found)
