"""A report's findings on layers: their clues in words, and a picture with a legend."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from towerweave.drawing.legend import FRAME, LINE, Key, with_legend
from towerweave.drawing.shapes import Colour, Drawing, Shape
from towerweave.files.prose import listed
from towerweave.geometry.places import Place, place_name
from towerweave.reasoning import report
from towerweave.solver.search import Search
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.trail import Trail
from towerweave.tower.render.drawing import PATH_WIDTH, highlight, trail_shapes
from towerweave.tower.render.facts import fact_shapes

Shapes = Mapping[str, Sequence[Shape]]  # by layer


class Findings(report.Findings[Clue]):
    def __init__(
        self, layers: Mapping[str, Layer], picture: Callable[[Shapes, Shapes], Drawing], search: Search
    ) -> None:
        """`picture` draws the puzzle, with shapes under its clues and over them."""
        super().__init__(search)
        self.layers, self._picture = layers, picture
        self._under: dict[str, list[Shape]] = defaultdict(list)
        self._over: dict[str, list[Shape]] = defaultdict(list)
        self._legend: list[Key] = []
        self._frames: Counter[tuple[str, Place]] = Counter()

    def picture(self) -> Drawing:
        return with_legend(self._picture(self._under, self._over), dict.fromkeys(self._legend))

    def clue_json(self, clue: Clue) -> object:
        return clue.to_json()

    def show_clues(self, title: str, clues: Collection[Clue], colour: Colour) -> None:
        self.add(title, clue_lines(clues))
        self.frame(title, ((clue.layer, cell) for clue in clues for cell in clue.cells), colour)

    def frame(self, meaning: str, cells: Iterable[tuple[str, Place]], colour: Colour) -> None:
        self._legend.append(Key(FRAME, colour, meaning))
        for name, cell in dict.fromkeys(cells):
            reach = 0.4 - 0.1 * self._frames[name, cell]  # inside any earlier frame, so as not to hide it
            self._frames[name, cell] += 1
            self._over[name] += highlight(self.layers[name], [cell], colour, reach)

    def draw(
        self, meaning: str, trails: Mapping[str, Trail], colour: Colour, width: float = PATH_WIDTH
    ) -> None:
        self._legend.append(Key(LINE, colour, meaning))
        for name, trail in trails.items():
            self._under[name] += trail_shapes(self.layers[name], trail, colour, width)

    def draw_facts(self, meaning: str, facts: Collection[Fact], colour: Colour) -> None:
        self._legend.append(Key(LINE, colour, meaning))
        for name, layer in self.layers.items():
            self._under[name] += fact_shapes(layer, facts, colour)


def clue_lines(clues: Collection[Clue]) -> Iterator[str]:
    by_layer = defaultdict(list)
    for clue in clues:
        cells = "+".join(map(place_name, clue.cells))
        by_layer[clue.layer].append(f"{cells} ({clue.mark})")
    return (f"{name}: {listed(texts, most=len(texts))}" for name, texts in by_layer.items())
