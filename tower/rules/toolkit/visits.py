"""For techniques: the ways in which a visit can run through a region, and in which visits can fill one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.tower.model.board import Board, Side, opposite
from towerweave.tower.model.facts import BOTTOM, TOP
from towerweave.tower.model.spots import BROKEN, SOME, Sight, Ways
from towerweave.tower.rules.toolkit.regions import RegionRule

_MOST_ORDERED = 12  # ways through a region for which a person would count the visits

Counts = Callable[
    [int, Sequence[Place], int], bool
]  # whether the Nth visit may pass these cells, given the known


class Run(NamedTuple):
    """A piece of path, with the sides by which it leaves its first and its last cell."""

    bits: int
    cells: tuple[Place, ...]
    first: Side
    last: Side
    forwards: int  # the directions of its steps, from first to last


@dataclass(frozen=True)
class Region:
    board: Board
    rule: RegionRule
    cells: Sequence[Place]

    @property
    def scope(self) -> int:
        return self.board.scope(*self.cells)

    @property
    def inner_lines(self) -> int:
        return sum(side.line for side in self.board.steps if side.place in self.cells and self.is_inner(side))

    @property
    def doors(self) -> list[Side]:
        return [side for cell in self.cells for side in self.board.sides[cell] if not self.is_inner(side)]

    def is_inner(self, side: Side) -> bool:
        return side.back is not None and not self.rule.is_border(side.place, side.back.place)

    def run_on(self, run: Run, against: int) -> Iterator[Run]:
        """Each way for a run to go on from its last side until it leaves the region."""
        if not self.is_inner(run.last):
            yield run
        elif (entry := run.last.back) and entry.place not in run.cells:
            for onward, bits in self.board.passes[entry].items():
                if not bits & against:
                    cells, forwards = (*run.cells, entry.place), run.forwards | onward.out
                    yield from self.run_on(
                        Run(run.bits | bits, cells, run.first, onward, forwards), against | opposite(bits)
                    )

    def visits(self, cell: Place, against: int) -> Iterator[Run]:
        """Each visit through a cell, in one of its two directions."""
        for one, other, bits in self.board.turns(cell):
            start = Run(bits, (cell,), other, one, other.into | one.out)
            for half in self.run_on(start, against | opposite(bits)) if not bits & against else ():
                turned = Run(half.bits, half.cells[::-1], half.last, half.first, opposite(half.forwards))
                yield from self.run_on(turned, against | opposite(half.bits))

    def fillings(
        self, against: int, keeps: Callable[[Run], bool], runs: tuple[Run, ...] = ()
    ) -> Iterator[tuple[Run, ...] | None]:
        """Each set of visits that passes every cell. None stands for a try that led nowhere."""
        cell = next((cell for cell in self.cells if all(cell not in run.cells for run in runs)), None)
        if cell is None:
            yield runs
            return
        for run in self.visits(cell, against):
            yield None
            if keeps(run):
                yield from self.fillings(against | opposite(run.bits), keeps, (*runs, run))

    def in_order(self, fillings: Ways, counts: Counts, known: int) -> Sight | None:
        """What follows from the order in which the drawn lines make their visits to the region."""
        if (left := fillings.left(known)) is None or len(left) > _MOST_ORDERED:
            return None
        ways = [way | said for way in left for said in self._orders(known | way, counts)]
        cases = list(dict.fromkeys(way & fillings.shown for way in ways))
        if len(cases) > SOME:
            return None
        return Sight(reduce(and_, ways, BROKEN), fillings.at, self.cells, cases if cases[1:] else ())

    def _orders(self, known: int, counts: Counts) -> Iterator[int]:
        """For each order of the lines in which every visit has its number: their directions, and the flip."""
        board = self.board
        stretches = [
            stretch
            for stretch in board.stretches(known, returns=not board.is_flat)
            if any(side.place in self.cells for side in stretch)
        ]
        for way_up in board.upright, board.flipped:
            if not known & opposite(way_up):
                options = [list(self._walks(stretch, known, way_up)) for stretch in stretches]
                yield from (way_up | said for said in _arranged(options, 1, 0, counts, known))

    def _walks(self, stretch: list[Side], known: int, way_up: int) -> Iterator[_Walk]:
        """A line in each direction that it may have."""
        lower = BOTTOM if way_up == self.board.upright else TOP
        rims = {side.rim for side in stretch} - {None}
        for sides in stretch, stretch[::-1]:
            # Arrivals and departures take turns. A line that comes over a rim begins with an arrival.
            arrivals = sides[0 if sides[1:] and sides[0].lane == sides[1].lane else 1 :: 2]
            forwards = sum({side.into if side in arrivals else side.out for side in sides})
            visits: list[list[Place]] = []
            for side in (side for side in arrivals if side.place in self.cells):
                if not (visits and self.is_inner(side)):
                    visits.append([])
                visits[-1].append(side.place)
            earliest, latest = _THROUGH if rims - {lower} else _BEFORE, _THROUGH if lower in rims else _AFTER
            if self.board.is_flat and rims:
                earliest = latest = _FIRST if lower in rims else _LAST
            elif sides[0] in arrivals and sides[0].rim not in (None, lower):
                earliest = _AFTER
            elif sides[-1] not in arrivals and sides[-1].rim == lower:
                latest = _BEFORE
            if not forwards & opposite(known) and earliest <= latest:
                yield _Walk(forwards, visits, earliest, latest)


# When a line is walked: lines that return to the lower rim come before the one that climbs through the floor.
_FIRST, _BEFORE, _THROUGH, _AFTER, _LAST = range(5)


class _Walk(NamedTuple):
    forwards: int
    visits: list[list[Place]]
    earliest: int
    latest: int


def _arranged(options: list[list[_Walk]], number: int, time: int, counts: Counts, known: int) -> set[int]:
    if not options:
        return {0}
    found: set[int] = set()
    for index, walks in enumerate(options):
        for walk in walks:
            numbered = enumerate(walk.visits, number)
            if time <= walk.latest and all(counts(nth, cells, known) for nth, cells in numbered):
                rest, later = options[:index] + options[index + 1 :], max(time, walk.earliest)
                found |= {
                    walk.forwards | said
                    for said in _arranged(rest, number + len(walk.visits), later, counts, known)
                }
    return found
