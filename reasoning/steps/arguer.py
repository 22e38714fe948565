"""Tells a step link by link. It follows the model's own clauses, so no rule needs code of its own.

Of all that the clauses force, it keeps what the conclusion rests on, and says only facts and pencil notes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from towerweave.geometry.places import Place
from towerweave.reasoning.space import K
from towerweave.reasoning.steps.arguments import Argument, Link, Supposition, all_parts, recalled
from towerweave.reasoning.steps.causes import Causes
from towerweave.reasoning.steps.known import Deduction, Known
from towerweave.solver.model import Clause, Literal
from towerweave.solver.reasons import Note, Reason

_MOST_WAYS = 8  # that a clause may have left, for each to be tried
_MOST_CASES = 8  # that are told within one supposition
_MOST_WORK = 150_000  # clauses looked at, for one step


@dataclass(frozen=True)
class _Refuted(Generic[K]):
    clause: Clause  # first the opposite of what was supposed; then those of its premises
    told: Supposition[K]


class Arguer(Generic[K]):
    def __init__(self, known: Known[K], notes: Mapping[Literal, Note]) -> None:
        facts = {goal.literal: fact for fact, goal in known.goals.items()}
        self._known, self._new_clauses = known, known.solver.new_queue()
        self._notes = {literal: note for literal, note in notes.items() if literal not in facts}
        self._says: dict[Literal, K | Note] = {**self._notes, **facts}
        self._showing: dict[tuple[Place, ...], list[Literal]] = defaultdict(list)  # a cross or a direction
        for goal in (goal for goal in known.goals.values() if goal.is_cross or not goal.is_line):
            self._showing[goal.places].append(goal.literal)
        self._causes = Causes(known.lines, self._notes)
        self._true, self._trail = self._causes.true, self._causes.trail
        self._refuted: dict[Literal, Supposition[K]] = {}  # by the literal that each shows
        self._reasons: dict[Literal, Reason] = {}  # by their switches
        self._base = self._supposing = 0  # where the trail leaves what is known, and what plainly follows
        self.pencilled: dict[Note, Literal] = {}  # the notes that the steps so far have shown

    def argument(self, found: Deduction[K]) -> Argument[K]:
        """Empty if it has too many cases. The step must not be learned yet."""
        self._catch_up()
        goals, switches, notes = self._known.goals, self._switches(found), list(self.pencilled.values())
        literals, supposed = [goals[fact].literal for fact in found.facts], None
        parts = self._shown(literals, [*notes, *switches], None)
        first = next((part for part in parts if part.says in found.facts), None)
        if parts and isinstance(parts[0], Link) and parts[0].is_denied:  # no one starts from what is not
            supposed = ~literals[0]
        elif isinstance(first, Link):
            supposed = self._plainer_supposed(first)
        if supposed is not None:
            parts = self._shown(literals, [*notes, *switches], supposed) or parts
        for note in recalled(parts):  # a note gets in wherever it rules something out, needed or not
            fewer = [each for each in notes if each != self.pencilled[note]]
            plainer = self._shown(literals, [*fewer, *switches], supposed)
            if 0 < len([*all_parts(plainer)]) < len([*all_parts(parts)]):
                notes, parts = fewer, plainer
        shown = {part.says for part in parts if isinstance(part, Link)}
        self.pencilled |= {note: literal for literal, note in self._notes.items() if note in shown}
        return parts

    def _catch_up(self) -> None:
        known, causes = self._known, self._causes
        known.solver.compile(known.search)
        causes.add(self._new_clauses)
        self._new_clauses.clear()
        self._reasons = {switch: reason for reason, switch in known.switches.items()}
        wordings = list(dict.fromkeys(reason.wording for reason in known.switches))

        def rank(reason: Reason) -> int:
            """Clues first; then rules as they were stated, those of the whole layer last."""
            return (reason.clue is None) * (
                wordings.index(reason.wording) + len(wordings) * (not reason.cells)
            )

        causes.ranks = {~on: rank(reason) for reason, on in known.switches.items() if not reason.is_obvious}
        self._base, causes.work = len(self._trail), 0

    def _switches(self, found: Deduction[K]) -> list[Literal]:
        """Of the step's reasons and of the rules that make the notes count, the plainest first."""
        switches, noted = self._known.switches, {(cell,) for note in self.pencilled for cell in note.cells}
        reasons = [*found.reasons, *(each for each in switches if each.clue is None and each.cells in noted)]
        reasons.sort(key=lambda each: (not each.is_obvious, each.clue is not None))
        return [switches[reason] for reason in reasons]

    def _plainer_supposed(self, link: Link[K]) -> Literal | None:
        """Where reasons only rule something out, it is plainer to suppose that, and see it fail."""
        if isinstance(link.says, Note):
            return None
        goal, reasons = self._known.goals[link.says], link.reasons
        is_spread = sum(bool(each.cells) for each in reasons) > 1 and not any(each.clue for each in reasons)
        if goal.is_cross:
            return ~goal.literal if is_spread or any(each.failure for each in reasons) else None
        return ~goal.literal if is_spread and not goal.is_line else None

    def _shown(
        self, literals: Sequence[Literal], given: Sequence[Literal], supposed: Literal | None
    ) -> Argument[K]:
        try:
            self._supposing = self._base
            if supposed is not None and (refuted := self._refutation(supposed, False, given)):
                self._conclude(refuted)
            for literal in given:
                self._causes.assume(literal)
            self._supposing = len(self._trail)
            for literal in (each for each in literals if each not in self._true):
                if not (refuted := self._refutation(~literal, True)):
                    return ()
                self._conclude(refuted)
            return self._parts(literals, self._base)[0]
        finally:
            self._undo(self._base)

    def _refutation(
        self, literal: Literal, has_cases: bool, given: Iterable[Literal] = ()
    ) -> _Refuted[K] | None:
        start = len(self._trail)
        try:
            broken = next(filter(None, map(self._causes.assume, (literal, *given))), None)
            while broken is None and has_cases and (cases := self._failing_cases()):
                broken = next(filter(None, map(self._conclude, cases)), None)
            if broken is None:
                return None
            reasons, premises = self._clash(broken, start)
            parts, outer = self._parts(premises, start + 1)
            if lines := self._lines_at_clues(parts, reasons):
                parts, outer = self._parts([*premises, *lines], start + 1)
            if sum(isinstance(part, Supposition) for part in parts) > _MOST_CASES:
                return None
            is_denied = literal not in self._says
            told = Supposition(self._says[~literal if is_denied else literal], is_denied, parts, reasons)
            return _Refuted((~literal, *(~each for each in outer if each != literal)), told)
        finally:
            self._undo(start)

    def _lines_at_clues(self, parts: Argument[K], broken: Sequence[Reason]) -> list[Literal]:
        """The clauses rule a direction out by the crosses at a clue, but people go by its two lines."""
        denying = [
            reason for part in parts if isinstance(part, Link) and part.is_denied for reason in part.reasons
        ]
        cells = {each.cells[0] for each in (*denying, *broken) if each.clue is not None and denying}
        goals = (goal for goal in self._known.goals.values() if cells and cells.intersection(goal.places))
        lines = (goal.literal for goal in goals if goal.is_line and not goal.is_cross)
        return [line for line in lines if line in self._true and self._true[line].position >= self._base]

    def _clash(self, broken: Clause, start: int) -> tuple[list[Reason], list[Literal]]:
        """Where two links merely contradict each other, it is the later one's reasons that cannot be kept."""
        reasons, premises = self._support(broken)
        while premises and not any(each.wording or each.cells for each in reasons):
            last = max(premises, key=self._true.__getitem__)
            if self._true[last].position <= start or last in self._refuted or not self._true[last].clause:
                break
            more, earlier = self._support(self._true[last].clause)
            reasons, premises = [*more, *reasons], [*(each for each in premises if each != last), *earlier]
        return reasons, premises

    def _failing_cases(self) -> list[_Refuted[K]]:
        cases = (self._refutation(each, False) for each in self._choices() if self._causes.work < _MOST_WORK)
        return sorted(filter(None, cases), key=lambda case: len(case.told.parts))

    def _choices(self) -> Collection[Literal]:
        """What can be supposed next: the few ways that a reason has left, and the lines near by."""
        known, true, choices = self._known, self._true, dict[Literal, None]()
        loops = {~each for each in known.lines.switches.values()}  # their clauses are many, and no choices
        clauses = (each for literal in self._trail[self._base :] for each in self._causes.shortened[literal])
        for clause in (each for each in clauses if each[0] not in loops):
            left = [each for each in clause if ~each not in true]
            if len(left) <= _MOST_WAYS and true.keys().isdisjoint(left) and all(map(self._says.get, left)):
                choices |= dict.fromkeys(left)
        reached = (place for on, reason in self._reasons.items() if on in true for place in reason.reach)
        for literal in (known.goals[fact].literal for fact in known.open_at(reached)):
            if literal not in true and ~literal not in true:
                choices |= dict.fromkeys((literal, ~literal))
        return choices

    def _conclude(self, refuted: _Refuted[K]) -> Clause | None:
        if (shown := refuted.clause[0]) in self._true or ~shown in self._true:
            return None
        self._refuted[shown] = refuted.told
        return self._causes.assume(shown, refuted.clause)

    def _undo(self, size: int) -> None:
        self._causes.undo(size)
        self._refuted = {shown: told for shown, told in self._refuted.items() if shown in self._true}

    def _parts(self, wanted: Iterable[Literal], start: int) -> tuple[Argument[K], list[Literal]]:
        """What these rest on from `start` in the trail, in order; and the premises before that."""
        parts: dict[Literal, Link[K] | Supposition[K]] = {}
        outer, left = dict[Literal, None](), list(wanted)
        needed = set(left)
        while left:
            if self._true[literal := left.pop()].position < start:
                outer[literal] = None
            elif literal not in parts:
                reasons, premises = self._support(self._true[literal].clause)
                says = self._says[~literal if (is_denied := literal not in self._says) else literal]
                link = Link(says, reasons, is_denied, says in self.pencilled)
                parts[literal] = self._refuted.get(literal) or link
                left += premises
                is_note = literal in self._notes and literal not in self._refuted
                needed.update(each for each in premises if not is_note or each not in self._notes)
        for literal, part in parts.items():
            parts[literal] = (
                replace(part, is_passing=literal not in needed) if isinstance(part, Link) else part
            )
        return [parts[each] for each in sorted(parts, key=self._true.__getitem__)], list(outer)

    def _support(self, clause: Clause) -> tuple[list[Reason], list[Literal]]:
        """The reasons that a clause's false literals go back to, the nearest first; and said premises."""
        reasons, premises, left = [], [], [~each for each in clause]
        seen = set(left)
        for literal in left:
            if literal in self._reasons:
                reasons.append(self._reasons[literal])
            elif literal not in self._true or self._true[literal].position < self._base:
                continue
            elif self._is_said(literal, ~literal in clause):
                premises.append(literal)
            else:
                left += (earlier := [~each for each in self._true[literal].clause if ~each not in seen])
                seen.update(earlier)
        return reasons, premises

    def _is_said(self, literal: Literal, is_direct: bool) -> bool:
        position, clause = self._true[literal]
        if (note := self._notes.get(literal)) and not is_direct and not note.cells[1:]:
            is_drawn = position < self._supposing and self._known.unsettled.isdisjoint(note.cells)
            return not is_drawn and note not in self.pencilled  # those can be read off the picture
        if not clause or literal in self._refuted or literal in self._says:
            return True
        if ~literal not in self._says or ~literal in self._notes or ~clause[0] not in self._reasons:
            return False
        # A direction that is ruled out is said where a clue does so, or where no line or cross shows it.
        known, fact = self._known, self._says[~literal]
        assert not isinstance(fact, Note)
        shows = (each for each in self._showing[known.goals[fact].places] if each in self._true)
        return self._reasons[~clause[0]].clue is not None or not any(shows)
