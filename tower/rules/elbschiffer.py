"""Elbschiffer: every mark is visited. Seen from outside, the path turns right on x and left on +."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.tower.rules.toolkit import (
    HEADINGS,
    LEFT_OF,
    RIGHT_OF,
    Fault,
    Layer,
    Net,
    Recipe,
    Rule,
    Sample,
    Shape,
    Trail,
    Visits,
    glyphs,
)

TURNS = {"x": "right", "+": "left"}


class Elbschiffer(Rule):
    name = "elbschiffer"
    title = "Elbschiffer"
    wording = (
        "The path visits every circle. It turns right on a circle with × and left on a circle with +. "
        "It may turn in other cells too."
    )
    sample = Sample({"grid": ". . .\nx . +\n. . ."}, (2, 0), "^>>^^")
    marks = tuple(TURNS)

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for cell, mark in layer.clued.items():
            if cell not in trail.at:
                yield layer.fault("mark-missed", cell, f"the path misses this {mark}")
            elif (turn := trail.at[cell].turn) != TURNS[mark]:
                yield layer.fault(
                    "wrong-turn", cell, f"the path goes {turn} on {mark}, and must turn {TURNS[mark]}"
                )

    def constrain(self, layer: Layer, net: Net) -> None:
        for cell, mark in layer.clued.items():
            wording = "the path turns right on {cell}" if mark == "x" else "the path turns left on {cell}"
            with net.because(wording, cell, clue=layer.cell_clues[cell]):
                net.model.clause(net.used[cell])
                for came, goes in (RIGHT_OF if mark == "x" else LEFT_OF).items():
                    net.model.equal(net.came(cell, came), net.goes(cell, goes))

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.32) + glyphs.cross(0.19, 45 if clue == "x" else 0)


class ElbschifferRecipe(Recipe[Elbschiffer]):
    name = Elbschiffer.name

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """Few straight cells, as only a turn can carry a mark."""
        moves = ((net.came(cell, way), net.goes(cell, way)) for cell in net.used for way in HEADINGS)
        net.model.count(map(net.model.all_of, moves), 0, len(net.used) // 4)
