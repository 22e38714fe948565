"""The searches behind the setter's report. Each finding is proven by a solve."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from towerweave.solver.search import OutOfWorkError, Search
from towerweave.weave.advice.partial import require_message
from towerweave.weave.model import Laid, Layout, Meeting, Strip, Weave
from towerweave.weave.solve import sample, solutions, whole_model
from towerweave.weave.solve.orders import Orders
from towerweave.weave.weaving import Weaving

_MOST_CLASHES = 6
_CLASH_WORK = 3.0
_MOST_RIVALS = 60


def nearest_covering(weave: Weave, search: Search) -> Layout | None:
    """An order that fails at as few crossings as any; None if that is more than a few."""
    with suppress(OutOfWorkError):
        for clashes in range(1, _MOST_CLASHES + 1):
            orders = Orders(weave, search, clashes)
            if (values := search.solve(orders.model, work=_CLASH_WORK)) is not None:
                return replace(orders.layout(values), message=None)
    return None


def contradiction(weave: Weave, search: Search) -> tuple[Meeting, ...]:
    """Of a weave that can be covered but not solved: meetings that cannot all hold, with nothing to spare."""
    return _fewest_clues(weave, 0, search)


def needed_meetings(weave: Weave, search: Search) -> tuple[Meeting, ...]:
    """Of a unique weave: meetings that keep it unique, with nothing to spare."""
    return _fewest_clues(weave, 1, search)


def spare_ats(weave: Weave, search: Search) -> list[Meeting]:
    """Of a unique weave: the meetings whose `at` it stays unique without."""
    return [each for each in weave.meetings if each.at and _has_at_most(1, _without_at(weave, each), search)]


def _fewest_clues(weave: Weave, count: int, search: Search) -> tuple[Meeting, ...]:
    """Drops each meeting in turn, or else its `at`, unless that gives more than `count` solutions."""
    for meeting in weave.meetings:
        without = replace(weave, meetings=tuple(each for each in weave.meetings if each != meeting))
        if _has_at_most(count, without, search):
            weave = without
        elif meeting.at and _has_at_most(count, _without_at(weave, meeting), search):
            weave = _without_at(weave, meeting)
    return weave.meetings


def _has_at_most(count: int, weave: Weave, search: Search) -> bool:
    return len(list(islice(solutions(weave, search), count + 1))) <= count


def _without_at(weave: Weave, meeting: Meeting) -> Weave:
    meetings = (Meeting(each.people) if each == meeting else each for each in weave.meetings)
    return replace(weave, meetings=tuple(meetings))


def meant(weave: Weave, search: Search) -> Layout | None:
    """A solution that spells the setter's message."""
    if weave.message is None:
        return None
    orders = whole_model(weave, search)
    require_message(orders, weave.message, search)
    values = search.solve(orders.model)
    return None if values is None else orders.layout(values)


def shared_places(solution: Weaving, search: Search) -> list[Laid]:
    """The strips that lie in every solution as they do in this one."""
    orders = whole_model(solution.weave, search)
    shared = {laid: dict(orders.ways[name])[laid] for name, laid in solution.laid.items()}
    while True:
        orders.model.clause(*(~literal for literal in shared.values()))
        if (values := search.solve(orders.model)) is None:
            return list(shared)
        shared = {laid: literal for laid, literal in shared.items() if values[literal]}


@dataclass(frozen=True)
class NewAt:
    """A new `at` for a meeting: the fact in a cell of a strip."""

    meeting: Meeting
    strip: Strip
    cell: int
    removed: int  # how many fewer solutions there are with it
    counted_all: bool
    is_last: bool  # whether it leaves one solution


def best_clue(intended: Weaving, search: Search) -> NewAt | None:
    """The `at` that keeps the intended solution and rules out the most others."""
    weave = intended.weave
    now = sample(weave, search, _MOST_RIVALS)
    clues = []
    for meeting in weave.meetings:
        # To move an `at` lets in the solutions that the old one kept out, so all of those must be known.
        pool = sample(_without_at(weave, meeting), search, _MOST_RIVALS) if meeting.at else now
        if meeting.at and not pool.complete:
            continue
        passed = [_facts_passed(Weaving(weave, layout), meeting) for layout in pool.layouts]
        for name, cell in _facts_passed(intended, meeting):
            search.checkpoint()
            left = sum((name, cell) in facts for facts in passed)
            removed, is_last = len(now.layouts) - left, pool.complete and left == 1
            if removed > 0:
                clues.append(NewAt(meeting, weave.strips[name], cell, removed, pool.complete, is_last))
    return max(clues, key=lambda clue: (clue.removed, not clue.meeting.at), default=None)


def _facts_passed(weaving: Weaving, meeting: Meeting) -> dict[tuple[str, int], None]:
    crossings = (weaving.crossings[each.place] for each in weaving.threads[meeting.people[0]].passes)
    return dict.fromkeys((each.upper.strip.name, each.cell(each.upper)) for each in crossings)
