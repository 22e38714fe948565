"""The fast search: list each layer's passages, and join the lists.

A layer with few passages is listed alone. Any other is a wildcard, in each slot of the stack, until it has
been asked for all that fits the gap which the rest leave there. Each answer narrows the other gaps, and once
no wildcard is left the stacks are all the solutions. In a loose draft that day never comes, so part of the
work goes into samples, which find solutions and prove nothing.
"""

from __future__ import annotations
from functools import partial
import os

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple

from towerweave.solver.search import Search
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.solve.passage_list import ANYWHERE, PassageList
from towerweave.tower.solve.passages import Gap, Passage
from towerweave.tower.solve.stacking import Allowed, Shelf, Slot, Stackings

K = lambda n, d: float(os.environ.get(n, d))
_FIRST = K("FIRST", 0.08)
_SLICE = K("SLICE", 0.15)  # of work: enough to list a tight layer alone
_HEAD_START = K("HEAD", 0.4)  # of work for each layer that was quick to list, before any goes into samples
_OPEN_COST = 3  # an open side makes a gap about so many times as dear, and so does counting visits
_SHARE = K("SHARE", 8)  # times as much work goes into samples as into the proof, if no layer was quick to list
_CLOSED = 0.3  # of that, once every gap is closed on both sides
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


class Joining:
    def __init__(self, lists: Mapping[str, PassageList], allowed: Allowed, search: Search) -> None:
        self._lists, self._allowed, self._search = lists, allowed, search
        self._shelves: dict[str, Shelf] = {}
        self._filled: set[Slot] = set()  # where a layer's list holds all that it can be in a solution
        self._in_vain: dict[_GapKind, float] = defaultdict(float)
        self._random = Random(0)
        self._joins = 0
        self._overflowed = set()
        self._work_before = sum(each.solver.work for each in lists.values())

    @property
    def work(self) -> float:
        return sum(each.solver.work for each in self._lists.values()) - self._work_before + self._joins / 100

    def steps(self) -> Iterator[Stacks]:
        """After each piece of work, some stacks. It ends once it has given them all."""
        fresh = [name for name, each in self._lists.items() if not each.solver.work]
        if len(fresh) < len(self._lists):  # after an edit, the changed layers need only fit among the rest
            yield self._sampled(fresh, 0)
        self._search.report("listing the ways through each layer")
        tried = (listed for name in fresh if (listed := self._lists[name]).may_be_tight)
        self._search.together([partial(each.fill, ANYWHERE, _FIRST, self._search) for each in tried])
        samples, sampling = self._samples(), 0.0
        while gaps := (stackings := self._stackings(self._is_wild)).gaps():
            if self._narrow(gaps):
                yield self._known_stacks()
            while sampling < ((before := self.work) - sampling) * self._share():
                yield next(samples)
                sampling += self.work - before
            yield iter(())
        yield stackings.stacks()

    def _share(self):
        failed = {kind.layer for kind in self._overflowed}
        return 0 if self.work < K("HEAD", 1) * (3 - len(failed)) else K("SHARE", .7) * max(0.5, len(failed)) ** K("POW", 1.5)

    def _is_wild(self, slot: Slot) -> bool:
        return slot not in self._filled and not self._lists[slot[1]].is_complete

    def _narrow(self, gaps: Mapping[Slot, Gap]) -> bool:
        """Works on the kinds of gap that look cheapest. Says whether that may have ended a solution."""
        if known := [slot for slot, gap in gaps.items() if self._lists[slot[1]].is_filled(gap)]:
            self._filled.update(known)
            return False
        kinds = self._cheapest(gaps, self._cost)
        self._search.report(f"fitting {next(iter(kinds)).layer} between the others")
        return any(self._search.together([partial(self._fill, *each) for each in kinds.items()]))

    def _cheapest(self, gaps, cost):
        kinds: dict[_GapKind, dict[Slot, Gap]] = defaultdict(dict)
        for slot, gap in gaps.items():
            kinds[self._kind(slot, gap)][slot] = gap
        ranked = sorted(kinds, key=cost)
        best = {}
        for kind in ranked:
            if cost(kind) <= K("NEAR", 2) * cost(ranked[0]): best.setdefault(kind.layer, kind)
        return {kind: kinds[kind] for kind in best.values()}

    def _fill(self, kind, gaps):
        listed = self._lists[kind.layer]
        before, size = listed.solver.work, len(listed.passages)
        limit = before + _SLICE + self._in_vain[kind] / 2
        for slot, gap in sorted(gaps.items(), key=lambda item: sum(len(side or ()) for side in item[1])):
            if not listed.fill(gap, limit - listed.solver.work, self._search):
                self._in_vain[kind] += listed.solver.work - before
                if len(listed.passages) > size and (kind.open_sides < 2 or self._in_vain[kind] > .3): self._overflowed.add(kind)
                break
            self._filled.add(slot)
        return len(listed.passages) > size and not kind.open_sides



    @staticmethod
    def _kind(slot: Slot, gap: Gap) -> _GapKind:
        name, (below, above) = slot[1], gap
        return _GapKind(name, below is None and name != GARDEN, above is None and name != DECK)

    def _cost(self, kind: _GapKind) -> float:
        steps = kind.open_sides + (1 + kind.open_sides) * self._lists[kind.layer].layer.rule.counts_visits
        elsewhere = sum(
            work
            for other, work in self._in_vain.items()
            if other.layer == kind.layer and other.open_sides <= kind.open_sides
        )
        return float((_SLICE + self._in_vain[kind] + elsewhere / 2) * _OPEN_COST**steps)

    def _samples(self) -> Iterator[Stacks]:
        """Each round samples every loose layer, then bridges what is known with one or two of them."""
        for round_ in count():
            loose = [name for name, each in self._lists.items() if not each.is_complete]
            self._random.shuffle(loose)
            # A layer whose passages are dear mostly goes first, so that the others adapt to it.
            yield self._sampled(loose if round_ % 3 == 2 else self._dearest_first(loose), round_)
            for size in (1, 2, 1):
                self._random.shuffle(loose)
                for index in range(len(loose)):
                    yield self._sampled(self._dearest_first([*loose, *loose][index : index + size]), round_)

    def _dearest_first(self, names: Sequence[str]) -> list[str]:
        return sorted(dict.fromkeys(names), key=lambda name: -self._lists[name].work_a_passage)

    def _sampled(self, wildcards: Sequence[str], round_: int) -> Stacks:
        """Gives each wildcard in turn some passages that fit among those of the others."""
        left = list(wildcards)
        gaps = self._stackings(lambda slot: slot[1] in left and self._is_wild(slot)).gaps() if left else {}
        while left and gaps:
            name, later = left.pop(0), {}
            self._search.report(f"trying ways through {name}")
            for _ in range(_RETRIES if len(wildcards) > 2 else 1):
                self._lists[name].sample(
                    [gap for slot, gap in gaps.items() if slot[1] == name],
                    _SAMPLE if left else 2,  # each of the last one's ends a solution
                    _CROSSINGS[round_ % len(_CROSSINGS)],
                    _SLICE * (1 + round_ / 2),
                    self._search,
                    self._random,
                )
                if (stackings := self._stackings(lambda slot: slot[1] in left and self._is_wild(slot))).exist:
                    later = stackings.gaps()
                    break
            gaps = later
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
