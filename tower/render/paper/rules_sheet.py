"""A tower's rules for players: those of the whole tower, then those of the layers that it has.

Their order is fixed, so it says nothing of the floors'. Only the note "flips" tells of flipping, and what
belongs to one floor, such as its words, is a note of its own, which a setter's new wording does not displace.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from towerweave.core.paper import RuleNote
from towerweave.files.language import counted, listed, marked, ordinal, tr
from towerweave.files.output import file_stems
from towerweave.tower.model.answer_word import tag_rule
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.paper import sketches
from towerweave.tower.render.picture import sample_picture
from towerweave.tower.rules import RULES
from towerweave.tower.rules.toolkit.regions import RegionRule

_TOWER = marked(
    "Stack the floors in the middle of the garden, and put the deck on top. Their "
    "order, and how far each floor and the deck is turned, are for you to find. "
    "Cells line up from layer to layer; the dots on the deck's rim stand over the "
    "middles of the top floor's cells."
)
_FLAT = marked(
    "Each floor is a tube, cut open and printed twice: its two halves are the same "
    "cells. Lay the strips one above another and slide them. Left to right on a "
    "strip is anticlockwise in the garden and on the deck."
)
_FLIPS = marked("A floor may stand either way up, and its clues turn with it.")
_FLIPPED_LETTERS = marked(
    " A letter counts however it lies, but an M or a W counts as it looks in the finished tower."
)
_UPRIGHT = marked("Every floor stands with its small blue diamond at the top.")
_PATH = marked(
    "Draw one path from the triangle at the garden's edge to the centre of the "
    "deck. It steps between cells that share a side, also from one layer to the "
    "next; on the deck it follows the lines. It avoids dark cells, and uses no cell "
    "or dot twice unless a rule below allows that."
)
_CLIMB = marked(
    "The path may go back down, but never to two layers below the highest that it "
    "has reached. The garden and the deck count as layers. A visit is one unbroken "
    "stay in a floor or region, and a step between layers is a move straight up or "
    "down."
)
_REGIONS = marked(
    "Thick lines divide a floor into regions. Each step across a thick line begins a new visit."
)
_WALLS = marked(
    " That holds for a thick line inside a region too, though both its sides are the same region."
)
_PLACES = marked(
    "Hints name a cell by row and column: r2c3 is row 2, column 3. A part's blue "
    "diamond is in r1c1, at the top left as the part is printed. Rows count down "
    "from there, and columns to the right. In the garden and on the deck, rows are rings from the "
    "middle out, and columns run anticlockwise, seen from above. A dot of the deck "
    "is named after the cell whose top left corner it is, seen from the rim. The "
    "rim is one more row, and the diamond near it marks its point 1."
)


def rule_notes(tower: Tower, flat: bool) -> tuple[RuleNote, ...]:
    places = RuleNote("places", tr("Naming places"), tr(_PLACES), sketches.named_places())
    notes = [*_tower_notes(tower, flat), *_layer_notes(tower)]
    if tower.tag_step:
        notes.append(RuleNote("answer-word", tr("The word to call in"), tag_rule(tower), sketches.tags()))
    return (*notes, places)


def _tower_notes(tower: Tower, flat: bool) -> Iterator[RuleNote]:
    yield RuleNote("tower", tr("Build the tower"), tr(_TOWER), sketches.loose_tower())
    if flat:
        yield RuleNote("flat", tr("The strips"), tr(_FLAT), sketches.slid_strips())
    if tower.flips:
        text = tr(_FLIPS)
        if any(floor.rule.has_words for floor in tower.floors):
            text += tr(_FLIPPED_LETTERS)
        yield RuleNote("flips", tr("Which way up?"), text, sketches.floors_standing(either_way=True))
    else:
        yield RuleNote(
            "upright",
            tr("This way up"),
            tr(_UPRIGHT),
            sketches.floors_standing(either_way=False),
            hints_at="flips",
        )
    layers = sorted(tower.layers.values(), key=lambda layer: layer.name)
    if pins := [text for layer in layers if (text := _pin_text(layer))]:
        yield RuleNote("pins", tr("What is given"), "\n".join(pins))
    yield RuleNote("path", tr("Draw the path"), tr(_PATH), sketches.climbed_tower())
    yield RuleNote("climb", tr("Going back down"), tr(_CLIMB), sketches.going_back())
    if divided := {
        floor.name: floor.rule
        for floor in tower.floors
        if isinstance(floor.rule, RegionRule) and not floor.rule.is_vouched
    }:
        has_walls = any(rule.walls for rule in divided.values())
        text = tr(_REGIONS) + (tr(_WALLS) if has_walls else "")
        yield RuleNote("regions", tr("Regions"), text, sketches.regions(has_walls), parts=tuple(divided))


def _pin_text(layer: Layer) -> str:
    pin, facts = layer.pin, []
    if pin.position:
        facts.append(tr("is {nth} from the bottom", nth=ordinal(pin.position)))
    if pin.flipped is not None:
        facts.append(
            tr("has its blue diamond at the {words}", words=tr("bottom") if pin.flipped else tr("top"))
        )
    if pin.rotation is not None:
        diamond = tr("the diamond at its rim") if layer.name == DECK else tr("its diamond")
        apart = (
            tr("{count} anticlockwise from", count=counted(pin.rotation, "cell"))
            if pin.rotation
            else tr("in line with")
        )
        facts.append(
            tr(
                "has {diamond} {apart} the garden's{words}",
                diamond=diamond,
                apart=apart,
                words=tr(", seen from above") if pin.rotation else "",
            )
        )
    return tr("The {layer} {list}.", layer=_called(layer), list=listed(facts)) if facts else ""


def _layer_notes(tower: Tower) -> Iterator[RuleNote]:
    floors = sorted(tower.floors, key=lambda floor: floor.name)
    written = sorted((floor.written_name or floor.name, floor.name) for floor in floors)
    stems = file_stems(f"floor-{name}" for name, _ in written)
    keys = {name: stem for (_, name), stem in zip(written, stems, strict=True)}
    for rule in RULES.values():
        layers = [layer for layer in (tower.garden, *floors, tower.deck) if type(layer.rule) is rule]
        if layers and not rule.is_vouched:
            names, title = tuple(layer.name for layer in layers), _title(rule, layers)
            yield RuleNote(rule.name, title, tr(rule.wording), sample_picture(rule), parts=names)
        for layer in layers:
            if extra := layer.rule.wording_for(layer).removeprefix(tr(rule.wording)).strip():
                title = tr("On the {layer}", layer=_called(layer))
                yield RuleNote(keys.get(layer.name, layer.name), title, extra, parts=(layer.name,))


def _title(rule: type[Rule], layers: Sequence[Layer]) -> str:
    if [layer.name for layer in layers] == [rule.name]:
        return tr(rule.title)
    return f"{tr(rule.title)}: {listed(map(_called, layers), most=len(layers))}"


def _called(layer: Layer) -> str:
    return layer.title if layer.name in (GARDEN, DECK) else tr("floor “{name}”", name=layer.title)
