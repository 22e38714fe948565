"""Counts the strips' orders: all, those that cover every false fact, and those that also join every pair."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from towerweave.core.reports import Remarks, Section
from towerweave.files.prose import counted
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.weave.advice.searches import meant
from towerweave.weave.model import Layout, Weave
from towerweave.weave.render.text import answer_warnings
from towerweave.weave.solve import SomeLayouts, sample
from towerweave.weave.solve.covering import all_orders, covering_orders, true_facts

MOST_COUNTED = 500
_COUNTING_WORK = 1.0


def remarks(weave: Weave, answers: Sequence[Layout], search: Search) -> Remarks:
    covering, found = counts(weave, answers, search)
    is_misspelt = False
    with suppress(SearchStoppedError):
        is_misspelt = _is_misspelt(weave, found, search)
    warnings = tuple(text for each in answers for text in answer_warnings(weave, each, is_misspelt))
    return Remarks((funnel(weave, covering, found),), {"covering_orders": covering}, warnings)


def counts(weave: Weave, answers: Sequence[Layout], search: Search) -> tuple[int | None, SomeLayouts]:
    """The covering orders and the solutions, as far as the search gets."""
    covering, found = None, SomeLayouts(tuple(answers), False)
    with suppress(SearchStoppedError):
        search.report("counting the orders")
        covering = covering_orders(weave, search)
        counted_now = (
            SomeLayouts((), True) if covering == 0 else sample(weave, search, MOST_COUNTED, _COUNTING_WORK)
        )
        found = max(counted_now, found, key=lambda each: len(each.layouts))
    return covering, found


def _is_misspelt(weave: Weave, found: SomeLayouts, search: Search) -> bool:
    """Whether no solution spells the setter's message. Only then are the years to blame."""
    if weave.message is None or any(each.message == weave.message for each in found.layouts):
        return False
    return found.complete or meant(weave, search) is None


def funnel(weave: Weave, covering: int | None, found: SomeLayouts) -> Section:
    joining = len(found.layouts)
    unsure = f"at least {joining:,}" if joining else "not counted"
    orders = "Orders of the strips, directions included" if weave.reversible else "Orders of the strips"
    steps = {
        orders: _figure(all_orders(weave)),
        "Of those, covering every false fact": "not counted" if covering is None else _figure(covering),
        "Of those, joining every pair": f"{joining:,}" if found.complete else unsure,
    }
    lines = [f"{step}: {figure}" for step, figure in steps.items()]
    crossings = len(weave.rows) * len(weave.columns)
    if true_facts(weave) != crossings:
        facts = counted(true_facts(weave), "true fact")
        lines.append(f"The strips hold {facts} for {counted(crossings, 'crossing')}; each needs just one.")
    return Section("Funnel", tuple(lines))


def _figure(number: int) -> str:
    return f"{number:,}" if number < 10**18 else f"about {Decimal(number):.1e}"
