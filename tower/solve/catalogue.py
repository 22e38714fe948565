"""What is known of one layer alone: its passages, listed by CP-SAT and kept between solves."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import replace

from towerweave.solver.model import Model, Values
from towerweave.solver.search import Search
from towerweave.tower.layer import Layer, Pin
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import Passage
from towerweave.tower.solve.questions import Question, answering, as_wide_or_wider, asking

_KEPT = 40
_SAMPLE_WORK, _ORDERED_SAMPLE_WORK = 2.0, 8.0
_CHANCE = 0.3  # of a random decision

_catalogues: OrderedDict[tuple[Layer, bool], Catalogue] = OrderedDict()
_lock = threading.Lock()


def catalogue_of(layer: Layer, flips: bool, search: Search) -> Catalogue:
    key = replace(layer, pin=Pin(flipped=layer.pin.flipped)), flips
    catalogue = _catalogues.get(key) or Catalogue(*key, search)
    with _lock:
        _catalogues[key] = catalogue
        _catalogues.move_to_end(key)
        if len(_catalogues) > _KEPT:
            _catalogues.popitem(last=False)
    return catalogue


def forget() -> None:
    """Makes the next solve start from nothing, as in a new process."""
    with _lock:
        _catalogues.clear()


class Catalogue:
    """Its answers never depend on what was asked before, so a file's first solution is always the same."""

    def __init__(self, layer: Layer, flips: bool, search: Search) -> None:
        model = Model(search.checkpoint)
        self._layer = LayerNet(model, layer, flips)
        self._model = model.copy()
        self._is_ordered = layer.rule.counts_visits
        self._answered: frozenset[Question] = frozenset()
        self._passages: frozenset[Passage] = frozenset()
        self._too_many: dict[tuple[frozenset[Question], float | None], int] = {}

    def sample(
        self, questions: frozenset[Question], wanted: int, crossings: int, seed: int | None, search: Search
    ) -> list[Passage]:
        """Some passages that answer the questions. It tries to keep to `crossings` on each rim.

        With a seed they vary more, but come so slowly that only questions with few crossings are put.
        """
        found: set[Passage] = set()

        def keep(values: Values) -> bool:
            found.add(self._layer.passage(values))
            return len(found) < wanted

        def ask(these: Collection[Question], most: int | None, **parameters: object) -> None:
            if these and len(found) <= wanted // 8:
                work = _ORDERED_SAMPLE_WORK if self._is_ordered else _SAMPLE_WORK
                search.enumerate(
                    asking(self._model.copy(), self._layer, these, most), keep, work, **parameters
                )

        if seed is not None:
            easy = [each for each in questions if all(2 * len(rim.pairs) < crossings for rim in each if rim)]
            ask(
                easy,
                crossings,
                random_seed=seed,
                random_branches_ratio=_CHANCE,
                random_polarity_ratio=_CHANCE,
            )
        ask(questions, crossings)
        if not found and not self._is_ordered:
            ask([question for question in questions if None in question], None)
        return sorted(found)

    def passages(
        self, questions: frozenset[Question], most: int, search: Search, work: float | None = None
    ) -> list[Passage] | None:
        """All the passages that answer any of the questions; None if that takes over `most`, or `work`."""
        if self._too_many.get((questions, work), -1) >= most:
            return None
        answered = self._answered
        new = [each for each in questions if answered.isdisjoint(as_wide_or_wider(each))]
        if new:
            found = self._list(new, most, search, work)
            if found is None:
                self._too_many[questions, work] = most
                return None
            with _lock:
                self._passages |= found
                self._answered = self._answered.union(new)
        wanted = list(answering(self._passages, questions))
        return sorted(wanted) if len(wanted) <= most else None

    def _list(
        self, questions: list[Question], most: int, search: Search, work: float | None
    ) -> set[Passage] | None:
        found: set[Passage] = set()

        def keep(values: Values) -> bool:
            found.add(self._layer.passage(values))
            return len(found) <= most

        model = (
            self._model if (None, None) in questions else asking(self._model.copy(), self._layer, questions)
        )
        models = [model]
        if self._is_ordered and search.workers > 1:  # only so slow a net repays loading it once for each flip
            models = [model.copy() for _ in self._layer.flips]
            for each, flip in zip(models, self._layer.flips.values(), strict=True):
                each.clause(flip)
        return found if all(search.map(lambda each: search.enumerate(each, keep, work), models)) else None
