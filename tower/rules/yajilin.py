"""Yajilin: the path avoids the clues. Every other cell that it misses is shaded, and no two shaded cells
share a side. A clue counts the shaded cells that its arrow points at: up to the rim, or round the floor.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from random import Random

from towerweave.tower.rules.toolkit import (
    BACK,
    BLOCKED,
    HEADING_NAMES,
    HEADINGS,
    Clue,
    Fault,
    Frame,
    Layer,
    Net,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Trail,
    counted,
    glyphs,
    place_name,
)


class Yajilin(Rule):
    name = "yajilin"
    title = "Yajilin"
    wording = (
        "The path avoids the cells with numbers and the dark cells. Shade every other cell that it misses. "
        "No two shaded cells share a side. A number counts the shaded cells that its arrow points at."
    )
    on_a_floor = (
        "An arrow up or down looks as far as the rim, and one sideways looks right round the floor. Cells in "
        "different layers do not count as sharing a side."
    )
    sample = Sample({"grid": ". . .\n. 1< .\n. . ."}, (2, 0), ">>^^<<^")
    palette = tuple(f"{number}{way}" for number in range(4) for way in HEADINGS)
    reads_unused = True

    def read_clue(self, typed: str) -> str | None:
        found = re.fullmatch(r"([0-9]{1,3})([<>^v])|([<>^v])([0-9]{1,3})", typed.lower())
        return found and f"{int(found[1] or found[4])}{found[2] or found[3]}"

    def clue_help(self) -> str:
        return "a number and an arrow, such as 2>, or"

    def turned_clue(self, clue: str) -> str:
        return clue[:-1] + BACK[clue[-1]] if clue[-1] in BACK else clue

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        shaded = {cell for cell in layer.open_places if cell not in trail.at and cell not in layer.clued}
        for a, b in layer.open_links:
            if {a, b} <= shaded:
                yield layer.fault("shaded-touch", a, f"the path misses both this cell and {place_name(b)}")
        for (r, c), clue in layer.clued.items():
            if (r, c) in trail.at:
                yield layer.fault("clue-visited", (r, c), "the path runs through this clue")
            wraps = layer.surface.beside((r, 0), "<") is not None
            sees = {
                "^": [x == c and y < r for y, x in shaded],
                "v": [x == c and y > r for y, x in shaded],
                "<": [y == r and (wraps or x < c) for y, x in shaded],
                ">": [y == r and (wraps or x > c) for y, x in shaded],
            }
            if (count := sum(sees[clue[-1]])) != int(clue[:-1]):
                message = f"this arrow points at {counted(count, 'shaded cell')}, not {clue[:-1]}"
                yield layer.fault("shaded-count", (r, c), message)

    def constrain(self, layer: Layer, net: Net) -> None:
        shaded = {cell: ~used for cell, used in net.used.items() if cell not in layer.clued}
        for a, b in net.edges:
            if a in shaded and b in shaded:
                with net.because("no two shaded cells share a side", a, b):
                    net.model.clause(~shaded[a], ~shaded[b])
        for cell, clue in layer.cell_clues.items():
            with net.because("the path avoids the clue on {cell}", cell):
                net.model.clause(~net.used[cell])
            number, way = int(clue.mark[:-1]), clue.mark[-1]
            seen = [each for each in layer.surface.ray(cell, way) if each in shaded]
            wording = "the count of shaded cells {way} from {cell} is {number}"
            with net.because(wording, cell, clue=clue, reach=seen, number=number, way=HEADING_NAMES[way]):
                net.model.count(map(shaded.__getitem__, seen), number, number)

    def without(self, layer: Layer, clues: Iterable[Clue]) -> Layer:
        """The cell stays out of the way: an open one would have to be visited or shaded."""
        return layer.with_clues({clue.cells[0]: BLOCKED for clue in clues})

    def glyph(self, clue: str) -> list[Shape]:
        number, arrow = ((-0.13, 0), (0.27, 0)) if clue[-1] in "^v" else ((0, 0.13), (0, -0.27))
        return [
            *Frame(number, 0.8).put(glyphs.number(clue[:-1])),
            *Frame(arrow, 0.8).put(glyphs.arrow(clue[-1], -0.36, 0.36)),
        ]


class YajilinRecipe(Recipe[Yajilin]):
    name = Yajilin.name
    cover = (0.68, 0.76)
    blocking = 0.3

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """Cells that the path misses side by side become clues, unless the setter's clues count them."""
        if draft.clued:
            self.rule.constrain(draft, net)

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """Each arrow points where it tells most: along cells that no other sees, and few of them shaded."""
        if draft.clued:
            return draft, trail
        missed = [cell for cell in draft.open_places if cell not in trail.at]
        shaded: set[Place] = set()
        for cell in random.sample(missed, len(missed))[: 1 + len(missed) // 4]:
            if shaded.isdisjoint(draft.surface.neighbours[cell]):
                shaded.add(cell)
        clues, doubt = {}, dict.fromkeys((*trail.at, *shaded), 1.0)
        for cell in (cell for cell in missed if cell not in shaded):
            rays = {way: draft.surface.ray(cell, way) for way in random.sample(HEADINGS, 4)}
            shares = {way: 1 / (1 + 4 * len(shaded.intersection(ray))) for way, ray in rays.items()}
            way = max(rays, key=lambda way: shares[way] * sum(doubt.get(each, 0) for each in rays[way]))
            doubt |= {each: doubt.get(each, 0) * (1 - shares[way]) for each in rays[way]}
            clues[cell] = f"{len(shaded.intersection(rays[way]))}{way}"
        return draft.with_clues(clues), trail
