"""The kinds of puzzle, each imported when it is first needed."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from towerweave.core.kind import Kind
from towerweave.core.values import Puzzle

# Each module has a `KIND`.
_FILE_KINDS = {
    "tower": "towerweave.tower.kind",
    "weave": "towerweave.weave.kind",
    "heartbreaker": "towerweave.placement.heartbreaker.kind",
    "tarot": "towerweave.placement.tarot.kind",
    "letters": "towerweave.placement.letters.kind",
}
_KINDS = _FILE_KINDS | {"flat": "towerweave.tower.flat.kind"}

FILE_KINDS = tuple(_FILE_KINDS)


def kind_named(name: str) -> Kind[Any, Any]:
    kind: Kind[Any, Any] = import_module(_KINDS[name]).KIND
    return kind


def kind_of(puzzle: Puzzle) -> Kind[Any, Any]:
    return kind_named(puzzle.kind)
