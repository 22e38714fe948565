"""A tower in the viewer: turn a floor, flip it, or move it up and down the stack."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from towerweave.core.scenery import Scenery
from towerweave.core.workbench import MoveRefusedError, Outlook, PartMove, Showing, Workbench
from towerweave.files.tables import Table
from towerweave.solver.search import Search
from towerweave.tower.files.answers import assembly_data, read_pins
from towerweave.tower.model.assembly import completed, pinned, pins_of
from towerweave.tower.model.layer import DECK, Pin
from towerweave.tower.model.tower import Assembly, Tower, TowerAnswer, assembly_json
from towerweave.tower.render.scene.scenery import TowerScenery

_STEPS = {PartMove.LEFT: -1, PartMove.RIGHT: 1, PartMove.DOWN: -1, PartMove.UP: 1}


class TowerWorkbench(Workbench[Assembly, TowerAnswer]):
    move_help = MappingProxyType(
        {
            (PartMove.LEFT, PartMove.RIGHT): "turn it by a cell",
            (PartMove.UP, PartMove.DOWN): "move it in the stack",
            (PartMove.FLIP,): "flip it",
        }
    )
    has_path = can_unroll = True

    def __init__(self, tower: Tower) -> None:
        self._tower = tower
        self._scenery = TowerScenery(tower)

    def start(self) -> Assembly:
        return completed(self._tower, {})

    def layout_of(self, answer: TowerAnswer) -> Assembly:
        floors, around = {floor.name for floor in self._tower.floors}, self._tower.around
        listed = {each.layer: each for each in answer.assembly if each.layer in floors}
        pins = {
            each.layer: Pin(position, each.flipped, each.rotation % around)
            for position, each in enumerate(listed.values(), 1)
        }
        rotation = next((each.rotation for each in answer.assembly if each.layer == DECK), 0)
        return completed(self._tower, pins | {DECK: Pin(rotation=rotation % around)})

    def read_layout(self, text: str) -> Assembly:
        table = Table.from_data(assembly_data(self._tower, text), "--assembly")
        pins = read_pins(self._tower, table)
        table.finish()
        allowed = pinned(self._tower, pins)
        return completed(allowed, {}) if allowed else completed(self._tower, pins)

    def answer_data(self, layout: Assembly) -> dict[str, Any]:
        return {"assembly": assembly_json(layout), "path": []}

    def movable(self, layout: Assembly) -> Sequence[str]:
        return [setting.layer for setting in layout]

    def moved(self, layout: Assembly, part: str, move: PartMove) -> Assembly:
        settings, index = list(layout), self.movable(layout).index(part)
        setting = settings[index]
        if move in (PartMove.LEFT, PartMove.RIGHT):
            settings[index] = replace(
                setting, rotation=(setting.rotation + _STEPS[move]) % self._tower.around
            )
        elif part == DECK:
            raise MoveRefusedError("The deck only turns.")
        elif move is PartMove.FLIP:
            if not (self._tower.flips or setting.flipped):
                raise MoveRefusedError("The floors of this tower stay upright.")
            settings[index] = replace(setting, flipped=not setting.flipped)
        else:
            other = index + _STEPS[move]
            if other not in range(len(self._tower.floors)):
                raise MoveRefusedError(
                    f"{part} is the {'top' if move is PartMove.UP else 'lowest'} floor already."
                )
            settings[index], settings[other] = settings[other], setting
        if self._pinned(layout) and not self._pinned(tuple(settings)):
            raise MoveRefusedError("A pin in the puzzle's file forbids that move.")
        return tuple(settings)

    def outlook(self, layout: Assembly, search: Search) -> Outlook[TowerAnswer]:
        from towerweave.tower.solve.space import TowerSpace

        tower = self._pinned(layout)
        if tower is None:
            return Outlook(("Not allowed", "The puzzle's file pins a floor otherwise, or forbids flips."))
        answer = next(TowerSpace.of(tower, search).answers(search), None)
        if answer is None:
            return Outlook(("No path", "No path reaches the summit in this assembly."))
        return Outlook(("Solved", "A path reaches the summit in this assembly."), answer)

    def scenery(self, layout: Assembly, showing: Showing[TowerAnswer]) -> Scenery:
        return self._scenery.of(layout, showing)

    def _pinned(self, layout: Assembly) -> Tower | None:
        return pinned(self._tower, pins_of(layout))
