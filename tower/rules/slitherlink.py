"""Slitherlink: the path runs along gridlines, and uses as many of a cell's segments as its number says."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise
from random import Random

from towerweave.tower.rules.toolkit import (
    DECK,
    ONWARD,
    TRUE,
    Board,
    Fault,
    Gridlines,
    Layer,
    Link,
    Literal,
    Net,
    NumberRule,
    PathTechnique,
    Place,
    Recipe,
    Sample,
    Shape,
    Spot,
    Table,
    Trail,
    Ways,
    counted,
    glyphs,
    link,
    opposite,
    together,
)

COUNT = PathTechnique(
    "slitherlink/count",
    1,
    4,
    "Count the sides",
    "A number that has all its lines has no more, and one with just enough sides left uses them all.",
    failure="The number at {at} would get the wrong count of lines.",
)
CLOSED_CORNER = PathTechnique(
    "slitherlink/closed-corner",
    2,
    12,
    "A closed corner",
    "At a corner with no other way out, a cell uses both sides or neither. Its number leaves only one of "
    "these.",
)
LINE_IN = PathTechnique(
    "slitherlink/line-into-corner",
    2,
    15,
    "A line into a corner",
    "A line that reaches a cell's corner takes at most one of the two sides there, and just one if it has "
    "no other way. Count what the other sides must then do.",
)
LINE_OUT = PathTechnique(
    "slitherlink/line-out-of-corner",
    2,
    15,
    "A line out of a corner",
    "Count how many of the two sides at a corner the number can use. With one, a line leaves that corner; "
    "with two, none does.",
)
CORNERS = PathTechnique(
    "slitherlink/all-corners",
    2,
    25,
    "All round a number",
    "Few ways round this number leave no line stuck or forked at its corners. Keep what they share.",
)
THREES = PathTechnique(
    "slitherlink/threes",
    2,
    10,
    "Two nearly full cells",
    "Two cells that touch, and each lack just one side, such as two 3s, leave out sides where they meet or "
    "next to it. Their far sides are lines.",
)
TWO_NUMBERS = PathTechnique(
    "slitherlink/two-numbers",
    2,
    30,
    "Two numbers together",
    "Where two numbers touch, the lines of one decide what the other may do at the corners that they share.",
    failure="The numbers at {at} could not both be kept.",
)


class Slitherlink(NumberRule):
    name = "slitherlink"
    title = "Slitherlink"
    palette = tuple("012345")
    wording = (
        "The path runs along the lines, from dot to dot. A number says how many of the segments round its "
        "cell the path uses. Not all cells have four."
    )
    sample = Sample({"grid": "1 3 1\n2 . 0\n2 0 ."}, (3, 0), "^>^^>v^")
    layers = (DECK,)

    def review(self, layer: Layer, table: Table) -> None:
        for cell, number in layer.clued.items():
            if int(number) > (sides := len(sides_of(layer, cell))):
                table.warn(
                    f"this {number} has only {sides} segments, so there can be no solution", "grid", cell
                )

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        used = segments(trail)
        for cell, number in layer.clued.items():
            if (count := len(used.intersection(sides_of(layer, cell)))) != int(number):
                message = f"the path uses {counted(count, 'segment')} of this cell, not {number}"
                yield layer.fault("segment-count", cell, message)

    def constrain(self, layer: Layer, net: Net) -> None:
        for cell, number in layer.clued.items():
            with net.under(layer.cell_clues[cell]):
                net.model.count((net.edges[side] for side in sides_of(layer, cell)), int(number), int(number))

    def spots(self, board: Board) -> Iterator[Spot]:
        layer, counts, corners = board.layer, {}, {}
        steps = {link(side.place, side.back.place): side for side in board.steps if side.back}
        dots = {
            dot: Ways(ONWARD, ways=[board.unused(dot), *(bits for _, _, bits in board.turns(dot))])
            for dot in board.sides
        }
        for cell, clue in layer.cell_clues.items():
            sides = [steps[ends] for ends in sides_of(layer, cell)]
            lines = sum(side.line for side in sides)
            chosen = (sum(side.line for side in each) for each in combinations(sides, int(clue.mark)))
            counts[cell] = Ways(
                COUNT, [cell], [clue], ways=[each | opposite(lines & ~each) for each in chosen]
            )
            corners[cell] = dict.fromkeys(dot for ends in sides_of(layer, cell) for dot in ends)
            yield counts[cell]
            for dot in corners[cell]:
                outer = sum(side.line for side in board.sides[dot]) & ~lines
                for technique in CLOSED_CORNER, LINE_IN, LINE_OUT:
                    when = partial(_is_corner, technique, outer)
                    yield together(technique, [counts[cell], dots[dot]], [cell], when, [dot])
            yield together(
                CORNERS, [counts[cell], *map(dots.__getitem__, corners[cell])], [cell], cases=lines
            )
        for a, b in combinations(counts, 2):
            if shared := [dots[dot] for dot in corners[a] if dot in corners[b]]:
                are_full = all(int(layer.clue(cell)) == len(corners[cell]) - 1 for cell in (a, b))
                yield together(THREES if are_full else TWO_NUMBERS, [counts[a], *shared, counts[b]], [a, b])

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)


def segments(trail: Trail) -> set[Link]:
    return {link(a.place, b.place) for visit in trail.visits for a, b in pairwise(visit)}


def sides_of(layer: Layer, cell: Place) -> tuple[Link, ...]:
    assert isinstance(layer.surface, Gridlines)
    return layer.surface.sides[cell]


def _is_corner(technique: PathTechnique, outer: int, known: int) -> bool:
    """Whether the lines that lead away from a cell's corner make it the technique's kind of corner."""
    if known & outer:
        return technique is LINE_IN
    return technique is (LINE_OUT if opposite(outer) & ~known else CLOSED_CORNER)


class SlitherlinkRecipe(Recipe[Slitherlink]):
    name = Slitherlink.name
    telling = 1
    cover = (0.7, 0.95)

    def can_hold_clue(self, net: Net, cell: Place) -> Literal:
        return TRUE

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        used = segments(trail)
        numbers = {cell: str(len(used.intersection(sides_of(draft, cell)))) for cell in draft.surface.cells}
        return draft.with_clues(numbers), trail
