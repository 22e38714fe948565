"""Slitherlink: the path runs along gridlines, and uses as many of a cell's segments as its number says."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from towerweave.tower.rules.toolkit import (
    DECK,
    Fault,
    Gridlines,
    Layer,
    Link,
    Net,
    NumberRule,
    Place,
    Recipe,
    Sample,
    Shape,
    Table,
    Trail,
    counted,
    glyphs,
    link,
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
            corners = sorted({point for side in sides_of(layer, cell) for point in side})
            wording = "the path uses {number} of the segments round cell {cell}"
            with net.because(wording, cell, clue=layer.cell_clues[cell], reach=corners, number=number):
                net.model.count((net.edges[side] for side in sides_of(layer, cell)), int(number), int(number))

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)


def segments(trail: Trail) -> set[Link]:
    return {link(a.place, b.place) for visit in trail.visits for a, b in pairwise(visit)}


def sides_of(layer: Layer, cell: Place) -> tuple[Link, ...]:
    assert isinstance(layer.surface, Gridlines)
    return layer.surface.sides[cell]


class SlitherlinkRecipe(Recipe[Slitherlink]):
    name = Slitherlink.name
    is_telling = True
    cover = (0.7, 0.95)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        used = segments(trail)
        numbers = {cell: str(len(used.intersection(sides_of(draft, cell)))) for cell in draft.surface.cells}
        return draft.with_clues(numbers), trail
