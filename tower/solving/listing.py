"""The fast search: list each layer's passages, and join the lists.

In a finished puzzle most layers have few passages alone. The others wait as wildcards until the rest
have narrowed down what can stand above and below them, and are then asked only for what fits there.
A list thus always holds every passage that is part of a solution.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from towerweave.solver.search import Search
from towerweave.tower.layer import GARDEN, Layer
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solving.catalogue import EVERYTHING, Question, catalogue_of
from towerweave.tower.solving.passages import Passage
from towerweave.tower.solving.stacking import Shelf, Stackings, TooLooseError

_MOST_PASSAGES = 5_000
_MOST_QUESTIONS = 200_000


def listed_answers(tower: Tower, search: Search, most: int = _MOST_PASSAGES) -> Iterator[TowerAnswer]:
    """Does the whole search before it returns, and raises `TooLooseError` if a list would outgrow `most`."""

    def everything(layer: Layer) -> list[Passage] | None:
        search.report(f"listing the ways through {layer.name}")
        return catalogue_of(layer, tower.flips, search).passages(EVERYTHING, most, search)

    # A garden has many passages, and a layer that counts its visits has one for each order of them.
    first = [layer for layer in (tower.deck, *tower.floors) if not layer.rule.counts_visits]
    shelves = {
        layer.name: Shelf(layer, passages, tower.around)
        for layer, passages in zip(first, search.map(everything, first), strict=True)
        if passages is not None
    }
    while (stackings := Stackings(tower, shelves, search)).exist and len(shelves) < len(tower.layers):
        wildcards = [layer for layer in tower.layers.values() if layer.name not in shelves]
        for layer in sorted(wildcards, key=lambda each: (each.rule.counts_visits, each.name != GARDEN)):
            search.report(f"fitting {layer.name} between the others")
            if (passages := _fitting(tower, layer, stackings, most, search)) is not None:
                shelves[layer.name] = Shelf(layer, passages, tower.around)
                break
        else:
            raise TooLooseError
    return stackings.answers()


def _fitting(
    tower: Tower, layer: Layer, stackings: Stackings, most: int, search: Search
) -> list[Passage] | None:
    catalogue = catalogue_of(layer, tower.flips, search)
    questions: set[Question] = set()
    for sides in stackings.neighbours(layer.name):
        below, above = ({None} if None in rims else set(map(catalogue.demand, rims)) for rims in sides)
        if len(questions) + len(below) * len(above) > _MOST_QUESTIONS:
            return None
        questions.update(product(below, above))
    return catalogue.passages(EVERYTHING if questions >= EVERYTHING else frozenset(questions), most, search)
