"""One layer of a tower: its surface, its rule and its clues."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from towerweave.core.values import Fault
from towerweave.files.grids import BLOCKED, EMPTY, Rows, cells_of
from towerweave.files.language import tr
from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import Link, Surface

WANTED = "¿"  # a draft's "?": the generator is to put a clue here. Some rules have a "?" of their own
GARDEN, FLOOR, DECK = "garden", "floor", "deck"


if TYPE_CHECKING:
    from towerweave.tower.model.rule import Rule


@dataclass(frozen=True)
class Pin:
    """What is fixed of a layer's place in the assembly."""

    position: int | None = None  # 1 is the lowest floor
    flipped: bool | None = None
    rotation: int | None = None


@dataclass(frozen=True)
class Clue:
    """A clue that can be taken away without losing any solution."""

    layer: str
    cells: tuple[Place, ...]
    mark: str

    def to_json(self) -> dict[str, Any]:
        return {"layer": self.layer, "cells": list(map(place_name, self.cells)), "mark": self.mark}


@dataclass(frozen=True)
class Layer:
    name: str
    rule: Rule
    surface: Surface
    clues: Rows  # as `Rule.read_clue` spells them; only the first slot of a merged cell has one
    visit_all: bool = False
    entrance: Place | None = None  # the garden's: a slot of its outermost ring
    pin: Pin = field(default_factory=Pin)
    is_picture: bool = False  # whether the generator must leave it as it is drawn
    tags: tuple[tuple[Place, str], ...] = ()  # small letters for an answer word; no clues, and in no file
    written_name: str = field(default="", compare=False)  # of a printed layer: its name in the file

    @property
    def around(self) -> int:
        """The length of the rim at which it meets a floor."""
        return self.surface.row_lengths[-1 if self.name == DECK else 0]

    @property
    def title(self) -> str:
        """Its name, for players. A printed floor that is named after its rule has the rule's title."""
        named = re.fullmatch(rf"{re.escape(self.rule.name)}(?:-(\w\w?))?", self.name)
        if named and self.written_name:
            return f"{tr(self.rule.title)} {named[1] or ''}".strip()
        return {GARDEN: tr("garden"), DECK: tr("deck")}.get(self.name, self.name)

    def clue(self, cell: Place) -> str:
        return self.clues[cell[0]][cell[1]]

    @cached_property
    def clued(self) -> Mapping[Place, str]:
        return {cell: clue for cell, clue in cells_of(self.clues) if clue not in (EMPTY, BLOCKED, WANTED)}

    @cached_property
    def cell_clues(self) -> Mapping[Place, Clue]:
        """Each cell's marks as one clue, which is how most rules can take them away."""
        return {cell: Clue(self.name, (cell,), mark) for cell, mark in self.clued.items()}

    def marked(self, mark: str) -> list[Place]:
        return [cell for cell, clue in self.clued.items() if mark in clue]

    @cached_property
    def wanted(self) -> tuple[Place, ...]:
        return tuple(cell for cell, clue in cells_of(self.clues) if clue == WANTED)

    @cached_property
    def blocked(self) -> frozenset[Place]:
        return frozenset(cell for cell, clue in cells_of(self.clues) if clue == BLOCKED)

    @cached_property
    def open_places(self) -> tuple[Place, ...]:
        return tuple(place for place in self.surface.places if place not in self.blocked)

    @cached_property
    def open_links(self) -> tuple[Link, ...]:
        return tuple(ends for ends in self.surface.links if self.blocked.isdisjoint(ends))

    @property
    def is_floor(self) -> bool:
        return self.name not in (GARDEN, DECK)

    @property
    def is_filled(self) -> bool:
        """Whether the path must visit every open cell."""
        return self.visit_all or self.rule.fills

    def with_clues(self, changes: Mapping[Place, str]) -> Layer:
        rows = enumerate(self.clues)
        clues = tuple(tuple(changes.get((r, c), clue) for c, clue in enumerate(row)) for r, row in rows)
        return replace(self, clues=clues)

    def keeping(self, clues: Container[object]) -> Layer:
        """With only these of its removable clues."""
        return self.rule.without(self, [clue for clue in self.rule.removable(self) if clue not in clues])

    def place_name(self, place: Place) -> str:
        """The name of a place on the path: a cell, or a point of the deck."""
        return "centre" if place == CENTRE and isinstance(self.surface, Deck) else place_name(place)

    def fault(self, code: str, cell: Place | None, message: str) -> Fault:
        return Fault(code, message, self.name, place_name(cell) if cell else "")
