"""What a draft's setter means without making it a clue: the layers' `path` grids, and `[intent]`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from towerweave.files.errors import InputError, quoted
from towerweave.files.grids import BLOCKED, EMPTY, cells_of, grid_text
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import Deck
from towerweave.geometry.places import Place
from towerweave.geometry.surface import HEADINGS
from towerweave.tower.files.answers import assembly_data, entries_text, read_facts, read_pins
from towerweave.tower.model.facts import (
    ENTERS,
    HEADING,
    ON,
    ROTATION,
    Fact,
    pin_facts,
    pins_in,
)
from towerweave.tower.model.layer import DECK, Layer
from towerweave.tower.model.tower import Tower

PATH_KEY, INTENT_KEY = "path", "intent"
_AVOIDED, _ENTERED = "x", "*"
_MARKS = {_ENTERED: (ENTERS, True), **{way: (HEADING, way) for way in HEADINGS}, _AVOIDED: (ON, False)}


def read_path(table: Table, layer: Layer) -> list[Fact]:
    if layer.rule.is_vouched:  # its path is its rule
        return []
    rows = table.grid(PATH_KEY, rectangular=False) if table.has(PATH_KEY) else ()
    lengths, first_row = _path_rows(layer)
    facts = []
    for cell, typed in cells_of(rows) if rows and table.same_size(PATH_KEY, rows, lengths) else ():
        place, marks = (cell[0] + first_row, cell[1]), typed.lower()
        if marks == EMPTY or (marks in (_AVOIDED, BLOCKED) and place in layer.blocked):
            continue
        if cause := next(_objections(layer, place, marks), None):
            table.complain(cause, PATH_KEY, cell=cell)
        else:
            facts += [Fact(layer.name, *said, (place,)) for mark, said in _MARKS.items() if mark in marks]
    return facts


def read_intent(table: Table, tower: Tower) -> list[Fact]:
    """`table` is the `[intent]`."""
    facts = read_facts(tower, table)
    try:
        return [*_assembly_facts(tower, table.text("assembly", "", longest=100_000)), *facts]
    except InputError as error:
        for problem in error.problems:
            table.complain(problem.cause, "assembly")
        return facts


def path_grid(layer: Layer, intent: Sequence[Fact]) -> str | None:
    """The inverse of `read_path`; None if the intent has nothing for it."""
    (lengths, first_row), known = _path_rows(layer), set(intent)

    def marks(place: Place) -> str:
        return "".join(mark for mark, said in _MARKS.items() if Fact(layer.name, *said, (place,)) in known)

    rows = [[marks((r, c)) for c in range(length)] for r, length in enumerate(lengths, first_row)]
    return grid_text([[cell or EMPTY for cell in row] for row in rows]) if any(map(any, rows)) else None


def intent_table(tower: Tower) -> dict[str, Any] | None:
    """The inverse of `read_intent`: what the `path` grids do not hold."""
    text = _assembly_text(tower)
    written = set(_assembly_facts(tower, text))
    for layer in tower.layers.values():
        if grid := path_grid(layer, tower.intent):
            written.update(read_path(Table.from_data({PATH_KEY: grid}, ""), layer))
    rest = [fact.to_json(tower.layers) for fact in tower.intent if fact not in written]
    return {"assembly": text or None, "facts": rest or None} if text or rest else None


def _assembly_facts(tower: Tower, text: str) -> list[Fact]:
    table = Table.from_data(assembly_data(tower, text), "")
    return table.read(lambda each: pin_facts(read_pins(tower, each)))


def _assembly_text(tower: Tower) -> str:
    pins = pins_in(tower.intent)
    names = {pin.position: name for name, pin in pins.items() if pin.position}
    entries: list[dict[str, Any]] = [{} for _ in range(max(names, default=0))]
    for position, name in names.items():
        entry, pin = entries[position - 1], pins[name]
        entry["layer"] = name
        if pin.flipped is not None:  # a rotation alone would say that it is upright
            entry |= {key: value for key, value in vars(pin).items() if value is not None}
    if DECK in pins:
        entries.append({"layer": DECK, ROTATION: pins[DECK].rotation})
    return entries_text(entries)


def _path_rows(layer: Layer) -> tuple[tuple[int, ...], int]:
    """The grid's row lengths, and its first row. On the deck, a row is the points round that ring."""
    lengths = layer.surface.row_lengths
    return ((*lengths[1:], lengths[-1]), 1) if isinstance(layer.surface, Deck) else (lengths, 0)


def _objections(layer: Layer, place: Place, marks: str) -> Iterator[str]:
    if marks != _AVOIDED and sum(mark in marks for mark in (_ENTERED, *HEADINGS)) != len(marks):
        known = " ".join((*HEADINGS, _ENTERED, _AVOIDED, EMPTY))
        yield f"unknown mark {quoted(marks)} in path; did you mean one of {known}?"
    if place in layer.blocked:
        yield "the path is drawn on a blocked cell"
    if place not in layer.surface.neighbours:
        yield "`shapes` merges this place away, so write . for it in path"
    if sum(heading in marks for heading in HEADINGS) > 1 and place not in layer.rule.crossings(layer):
        yield "the path leaves here twice, and the grid does not let it cross itself here"
