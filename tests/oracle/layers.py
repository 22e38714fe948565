"""A tower file as layers, each a graph in its own frame. A place is (row, column), from 1."""

import re
import tomllib
from collections import Counter
from functools import cache, cached_property
from typing import NamedTuple

CENTRE = (1, 1)  # on the deck, where no other point has row 1
HEADINGS = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}  # clockwise


class AmbiguousShapesError(ValueError):
    """The deck's shapes leave a segment that its two ends do not name."""


class Visit(NamedTuple):
    """An unbroken stay in a layer. The ends of the whole path count as from below and to above."""

    places: tuple
    from_below: bool
    to_above: bool


def place_of(name):
    return tuple(map(int, re.fullmatch(r"r(\d+)c(\d+)", name).groups()))


def cells_of(grid):
    rows = [line.split() for line in grid.splitlines() if line.strip()]
    return {(r, c): text for r, row in enumerate(rows, 1) for c, text in enumerate(row, 1)}


class Layer:
    def __init__(self, role, table):
        self.role, self.table, self.rule = role, table, table["rule"]
        self.name = table.get("name", self.rule) if role == "floor" else role
        written = cells_of(table["grid"])
        self.rings = tuple(Counter(row for row, _ in written).values())
        self.around = self.rings[-1] if role == "deck" else self.rings[0]
        self.owner = _owners(self.rings, table.get("shapes", ""))
        self.cells = {cell: written[cell] for cell in self.owner.values() if written[cell] != "#"}
        self.marks = {cell: text for cell, text in self.cells.items() if text != "."}
        self.ice = {cell for cell, text in self.marks.items() if self.rule == "icebarn" and "~" in text}

    @cached_property
    def segments(self):
        """On the deck: the cells on either side of each pair of neighbouring points."""
        return _segments(self.rings, self.table.get("shapes", ""))

    @cached_property
    def neighbours(self):
        """For each place that the path may use, those one step away in this layer."""
        if self.role == "deck":
            pairs, places = list(self.segments), {CENTRE}.union(*self.segments)
        else:
            pairs, places = [(self.owner[a], self.owner[b]) for a, b in _touching(self.rings)], self.cells
        found = {place: set() for place in sorted(places)}
        for a, b in pairs:
            if a != b and a in found and b in found:
                found[a].add(b)
                found[b].add(a)
        return {place: sorted(others) for place, others in found.items()}

    @property
    def entrance(self):
        return self.owner[len(self.rings), self.table["entrance"]]

    def rim(self, upper, flipped=False, rotation=0):
        """The usable place at each tower column, on the side that faces up or down as built."""
        if self.role == ("deck" if upper else "garden"):
            return {}
        row = 1 if upper != flipped else len(self.rings) + (self.role == "deck")
        found = {}
        for c in range(self.around):
            place = (row, c + 1) if self.role == "deck" else self.owner[row, c + 1]
            if place in self.neighbours:
                found[(rotation - c if flipped else rotation + c) % self.around] = place
        return found

    def heading(self, a, b):
        """Of a step within a floor."""
        if a[0] != b[0]:
            return "v" if b[0] > a[0] else "^"
        return ">" if b[1] == a[1] % self.around + 1 else "<"

    def label(self, place):
        is_centre = self.role == "deck" and place == CENTRE
        return f"{self.name}:centre" if is_centre else f"{self.name}:r{place[0]}c{place[1]}"


class Tower:
    def __init__(self, source):
        data = tomllib.loads(source) if isinstance(source, str) else source
        self.flips = data.get("flips", True)
        self.garden, self.deck = Layer("garden", data["garden"]), Layer("deck", data["deck"])
        self.floors = [Layer("floor", table) for table in data["floor"]]

    def settings(self, layer, position):
        """Each (flipped, rotation) that the layer may have at that position."""
        pins = layer.table
        if pins.get("position", position) != position:
            return []
        return [
            (flipped, rotation)
            for flipped in ([False, True] if self.flips and layer.role == "floor" else [False])
            for rotation in range(layer.around)
            if (pins.get("flipped", flipped), pins.get("rotation", rotation)) == (flipped, rotation)
        ]


@cache
def _touching(rings):
    pairs = []
    for r, size in enumerate(rings, 1):
        for c in range(1, size + 1):
            pairs.append(((r, c), (r, c % size + 1)))
            if r > 1:
                pairs.append(((r, c), (r - 1, (c - 1) * rings[r - 2] // size + 1)))
    return pairs


@cache
def _owners(rings, shapes):
    """For each written place, the first place of the cell that it is part of."""
    owner = {(r, c): (r, c) for r, size in enumerate(rings, 1) for c in range(1, size + 1)}
    labels = cells_of(shapes)
    for a, b in _touching(rings):
        if labels.get(a, ".") == labels.get(b) != ".":
            first, second = sorted((owner[a], owner[b]))
            owner = {place: first if cell == second else cell for place, cell in owner.items()}
    return owner


@cache
def _segments(rings, shapes):
    owner = _owners(rings, shapes)
    circles = (*rings, rings[-1])  # the points on each ring's inner edge, and on the rim
    lines = []  # (its two ends, the cells beside it)
    for r, size in enumerate(rings, 1):
        parts = circles[r] // size
        for c in range(1, size + 1):
            spoke = {(r, c) if r > 1 else CENTRE, (r + 1, (c - 1) * parts + 1)}
            lines.append((spoke, {owner[r, c], owner[r, (c - 2) % size + 1]}))
            for outer in range((c - 1) * parts + 1, c * parts + 1):
                arc = {(r + 1, outer), (r + 1, outer % circles[r] + 1)}
                lines.append((arc, {owner[r, c], owner.get((r + 1, outer))}))
    lines = [line for line in lines if len(line[1]) == 2]
    for point in {point for ends, _ in lines for point in ends if 1 < point[0] <= len(rings)}:
        meeting = [line for line in lines if point in line[0]]
        if len(meeting) == 2:
            lines = [line for line in lines if line not in meeting]
            lines.append((meeting[0][0] ^ meeting[1][0], meeting[0][1]))
    found = {}
    for ends, beside in lines:
        if len(ends) != 2 or frozenset(ends) in found:
            raise AmbiguousShapesError(shapes)
        found[frozenset(ends)] = beside
    return found
