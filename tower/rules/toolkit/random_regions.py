"""Random regions for a floor, for the rules that have them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase

from towerweave.files.grids import Rows
from towerweave.geometry.places import Place
from towerweave.geometry.surface import Surface, areas

Zones = Mapping[Place, int]  # each cell's region

_LEAST, _MOST = 3, 8  # cells in a region
_NUDGES_A_CELL = 12  # more find little better
_HEAT = 2.5  # the most worth that one nudge may lose, at the start


def random_regions(surface: Surface, size: int, random: Random) -> Rows:
    return region_labels(_grown(surface, size, random), surface)


@dataclass(frozen=True)
class RegionSearch:
    """Looks for regions of high worth, by giving one cell at a time to the region beside it."""

    surface: Surface
    worth: Callable[[Zones], float]
    random: Random

    def best(self, size: int) -> Rows:
        """By annealing, from regions of about `size` cells."""
        zones = _grown(self.surface, size, self.random)
        worth, nudges = self.worth(zones), _NUDGES_A_CELL * len(zones)
        for left in range(nudges, 0, -1):
            if other := _nudged(self.surface, zones, self.random.choice(self.surface.cells), self.random):
                allowance = _HEAT * left / nudges * self.random.random() * self.random.random()
                if (new := self.worth(other)) >= worth - allowance:
                    zones, worth = other, new
        return region_labels(zones, self.surface)


def nudged_regions(surface: Surface, labels: Rows, near: Place, random: Random) -> Rows:
    """With a cell near this one given to the region beside it."""
    numbers = {
        label: number for number, label in enumerate(dict.fromkeys(label for row in labels for label in row))
    }
    zones = {(r, c): numbers[labels[r][c]] for r, c in surface.cells}
    tries = (
        _nudged(surface, zones, random.choice([near, *surface.neighbours[near]]), random) for _ in range(20)
    )
    return region_labels(next(filter(None, tries), zones), surface)


def _nudged(surface: Surface, zones: Zones, cell: Place, random: Random) -> Zones | None:
    """None if that would leave a region too large, too small or in two parts."""
    old, new = zones[cell], zones[random.choice(surface.neighbours[cell])]
    if old == new or list(zones.values()).count(new) >= _MOST:
        return None
    rest = [other for other, zone in zones.items() if zone == old and other != cell]
    if len(rest) < _LEAST or len(areas(rest, surface.neighbours.__getitem__)) > 1:
        return None
    return {**zones, cell: new}


def _grown(surface: Surface, size: int, random: Random) -> Zones:
    """The smallest region joins a small one that it hugs, until they have about `size` cells each."""
    zones = {cell: number for number, cell in enumerate(surface.cells)}
    members = {number: [cell] for cell, number in zones.items()}
    while len(members) > max(2, round(len(zones) / size)):
        least = min(members, key=lambda zone: (len(members[zone]), random.random()))
        beside = [zones[b] for a in members[least] for b in surface.neighbours[a] if zones[b] != least]
        joined = min(beside, key=lambda zone: len(members[zone]) / beside.count(zone) + 3 * random.random())
        zones |= dict.fromkeys(members[least], joined)
        members[joined] += members.pop(least)
    return zones


def region_labels(zones: Zones, surface: Surface) -> Rows:
    numbers = {zone: number for number, zone in enumerate(dict.fromkeys(map(zones.get, surface.cells)))}

    def label(cell: Place) -> str:
        lap, letter = divmod(numbers[zones[cell]], len(ascii_lowercase))
        return f"{ascii_lowercase[letter]}{lap or ''}"

    return tuple(tuple(label((r, c)) for c in range(n)) for r, n in enumerate(surface.row_lengths))
