"""The fast search: list each layer's passages, and join the lists.

A layer with few passages is listed alone. Any other is a wildcard, in each slot of the stack, until it has
been asked for all that fits the gap which the rest leave there. Each answer narrows the other gaps, and once
no wildcard is left the stacks are all the solutions. A floor with few clues has too many passages to list,
so the looser a tower turns out, the more work goes into samples, which find solutions and prove nothing.

Layers are worked on side by side. What each is asked does not depend on the number of workers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from random import Random
from typing import NamedTuple

from towerweave.solver.search import Search
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.solve.passage_list import ANYWHERE, PassageList
from towerweave.tower.solve.passages import Gap, Passage
from towerweave.tower.solve.stacking import Allowed, Shelf, Slot, Stackings

_FIRST_TRY = 0.06  # of work: enough to list a tight layer alone
_SLICE = 0.15  # of work, for one kind of gap at a time
_OPEN_COST = 3  # an open side makes a gap about so many times as slow to fill, and so does counting visits
_FLOOD = 100  # passages. A gap that has given so many is unlikely to be nearly filled
_NEARLY = 2  # times the cost of the cheapest gap, for those that are worked on beside it
_USUAL_LOOSENESS, _USUAL_WORK, _MOST_SHARE = 1.8, 3, 4  # see `_sampling_share`
_RETRIES = 3  # for a layer whose sample leaves the next ones no place
_SAMPLE = 60  # passages
_CROSSINGS = (5, 5, 7, 5, 3, 9, 7, 10**6)  # at most, in one round of samples after another; few fit best

Stacks = Iterator[dict[str, Passage]]


class _GapKind(NamedTuple):
    layer: str
    is_open_below: bool
    is_open_above: bool

    @property
    def open_sides(self) -> int:
        return self.is_open_below + self.is_open_above


@dataclass
class _Attempts:
    """Those that have failed to fill one kind of gap."""

    work: float = 0
    passages: int = 0  # that they have found, since such a gap was last filled


class Joining:
    def __init__(self, lists: Mapping[str, PassageList], allowed: Allowed, search: Search) -> None:
        self._lists, self._allowed, self._search = lists, allowed, search
        self._shelves: dict[str, Shelf] = {}
        self._filled: set[Slot] = set()  # where a layer's list holds all that it can be in a solution
        self._in_vain: dict[_GapKind, _Attempts] = defaultdict(_Attempts)
        self._random = Random(0)
        self._joins = 0
        self._work_before = sum(each.solver.work for each in lists.values())

    @property
    def work(self) -> float:
        return sum(each.solver.work for each in self._lists.values()) - self._work_before + self._joins / 100

    def steps(self) -> Iterator[Stacks]:
        """After each piece of work, some stacks. It ends once it has given them all."""
        fresh = {name: each for name, each in self._lists.items() if not each.solver.work}
        if len(fresh) < len(self._lists):  # after an edit, the changed layers need only fit among the rest
            yield self._sampled(list(fresh), 0)
        self._search.report("listing the ways through each layer")
        tried = (each for each in fresh.values() if each.may_be_tight)
        self._search.together([partial(each.fill, ANYWHERE, _FIRST_TRY, self._search) for each in tried])
        tight = sum(each.is_complete for each in self._lists.values())
        samples, owed, start = self._samples(), 0.0, 0.0
        while gaps := (stackings := self._stackings(self._is_wild)).gaps():
            if self._narrow(gaps):
                yield self._known_stacks()
            owed += (self.work - start) * self._sampling_share(tight)
            while owed > 0:
                before = self.work
                yield next(samples)
                owed -= self.work - before
            start = self.work
            yield iter(())
        yield stackings.stacks()

    def _sampling_share(self, tight: int) -> float:
        """Times the proof's work. A finished tower has two tight layers, seldom overflows, and is quick."""
        overflows = {
            kind.layer: min(1, each.work / (2 * _SLICE))
            for kind, each in sorted(self._in_vain.items(), key=lambda item: item[1].work)
            if each.passages and kind.open_sides < 2
        }
        looseness = sum(overflows.values()) + max(0, 2 - tight) + self.work / _USUAL_WORK
        return min(max(0, looseness - _USUAL_LOOSENESS), _MOST_SHARE)

    def _is_wild(self, slot: Slot) -> bool:
        return slot not in self._filled and not self._lists[slot[1]].is_complete

    def _narrow(self, gaps: Mapping[Slot, Gap]) -> bool:
        """Works on the kinds of gap that look cheapest. Says whether that may have ended a solution."""
        if known := [slot for slot, gap in gaps.items() if self._lists[slot[1]].is_filled(gap)]:
            self._filled.update(known)
            return False
        kinds: dict[_GapKind, dict[Slot, Gap]] = defaultdict(dict)
        for slot, gap in gaps.items():
            name, (below, above) = slot[1], gap
            kinds[_GapKind(name, below is None and name != GARDEN, above is None and name != DECK)][slot] = (
                gap
            )
        costs, chosen = {kind: self._cost(kind) for kind in kinds}, dict[str, _GapKind]()
        for kind in sorted(kinds, key=costs.__getitem__):
            if costs[kind] <= _NEARLY * min(costs.values()):
                chosen.setdefault(kind.layer, kind)
        self._search.report(f"fitting {next(iter(chosen))} between the others")
        return any(
            self._search.together([partial(self._fill, kind, kinds[kind]) for kind in chosen.values()])
        )

    def _fill(self, kind: _GapKind, gaps: Mapping[Slot, Gap]) -> bool:
        listed, failed = self._lists[kind.layer], self._in_vain[kind]
        before, size = listed.solver.work, listed.found
        limit = before + _SLICE + failed.work / 2
        for slot, gap in sorted(gaps.items(), key=lambda item: sum(len(side or ()) for side in item[1])):
            if not listed.fill(gap, limit - listed.solver.work, self._search):
                failed.work += listed.solver.work - before
                failed.passages += listed.found - size
                break
            self._filled.add(slot)
        else:
            failed.passages = 0
        return listed.found > size and not kind.open_sides

    def _cost(self, kind: _GapKind) -> float:
        failed, sides = self._in_vain[kind], kind.open_sides
        flood = 0 if sides else min(1, failed.passages / _FLOOD)
        steps = sides + (1 + sides) * self._lists[kind.layer].layer.rule.counts_visits + flood
        narrower = sum(
            each.work
            for other, each in self._in_vain.items()
            if other.layer == kind.layer and other.open_sides <= sides
        )
        return float((_SLICE + failed.work + narrower / 2) * _OPEN_COST**steps)

    def _samples(self) -> Iterator[Stacks]:
        """Each round samples every loose layer, then bridges what is known with one or two of them."""
        for round_ in count():
            loose = [name for name, each in self._lists.items() if not each.is_complete]
            self._random.shuffle(loose)
            # A layer whose passages are slow to find mostly goes first, so that the others adapt to it.
            yield self._sampled(loose if round_ % 3 == 2 else self._slowest_first(loose), round_)
            for size in (1, 2, 1):
                self._random.shuffle(loose)
                for index in range(len(loose)):
                    yield self._sampled(self._slowest_first([*loose, *loose][index : index + size]), round_)

    def _slowest_first(self, names: Sequence[str]) -> list[str]:
        return sorted(dict.fromkeys(names), key=lambda name: -self._lists[name].work_a_passage)

    def _sampled(self, wildcards: Sequence[str], round_: int) -> Stacks:
        """Gives each wildcard in turn some passages that fit among those of the others."""
        left = list(wildcards)

        def is_wild(slot: Slot) -> bool:
            return slot[1] in left and self._is_wild(slot)

        gaps = self._stackings(is_wild).gaps() if left else {}
        while left and gaps:
            name = left.pop(0)
            own, gaps = [gap for slot, gap in gaps.items() if slot[1] == name], {}
            self._search.report(f"trying ways through {name}")
            for _ in range(_RETRIES if len(wildcards) > 2 else 1):
                self._lists[name].sample(
                    own,
                    _SAMPLE if left else 2,  # each of the last one's ends a solution
                    _CROSSINGS[round_ % len(_CROSSINGS)],
                    _SLICE * (1 + round_ / 2),
                    self._search,
                    self._random,
                )
                if (stackings := self._stackings(is_wild)).exist:
                    gaps = stackings.gaps()
                    break
        return self._known_stacks()

    def _known_stacks(self) -> Stacks:
        """Not all at once, as there may be millions that the caller has no use for."""
        return islice(self._stackings(lambda _: False).stacks(), self._joins)

    def _stackings(self, is_wild: Callable[[Slot], bool]) -> Stackings:
        self._joins += 1
        for name, listed in self._lists.items():
            if name not in self._shelves or self._shelves[name].size < len(listed.passages):
                self._shelves[name] = Shelf(name, listed.passages, self._allowed)
        shelves = dict(self._shelves)
        return Stackings(
            self._allowed, lambda slot: None if is_wild(slot) else shelves[slot[1]], self._search
        )
