"""Steps that need cases: what holds in every way to keep the reasons inside a window of cells."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple

from towerweave.geometry.places import Place
from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.space import K
from towerweave.reasoning.steps.known import MOST_CELLS, TRIAL, Deduction, Known, dearest_first
from towerweave.solver.model import Values
from towerweave.solver.reasons import Reason
from towerweave.solver.search import OutOfWorkError

# A level, a window's places, and the stride between their middles. A step's shape is not known beforehand.
_WINDOWS = ((2, 7, 1), (3, 14, 2), (3, 24, 5))
_WORK = {2: 0.05, 3: 0.1, TRIAL: 1.0}  # for one question; what takes more, a person would not see
_HOPE_WORK = 0.1
_COMPARED = 3  # facts of one window, for the one with the fewest reasons


class _Window(NamedTuple):
    level: int
    places: frozenset[Place]  # none for what follows from the drawn lines alone
    is_wide: bool = True  # if not, it is searched first, and without the far-reaching reasons of level 3


class WindowSearch(Generic[K]):
    def __init__(self, known: Known[K], nearest: Callable[[Place], Sequence[Place]], is_quick: bool) -> None:
        """If it `is_quick`, a step has few enough reasons for its level, but not the fewest."""
        self._known, self._is_quick = known, is_quick
        centres = sorted(known.unsettled)
        self._windows = {
            _Window(level, frozenset(places), size > MOST_CELLS[3]): None
            for level, size, stride in _WINDOWS
            for places in ((), *(nearest(place)[:size] for place in centres[::stride]))
        } | {_Window(TRIAL, frozenset(centres)): None}
        self._stale = dict(self._windows)  # those that may hold a step, the latest touched last
        self._waiting: list[Deduction[K]] = []  # found in a window of a lower level than they have
        self._found: dict[_Window, list[K]] = {}  # what a window forced before, it still does
        self._rivals: list[set[K]] = []  # other ways through the whole layer, by the facts that each breaks
        self._hopeful: set[K] = set()  # the facts that no rival breaks: only those can follow
        self._seen, self._swept, self._given_count = -1, -1, 0

    def find(self, level: int) -> Deduction[K] | None:
        """A step of at most this level, near the last one if it can. The lower levels must be used up."""
        self._catch_up()
        self._waiting = [each for each in self._waiting if each.facts[0] in self._known.open]
        for each in self._waiting:  # with the lines that are drawn since, it may be an easier step
            ready = self._known.graded(
                [fact for fact in each.facts if fact in self._known.open], each.reasons, True
            )
            if ready.level <= level:
                return ready
        stale = (window for window in reversed(self._stale) if window.level == level)
        for window in sorted(stale, key=lambda window: window.is_wide):
            if found := self._look(window):
                if found.level <= level:
                    return found
                self._waiting.append(found)
            del self._stale[window]
        return None

    def hopeless(self) -> set[K]:
        """Open facts that no step can show, as the layer has a way without them."""
        self._catch_up()
        return self._known.open.keys() - self._hopeful

    def sweep(self) -> bool:
        """Makes it look everywhere again, as a line far off can matter. False if nothing has changed."""
        before, self._swept = self._swept, len(self._known.changes)
        if before < self._swept:
            self._stale |= dict.fromkeys(window for window in self._windows if window.level == 3)
        return before < self._swept

    def _look(self, window: _Window) -> Deduction[K] | None:
        known, level = self._known, window.level
        near = known.open if not window.places or level == TRIAL else known.open_at(sorted(window.places))
        if not (candidates := [fact for fact in near if fact in self._hopeful]):
            return None
        reasons = self._within(window)
        before = [fact for fact in self._found.get(window, ()) if fact in known.open]
        facts = self._found[window] = before or self._forced(reasons, candidates, level)
        if not facts:
            return None
        reasoner = self._reasoner(reasons, level)
        facts.sort(key=lambda fact: not known.goals[fact].is_line)
        tried = facts[:1] if self._is_quick else facts[:: 1 + len(facts) // _COMPARED]
        fact, needed = min(
            ((fact, self._core(reasoner, fact)) for fact in tried), key=lambda each: len(each[1])
        )
        if not self._is_quick or known.graded([fact], needed, True).level > level:
            dearest = dearest_first(needed)
            shrunk = self._reasoner(dearest, min(level, 3)).conflict(dearest, [fact])
            needed = [reason for reason in reasons if reason in shrunk]
        # Trial is not told case by case, so one trial may show all that it can.
        is_untold = self._is_quick or known.graded([fact], needed, True).level == TRIAL
        others = self._forced(needed, [each for each in facts if each != fact and is_untold], level)
        return known.graded([fact, *others], needed, True)

    def _catch_up(self) -> None:
        known = self._known
        if self._seen == len(known.changes):
            return
        touched = {place for places in known.changes[max(0, self._seen) :] for place in places}
        given = [reason for reason in known.switches if reason not in known.drawn_reasons]
        if len(given) > self._given_count:
            self._rivals, self._given_count = [], len(given)
            wide = (each.reach for each in given if len(each.reach) > MOST_CELLS[2] and each.clue is not None)
            self._windows |= dict.fromkeys(_Window(3, frozenset(reach)) for reach in wide)
        self._rivals = [broken for broken in self._rivals if broken <= known.open.keys()]
        hopeful = self._hope()
        self._touch(touched.union(*(known.goals[fact].places for fact in hopeful - self._hopeful)))
        self._seen, self._hopeful = len(known.changes), hopeful

    def _hope(self) -> set[K]:
        """One look at the whole layer saves many at windows, while the layer waits for its neighbours."""
        known = self._known
        left = [fact for fact in known.open if not any(fact in broken for broken in self._rivals)]
        reasoner = Reasoner[K | Reason, Values](known.space, list(known.switches), known.search, _HOPE_WORK)
        with suppress(OutOfWorkError):
            while left and (rival := reasoner.rival(left)):
                self._rivals.append({fact for fact in known.open if not rival[known.goals[fact].literal]})
                left = [fact for fact in left if fact not in self._rivals[-1]]
        return set(left)

    def _core(self, reasoner: Reasoner[K | Reason, Values], fact: K) -> list[Reason]:
        with suppress(OutOfWorkError):
            if reasoner.rival([fact]) is not None:
                raise RuntimeError("a step does not follow from the reasons of its window")
            return [each for each in self._known.space.core if isinstance(each, Reason)]
        return [each for each in reasoner.given if isinstance(each, Reason)]

    def _forced(self, reasons: Sequence[Reason], candidates: Sequence[K], level: int) -> list[K]:
        with suppress(OutOfWorkError):
            forced = set(self._reasoner(reasons, level).forced(candidates))
            return [fact for fact in candidates if fact in forced]
        return []

    def _reasoner(self, reasons: Sequence[Reason], level: int) -> Reasoner[K | Reason, Values]:
        return Reasoner(self._known.space, reasons, self._known.search, _WORK[level])

    def _within(self, window: _Window) -> list[Reason]:
        """Those in the window, those that only follow drawn lines, and the clues that such lines pass."""
        known = self._known
        return [
            reason
            for reason in known.switches
            if reason.level <= (window.level if window.is_wide else 2)
            and reason not in known.followed
            and known.unsettled.intersection(reason.reach) <= window.places
        ]

    def _touch(self, places: Collection[Place]) -> None:
        for window in self._windows:
            if not window.places or window.level == TRIAL or not window.places.isdisjoint(places):
                self._stale[window] = self._stale.pop(window, None)
