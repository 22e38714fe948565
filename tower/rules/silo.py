"""Silo: from its first cell, each visit splits into runs of four, with no shape twice in one visit.
Turned and mirrored shapes are the same. Each letter is visited, and names the shape of its run.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, Self

from towerweave.tower.rules.toolkit import (
    FALSE,
    Clue,
    Fault,
    Layer,
    Link,
    Literal,
    Net,
    Place,
    Recipe,
    Rule,
    Sample,
    Shape,
    Surface,
    Table,
    Trail,
    Visit,
    Visits,
    counted,
    glyphs,
    link,
    ordinal,
    tr,
)

RUN = 4
SHAPES = ("S", "I", "L", "O")
_REPEATS = "the visit through {cell} would make one shape twice"


class Silo(Rule):
    name = "silo"
    title = "Silo"
    options = (("all_clued", "Every run passes a letter"),)
    wording = (
        "Each visit to this floor splits, from its first cell, into runs of four cells, shaped like S, I, L "
        "or O. No shape comes twice in one visit; turned and mirrored shapes count as the same. The path "
        "visits every letter, and the letter names the shape of its run."
    )
    sample = Sample({"grid": ". . L .\nO . . .\n. . . ."}, (2, 0), "^>v>^^>^")
    marks = SHAPES

    all_clued: bool = False

    @classmethod
    def read(cls, table: Table, surface: Surface | None) -> Self:
        return cls(table.flag("all_clued", False))

    def keys(self) -> dict[str, Any]:
        return {"all_clued": self.all_clued or None}

    def faults(self, layer: Layer, trail: Trail) -> Iterator[Fault]:
        for cell, letter in layer.clued.items():
            if cell not in trail.at:
                yield layer.fault("letter-missed", cell, f"the path misses this {letter}")
        for number, visit in enumerate(trail.visits, 1):
            if len(visit) % RUN:
                cells = counted(len(visit), "cell")
                message = f"the {ordinal(number)} visit has {cells}, which is no multiple of four"
                yield layer.fault("visit-length", visit[0].place, message)
            else:
                yield from self._run_faults(layer, visit, number)

    def _run_faults(self, layer: Layer, visit: Visit, number: int) -> Iterator[Fault]:
        seen = set()
        for start in range(0, len(visit), RUN):
            run = visit[start : start + RUN]
            shape, letters = shape_of(run), [step.place for step in run if step.place in layer.clued]
            if shape in seen:
                yield layer.fault(
                    "shape-repeats", run[0].place, f"the {ordinal(number)} visit makes a second {shape}"
                )
            seen.add(shape)
            if self.all_clued and not letters:
                yield layer.fault("run-unclued", run[0].place, "the run of four from here passes no letter")
            for cell in letters:
                if layer.clue(cell) != shape:
                    yield layer.fault(
                        "wrong-shape", cell, f"the run through this {layer.clue(cell)} is an {shape}"
                    )

    def constrain(self, layer: Layer, net: Net) -> None:
        """Chooses runs that cover the path, whichever way it goes, and carries along it the shapes so far."""
        model = net.model
        covering: dict[Place, dict[str, list[Literal]]] = {cell: {s: [] for s in SHAPES} for cell in net.used}
        within: dict[Link, list[Literal]] = {ends: [] for ends in net.edges}
        for cells, shape in _possible_runs(net):
            if cells[0] < cells[-1] and not (self.all_clued and layer.clued.keys().isdisjoint(cells)):
                run = model.new_bool()
                net.note(run, "one run is the {letter} {cells}", *cells, letter=shape)
                for step in pairwise(cells):
                    within[link(*step)].append(run)
                for cell in cells:
                    covering[cell][shape].append(run)
        shapes = {cell: {s: model.one_of(runs[s]) for s in SHAPES} for cell, runs in covering.items()}
        inner = {ends: model.one_of(runs) for ends, runs in within.items()}
        for ends, on in inner.items():
            with net.because("", level=2):
                model.clause(~on, net.edges[ends])
        made = {cell: model.new_bools(SHAPES) for cell in net.used}
        for cell, letter in layer.clued.items():
            clue = layer.cell_clues[cell]
            with net.because("the path visits the {letter} on {cell}", cell, clue=clue, letter=letter):
                model.clause(net.used[cell])
            with net.because(
                "the run through {cell} is an {letter}",
                cell,
                clue=clue,
                level=2,
                failure="no {letter} fits through {cell}",
                letter=letter,
            ):
                model.clause(shapes[cell][letter])
        for cell, used in net.used.items():
            wording = (
                "each visit splits into runs of four that each pass a letter"
                if self.all_clued
                else "each visit splits into runs of four"
            )
            with net.because(wording, cell, level=2, failure="no run of four can cover {cell}"):
                model.exactly_one([~used, *shapes[cell].values()])
            with net.because("no shape comes twice in one visit", cell, level=2, failure=_REPEATS):
                for shape, here in shapes[cell].items():
                    model.clause(~here, made[cell][shape])
                    model.clause(used, ~made[cell][shape])
                    for move in net.arrivals[cell]:
                        before = FALSE if move.other is None else made[move.other][shape]
                        model.clause(~move.taken, ~before, made[cell][shape])
                        model.clause(~move.taken, ~made[cell][shape], before, here)
                        model.clause(
                            ~move.taken,
                            FALSE if move.other is None else inner[link(move.other, cell)],
                            ~before,
                            ~here,
                        )
        for (a, b), edge in net.edges.items():  # implied, but this way it needs no direction
            with net.because(
                "no shape comes twice in one visit",
                a,
                b,
                level=2,
                failure="the two runs that meet at {cells} would have one shape",
            ):
                for shape in SHAPES:
                    model.clause(~edge, inner[a, b], ~shapes[a][shape], ~shapes[b][shape])

    def removable(self, layer: Layer) -> list[Clue]:
        return [] if self.all_clued else super().removable(layer)

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)

    def wording_for(self, layer: Layer) -> str:
        return super().wording_for(layer) + tr(" Every run passes a letter.") * self.all_clued


def shape_of(run: Visit) -> str:
    """Its two middle cells decide a run's shape."""
    turns = {run[1].turn, run[2].turn}
    if "straight" in turns:
        return "I" if len(turns) == 1 else "L"
    return "O" if len(turns) == 1 else "S"


def _possible_runs(net: Net) -> Iterator[tuple[tuple[Place, ...], str]]:
    """For the solver: every walk over four cells, with its shape told from its three headings."""
    walks: list[tuple[tuple[Place, ...], str]] = [((cell,), "") for cell in net.used]
    for _ in range(RUN - 1):
        walks = [
            ((*cells, move.other), headings + move.heading)
            for cells, headings in walks
            for move in net.departures[cells[-1]]
            if move.other is not None and move.other not in cells
        ]
    for cells, headings in walks:
        first, middle, last = tuple(headings)
        if first == last:
            yield cells, "I" if middle == first else "S"
        else:
            yield cells, "L" if middle in (first, last) else "O"


class SiloRecipe(Recipe[Silo]):
    name = Silo.name
    is_telling = True
    cover = (0.75, 1)
    longest_visit = RUN * len(SHAPES)

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        replace(self.rule, all_clued=False).constrain(draft, net)

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """On a chequered floor a visit ends on the other colour. This is implied, but slow to find out."""
        for visit in visits if len(draft.clues[0]) % 2 == 0 else ():
            ends = ((gate.place, net.model.all_of([on, visit[gate.place]])) for gate, on in net.doors.items())
            net.model.linear(((1 if sum(cell) % 2 else -1, on) for cell, on in ends), 0, 0)
