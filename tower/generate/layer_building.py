"""Builds the layers from the garden up, and steps back down where one cannot be built on the last.

It starts with high standards, and lowers them for a layer as failures mount up there. A *miss* is a search
that found no path; a path is *ambiguous* if no clues could make it the only one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product
from random import Random

from towerweave.solver.search import Search
from towerweave.tower.generate.assembly import Plan
from towerweave.tower.generate.clue_placement import CluedLayer, place_clues
from towerweave.tower.generate.clue_removal import MOST_WAYS, ways_alone
from towerweave.tower.generate.joints import END, WIDE, Joint
from towerweave.tower.generate.planting import MOST_BLOCKING, Planted, Style, plant
from towerweave.tower.generate.recipe import recipe_of
from towerweave.tower.layer import DECK

_TRIES = 12  # at one layer, before the one under it is built again
_PICKY_MISSES, _PICKY_SHARE = 1, 0.7  # after more, a layer mostly chooses the joint under it itself
_CHOOSY_MISSES = 10  # after so many, any path will do
_WEAVING_MISSES, _WEAVING_AMBIGUOUS = 16, 22  # and after so many, any number of crossings
_OPEN_AMBIGUOUS, _AMBIGUOUS_A_DEGREE = 7, 3  # after so many a layer gets blocking, and then more of them
_FIRST_WAYS = 8  # that a layer with all its clues may have alone; each ambiguous path allows twice as many
_MOST_IN_VAIN, _TRIES_A_LAYER = 90, 250
_TIGHT_WORK = 0.6
_LARGE_CELLS = 60
_ROOMY_AROUND, _ROOMY_CELLS = 8, 24  # from this size, a joint may have two crossings more
_COLUMNS_A_CROSSING = 5

Wishes = Sequence[Joint | int]  # for one rim: joints, or numbers of crossings, in the order to try


class StuckError(Exception):
    """This plan has failed, at a layer if it names one. Another plan may not."""

    def __init__(self, layer: str = "", never_worked: bool = False) -> None:
        super().__init__(layer)
        self.layer, self.never_worked = layer, never_worked


class LayerBuilder:
    def __init__(self, plan: Plan, random: Random, search: Search) -> None:
        self._plan, self._random, self._search = plan, random, search
        self._joints = plan.joints
        self._misses: Counter[int] = Counter()
        self._ambiguous: Counter[int] = Counter()
        self._in_vain: Counter[int] = Counter()  # tries since the layer last worked
        self._worked: set[int] = set()
        self._tries_left = _TRIES_A_LAYER * len(plan.sites)

    def build(self) -> list[CluedLayer]:
        return self._build([], range(len(self._plan.sites)))

    def rebuild(self, built: Sequence[CluedLayer], levels: range, tighter: bool) -> list[CluedLayer]:
        """With some layers, and the joints among them, made anew; if `tighter`, with more blocking."""
        for level in levels:
            ambiguous, self._misses[level] = self._ambiguous[level], 0
            self._ambiguous[level] = (
                max(_OPEN_AMBIGUOUS, ambiguous + _AMBIGUOUS_A_DEGREE) if tighter else ambiguous // 2
            )
        last = built[levels[-1]]
        self._joints = {**self._plan.joints, last.full.name: last.upper}
        return [*self._build(list(built[: levels.start]), levels), *built[levels.stop :]]

    def _build(self, built: list[CluedLayer], levels: range) -> list[CluedLayer]:
        while (level := len(built)) in levels:
            self._search.report(f"laying out {self._plan.sites[level].layer.name}")
            joints = [END, *(each.upper for each in built)]
            if clued := self._layer(level, joints):
                built.append(clued)
            elif level - 1 in levels and not self._settled_joint(level - 1):
                built.pop()
        return built

    def _layer(self, level: int, joints: Sequence[Joint]) -> CluedLayer | None:
        """`joints` are those below it, its own last."""
        most_misses = self._misses[level] + _TRIES // 4
        for _ in range(_TRIES if self._ambiguous[level] < _TRIES else _TRIES // 4):
            if clued := self._try(level, joints):
                return clued
            if self._misses[level] >= most_misses:
                break
        return None

    def _try(self, level: int, joints: Sequence[Joint]) -> CluedLayer | None:
        """A layer from which the next one has a path."""
        style, lower = self._style(level, joints), [joints[-1]]
        if upper := self._settled_joint(level):
            return self._place_clues(level, self._plant(level, lower, [upper], style))
        settled, next_style = self._settled_joint(level + 1), self._style(level + 1, joints)
        beyond: Wishes = [settled] if settled else self._counts(level + 1)
        is_picky = self._misses[level + 1] > _PICKY_MISSES or self._takes_any_joint(level + 1)
        if is_picky and self._random.random() < _PICKY_SHARE:
            above = self._plant(level + 1, self._counts(level), beyond, next_style)
            if not above or (self._takes_any_joint(level + 1) and not self._place_clues(level + 1, above)):
                return None
            return self._place_clues(level, self._plant(level, lower, [above.lower], style))
        clued = self._place_clues(level, self._plant(level, lower, self._counts(level), style))
        return clued if clued and self._plant(level + 1, [clued.upper], beyond, next_style) else None

    def _plant(self, level: int, lowers: Wishes, uppers: Wishes, style: Style) -> Planted | None:
        site = self._plan.sites[level]
        self._in_vain[level] += 1
        self._tries_left -= 1
        if self._in_vain[level] > _MOST_IN_VAIN or self._tries_left < 0:
            worst = self._in_vain.most_common(1)[0][0]
            raise StuckError(self._plan.sites[worst].layer.name, worst not in self._worked)
        for lower, upper in product(lowers, uppers):
            if planted := plant(site, lower, upper, style, self._random, self._search):
                return planted
        self._misses[level] += 1
        return None

    def _place_clues(self, level: int, planted: Planted | None) -> CluedLayer | None:
        if planted is None:
            return None
        clued = place_clues(self._plan.sites[level], planted, self._random, self._search)
        if clued and self._is_tight(level, clued):
            self._in_vain[level] = 0
            self._worked.add(level)
            return clued
        self._ambiguous[level] += 1
        return None

    def _takes_any_joint(self, level: int) -> bool:
        return self._misses[level] >= _WEAVING_MISSES or self._ambiguous[level] >= _WEAVING_AMBIGUOUS

    def _settled_joint(self, level: int) -> Joint | None:
        """The joint over a layer, unless that is free."""
        name = self._plan.sites[level].layer.name
        return END if name == DECK else self._joints.get(name)

    def _style(self, level: int, joints: Sequence[Joint]) -> Style:
        suits_rule = self._misses[level] < _CHOOSY_MISSES
        blocking = self._first_blocking(level) + max(
            0, 1 + (self._ambiguous[level] - _OPEN_AMBIGUOUS) // _AMBIGUOUS_A_DEGREE
        )
        if blocking > MOST_BLOCKING or not suits_rule:  # blocking may be what is in the way
            blocking = self._random.randint(0, blocking)
        is_tidy = not self._takes_any_joint(level) or self._random.random() < 0.5
        return Style(suits_rule, is_tidy, min(blocking, MOST_BLOCKING), tuple(joints[1:]) if is_tidy else ())

    def _first_blocking(self, level: int) -> int:
        """Some layers are known to be too loose with none."""
        site = self._plan.sites[level]
        rule, is_large = site.layer.rule, len(site.layer.open_places) > _LARGE_CELLS
        if not recipe_of(site.layer).has_clues or (rule.has_branches and site.around > WIDE):
            return 2
        return int(rule.counts_visits and (is_large or not self._may_stay_loose(level)))

    def _counts(self, level: int) -> list[int]:
        """How often the path may cross the joint over a layer, in the order to try."""
        site = self._plan.sites[level]
        is_roomy = site.around >= _ROOMY_AROUND and len(site.layer.open_places) >= _ROOMY_CELLS
        fewest = max(3, site.around // _COLUMNS_A_CROSSING | 1)
        counts = self._random.sample([fewest, fewest + 2], 2) if is_roomy else [fewest]
        if (known := self._plan.counts.get(site.layer.name)) and known not in counts:
            counts.append(known)
        if self._takes_any_joint(level) or self._takes_any_joint(level + 1):
            others = [count for count in (1, 3, 5, 7) if count <= site.around and count not in counts]
            counts = self._random.sample(counts + others, len(counts + others))
        return counts

    def _may_stay_loose(self, level: int) -> bool:
        """A rule that counts visits has too many ways to list. The solver copes with one such floor."""
        counting = [site for site in self._plan.sites if site.layer.rule.counts_visits]
        return counting == [self._plan.sites[level]]

    def _is_tight(self, level: int, clued: CluedLayer) -> bool:
        ambiguous = self._ambiguous[level]
        if self._may_stay_loose(level) or ambiguous >= _OPEN_AMBIGUOUS + _AMBIGUOUS_A_DEGREE * MOST_BLOCKING:
            return True
        # A rule that ignores the path's direction has two ways for each visit, whatever its clues are.
        most = min(MOST_WAYS, max(_FIRST_WAYS, 2 ** len(clued.trail.visits)) * 2**ambiguous)
        return ways_alone(clued.layer, clued.site.flips, most, self._search, _TIGHT_WORK) is not None
