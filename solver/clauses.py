"""Rewrites a model's exclusions, sums and circuits as plain clauses, all that a SAT solver reads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product

from towerweave.solver.model import FALSE, TRUE, Clause, Graph, Literal, Model, Sum, Values

_FEW = 6  # up to here, naming every forbidden combination takes fewer clauses than counting does


def exclusion_clauses(model: Model, literals: Sequence[Literal], unless: Clause = ()) -> Iterator[Clause]:
    off = [~each for each in literals]
    while len(off) > _FEW:  # three at a time are replaced by one that is true if any of them is
        group, off = off[:3], [*off[3:], ~model.new_bool()]
        yield from (unless + pair for pair in combinations((*group, ~off[-1]), 2))
    yield from (unless + pair for pair in combinations(off, 2))


def sum_clauses(model: Model, bounded: Sum) -> Iterator[Clause]:
    weights, least, most, unless = bounded
    total = sum(weights.values())
    if least == 1 and most == total:
        yield (*unless, *weights)
    elif total == len(weights) and most == 1:
        yield from exclusion_clauses(model, list(weights), unless)
        yield from [(*unless, *weights)] * least
    elif total == len(weights) <= _FEW:
        yield from (unless + some for some in combinations([~each for each in weights], most + 1))
        yield from (unless + some for some in combinations(weights, total - least + 1))
    else:
        counts = [[literal] * weight for literal, weight in weights.items()]
        while len(counts) > 1:
            first, second, *counts = counts
            size = min(most + 1 if most < total else least, len(first) + len(second))
            counts.append([model.new_bool() for _ in range(size)])
            yield from _adding(first, second, counts[-1])
        at_least = [TRUE, *counts[0], FALSE]
        yield (*unless, at_least[least])
        if most < total:
            yield (*unless, ~at_least[most + 1])


def _adding(
    first: Sequence[Literal], second: Sequence[Literal], total: Sequence[Literal]
) -> Iterator[Clause]:
    """A totalizer's node. In each count, literal k is true if the count is over k."""
    a, b = [TRUE, *first, FALSE], [TRUE, *second, FALSE]
    for i, j in product(range(len(first) + 1), range(len(second) + 1)):
        if 0 < i + j <= len(total):
            yield ~a[i], ~b[j], total[i + j - 1]
        if i + j < len(total):
            yield a[i + 1], b[j + 1], ~total[i + j]


class LoopCutter:
    """Keeps a `Graph` by forbidding each stray loop once it turns up; all of them would be too many."""

    def __init__(self, model: Model, graph: Graph) -> None:
        self._model, self._graph = model, graph
        self._moves = {ends: on for ends, on in graph.arcs.items() if ends[0] != ends[1]}
        self._leaving: dict[int, dict[int, Literal]] = defaultdict(dict)
        self._entering: dict[int, dict[int, Literal]] = defaultdict(dict)
        for (tail, head), on in graph.arcs.items():
            self._leaving[tail][head] = self._entering[head][tail] = on
        nodes = sorted({*self._leaving, *self._entering})
        sure = (node for node in nodes if self._skipped(node) == FALSE)
        self._root = 0 if graph.has_depot else next(sure, None)  # a node that the true circuit must pass
        for node in () if graph.has_degrees else nodes[graph.has_depot :]:
            model.exactly_one(self._leaving[node].values())
            model.exactly_one(self._entering[node].values())

    def cut(self, values: Values) -> bool:
        """Forbids the stray loops of a solution, and says whether it had any."""
        if any(values[each] for each in self._graph.unless):
            return False
        moves = [move for move in values.true(self._moves) if move[0] != self._root]
        is_cut = False
        for loop in _loops(dict(moves)):
            # Where no node is sure to be passed, a loop is stray only if there is something beside it.
            beside = [move for move in moves if move[0] not in loop][:1] if self._root is None else []
            if self._root is None and not beside:
                continue
            if (
                self._graph.unless
            ):  # other constraints may be off too, so only this exact loop can be forbidden
                self._model.clause(
                    *self._graph.unless, *(~self._moves[step] for step in (*loop.items(), *beside))
                )
            else:
                self._connect(loop, tuple(self._skipped(tail) for tail, _ in beside))
            is_cut = True
        return is_cut

    def _connect(self, nodes: Collection[int], unless: Clause) -> None:
        for arcs in (self._leaving, self._entering):
            crosses = self._model.new_bool()
            ways = [on for node in nodes for other, on in arcs[node].items() if other not in nodes]
            self._model.clause(~crosses, *ways)
            for node in nodes:
                self._model.clause(crosses, self._skipped(node), *unless)

    def _skipped(self, node: int) -> Literal:
        return self._leaving[node].get(node, FALSE)


def _loops(following: dict[int, int]) -> Iterator[Mapping[int, int]]:
    """Each loop as its nodes' successors. It uses `following` up."""
    while following:
        here, walked = next(iter(following)), {}
        while here in following:
            walked[here] = following.pop(here)
            here = walked[here]
        if here in walked:
            steps = list(walked.items())
            yield dict(steps[list(walked).index(here) :])
