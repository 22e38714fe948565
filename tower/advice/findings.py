"""What a report has found so far. Each finding is shown at once, and a search that is stopped loses none."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from towerweave.core.reports import Diagnosis, Remarks, Section
from towerweave.core.values import Status
from towerweave.drawing import palette
from towerweave.drawing.legend import FRAME, LINE, Key, with_legend
from towerweave.drawing.shapes import Colour, Drawing, Shape
from towerweave.files.prose import listed
from towerweave.geometry.places import Place, place_name
from towerweave.solver.search import Search
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.trail import Trail
from towerweave.tower.render.drawing import PATH_WIDTH, highlight, trail_shapes
from towerweave.tower.render.facts import fact_shapes

Shapes = Mapping[str, Sequence[Shape]]  # by layer


class Findings:
    def __init__(
        self, layers: Mapping[str, Layer], picture: Callable[[Shapes, Shapes], Drawing], search: Search
    ) -> None:
        """`picture` draws the puzzle, with shapes under its clues and over them."""
        self.layers, self._picture, self._search = layers, picture, search
        self.status: Status = "unknown"
        self.details: dict[str, Any] = {}
        self.warnings: list[str] = []
        self._sections: list[Section] = []
        self._under: dict[str, list[Shape]] = defaultdict(list)
        self._over: dict[str, list[Shape]] = defaultdict(list)
        self._legend: list[Key] = []
        self._frames: Counter[tuple[str, Place]] = Counter()

    def add(self, title: str, lines: Iterable[str], is_diagram: bool = False) -> None:
        self._sections.append(Section(title, tuple(lines), is_diagram))
        self._search.publish(self._sections[-1])

    def add_clues(self, key: str, title: str, clues: Collection[Clue], colour: Colour) -> None:
        self.details.setdefault(key, []).extend(clue.to_json() for clue in clues)
        if clues:
            self.add(title, clue_lines(clues))
            self.frame(title, ((clue.layer, cell) for clue in clues for cell in clue.cells), colour)

    def add_conflict(self, clues: Collection[Clue]) -> None:
        self.add_clues("conflict", "Clues that contradict one another", clues, palette.FAULT)

    def frame(self, meaning: str, cells: Iterable[tuple[str, Place]], colour: Colour) -> None:
        self._key(Key(FRAME, colour, meaning))
        for name, cell in dict.fromkeys(cells):
            reach = 0.4 - 0.1 * self._frames[name, cell]  # inside any earlier frame, so as not to hide it
            self._frames[name, cell] += 1
            self._over[name] += highlight(self.layers[name], [cell], colour, reach)

    def draw(
        self, meaning: str, trails: Mapping[str, Trail], colour: Colour, width: float = PATH_WIDTH
    ) -> None:
        self._key(Key(LINE, colour, meaning))
        for name, trail in trails.items():
            self._under[name] += trail_shapes(self.layers[name], trail, colour, width)

    def draw_facts(self, meaning: str, facts: Collection[Fact], colour: Colour) -> None:
        self._key(Key(LINE, colour, meaning))
        for name, layer in self.layers.items():
            self._under[name] += fact_shapes(layer, facts, colour)

    def diagnosis(self) -> Diagnosis:
        remarks = Remarks(tuple(self._sections), self.details, tuple(self.warnings))
        return Diagnosis(
            self.status, remarks, with_legend(self._picture(self._under, self._over), self._legend)
        )

    def _key(self, key: Key) -> None:
        self._legend += [key] * (key not in self._legend)


def clue_lines(clues: Collection[Clue]) -> Iterator[str]:
    by_layer = defaultdict(list)
    for clue in clues:
        cells = "+".join(map(place_name, clue.cells))
        by_layer[clue.layer].append(f"{cells} ({clue.mark})")
    return (f"{name}: {listed(texts, most=len(texts))}" for name, texts in by_layer.items())
