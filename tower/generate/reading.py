"""Reads a draft: a tower's file that may leave layers, regions and words to the generator."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from towerweave.files import limits
from towerweave.files.tables import Table
from towerweave.tower.file import around_of, check_layers, read_layer
from towerweave.tower.generate.drafts import USUAL_HEIGHT, Draft, blank_deck, blank_garden, with_floors
from towerweave.tower.layer import DECK, FLOOR, GARDEN
from towerweave.tower.model import Tower
from towerweave.tower.stretches import read_stretches


def read_draft(table: Table, added: Sequence[str], high: int | None, random: Random) -> Draft | None:
    """`added` are the rules of blank floors to add, which are `high`, or else as high as the draft's."""
    table.integer("format", limits.FORMAT, low=1, high=limits.FORMAT)
    if table.choice("kind", [Tower.kind]) is None:
        table.skip_rest()
        return None
    title, flips = table.text("title", ""), table.flag("flips", True)
    floor_tables = table.tables(FLOOR, required=False, most=limits.FLOORS)
    parts = [
        (table.table(GARDEN, required=False), GARDEN),
        *((each, FLOOR) for each in floor_tables),
        (table.table(DECK, required=False), DECK),
    ]
    read = [(each, read_layer(each, part, is_draft=True)) for each, part in parts if each]
    layers = [(each, layer) for each, layer in read if layer]
    check_layers(layers, len(floor_tables) + len(added), flips)
    stretches = {layer.name: read_stretches(each, layer) for each, layer in layers}
    if table.ok and not read:
        table.complain("the draft has no layer; give it a [[floor]], or generate without --from")
    elif table.ok and not (floor_tables or added):
        table.complain("a tower needs a floor; give the draft a [[floor]], or add some with --floors")
    if not table.ok or not all(each.ok for each, _ in read):
        return None

    named = {layer.name: layer for _, layer in layers}
    floors = tuple(layer for name, layer in named.items() if name not in (GARDEN, DECK))
    around, high = around_of(layers[0][1]), high or max((len(f.clues) for f in floors), default=USUAL_HEIGHT)
    garden, deck = (
        named.get(GARDEN) or blank_garden(around, high, random),
        named.get(DECK) or blank_deck(around, high),
    )
    tower = Tower(title=title, source=table.file, garden=garden, floors=floors, deck=deck, flips=flips)
    return with_floors(Draft(tower, stretches), high, added)
