"""Elbschiffer: every mark is visited. Seen from outside, the path turns right on x and left on +."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.tower.rules.toolkit import (
    BACK,
    HEADINGS,
    LEFT_OF,
    RIGHT_OF,
    Board,
    Fault,
    Layer,
    Literal,
    Net,
    PathTechnique,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Spot,
    Trail,
    Visits,
    Ways,
    glyphs,
    together,
)

TURNS = {"x": "right", "+": "left"}

TURN = PathTechnique(
    "elbschiffer/turn",
    1,
    5,
    "Turn on every mark",
    "The path turns on each mark, right on × and left on +. So one side of a mark settles the opposite "
    "side, and a direction settles the turn.",
    failure="The path could not make the right turn on the mark at {at}.",
)
TWO_MARKS = PathTechnique(
    "elbschiffer/two-marks",
    2,
    25,
    "Marks side by side",
    "A line between two neighbouring marks must suit both their turns. Try it each way, and try leaving it "
    "out.",
    failure="The marks at {at} could not both have their turns.",
)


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
            with net.under(layer.cell_clues[cell]):
                net.model.clause(net.used[cell])
                for came, goes in (RIGHT_OF if mark == "x" else LEFT_OF).items():
                    net.model.equal(net.came(cell, came), net.goes(cell, goes))

    def spots(self, board: Board) -> Iterator[Spot]:
        turns = {}
        for cell, clue in board.layer.cell_clues.items():
            board.give(clue, board.used[cell])
            turning = RIGHT_OF if clue.mark == "x" else LEFT_OF
            ways = [
                bits | one.into | other.out
                for one in board.sides[cell]
                for other, bits in board.passes[one].items()
                if other.heading == turning[BACK[one.heading]]
            ]
            turns[cell] = Ways(TURN, [cell], [clue], ways=ways)
        yield from turns.values()
        for a, b in board.layer.open_links:
            if a in turns and b in turns:
                yield together(TWO_MARKS, [turns[a], turns[b]], [a, b])

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.32) + glyphs.cross(0.19, 45 if clue == "x" else 0)


class ElbschifferRecipe(Recipe[Elbschiffer]):
    name = Elbschiffer.name
    blocking = 0.08
    symmetry = 0.8

    def can_hold_clue(self, net: Net, cell: Place) -> Literal:
        return net.model.all_of([net.used[cell], ~net.is_straight(cell)])

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """Few straight cells, as only a turn can carry a mark."""
        moves = ((net.came(cell, way), net.goes(cell, way)) for cell in net.used for way in HEADINGS)
        net.model.count(map(net.model.all_of, moves), 0, len(net.used) // 4)
