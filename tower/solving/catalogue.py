"""What is known of one layer alone: its passages, listed by CP-SAT and kept between solves."""

from __future__ import annotations

import threading
from collections import OrderedDict
from dataclasses import replace

from towerweave.solver.model import Model, Values
from towerweave.solver.search import Search
from towerweave.tower.layer import Layer, Pin
from towerweave.tower.solving.layer_net import LayerNet
from towerweave.tower.solving.passages import Passage
from towerweave.tower.solving.questions import Question, as_wide_or_wider, asking, question_of

_KEPT = 40
_SAMPLE = 200
_SAMPLE_WORK = 2.0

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
        self._too_many: dict[frozenset[Question], int] = {}

    def sample(
        self, questions: frozenset[Question], crossings: int, seed: int, search: Search
    ) -> list[Passage]:
        """Some passages that answer the questions. It tries to keep to `crossings` on an open rim."""
        found: set[Passage] = set()
        is_open = any(None in question for question in questions)
        wanted = _SAMPLE if not self._is_ordered else _SAMPLE // 8 if is_open else 2
        chance = 0.05 if self._is_ordered else 0.3  # of a random decision, which costs a hard rule dearly

        def keep(values: Values) -> bool:
            found.add(self._layer.passage(values))
            return len(found) < wanted

        for most in (crossings, None) if is_open else (None,):
            if len(found) <= wanted // 4:
                model = asking(self._model.copy(), self._layer, questions, most)
                search.enumerate(
                    model,
                    keep,
                    _SAMPLE_WORK,
                    random_seed=seed,
                    random_branches_ratio=chance,
                    random_polarity_ratio=chance,
                )
        return sorted(found)

    def passages(self, questions: frozenset[Question], most: int, search: Search) -> list[Passage] | None:
        """All the passages that answer any of the questions, or None if they are more than `most`."""
        if self._too_many.get(questions, -1) >= most:
            return None
        answered = self._answered
        new = [each for each in questions if answered.isdisjoint(as_wide_or_wider(each))]
        if new:
            found = self._list(new, most, search)
            if found is None:
                self._too_many[questions] = most
                return None
            with _lock:
                self._passages |= found
                self._answered = self._answered.union(new)
        wanted = [
            passage
            for passage in self._passages
            if (None, None) in questions or not questions.isdisjoint(as_wide_or_wider(question_of(passage)))
        ]
        return sorted(wanted) if len(wanted) <= most else None

    def _list(self, questions: list[Question], most: int, search: Search) -> set[Passage] | None:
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
        return found if all(search.map(lambda each: search.enumerate(each, keep), models)) else None
