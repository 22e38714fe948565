"""What the rules with regions share: their keys, their borders, and the checker's view of a visit."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Self

from towerweave.drawing import palette
from towerweave.drawing.shapes import Line, Role, Shape
from towerweave.files.errors import quoted
from towerweave.files.grids import EMPTY, Rows, cells_of, grid_text
from towerweave.files.prose import listed
from towerweave.files.tables import Table
from towerweave.geometry.places import Place, parse_place, place_name
from towerweave.geometry.surface import Link, Surface, areas, link
from towerweave.solver.paths import Move, Net
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Trail, Visit

BORDER_WIDTH = 0.09


class RegionRule(Rule):
    fills: ClassVar[bool] = True

    labels: Rows = ()
    walls: frozenset[Link] = frozenset()

    @cached_property
    def regions(self) -> Mapping[str, list[Place]]:
        cells = defaultdict(list)
        for cell, label in cells_of(self.labels):
            cells[label].append(cell)
        return dict(cells)

    def label(self, cell: Place) -> str:
        return self.labels[cell[0]][cell[1]]

    def is_border(self, a: Place, b: Place) -> bool:
        return self.label(a) != self.label(b) or link(a, b) in self.walls

    def open_regions(self, net: Net) -> dict[str, list[Place]]:
        """For the solver: the regions without their blocked cells."""
        cells = {
            label: [cell for cell in region if cell in net.used] for label, region in self.regions.items()
        }
        return {label: region for label, region in cells.items() if region}

    def crosses(self, cell: Place, move: Move) -> bool:
        """For the solver: whether a move to or from the cell begins or ends a visit to its region."""
        return move.other is None or self.is_border(cell, move.other)

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        labels = table.grid("regions")
        if labels and surface:
            table.same_size("regions", labels, surface.row_lengths)
        walls = set()
        for index, text in enumerate(table.items("walls", str, required=False)):
            a, b = (parse_place(end) for end in text.partition("|")[::2])
            if a is None or b is None:
                table.complain(f"cannot read the wall {quoted(text)}; write one as r1c4|r1c5", "walls", index)
            elif surface and b not in surface.neighbours.get(a, ()):
                table.complain(
                    f"the wall {quoted(text)} is not between two neighbouring cells", "walls", index
                )
            else:
                walls.add(link(a, b))
        return cls(labels, frozenset(walls))

    @classmethod
    def blank(cls, surface: Surface) -> Self:
        """One region, whose label leaves it to the generator."""
        return cls(tuple((EMPTY,) * length for length in surface.row_lengths))

    def keys(self) -> dict[str, Any]:
        walls = [f"{place_name(a)}|{place_name(b)}" for a, b in sorted(self.walls)]
        return {"regions": grid_text(self.labels) if self.labels else None, "walls": walls or None}

    def review(self, layer: Layer, table: Table) -> None:
        for label, cells in self.regions.items():
            parts = areas(cells, layer.surface.neighbours.__getitem__)
            firsts = [part[0] for part in parts if not layer.blocked.issuperset(part)]
            if len(firsts) > 1:
                where = listed(map(place_name, firsts))
                cause = (
                    f"the label {quoted(label)} is used for separate areas, at {where}; they are one region"
                )
                table.warn(cause, "regions", firsts[1])

    def moved(self, move: Callable[[Place], Place], half_turn: bool) -> Self:
        at = {move(cell): label for cell, label in cells_of(self.labels)}
        labels = tuple(tuple(at[r, c] for c in range(len(row))) for r, row in enumerate(self.labels))
        return replace(self, labels=labels, walls=frozenset(link(move(a), move(b)) for a, b in self.walls))

    def normalised(self) -> Self:
        numbers = {label: str(number) for number, label in enumerate(self.regions, 1)}
        return replace(self, labels=tuple(tuple(numbers[label] for label in row) for row in self.labels))

    def region_visits(self, trail: Trail) -> Iterator[tuple[str, Visit]]:
        """For the checker: each stay in a region, in the path's order."""
        for visit in trail.visits:
            cuts = [i for i, (a, b) in enumerate(pairwise(visit), 1) if self.is_border(a.place, b.place)]
            stays = [visit[start:end] for start, end in pairwise([0, *cuts, len(visit)])]
            if trail.is_loop and cuts and not self.is_border(visit[-1].place, visit[0].place):
                stays[0] = stays.pop() + stays[0]
            yield from ((self.label(stay[0].place), stay) for stay in stays)

    def numbered_region_visits(self, trail: Trail) -> Iterator[tuple[str, int, Visit]]:
        """Each stay, with its number among those in its region, from 1."""
        made: Counter[str] = Counter()
        for region, visit in self.region_visits(trail):
            made[region] += 1
            yield region, made[region], visit

    def overlay(self, layer: Layer) -> list[Shape]:
        borders = (ends for ends in layer.surface.links if self.is_border(*ends))
        walls = (points for ends in borders for points in layer.surface.shared_side(*ends))
        return [Line(points, BORDER_WIDTH, palette.INK, Role.BORDER) for points in walls]
