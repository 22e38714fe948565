"""A weave in the viewer: swap a strip with its neighbour, or lay it end for end."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from towerweave.core.paper import RuleNote
from towerweave.core.scenery import Scenery
from towerweave.core.workbench import MoveRefusedError, Outlook, PartMove, Showing, Workbench
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.language import tr
from towerweave.files.prose import counted, listed
from towerweave.files.tables import Table
from towerweave.geometry.places import place_name
from towerweave.solver.search import Search
from towerweave.weave.answers import read_assembly, read_partial
from towerweave.weave.checker import faults
from towerweave.weave.model import Fact, Layout, Weave, year_name
from towerweave.weave.render.scenery import WeaveScenery
from towerweave.weave.weaving import Weaving

_ROW_STEPS = {PartMove.UP: -1, PartMove.DOWN: 1}
_COLUMN_STEPS = {PartMove.LEFT: -1, PartMove.RIGHT: 1}


class WeaveWorkbench(Workbench[Layout, Layout]):
    """Its layouts name each strip once, and have no message."""

    def __init__(self, weave: Weave) -> None:
        self._weave = weave
        self._scenery = WeaveScenery(weave)
        self.move_help = {(*_ROW_STEPS,): "move a row", (*_COLUMN_STEPS,): "move a column"}
        if weave.reversible:
            self.move_help[PartMove.FLIP,] = "lay it end for end"

    def start(self) -> Layout:
        return self._completed((), (), ())

    def layout_of(self, answer: Layout) -> Layout:
        return self._completed(answer.rows, answer.columns, answer.reversed or ())

    def read_layout(self, text: str) -> Layout:
        table = Table.from_data(read_assembly(self._weave, text), "--assembly")
        known = table.read(lambda each: read_partial(self._weave, each))
        names = [name for name in (*known.rows, *known.columns) if name]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(Problem(f"{quoted(twice)} is listed twice", "--assembly"))
        return self._completed(known.rows, known.columns, known.reversed or ())

    def answer_data(self, layout: Layout) -> dict[str, Any]:
        return layout.to_json()

    def movable(self, layout: Layout) -> Sequence[str]:
        return (*layout.rows, *layout.columns)

    def moved(self, layout: Layout, part: str, move: PartMove) -> Layout:
        if move is PartMove.FLIP:
            if layout.reversed is None:
                raise MoveRefusedError("These strips cannot be laid end for end.")
            return replace(layout, reversed=layout.reversed ^ {part})
        if part in layout.rows and move in _ROW_STEPS:
            return replace(layout, rows=_swapped(layout.rows, part, _ROW_STEPS[move]))
        if part in layout.columns and move in _COLUMN_STEPS:
            return replace(layout, columns=_swapped(layout.columns, part, _COLUMN_STEPS[move]))
        raise MoveRefusedError("A row moves up and down, and a column left and right.")

    def outlook(self, layout: Layout, search: Search) -> Outlook[Layout]:
        weaving = Weaving(self._weave, layout)
        clashes = [place_name(place) for place, each in weaving.crossings.items() if not each.is_covered]
        if clashes:
            headline = counted(len(clashes), "crossing clashes", "crossings clash")
            details = f"Both facts or neither are true at {listed(clashes)}."
            return Outlook((headline, details))
        if wrong := faults(self._weave, layout):
            headline = f"No clash, but {counted(len(wrong), 'meeting fails', 'meetings fail')}"
            return Outlook((headline, _meetings(weaving), f"First, {wrong[0].message}."))
        return Outlook(("Solved", _meetings(weaving)), replace(layout, message=weaving.message))

    def scenery(self, layout: Layout, showing: Showing[Layout]) -> Scenery:
        return self._scenery.of(layout, showing)

    def covered_clues(self) -> Sequence[RuleNote]:
        def line(fact: Fact) -> str:
            mark = tr(" (underlined: {letter})", letter=fact.mark) if fact.mark else ""
            return f"{fact.tile}  {year_name(fact.year)}  {fact.text}{mark}"

        return [
            RuleNote(strip.name, tr("Facts on {strip}", strip=strip.label), "\n".join(map(line, strip.cells)))
            for strip in self._weave.laid_out
        ]

    def gist(self, answer: Layout) -> Sequence[str]:
        return [tr("The facts on top spell: {message}", message=Weaving(self._weave, answer).message)]

    def _completed(
        self, rows: Sequence[str | None], columns: Sequence[str | None], turned: Iterable[str]
    ) -> Layout:
        strips = {strip.name: strip for strip in self._weave.laid_out}
        return Layout(
            _filled(rows, [name for name, strip in strips.items() if not strip.is_column]),
            _filled(columns, [name for name, strip in strips.items() if strip.is_column]),
            frozenset(strips.keys() & turned) if self._weave.reversible else None,
        )


def _filled(given: Sequence[str | None], names: Sequence[str]) -> tuple[str, ...]:
    """Each name once: in its given lane where it has one, or else in the first that is open."""
    spare = dict.fromkeys(names, True)
    lanes = [
        name if name and spare.pop(name, False) else None
        for name, _ in zip_longest(given[: len(names)], names)
    ]
    rest = iter(spare)
    return tuple(name or next(rest) for name in lanes)


def _swapped(names: Sequence[str], name: str, step: int) -> tuple[str, ...]:
    lanes, lane = list(names), names.index(name)
    if lane + step not in range(len(lanes)):
        raise MoveRefusedError(f"{name} is at the edge already.")
    lanes[lane], lanes[lane + step] = lanes[lane + step], name
    return tuple(lanes)


def _meetings(weaving: Weaving) -> str:
    threads = {frozenset((each.start, each.end)): each for each in weaving.threads.values()}
    return listed(f"{each.end} meets {each.start}" for each in threads.values()) + "."
