"""A tower, and an answer to it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from towerweave.core.values import Answer, Puzzle
from towerweave.geometry.gridlines import CENTRE
from towerweave.geometry.places import place_name
from towerweave.geometry.stitching import Node
from towerweave.tower.model.layer import DECK, Layer

if TYPE_CHECKING:
    from towerweave.tower.model.facts import Fact

SUMMIT: Node = (DECK, CENTRE)


@dataclass(frozen=True, kw_only=True)
class Tower(Puzzle):
    kind: ClassVar[str] = "tower"
    garden: Layer
    floors: tuple[Layer, ...]  # in the file's order
    deck: Layer
    flips: bool = True
    intent: tuple[Fact, ...] = ()  # what the setter means; it is no clue, and players never see it
    tag_step: int = 0  # how players read the layers' `tags`, if they have any: see answer_word.py
    is_printed: bool = False  # whether it is in the frame in which guests get it, and not in its file's

    @property
    def around(self) -> int:
        return self.garden.surface.row_lengths[0]

    @cached_property
    def layers(self) -> Mapping[str, Layer]:
        return {layer.name: layer for layer in (self.garden, *self.floors, self.deck)}

    @property
    def start(self) -> Node:
        assert self.garden.entrance is not None
        return self.garden.name, self.garden.surface.cell_of(self.garden.entrance)

    def with_layers(self, *changed: Layer) -> Tower:
        """The tower with these in place of the layers of the same names."""
        garden, *floors, deck = {**self.layers, **{layer.name: layer for layer in changed}}.values()
        return replace(self, garden=garden, floors=tuple(floors), deck=deck)


@dataclass(frozen=True)
class Setting:
    """How one floor, or the deck, stands. Its first column is over tower column `rotation`."""

    layer: str
    flipped: bool = False
    rotation: int = 0


Assembly = tuple[Setting, ...]  # from the lowest floor up to the deck


@dataclass(frozen=True)
class TowerAnswer(Answer):
    assembly: Assembly
    path: tuple[Node, ...]
    branches: tuple[tuple[Node, ...], ...] = ()  # sorted
    words: tuple[tuple[str, tuple[str, ...]], ...] = ()  # sorted by floor name

    def to_json(self) -> dict[str, Any]:
        return {
            "assembly": assembly_json(self.assembly),
            "path": [node_name(node) for node in self.path],
            "branches": [[node_name(node) for node in branch] for branch in self.branches],
            "words": {floor: list(words) for floor, words in self.words},
        }


def assembly_json(assembly: Assembly) -> list[dict[str, Any]]:
    return [
        {
            "layer": each.layer,
            **({} if each.layer == DECK else {"flipped": each.flipped}),
            "rotation": each.rotation,
        }
        for each in assembly
    ]


def node_name(node: Node) -> str:
    return f"{node[0]}:{'centre' if node == SUMMIT else place_name(node[1])}"
