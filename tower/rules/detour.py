"""Detour: every cell is visited, and a number counts the cells of its region in which the path turns."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.tower.rules.toolkit import (
    Fault,
    Layer,
    Net,
    NumberRule,
    Recipe,
    RegionRule,
    Sample,
    Trail,
    counted,
)


class Detour(NumberRule, RegionRule):
    name = "detour"
    title = "Detour"
    wording = "The path visits every cell. A number says how many times the path turns in its region."
    on_a_floor = (
        "The turns of all visits count together, and a step to another layer goes straight up or down."
    )
    sample = Sample({"grid": "2 . 2\n. . .\n. 2 .", "regions": "a a b\na a b\nc c c"}, (2, 0), ">>^<<^>>^")
    made_key = "regions"

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for cell, number in layer.clued.items():
            turns = sum(
                step.turn != "straight" and self.label(step.place) == self.label(cell) for step in trail.steps
            )
            if turns != int(number):
                yield layer.fault(
                    "turn-count",
                    cell,
                    f"the path makes {counted(turns, 'turn')} in this region, not {number}",
                )

    def constrain(self, layer: Layer, net: Net) -> None:
        regions = self.open_regions(net)
        for cell, clue in layer.cell_clues.items():
            cells, number = regions[self.label(cell)], int(clue.mark)
            wording = "the count of turns in the region of {cell} is {number}"
            with net.because(wording, *dict.fromkeys((cell, *cells)), clue=clue, level=2, number=number):
                net.model.count((~net.is_straight(each) for each in cells), number, number)


class DetourRecipe(Recipe[Detour]):
    name = Detour.name
    region_size = 3
    has_one_clue_a_region = True
