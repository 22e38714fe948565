"""Masyu: every pearl is visited. The path goes straight through a white one, and turns in the cell before
or after it. It turns on a black one, and goes straight through the cells before and after it. A neighbour
in another layer is not looked at: it counts as doing what the pearl needs.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

from towerweave.tower.rules.toolkit import (
    BACK,
    BROKEN,
    Board,
    Fault,
    Layer,
    Net,
    PathTechnique,
    Place,
    Polygon,
    Rule,
    Sample,
    Scan,
    Shape,
    Side,
    Sight,
    Spot,
    Trail,
    Ways,
    circle,
    glyphs,
    link,
    opposite,
    palette,
    together,
)

WHITE, BLACK = "o", "*"

WHITE_STRAIGHT = PathTechnique(
    "masyu/white",
    1,
    4,
    "Straight through white",
    "The path goes straight through a white pearl, so one line or closed side settles all four sides.",
    failure="The path could not go straight through the white pearl at {at}.",
)
BLACK_LEGS = PathTechnique(
    "masyu/black",
    1,
    5,
    "The legs of black",
    "The path turns on a black pearl, and each leg runs straight on through the next cell.",
    failure="The black pearl at {at} would have no room for its legs.",
)
BLACK_BY_WALL = PathTechnique(
    "masyu/black-by-wall",
    2,
    10,
    "Black by a wall",
    "Of each two opposite sides, a black pearl has a leg on just one. Where one has no room to run straight "
    "through the next cell, the leg goes the other way.",
    failure=BLACK_LEGS.failure,
)
WHITE_TURN = PathTechnique(
    "masyu/white-turn",
    2,
    10,
    "A turn beside white",
    "The path turns next to a white pearl. If it cannot on one side, it must on the other; if on neither, "
    "it passes the pearl crosswise.",
    failure="The path could not turn next to the white pearl at {at}.",
)
NEIGHBOURS = PathTechnique(
    "masyu/neighbours",
    2,
    20,
    "Pearls close together",
    "Pearls this close get in each other's way. Keep what holds however the path passes them all.",
    failure="The pearls at {at} could not all be kept.",
)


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
        model, straight = net.model, cache(net.is_straight)
        for cell, pearl in layer.clued.items():
            beside = [
                (net.edges[link(cell, move.other)], move.other) for move in net.arrivals[cell] if move.other
            ]
            with net.under(layer.cell_clues[cell]):
                if pearl == WHITE:
                    model.clause(straight(cell))
                    for (one, a), (other, b) in combinations(beside, 2):
                        model.clause(~one, ~other, ~straight(a), ~straight(b))
                else:
                    model.require([net.used[cell], ~straight(cell)])
                    for edge, neighbour in beside:
                        model.clause(~edge, straight(neighbour))

    def spots(self, board: Board) -> Iterator[Spot]:
        whole: dict[Place, Ways] = {}  # all that each pearl asks
        for cell, clue in board.layer.cell_clues.items():
            board.give(clue, board.used[cell])
            turns = [
                (one, other, bits)
                for one, other, bits in board.turns(cell)
                if (one.heading == BACK[other.heading]) == (clue.mark == WHITE)
            ]
            if clue.mark == WHITE:
                yield Ways(WHITE_STRAIGHT, [cell], [clue], ways=[bits for _, _, bits in turns])
                ways = [
                    bits | bend
                    for *sides, bits in turns
                    for side in sides
                    for bend in _beyond(board, side, False)
                ]
                whole[cell] = Ways(WHITE_TURN, [cell], [clue], ways=ways)
            else:
                ways = [
                    bits | a | b
                    for one, other, bits in turns
                    for a in _beyond(board, one, True)
                    for b in _beyond(board, other, True)
                ]
                whole[cell] = Ways(BLACK_BY_WALL, [cell], [clue], ways=ways)
                yield Scan(
                    BLACK_LEGS, [cell], [clue], whole[cell].scope, look=partial(_drawn_legs, board, cell)
                )
        yield from whole.values()
        for cell, spot in whole.items():
            near = [other for other in whole if other != cell and _are_close(board, cell, other)]
            for others in (*combinations((each for each in near if each > cell), 1), *combinations(near, 2)):
                yield together(NEIGHBOURS, [spot, *map(whole.__getitem__, others)], sorted([cell, *others]))

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.3) if clue == WHITE else [Polygon(circle((0, 0), 0.32), palette.INK)]


def _beyond(board: Board, side: Side, is_straight: bool) -> list[int]:
    """The ways for a line by this side to go straight through the next cell, or to turn there."""
    if side.back is None:
        return [0]
    onward = board.passes[side.back].items()
    return [bits for other, bits in onward if (other.heading == side.heading) == is_straight]


def _drawn_legs(board: Board, cell: Place, known: int) -> Sight:
    follows = 0
    for side in (side for side in board.sides[cell] if known & side.line):
        across = board.side(cell, BACK[side.heading])
        follows |= next(iter(_beyond(board, side, True)), BROKEN) | (across.cross if across else 0)
    return Sight(BROKEN if follows & opposite(known) else follows, [cell])


def _are_close(board: Board, a: Place, b: Place) -> bool:
    """Side by side, or corner to corner."""
    beside = board.layer.surface.neighbours
    return b in beside[a] or (a[0] != b[0] and a[1] != b[1] and not set(beside[a]).isdisjoint(beside[b]))
