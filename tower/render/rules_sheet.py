"""A tower's rules for players: those of the whole tower, then those of the layers that it has.

Their order is fixed, so it says nothing of the floors'. Only the note "flips" tells of flipping, and what
belongs to one floor, such as its words, is a note of its own, which a setter's new wording does not displace.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from towerweave.core.paper import RuleNote
from towerweave.files.output import file_stems
from towerweave.files.prose import counted, listed, ordinal
from towerweave.tower.layer import DECK, GARDEN, Layer
from towerweave.tower.model import Tower
from towerweave.tower.regions import RegionRule
from towerweave.tower.render import sketches
from towerweave.tower.render.picture import sample_picture
from towerweave.tower.rule import Rule
from towerweave.tower.rules import RULES

_TOWER = (
    "Stack the floors in the middle of the garden, and put the deck on top. Their order, and how far each "
    "floor and the deck is turned, are for you to find. Cells line up from layer to layer; the dots on the "
    "deck's rim stand over the middles of the top floor's cells."
)
_FLAT = (
    "Each floor is a tube, cut open and printed twice: its two halves are the same cells. Lay the strips one "
    "above another and slide them. Left to right on a strip is anticlockwise in the garden and on the deck."
)
_FLIPS = "A floor may stand either way up, and its clues turn with it."
_FLIPPED_LETTERS = (
    " A letter counts however it lies, but an M or a W counts as it looks in the finished tower."
)
_UPRIGHT = "Every floor stands with its small blue diamond at the top."
_PATH = (
    "Draw one path from the triangle at the garden's edge to the centre of the deck. It steps between cells "
    "that share a side, also from one layer to the next; on the deck it follows the lines. It avoids dark "
    "cells, and uses no cell or dot twice unless a rule below allows that."
)
_CLIMB = (
    "The path may go back down, but never to two layers below the highest that it has reached. The garden "
    "and the deck count as layers. A visit is one unbroken stay in a floor or region, and a step between "
    "layers is a move straight up or down."
)
_REGIONS = "Thick lines divide a floor into regions. Each step across a thick line begins a new visit."
_WALLS = " That holds for a thick line inside a region too, though both its sides are the same region."
_PLACES = (
    "Hints name a cell by row and column: r2c3 is row 2, column 3. A part's blue diamond, its mark, is in "
    "r1c1. With that at the top left, rows count down and columns to the right. In the garden and on the "
    "deck, rows are rings from the middle out, and columns run anticlockwise, seen from above. A dot of the "
    "deck is named after the cell whose top left corner it is, seen from the rim. The rim is one more row, "
    "and the diamond near it marks its point 1."
)


def rule_notes(tower: Tower, flat: bool) -> tuple[RuleNote, ...]:
    places = RuleNote("places", "Naming places", _PLACES, sketches.named_places())
    word = [RuleNote("answer-word", "The word to call in", tower.tag_rule)] * bool(tower.tag_rule)
    return (*_tower_notes(tower, flat), *_layer_notes(tower), *word, places)


def _tower_notes(tower: Tower, flat: bool) -> Iterator[RuleNote]:
    yield RuleNote("tower", "Build the tower", _TOWER, sketches.loose_tower())
    if flat:
        yield RuleNote("flat", "The strips", _FLAT, sketches.slid_strips())
    if tower.flips:
        text = _FLIPS + _FLIPPED_LETTERS * any(floor.rule.has_words for floor in tower.floors)
        yield RuleNote("flips", "Which way up?", text, sketches.floors_standing(either_way=True))
    else:
        yield RuleNote(
            "upright", "This way up", _UPRIGHT, sketches.floors_standing(either_way=False), hints_at="flips"
        )
    layers = sorted(tower.layers.values(), key=lambda layer: layer.name)
    if pins := [text for layer in layers if (text := _pin_text(layer))]:
        yield RuleNote("pins", "What is given", "\n".join(pins))
    yield RuleNote("path", "Draw the path", _PATH, sketches.climbed_tower())
    yield RuleNote("climb", "Going back down", _CLIMB, sketches.going_back())
    if divided := [
        floor.rule
        for floor in tower.floors
        if isinstance(floor.rule, RegionRule) and not floor.rule.is_vouched
    ]:
        has_walls = any(rule.walls for rule in divided)
        yield RuleNote("regions", "Regions", _REGIONS + _WALLS * has_walls, sketches.regions(has_walls))


def _pin_text(layer: Layer) -> str:
    pin, facts = layer.pin, []
    if pin.position:
        facts.append(f"is {ordinal(pin.position)} from the bottom")
    if pin.flipped is not None:
        facts.append(f"has its blue diamond at the {'bottom' if pin.flipped else 'top'}")
    if pin.rotation is not None:
        diamond = "the diamond at its rim" if layer.name == DECK else "its diamond"
        apart = f"{counted(pin.rotation, 'cell')} anticlockwise from" if pin.rotation else "in line with"
        facts.append(f"has {diamond} {apart} the garden's{', seen from above' * bool(pin.rotation)}")
    return f"The {_called(layer)} {listed(facts)}." if facts else ""


def _layer_notes(tower: Tower) -> Iterator[RuleNote]:
    floors = sorted(tower.floors, key=lambda floor: floor.name)
    keys = dict(
        zip((floor.name for floor in floors), file_stems(f"floor-{f.name}" for f in floors), strict=True)
    )
    for rule in RULES.values():
        layers = [layer for layer in (tower.garden, *floors, tower.deck) if type(layer.rule) is rule]
        if layers and not rule.is_vouched:
            yield RuleNote(rule.name, _title(rule, layers), rule.wording, sample_picture(rule))
        for layer in layers:
            if extra := layer.rule.wording_for(layer).removeprefix(rule.wording).strip():
                yield RuleNote(keys.get(layer.name, layer.name), f"On the {_called(layer)}", extra)


def _title(rule: type[Rule], layers: Sequence[Layer]) -> str:
    if [layer.name for layer in layers] == [rule.name]:
        return rule.title
    return f"{rule.title}: {listed(map(_called, layers), most=len(layers))}"


def _called(layer: Layer) -> str:
    return layer.name if layer.name in (GARDEN, DECK) else f"floor “{layer.name}”"
