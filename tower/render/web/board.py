"""A tower for the board in the browser: each layer's drawing, and the steps that a pen can take."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from towerweave.drawing.notation import drawing_json, rounded, shapes_json
from towerweave.drawing.shapes import Role
from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.rings import Rings
from towerweave.geometry.surface import DOWN, UP, Polyline
from towerweave.geometry.unrolled import unrolled
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.drawing import layer_drawing

TOP, BOTTOM = "top", "bottom"


def tower_board(tower: Tower) -> dict[str, Any]:
    """assets/web/types.d.ts describes it."""
    return {
        "around": tower.around,
        "flips": tower.flips,
        "start": place_name(tower.start[1]),
        "layers": [{"title": layer.title, **_layer_data(layer)} for layer in tower.layers.values()],
    }


@lru_cache(maxsize=32)  # an edit in the studio changes one layer
def _layer_data(written: Layer) -> dict[str, Any]:
    layer = replace(written, surface=unrolled(written.surface))
    surface, rule, drawing = layer.surface, layer.rule, layer_drawing(layer, tag_scale=1.5)
    return {
        "name": layer.name,
        "hasTags": bool(layer.tags),
        "rows": len(surface.row_lengths),
        "pin": asdict(layer.pin),
        "drawing": drawing_json(
            replace(drawing, shapes=tuple(each for each in drawing.shapes if each.role != Role.CLUE))
        ),
        "clues": shapes_json(each for each in drawing.shapes if each.role == Role.CLUE),
        "round": drawing_json(layer_drawing(written)) if isinstance(surface, Rings) else None,
        "cells": [_cell_data(layer, slot) for slot in surface.slots],
        "points": list(_points(layer)),
        "steps": list(_steps(layer)),
        # Where the setter's own path crosses itself is a secret, so there it may cross anywhere.
        "crossings": sorted(map(place_name, layer.open_places if rule.is_vouched else rule.crossings(layer))),
        "hasBranches": rule.has_branches,
        "words": sorted(rule.keys().get("words", ())),
    }


def _cell_data(layer: Layer, slot: Place) -> dict[str, Any]:
    surface = layer.surface
    return {
        "name": place_name(surface.cell_of(slot)),
        "slot": place_name(slot),
        "at": rounded(surface.point(*surface.slot_middle(slot))),
        "width": round(surface.box.width / surface.row_lengths[slot[0]], 3),
        "clue": layer.clue(slot),
    }


def _points(layer: Layer) -> Iterator[dict[str, Any]]:
    """The deck's. Its centre stands at the top of each spoke."""
    if isinstance(deck := layer.surface, Deck):
        for point in deck.places[1:]:
            yield {"name": place_name(point), "at": rounded(deck.spot(point))}
        for point in deck.neighbours[CENTRE]:
            yield {"name": layer.place_name(CENTRE), "at": rounded(deck.route(CENTRE, point)[0][0])}


def _steps(layer: Layer) -> Iterator[dict[str, Any]]:
    """A step over a rim runs from a slot, which on a merged cell of the garden is not the cell's name."""
    surface = layer.surface
    for a, b in layer.open_links:
        yield _step(layer.place_name(a), layer.place_name(b), surface.route(a, b))
    rows = len(surface.row_lengths)
    for column in range(round(surface.box.width)):
        if layer.name == DECK:
            yield _step(place_name((rows, column)), BOTTOM, [(surface.spot((rows, column)),)])
            continue
        for rim, row, heading in ((TOP, 0, UP), (BOTTOM, rows - 1, DOWN))[: 1 if layer.name == GARDEN else 2]:
            if surface.cell_of(slot := (row, column)) not in layer.blocked:
                yield _step(place_name(slot), rim, [surface.way_out(slot, heading)])


def _step(a: str, b: str, ways: list[Polyline]) -> dict[str, Any]:
    return {"a": a, "b": b, "ways": [[rounded(point) for point in way] for way in ways]}
