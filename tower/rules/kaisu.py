"""Kaisu: every cell is visited, and the Nth visit to a region passes 0 or N circles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from towerweave.files.prose import counted, ordinal
from towerweave.geometry.drawing import Shape
from towerweave.interface.values import Fault
from towerweave.tower import glyphs
from towerweave.tower.layer import Clue, Layer, Sample
from towerweave.tower.regions import RegionRule
from towerweave.tower.trail import Trail

CIRCLE = "o"


class Kaisu(RegionRule):
    name = "kaisu"
    title = "Kaisu"
    wording = (
        "The path visits every cell. On its first visit to a region it passes no circle or one, on its second "
        "no circle or two, and so on. Leaving the floor ends a visit."
    )
    sample = Sample({"grid": "o . .\n. o o\no . .", "regions": "a a b\na a b\na b b"}, (2, 0), ">>^^<v<^^")
    marks = (CIRCLE,)

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        visits: Counter[str] = Counter()
        for region, visit in self.region_visits(trail):
            visits[region] += 1
            circles = [step.place for step in visit if step.place in layer.clued]
            if circles and len(circles) != visits[region]:
                message = (
                    f"the {ordinal(visits[region])} visit to region {region} passes "
                    f"{counted(len(circles), 'circle')}, not 0 or {visits[region]}"
                )
                yield layer.fault("circle-count", circles[0], message)

    def removable(self, layer: Layer) -> list[Clue]:
        """A region's circles go together: one fewer would change what each visit must pass."""
        groups = (tuple(cell for cell in cells if cell in layer.clued) for cells in self.regions.values())
        return [Clue(layer.name, circles, CIRCLE) for circles in groups if circles]

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring(0.26)


RULE = Kaisu
