"""Haisu: every cell is visited, and a cell with the number N is passed on the Nth visit to its region."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from operator import or_

from towerweave.tower.rules.toolkit import (
    BROKEN,
    FALSE,
    SOME,
    Board,
    Fault,
    Layer,
    Net,
    NumberRule,
    PathTechnique,
    Place,
    Recipe,
    Region,
    RegionRule,
    Sample,
    Scan,
    Sight,
    Spot,
    Trail,
    VisitNumbers,
    Ways,
    areas,
    opposite,
    ordinal,
)

APART = PathTechnique(
    "haisu/apart",
    2,
    15,
    "Different numbers stay apart",
    "Different numbers of a region lie on different visits, so no line inside the region joins them.",
    failure="One visit would pass two different numbers at {at}.",
)
SHARED_OUT = PathTechnique(
    "haisu/enough-visits",
    3,
    45,
    "Enough visits",
    "Equal numbers share a visit, and the region needs as many visits as its highest number. Keep what the "
    "few ways to cut it up share.",
    failure="The region at {at} could not get the visits that its numbers need.",
)
IN_ORDER = PathTechnique(
    "haisu/in-order",
    3,
    45,
    "Visits in order",
    "Follow the drawn lines, and count their visits to the region. Only some ways and directions pass each "
    "number on its own visit.",
    failure="The visits to the region at {at} would come in the wrong order.",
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
        numbers = VisitNumbers(net, self.is_border)
        for cells in self.open_regions(net).values():
            clues = [layer.cell_clues[cell] for cell in cells if cell in layer.clued]
            if not clues:
                continue
            # The last number stands for every later visit too, and no clue has it.
            most = min(len(cells), max(int(clue.mark) for clue in clues)) + 1
            visit = {cell: net.model.new_choice(range(1, most + 1)) for cell in cells}
            numbers.add(visit, most)
            for clue in clues:
                (cell,), number = clue.cells, int(clue.mark)
                with net.under(clue):
                    net.model.clause(visit[cell][number] if 0 < number < most else FALSE)

    def spots(self, board: Board) -> Iterator[Spot]:
        layer = board.layer
        given = {cell: board.note(("number", cell)) for cell in layer.clued}
        for cell, clue in layer.cell_clues.items():
            board.give(clue, given[cell])

        def numbers(cells: Iterable[Place], known: int) -> set[int]:
            return {int(layer.clue(cell)) for cell in cells if known & given.get(cell, 0)}

        def fillings(region: Region, known: int) -> Iterator[int | None]:
            for runs in region.fillings(opposite(known), lambda run: len(numbers(run.cells, known)) < 2):
                seen = [number for run in runs or () for number in numbers(run.cells, known)]
                is_right = runs and len(set(seen)) == len(seen) and max(seen, default=0) <= len(runs)
                yield reduce(or_, (run.bits for run in runs or ())) if is_right else None

        def apart(region: Region, known: int) -> Sight | None:
            pieces = areas(
                region.cells,
                lambda cell: [
                    side.back.place
                    for side in board.sides[cell]
                    if side.back and region.is_inner(side) and known & side.line
                ],
            )
            passed = {cell: numbers(piece, known) for piece in pieces for cell in piece}
            for side in (
                side for cell in region.cells for side in board.sides[cell] if region.is_inner(side)
            ):
                if (
                    side.back
                    and not known & side.cross
                    and len(passed[side.place] | passed[side.back.place]) > 1
                ):
                    return Sight(BROKEN if known & side.line else side.cross, [side.place], region.cells)
            return None

        for cells in self.regions.values():
            if givens := sum(given.get(cell, 0) for cell in cells):
                region = Region(board, self, [cell for cell in cells if cell in board.sides])
                at, scope = [next(cell for cell in cells if cell in given)], region.scope | givens
                yield Scan(APART, scope=scope, look=partial(apart, region))
                lister = partial(fillings, region)
                ways = Ways(
                    SHARED_OUT,
                    at,
                    (),
                    scope,
                    lister=lister,
                    givens=givens,
                    area=region.cells,
                    shown=region.inner_lines,
                    most=SOME,
                )
                yield ways
                yield Scan(
                    IN_ORDER,
                    is_slow=True,
                    look=partial(
                        region.in_order, ways, lambda nth, passed, known: numbers(passed, known) <= {nth}
                    ),
                )


class HaisuRecipe(Recipe[Haisu]):
    name = Haisu.name
    telling = 0
    blocking = 0.2
    symmetry = 0
