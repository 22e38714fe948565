"""Whether a half-laid weave can still be completed. The answer tells nothing more than that."""

from __future__ import annotations

from collections import Counter, defaultdict

from towerweave.core.values import Fault
from towerweave.files.prose import counted
from towerweave.geometry.places import Place
from towerweave.solver.model import Literal
from towerweave.solver.search import Search
from towerweave.weave.answers import PartialLayout
from towerweave.weave.model import Weave, letter_of
from towerweave.weave.solve import whole_model
from towerweave.weave.solve.orders import Orders


def partial_faults(weave: Weave, partial: PartialLayout, search: Search) -> list[Fault]:
    times = Counter(filter(None, (*partial.rows, *partial.columns)))
    if repeated := [name for name in times if times[name] > 1]:
        return [
            Fault("repeated-strip", f"it is laid {counted(times[name], 'time')}", name) for name in repeated
        ]
    orders = whole_model(weave, search)
    _require_places(orders, partial)
    if partial.message is not None:
        require_message(orders, partial.message, search)
    if search.solve(orders.model) is None:
        # Naming a crossing would tell which facts are true.
        return [Fault("dead-end", "this cannot be completed to a solution")]
    return []


def _require_places(orders: Orders, partial: PartialLayout) -> None:
    lanes = {name: lane for side in (partial.rows, partial.columns) for lane, name in enumerate(side)}
    for name, ways in orders.ways.items():
        if name in lanes:
            ways = [(laid, literal) for laid, literal in ways if laid.lane == lanes[name]]
        if partial.reversed is not None and (name in lanes or name in partial.reversed):
            ways = [
                (laid, literal) for laid, literal in ways if laid.is_reversed == (name in partial.reversed)
            ]
        orders.model.clause(*(literal for _, literal in ways))


def require_message(orders: Orders, message: str, search: Search) -> None:
    """The message may start at any crossing, with spaces before and after it."""
    model, rows, columns = orders.model, len(orders.weave.rows), len(orders.weave.columns)
    starts: dict[tuple[Place, str | None], list[Literal]] = defaultdict(list)  # that put a letter at a place
    for start, is_start in model.new_choice(range(rows * columns - len(message) + 1)).items():
        search.checkpoint()
        for index, letter in enumerate((" " * start + message).ljust(rows * columns)):
            starts[divmod(index, columns), letter].append(is_start)
    for ways in orders.ways.values():
        search.checkpoint()
        for laid, is_there in ways:
            for cell, fact in enumerate(laid.strip.cells):
                if fact.truth:
                    model.clause(~is_there, *starts[laid.crossing(cell), letter_of(fact.year)])
