"""Small steps: what follows from the named constraints in a window of cells, and the facts so far.

Whatever holds with most constraints switched off holds with all of them, so each step is sound. Its level
comes from the fewest reasons that it needs, and not from the window in which it was found.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple

from towerweave.geometry.places import Place
from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.space import K, ModelSpace
from towerweave.solver.model import Literal, Model, Values
from towerweave.solver.reasons import Reason
from towerweave.solver.search import OutOfWorkError, Search

TRIAL = 4
_MOST_CELLS, _MOST_CLUES = {1: 1, 2: 9, 3: 20}, {1: 1, 2: 3, 3: 20}
_WINDOW = {2: 14, 3: 24}  # places; a little more than a step may use, as its shape is not known
_STRIDE = {2: 2, 3: 5}  # between their middles, in reading order
_WORK = {1: 0.05, 2: 0.05, 3: 0.1, TRIAL: 1.0}  # for one question; what takes more, a person would not see
_HOPE_WORK = 0.1
_COMPARED = 3  # facts of one window, for the one with the fewest reasons


class Goal(NamedTuple):
    """A fact that can be asked about."""

    literal: Literal
    places: tuple[Place, ...]
    is_line: bool  # a place is settled once its lines are known, whichever way they run


@dataclass(frozen=True)
class Deduction(Generic[K]):
    level: int
    facts: Sequence[K]  # the first is the one that it was found for
    reasons: Sequence[Reason]
    cells: Sequence[Place]  # that one must look at
    # Where it can be told that way: what would follow if the first fact were false, and what that breaks.
    otherwise: Sequence[K] = ()
    broken: Sequence[Reason] = ()

    @property
    def clues(self) -> list[Hashable]:
        return list(dict.fromkeys(reason.clue for reason in self.reasons if reason.clue is not None))


class _Window(NamedTuple):
    level: int
    places: frozenset[Place]  # none for what follows from the drawn lines alone
    cells: tuple[Place, ...] = ()  # at level 1: those of its reasons


class Deducer(Generic[K]):
    def __init__(
        self,
        model: Model,
        reasons: Mapping[Reason, Literal],
        goals: Mapping[K, Goal],
        truth: Iterable[K],
        nearest: Callable[[Place], Sequence[Place]],
        search: Search,
        is_quick: bool = False,
    ) -> None:
        """`truth` are the goals that hold in the solution, and `nearest` orders all places from one.

        If it `is_quick`, a step has few enough reasons for its level, but not the fewest.
        """
        self._is_quick = is_quick
        self._switches, self._goals, self._search = dict(reasons), goals, search
        self._space: ModelSpace[K | Reason] = ModelSpace(model, self._literal, search)
        self.model = self._space.solver.model
        self.open = dict.fromkeys(truth)
        self._at: dict[Place, list[K]] = defaultdict(list)
        for fact, goal in goals.items():
            for place in goal.places:
                self._at[place].append(fact)
        self._unsettled = {place for fact in self.open if goals[fact].is_line for place in goals[fact].places}
        self._alone: dict[tuple[Place, ...], list[Reason]] = defaultdict(list)
        for reason in reasons:
            if reason.level == 1 and (len(reason.cells) == 1 or reason.clue is not None):
                self._alone[reason.cells].append(reason)
        self._windows = [
            _Window(1, frozenset(place for reason in own for place in reason.reach), cells)
            for cells, own in self._alone.items()
        ]
        centres = sorted(self._unsettled)
        for level, size in _WINDOW.items():
            self._windows.append(_Window(level, frozenset()))
            self._windows += (
                _Window(level, frozenset(nearest(place)[:size])) for place in centres[:: _STRIDE[level]]
            )
        wide = (
            reason for reason in reasons if len(reason.reach) > _MOST_CELLS[2] and reason.clue is not None
        )
        self._windows += (_Window(3, frozenset(reason.reach)) for reason in wide)
        self._windows = list(dict.fromkeys([*self._windows, _Window(TRIAL, frozenset(centres))]))
        self._stale = dict.fromkeys(self._windows)  # those that may hold a step, the latest touched last
        self._not_continued = dict.fromkeys(window for window in self._windows if window.level == 1)
        self._waiting: list[Deduction[K]] = []  # found in a window of a lower level than they have
        self._found: dict[_Window, list[K]] = {}  # what a window forced before, it still does
        self._rivals: list[set[K]] = []  # other ways through the whole layer, by the facts that each breaks
        self._is_hope_stale = True
        self._hopeful: set[K] = set()  # the facts that no rival breaks: only those can follow
        self._joined: set[Reason] = set()
        self._is_swept = True

    def add_reason(self, reason: Reason, switch: Literal) -> None:
        self._switches[reason], self._rivals, self._is_hope_stale = switch, [], True
        self._touch(self._unsettled)

    def learn(self, facts: Iterable[K]) -> None:
        new = [fact for fact in facts if fact in self.open]
        for fact in new:
            del self.open[fact]
            self.model.clause(self._goals[fact].literal)
        touched = {place for fact in new for place in self._goals[fact].places}
        settled = {
            place
            for place in touched & self._unsettled
            if not any(fact in self.open and self._goals[fact].is_line for fact in self._at[place])
        }
        self._unsettled -= settled
        if settled:
            self._follow_drawn_lines()
        if new:
            self._touch(touched)
        if len(rivals := [broken for broken in self._rivals if broken.isdisjoint(new)]) < len(self._rivals):
            self._rivals, self._is_hope_stale = rivals, True

    def continuation(self) -> Iterator[Deduction[K]]:
        """Learns all that follows cell by cell with no clue, and gives it piece by piece."""
        while self._not_continued:
            window, _ = self._not_continued.popitem()
            reasons = [reason for reason in self._alone[window.cells] if reason.clue is None]
            if reasons and (facts := self._forced(reasons, self._candidates(window), 1)):
                self.learn(facts)
                self._not_continued.pop(window, None)
                yield Deduction(1, facts, reasons, window.cells)

    def find(self, level: int) -> Deduction[K] | None:
        """A step of at most this level, near the last one if it can. The lower levels must be used up."""
        self._waiting = [each for each in self._waiting if each.facts[0] in self.open]
        if ready := next((each for each in self._waiting if each.level <= level), None):
            return replace(ready, facts=[fact for fact in ready.facts if fact in self.open])
        if (
            level > 1
            and any(window.level == level for window in self._stale)
            and not self._hope() & self.open.keys()
        ):
            return None
        for window in [window for window in reversed(self._stale) if window.level == level]:
            if found := self._look(window):
                if found.level <= level:
                    return found
                self._waiting.append(found)
            self._stale.pop(window, None)
        return None

    def sweep(self) -> bool:
        """Makes it look everywhere again, as a line far off can matter. False if nothing has changed."""
        was_swept, self._is_swept = self._is_swept, True
        if not was_swept:
            self._stale |= dict.fromkeys(window for window in self._windows if window.level == 3)
        return not was_swept

    def by_uniqueness(self) -> Deduction[K]:
        """For a whole puzzle with one solution: any fact follows from all the reasons."""
        fact = next(iter(self.open))
        return Deduction(TRIAL, [fact], list(self._switches), self._goals[fact].places)

    def allows(self, literals: Iterable[Literal], work: float) -> Collection[Reason] | None:
        """None if the layer may have these literals; otherwise reasons that are enough to rule them out."""
        with suppress(OutOfWorkError):
            solver = self._space.solver
            if solver.solve(self._search, [*literals, *self._switches.values()], work) is None:
                core = set(solver.core)
                return [reason for reason, switch in self._switches.items() if switch in core]
        return None

    def told(self, found: Deduction[K]) -> Deduction[K]:
        """With its argument as a chain, if one cell after another leads from the opposite to a break."""
        groups: dict[tuple[Place, ...], list[Reason]] = defaultdict(list)
        for reason in found.reasons:
            groups[reason.cells].append(reason)
        solver, everywhere = self._space.solver, groups.pop((), [])
        supposed, chain = [~self._goals[found.facts[0]].literal], list[K]()
        with suppress(OutOfWorkError):
            for _ in range(len(found.reasons)):
                before = len(chain)
                for own in (*groups.values(), everywhere):
                    switches = [self._switches[reason] for reason in own]
                    if (values := solver.solve(self._search, [*supposed, *switches], _WORK[2])) is None:
                        return replace(found, otherwise=chain, broken=own)
                    for fact in self._new_in(values, own, chain, found.facts[0]):
                        literal = self._goals[fact].literal
                        if solver.solve(self._search, [*supposed, *switches, ~literal], _WORK[2]) is None:
                            chain.append(fact)
                            supposed.append(literal)
                if len(chain) == before:
                    break
        return found

    def _new_in(self, values: Values, reasons: Iterable[Reason], chain: Collection[K], first: K) -> list[K]:
        undecided = {self._goals[fact].places for fact in self.open}
        near = dict.fromkeys(fact for reason in reasons for place in reason.reach for fact in self._at[place])
        return [
            fact
            for fact in near
            if fact not in chain
            and self._goals[fact].literal != ~self._goals[first].literal
            and self._goals[fact].places in undecided
            and values[self._goals[fact].literal]
        ]

    def _look(self, window: _Window) -> Deduction[K] | None:
        candidates, level = self._candidates(window), window.level
        if candidates and level > 1:
            hopeful = self._hope()
            candidates = [fact for fact in candidates if fact in hopeful]
        if not candidates:
            return None
        reasons = self._alone[window.cells] if level == 1 else self._within(window)
        before = [fact for fact in self._found.get(window, ()) if fact in self.open]
        facts = self._found[window] = before or self._forced(reasons, candidates, level)
        if not facts:
            return None
        reasoner = self._reasoner(reasons, level)
        facts.sort(key=lambda fact: not self._goals[fact].is_line)
        tried = facts[:1] if self._is_quick else facts[:: 1 + len(facts) // _COMPARED]
        fact, needed = min(
            ((fact, self._core(reasoner, fact)) for fact in tried), key=lambda each: len(each[1])
        )
        if not self._is_quick or self._graded([fact], needed).level > level:
            # Clues go first, and far-reaching arguments before them.
            dearest = sorted(needed, key=lambda reason: (-reason.level, reason.clue is None))
            shrunk = self._reasoner(dearest, min(level, 3)).conflict(dearest, [fact])
            needed = [reason for reason in reasons if reason in shrunk]
        others = self._forced(needed, [each for each in facts if each != fact], level)
        return self._graded([fact, *others], needed)

    def _hope(self) -> set[K]:
        """One look at the whole layer saves many at windows, while the layer waits for its neighbours."""
        if self._is_hope_stale:
            left = [fact for fact in self.open if not any(fact in broken for broken in self._rivals)]
            reasoner = Reasoner[K | Reason, Values](
                self._space, list(self._switches), self._search, _HOPE_WORK
            )
            with suppress(OutOfWorkError):
                while left and (rival := reasoner.rival(left)):
                    self._rivals.append({fact for fact in self.open if not rival[self._goals[fact].literal]})
                    left = [fact for fact in left if fact not in self._rivals[-1]]
            self._touch(
                {place for fact in left if fact not in self._hopeful for place in self._goals[fact].places}
            )
            self._hopeful, self._is_hope_stale = set(left), False
        return self._hopeful

    def _graded(self, facts: Sequence[K], reasons: Sequence[Reason]) -> Deduction[K]:
        cells = {
            cell: None
            for reason in reasons
            for cell in reason.cells
            if len(reason.cells) == 1 or cell in self._unsettled
        } or dict.fromkeys(self._goals[facts[0]].places[:1])
        found = Deduction(TRIAL, facts, reasons, list(cells))
        is_one_region = any(
            cells.keys() <= set(reason.cells) and reason.clue is not None for reason in reasons
        )
        for level in range(max((reason.level for reason in reasons), default=1), TRIAL):
            if len(found.clues) <= _MOST_CLUES[level] and (
                len(cells) <= _MOST_CELLS[level] or (level == 3 and is_one_region)
            ):
                return replace(found, level=level)
        return found

    def _core(self, reasoner: Reasoner[K | Reason, Values], fact: K) -> list[Reason]:
        with suppress(OutOfWorkError):
            if reasoner.rival([fact]) is not None:
                raise RuntimeError("a step does not follow from the reasons of its window")
            return [each for each in self._space.core if isinstance(each, Reason)]
        return [each for each in reasoner.given if isinstance(each, Reason)]

    def _forced(self, reasons: Sequence[Reason], candidates: Sequence[K], level: int) -> list[K]:
        with suppress(OutOfWorkError):
            forced = set(self._reasoner(reasons, level).forced(candidates))
            return [fact for fact in candidates if fact in forced]
        return []

    def _reasoner(self, reasons: Sequence[Reason], level: int) -> Reasoner[K | Reason, Values]:
        return Reasoner(self._space, reasons, self._search, _WORK[level])

    def _candidates(self, window: _Window) -> list[K]:
        if not window.places or window.level == TRIAL:
            return list(self.open)
        near = dict.fromkeys(fact for place in sorted(window.places) for fact in self._at[place])
        return [fact for fact in near if fact in self.open]

    def _within(self, window: _Window) -> list[Reason]:
        """Those in the window, those that only follow drawn lines, and the clues that such lines pass."""
        return [
            reason
            for reason in self._switches
            if reason.level <= window.level
            and self._unsettled.intersection(reason.reach) <= window.places
            and (reason.clue is not None or not reason.cells or not window.places.isdisjoint(reason.reach))
        ]

    def _follow_drawn_lines(self) -> None:
        """A reason whose cells are settled joins one for all such cells: following a line is no work."""
        for reason, switch in list(self._switches.items()):
            if (
                reason.cells
                and reason.clue is None
                and self._unsettled.isdisjoint(reason.reach)
                and reason not in self._joined
            ):
                self._joined.add(reason)
                wording = "" if "{" in reason.wording else reason.wording
                drawn = Reason(wording, (), None, max(2, reason.level), (), ())
                if drawn not in self._switches:
                    self._switches[drawn] = self.model.new_bool()
                self.model.clause(~self._switches[drawn], switch)

    def _touch(self, places: Collection[Place]) -> None:
        self._is_swept = False
        for window in self._windows:
            if not window.places or window.level == TRIAL or not window.places.isdisjoint(places):
                self._stale.pop(window, None)
                self._stale[window] = None
                if window.level == 1:
                    self._not_continued[window] = None

    def _literal(self, statement: K | Reason) -> Literal:
        return self._switches[statement] if isinstance(statement, Reason) else self._goals[statement].literal
