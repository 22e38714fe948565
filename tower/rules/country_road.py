"""Country Road: the path makes just one visit to each region. A number counts the cells of its region that
the path visits. Of two cells that share a side across a border, it visits at least one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random

from towerweave.tower.rules.toolkit import (
    Fault,
    Layer,
    Net,
    NumberRule,
    Place,
    Recipe,
    RegionRule,
    Rows,
    Sample,
    Trail,
    areas,
    counted,
    place_name,
    region_labels,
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
            with net.because("the path makes one visit to the region of {cell}", *cells, level=2):
                model.clause(*(net.used[cell] for cell in cells))
                for moves in (net.arrivals, net.departures):
                    crossings = [
                        move.taken for cell in cells for move in moves[cell] if self.crosses(cell, move)
                    ]
                    model.at_most_one(crossings)
                    if len(regions) > 1:
                        model.clause(*crossings)
        for a, b in net.edges:
            with net.because("of two cells across a border, the path visits one", a, b):
                model.require([model.any_of([net.used[a], net.used[b]])] * self.is_border(a, b))
        for cell, clue in layer.cell_clues.items():
            cells, number = regions[self.label(cell)], int(clue.mark)
            wording = "the path visits {number} of the cells in the region of {cell}"
            with net.because(wording, *dict.fromkeys((cell, *cells)), clue=clue, level=2, number=number):
                model.count(map(net.used.__getitem__, cells), number, number)


class CountryRoadRecipe(Recipe[CountryRoad]):
    name = CountryRoad.name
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
