"""Masyu: every pearl is visited. The path goes straight through a white one, and turns in the cell before
or after it. It turns on a black one, and goes straight through the cells before and after it. A neighbour
in another layer is not looked at: it counts as doing what the pearl needs.
"""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.tower.rules.toolkit import (
    Fault,
    Layer,
    Net,
    Polygon,
    Rule,
    Sample,
    Shape,
    Trail,
    circle,
    glyphs,
    palette,
)

WHITE, BLACK = "o", "*"


class Masyu(Rule):
    name = "masyu"
    title = "Masyu"
    wording = (
        "The path visits every pearl. It goes straight through a white pearl, and turns in the cell before "
        "or after it. It turns on a black pearl, and goes straight through the cells before and after it."
    )
    on_a_floor = "A cell in another layer always counts as doing what the pearl needs."
    sample = Sample({"grid": ". . .\no . .\n. . *\n. . ."}, (3, 2), "^<<^^^")
    marks = (WHITE, BLACK)

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for cell in layer.clued:
            if cell not in trail.at:
                yield layer.fault("pearl-missed", cell, "the path misses this pearl")
        for visit in trail.visits:
            straight = [step.turn == "straight" for step in visit]
            for index, step in enumerate(visit):
                pearl = layer.clued.get(step.place)
                others = ((index + way) % len(visit) if trail.is_loop else index + way for way in (-1, 1))
                beside = [straight[other] for other in others if 0 <= other < len(visit)]
                if pearl == WHITE and not straight[index]:
                    yield layer.fault("pearl-turn", step.place, "the path turns on a white pearl")
                elif pearl == WHITE and beside == [True, True]:
                    yield layer.fault(
                        "pearl-beside", step.place, "the path has no turn next to a white pearl"
                    )
                elif pearl == BLACK and straight[index]:
                    yield layer.fault(
                        "pearl-turn", step.place, "the path goes straight through a black pearl"
                    )
                elif pearl == BLACK and not all(beside):
                    yield layer.fault("pearl-beside", step.place, "the path turns next to a black pearl")

    def constrain(self, layer: Layer, net: Net) -> None:
        model = net.model
        straight = {cell: net.is_straight(cell) for cell in net.used}
        for cell, pearl in layer.clued.items():
            # Whether the cell before, and the cell after, is on this floor and bends as the pearl does.
            alike = [
                model.any_of(
                    model.all_of(
                        [move.taken, straight[move.other] if pearl == WHITE else ~straight[move.other]]
                    )
                    for move in moves[cell]
                    if move.other is not None
                )
                for moves in (net.arrivals, net.departures)
            ]
            clue, beside = layer.cell_clues[cell], (cell, *layer.surface.neighbours[cell])
            if pearl == WHITE:
                with net.because("the path goes straight through the white pearl on {cell}", cell, clue=clue):
                    model.clause(straight[cell])
                with net.because(
                    "the path turns next to the white pearl on {cell}", cell, clue=clue, reach=beside
                ):
                    model.clause(~alike[0], ~alike[1])
            else:
                with net.because("the path turns on the black pearl on {cell}", cell, clue=clue):
                    model.require([net.used[cell], ~straight[cell]])
                with net.because(
                    "the path goes straight next to the black pearl on {cell}", cell, clue=clue, reach=beside
                ):
                    model.require([~alike[0], ~alike[1]])

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.3) if clue == WHITE else [Polygon(circle((0, 0), 0.32), palette.INK)]
