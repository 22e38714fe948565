"""One closed loop on a planar graph, as literals of a model.

The decisions are which faces lie inside. The loop is then where inside meets outside, and it runs with the
inside on its right, so it has one direction and no loose ends. One circuit constraint keeps it in one piece.
That beats cutting off stray loops as they turn up, which makes CP-SAT load the model again for each cut.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from towerweave.geometry.places import Place
from towerweave.geometry.surface import Link, link
from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import Search, SearchStoppedError

_FIRST_BATCH = 2  # one run then finds a solution and proves it unique


class Loop:
    def __init__(
        self, model: Model, faces: Iterable[Sequence[Place]], reasons: Reasons | None = None
    ) -> None:
        """`faces` has the corners of each face but the outer one, clockwise."""
        self.model = model
        self.edges: dict[Link, Literal] = {}
        self.under = (reasons or Reasons(model)).under
        self._arcs: dict[tuple[Place, Place], Literal] = {}
        self._inside = model.new_bools(map(tuple, faces))
        on_right = {
            arc: inside
            for corners, inside in self._inside.items()
            for arc in pairwise((*corners, corners[0]))
        }
        for (a, b), inside in on_right.items():
            if (b, a) not in on_right:
                self.edges[link(a, b)] = self._arcs[a, b] = inside
            elif a < b:
                self._add_inner_edge(a, b, inside, on_right[b, a])
        self.used = {point: ~model.new_bool() for point in dict.fromkeys(a for a, _ in self._arcs)}
        skips = {(point, point): ~used for point, used in self.used.items()}
        model.circuit((a, b, taken) for (a, b), taken in (self._arcs | skips).items())
        model.clause(*self._inside.values())

    def solutions(self, search: Search, **parameters: Any) -> Iterator[tuple[Place, ...]]:
        """Each loop once. Running out is the proof that there are no more.

        All that the caller adds to the model must follow from the edges, or a loop would come twice.
        """
        if search.is_confirming:
            yield from map(self.points, search.distinct(self.model, list(self._inside.values())))
            return
        model, most = self.model.copy(), _FIRST_BATCH
        while True:
            batch: list[Values] = []
            try:
                is_all = search.enumerate(model, partial(_gather, batch, most), **parameters)
            except SearchStoppedError:
                yield from map(self.points, batch)
                raise
            yield from map(self.points, batch)
            if is_all:
                return
            if len(batch) < most:
                raise SearchStoppedError  # CP-SAT gave up, which proves nothing
            for values in batch:
                model.clause(*(~face if values[face] else face for face in self._inside.values()))
            most *= 4

    def points(self, values: Values) -> tuple[Place, ...]:
        """A solution's loop, clockwise."""
        return loop_through(values.true(self._arcs))

    def _add_inner_edge(self, a: Place, b: Place, right: Literal, left: Literal) -> None:
        model = self.model
        edge = self.edges[a, b] = model.new_bool()
        for arc, inside, outside in (((a, b), right, ~left), ((b, a), left, ~right)):
            taken = self._arcs[arc] = model.new_bool()
            model.implies(taken, [inside, outside])
            model.clause(taken, ~inside, ~outside)
        model.exactly_one([self._arcs[a, b], self._arcs[b, a], ~edge])


def loop_through(arcs: Iterable[tuple[Place, Place]]) -> tuple[Place, ...]:
    """From the least place, and back there."""
    following = dict(arcs)
    places = [min(following)]
    while places[-1] in following:
        places.append(following.pop(places[-1]))
    return tuple(places)


def _gather(batch: list[Values], most: int, values: Values) -> bool:
    batch.append(values)
    return len(batch) < most
