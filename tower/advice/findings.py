"""What `verify` has found so far, so that a search that is stopped loses none of it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import networkx as nx

from towerweave.core.reports import Diagnosis, Remarks, Section
from towerweave.core.values import Status
from towerweave.drawing import palette
from towerweave.drawing.legend import FRAME, LINE, Key, with_legend
from towerweave.drawing.shapes import Colour, Line, Role, Shape
from towerweave.files.prose import listed
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import Link
from towerweave.tower.assembly import Stack
from towerweave.tower.layer import Clue, Layer
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.render.drawing import PATH_WIDTH, highlight, trail_shapes
from towerweave.tower.render.picture import layers_picture


class Findings:
    def __init__(self, tower: Tower) -> None:
        self.tower = tower
        self.status: Status = "unknown"
        self.details: dict[str, Any] = {}
        self.warnings: list[str] = []
        self._sections: list[Section] = []
        self._under: dict[str, list[Shape]] = defaultdict(list)
        self._over: dict[str, list[Shape]] = defaultdict(list)
        self._legend: list[Key] = []
        self._frames: Counter[tuple[str, Place]] = Counter()

    def add(self, title: str, lines: Iterable[str]) -> None:
        self._sections.append(Section(title, tuple(lines)))

    def add_clues(self, key: str, title: str, clues: Collection[Clue], colour: Colour) -> None:
        self.details[key] = [
            {"layer": clue.layer, "cells": list(map(place_name, clue.cells)), "mark": clue.mark}
            for clue in clues
        ]
        if clues:
            self.add(title, _clue_lines(clues))
            self.frame(title, ((clue.layer, cell) for clue in clues for cell in clue.cells), colour)

    def frame(self, meaning: str, cells: Iterable[tuple[str, Place]], colour: Colour) -> None:
        self._legend.append(Key(FRAME, colour, meaning))
        for name, cell in dict.fromkeys(cells):
            reach = 0.4 - 0.1 * self._frames[name, cell]  # inside any earlier frame, so as not to hide it
            self._frames[name, cell] += 1
            self._over[name] += highlight(self.tower.layers[name], [cell], colour, reach)

    def draw(self, meaning: str, answer: TowerAnswer, colour: Colour, width: float = PATH_WIDTH) -> None:
        self._legend.append(Key(LINE, colour, meaning))
        for name, trail in Stack(self.tower, answer.assembly).trails(answer).items():
            self._under[name] += trail_shapes(self.tower.layers[name], trail, colour, width)

    def diagnosis(self) -> Diagnosis:
        picture = layers_picture(self.tower.layers.values(), self._under, self._over)
        remarks = Remarks(tuple(self._sections), self.details, tuple(self.warnings))
        return Diagnosis(self.status, remarks, with_legend(picture, self._legend))


def longest_stretch(links: Collection[Link]) -> list[Place]:
    """The places of the longest run of these steps, from one end to the other. A crossing ends a run."""
    graph: nx.Graph[Place] = nx.Graph(sorted(links))
    runs = []
    for end in (place for place, degree in graph.degree if degree != 2):
        for second in graph[end]:
            run = [end, second]
            while graph.degree[run[-1]] == 2:
                run.append(next(place for place in graph[run[-1]] if place != run[-2]))
            runs.append(run)
    return max(runs, key=len)


def link_shapes(layer: Layer, links: Iterable[Link]) -> list[Shape]:
    ways = (way for ends in sorted(links) for way in layer.surface.route(*ends))
    return [Line(way, PATH_WIDTH * 0.8, palette.PATH, Role.ANSWER) for way in ways]


def _clue_lines(clues: Collection[Clue]) -> Iterator[str]:
    by_layer = defaultdict(list)
    for clue in clues:
        cells = "+".join(map(place_name, clue.cells))
        by_layer[clue.layer].append(f"{cells} ({clue.mark})")
    return (f"{name}: {listed(texts, most=len(texts))}" for name, texts in by_layer.items())
