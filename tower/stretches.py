"""The `path` key of a draft: stretches of path that the setter has drawn on a layer, as a grid."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from towerweave.files.errors import quoted
from towerweave.files.grids import BLOCKED, EMPTY, cells_of
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import Deck
from towerweave.geometry.places import Place
from towerweave.geometry.surface import HEADINGS
from towerweave.tower.layer import Layer

PATH = "path"
AVOIDED, ENTERED = "x", "*"

Stretches = Mapping[Place, str]  # AVOIDED, or the headings by which the path leaves, perhaps with ENTERED

_MARKS = (ENTERED, *HEADINGS)


def read_stretches(table: Table, layer: Layer) -> Stretches:
    """On the deck, each row is the points on the outer edge of that ring."""
    lengths, is_deck = layer.surface.row_lengths, isinstance(layer.surface, Deck)
    rows = table.grid(PATH, rectangular=False) if table.has(PATH) else ()
    if not rows or not table.same_size(PATH, rows, (*lengths[1:], lengths[-1]) if is_deck else lengths):
        return {}
    stretches = {}
    for (row, column), typed in cells_of(rows):
        place, marks = (row + is_deck, column), typed.lower()
        if marks == EMPTY or (marks in (AVOIDED, BLOCKED) and place in layer.blocked):
            continue
        if cause := next(_objections(layer, place, marks), None):
            table.complain(cause, PATH, cell=(row, column))
        stretches[place] = marks
    return stretches


def _objections(layer: Layer, place: Place, marks: str) -> Iterator[str]:
    if marks != AVOIDED and sum(mark in marks for mark in _MARKS) != len(marks):
        known = " ".join((*HEADINGS, ENTERED, AVOIDED, EMPTY))
        yield f"unknown mark {quoted(marks)} in path; did you mean one of {known}?"
    if place in layer.blocked:
        yield "the path is drawn on a blocked cell"
    if place not in layer.surface.neighbours:
        yield "`shapes` merges this place away, so write . for it in path"
    if sum(heading in marks for heading in HEADINGS) > 1 and place not in layer.rule.crossings(layer):
        yield "the path leaves here twice, and the grid does not let it cross itself here"
