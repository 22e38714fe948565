"""Writes a tower's file."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from towerweave.core.values import heading_data
from towerweave.files.grids import EMPTY, grid_text
from towerweave.files.syntax import parse_toml
from towerweave.files.toml_editor import edited_text, typed_data
from towerweave.files.toml_writer import puzzle_text
from towerweave.geometry.rings import Rings
from towerweave.tower.files.intent import INTENT_KEY, PATH_KEY, intent_table, path_grid
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, Layer
from towerweave.tower.model.tower import Tower


def tower_text(tower: Tower, comment: str = "") -> str:
    return puzzle_text(tower.kind, tower_data(tower), comment)


def rewritten_text(text: str, before: Tower, after: Tower) -> str:
    """The text that was read as `before`, changed to hold `after`. Each layer keeps its comments."""
    typed, meant = typed_data(parse_toml(text, "")), tower_data(before)

    def old_table(table: dict[str, Any], meaning: dict[str, Any]) -> dict[str, Any]:
        """A key that only states its default is not listed, and so is left where it is."""
        kept = {key: table[key] for key in table if meaning.get(key) is not None or key == PATH_KEY}
        return kept | {"name": meaning.get("name")}

    old = {key: typed.get(key) for key in meant}
    old |= {key: old_table(typed[key], meant[key]) for key in (GARDEN, DECK) if key in typed}
    old[FLOOR] = list(map(old_table, typed.get(FLOOR, ()), meant[FLOOR]))
    return edited_text(text, old, tower_data(after))


def tower_data(tower: Tower) -> dict[str, Any]:
    return {
        **heading_data(tower),
        "flips": tower.flips,
        GARDEN: _table(tower, tower.garden),
        FLOOR: [{"name": floor.name, **_table(tower, floor)} for floor in tower.floors],
        DECK: _table(tower, tower.deck),
        INTENT_KEY: intent_table(tower),
    }


def _table(tower: Tower, layer: Layer) -> dict[str, Any]:
    table = layer_table(layer)
    return {**table, PATH_KEY: table.get(PATH_KEY) or path_grid(layer, tower.intent)}


def layer_table(layer: Layer) -> dict[str, Any]:
    labels = layer.surface.labels if isinstance(layer.surface, Rings) else ()
    return {
        "rule": layer.rule.name,
        "entrance": layer.entrance[1] + 1 if layer.entrance else None,
        **asdict(layer.pin),
        "visit_all": layer.visit_all or None,
        "picture": layer.is_picture or None,
        "grid": grid_text(layer.with_clues(dict.fromkeys(layer.wanted, "?")).clues),
        "shapes": grid_text([[label or EMPTY for label in row] for row in labels]) if labels else None,
        **layer.rule.keys(),
    }
