"""A step's argument, link by link: what each reason forces, and which suppositions fail where.

It follows the model's own clauses, so no rule needs code of its own. Of all that they force, it keeps what
the conclusion rests on, and says only facts and the rule's pencil notes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from typing import Generic

from towerweave.reasoning.space import K
from towerweave.reasoning.steps.known import Deduction, Known
from towerweave.solver.model import TRUE, Clause, Literal
from towerweave.solver.reasons import Note, Reason

_MOST_WAYS = 8  # that a clause may have left, for each to be tried
_MOST_CASES = 8  # that are told within one supposition
_MOST_WORK = 150_000  # clauses looked at, for one step


@dataclass(frozen=True)
class Link(Generic[K]):
    says: K | Note
    reasons: Sequence[Reason]
    is_denied: bool = False  # whether it shows the opposite
    is_recalled: bool = False  # a note of an earlier step
    is_passing: bool = False  # a note that only leads to the next one


@dataclass(frozen=True)
class Supposition(Generic[K]):
    """It fails: after its parts, the `broken` reasons cannot be kept."""

    says: K | Note
    is_denied: bool  # whether it supposes the opposite
    parts: Sequence[Link[K] | Supposition[K]]
    broken: Sequence[Reason]


_Waiting = tuple[int, bool, int, Literal, Clause]  # in the order to take them; and its cause
Argument = Sequence[Link[K] | Supposition[K]]


@dataclass(frozen=True)
class _Refuted(Generic[K]):
    cause: Clause  # the opposite of what was supposed, unless one of its premises is false
    told: Supposition[K]


class Arguer(Generic[K]):
    def __init__(self, known: Known[K], notes: Mapping[Literal, Note]) -> None:
        self._known = known
        self._says: dict[Literal, K | Note] = {
            **notes,
            **{goal.literal: f for f, goal in known.goals.items()},
        }
        self._notes = {each: says for each, says in self._says.items() if isinstance(says, Note)}
        self._clauses = known.solver.new_queue()
        self._shortened: dict[Literal, list[Clause]] = defaultdict(list)  # by the literal that does so
        self._trail: list[Literal] = [TRUE]
        self._true: dict[Literal, tuple[int, Clause]] = {TRUE: (0, ())}  # its place in the trail, and cause
        self._refuted: dict[Literal, Supposition[K]] = {}  # by what that shows
        self.pencilled: dict[Note, Literal] = {}  # the notes that the steps so far have shown
        self._reasons: dict[Literal, Reason] = {}
        self._ranks: dict[Literal, int] = {}  # of each reason that is not obvious, by its literal in a clause
        self._base = self._supposing = self._work = 0  # the first two are places in the trail

    def argument(self, found: Deduction[K]) -> Argument[K]:
        """Empty if it has too many cases. The step must not be learned yet."""
        self._catch_up()
        marked = {cell for note in self.pencilled for cell in note.cells}
        at_marks = (
            each
            for each in self._known.switches
            if each.clue is None and len(each.cells) == 1 and each.cells[0] in marked
        )
        plainest = sorted(
            dict.fromkeys([*found.reasons, *at_marks]),
            key=lambda each: (not each.is_obvious, each.clue is not None),
        )
        self._reasons = {switch: reason for reason, switch in self._known.switches.items()}
        wordings = list(dict.fromkeys(reason.wording for reason in self._known.switches))
        self._ranks = {
            ~switch: 0
            if reason.clue is not None
            else wordings.index(reason.wording) + len(wordings) * (not reason.cells)
            for switch, reason in self._reasons.items()
            if not reason.is_obvious
        }
        self._base, self._work = len(self._trail), 0
        switches = [self._known.switches[reason] for reason in plainest]
        literals = [self._known.goals[fact].literal for fact in found.facts]
        notes, supposed = list(self.pencilled.values()), None
        parts = self._shown(literals, [*notes, *switches], None)
        first = next((part for part in parts if part.says in found.facts), None)
        if (
            isinstance(first, Link)
            and not isinstance(first.says, Note)
            and self._is_roundabout(first.says, first.reasons)
        ):
            supposed = ~self._known.goals[first.says].literal
            parts = self._shown(literals, [*notes, *switches], supposed) or parts
        for note in recalled(parts):  # a note gets in wherever it rules something out, needed or not
            fewer = [each for each in notes if each != self.pencilled[note]]
            if (plainer := self._shown(literals, [*fewer, *switches], supposed)) and _size(plainer) < _size(
                parts
            ):
                notes, parts = fewer, plainer
        shown = {part.says for part in parts if isinstance(part, Link)}
        self.pencilled |= {note: literal for literal, note in self._notes.items() if note in shown}
        return parts

    def _is_roundabout(self, fact: K, reasons: Sequence[Reason]) -> bool:
        """Whether the reasons only rule something out, so that it is plainer to suppose that."""
        goal = self._known.goals[fact]
        is_spread = sum(bool(each.cells) for each in reasons) > 1 and not any(each.clue for each in reasons)
        if goal.is_cross:
            return is_spread or any(each.failure for each in reasons)
        return is_spread and not goal.is_line

    def _shown(
        self, literals: Sequence[Literal], given: Sequence[Literal], supposed: Literal | None
    ) -> Argument[K]:
        try:
            self._supposing = self._base
            if supposed is not None and (refuted := self._refutation(supposed, False, given)):
                self._conclude(refuted)
            for literal in given:
                self._assume(literal)
            self._supposing = len(self._trail)
            for literal in (each for each in literals if each not in self._true):
                if not (refuted := self._refutation(~literal, True)):
                    return ()
                self._conclude(refuted)
            parts, _ = self._parts(
                (each for each in literals if self._true[each][0] >= self._base), self._base
            )
            return parts
        finally:
            self._undo(self._base)

    def _refutation(
        self, literal: Literal, has_cases: bool, switches: Iterable[Literal] = ()
    ) -> _Refuted[K] | None:
        start = len(self._trail)
        try:
            broken = next(filter(None, map(self._assume, (literal, *switches))), None)
            while broken is None and has_cases and (cases := self._failing_cases()):
                for case in cases:
                    if broken is None and case.cause[0] not in self._true:
                        broken = self._conclude(case)
            if broken is None:
                return None
            reasons, premises = self._support(broken)
            while (
                not any(each.wording or each.cells for each in reasons)
                and (last := max(premises, key=self._true.__getitem__)) != literal
                and last not in self._refuted
                and self._true[last][0] > start
            ):
                # Two links clash, which only says that the later one's reasons cannot be kept.
                reasons, earlier = self._support(self._true[last][1])
                premises = [*(each for each in premises if each != last), *earlier] or [literal]
            parts, outer = self._parts(premises, start + 1)
            if sum(isinstance(part, Supposition) for part in parts) > _MOST_CASES:
                return None
            is_denied = literal not in self._says
            told = Supposition(self._says[~literal if is_denied else literal], is_denied, parts, reasons)
            return _Refuted((~literal, *(~each for each in outer if each != literal)), told)
        finally:
            self._undo(start)

    def _failing_cases(self) -> list[_Refuted[K]]:
        cases = (self._refutation(each, False) for each in self._choices() if self._work < _MOST_WORK)
        return sorted(filter(None, cases), key=lambda case: len(case.told.parts))

    def _choices(self) -> Collection[Literal]:
        """What can be supposed next: the few ways that a reason has left, and the lines near by."""
        known, true, choices = self._known, self._true, dict[Literal, None]()
        against_loops = {
            ~each for each in known.lines.switches.values()
        }  # those are many, and offer no choice
        clauses = (each for literal in self._trail[self._base :] for each in self._shortened[literal])
        for clause in (each for each in clauses if each[0] not in against_loops):
            left = [each for each in clause if ~each not in true]
            if len(left) <= _MOST_WAYS and true.keys().isdisjoint(left) and all(map(self._says.get, left)):
                choices |= dict.fromkeys(left)
        near = known.open_at(
            place for switch, reason in self._reasons.items() if switch in true for place in reason.reach
        )
        for literal in (known.goals[fact].literal for fact in near):
            if literal not in true and ~literal not in true:
                choices |= dict.fromkeys((literal, ~literal))
        return choices

    def _conclude(self, refuted: _Refuted[K]) -> Clause | None:
        if ~refuted.cause[0] in self._true:
            return None
        self._refuted[refuted.cause[0]] = refuted.told
        return self._assume(refuted.cause[0], refuted.cause)

    def _parts(self, wanted: Iterable[Literal], start: int) -> tuple[Argument[K], list[Literal]]:
        """What these rest on from `start` in the trail, in order; and the premises before that."""
        parts: dict[Literal, Link[K] | Supposition[K]] = {}
        outer, left = dict[Literal, None](), list(wanted)
        needed = set(left)
        while left:
            if self._true[literal := left.pop()][0] < start:
                outer[literal] = None
            elif literal not in parts:
                reasons, premises = self._support(self._true[literal][1])
                says = self._says[~literal if (is_denied := literal not in self._says) else literal]
                link = Link(says, reasons, is_denied, says in self.pencilled)
                parts[literal] = self._refuted.get(literal) or link
                left += premises
                is_note = literal in self._notes and literal not in self._refuted
                needed.update(each for each in premises if not is_note or each not in self._notes)
        told = ((parts[each], each not in needed) for each in sorted(parts, key=self._true.__getitem__))
        return [
            replace(part, is_passing=is_passing) if isinstance(part, Link) else part
            for part, is_passing in told
        ], list(outer)

    def _support(self, cause: Clause) -> tuple[list[Reason], list[Literal]]:
        """The reasons that a clause's false literals go back to, the nearest first; and said premises."""
        reasons, premises, left = [], [], [~each for each in cause]
        seen = set(left)
        for literal in left:
            if literal in self._reasons:
                reasons.append(self._reasons[literal])
            elif literal not in self._true or self._true[literal][0] < self._base:
                continue
            elif self._is_said(literal, ~literal in cause):
                premises.append(literal)
            else:
                left += (earlier := [~each for each in self._true[literal][1] if ~each not in seen])
                seen.update(earlier)
        return reasons, premises

    def _is_said(self, literal: Literal, is_direct: bool) -> bool:
        """A note in one cell that can be read off the picture is said only where a link rests right on it."""
        place, cause = self._true[literal]
        if (note := self._notes.get(literal)) and not is_direct and not note.cells[1:]:
            is_drawn = place < self._supposing and self._known.unsettled.isdisjoint(note.cells)
            if is_drawn or note in self.pencilled:
                return False
        if ~literal in self._says and literal not in self._says and ~literal not in self._notes and cause:
            reason = self._reasons.get(~cause[0])  # a direction that is ruled out: only where a clue does so
            return literal in self._refuted or (reason is not None and reason.clue is not None)
        return not cause or literal in self._refuted or literal in self._says

    def _assume(self, literal: Literal, cause: Clause = ()) -> Clause | None:
        """Draws all that follows, by the plainest reason first. Returns any clause that breaks."""
        waiting: list[_Waiting] = [(0, False, 0, literal, cause)]
        while waiting:
            rank, _, _, literal, cause = heappop(waiting)
            if (
                literal not in self._true
                and (broken := self._spread(literal, cause, rank, waiting)) is not None
            ):
                return broken
        return None

    def _spread(self, literal: Literal, cause: Clause, rank: int, waiting: list[_Waiting]) -> Clause | None:
        """Draws what is obvious. The rest waits, and notes longest, as they may not be needed."""
        true, trail, notes, ranks = self._true, self._trail, self._notes, self._ranks
        true[literal], next_up = (len(trail), cause), len(trail)
        trail.append(literal)
        while next_up < len(trail):
            drawn, next_up = trail[next_up], next_up + 1
            if drawn in self._known.lines.ends and self._reasons and (loop := self._against_loop()):
                return loop
            self._work += len(shortened := self._shortened[drawn])
            for clause in shortened:
                last = None
                for each in clause:
                    if ~each not in true:
                        if last is not None or each in true:
                            break
                        last = each
                else:
                    if last is None:
                        return clause
                    if last in notes or (clause[0] in ranks and clause[0] != last):
                        heappush(
                            waiting, (ranks.get(clause[0], rank), last in notes, self._work, last, clause)
                        )
                    else:
                        true[last] = len(trail), clause
                        trail.append(last)
        return None

    def _against_loop(self) -> Clause:
        lines, true = self._known.lines, self._true
        return lines.against_loop([each for each in lines.ends if each in true], true)

    def _undo(self, size: int) -> None:
        while len(self._trail) > size:
            del self._true[literal := self._trail.pop()]
            self._refuted.pop(literal, None)

    def _catch_up(self) -> None:
        self._known.solver.compile(self._known.search)
        self._reasons, self._ranks = {}, {}
        for clause in self._new_clauses():
            for each in clause:
                self._shortened[~each].append(clause)
            if len(left := [each for each in clause if ~each not in self._true]) == 1:
                self._assume(left[0], clause)

    def _new_clauses(self) -> Iterator[Clause]:
        """Without the literals that are false for good, or twice in one."""
        true = self._true
        for clause in self._clauses:
            if true.keys().isdisjoint(clause):
                yield tuple(dict.fromkeys(each for each in clause if ~each not in true))
        self._clauses.clear()


def recalled(parts: Argument[K]) -> list[Note]:
    """The notes of earlier steps that an argument rests on."""
    notes = (each.says for each in _all_parts(parts) if isinstance(each, Link) and each.is_recalled)
    return list(dict.fromkeys(each for each in notes if isinstance(each, Note)))


def _size(parts: Argument[K]) -> int:
    return sum(1 for _ in _all_parts(parts))


def _all_parts(parts: Argument[K]) -> Iterator[Link[K] | Supposition[K]]:
    for part in parts:
        yield part
        yield from _all_parts(part.parts if isinstance(part, Supposition) else ())
