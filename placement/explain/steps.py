"""A board's steps: their words, their data, and their pictures for paper and for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from towerweave.core.explanation import Step
from towerweave.drawing import palette
from towerweave.drawing.lettering import fitted
from towerweave.drawing.shapes import Box, Drawing, Frame, Role, Shape, Text
from towerweave.drawing.sketch import badge
from towerweave.files.grids import EMPTY, grid_text
from towerweave.files.language import tr
from towerweave.geometry.places import Place, place_name
from towerweave.placement.explain.deduce import Deducer, Supposition, Use, applied
from towerweave.placement.explain.notes import Notes
from towerweave.placement.explain.shared import stock_checks
from towerweave.placement.explain.words import Telling
from towerweave.placement.genre import Genre
from towerweave.placement.model import B, Filling, Marks
from towerweave.placement.picture import HIGHLIGHT_TINT, SUPPORT_TINT, Art, picture
from towerweave.solver.search import Search

_TRIAL = 4


def steps(genre: Genre[B], board: B, answer: Marks, start: Marks, search: Search) -> Iterator[Step]:
    def can_tell(notes: Notes, supposition: Supposition) -> bool:
        return Telling(notes, [Use(supposition, supposition.places[0])], notes).fits

    seen = known = Notes.at_first(board, start.items())
    for uses in Deducer([*genre.checks(board), *stock_checks(board)], search, can_tell).rounds(seen, answer):
        left = uses
        while left:  # a round is one step, or several if it has too many words
            count = 1
            while count < len(left) and Telling(known, left[: count + 1], seen).fits:
                count += 1
            telling = Telling(known, left[:count], seen)
            if telling.follows:
                yield _step(genre.art, telling)
            known, left = telling.after, left[count:]
        seen = applied(seen, uses)


def _step(art: Art[Any], telling: Telling) -> Step:
    before, after, technique = telling.before, telling.after, telling.uses[0].check.technique
    changed = list(dict.fromkeys(use.place for use in telling.uses))
    clues = dict.fromkeys(clue for use in telling.uses for clue in use.check.clues)
    facts = []
    for place in changed:
        is_laid = place in after.laid
        pieces = after.options[place] if is_laid else before.options[place] - after.options[place]
        facts += [{"cell": place_name(place), "piece": piece, "holds": is_laid} for piece in sorted(pieces)]
    details = {
        "layers": [],
        "cells": list(map(place_name, _looked_at(telling))),
        "clues": [clue.name for clue in clues],
        "facts": facts,
        "marks": {letter: place_name(place) for place, letter in telling.letters.items()},
    }
    where = tr("Look at {place}.", place=telling.cells(each for each in changed if each in telling.letters))
    draw, diagram = partial(_picture, art, telling), partial(_diagram, art, telling)
    level = technique.level if technique else _TRIAL
    return Step(level, where, telling.why, telling.follows, details, draw, technique, diagram)


def _looked_at(telling: Telling) -> list[Place]:
    """The lettered cells, and those of each check that looks at a part of the board."""
    cells = telling.board.cells
    local = (use.check.places for use in telling.uses if len(use.check.places) < len(cells))
    return sorted({*telling.letters, *(place for places in local for place in places)})


def _picture(art: Art[Any], telling: Telling, shows_new: bool) -> Drawing:
    board, notes = telling.board, telling.after if shows_new else telling.before
    changed, support = {use.place for use in telling.uses}, _looked_at(telling)
    laid = Filling(board.marked(notes.laid).grid)
    drawing = picture(art, board, laid, (), changed, support)
    shapes: list[Shape] = []
    for place in board.cells:
        frame = Frame(art.middle(place))
        if place not in notes.laid:
            tint = HIGHLIGHT_TINT if place in changed else SUPPORT_TINT if place in support else palette.WHITE
            shapes += frame.put(
                [*art.blank(tint), *_pencilled(art, art.pencilled(board, notes.options[place]))]
            )
        if place in telling.letters:
            at = (art.tile[0] / 2 - 0.04, 0.04 - art.tile[1] / 2)
            shapes += frame.put(badge(telling.letters[place], at))
    return drawing.plus(shapes)


def _pencilled(art: Art[Any], lines: list[str]) -> Iterator[Text]:
    right, bottom = art.tile[0] / 2 - 0.05, art.tile[1] / 2 - 0.05
    top = 0.14 - bottom  # clear of the cell's letter
    height = (bottom - top) / len(lines)
    for index, line in enumerate(lines):
        box = Box(-right, top + index * height, right, top + (index + 1) * height)
        yield from fitted(line, box, 0.2, palette.INK, Role.MARK)


def _diagram(art: Art[Any], telling: Telling) -> list[str]:
    """The board after the step, with the notes of its lettered cells under it."""
    board, notes = telling.board, telling.after
    cells = {place: board.label(notes.laid[place]) if place in notes.laid else EMPTY for place in board.cells}
    cells |= {place: f"[{letter}]{cells[place].strip(EMPTY)}" for place, letter in telling.letters.items()}
    pencilled = (
        f"[{letter}] {'  '.join(art.pencilled(board, notes.options[place]))}"
        for place, letter in telling.letters.items()
        if place not in notes.laid
    )
    return [*grid_text(board.marked(cells).grid).splitlines(), *pencilled]
