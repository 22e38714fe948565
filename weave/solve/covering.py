"""Orders that put one true fact at every crossing, modelled by the strips' truths alone.

Strips with the same truths are one class, and the model places classes, not strips. So a board of alike
strips costs one search step where it has millions of orders.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.space import ModelSpace
from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.search import CP_SAT, Search
from towerweave.weave.model import Fact, Laid, Strip, Weave

Truths = tuple[bool, ...]

_MOST_PATTERNS = 50_000  # of over and under, each of which stands for all the orders of its classes
_COUNTING_WORK = 3.0


def truths_of(cells: Iterable[Fact]) -> Truths:
    return tuple(fact.truth for fact in cells)


def true_facts(weave: Weave) -> int:
    return sum(fact.truth for strip in weave.strips.values() for fact in strip.cells)


class Covering:
    """With `clashes`, that many crossings may have two true facts or none."""

    def __init__(self, weave: Weave, search: Search, clashes: int = 0) -> None:
        self.weave, self.model = weave, Model(search.checkpoint)
        self.rows, self.columns = self._lanes(weave.rows), self._lanes(weave.columns)
        if abs(true_facts(weave) - len(weave.rows) * len(weave.columns)) > clashes:
            self.model.clause()  # a search would be slow to see what counting shows
        if not weave.reversible and not clashes:
            self._match_counts(self.rows, weave.columns)
            self._match_counts(self.columns, weave.rows)
        excused = []
        for r, row in enumerate(self.rows):
            search.checkpoint()
            for c, column in enumerate(self.columns):
                row_is_true, column_is_true = self._is_true(row, c), self._is_true(column, r)
                if clashes:
                    excused.append(self.model.new_bool())
                    self.model.equal(row_is_true, ~column_is_true, when=~excused[-1])
                else:
                    self.model.equal(row_is_true, ~column_is_true)
        self.model.count(excused, 0, clashes)

    def _lanes(self, strips: Sequence[Strip]) -> list[dict[Truths, Literal]]:
        """For each place on the board, the truths that are read along it."""
        classes = _classes(self.weave, strips)
        lanes = [self.model.new_choice(way for ways in classes for way in ways) for _ in strips]
        for ways, size in classes.items():
            literals = [lane[way] for lane in lanes for way in ways]
            if size == 1:
                self.model.exactly_one(literals)
            else:
                self.model.count(literals, size, size)
        return lanes

    def _match_counts(self, lanes: list[dict[Truths, Literal]], across: Sequence[Strip]) -> None:
        """In whatever order the strips across a lane lie, it must cover the same number of false facts."""
        for cell, lane in enumerate(lanes):
            false = sum(not strip.cells[cell].truth for strip in across)
            self.model.require(~literal for truths, literal in lane.items() if sum(truths) != false)

    def _is_true(self, lane: dict[Truths, Literal], cell: int) -> Literal:
        return self.model.one_of(literal for truths, literal in lane.items() if truths[cell])


def all_orders(weave: Weave) -> int:
    directions: int = len(weave.directions) ** len(weave.strips)
    return math.factorial(len(weave.rows)) * math.factorial(len(weave.columns)) * directions


def covering_orders(weave: Weave, search: Search) -> int | None:
    """How many layouts, directions included, cover every false fact; None if too many to count."""
    patterns = 0

    def count(_: Values) -> bool:
        nonlocal patterns
        patterns += 1
        return patterns <= _MOST_PATTERNS

    if not search.enumerate(Covering(weave, search).model, count, _COUNTING_WORK):
        return None
    orders = patterns
    for strips in weave.rows, weave.columns:
        for ways, size in _classes(weave, strips).items():
            # Truths that read the same from both ends hide which way a reversible strip lies.
            orders *= math.factorial(size) * (len(weave.directions) // len(ways)) ** size
    return orders


def covering_places(weave: Weave, search: Search) -> dict[Strip, list[Laid]]:
    """For each strip, the ways to lay it that some covering order has."""
    covering = Covering(weave, search)
    literals = [literal for lane in (*covering.rows, *covering.columns) for literal in lane.values()]
    space = ModelSpace[Literal](covering.model, lambda literal: literal, search, CP_SAT)
    unseen = {~literal for literal in Reasoner(space, (), search).forced(~each for each in literals)}

    def is_seen(laid: Laid) -> bool:
        lanes = covering.columns if laid.strip.is_column else covering.rows
        return lanes[laid.lane][truths_of(laid.cells)] not in unseen

    return {strip: list(filter(is_seen, weave.ways_to_lay(strip))) for strip in weave.strips.values()}


def _classes(weave: Weave, strips: Sequence[Strip]) -> Counter[tuple[Truths, ...]]:
    """Each class as the ways in which its truths can be read, with its number of strips."""
    patterns = (truths_of(strip.cells) for strip in strips)
    return Counter(tuple(sorted({each, each[::-1] if weave.reversible else each})) for each in patterns)
