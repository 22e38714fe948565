"""Oriental House: every cell is visited. The visit to a region that passes an arrow is heading that way
as it enters the region, or as it leaves.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from towerweave.tower.rules.toolkit import (
    BACK,
    HEADING_NAMES,
    HEADINGS,
    Fault,
    Layer,
    Net,
    Recipe,
    RegionRule,
    Sample,
    Shape,
    Trail,
    glyphs,
    random_regions,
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
        """Each cell knows the headings with which its visit enters and leaves the region."""
        model = net.model
        enters, leaves = ({cell: model.new_bools(HEADINGS) for cell in net.used} for _ in range(2))
        for cell in net.used:
            with net.because("", cell):
                model.exactly_one(enters[cell].values())
                model.exactly_one(leaves[cell].values())
        for known, moves in ((enters, net.arrivals), (leaves, net.departures)):
            for (a, b), edge in net.edges.items():
                with net.because("", a, b):
                    for heading in () if self.is_border(a, b) else HEADINGS:
                        model.equal(known[a][heading], known[b][heading], edge)
            for cell in net.used:
                with net.because("", cell):
                    for move in (move for move in moves[cell] if self.crosses(cell, move)):
                        model.clause(~move.taken, known[cell][move.heading])
        for cell, arrow in layer.clued.items():
            wording = "the visit that passes {cell} enters or leaves its region heading {way}"
            with net.because(wording, cell, clue=layer.cell_clues[cell], way=HEADING_NAMES[arrow]):
                model.clause(enters[cell][arrow], leaves[cell][arrow])

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.arrow(clue, -0.26, 0.3)


_REGION_SIZE, _ZONINGS = 4, 200  # for generated floors


class OrientalHouseRecipe(Recipe[OrientalHouse]):
    name = OrientalHouse.name
    blocking = 1.3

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
