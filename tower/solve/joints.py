"""A layer's side of a joint, as literals. This is the one place that says when two rims fit.

A *row* has a literal for each column of the rim, as the layer stands at rotation 0.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import combinations, pairwise, permutations

from towerweave.solver.model import FALSE, TRUE, Literal
from towerweave.solver.paths import Gate, Lane
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import Face, Pairs, Pattern

Row = Sequence[Literal]


class RimNet:
    """It adds to the model only what is asked of it."""

    def __init__(self, layer: LayerNet, upper: bool) -> None:
        self._layer, self._upper, self._around = layer, upper, layer.around
        self._gates = {when: layer.rim(upper, flipped) for flipped, when in layer.flips.items()}
        self._meets: dict[tuple[Pattern, Pairs, int | None], Literal] = {}
        self._simple: dict[int, Literal] = {}
        self._returns: dict[tuple[int, int], Literal] = {}

    @cached_property
    def climbs(self) -> Row:
        return self._row(lambda gate: gate.leaves if self._upper else gate.enters)

    @cached_property
    def descends(self) -> Row:
        return self._row(lambda gate: gate.enters if self._upper else gate.leaves)

    @cached_property
    def numbered(self) -> Sequence[Row]:
        """For each crossing in the path's order, its column; none if the path has no more crossings."""
        layer, model = self._layer, self._layer.net.model
        rows = [self._row(layer.passes_through.__getitem__)] * self._upper
        for number in range(self._around - 1 + self._around % 2 - self._upper):
            rows.append(self._row(lambda gate, number=number: self._is_end(gate, *divmod(number, 2))))  # type: ignore[misc]
        reached = [model.one_of(row) for row in rows]
        model.clause(reached[0])
        for number, (earlier, later) in enumerate(pairwise(reached)):
            model.clause(earlier, ~later)
            model.clause(~earlier if number % 2 else TRUE, later)  # what descends must climb again
        for column in range(self._around):
            model.clause(~self.climbs[column], *(row[column] for row in rows[::2]))
            model.clause(~self.descends[column], *(row[column] for row in rows[1::2]))
        for (out, back), follows in self._successions.items() if layer.net.successions else ():
            self._number_on(rows, follows, out, back)
        return rows

    @cached_property
    def signature(self) -> Row:
        """The crossings, counted from the first. Two rims fit, under some rotation, if theirs are equal.

        The plain pattern and the count follow from the numbers, but refute far sooner.
        """
        first, *later = self.numbered
        turned = [self._counted_from(first, row)[1:] for row in (self.climbs, self.descends, *later)]
        return [*(on for row in turned for on in row), *map(self._layer.net.model.one_of, turned[2:])]

    def meets(self, neighbour: Face, is_exact: bool) -> Literal:
        """True only if the rim has a neighbour's pattern: from its start, or else under some rotation.

        If it `is_exact`, the path must also come back where the neighbour leads it.
        """
        assert neighbour.rim is not None
        net, (pattern, pairs, _), start = self._layer.net, neighbour.rim, neighbour.start
        key = pattern, pairs if is_exact else (), start
        if key not in self._meets:
            self._meets[key] = meets = net.model.new_bool()
            for way, climbs, descends in zip(pattern, *self._pattern, strict=True):
                net.model.implies(
                    meets, (~climbs, ~descends) if not way else (climbs if way > 0 else descends,)
                )
            net.model.implies(
                meets, [*map(self._comes_back, key[1]), TRUE if start is None else self._start[start]]
            )
        return self._meets[key]

    def is_simple(self, crossings: int) -> Literal:
        """True only if the rim suits most neighbours: few crossings, and no need for its lines to cross."""
        model, back = self._layer.net.model, self._successions if self._layer.net.successions else {}
        if crossings not in self._simple:
            with model.only_if(self._simple.setdefault(crossings, model.new_bool())):
                model.count(self.descends, 0, crossings // 2)
                joins = {(a, b): model.any_of([on, back[b, a]]) for (a, b), on in back.items() if a < b}
                for a, b, c, d in combinations(range(self._around), 4) if joins else ():
                    model.clause(~joins[a, c], ~joins[b, d])
        return self._simple[crossings]

    @cached_property
    def _start(self) -> Row:
        """The column at which a neighbour's pattern starts."""
        return list(self._layer.net.model.new_choice(range(self._around)).values())

    @cached_property
    def _pattern(self) -> tuple[Row, Row]:
        return self._counted_from(self._start, self.climbs), self._counted_from(self._start, self.descends)

    def _comes_back(self, pair: tuple[int, int]) -> Literal:
        """True only if the path leaves by one column and next enters by the other, from the start."""
        model = self._layer.net.model
        if pair not in self._returns:
            self._returns[pair] = model.new_bool()
            for start, on in enumerate(self._start):
                out, back = ((start + column) % self._around for column in pair)
                model.clause(~self._returns[pair], ~on, self._successions[out, back])
        return self._returns[pair]

    @cached_property
    def _successions(self) -> Mapping[tuple[int, int], Literal]:
        if not self._layer.net.successions:
            successions = self._layer.net.model.new_bools(permutations(range(self._around), 2))
            for pair, follows in successions.items():
                self._number_on(self.numbered, follows, *pair)
            return successions

        def row(out: int, back: int) -> dict[Literal, Row]:
            pairs = {when: (gates.get(out), gates.get(back)) for when, gates in self._gates.items()}
            return {
                when: [self._layer.net.successions[a, b] if a and b else FALSE]
                for when, (a, b) in pairs.items()
            }

        return {pair: self._chosen(row(*pair))[0] for pair in permutations(range(self._around), 2)}

    def _number_on(self, rows: Sequence[Row], follows: Literal, out: int, back: int) -> None:
        for row, following in pairwise([*rows, [FALSE] * self._around]):
            self._layer.net.model.clause(~follows, ~row[out], following[back])

    def _is_end(self, gate: Gate, round_: int, leaves: int) -> Literal:
        layer = self._layer
        rounds: Mapping[Lane, Mapping[int, Literal]] = layer.rounds
        way = [gate.leaves, ~layer.passes_through[gate]] if leaves else [gate.enters]
        return layer.net.model.all_of([*way, rounds[layer.net.lane(gate.place, gate.inward)][round_]])

    def _row(self, read: Callable[[Gate], Literal]) -> Row:
        """This is where the solver applies a flip: it chooses which gates are this rim's, and their order."""
        rows = {
            when: [read(gates[column]) if column in gates else FALSE for column in range(self._around)]
            for when, gates in self._gates.items()
        }
        return self._chosen(rows)

    def _counted_from(self, start: Row, row: Row) -> Row:
        return self._chosen({on: [*row[column:], *row[:column]] for column, on in enumerate(start)})

    def _chosen(self, rows: Mapping[Literal, Row]) -> Row:
        """The row whose literal is true."""
        if TRUE in rows:
            return rows[TRUE]
        model = self._layer.net.model
        chosen = [model.new_bool() for _ in next(iter(rows.values()))]
        for when, row in rows.items():
            for new, old in zip(chosen, row, strict=True):
                model.equal(new, old, when)
        return chosen
