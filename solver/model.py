"""A CP-SAT model under construction.

Variables are plain integers, numbered as CP-SAT numbers them, so `~literal` is its negation. The model
is kept as protobuf text. That builds several times as fast as `cp_model.CpModel`, copies for next to
nothing, and lets a rule's file be imported without OR-Tools.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol, TypeVar

from towerweave.files.errors import InputError

Literal = int
Variable = int
K = TypeVar("K", bound=Hashable)

TRUE: Literal = 0
FALSE: Literal = ~TRUE

_BOOLEAN = "variables{domain:[0,1]}"
_UNBOUNDED = 10**12
_MOST_CONSTRAINTS = 4_000_000  # CP-SAT needs about 4 GB for so many


class Model:
    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        """`checkpoint` is called now and then, so that a search can stop a long build."""
        self._checkpoint = checkpoint
        self.variables = ["variables{domain:[1,1]}"]
        self.constraints: list[str] = []
        self._unless: tuple[Literal, ...] = ()

    def copy(self) -> Model:
        twin = Model()
        twin.variables, twin.constraints = self.variables.copy(), self.constraints.copy()
        return twin

    def new_bool(self) -> Literal:
        self.variables.append(_BOOLEAN)
        return len(self.variables) - 1

    def new_bools(self, keys: Iterable[K]) -> dict[K, Literal]:
        return {key: self.new_bool() for key in keys}

    def new_choice(self, keys: Iterable[K], when: Literal = TRUE) -> dict[K, Literal]:
        """A literal for each key: one is true if `when` is, and none otherwise."""
        choice = self.new_bools(keys)
        self.exactly_one([*choice.values(), ~when])
        self._watch_size()
        return choice

    def new_int(self, low: int, high: int) -> Variable:
        self.variables.append(f"variables{{domain:[{low},{high}]}}")
        return len(self.variables) - 1

    @contextmanager
    def only_if(self, condition: Literal) -> Iterator[None]:
        """What is required inside holds only if `condition` does. Definitions (`any_of`...) always hold."""
        outer = self._unless
        if condition != TRUE:
            self._unless = (*outer, ~condition)
        try:
            yield
        finally:
            self._unless = outer

    def clause(self, *literals: Literal) -> None:
        """At least one is true."""
        self._clause((*self._unless, *literals))

    def require(self, literals: Iterable[Literal]) -> None:
        for literal in literals:
            self.clause(literal)

    def implies(self, condition: Literal, literals: Iterable[Literal]) -> None:
        conditions = [condition, *(~literal for literal in self._unless)]
        self.constraints.append(
            f"constraints{{enforcement_literal:{conditions} bool_and{{literals:{list(literals)}}}}}"
        )

    def equal(self, first: Literal, second: Literal, when: Literal = TRUE) -> None:
        self.clause(~when, ~first, second)
        self.clause(~when, first, ~second)

    def at_most_one(self, literals: Iterable[Literal]) -> None:
        live = [literal for literal in literals if literal != FALSE]
        if self._unless:
            self.count(live, 0, 1)
        elif len(live) > 1:
            self.constraints.append(f"constraints{{at_most_one{{literals:{live}}}}}")

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        live = [literal for literal in literals if literal != FALSE]
        if self._unless:
            self.count(live, 1, 1)
        else:
            self._exactly_one(live)

    def count(self, literals: Iterable[Literal], least: int, most: int) -> None:
        self.linear(((1, literal) for literal in literals), least, most)

    def linear(
        self, terms: Iterable[tuple[int, Variable]], least: int = -_UNBOUNDED, most: int = _UNBOUNDED
    ) -> None:
        """Bounds a sum of (weight, variable or literal) terms."""
        weights: dict[Variable, int] = {}
        for weight, variable in terms:
            if variable < 0:
                least, most, weight, variable = least - weight, most - weight, -weight, ~variable
            weights[variable] = weights.get(variable, 0) + weight
        weights = {variable: weight for variable, weight in weights.items() if weight}
        if least > most or (not weights and not least <= 0 <= most):
            self.clause()
        elif weights:
            self.constraints.append(
                f"constraints{{enforcement_literal:{[~literal for literal in self._unless]} linear{{"
                f"vars:{list(weights)} coeffs:{list(weights.values())} domain:[{least},{most}]}}}}"
            )

    def circuit(self, arcs: Iterable[tuple[K, K, Literal]]) -> None:
        """The true arcs form one circuit through every node whose arc to itself is not true.

        It may skip every node, so give it one that has no such arc. It ignores `only_if`.
        """
        self._graph("circuit", arcs, {})

    def routes(self, depot: K, arcs: Iterable[tuple[K, K, Literal]]) -> None:
        """As `circuit`, but with any number of circuits, which all pass `depot` and share no other node."""
        if arcs := list(arcs):
            # CP-SAT refuses a depot with no arcs.
            node = next(end for arc in arcs for end in arc[:2] if end != depot)
            self._graph("routes", [*arcs, (depot, node, FALSE), (node, depot, FALSE)], {depot: 0})

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        live = list(dict.fromkeys(literal for literal in literals if literal != FALSE))
        if TRUE in live:
            return TRUE
        if len(live) < 2:
            return live[0] if live else FALSE
        result = self.new_bool()
        self._clause((~result, *live))
        self.constraints.append(
            f"constraints{{enforcement_literal:{~result} bool_and{{literals:{[~each for each in live]}}}}}"
        )
        return result

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        return ~self.any_of(~literal for literal in literals)

    def one_of(self, literals: Iterable[Literal]) -> Literal:
        """As `any_of`, for literals that exclude one another."""
        live = [literal for literal in literals if literal != FALSE]
        if len(live) < 2:
            return live[0] if live else FALSE
        result = self.new_bool()
        self._exactly_one([~result, *live])
        return result

    def _watch_size(self) -> None:
        self._checkpoint()
        if len(self.constraints) > _MOST_CONSTRAINTS:
            raise InputError(
                f"the puzzle is too large to search: it needs over {_MOST_CONSTRAINTS:,} constraints"
            )

    def _clause(self, literals: Sequence[Literal]) -> None:
        if TRUE not in literals:
            live = [literal for literal in literals if literal != FALSE]
            self.constraints.append(f"constraints{{bool_or{{literals:{live}}}}}")
            if not len(self.constraints) % 1024:
                self._watch_size()

    def _exactly_one(self, literals: list[Literal]) -> None:
        self.constraints.append(f"constraints{{exactly_one{{literals:{literals}}}}}")

    def _graph(self, kind: str, arcs: Iterable[tuple[K, K, Literal]], index: dict[K, int]) -> None:
        parallel: dict[tuple[int, int], list[Literal]] = {}
        for tail, head, literal in arcs:
            ends = index.setdefault(tail, len(index)), index.setdefault(head, len(index))
            parallel.setdefault(ends, []).append(literal)
        tails, heads = [tail for tail, _ in parallel], [head for _, head in parallel]
        literals = [self.one_of(each) for each in parallel.values()]
        self.constraints.append(f"constraints{{{kind}{{tails:{tails} heads:{heads} literals:{literals}}}}}")


class _Numbers(Protocol):
    def __getitem__(self, index: int, /) -> int: ...


class Values:
    """One solution of a model."""

    def __init__(self, numbers: _Numbers, keep_alive: object = None) -> None:
        self._owner = keep_alive
        self.number: Callable[[Variable], int] = numbers.__getitem__  # bound directly, for hot loops

    def __getitem__(self, literal: Literal) -> bool:
        return self.number(literal) == 1 if literal >= 0 else self.number(~literal) == 0

    def chosen(self, choice: Mapping[K, Literal]) -> K:
        return next(key for key, literal in choice.items() if self[literal])
