"""The searches behind the setter's report. Each finding is proven by a solve."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.rebuilt import Found, RebuiltSpace
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.weave.model import Laid, Layout, Meeting, Strip, Weave
from towerweave.weave.solve import sample, whole_model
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


Statement = Meeting | Laid | str  # a meeting, which with an `at` says more; a strip's place; the message
WeaveReasoner = Reasoner[Statement, Found[Statement, Layout]]


class _WeaveSpace(RebuiltSpace[Statement, Layout]):
    def __init__(self, weave: Weave) -> None:
        super().__init__()
        self._weave = weave

    def solve(
        self,
        holds: Sequence[Statement],
        breaks: Sequence[Statement] | None,
        search: Search,
        work: float | None,
    ) -> Layout | None:
        orders = whole_model(replace(self._weave, meetings=meetings_among(holds)), search)
        for each in holds:
            if isinstance(each, Laid):
                orders.model.clause(orders.literal(each))
            elif isinstance(each, str):
                orders.require_message(each, search)
        if breaks is not None:
            orders.model.clause(*(~orders.literal(each) for each in breaks if isinstance(each, Laid)))
        values = search.solve(orders.model, (), work)
        return None if values is None else orders.layout(values)

    def shows(self, answer: Layout, statement: Statement) -> bool:
        return statement in Weaving(self._weave, answer).laid.values()


def reasoner(weave: Weave, search: Search) -> WeaveReasoner:
    """Its clues are each meeting, and apart from that each meeting's `at`."""
    clues = dict.fromkeys(each for meeting in weave.meetings for each in (meeting, Meeting(meeting.people)))
    return Reasoner(_WeaveSpace(weave), list(clues), search)


def meetings_among(statements: Iterable[Statement]) -> tuple[Meeting, ...]:
    """One for each pair: with its `at`, if that is among them."""
    meetings: dict[tuple[str, str], Meeting] = {}
    for each in statements:
        if isinstance(each, Meeting) and (each.at or each.people not in meetings):
            meetings[each.people] = each
    return tuple(meetings.values())


def _without_at(weave: Weave, meeting: Meeting) -> Weave:
    meetings = (Meeting(each.people) if each == meeting else each for each in weave.meetings)
    return replace(weave, meetings=tuple(meetings))


def meant(weave: Weave, search: Search) -> Layout | None:
    """A solution that spells the setter's message."""
    if weave.message is None:
        return None
    found = reasoner(weave, search).assuming([weave.message]).solution()
    return found.answer if found else None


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
