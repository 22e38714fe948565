"""Plain steps: suppose that a fact is false, draw what that forces, and see a rule break."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Generic

from towerweave.geometry.places import Place
from towerweave.reasoning.reasoner import fewest
from towerweave.reasoning.space import K
from towerweave.reasoning.steps.known import TRIAL, Deduction, Known, dearest_first
from towerweave.solver.model import TRUE, Literal
from towerweave.solver.reasons import Reason
from towerweave.solver.sat import Propagator

_DIRECT = 4  # of the facts that need no supposition, the first so many are compared
_PROBES_A_CELL = 12  # that are worth making, in the hope of a step with one cell fewer
_NEAR_BY = 6  # places that are tried, for each level, before a rule of the whole layer
_BESIDE = 5  # a place and its neighbours
_REACHES = (5, 11, 22)  # in places; a few are quicker to thin out than all
_MOST_SUPPOSED = 3  # in a step with one clue at most; with more, one supposition is long enough


class Prober(Generic[K]):
    def __init__(self, known: Known[K], nearest: Callable[[Place], Sequence[Place]], is_quick: bool) -> None:
        """If it `is_quick`, it takes the first step of a level, and not the simplest."""
        self._known, self._nearest, self._is_quick = known, nearest, is_quick
        self._propagator, self._seen, self._reasons_seen = Propagator(known.solver), 0, 0
        self._alone: dict[tuple[Place, ...], list[Reason]] = defaultdict(list)  # level 1, by its cell or clue
        self._own: dict[Place, list[Reason]] = defaultdict(list)  # those of a cell or two, with no clue
        self._reaching: dict[Place, dict[tuple[Place, ...], None]] = defaultdict(dict)
        self._stale: dict[bool, dict[tuple[Place, ...], None]] = {False: {}, True: {}}  # without clues, with
        self._all = {level: known.model.new_bool() for level in (2, 3)}  # each switches a level's reasons on
        self._recent = dict.fromkeys(sorted(known.unsettled, reverse=True))  # the latest touched last
        self._unprobed: dict[int, list[K]] = {}
        self._pool: dict[int, dict[K, Deduction[K]]] = {level: {} for level in self._all}

    def at_one_cell(self, with_clue: bool, needs_line: bool = False) -> Deduction[K] | None:
        """A step of level 1, near the last one if it can. One that `needs_line` shows more than crosses."""
        self._catch_up()
        known, stale = self._known, self._stale[with_clue]
        for cells in list(reversed(stale)):
            reasons = [reason for reason in self._alone[cells] if with_clue or not reason.is_marked]
            wanted = known.open_at(place for reason in reasons for place in reason.reach)
            facts = self._following(reasons, [], wanted, len(wanted))
            if not facts:
                del stale[cells]
            elif not needs_line or not all(known.goals[fact].is_cross for fact in facts):
                # A cell may have two clues, and a point's name is a cell's too.
                if sum(each.is_marked for each in reasons) > 1 or any(
                    each.reach != cells for each in reasons
                ):
                    facts.sort(key=lambda fact: not known.goals[fact].is_line)
                    reasons = self._fewest(facts[0], dearest_first(reasons))
                    facts = self._following(reasons, facts[:1], facts, len(facts))
                return known.graded(facts, reasons)
        return None

    def simplest(self, level: int) -> Deduction[K] | None:
        """A step of at most this level, with few cells and clues. It looks near the last one first."""
        self._catch_up()
        known, pool = self._known, self._pool[level]
        if level not in self._unprobed:
            direct = (known.fact_of.get(each) for each in self._implied([self._all[level]]) or ())
            first = [fact for fact in direct if fact is not None and fact in known.open][:_DIRECT]
            everywhere = (
                fact for fact, goal in known.goals.items() if not goal.places and fact in known.open
            )
            rest = chain(known.open_at(reversed(self._recent)), everywhere)
            self._unprobed[level] = list(dict.fromkeys([*first, *filter(self._is_due, rest)]))[::-1]
        unprobed, probes = self._unprobed[level], 0
        best = min((each for each in pool.values() if each.level <= level), key=self._cost, default=None)
        while unprobed and not (
            best and (self._is_quick or self._cost(best) * _PROBES_A_CELL <= probes + _PROBES_A_CELL)
        ):
            fact, probes = unprobed.pop(), probes + 1
            if fact not in pool and self._implied([self._all[level], ~known.goals[fact].literal]) is None:
                found = pool[fact] = self._reasoned(fact, level)
                probes += _PROBES_A_CELL // 2
                if found.level <= level and (best is None or self._cost(found) < self._cost(best)):
                    best = found
        return best and self.widened(best)

    def widened(self, found: Deduction[K]) -> Deduction[K]:
        """With the other facts that plainly follow from the same cells and clues."""
        known = self._known
        own = (
            each
            for cell in found.cells
            for each in self._own[cell]
            if known.unsettled.intersection(each.cells) <= {*found.cells}
        )
        free = (
            (*own, *(each for each in known.switches if each in known.drawn_reasons))
            if found.level > 1
            else ()
        )
        reasons = list(dict.fromkeys([*found.reasons, *(each for each in free if each.level <= found.level)]))
        near = known.open_at(
            at for each in found.reasons for place in each.reach for at in self._nearest(place)[:_BESIDE]
        )
        lines = [fact for fact in near if known.goals[fact].is_line]
        # A line's crosses mostly follow cell by cell, and are not worth a supposition.
        has_crosses = self._is_quick or known.goals[found.facts[0]].is_cross
        wanted = sorted(
            (fact for fact in lines if has_crosses or not known.goals[fact].is_cross),
            key=lambda fact: known.goals[fact].is_cross,
        )
        most = len(wanted) if self._is_quick else (_MOST_SUPPOSED - 1) * (len(found.clues) < 2)
        return replace(found, facts=self._following(reasons, found.facts, wanted, most), reasons=reasons)

    def _following(
        self, reasons: Sequence[Reason], given: Sequence[K], wanted: Sequence[K], most: int
    ) -> list[K]:
        """The given facts, all that they force, and up to `most` more whose opposites fail."""
        known, facts = self._known, dict.fromkeys(given)
        assumed = [*map(known.switches.__getitem__, reasons), *(known.goals[fact].literal for fact in given)]

        def draw() -> None:
            implied = (known.fact_of.get(each) for each in self._implied(assumed) or ())
            facts.update((fact, None) for fact in implied if fact is not None and fact in known.open)

        if (reasons and wanted) or given:
            draw()
        for fact in wanted if reasons else ():
            literal = known.goals[fact].literal
            if most and fact not in facts and self._implied([*assumed, ~literal]) is None:
                facts[fact], most = None, most - 1
                assumed.append(literal)
                draw()
        return list(facts)

    def _reasoned(self, fact: K, level: int) -> Deduction[K]:
        """It does without the farthest reasons first, so that the argument stays close."""
        known = self._known
        places = known.goals[fact].places or tuple(self._recent)[-1:]
        rank = {place: index for index, place in enumerate(self._nearest(places[0]))}

        def distance(reason: Reason) -> float:
            if not reason.reach:
                return -1 if reason in known.drawn_reasons else _NEAR_BY * reason.level
            farthest = max([rank.get(place, 0) for place in reason.reach]) + (reason.clue is not None) / 2
            return min(farthest, _REACHES[1]) if known.unsettled.isdisjoint(reason.reach) else farthest

        usable = (each for each in known.switches if each.level <= level and each not in known.followed)
        distances, denial = {each: distance(each) for each in usable}, ~known.goals[fact].literal
        reasons = sorted(distances, key=distances.__getitem__, reverse=True)
        for reach in _REACHES:
            near = [each for each in reasons if distances[each] < reach]
            if self._implied([denial, *map(known.switches.__getitem__, near)]) is None:
                return known.graded([fact], self._fewest(fact, near))
        if level < 3:
            return Deduction(TRIAL, [fact], near, ())
        return known.graded([fact], self._fewest(fact, reasons))

    def _fewest(self, fact: K, reasons: Sequence[Reason]) -> list[Reason]:
        known = self._known
        denial, by_switch = ~known.goals[fact].literal, {known.switches[each]: each for each in reasons}
        kept = fewest(list(by_switch), lambda kept: kept if self._implied([denial, *kept]) is None else None)
        return [by_switch[each] for each in reversed(kept)]

    def _implied(self, assumed: list[Literal]) -> list[Literal] | None:
        """None if they break a rule. A loop that they close is forbidden as it turns up."""
        known = self._known
        while (implied := self._propagator.implied(known.search, assumed)) is not None:
            new = [each for each in implied if each in known.lines.ends]
            if not new or not (clause := known.lines.against_loop([*known.drawn, *new], implied)):
                break
            known.model.clause(*clause)
        return implied

    def _cost(self, found: Deduction[K]) -> float:
        """In cells. A rule of the whole layer counts as two, and a line comes before other facts."""
        known, goal = self._known, self._known.goals[found.facts[0]]
        everywhere = sum(not each.cells and each not in known.drawn_reasons for each in found.reasons)
        return len(found.cells) + len(found.clues) + 2 * everywhere - goal.is_line + goal.is_cross / 2

    def _is_due(self, fact: K) -> bool:
        """Nobody asks which way a line runs before it is drawn."""
        known, goal = self._known, self._known.goals[fact]
        beside = known.open_at(goal.places[:1]) if not goal.is_line else ()
        return not any(
            known.goals[each].is_line and known.goals[each].places == goal.places for each in beside
        )

    def _catch_up(self) -> None:
        known = self._known
        if self._reasons_seen < len(known.switches):
            self._add_reasons(list(known.switches)[self._reasons_seen :])
            self._reasons_seen = len(known.switches)
        if self._seen == len(known.changes):
            return
        touched = dict.fromkeys(place for places in known.changes[self._seen :] for place in sorted(places))
        self._seen, self._unprobed = len(known.changes), {}
        for place in touched:
            self._recent[place] = self._recent.pop(place, None)
            for cells in self._reaching[place]:
                self._touch(cells)
        for level, pool in self._pool.items():
            self._pool[level] = {
                fact: found
                for fact, found in pool.items()
                if fact in known.open and touched.keys().isdisjoint(_reach(found))
            }

    def _add_reasons(self, reasons: Iterable[Reason]) -> None:
        known = self._known
        self._propagator.watch([*known.fact_of, *known.lines.ends, *known.lines.switches.values()])
        for reason in reasons:
            for level, on in self._all.items():
                known.model.clause(~on, known.switches[reason] if reason.level <= level else TRUE)
            if reason.clue is None and len(reason.cells) <= 2:
                for cell in reason.cells:
                    self._own[cell].append(reason)
            if reason.level == 1 and (len(reason.cells) == 1 or reason.clue is not None):
                self._alone[reason.cells].append(reason)
                self._touch(reason.cells)
                for place in reason.reach:
                    self._reaching[place][reason.cells] = None

    def _touch(self, cells: tuple[Place, ...]) -> None:
        for with_clue, stale in self._stale.items():
            if not with_clue or any(reason.is_marked for reason in self._alone[cells]):
                stale[cells] = stale.pop(cells, None)


def _reach(found: Deduction[K]) -> Iterator[Place]:
    return (place for reason in found.reasons for place in reason.reach)
