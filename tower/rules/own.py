"""The setter's own rule: any symbols, the wording for players, and the floor's one path, taken on trust."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, Self

from towerweave.drawing.shapes import Frame
from towerweave.files.grids import cells_of, grid_text
from towerweave.geometry.surface import OFFSETS
from towerweave.tower.rules.toolkit import (
    BACK,
    BLOCKED,
    EMPTY,
    FALSE,
    HEADINGS,
    Board,
    Clue,
    Fault,
    Heading,
    Layer,
    Net,
    PathTechnique,
    Place,
    RegionRule,
    Sample,
    Shape,
    Spot,
    Surface,
    Table,
    Trail,
    Ways,
    glyphs,
    limits,
    quoted,
)

_LONGEST_CLUE = 8
_PATH_HELP = "in each cell that it passes, write the way it leaves (^ v < >)"

ITS_RULE = PathTechnique(
    "own/rule", 3, 300, "The floor's own rule", "By its own rule, this floor has only these lines."
)


class Own(RegionRule):
    name = "own"
    title = "The setter's own rule"
    wording = "Its wording follows."
    sample = Sample({"grid": ". .\n. .", "path": ". ^\n> ^"}, (1, 0), ">^^")
    fills = False
    is_vouched = True
    options = (
        ("wording", "Its rule, for players"),
        ("one_way", "The path may run only the way that it is drawn"),
    )

    text: str = ""
    leaves: frozenset[tuple[Place, Heading]] = frozenset()
    one_way: bool = False

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        rule = (
            super().read(table, surface) if table.has("regions") else cls.blank(surface) if surface else cls()
        )
        rows = table.grid("path") if table.has("path") else ()
        fits = rows and surface and table.same_size("path", rows, surface.row_lengths)
        leaves = set()
        for cell, typed in cells_of(rows) if fits else ():
            if typed.lower() not in (EMPTY, BLOCKED, "x") and not set(typed.lower()) <= {"*", *HEADINGS}:
                table.complain(f"unknown mark {quoted(typed)} in path; {_PATH_HELP}", "path", cell=cell)
            leaves |= {(cell, way) for way in HEADINGS if way in typed.lower()}
        text = table.text("wording", "", 5 * limits.TEXT_LENGTH).strip()
        return replace(rule, text=text, leaves=frozenset(leaves), one_way=table.flag("one_way", False))

    def keys(self) -> dict[str, Any]:
        ways = [[self._ways((r, c)) or EMPTY for c in range(len(row))] for r, row in enumerate(self.labels)]
        regions = super().keys() if self.walls or len(self.regions) > 1 else {}
        path = grid_text(ways) if self.leaves else None
        return {"wording": self.text or None, "one_way": self.one_way or None, **regions, "path": path}

    def read_clue(self, typed: str) -> str | None:
        return typed if len(typed) <= _LONGEST_CLUE and typed.isprintable() and " " not in typed else None

    def clue_help(self) -> str:
        return f"any text of up to {_LONGEST_CLUE} characters, or"

    def review(self, layer: Layer, table: Table) -> None:
        super().review(layer, table)
        if not self.text:
            table.complain("a floor with your own rule needs its wording, for the players", "wording")
        if not self.leaves:
            table.complain(f"a floor with your own rule needs its whole path: {_PATH_HELP}", "path")
        for cell, cause in self._breaks(layer):
            table.complain(cause, "path", cell=cell)
        trust = "that this path is the floor's only one; every verdict rests on that"
        table.warn(f"its rule is not checked: it is taken on trust {trust}", "path")

    def moved(self, move: Callable[[Place], Place], half_turn: bool) -> Self:
        leaves = frozenset((move(cell), BACK[way] if half_turn else way) for cell, way in self.leaves)
        return replace(super().moved(move, half_turn), leaves=leaves)

    def crossings(self, layer: Layer) -> Collection[Place]:
        return frozenset(cell for cell, _ in self.leaves if len(self._ways(cell)) > 1)

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        forwards = {(step.place, step.goes) for step in trail.steps}
        backwards = set() if self.one_way else {(step.place, BACK[step.came]) for step in trail.steps}
        wrong = {cell for cell, _ in self.leaves - forwards - backwards}
        drawn = {(cell, layer.surface.beside(cell, way)) for cell, way in self.leaves}
        for a, b in (step for stretch in trail.stretches for step in pairwise(stretch)):
            if (a, b) not in drawn and (b, a) not in drawn:
                wrong.add(a)
        for step in trail.steps:
            if not (ways := self._ways(step.place)) or (len(ways) > 1 and step.turn != "straight"):
                wrong.add(step.place)
        for cell in sorted(wrong):
            yield layer.fault(
                "off-path", cell, "the path is not the one that the setter gives for this floor"
            )

    def constrain(self, layer: Layer, net: Net) -> None:
        for cell, way in sorted(self.leaves):
            net.model.clause(net.goes(cell, way), FALSE if self.one_way else net.came(cell, BACK[way]))
        for (a, b), edge in net.edges.items():
            way = layer.surface.heading(a, b)
            if self.leaves.isdisjoint({(a, way), (b, BACK[way])}):
                net.model.clause(~edge)
        net.model.require(~used for cell, used in net.used.items() if not self._ways(cell))

    def spots(self, board: Board) -> Iterator[Spot]:
        way = 0
        for cell, sides in board.sides.items():
            for side in sides:
                if (cell, side.heading) in self.leaves:
                    way |= side.line | (side.out if self.one_way else 0)
                elif not self._ways(cell) or (
                    side.back and (side.back.place, side.back.heading) not in self.leaves
                ):
                    way |= side.cross
        yield Ways(ITS_RULE, ways=[way])

    def removable(self, layer: Layer) -> list[Clue]:
        return []  # what a symbol does is not known

    def glyph(self, clue: str) -> list[Shape]:
        if clue in HEADINGS:
            return glyphs.arrow(clue, -0.3, 0.3)
        return Frame(scale=min(1, 2.2 / len(clue))).put(glyphs.letter(clue))

    def wording_for(self, layer: Layer) -> str:
        return f"{super().wording_for(layer)} {self.text}"

    def _ways(self, cell: Place) -> str:
        return "".join(way for way in HEADINGS if (cell, way) in self.leaves)

    def _breaks(self, layer: Layer) -> Iterable[tuple[Place, str]]:
        """Where the arrows are not whole stretches from a rim to a rim."""
        height, around = len(layer.clues), len(layer.clues[0])
        ahead = [(r + OFFSETS[way][0], (c + OFFSETS[way][1]) % around) for (r, c), way in self.leaves]
        arrivals = Counter(cell for cell in ahead if 0 <= cell[0] < height)
        for cell in sorted({*arrivals, *(cell for cell, _ in self.leaves)}):
            lacking = len(self._ways(cell)) - arrivals[cell]
            if cell in layer.blocked:
                yield cell, "the path is drawn on a blocked cell"
            elif lacking < 0:
                yield cell, f"the path comes here, and does not go on; {_PATH_HELP}"
            elif lacking > (cell[0] in (0, height - 1)):
                yield cell, "the path leaves here, and nothing leads here; it can begin only at a rim"
