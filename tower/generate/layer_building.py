"""Builds the layers from the garden up, and steps back down where one cannot be built on the last.

A layer that is *missed* had no path; one that is *loose* had a path that reasoning could not find. As either
mounts up, the layer gets more blocked cells, and less is asked of it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from random import Random

from towerweave.reasoning.steps.known import TRIAL
from towerweave.solver.search import Search
from towerweave.tower.generate.assembly import Plan
from towerweave.tower.generate.clue_placement import CluedLayer, place_clues
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.joints import END, Joint
from towerweave.tower.generate.planting import Planted, Style, plant
from towerweave.tower.model.layer import DECK
from towerweave.tower.rules.toolkit.recipe import recipe_of

_PATIENCE = 8  # failures at one layer, after each of which many one more demand is dropped
_MOST_IN_VAIN = 12 * _PATIENCE  # tries since a layer last worked, and twice that for each layer in all
_MOST_BLOCKED = 0.4  # of a layer's cells; with more it is a corridor, and its rule is idle

Wishes = Sequence[Joint | int]  # for one rim: joints, or numbers of crossings, in the order to try


class StuckError(Exception):
    """This plan has failed, at a layer if it names one. Another plan may not."""

    def __init__(self, layer: str = "", never_worked: bool = False) -> None:
        super().__init__(layer)
        self.layer, self.never_worked = layer, never_worked


class LayerBuilder:
    def __init__(self, plan: Plan, difficulty: Difficulty, random: Random, search: Search) -> None:
        self._plan, self._difficulty, self._random, self._search = plan, difficulty, random, search
        self._joints = plan.joints
        self._missed, self._loose, self._in_vain = Counter[int](), Counter[int](), Counter[int]()
        self._ahead: tuple[int, Joint, Planted] | None = None  # a path of the next level, on the last joint
        self._more_blocked = Counter[int]()  # than the difficulty asks for
        self._worked: set[int] = set()
        self._tries_left = 2 * _MOST_IN_VAIN * len(plan.sites)

    def build(self) -> list[CluedLayer]:
        return self._build([], range(len(self._plan.sites)))

    def rebuild(self, built: Sequence[CluedLayer], levels: range) -> list[CluedLayer] | None:
        """These layers, and the joints among them, made anew and tighter. None if that does not work soon."""
        self._in_vain = Counter(dict.fromkeys(levels, _MOST_IN_VAIN - 4 * _PATIENCE))
        for level in levels:
            self._missed[level], self._loose[level] = 0, 1
            self._more_blocked[level] += 1
        last = built[levels[-1]]
        self._joints = {**self._plan.joints, last.full.name: last.upper}
        self._ahead = None
        with suppress(StuckError):
            return [*self._build(list(built[: levels.start]), levels), *built[levels.stop :]]
        return None

    def _build(self, built: list[CluedLayer], levels: range) -> list[CluedLayer]:
        while (level := len(built)) in levels:
            self._search.report(
                f"laying out {self._plan.sites[level].layer.name}", 0.4 * level / len(self._plan.sites)
            )
            joints, most_missed = [END, *(each.upper for each in built)], self._missed[level] + _PATIENCE // 2
            tries = (self._try(level, joints) for _ in range(_PATIENCE) if self._missed[level] < most_missed)
            if clued := next(filter(None, tries), None):
                built.append(clued)
            elif level - 1 in levels and not self._settled_joint(level - 1):
                built.pop()
        return built

    def _try(self, level: int, joints: Sequence[Joint]) -> CluedLayer | None:
        """A layer from which the next one has a path. `joints` are those below it, its own last."""
        if self._ahead and self._ahead[:2] == (level, joints[-1]):
            planted, self._ahead = self._ahead[2], None
            if self._settled_joint(level):
                return self._clued(level, planted)
        elif upper := self._settled_joint(level):
            return self._clued(level, self._plant(level, joints[-1:], [upper], joints))
        else:
            planted = None
        settled = self._settled_joint(level + 1)
        beyond: Wishes = [settled] if settled else self._counts(level + 1)
        if (
            not planted and self._missed[level + 1] > 1 and self._random.random() < 0.7
        ):  # then it mostly chooses the joint itself
            above = self._plant(level + 1, self._counts(level), beyond, joints)
            return self._clued(level, above and self._plant(level, joints[-1:], [above.lower], joints))
        planted = planted or self._plant(level, joints[-1:], self._counts(level), joints)
        if not (clued := self._clued(level, planted)):
            return None
        above = self._plant(level + 1, [clued.upper], beyond, [*joints, clued.upper])
        self._ahead = (level + 1, clued.upper, above) if above else None
        return clued if above else None

    def _plant(self, level: int, lowers: Wishes, uppers: Wishes, joints: Sequence[Joint]) -> Planted | None:
        self._in_vain[level] += 1
        self._tries_left -= 1
        if self._in_vain[level] > _MOST_IN_VAIN or self._tries_left < 0:
            worst = self._in_vain.most_common(1)[0][0]
            raise StuckError(self._plan.sites[worst].layer.name, worst not in self._worked)
        for lower, upper in product(lowers, uppers):
            style = self._style(level, joints)
            if planted := plant(self._plan.sites[level], lower, upper, style, self._random, self._search):
                return planted
        self._missed[level] += 1
        return None

    def _clued(self, level: int, planted: Planted | None) -> CluedLayer | None:
        if planted is None:
            return None
        clued = place_clues(self._plan.sites[level], planted, self._random)
        dropped = self._loose[level] // _PATIENCE
        if clued and not (dropped > 1 or clued.site.is_marked or clued.needs_its_rule(self._search)):
            self._more_blocked[level] -= not recipe_of(clued.full).is_vague or dropped > 0
        elif clued and not self._yields(clued, self._loose[level]):
            self._more_blocked[level] += 1
        elif clued:
            self._in_vain[level] = 0
            self._worked.add(level)
            return clued
        self._loose[level] += 1
        return None

    def _yields(self, clued: CluedLayer, failures: int) -> bool:
        """The demands go in this order: a way in without neighbours, no trial, and all."""
        site = clued.site
        dropped = 2 * failures if site.is_drawn else failures // _PATIENCE  # a drawn path gets no better
        if dropped > 3 or (recipe_of(site.layer).is_telling and not failures):
            return True
        open_rims = self._difficulty.open_rims if site.may_be_blocked and dropped < 2 else 1
        return clued.yields_to_reasoning(
            self._difficulty.level if dropped < 3 else TRIAL, open_rims, self._search
        )

    def _takes_any_joint(self, level: int) -> bool:
        return max(self._missed[level], self._loose[level]) >= 2 * _PATIENCE

    def _settled_joint(self, level: int) -> Joint | None:
        """The joint over a layer, unless that is free."""
        name = self._plan.sites[level].layer.name
        return END if name == DECK else self._joints.get(name)

    def _style(self, level: int, joints: Sequence[Joint]) -> Style:
        site, suits_rule = self._plan.sites[level], self._missed[level] < _PATIENCE
        size = len(site.layer.open_places)
        share = 0 if site.is_marked else self._difficulty.blocked * recipe_of(site.layer).blocking
        blocked = max(0, round(size * share + self._more_blocked[level] * max(1, size / 48)))
        if blocked > _MOST_BLOCKED * size or not suits_rule:  # blocked cells may be what is in the way
            blocked = self._random.randint(0, min(blocked, int(_MOST_BLOCKED * size)))
        is_tidy = not self._takes_any_joint(level) or self._random.random() < 0.5
        return Style(suits_rule, is_tidy, blocked * site.may_be_blocked, tuple(joints[1:]))

    def _counts(self, level: int) -> list[int]:
        """How often the path may cross the joint over a layer, in the order to try."""
        site = self._plan.sites[level]
        fewest = max(3, site.around // 5 | 1)
        is_roomy = site.around >= 8 and len(site.layer.open_places) >= 24
        counts = self._random.sample([fewest, fewest + 2], 2) if is_roomy else [fewest]
        if known := self._plan.counts.get(site.layer.name):
            counts = [known]
        if self._takes_any_joint(level) or self._takes_any_joint(level + 1):
            others = [count for count in (1, 3, 5, 7) if count <= site.around and count not in counts]
            counts = self._random.sample(counts + others, len(counts + others))
        return counts
