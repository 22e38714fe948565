"""Silo: from its first cell, each visit splits into runs of four, with no shape twice in one visit.
Turned and mirrored shapes are the same. Each letter is visited, and names the shape of its run.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from towerweave.files.prose import counted, ordinal
from towerweave.files.tables import Table
from towerweave.geometry.drawing import Shape
from towerweave.geometry.surface import Surface
from towerweave.interface.values import Fault
from towerweave.tower import glyphs
from towerweave.tower.layer import Clue, Layer, Rule, Sample
from towerweave.tower.trail import Trail, Visit

RUN = 4
SHAPES = ("S", "I", "L", "O")


@dataclass(frozen=True)
class Silo(Rule):
    name = "silo"
    title = "Silo"
    wording = (
        "Each visit to this floor splits, from its first cell, into runs of four cells, shaped like S, I, L or O. "
        "No shape comes twice in one visit; turned and mirrored shapes count as the same. The path visits "
        "every letter, and the letter names the shape of its run."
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
                message = f"the {ordinal(number)} visit has {counted(len(visit), 'cell')}, which is no multiple of four"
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

    def removable(self, layer: Layer) -> list[Clue]:
        return [] if self.all_clued else super().removable(layer)

    def glyph(self, clue: str) -> list[Shape]:
        return glyphs.letter(clue)

    def wording_for(self, layer: Layer) -> str:
        return super().wording_for(layer) + " Every run passes a letter." * self.all_clued


def shape_of(run: Visit) -> str:
    """Its two middle cells decide a run's shape."""
    turns = {run[1].turn, run[2].turn}
    if "straight" in turns:
        return "I" if len(turns) == 1 else "L"
    return "O" if len(turns) == 1 else "S"


RULE = Silo
