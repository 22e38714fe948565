"""Detour: every cell is visited, and a number counts the cells of its region in which the path turns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import or_

from towerweave.tower.rules.toolkit import (
    BACK,
    BROKEN,
    ONWARD,
    SOME,
    Board,
    Count,
    Fault,
    Layer,
    Net,
    NumberRule,
    PathTechnique,
    Pencil,
    Recipe,
    Region,
    RegionRule,
    Sample,
    Spot,
    Trail,
    Ways,
    counted,
    opposite,
)

TURN_COUNT = PathTechnique(
    "detour/count",
    1,
    8,
    "Count the turns",
    "A region that has all its turns has straight lines in its other cells; one with just enough cells left "
    "turns in them all.",
    failure="The region at {at} would get the wrong count of turns.",
)
FEW_WAYS = PathTechnique(
    "detour/region",
    3,
    45,
    "Few ways through a region",
    "Few ways to fill this region have its count of turns. Keep what they share.",
    failure=TURN_COUNT.failure,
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
            with net.under(clue):
                net.model.count((~net.is_straight(each) for each in cells), number, number)

    def spots(self, board: Board) -> Iterator[Spot]:
        turns, passes = {}, {}
        for cell in board.sides:
            turn = turns[cell] = board.note(("turn", cell), Pencil((cell,), "∟"), Pencil((cell,), "|"))
            passes[cell] = Ways(
                ONWARD,
                [cell],
                ways=[
                    bits | (opposite(turn) if one.heading == BACK[other.heading] else turn)
                    for one, other, bits in board.turns(cell)
                ],
            )
        yield from passes.values()
        for cell, clue in board.layer.cell_clues.items():
            cells = [each for each in self.regions[self.label(cell)] if each in board.sides]
            count = Count(
                TURN_COUNT,
                [cell],
                [clue],
                notes=[turns[each] for each in cells],
                number=int(clue.mark),
                area=cells,
            )
            yield count
            region = Region(board, self, cells)
            lister = partial(_fillings, region, [passes[each] for each in cells], count)
            yield Ways(
                FEW_WAYS,
                [cell],
                [clue],
                region.scope | count.scope,
                lister=lister,
                area=cells,
                shown=board.lines,
                most=SOME,
            )


def _fillings(region: Region, passes: Sequence[Ways], count: Count, known: int) -> Iterator[int | None]:
    for runs in region.fillings(opposite(known), lambda _: True):
        way = reduce(or_, (run.bits for run in runs or ()), 0)
        way = reduce(or_, (each.follows(way) for each in passes if runs), way)
        yield way if runs and count.follows(way) != BROKEN and not way & opposite(known) else None


class DetourRecipe(Recipe[Detour]):
    name = Detour.name
    symmetry = 0
    blocking = 0.08
    region_size = 3
    has_one_clue_a_region = True
