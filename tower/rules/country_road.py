"""Country Road: the path makes just one visit to each region. A number counts the cells of its region that
the path visits. Of two cells that share a side across a border, it visits at least one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from operator import or_
from random import Random

from towerweave.tower.rules.toolkit import (
    SOME,
    Board,
    Count,
    Fault,
    Layer,
    Net,
    NumberRule,
    PathTechnique,
    Place,
    Recipe,
    Region,
    RegionRule,
    Rows,
    Sample,
    Spot,
    Trail,
    Ways,
    areas,
    counted,
    opposite,
    place_name,
    region_labels,
)

CELL_COUNT = PathTechnique(
    "country-road/count",
    1,
    6,
    "Count the cells",
    "A region that has all its visited cells leaves the others out; one with just enough cells left uses "
    "them all.",
    failure="The path would visit the wrong count of cells in the region at {at}.",
)
ACROSS = PathTechnique(
    "country-road/across-border",
    1,
    5,
    "Across a border",
    "The path visits each cell that lies across a thick line from one that it misses.",
    failure="The path would miss two cells across a thick line at {at}.",
)
ONE_VISIT = PathTechnique(
    "country-road/one-visit",
    1,
    8,
    "One way in, one way out",
    "The path crosses each region's border just twice.",
    failure="The path would not make just one visit to the region at {at}.",
)
FEW_ROADS = PathTechnique(
    "country-road/few-roads",
    2,
    30,
    "Few roads through a region",
    "The one visit to this region must pass the cells that are needed, and as many as any number says. Keep "
    "what its few shapes share.",
    failure="No visit to the region at {at} would fit.",
)


class CountryRoad(NumberRule, RegionRule):
    name = "country-road"
    title = "Country Road"
    wording = (
        "The path makes just one visit to each region. A number says how many cells of its region the path "
        "visits. Of two cells that share a side across a thick line, it visits at least one."
    )
    on_a_floor = "Leaving the floor ends a visit. Dark cells, and cells in different layers, do not count."
    sample = Sample({"grid": "2 . .\n. . 3\n2 . .", "regions": "a a b\na b b\nc c b"}, (2, 0), ">>^<^<^")
    fills = False
    reads_unused = True
    made_key = "regions"

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        visits = Counter(region for region, _ in self.region_visits(trail))
        for region, cells in self.regions.items():
            if visits[region] != 1 and not layer.blocked.issuperset(cells):
                message = f"the path makes {counted(visits[region], 'visit')} to this region, not 1"
                yield layer.fault("visit-count", cells[0], message)
        for cell, number in layer.clued.items():
            if (count := sum(each in trail.at for each in self.regions[self.label(cell)])) != int(number):
                message = f"the path visits {counted(count, 'cell')} of this region, not {number}"
                yield layer.fault("cell-count", cell, message)
        for a, b in layer.open_links:
            if self.is_border(a, b) and a not in trail.at and b not in trail.at:
                yield layer.fault("border-missed", a, f"the path misses both this cell and {place_name(b)}")

    def constrain(self, layer: Layer, net: Net) -> None:
        model, regions = net.model, self.open_regions(net)
        for cells in regions.values():
            model.clause(*(net.used[cell] for cell in cells))
            for moves in (net.arrivals, net.departures):
                crossings = [move.taken for cell in cells for move in moves[cell] if self.crosses(cell, move)]
                model.at_most_one(crossings)
                if len(regions) > 1:
                    model.clause(*crossings)
        for a, b in net.edges:
            model.require([model.any_of([net.used[a], net.used[b]])] * self.is_border(a, b))
        for cell, clue in layer.cell_clues.items():
            cells, number = regions[self.label(cell)], int(clue.mark)
            with net.under(clue):
                model.count(map(net.used.__getitem__, cells), number, number)

    def spots(self, board: Board) -> Iterator[Spot]:
        layer, used = board.layer, board.used
        for a, b in layer.open_links:
            if self.is_border(a, b):
                yield Ways(ACROSS, [a, b], ways=[used[a], used[b]])
        regions = [[cell for cell in cells if cell in used] for cells in self.regions.values()]
        for cells in filter(None, regions) if len(regions) > 1 or not board.is_flat else ():
            region, notes = Region(board, self, cells), [used[cell] for cell in cells]
            doors = [side.line for side in region.doors]
            if len(set(doors)) == len(doors):  # a wall inside the region would count twice
                yield Count(ONE_VISIT, cells[:1], notes=doors, number=2, area=cells)
            clues = [layer.cell_clues[cell] for cell in cells if cell in layer.clued]
            for clue in clues:
                yield Count(CELL_COUNT, clue.cells, [clue], notes=notes, number=int(clue.mark), area=cells)
            for own in ([], *([clue] for clue in clues)):
                lister = partial(_roads, region, int(own[0].mark) if own else None)
                at = own[0].cells if own else cells[:1]
                yield Ways(
                    FEW_ROADS,
                    at,
                    own,
                    lister=lister,
                    area=cells,
                    shown=region.inner_lines | sum(notes),
                    most=SOME,
                )


def _roads(region: Region, number: int | None, known: int) -> Iterator[int | None]:
    board, against = region.board, opposite(known)
    for cell in region.cells:  # the visit's first cell in reading order
        for run in region.visits(cell, against):
            way = reduce(
                or_, (board.unused(each) for each in region.cells if each not in run.cells), run.bits
            )
            yield None if way & (against | opposite(way)) or number not in (None, len(run.cells)) else way
        against |= board.used[cell]


class CountryRoadRecipe(Recipe[CountryRoad]):
    name = CountryRoad.name
    is_better_filled = False
    symmetry = 0
    cover = (0.7, 0.9)
    has_one_clue_a_region = True

    def regions(self, draft: Layer, trail: Trail, random: Random) -> Rows:
        """Short stretches of the path, each with some of the cells that it misses."""
        zones: dict[Place, int] = {}
        for visit in trail.visits:
            while visit:
                size = random.randint(1, 4)
                zones |= dict.fromkeys((step.place for step in visit[:size]), len(zones))
                visit = visit[size:]
        neighbours = draft.surface.neighbours
        for area in areas(
            (cell for cell in draft.surface.cells if cell not in zones), neighbours.__getitem__
        ):
            beside = sorted({other for cell in area for other in neighbours[cell] if other in trail.at})
            zones |= dict.fromkeys(area, zones[random.choice(beside)])
        return region_labels(zones, draft.surface)
