"""Builds the layers from the garden up, and steps back down where one cannot be built on the last.

It starts with high standards, and lowers them for a layer as failures mount up there. A *miss* is a search
that found no path; a *flop* is a path that no clues could make the only one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product
from random import Random

from towerweave.solver.search import Search
from towerweave.tower.generate.dressing import Dressed, dress
from towerweave.tower.generate.joints import END, WIDE, Joint
from towerweave.tower.generate.planting import MOST_WALLS, Planted, Style, plant
from towerweave.tower.generate.siting import Plan
from towerweave.tower.generate.thinning import MOST_WAYS, ways_alone
from towerweave.tower.layer import DECK

_TRIES = 12  # at one layer, before the one under it is built again
_PICKY_MISSES, _PICKY_SHARE = 1, 0.7  # after more, a layer mostly chooses the joint under it itself
_CHOOSY_MISSES = 10  # after so many, any path will do
_WEAVING_MISSES, _WEAVING_FLOPS = 16, 22  # and after so many, any number of crossings
_OPEN_FLOPS, _FLOPS_A_WALL = 7, 3  # after so many a layer gets walls, and then more of them
_FIRST_WAYS = 8  # that a layer with all its clues may have alone; each flop allows twice as many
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


class Climb:
    def __init__(self, plan: Plan, random: Random, search: Search) -> None:
        self._plan, self._random, self._search = plan, random, search
        self._joints = plan.joints
        self._misses: Counter[int] = Counter()
        self._flops: Counter[int] = Counter()
        self._in_vain: Counter[int] = Counter()  # tries since the layer last worked
        self._worked: set[int] = set()
        self._tries_left = _TRIES_A_LAYER * len(plan.sites)

    def build(self) -> list[Dressed]:
        return self._build([], range(len(self._plan.sites)))

    def rebuild(self, built: Sequence[Dressed], levels: range, tighter: bool) -> list[Dressed]:
        """With some layers, and the joints among them, made anew; if `tighter`, with more walls."""
        for level in levels:
            flops, self._misses[level] = self._flops[level], 0
            self._flops[level] = max(_OPEN_FLOPS, flops + _FLOPS_A_WALL) if tighter else flops // 2
        last = built[levels[-1]]
        self._joints = {**self._plan.joints, last.full.name: last.upper}
        return [*self._build(list(built[: levels.start]), levels), *built[levels.stop :]]

    def _build(self, built: list[Dressed], levels: range) -> list[Dressed]:
        while (level := len(built)) in levels:
            self._search.report(f"laying out {self._plan.sites[level].layer.name}")
            joints = [END, *(each.upper for each in built)]
            if dressed := self._layer(level, joints):
                built.append(dressed)
            elif level - 1 in levels and not self._settled_joint(level - 1):
                built.pop()
        return built

    def _layer(self, level: int, joints: Sequence[Joint]) -> Dressed | None:
        """`joints` are those below it, its own last."""
        most_misses = self._misses[level] + _TRIES // 4
        for _ in range(_TRIES if self._flops[level] < _TRIES else _TRIES // 4):
            if dressed := self._try(level, joints):
                return dressed
            if self._misses[level] >= most_misses:
                break
        return None

    def _try(self, level: int, joints: Sequence[Joint]) -> Dressed | None:
        """A layer from which the next one has a path."""
        style, lower = self._style(level, joints), [joints[-1]]
        if upper := self._settled_joint(level):
            return self._dress(level, self._plant(level, lower, [upper], style))
        settled, next_style = self._settled_joint(level + 1), self._style(level + 1, joints)
        beyond: Wishes = [settled] if settled else self._counts(level + 1)
        is_picky = self._misses[level + 1] > _PICKY_MISSES or self._is_desperate(level + 1)
        if is_picky and self._random.random() < _PICKY_SHARE:
            above = self._plant(level + 1, self._counts(level), beyond, next_style)
            if not above or (self._is_desperate(level + 1) and not self._dress(level + 1, above)):
                return None
            return self._dress(level, self._plant(level, lower, [above.lower], style))
        dressed = self._dress(level, self._plant(level, lower, self._counts(level), style))
        return dressed if dressed and self._plant(level + 1, [dressed.upper], beyond, next_style) else None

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

    def _dress(self, level: int, planted: Planted | None) -> Dressed | None:
        if planted is None:
            return None
        dressed = dress(self._plan.sites[level], planted, self._random, self._search)
        if dressed and self._is_tight(level, dressed):
            self._in_vain[level] = 0
            self._worked.add(level)
            return dressed
        self._flops[level] += 1
        return None

    def _is_desperate(self, level: int) -> bool:
        return self._misses[level] >= _WEAVING_MISSES or self._flops[level] >= _WEAVING_FLOPS

    def _settled_joint(self, level: int) -> Joint | None:
        """The joint over a layer, unless that is free."""
        name = self._plan.sites[level].layer.name
        return END if name == DECK else self._joints.get(name)

    def _style(self, level: int, joints: Sequence[Joint]) -> Style:
        is_choosy = self._misses[level] < _CHOOSY_MISSES
        walls = self._first_walls(level) + max(0, 1 + (self._flops[level] - _OPEN_FLOPS) // _FLOPS_A_WALL)
        if walls > MOST_WALLS or not is_choosy:  # walls may be what is in the way
            walls = self._random.randint(0, walls)
        is_tidy = not self._is_desperate(level) or self._random.random() < 0.5
        return Style(is_choosy, is_tidy, min(walls, MOST_WALLS), tuple(joints[1:]) if is_tidy else ())

    def _first_walls(self, level: int) -> int:
        """Some layers are known to be too loose with none."""
        site = self._plan.sites[level]
        rule, is_large = site.layer.rule, len(site.layer.open_places) > _LARGE_CELLS
        if not rule.has_clues or (rule.has_branches and site.around > WIDE):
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
        if self._is_desperate(level) or self._is_desperate(level + 1):
            others = [count for count in (1, 3, 5, 7) if count <= site.around and count not in counts]
            counts = self._random.sample(counts + others, len(counts + others))
        return counts

    def _may_stay_loose(self, level: int) -> bool:
        """A rule that counts visits has too many ways to list. The solver copes with one such floor."""
        counting = [site for site in self._plan.sites if site.layer.rule.counts_visits]
        return counting == [self._plan.sites[level]]

    def _is_tight(self, level: int, dressed: Dressed) -> bool:
        flops = self._flops[level]
        if self._may_stay_loose(level) or flops >= _OPEN_FLOPS + _FLOPS_A_WALL * MOST_WALLS:
            return True
        # A rule that ignores the path's direction has two ways for each visit, whatever its clues are.
        most = min(MOST_WAYS, max(_FIRST_WAYS, 2 ** len(dressed.trail.visits)) * 2**flops)
        return ways_alone(dressed.layer, dressed.site.flips, most, self._search, _TIGHT_WORK) is not None
