"""Kaisu: every cell is visited, and the Nth visit to a region passes 0 or N circles."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations, groupby, pairwise
from operator import or_
from random import Random
from typing import Any

from towerweave.files.grids import Rows
from towerweave.tower.rules.toolkit import (
    Board,
    Clue,
    Fault,
    Layer,
    Net,
    PathTechnique,
    Place,
    Recipe,
    Region,
    RegionRule,
    RegionSearch,
    Sample,
    Scan,
    Shape,
    Spot,
    Trail,
    VisitNumbers,
    Ways,
    Zones,
    counted,
    glyphs,
    opposite,
    ordinal,
)
from towerweave.tower.rules.toolkit.random_regions import region_labels

CIRCLE = "o"

VISIT_SIZE = PathTechnique(
    "kaisu/visit-size",
    2,
    20,
    "The size of a visit",
    "The visits that pass a region's circles each pass a different count, and these add up as in the "
    "brackets. No visit may get any other count.",
    failure="The visit through {at} would pass a wrong count of circles.",
)
SHARED_OUT = PathTechnique(
    "kaisu/share-out",
    2,
    30,
    "Share out the circles",
    "A region's visits share its circles out as in the brackets, where a 0 is a visit with no circle. Keep "
    "what the ways to cut it up have in common.",
    failure="The circles of the region at {at} could not be shared out.",
)
FEW_CUTS = PathTechnique(
    "kaisu/few-cuts",
    3,
    50,
    "Few ways to cut a region",
    "A region's visits share its circles out as in the brackets, where a 0 is a visit with no circle. Few "
    "ways to cut it up are left: keep what they share.",
    failure=SHARED_OUT.failure,
)
IN_ORDER = PathTechnique(
    "kaisu/in-order",
    3,
    45,
    "Visits in order",
    "Follow the drawn lines, and count their visits to the region. Only some ways and directions give the "
    "Nth visit N circles or none.",
    failure="The visits to the region at {at} would come in the wrong order.",
)


class Kaisu(RegionRule):
    name = "kaisu"
    title = "Kaisu"
    wording = (
        "The path visits every cell. On its first visit to a region it passes no circle or one, on its "
        "second no circle or two, and so on. Leaving the floor ends a visit."
    )
    sample = Sample({"grid": "o . .\n. o o\no . .", "regions": "a a b\na a b\na b b"}, (2, 0), ">>^^<v<^^")
    marks = (CIRCLE,)
    counts_visits = True
    made_key = "regions"

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for region, nth, visit in self.numbered_region_visits(trail):
            circles = [step.place for step in visit if step.place in layer.clued]
            if circles and len(circles) != nth:
                message = (
                    f"the {ordinal(nth)} visit to region {region} passes "
                    f"{counted(len(circles), 'circle')}, not 0 or {nth}"
                )
                yield layer.fault("circle-count", circles[0], message)

    def constrain(self, layer: Layer, net: Net) -> None:
        numbers = VisitNumbers(net, self.is_border)
        for clue in self.removable(layer):
            cells = [cell for cell in self.regions[self.label(clue.cells[0])] if cell in net.used]
            with net.under(clue):
                _constrain_region(net, numbers, cells, clue.cells)

    def spots(self, board: Board) -> Iterator[Spot]:
        for clue in self.removable(board.layer):
            cells = [cell for cell in self.regions[self.label(clue.cells[0])] if cell in board.sides]
            yield from _region_spots(Region(board, self, cells), clue)

    def removable(self, layer: Layer) -> list[Clue]:
        """A region's circles go together: one fewer would change what each visit must pass."""
        groups = (tuple(cell for cell in cells if cell in layer.clued) for cells in self.regions.values())
        return [Clue(layer.name, circles, CIRCLE) for circles in groups if circles]

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.26)


def _constrain_region(
    net: Net, numbers: VisitNumbers, cells: Sequence[Place], circles: Sequence[Place]
) -> None:
    """The visits after the last that could pass a circle share one number."""
    model, passing = net.model, _numbers_that_can_pass(len(circles), len(cells) - len(circles))
    most = max(passing, default=0) + 1
    visit = {cell: model.new_choice(passing if cell in circles else range(1, most + 1)) for cell in cells}
    numbers.add(visit, most)
    passes = model.new_bools(passing)
    model.linear(passes.items(), len(circles), len(circles))
    for number, passed in passes.items():
        with model.only_if(passed):
            model.count((visit[cell][number] for cell in circles), number, number)
        model.implies(~passed, (~visit[cell][number] for cell in circles))
    # The rest is implied: the cells of one visit lie close together.
    beside = {cell: [move.other for move in net.arrivals[cell] if move.other in visit] for cell in cells}
    for cell in cells:
        fewest = _fewest_circles(cell, beside, circles)
        for number, passed in passes.items():
            far = (other for other in cells if other > cell and fewest.get(other, most) > number)
            model.implies(visit[cell][number], (~visit[other][number] for other in far))
            if number > 1:
                model.clause(~visit[cell][number], ~passed, *(visit[each][number] for each in beside[cell]))


def _fewest_circles(
    start: Place, beside: Mapping[Place, Sequence[Place]], circles: Sequence[Place]
) -> dict[Place, int]:
    """That a line from the start to each cell must pass."""
    fewest, waiting = {start: int(start in circles)}, [start]
    for cell in waiting:
        for other in beside[cell]:
            if (count := fewest[cell] + (other in circles)) < fewest.get(other, count + 1):
                fewest[other] = count
                waiting.append(other)
    return fewest


def _numbers_that_can_pass(circles: int, others: int) -> list[int]:
    """The visits that pass circles have different numbers, which add up to the circles.

    Every earlier visit that passes none takes up one of the other cells.
    """
    # For each total of circles so far and count of empty visits: the visits that may have passed some.
    ways: dict[tuple[int, int], frozenset[int]] = {(0, 0): frozenset()}
    found: set[int] = set()
    for number in range(1, circles + 1):
        after: dict[tuple[int, int], frozenset[int]] = defaultdict(frozenset)
        for (total, empty), passing in ways.items():
            if total + number == circles:
                found |= passing | {number}
            elif total + number < circles:
                after[total + number, empty] |= passing | {number}
                if empty < others:
                    after[total, empty + 1] |= passing
        ways = after
    return sorted(found)


_PACKINGS = 40
_REGION_SIZE = 6  # cells; a larger one is too much to reason about at once
_BORDER_COST, _LOST_COST = 0.3, 5  # in circles


def _region_spots(region: Region, clue: Clue) -> Iterator[Spot]:
    circles, others = frozenset(clue.cells), len(region.cells) - len(clue.cells)
    passing, at = _numbers_that_can_pass(len(circles), others), clue.cells[:1]

    def count(cells: Iterable[Place]) -> int:
        return len(circles.intersection(cells))

    def visits(cell: Place, known: int) -> Iterator[int | None]:
        return (
            run.bits if count(run.cells) in passing else None for run in region.visits(cell, opposite(known))
        )

    def fillings(known: int) -> Iterator[int | None]:
        for runs in region.fillings(opposite(known), lambda run: count(run.cells) in (0, *passing)):
            counts = [each for run in runs or () if (each := count(run.cells))]
            is_right = runs and len(set(counts)) == len(counts) and max(counts) <= len(runs)
            yield reduce(or_, (run.bits for run in runs or ())) if is_right else None

    def sums(_: int) -> str:
        ways = (
            (way for size in range(len(passing)) for way in combinations(passing, size + 1))
            if len(passing) < 8
            else ()
        )
        right = (way for way in ways if sum(way) == len(circles) and way[-1] - len(way) <= others)
        return " / ".join("+".join(str(n if n in way else 0) for n in range(1, way[-1] + 1)) for way in right)

    common: dict[str, Any] = {"area": region.cells, "shown": region.inner_lines, "label": sums}
    for cell in clue.cells:
        yield Ways(VISIT_SIZE, [cell], [clue], region.scope, lister=partial(visits, cell), **common)
    ways = Ways(SHARED_OUT, at, [clue], region.scope, lister=fillings, **common)
    yield from (ways, ways.with_more_cases(FEW_CUTS))
    yield Scan(
        IN_ORDER,
        at,
        [clue],
        is_slow=True,
        look=partial(region.in_order, ways, lambda nth, cells, _: count(cells) in (0, nth)),
    )


class KaisuRecipe(Recipe[Kaisu]):
    name = Kaisu.name
    telling = 0
    polishes = 3
    blocking = 0.125
    symmetry = 0
    most_clued = 0.5

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """A region in which the setter has put circles is finished."""
        if draft.clued:
            self.rule.constrain(draft, net)

    def regions(self, draft: Layer, trail: Trail, random: Random) -> Rows:
        """Those in which many cells can have a circle."""
        if draft.blocked or draft.clued or draft.wanted:
            return RegionSearch(draft.surface, partial(_worth, draft, trail), random).best(_REGION_SIZE)
        tries = (_triples(draft, trail, random) for _ in range(_PACKINGS))
        return region_labels(min(tries, key=lambda zones: len(set(zones.values()))), draft.surface)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Two circles say most in a region of three cells if the third has none."""
        rule = (
            self.rule if self.rule.labels else replace(self.rule, labels=self.regions(draft, trail, random))
        )
        finished = {self.rule.label(cell) for cell in draft.clued} if self.rule.labels else set()
        clues = dict(draft.clued)
        visits = list(rule.numbered_region_visits(trail))
        pairs = {
            region
            for region, number, visit in visits
            if number == len(visit) == 2 and len(rule.regions[region]) == 3
        }
        for region, number, visit in visits:
            if region not in finished and len(visit) >= number and not (number == 1 and region in pairs):
                cells = [step.place for step in visit]
                cells.sort(key=lambda at: (at not in draft.clued and at not in draft.wanted, random.random()))
                clues |= dict.fromkeys(cells[:number], CIRCLE)
        return replace(draft, rule=rule).with_clues(clues), trail


def _worth(draft: Layer, trail: Trail, zones: Zones) -> float:
    """How many circles these regions allow, less their borders and the setter's circles that they spoil."""
    visits, total, lost = Counter[int](), 0, 0
    for visit in trail.visits:
        for zone, run in groupby((step.place for step in visit), zones.__getitem__):
            cells = list(run)
            visits[zone] += 1
            circles = visits[zone] if len(cells) >= visits[zone] else 0
            total += circles
            lost += max(0, sum(cell in draft.clued or cell in draft.wanted for cell in cells) - circles)
    enough = KaisuRecipe.most_clued * len(zones)
    borders = sum(zones[a] != zones[b] for a, b in draft.surface.links)
    return enough - abs(total - enough) - _LOST_COST * lost - _BORDER_COST * borders


def _triples(draft: Layer, trail: Trail, random: Random) -> Zones:
    """Regions of a step and an earlier cell beside it, as two circles there settle all its lines.

    A floor with no blocked cell has nowhere else to start. The cells that are left over stand alone.
    """
    times = {step.place: time for time, step in enumerate(trail.steps)}
    steps = [(a.place, b.place) for visit in trail.visits for a, b in pairwise(visit)]
    beside = draft.surface.neighbours
    triples = [(a, b, c) for a, b in steps for c in (*beside[a], *beside[b]) if times[c] < times[a] - 1]
    zones: dict[Place, int] = {}
    for cells in sorted(triples, key=lambda cells: min(map(times.__getitem__, cells)) + 20 * random.random()):
        if zones.keys().isdisjoint(cells):
            zones |= dict.fromkeys(cells, times[cells[0]])
    return times | zones
