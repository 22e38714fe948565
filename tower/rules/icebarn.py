"""Icebarn: the path never turns on ice, and may cross itself only there. Each patch of ice is visited.
An arrow stands on a cell's side, and the path leaves that cell that way.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product, takewhile
from random import Random
from typing import Any, Self

from towerweave.tower.rules.toolkit import (
    BACK,
    EMPTY,
    HEADING_NAMES,
    HEADINGS,
    Board,
    Clue,
    Fault,
    Heading,
    Layer,
    Line,
    Net,
    PathTechnique,
    Place,
    Polygon,
    Recipe,
    Role,
    Rule,
    Sample,
    Scan,
    Shape,
    Side,
    Spot,
    Surface,
    Table,
    Trail,
    Visits,
    Ways,
    areas,
    glyphs,
    head_on,
    palette,
    parse_place,
    place_name,
    plain_marks,
    quoted,
)

ICE = "~"
_ENTER = "enter "  # starts the mark of a `Clue` that stands for an entry of `enter`

ARROW = PathTechnique(
    "icebarn/arrow",
    1,
    3,
    "Draw the arrows",
    "The path follows every arrow, and slides straight across the ice.",
    failure="The path could not follow the arrow at {at}.",
)
SLIDE = PathTechnique(
    "icebarn/head-on",
    2,
    15,
    "Head to head on the ice",
    "A slide has one direction, so it cannot join two ends that both lead on, or two that both lead back.",
    failure="Two lines would meet head to head on the ice, from {at}.",
)
EVERY_CELL = PathTechnique(
    "icebarn/last-slide",
    2,
    12,
    "The last slide",
    "Ice that the path must visit is crossed by a slide, one way or the other. If one is ruled out, draw "
    "the other.",
    failure="The path would miss the ice at {at}.",
)
PATCH = PathTechnique(
    "icebarn/every-patch",
    2,
    15,
    "Every patch of ice",
    "The path must cross each patch of ice, so it takes the last way across that is open.",
    failure="The path would miss the ice at {at}.",
)


class Icebarn(Rule):
    name = "icebarn"
    title = "Icebarn"
    marks_combine = True
    options = (("enter", "Arrows in from a rim, such as r1c3 v"),)
    wording = (
        "The path never turns on ice, and may cross itself there and nowhere else. It visits each patch of "
        "ice at least once, and passes every arrow in the arrow's direction."
    )
    sample = Sample({"grid": ". . .\n> ~ .\n. ^ ."}, (2, 0), "^>>v<^^^")
    marks = (ICE, *HEADINGS)

    enter: frozenset[tuple[Place, Heading]] = frozenset()

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        enter = set()
        for index, text in enumerate(table.items("enter", str, required=False)):
            typed = plain_marks(text).strip().lower()
            cell, heading = parse_place(typed[:-1]), typed[-1:]
            if cell is None or heading not in HEADINGS:
                table.complain(f'cannot read the arrow {quoted(text)}; write one as "r1c3 v"', "enter", index)
            elif surface and cell not in surface.neighbours:
                table.complain(f"the arrow {quoted(text)} is outside the grid", "enter", index)
            else:
                enter.add((cell, heading))
        return cls(frozenset(enter))

    def keys(self) -> dict[str, Any]:
        return {"enter": [f"{place_name(cell)} {heading}" for cell, heading in sorted(self.enter)] or None}

    def read_clue(self, typed: str) -> str | None:
        clue = "".join(mark for mark in self.marks if mark in typed.lower())
        return clue if len(clue) == len(typed) else None

    def moved(self, move: Callable[[Place], Place], half_turn: bool) -> Self:
        enter = frozenset((move(cell), BACK[way] if half_turn else way) for cell, way in self.enter)
        return replace(self, enter=enter)

    def turned_clue(self, clue: str) -> str:
        return self.read_clue("".join(BACK.get(mark, mark) for mark in clue)) or clue

    def crossings(self, layer: Layer) -> Collection[Place]:
        return frozenset(layer.marked(ICE))

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        ice = self.crossings(layer)
        for step in trail.steps:
            if step.place in ice and step.turn != "straight":
                yield layer.fault("turn-on-ice", step.place, "the path turns on ice")
        leaves = {(step.place, step.goes) for step in trail.steps}
        for heading in HEADINGS:
            for cell in layer.marked(heading):
                if (cell, heading) not in leaves:
                    message = (
                        f"the path does not follow the arrow that leaves this cell, {HEADING_NAMES[heading]}"
                    )
                    yield layer.fault("arrow-missed", cell, message)
        for cell, heading in sorted(self.enter - {(step.place, step.came) for step in trail.steps}):
            message = f"the path does not follow the arrow that enters this cell, {HEADING_NAMES[heading]}"
            yield layer.fault("arrow-missed", cell, message)
        yield from _patch_faults(layer, trail)

    def constrain(self, layer: Layer, net: Net) -> None:
        """The net itself keeps the path straight on `crossings`."""
        for clue in self.removable(layer):
            (cell,), follows = clue.cells, net.came if clue.mark.startswith(_ENTER) else net.goes
            with net.under(clue):
                net.model.clause(follows(cell, clue.mark[-1]))
        for patch in areas(layer.marked(ICE), layer.surface.neighbours.__getitem__):
            net.model.clause(*(net.used[cell] for cell in patch))

    def spots(self, board: Board) -> Iterator[Spot]:
        for clue in self.removable(board.layer):
            (cell,), enters = clue.cells, clue.mark.startswith(_ENTER)
            side = board.side(cell, BACK[clue.mark[-1]] if enters else clue.mark)
            ways = [side.line | (side.into if enters else side.out)] if side else []
            yield Ways(ARROW, [cell], [clue], ways=ways)
        for cell in sorted(board.crossings):
            slides = [_slide(board, one) | board.used[cell] for one, _, _ in board.turns(cell)]
            yield Ways(EVERY_CELL, [cell], ways=[board.unused(cell), *slides])
        shores = [
            side for cell, sides in board.sides.items() if cell not in board.crossings for side in sides
        ]
        joins = [(side, end) for side in shores if (end := _far_shore(board, side)) and end is not side.back]
        yield Scan(SLIDE, scope=board.scope(*board.sides), look=partial(head_on, joins, board))
        for patch in areas(board.layer.marked(ICE), board.layer.surface.neighbours.__getitem__):
            ways = [_slide(board, one) for cell in patch for one, _, _ in board.turns(cell)]
            yield Ways(PATCH, patch[:1], ways=ways, area=patch)

    def removable(self, layer: Layer) -> list[Clue]:
        """The arrows. Ice stays, as it allows crossings too."""
        arrows = [
            Clue(layer.name, (cell,), way) for cell, clue in layer.clued.items() for way in clue.lstrip(ICE)
        ]
        return arrows + [Clue(layer.name, (cell,), _ENTER + way) for cell, way in sorted(self.enter)]

    def without(self, layer: Layer, clues: Iterable[Clue]) -> Layer:
        gone = {(clue.cells[0], clue.mark) for clue in clues}
        kept = {
            cell: "".join(m for m in clue if (cell, m) not in gone) or EMPTY
            for cell, clue in layer.clued.items()
        }
        enter = frozenset((cell, way) for cell, way in self.enter if (cell, _ENTER + way) not in gone)
        return replace(layer.with_clues(kept), rule=replace(self, enter=enter))

    def ground(self, layer: Layer) -> list[Shape]:
        return [
            Polygon(layer.surface.slot_outline(cell), palette.ICE, Role.AREA) for cell in layer.marked(ICE)
        ]

    def overlay(self, layer: Layer) -> list[Shape]:
        surface, ice = layer.surface, self.crossings(layer)
        shores = (ends for ends in surface.links if (ends[0] in ice) != (ends[1] in ice))
        shapes: list[Shape] = [
            Line(points, 0.05, palette.BLUE, Role.BORDER)
            for ends in shores
            for points in surface.shared_side(*ends)
        ]
        for cell, heading in sorted(self.enter):
            shapes += surface.clue_frame(cell).put(glyphs.arrow(heading, -0.46, -0.06))
        return shapes

    def glyph(self, clue: str) -> list[Shape]:
        """An arrow's tip touches the side that it crosses, so that no seam or rim cuts it."""
        return [shape for heading in clue.lstrip(ICE) for shape in glyphs.arrow(heading, 0.04, 0.49)]


def _patch_faults(layer: Layer, trail: Trail) -> Iterator[Fault]:
    for patch in areas(layer.marked(ICE), layer.surface.neighbours.__getitem__):
        if trail.at.keys().isdisjoint(patch):
            yield layer.fault("ice-missed", min(patch), "the path misses this patch of ice")


_PATCHES = ((2, 2), (2, 2), (1, 1), (1, 2), (2, 1))  # rows and columns
_ICE_SHARE = 0.14  # before the path is planted


def _far_shore(board: Board, side: Side) -> Side | None:
    """The side by which a line that leaves by this one next comes to firm ground."""
    arrival = side.back
    while arrival and arrival.place in board.crossings:
        onward = board.side(arrival.place, side.heading)
        arrival = onward and onward.back
    return arrival


def _slide(board: Board, side: Side) -> int:
    """The lines of a pass right across the ice, in line with this side."""
    cells = [side.place]
    for way in side.heading, BACK[side.heading]:
        cells += takewhile(board.crossings.__contains__, board.layer.surface.ray(side.place, way))
    return sum({each.line for cell in cells for each in board.lanes.get((cell, side.lane[1]), ())})


class IcebarnRecipe(Recipe[Icebarn]):
    name = Icebarn.name
    telling = 1
    symmetry = 0

    def prepared(self, draft: Layer, random: Random) -> Layer:
        """Patches of ice that stand apart, unless the setter has laid some."""
        ice: set[Place] = set()
        height, around = len(draft.clues), len(draft.clues[0])
        for r, c in (
            ()
            if self.rule.crossings(draft) or draft.is_picture
            else random.sample(draft.open_places, len(draft.open_places))
        ):
            rows, columns = random.choice(_PATCHES)
            patch = set(product(range(r, r + rows), ((c + step) % around for step in range(columns))))
            fits = r + rows <= height and all(draft.clue(cell) == EMPTY for cell in patch)
            if fits and all(ice.isdisjoint(draft.surface.neighbours[cell]) for cell in patch):
                ice |= patch
            if len(ice) >= _ICE_SHARE * height * around:
                break
        return draft.with_clues(dict.fromkeys(ice, ICE))

    def planted(self, draft: Layer, trail: Trail) -> Layer:
        """More ice wherever the path runs straight, which saves most of the arrows."""
        return draft.with_clues({step.place: ICE for step in trail.steps if step.turn == "straight"})

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        ice = draft.marked(ICE)
        crossed = (net.model.all_of([net.lanes[cell, False], net.lanes[cell, True]]) for cell in ice)
        net.model.count(crossed, len(ice) // 3, len(ice))
        net.model.count((net.used[cell] for cell in ice), len(ice) - len(ice) // 6, len(ice))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """An arrow for each step. If there is no ice yet, it goes where the path runs straight."""
        clues = dict(draft.clued)
        for step in trail.steps:
            freezes = not (self.rule.crossings(draft) or draft.is_picture) and step.turn == "straight"
            marks = clues.get(step.place, "") + step.goes + ICE * freezes
            clues[step.place] = "".join(mark for mark in self.rule.marks if mark in marks)
        return draft.with_clues(clues), trail
