"""Remaze: the path visits every o. From each o one branch runs through the garden, never forks, and ends
on an x; each x ends one. Every cell is used once, by the path or by a branch.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from towerweave.tower.rules.toolkit import (
    FALSE,
    GARDEN,
    TRUE,
    Clue,
    Fault,
    Layer,
    Literal,
    Net,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Table,
    Trail,
    Visits,
    counted,
    glyphs,
    place_name,
)

CIRCLE, END = "o", "x"
_FILLED = "every cell has the path or a dead end"
_WORDINGS = {
    CIRCLE: "the circle on {cell} needs three ways out, two for the path and one for its dead end",
    END: "a dead end stops on the cross on {cell}, and it can leave the path only at a circle",
}


class Remaze(Rule):
    name = "remaze"
    title = "Remaze"
    wording = (
        "The path visits every circle. From each circle one dead end branches off. It stays in the garden, "
        "never forks, and stops on a cross; each cross stops one. Every cell is used once, by the path or "
        "by a dead end."
    )
    sample = Sample(
        {"grid": "x . x\n. . o\no . ."}, (2, 0), ">>^<^^", (((2, 0), (1, 0), (0, 0)), ((1, 2), (0, 2)))
    )
    layers = (GARDEN,)
    marks = (CIRCLE, END)
    has_branches = True

    def review(self, layer: Layer, table: Table) -> None:
        circles, ends = len(layer.marked(CIRCLE)), len(layer.marked(END))
        if circles != ends:
            table.warn(f"it has {circles} o and {ends} x, so there can be no solution", "grid")

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        starts = Counter(branch[0] for branch in trail.branches)
        stops = {branch[-1] for branch in trail.branches}
        for cell in layer.marked(CIRCLE):
            if cell not in trail.at:
                yield layer.fault("circle-missed", cell, "the path misses this circle")
            if starts[cell] != 1:
                message = f"this circle has {counted(starts[cell], 'branch', 'branches')}, not 1"
                yield layer.fault("branch-count", cell, message)
        for cell in layer.marked(END):
            if cell not in stops:
                yield layer.fault("end-unused", cell, "no branch ends on this x")
        for branch in trail.branches:
            yield from _branch_faults(layer, branch)
        uses = Counter([*trail.at, *(cell for branch in trail.branches for cell in branch[1:])])
        for cell in layer.open_places:
            if not uses[cell]:
                yield layer.fault("cell-unused", cell, "neither the path nor a branch uses this cell")
            elif uses[cell] > 1:
                yield layer.fault("cell-shared", cell, "a branch runs into the path or into a branch here")

    def constrain(self, layer: Layer, net: Net) -> None:
        model, circles, ends = net.model, set(layer.marked(CIRCLE)), set(layer.marked(END))
        net.branches.update(
            model.new_bools((a, b) for a, b in net.arcs if b not in circles and a not in ends)
        )
        # Each branch is a round trip from a depot, over the cells that the path leaves free.
        arcs: list[tuple[Place | None, Place | None, Literal]] = [
            (a, b, on) for (a, b), on in net.branches.items()
        ]
        for cell, used in net.used.items():
            beside = [move.other for move in net.arrivals[cell] if move.other]
            comes = [net.branches.get((other, cell), FALSE) for other in beside]
            goes = [net.branches.get((cell, other), FALSE) for other in beside]
            with net.because(_WORDINGS.get(layer.clue(cell), _FILLED), cell, mark=layer.clued.get(cell, "")):
                for one, other in zip(comes, goes, strict=True):
                    model.clause(~one, ~other)
                if cell in circles:
                    model.clause(used)
                    model.exactly_one(goes)
                    arcs.append((None, cell, TRUE))
                elif cell in ends:
                    model.clause(~used)
                    model.exactly_one(comes)
                    arcs.append((cell, None, TRUE))
                else:
                    model.exactly_one([used, *comes])
                    model.exactly_one([used, *goes])
                    arcs.append((cell, cell, used))
        with net.because("a dead end never closes a loop", level=2):
            model.routes(None, arcs, has_degrees=True)

    def removable(self, layer: Layer) -> list[Clue]:
        return []  # without one mark, the branches of the same path no longer fit

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.ring() if clue == CIRCLE else glyphs.cross(0.3, 45)


def _branch_faults(layer: Layer, branch: tuple[Place, ...]) -> Iterator[Fault]:
    if layer.clued.get(branch[0]) != CIRCLE:
        yield layer.fault("branch-start", branch[0], "a branch starts here, and not on a circle")
    if layer.clued.get(branch[-1]) != END:
        yield layer.fault("branch-end", branch[-1], "a branch ends here, and not on an x")
    for here, there in pairwise(branch):
        if there not in layer.surface.neighbours.get(here, ()):
            yield layer.fault(
                "branch-jump", here, f"a branch jumps to {place_name(there)}, which is no neighbour"
            )


class RemazeRecipe(Recipe[Remaze]):
    name = Remaze.name
    cover = (0.45, 0.6)

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """As `constrain`, but branches need no marks yet, and cells may stay free."""
        model = net.model
        net.branches.update(model.new_bools(net.arcs))
        arcs: list[tuple[Place | None, Place | None, Literal]] = [
            (a, b, on) for (a, b), on in net.branches.items()
        ]
        for cell, used in net.used.items():
            starts, ends, passes = (model.new_bool() for _ in range(3))
            model.equal(starts, ~passes, used)
            model.clause(~starts, used)
            model.clause(~ends, ~used)
            arcs += (None, cell, starts), (cell, None, ends), (cell, cell, passes)
            if cell in draft.clued:
                model.clause(starts if draft.clue(cell) == CIRCLE else ends)
        model.routes(None, arcs)

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """A branch for about four cells, and more on a long rim; or as many as the setter has marked."""
        starts = (net.model.all_of([on, net.used[a]]) for (a, _), on in net.branches.items())
        usual = max(len(net.used) // 4, len(net.gates) // 2)
        given = max(len(draft.marked(CIRCLE)), len(draft.marked(END)))
        net.model.count(starts, given or usual - 1, max(given, usual + 1))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        marks = {cell: mark for each in trail.branches for cell, mark in ((each[0], CIRCLE), (each[-1], END))}
        return draft.with_clues(marks), trail
