"""The fast search: list each layer's passages, and join the lists.

In a finished puzzle most layers have few passages alone. The others wait as wildcards until the rest
have narrowed down what can stand above and below them, and are then asked only for what fits there.
A list thus always holds every passage that is part of a solution.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from random import Random

from towerweave.solver.search import Search
from towerweave.tower.layer import GARDEN, Layer
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.catalogue import Catalogue, catalogue_of
from towerweave.tower.solve.questions import EVERYTHING, Question, demands_on
from towerweave.tower.solve.stacking import Shelf, Stackings, TooLooseError

_MOST_PASSAGES = 5_000
_MOST_QUESTIONS = 200_000
_MOST_LOOSE = 2  # layers with too many passages; with more, nothing narrows them down
_HARDER, _HARDER_WORK = 3, 2.5
_SAMPLE, _ORDERED_SAMPLE, _LAST_SAMPLE = 200, 40, 2
_ORDERED_COST = 20  # times as long goes into a passage of a layer that counts its visits


def listed_answers(tower: Tower, search: Search, most: int = _MOST_PASSAGES) -> Iterator[TowerAnswer]:
    """Does the whole search before it returns, or raises `TooLooseError` if a list would outgrow `most`."""
    return Listing(tower, search, most).all_answers()


class Listing:
    def __init__(self, tower: Tower, search: Search, most: int = _MOST_PASSAGES, last: str = "") -> None:
        """Lists the layers alone, but for the garden and those that count visits: they have too many ways.

        The layer named `last` waits for all the others, whose lists then serve every edit to it.
        """
        self._tower, self._search, self._most, self._last = tower, search, most, last
        self._shelves: dict[str, Shelf] = {}
        layers = (tower.deck, *tower.floors)
        layers = tuple(each for each in layers if not each.rule.counts_visits and each.name != last)
        listed = search.map(self._list_alone, layers)
        self.loose = [layer for layer, is_listed in zip(layers, listed, strict=True) if not is_listed]

    def try_harder(self) -> None:
        """One loose layer may be a finished one with many passages, when a longer list is quickest.

        If layers stay loose, they narrow nothing down for the garden, which is then better listed alone.
        """
        if len(self.loose) == 1 and self._shelve(self.loose[0], EVERYTHING, _HARDER, _HARDER_WORK):
            self.loose.clear()
        if 0 < len(self.loose) <= _MOST_LOOSE:
            self._list_alone(self._tower.garden)

    def all_answers(self) -> Iterator[TowerAnswer]:
        """Fits the wildcards, the cheapest first. Raises `TooLooseError` if none can be listed."""
        while (stackings := self._stackings(self._shelves)).exist and (wildcards := self._wildcards()):
            wildcards = [each for each in wildcards if each.name != self._last] or wildcards
            wildcards.sort(key=lambda each: (each.rule.counts_visits, each.name != GARDEN))
            if len(self.loose) > _MOST_LOOSE or not any(self._fit(layer, stackings) for layer in wildcards):
                raise TooLooseError
        return stackings.answers()

    def some_answers(self, attempt: int) -> Iterator[TowerAnswer]:
        """Gives each wildcard a sample for a list. It proves nothing, but is quick where solutions abound."""
        shelves, random = dict(self._shelves), Random(attempt)
        wildcards = random.sample(self._wildcards(), len(self._wildcards()))
        # A layer that counts its visits is choosy. It goes first, so that the others adapt to it, or last,
        # to pick from all that they offer. The first way mostly wins where few layers are loose.
        choosy_last = attempt % 2 != (len(self.loose) > _MOST_LOOSE)
        wildcards.sort(key=lambda each: (each.rule.counts_visits == choosy_last, each.name == GARDEN))
        crossings = ((3, 5, 7) if choosy_last else (5, 7, 3))[attempt // 2 % 3]  # few fit the most layers
        for layer in wildcards:
            self._search.report(f"trying ways through {layer.name}")
            questions = self._questions(layer, self._stackings(shelves))
            if not questions:
                return
            if layer is wildcards[-1]:  # each of its passages ends a solution
                wanted, seed = _LAST_SAMPLE, None
            elif layer.rule.counts_visits:
                wanted, seed = _ORDERED_SAMPLE, None
            else:
                wanted, seed = _SAMPLE, random.randrange(2**31)
            sample = self._catalogue(layer).sample(questions, wanted, crossings, seed, self._search)
            shelves[layer.name] = Shelf(layer, sample, self._tower.around)
        yield from self._stackings(shelves).answers()

    def _list_alone(self, layer: Layer) -> bool:
        self._search.report(f"listing the ways through {layer.name}")
        return self._shelve(layer, EVERYTHING)

    def _fit(self, layer: Layer, stackings: Stackings) -> bool:
        self._search.report(f"fitting {layer.name} between the others")
        return self._shelve(layer, self._questions(layer, stackings))

    def _shelve(
        self, layer: Layer, questions: frozenset[Question], times: int = 1, work: float | None = None
    ) -> bool:
        most = -(-self._most // _ORDERED_COST) if layer.rule.counts_visits else self._most * times
        passages = self._catalogue(layer).passages(questions, most, self._search, work)
        if passages is not None:
            self._shelves[layer.name] = Shelf(layer, passages, self._tower.around)
        return passages is not None

    def _questions(self, layer: Layer, stackings: Stackings) -> frozenset[Question]:
        questions: set[Question] = set()
        for rims in stackings.neighbours(layer.name):
            below, above = (demands_on(layer, side) for side in rims)
            if len(questions) + len(below) * len(above) > _MOST_QUESTIONS:
                below = {None}
            questions.update(product(below, above))
        return EVERYTHING if questions >= EVERYTHING else frozenset(questions)

    def _wildcards(self) -> list[Layer]:
        return [layer for name, layer in self._tower.layers.items() if name not in self._shelves]

    def _stackings(self, shelves: dict[str, Shelf]) -> Stackings:
        return Stackings(self._tower, dict(shelves), self._search)

    def _catalogue(self, layer: Layer) -> Catalogue:
        return catalogue_of(layer, self._tower.flips, self._search)
