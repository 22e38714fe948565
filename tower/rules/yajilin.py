"""Yajilin: the path avoids the clues. Every other cell that it misses is shaded, and no two shaded cells
share a side. A clue counts the shaded cells that its arrow points at: up to the rim, or round the floor.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import or_
from random import Random

from towerweave.tower.rules.toolkit import (
    BACK,
    BLOCKED,
    HEADINGS,
    SOME,
    Board,
    Clue,
    Count,
    Fault,
    Frame,
    Layer,
    Literal,
    Net,
    PathTechnique,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Spot,
    Trail,
    Ways,
    counted,
    glyphs,
    opposite,
    place_name,
)

SHADED = PathTechnique(
    "yajilin/count",
    1,
    5,
    "Count the shaded cells",
    "An arrow that sees all its shaded cells has the path in the others; one with just enough cells left "
    "has them all shaded.",
    failure="The arrow at {at} would see the wrong count of shaded cells.",
)
BESIDE = PathTechnique(
    "yajilin/beside-shade",
    1,
    4,
    "Beside a shaded cell",
    "Shaded cells never share a side, so the path visits the neighbours of each.",
    failure="Two shaded cells would touch at {at}.",
)
SPACED = PathTechnique(
    "yajilin/tight-fit",
    2,
    15,
    "Shaded cells need gaps",
    "Shaded cells need gaps between them, and an arrow may have few ways to fit its own in. Keep what those "
    "share.",
    failure=SHADED.failure,
)
CORNER = PathTechnique(
    "yajilin/corner",
    2,
    12,
    "A cell with two neighbours",
    "If a cell with two ways out is shaded, the path visits both neighbours. If it is not, the path runs "
    "through them too.",
    failure="The cell {at} could neither be shaded nor visited.",
)
TWO_ARROWS = PathTechnique(
    "yajilin/two-arrows",
    2,
    15,
    "Two arrows in line",
    "Where one arrow looks past another, the difference of their numbers counts the shaded cells that only "
    "it sees.",
    failure="The arrows at {at} could not both be right.",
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
                net.model.clause(~shaded[a], ~shaded[b])
        for cell, clue in layer.cell_clues.items():
            net.model.clause(~net.used[cell])
            number, way = int(clue.mark[:-1]), clue.mark[-1]
            seen = [each for each in layer.surface.ray(cell, way) if each in shaded]
            with net.under(clue):
                net.model.count(map(shaded.__getitem__, seen), number, number)

    def spots(self, board: Board) -> Iterator[Spot]:
        layer = board.layer
        board.start |= reduce(or_, map(board.unused, layer.clued), 0)
        free = {cell: board.used[cell] for cell in board.sides if cell not in layer.clued}
        beside = {cell: sum(free.get(other, 0) for other in layer.surface.neighbours[cell]) for cell in free}
        for cell, used in free.items():
            shaded = board.unused(cell) | beside[cell]
            yield Ways(BESIDE, [cell], ways=[used, shaded])
            visits = (
                bits | sum(free.get(side.back.place, 0) for side in sides if side.back)
                for *sides, bits in board.turns(cell)
            )
            yield Ways(CORNER, [cell], ways=[shaded, *visits])
        seen = {
            cell: [each for each in layer.surface.ray(cell, clue[-1]) if each in free]
            for cell, clue in layer.clued.items()
        }
        numbers = {cell: int(clue[:-1]) for cell, clue in layer.clued.items()}

        def placings(cells: Sequence[Place], number: int, known: int) -> Iterator[int | None]:
            against = opposite(known)
            for chosen in (
                combinations((cell for cell in cells if not known & free[cell]), number)
                if number >= 0
                else ()
            ):
                way = sum(free[cell] for cell in cells if cell not in chosen)
                way = reduce(or_, (board.unused(cell) | beside[cell] for cell in chosen), way)
                yield None if way & (against | opposite(way)) else way

        for cell, clue in layer.cell_clues.items():
            shades = [opposite(free[each]) for each in seen[cell]]
            yield Count(SHADED, [cell], [clue], notes=shades, number=numbers[cell], area=seen[cell])
            lister = partial(placings, seen[cell], numbers[cell])
            yield Ways(SPACED, [cell], [clue], lister=lister, area=seen[cell], shown=sum(shades), most=SOME)
            for other, its_clue in layer.cell_clues.items():
                if seen[other] and set(seen[other]) < set(seen[cell]):
                    rest = [each for each in seen[cell] if each not in seen[other]]
                    lister, shown = (
                        partial(placings, rest, numbers[cell] - numbers[other]),
                        sum(opposite(free[each]) for each in rest),
                    )
                    yield Ways(
                        TWO_ARROWS,
                        [cell, other],
                        [clue, its_clue],
                        lister=lister,
                        area=rest,
                        shown=shown,
                        most=SOME,
                    )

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
    is_better_filled = False
    symmetry = 0
    cover = (0.68, 0.76)

    def can_hold_clue(self, net: Net, cell: Place) -> Literal:
        return ~net.used[cell]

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
            if shaded.isdisjoint(draft.surface.neighbours[cell]) and cell not in draft.wanted:
                shaded.add(cell)
        clues, doubt = {}, dict.fromkeys((*trail.at, *shaded), 1.0)
        for cell in (cell for cell in missed if cell not in shaded):
            rays = {way: draft.surface.ray(cell, way) for way in random.sample(HEADINGS, 4)}
            shares = {way: 1 / (1 + 4 * len(shaded.intersection(ray))) for way, ray in rays.items()}
            way = max(rays, key=lambda way: shares[way] * sum(doubt.get(each, 0) for each in rays[way]))
            doubt |= {each: doubt.get(each, 0) * (1 - shares[way]) for each in rays[way]}
            clues[cell] = f"{len(shaded.intersection(rays[way]))}{way}"
        return draft.with_clues(clues), trail
