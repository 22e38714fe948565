"""Turns a flat puzzle's address into a floor, and adds that to a draft's text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from towerweave.files.errors import InputError, Problem
from towerweave.files.prose import listed
from towerweave.files.syntax import parse_toml
from towerweave.files.tables import Table
from towerweave.files.toml_editor import edited_text
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import place_name
from towerweave.tower.files.edit import fresh_labels
from towerweave.tower.files.read import LEAST_AROUND
from towerweave.tower.files.write import layer_table
from towerweave.tower.flat.address import read_any_address
from towerweave.tower.flat.model import FlatPuzzle
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, Layer
from towerweave.tower.rules.toolkit.regions import RegionRule


def imported_floor(address: str, rule: str | None) -> tuple[Layer, list[str]]:
    """The floor, and a sentence for each thing that could not come along."""
    puzzle = read_any_address(address, rule)
    flat, own = puzzle.layer, puzzle.layer.rule
    if FLOOR not in own.layers:
        raise InputError(Problem(f"{own.title} is no rule for a floor", puzzle.source))
    if (width := len(flat.clues[0])) < LEAST_AROUND:
        raise InputError(
            Problem(f"it is {width} wide, and a tower is at least {LEAST_AROUND} around", puzzle.source)
        )
    if isinstance(own, RegionRule):
        letters = dict(zip(own.regions, fresh_labels(()), strict=False))
        own = replace(own, labels=tuple(tuple(letters[label] for label in row) for row in own.labels))
    floor = replace(flat, name=own.name, rule=own, surface=Cylinder(flat.surface.row_lengths))
    return floor, list(_losses(puzzle))


def with_floor(text: str, floor: Layer, file: str) -> str:
    """The text of a draft, which may be empty or unfinished, with one more `[[floor]]`."""
    table, width = Table.from_toml(text, file), len(floor.clues[0])
    if text.strip() and table.choice("kind", ["tower"]) is None:
        table.skip_rest()
        table.finish()
    floors = table.tables(FLOOR, required=False)
    layers = [
        (table.table(GARDEN, False), 0),
        *((each, 0) for each in floors),
        (table.table(DECK, False), -1),
    ]
    widths = (
        len(rows[row]) for each, row in layers if each and (rows := each.grid("grid", rectangular=False))
    )
    if (around := next(widths, width)) != width:
        raise InputError(Problem(f"the puzzle is {width} wide, but the tower is {around} around", file))
    taken = {each.text("name", each.text("rule", "")) for each in floors}
    names = (f"{floor.name}-{label}" for label in fresh_labels("a"))
    name = next(each for each in names if each not in taken) if floor.name in taken else floor.name
    old: list[Any] = next(
        (value for key, value in parse_toml(text, file).items() if key.casefold() == FLOOR), []
    )
    return edited_text(text, {FLOOR: old or None}, {FLOOR: [*old, {"name": name, **layer_table(floor)}]})


def _losses(puzzle: FlatPuzzle) -> Iterator[str]:
    yield from puzzle.warnings
    if puzzle.ends:
        start, goal = (place_name(end.cell) for end in puzzle.ends)
        yield f"left out: the start at {start} and the goal at {goal}; a floor has neither"
    if puzzle.hidden:
        yield f"left out: the hidden clue (?) at {listed(map(place_name, puzzle.hidden), len(puzzle.hidden))}"
    yield "as a floor its sides meet and its rims are open, so it has other solutions; run verify"
