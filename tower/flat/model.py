"""A flat puzzle and its answer."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

from towerweave.core.values import Answer, Puzzle
from towerweave.core.word_code import NO_WORD, WordCode
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import Heading, Link, link
from towerweave.tower.model.layer import Layer

GRID = "grid"  # the name of the one layer


@dataclass(frozen=True)
class End:
    """Where a path starts or stops. It has a `side` if the path crosses the grid's rim there."""

    cell: Place
    side: Heading | None = None


@dataclass(frozen=True, kw_only=True)
class FlatPuzzle(Puzzle):
    kind: ClassVar[str] = "flat"

    layer: Layer
    ends: tuple[End, End] | None = None  # the start and the goal; a loop has none
    hidden: tuple[Place, ...] = ()  # cells whose clue shows as "?", and so says nothing
    word_code: WordCode = NO_WORD

    @property
    def noun(self) -> str:
        return "path" if self.ends else "loop"


@dataclass(frozen=True)
class FlatAnswer(Answer):
    path: tuple[Place, ...]  # a loop has its first point again at the end

    @property
    def links(self) -> list[Link]:
        return [link(a, b) for a, b in pairwise(self.path)]

    def to_json(self) -> dict[str, Any]:
        return {"path": [f"{GRID}:{place_name(place)}" for place in self.path]}
