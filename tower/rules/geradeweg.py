"""Geradeweg: every circle is visited. Each straight line of the path that passes or ends on a circle is as
many steps long as its number; on a `?` they are equally long. A step over a rim is no part of a line.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise, product

from towerweave.tower.rules.toolkit import (
    BACK,
    FALSE,
    SOME,
    TRUE,
    Board,
    Fault,
    Frame,
    Layer,
    Literal,
    Net,
    NumberRule,
    PathTechnique,
    Place,
    Sample,
    Shape,
    Side,
    Spot,
    Trail,
    Ways,
    counted,
    glyphs,
    link,
    opposite,
)

ANY = "?"

ROOM = PathTechnique(
    "geradeweg/room",
    2,
    15,
    "Room for the lines",
    "The lines at a circle need just their length. Keep what the few ways to fit them share.",
    failure="The lines at the circle {at} could not have their length.",
)
NO_ROOM = PathTechnique(
    "geradeweg/no-room",
    3,
    30,
    "No room that way",
    "However the lines at a circle are fitted, they need just their length, and that settles some steps "
    "near it.",
    failure=ROOM.failure,
)


class Geradeweg(NumberRule):
    name = "geradeweg"
    title = "Geradeweg"
    wording = (
        "The path visits every circle. Each straight line of the path that passes a circle, or ends on it, "
        "is as many steps long as the circle's number. On a circle with no number they are equally long."
    )
    on_a_floor = "A step to another layer is no part of any line: a line ends in the last cell of the floor."
    sample = Sample({"grid": ". 1 .\n. . .\n2 . ."}, (2, 0), ">>^^<^")
    palette = (*"123456789", ANY)

    def read_clue(self, typed: str) -> str | None:
        return ANY if typed.lower() in (ANY, "o") else super().read_clue(typed)

    def clue_help(self) -> str:
        return "a number, ?, or"

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        lines = list(_straight_lines(trail))
        for cell, clue in layer.clued.items():
            lengths = sorted({len(line) - 1 for line in lines if cell in line})
            if cell not in trail.at:
                yield layer.fault("circle-missed", cell, "the path misses this circle")
            elif clue == ANY and len(lengths) > 1:
                yield layer.fault(
                    "line-length", cell, f"the lines here are {lengths[0]} and {lengths[1]} steps long"
                )
            elif clue != ANY and (wrong := next((each for each in lengths if each != int(clue)), 0)):
                yield layer.fault(
                    "line-length", cell, f"a line here is {counted(wrong, 'step')} long, not {clue}"
                )

    def constrain(self, layer: Layer, net: Net) -> None:
        model = net.model
        for cell, clue in layer.cell_clues.items():
            level, upright = (_lengths(layer, net, cell, way) for way in ">v")
            with net.under(clue):
                model.clause(net.used[cell])
                if clue.mark == ANY:
                    for length, on in level.items():
                        model.clause(~on if length else TRUE, upright[0], upright.get(length, FALSE))
                    continue
                if len(layer.clues) > 1:  # a lower floor can be crossed with no line at all
                    model.clause(~level[0], ~upright[0])
                for lengths in (level, upright):
                    model.clause(lengths[0], lengths.get(int(clue.mark), FALSE))

    def spots(self, board: Board) -> Iterator[Spot]:
        for cell, clue in board.layer.cell_clues.items():
            board.give(clue, board.used[cell])
            ways = []
            for one, other, bits in board.turns(cell):
                for (first, a), (second, b) in product(_arms(board, one), _arms(board, other)):
                    lengths = (
                        {first + second} if one.heading == BACK[other.heading] else {first, second}
                    ) - {0}
                    if (
                        len(lengths) < 2
                        and (clue.mark == ANY or lengths <= {int(clue.mark)})
                        and not a & opposite(b)
                    ):
                        ways.append(bits | a | b)
            yield Ways(ROOM, [cell], [clue], ways=ways, shown=board.lines, most=SOME)
            yield Ways(NO_ROOM, [cell], [clue], ways=ways)

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.38) + ([] if clue == ANY else Frame(scale=0.75).put(glyphs.number(clue)))


def _straight_lines(trail: Trail) -> Iterator[list[Place]]:
    """For the checker: the cells of each."""
    for visit in trail.visits:
        steps = list(visit)
        if trail.is_loop:  # from a corner round to the same
            corner = next((index for index, step in enumerate(steps) if step.turn != "straight"), 0)
            steps = steps[corner:] + steps[: corner + 1]
        for _, pairs in groupby(pairwise(steps), key=lambda pair: pair[0].goes):
            yield list(dict.fromkeys(step.place for pair in pairs for step in pair))


def _lengths(layer: Layer, net: Net, cell: Place, way: str) -> dict[int, Literal]:
    """For the solver: whether the line through a cell along one axis has each length; 0 if there is none."""
    model, arms = net.model, []
    for heading in (way, BACK[way]):
        reaches = [TRUE]
        for a, b in pairwise((cell, *layer.surface.ray(cell, heading))):
            reaches.append(model.all_of([reaches[-1], net.edges.get(link(a, b), FALSE)]))
        arms.append([model.all_of([near, ~far]) for near, far in pairwise([*reaches, FALSE])])
    ways: dict[int, list[Literal]] = {}
    for (one, first), (other, second) in product(*map(enumerate, arms)):
        ways.setdefault(one + other, []).append(model.all_of([first, second]))
    return {length: model.any_of(options) for length, options in ways.items()}


def _arms(board: Board, side: Side) -> Iterator[tuple[int, int]]:
    """For a technique: each length that the straight line by this side can have, and what that says."""
    start, length, bits = side.place, 0, 0
    while side.back and side.back.place != start:
        length, onward = length + 1, board.side(side.back.place, side.heading)
        bits |= side.line
        yield length, bits | (onward.cross if onward and onward.back else 0)
        if onward is None:
            return
        side = onward
    if not length:
        yield 0, 0
