"""A model under construction: true-or-false variables, and constraints that either engine can load.

A literal is a plain integer, and `~literal` is its negation. Building a model imports no solver library.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple, Protocol, TypeVar

from towerweave.files.errors import InputError

Literal = int
Clause = tuple[Literal, ...]
K = TypeVar("K", bound=Hashable)

TRUE: Literal = 0
FALSE: Literal = ~TRUE

_UNBOUNDED = 10**12
_MOST_CLAUSES = 6_000_000  # CP-SAT needs about 4 GB for so many


class Sum(NamedTuple):
    weights: Mapping[Literal, int]  # all positive
    least: int
    most: int
    unless: Clause


class Graph(NamedTuple):
    """Arcs between numbered nodes. An arc from a node to itself is true where the node is left out."""

    arcs: Mapping[tuple[int, int], Literal]
    has_depot: bool  # if so, it is node 0, and any number of circuits pass it
    has_degrees: bool  # whether other constraints already give each node one way in and one way out
    unless: Clause


class Model:
    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        """`checkpoint` is called now and then, so that a search can stop a long build."""
        self._checkpoint = checkpoint
        self.size = 1  # variable 0 is TRUE
        self.clauses: list[Clause] = []
        self.exclusions: list[Sequence[Literal]] = []  # at most one of each is true
        self.sums: list[Sum] = []
        self.graphs: list[Graph] = []
        self._unless: Clause = ()

    def copy(self) -> Model:
        """The copy is no longer tied to the search that built the original."""
        twin = copy(self)
        twin._checkpoint = lambda: None
        twin.clauses, twin.exclusions = self.clauses.copy(), self.exclusions.copy()
        twin.sums, twin.graphs = self.sums.copy(), self.graphs.copy()
        return twin

    def read_since(self, earlier: Model) -> set[Literal]:
        """The variables of an earlier copy that later constraints speak of."""
        sums, graphs = self.sums[len(earlier.sums) :], self.graphs[len(earlier.graphs) :]
        literals = set[Literal]().union(
            *self.clauses[len(earlier.clauses) :],
            *self.exclusions[len(earlier.exclusions) :],
            *((*each.weights, *each.unless) for each in sums),
            *((*each.arcs.values(), *each.unless) for each in graphs),
        )
        return {variable for each in literals if (variable := max(each, ~each)) < earlier.size}

    def new_bool(self) -> Literal:
        self.size += 1
        if not self.size % 256:
            self._watch_size()
        return self.size - 1

    def new_bools(self, keys: Iterable[K]) -> dict[K, Literal]:
        return {key: self.new_bool() for key in keys}

    def new_choice(self, keys: Iterable[K], when: Literal = TRUE) -> dict[K, Literal]:
        """A literal for each key: one is true if `when` is, and none otherwise."""
        choice = self.new_bools(keys)
        self._exclude([*choice.values(), ~when])
        self.clause(*choice.values(), ~when)
        return choice

    @contextmanager
    def only_if(self, condition: Literal, instead_of: Literal = TRUE) -> Iterator[None]:
        """What is required inside holds only if `condition` does. Definitions (`any_of`...) always hold."""
        outer = self._unless
        self._unless = tuple(each for each in (*outer, ~condition) if each not in (FALSE, ~instead_of))
        try:
            yield
        finally:
            self._unless = outer

    def clause(self, *literals: Literal) -> None:
        """At least one is true."""
        if TRUE not in literals:
            self.clauses.append(self._unless + literals)

    def require(self, literals: Iterable[Literal]) -> None:
        for literal in literals:
            self.clause(literal)

    def implies(self, condition: Literal, literals: Iterable[Literal]) -> None:
        for literal in literals:
            self.clause(~condition, literal)

    def equal(self, first: Literal, second: Literal, when: Literal = TRUE) -> None:
        self.clause(~when, ~first, second)
        self.clause(~when, first, ~second)

    def at_most_one(self, literals: Iterable[Literal]) -> None:
        if self._unless:
            self.count(literals, 0, 1)
        else:
            self._exclude(literals)

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        listed = list(literals)
        self.at_most_one(listed)
        self.clause(*listed)

    def count(self, literals: Iterable[Literal], least: int, most: int) -> None:
        self.linear(((1, literal) for literal in literals), least, most)

    def linear(
        self, terms: Iterable[tuple[int, Literal]], least: int = -_UNBOUNDED, most: int = _UNBOUNDED
    ) -> None:
        """Bounds the sum of the weights whose literals are true."""
        signed: dict[Literal, int] = {}
        constant = 0
        for weight, literal in terms:
            if literal < 0:
                constant, weight, literal = constant + weight, -weight, ~literal
            signed[literal] = signed.get(literal, 0) + weight
        constant += signed.pop(TRUE, 0) + sum(weight for weight in signed.values() if weight < 0)
        weights = {on if weight > 0 else ~on: abs(weight) for on, weight in signed.items() if weight}
        total = sum(weights.values())
        least, most = max(least - constant, 0), min(most - constant, total)
        if least > most:
            self.clause()
        elif least or most < total:
            self.sums.append(Sum(weights, least, most, self._unless))

    def circuit(self, arcs: Iterable[tuple[K, K, Literal]], has_degrees: bool = False) -> None:
        """The true arcs form one circuit through every node whose arc to itself is not true.

        It may skip every node. `has_degrees` saves stating again that a node has one way in and one out.
        Inside `only_if`, a circuit may be kept although the condition is false.
        """
        self._graph(arcs, {}, has_degrees)

    def routes(self, depot: K, arcs: Iterable[tuple[K, K, Literal]], has_degrees: bool = False) -> None:
        """As `circuit`, but with any number of circuits, which all pass `depot` and share no other node."""
        self._graph(arcs, {depot: 0}, has_degrees)

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        live = [literal for literal in dict.fromkeys(literals) if literal != FALSE]
        if TRUE in live:
            return TRUE
        if len(live) < 2:
            return live[0] if live else FALSE
        result = self.new_bool()
        self.clauses.append((~result, *live))
        self.clauses += [(result, ~each) for each in live]
        return result

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        return ~self.any_of(~literal for literal in literals)

    def one_of(self, literals: Iterable[Literal]) -> Literal:
        """As `any_of`, for literals that always exclude one another."""
        live = [literal for literal in literals if literal != FALSE]
        if len(live) < 2:
            return live[0] if live else FALSE
        result = self.new_bool()
        self.clauses.append((~result, *live))
        self.exclusions.append([~result, *live])
        return result

    def _exclude(self, literals: Iterable[Literal]) -> None:
        if len(live := [literal for literal in literals if literal != FALSE]) > 1:
            self.exclusions.append(live)

    def _watch_size(self) -> None:
        self._checkpoint()
        if len(self.clauses) > _MOST_CLAUSES:
            raise InputError(
                f"the puzzle is too large to search: it needs over {_MOST_CLAUSES:,} constraints"
            )

    def _graph(self, arcs: Iterable[tuple[K, K, Literal]], index: dict[K, int], has_degrees: bool) -> None:
        has_depot = bool(index)
        parallel: dict[tuple[int, int], list[Literal]] = {}
        for tail, head, literal in arcs:
            ends = index.setdefault(tail, len(index)), index.setdefault(head, len(index))
            parallel.setdefault(ends, []).append(literal)
        if parallel:
            merged = {ends: self.one_of(each) if each[1:] else each[0] for ends, each in parallel.items()}
            self.graphs.append(Graph(merged, has_depot, has_degrees, self._unless))


class _Numbers(Protocol):
    def __getitem__(self, index: int, /) -> int: ...


class Values:
    """One solution of a model. An engine gives a positive number for each variable that is true."""

    def __init__(self, numbers: _Numbers, keep_alive: object = None) -> None:
        self._numbers, self._owner = numbers, keep_alive

    def __getitem__(self, literal: Literal) -> bool:
        return self._numbers[literal] > 0 if literal >= 0 else self._numbers[~literal] <= 0

    def true(self, literals: Mapping[K, Literal]) -> list[K]:
        """The keys whose literals are true."""
        numbers = self._numbers  # inlined, as this runs for every listed solution
        return [key for key, on in literals.items() if (numbers[on] > 0 if on >= 0 else numbers[~on] <= 0)]

    def chosen(self, choice: Mapping[K, Literal]) -> K:
        return next(key for key, literal in choice.items() if self[literal])

    def denial(self, literals: Iterable[Literal]) -> list[Literal]:
        """A clause that forbids these literals to be all as they are here."""
        return [~each if self[each] else each for each in literals]
