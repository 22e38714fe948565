"""Oriental House: every cell is visited. The visit to a region that passes an arrow is heading that way
as it enters the region, or as it leaves.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from operator import or_
from random import Random
from typing import Any

from towerweave.tower.rules.toolkit import (
    BACK,
    HEADING_NAMES,
    HEADINGS,
    SOME,
    Board,
    Fault,
    Layer,
    Net,
    PathTechnique,
    Place,
    Recipe,
    Region,
    RegionRule,
    Run,
    Sample,
    Shape,
    Spot,
    Trail,
    Ways,
    glyphs,
    opposite,
    random_regions,
)

DOOR = PathTechnique(
    "oriental-house/door",
    2,
    20,
    "A door for the arrow",
    "An arrow's visit must come into its region, or leave it, heading the arrow's way. Keep what the few "
    "ways to such a door share.",
    failure="The visit through the arrow at {at} could neither enter nor leave that way.",
)
VISIT = PathTechnique(
    "oriental-house/visit",
    2,
    25,
    "One visit, two headings",
    "A visit has one heading in and one heading out, and each arrow that it passes must match one of them. "
    "Keep what the few such visits share.",
    failure="The visit through {at} could not match its arrows.",
)
FEW_WAYS = PathTechnique(
    "oriental-house/region",
    3,
    50,
    "Few ways through a region",
    "Few ways to fill this region give each arrow a visit that enters or leaves its way. Keep what they "
    "share.",
    failure="The region at {at} could not be filled so as to match its arrows.",
)


class OrientalHouse(RegionRule):
    name = "oriental-house"
    title = "Oriental House"
    wording = (
        "The path visits every cell. Where it passes an arrow, it came into that region heading the arrow's "
        "way, or will leave the region heading that way, or both. Leaving the floor ends a visit."
    )
    sample = Sample({"grid": ". < .\n. . >\n^ . .", "regions": "a a b\na b b\nc c b"}, (2, 0), ">>^<<^>>^")
    marks = HEADINGS
    made_key = "regions"

    def turned_clue(self, clue: str) -> str:
        return BACK.get(clue, clue)

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for region, visit in self.region_visits(trail):
            enters, leaves = visit[0].came, visit[-1].goes
            for step in visit:
                if (arrow := layer.clued.get(step.place, enters)) not in (enters, leaves):
                    message = (
                        f"this arrow points {HEADING_NAMES[arrow]}, but its visit enters region {region} "
                        f"heading {HEADING_NAMES[enters]} and leaves heading {HEADING_NAMES[leaves]}"
                    )
                    yield layer.fault("wrong-heading", step.place, message)

    def constrain(self, layer: Layer, net: Net) -> None:
        """For each arrow of its region, a cell knows whether its visit enters, and leaves, that way."""
        model, regions = net.model, self.open_regions(net)
        arrows = {
            label: sorted({layer.clue(cell) for cell in cells if cell in layer.clued})
            for label, cells in regions.items()
        }
        enters, leaves = (
            {cell: model.new_bools(arrows[self.label(cell)]) for cell in net.used} for _ in range(2)
        )
        for known, moves in (enters, net.arrivals), (leaves, net.departures):
            for (a, b), edge in net.edges.items():
                for heading in () if self.is_border(a, b) else known[a]:
                    model.equal(known[a][heading], known[b][heading], edge)
            for cell, ways in known.items():
                model.at_most_one(ways.values())
                for move in (move for move in moves[cell] if self.crosses(cell, move)):
                    model.implies(
                        move.taken, (on if way == move.heading else ~on for way, on in ways.items())
                    )
        for cell, arrow in layer.clued.items():
            with net.under(layer.cell_clues[cell]):
                model.clause(enters[cell][arrow], leaves[cell][arrow])

    def spots(self, board: Board) -> Iterator[Spot]:
        layer = board.layer
        given = {cell: board.note(("arrow", cell)) for cell in layer.clued}
        for cell, clue in layer.cell_clues.items():
            board.give(clue, given[cell])

        def directed(run: Run, known: int, only: Sequence[Place] = ()) -> list[int]:
            """The run in each direction that matches its arrows."""
            arrows = {layer.clue(cell) for cell in only or run.cells if known & given.get(cell, 0)}
            if not arrows:
                return [run.bits]
            ends = (run.first, run.last, run.forwards), (run.last, run.first, opposite(run.forwards))
            return [
                run.bits | way
                for first, last, way in ends
                if arrows <= {BACK[first.heading], last.heading} and not way & opposite(known)
            ]

        def visits(region: Region, cell: Place, only: Sequence[Place], known: int) -> Iterator[int | None]:
            for run in region.visits(cell, opposite(known)):
                yield from [*directed(run, known, only), None]

        def fillings(region: Region, known: int) -> Iterator[int | None]:
            for runs in region.fillings(opposite(known), lambda run: bool(directed(run, known))):
                ways = (
                    (reduce(or_, each) for each in product(*(directed(run, known) for run in runs)))
                    if runs
                    else [0]
                )
                yield from (way if way and not way & opposite(way) else None for way in ways)

        for cells in self.regions.values():
            if not (givens := sum(given.get(cell, 0) for cell in cells)):
                continue
            region = Region(board, self, [cell for cell in cells if cell in board.sides])
            arrows, scope = [cell for cell in cells if cell in given], region.scope | givens
            common: dict[str, Any] = {"area": region.cells, "shown": board.lines, "givens": givens}
            for cell in arrows:
                clues = [layer.cell_clues[cell]]
                lister = partial(visits, region, cell, [cell])
                yield Ways(
                    DOOR, [cell], clues, region.scope | given[cell], lister=lister, most=SOME, **common
                )
                if arrows[1:]:
                    yield Ways(
                        VISIT,
                        [cell],
                        clues,
                        scope,
                        lister=partial(visits, region, cell, ()),
                        most=SOME,
                        **common,
                    )
            yield Ways(FEW_WAYS, arrows[:1], (), scope, lister=partial(fillings, region), most=SOME, **common)

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.arrow(clue, -0.26, 0.3)


_REGION_SIZE, _ZONINGS = 3, 200  # for generated floors


class OrientalHouseRecipe(Recipe[OrientalHouse]):
    name = OrientalHouse.name
    telling = 0.25
    blocking = 0.04
    symmetry = 0.9

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        if self.rule.labels:
            self.rule.constrain(draft, net)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Draws regions first: of many at random, those that best suit the setter's arrows."""
        if self.rule.labels:
            return super().with_all_clues(draft, trail, random)
        tries = range(_ZONINGS if draft.clued else 1)
        zoned = (
            replace(self.rule, labels=random_regions(draft.surface, _REGION_SIZE, random)) for _ in tries
        )
        rule = min(zoned, key=lambda each: len(list(each.faults(draft, trail))))
        return OrientalHouseRecipe(rule).with_all_clues(replace(draft, rule=rule), trail, random)
