"""What the reasoner asks of a puzzle: a solution in which some statements hold.

A statement is any hashable value that a kind of puzzle chooses: a clue that can be switched off, or a fact.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from towerweave.solver.model import TRUE, Literal, Model, Values
from towerweave.solver.search import SAT, Search

K = TypeVar("K", bound=Hashable)
S = TypeVar("S")


@dataclass(frozen=True)
class Query(Generic[K]):
    """A clue that it does not name is switched off."""

    holds: tuple[K, ...]
    breaks: tuple[K, ...] | None = None  # facts, of which at least one is false
    all_but_one: tuple[K, ...] = ()  # clues, of which at most one is switched off


class Space(Protocol[K, S]):
    """The solutions of a puzzle, under any choice of its clues. It may keep what it learns."""

    core: Collection[K]  # after a query with no solution: those of its `holds` that are enough for that

    def find(self, query: Query[K], search: Search, work: float | None = None) -> S | None:
        """None is a proof. After `work` it raises `OutOfWorkError`."""

    def failing(self, solution: S, statements: Sequence[K]) -> list[K]:
        """The facts that are false in the solution, and the clues that were switched off for it."""


class ModelSpace(Generic[K]):
    """The space of one model, in which each clue's constraints stand under `only_if` a literal of its own."""

    def __init__(
        self,
        model: Model,
        literal: Callable[[K], Literal],
        search: Search,
        engine: str = SAT,
        **parameters: object,
    ) -> None:
        """`literal` gives a statement's literal, which must be in the model already."""
        self.solver, self._literal, self._parameters = search.solver(model, engine), literal, parameters
        self.core: Collection[K] = ()
        self._all_but_one: dict[tuple[K, ...], Literal] = {(): TRUE}

    def find(self, query: Query[K], search: Search, work: float | None = None) -> Values | None:
        model, held = self.solver.model, [self._literal(each) for each in query.holds]
        if query.all_but_one not in self._all_but_one:
            with model.only_if(self._all_but_one.setdefault(query.all_but_one, model.new_bool())):
                model.at_most_one(~self._literal(each) for each in query.all_but_one)
        assumed = [self._all_but_one[query.all_but_one], *held]
        if query.breaks is not None:
            assumed.append(model.new_bool())
            denials = [~self._literal(each) for each in query.breaks]
            model.clause(~assumed[-1], *denials)
            self.solver.prefer(denials)  # so that a rival breaks many
        try:
            values = self.solver.solve(search, assumed, work, **self._parameters)
        finally:
            if query.breaks is not None:
                model.clause(~assumed[-1])
        if values is None:
            core = set(self.solver.core)
            self.core = [each for each, literal in zip(query.holds, held, strict=True) if literal in core]
        return values

    def failing(self, solution: Values, statements: Sequence[K]) -> list[K]:
        return [each for each in statements if not solution[self._literal(each)]]
