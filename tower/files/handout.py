"""A tower as guests get it, and conversions to and from its file."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from towerweave.core.handout import Handout
from towerweave.files.errors import InputError, Problem
from towerweave.files.tables import Table
from towerweave.tower.files.answers import (
    assembly_data,
    entries_text,
    read_assembly,
    read_facts,
    read_partial,
    reframed_entry,
)
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.facts import RIM_NAMES
from towerweave.tower.model.frames import Reframing
from towerweave.tower.model.printed import printed_tower, printing_of
from towerweave.tower.model.tower import Setting, Tower, TowerAnswer


@dataclass(frozen=True)
class TowerHandout(Handout[Tower, TowerAnswer]):
    printing: Reframing

    def printed_name(self, part: str) -> str:
        return self.printing.name(part)

    def printed_answer(self, answer: TowerAnswer) -> TowerAnswer:
        return _carried_over(self.printing, answer)

    def written_answer(self, answer: TowerAnswer) -> TowerAnswer:
        return _carried_over(self.printing.undone, answer)

    def printed_partial(self, table: Table) -> Table:
        facts = self.printing.facts(table.read(lambda each: read_partial(self.written, each)))
        return Table.from_data({"facts": [fact.to_json(self.puzzle.layers) for fact in facts]}, table.file)

    def written_data(self, data: dict[str, Any]) -> dict[str, Any]:
        return data | {"assembly": [reframed_entry(self.printing.undone, each) for each in data["assembly"]]}

    def written_game(self, game: Table) -> Table:
        back = self.printing.undone
        assembly, facts = read_assembly(self.puzzle, game), read_facts(self.puzzle, game)
        game.skip_rest()
        game.finish()
        data = {
            "assembly": [vars(back.setting(each)) for each in assembly],
            "facts": [fact.to_json(self.written.layers) for fact in back.facts(facts)],
        }
        return Table.from_data(data, game.file)

    def game_map(self) -> dict[str, Any]:
        """For each layer: how it stands where it stood at rotation 0, upright and flipped; and its places."""
        printing = self.printing
        return {
            name: {
                "stands": [vars(printing.setting(Setting(name, flipped))) for flipped in (False, True)],
                "places": {
                    RIM_NAMES.get(place) or layer.place_name(place): RIM_NAMES.get(to) or layer.place_name(to)
                    for place in (*layer.surface.slots, *layer.surface.neighbours, *RIM_NAMES)
                    for to in [printing.slot(name, place)]
                },
            }
            for name, layer in sorted(self.written.layers.items())
        }

    def printed_assembly(self, text: str) -> str:
        entries = assembly_data(self.written, text)["assembly"]
        return entries_text(reframed_entry(self.printing, entry) for entry in entries)


def tower_handout(tower: Tower) -> Handout[Tower, TowerAnswer]:
    if tower.is_printed:
        return Handout(tower, tower)
    printing = printing_of(tower)
    return TowerHandout(printed_tower(printing), tower, printing)


def _carried_over(reframing: Reframing, answer: TowerAnswer) -> TowerAnswer:
    """Refuses a plug-in rule that breaks when its floor is written another way."""
    moved = reframing.answer(answer)
    if (faults := tower_faults(reframing.after, moved)) and not tower_faults(reframing.before, answer):
        cause = "its rule changes when the floor is turned; give the rule `turned_clue` and `moved`"
        raise InputError(Problem(cause, reframing.before.source, part=faults[0].layer))
    return moved
