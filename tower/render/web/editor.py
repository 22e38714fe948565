"""What the studio needs to edit a tower, besides its board. All of it comes from what the rules declare."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from towerweave.drawing.notation import shapes_json
from towerweave.drawing.shapes import Frame, Role
from towerweave.files.grids import BLOCKED, EMPTY
from towerweave.geometry.grids import Grid
from towerweave.geometry.places import place_name
from towerweave.geometry.surface import DOWN, UP
from towerweave.tower.model.facts import BOTTOM, GOES, HEADING, TOP, Fact, rim_links
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, WANTED, Layer
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.drawing import layer_drawing
from towerweave.tower.render.web.board import tower_board
from towerweave.tower.rules import RULES
from towerweave.tower.rules.toolkit.regions import RegionRule


def tower_editor(tower: Tower) -> dict[str, Any]:
    """assets/web/types.d.ts describes it."""
    return {
        "board": tower_board(tower),
        "intent": _drawn_intent(tower),
        "forms": [_form(layer) for layer in tower.layers.values()],
        "floorRules": _rules_for(FLOOR),
    }


def _rules_for(part: str) -> list[tuple[str, str]]:
    return [(name, rule.title) for name, rule in RULES.items() if part in rule.layers]


def _form(layer: Layer) -> dict[str, Any]:
    rule, surface, part = layer.rule, layer.surface, layer.name if layer.name in (GARDEN, DECK) else FLOOR
    options = [{"key": "visit_all", "label": "The path visits every cell", "value": layer.visit_all}]
    options *= part == FLOOR and not rule.fills
    picture = "It is a picture: the generator adds no mark, and keeps it upright"
    options.append({"key": "picture", "label": picture, "value": layer.is_picture})
    for key, label in rule.options:
        default = getattr(type(rule)(), key)
        value = rule.keys().get(key) or (default if isinstance(default, bool | str) else [])
        options.append({"key": key, "label": label, "value": value})
    is_border = (
        rule.is_border
        if isinstance(rule, RegionRule)
        else lambda a, b: surface.cell_of(a) != surface.cell_of(b)
    )
    has_borders = part != FLOOR or isinstance(rule, RegionRule)
    marks = (*(rule.palette or rule.marks), *((EMPTY,) if part == DECK else (BLOCKED, EMPTY)))
    if (rule.palette or rule.marks) and not rule.read_clue("?"):
        marks = (*marks[:-1], WANTED, EMPTY)
    return {
        "rule": rule.name,
        "rules": _rules_for(part),
        "wording": rule.wording,
        "lengths": surface.row_lengths,
        "options": options,
        "marks": [{"mark": mark, "shapes": _marked_cell(rule.name, mark)} for mark in marks],
        "marksCombine": rule.marks_combine,
        "sides": [
            [place_name(a), place_name(b), is_border(a, b)] for a, b in surface.slot_links() if has_borders
        ],
    }


@lru_cache(maxsize=256)
def _marked_cell(rule: str, mark: str) -> list[dict[str, Any]]:
    """About the origin."""
    cell = Grid.of(1, 1)
    drawing = layer_drawing(Layer("", RULES[rule].blank(cell), cell, ((mark,),)), mark=False)
    return shapes_json(Frame((-0.5, -0.5)).put(each for each in drawing.shapes if each.role != Role.BORDER))


def _drawn_intent(tower: Tower) -> list[dict[str, Any]]:
    """The intent for the board, on which a heading from a `path` grid is the step that it means."""
    facts = []
    for fact in tower.intent:
        if fact.says == HEADING:
            layer, (place,) = tower.layers[fact.layer], fact.places
            ahead = [
                each
                for each in layer.surface.neighbours[place]
                if layer.surface.heading(place, each) == fact.value
            ]
            ahead += (
                rim
                for rim, slot in rim_links(layer)
                if slot == place and {UP: TOP, DOWN: BOTTOM}.get(fact.value) == rim
            )
            fact = Fact(fact.layer, GOES, True, (place, *ahead)) if len(ahead) == 1 else fact
        facts.append(fact)
    return [fact.to_json(tower.layers) for fact in facts]
