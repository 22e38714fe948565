"""Whether a half-laid weave can still be completed. The answer tells nothing more than that."""

from __future__ import annotations

from collections import Counter

from towerweave.core.values import Fault
from towerweave.files.prose import counted
from towerweave.solver.search import Search
from towerweave.weave.answers import PartialLayout
from towerweave.weave.model import Weave
from towerweave.weave.solve import whole_model


def partial_faults(weave: Weave, partial: PartialLayout, search: Search) -> list[Fault]:
    times = Counter(filter(None, (*partial.rows, *partial.columns)))
    if repeated := [name for name in times if times[name] > 1]:
        return [
            Fault("repeated-strip", f"it is laid {counted(times[name], 'time')}", name) for name in repeated
        ]
    orders = whole_model(weave, search)
    orders.model.require(
        ~on for ways in orders.ways.values() for laid, on in ways if not partial.allows(laid)
    )
    if partial.message is not None:
        orders.require_message(partial.message, search)
    if search.solve(orders.model) is None:
        # Naming a crossing would tell which facts are true.
        return [Fault("dead-end", "this cannot be completed to a solution")]
    return []
