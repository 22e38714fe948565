"""Searches both orders, the directions and the lines in one model."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from towerweave.solver.model import Values
from towerweave.solver.search import Search
from towerweave.weave.model import Layout, Weave
from towerweave.weave.solve.covering import Covering
from towerweave.weave.solve.lines import add_lines
from towerweave.weave.solve.orders import Orders


def whole_model(weave: Weave, search: Search) -> Orders:
    orders = Orders(weave, search)
    add_lines(orders, search)
    return orders


def can_be_covered(weave: Weave, search: Search) -> bool:
    return search.solve(Covering(weave, search).model) is not None


def solutions(weave: Weave, search: Search) -> Iterator[Layout]:
    if can_be_covered(weave, search):
        orders = whole_model(weave, search)
        yield from map(orders.layout, search.distinct(orders.model, orders.decisions))


@dataclass(frozen=True)
class SomeLayouts:
    layouts: tuple[Layout, ...]
    complete: bool  # whether these are all the solutions


def sample(weave: Weave, search: Search, most: int, work: float | None = None) -> SomeLayouts:
    """Up to `most` solutions, found in one run. That is for counting: `solutions` gives the proof."""
    orders = whole_model(weave, search)
    found: dict[Layout, None] = {}

    def keep(values: Values) -> bool:
        found[orders.layout(values)] = None
        return len(found) <= most

    complete = search.enumerate(orders.model, keep, work)
    return SomeLayouts(tuple(found)[:most], complete)
