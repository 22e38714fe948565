"""Haisu: every cell is visited, and a cell with the number N is passed on the Nth visit to its region."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.tower.rules.toolkit import (
    FALSE,
    Fault,
    Layer,
    Net,
    NumberRule,
    RegionRule,
    Sample,
    Trail,
    number_visits,
    ordinal,
)


class Haisu(NumberRule, RegionRule):
    name = "haisu"
    title = "Haisu"
    wording = (
        "The path visits every cell. It passes a 1 on its first visit to that region, a 2 on its second, "
        "and so on."
    )
    on_a_floor = "Leaving the floor ends a visit."
    sample = Sample({"grid": ". 2 .\n. . 1\n1 . .", "regions": "a a b\na a b\na b b"}, (2, 0), ">>^^<v<^^")
    counts_visits = True
    made_key = "regions"

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for _, nth, visit in self.numbered_region_visits(trail):
            for step in visit:
                if int(layer.clued.get(step.place, nth)) != nth:
                    message = f"the path passes this {layer.clue(step.place)} on its {ordinal(nth)} visit"
                    yield layer.fault("wrong-visit", step.place, message)

    def constrain(self, layer: Layer, net: Net) -> None:
        for cells in self.open_regions(net).values():
            clues = [layer.cell_clues[cell] for cell in cells if cell in layer.clued]
            if not clues:
                continue
            # The last number stands for every later visit too, and no clue has it.
            most = min(len(cells), max(int(clue.mark) for clue in clues)) + 1
            with net.because("the visits to the region of {cell} are counted in turn", *cells, level=2):
                visit = {cell: net.model.new_choice(range(1, most + 1)) for cell in cells}
                number_visits(net, visit, most, self.is_border)
            for clue in clues:
                (cell,), number = clue.cells, int(clue.mark)
                wording = "the path passes {cell} on visit {number} to that region"
                with net.because(wording, cell, clue=clue, level=2, reach=cells, number=number):
                    net.model.clause(visit[cell][number] if 0 < number < most else FALSE)
