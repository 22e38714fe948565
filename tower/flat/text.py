"""A flat puzzle's answers in a terminal."""

from __future__ import annotations

from towerweave.core.reports import Section
from towerweave.files.prose import listed
from towerweave.geometry.places import Place, place_name
from towerweave.tower.flat.checker import trail_of
from towerweave.tower.flat.model import FlatAnswer, FlatPuzzle
from towerweave.tower.render.diagram import layer_diagram


def describe(puzzle: FlatPuzzle, answer: FlatAnswer) -> Section:
    marks = dict.fromkeys(puzzle.hidden, "?")
    for end, letter in zip(puzzle.ends or (), "SG", strict=False):
        if not end.side:
            marks[end.cell] = letter + puzzle.layer.clued.get(end.cell, "")
    ends = f", from {place_name(answer.path[0])} to {place_name(answer.path[-1])}" if puzzle.ends else ""
    lines = layer_diagram(puzzle.layer.with_clues(marks), trail_of(puzzle, answer.path))
    return Section(f"The {puzzle.noun}{ends}", tuple(filter(None, lines)), is_diagram=True)


def differences(puzzle: FlatPuzzle, first: FlatAnswer, second: FlatAnswer) -> list[str]:
    places = listed(map(place_name, differing_places(first, second)))
    return [f"the {puzzle.noun} differs at {places}"] if places else []


def differing_places(first: FlatAnswer, second: FlatAnswer) -> list[Place]:
    return sorted({place for step in set(first.links) ^ set(second.links) for place in step})
