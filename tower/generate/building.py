"""Builds the layers in the order in which they are to be solved, each for its own part in that."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from towerweave.geometry.places import Place
from towerweave.geometry.stitching import Node
from towerweave.solver.helpers import Helpers
from towerweave.solver.search import Search
from towerweave.tower.generate.assembly import Plan
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.duties import Duty, Offer
from towerweave.tower.generate.joints import END, Joint, crossing_count, neighbours, solving_order
from towerweave.tower.generate.laying import Laid, Order, lay
from towerweave.tower.generate.styles import style_of, usually_blocked
from towerweave.tower.model.facts import BOTTOM, TOP
from towerweave.tower.model.layer import GARDEN
from towerweave.tower.model.tower import TowerAnswer
from towerweave.tower.rules.toolkit.recipe import recipe_of

AT_ONCE = 2  # attempts, of which the better is kept. Fixed, so that a seed's tower is the same on any cores
_ROUNDS, _MOST_ROUNDS = 4, 24  # on a layer: before a neighbour is built again, and in all
_STRICT_ROUNDS = 8  # after these a layer is spared its duty, but for what the whole tower shows to be needed
_RIVALS = 2  # that the whole tower may add to a layer's duty
_USUAL_COUNT = 5  # of crossings at a joint; more leave short visits, and fewer fit too many rims


class StuckError(Exception):
    def __init__(self, layer: str) -> None:
        self.layer = layer


class Builder:
    """Layers go by their level, and a joint by the level under it."""

    def __init__(
        self, plan: Plan, difficulty: Difficulty, random: Random, helpers: Helpers, search: Search
    ) -> None:
        self._plan, self._sites, self._difficulty, self._random = plan, plan.sites, difficulty, random
        self._helpers, self._search = helpers, search
        self._head_start = min(plan.failures, _MOST_ROUNDS // 3)
        self._failures, self._rebuilds = [self._head_start] * len(plan.sites), Counter[int]()
        self._solving = solving_order([site.telling for site in plan.sites])
        self._laid: dict[int, Laid] = {}
        self._rivals = defaultdict[int, list[Offer]](list)
        self._untold = defaultdict[int, set[Place]](set)
        floors = [site for site in plan.sites if site.layer.is_floor]
        free = [site for site in floors if not site.is_marked and recipe_of(site.layer).symmetry]
        free.sort(key=lambda site: -recipe_of(site.layer).symmetry * random.uniform(1, 2))
        self._symmetric = {site.layer.name for site in free[: (len(floors) + 1) // 2]}

    def build(self) -> list[Laid]:
        """The setter's own layers go first, and then low floors, as few joints will suit them."""
        levels = sorted(
            self._solving, key=lambda at: (not self._sites[at].is_marked, not self._sites[at].is_low)
        )
        while (level := next((each for each in levels if each not in self._laid), None)) is not None:
            name = self._sites[level].layer.name
            self._search.report(f"laying out {name}", 0.8 * len(self._laid) / len(levels))
            if laid := self._built(level, 1 if self._sites[level].layer.is_picture else _ROUNDS):
                self._laid[level] = laid
            elif beside := [
                each for each in neighbours(level, len(levels)) if self._can_give_way(each, level)
            ]:
                latest = max(
                    beside, key=levels.index
                )  # it is built again, after this one has chosen their joint
                del self._laid[latest]
                levels.insert(levels.index(level), levels.pop(levels.index(latest)))
        return [self._laid[level] for level in range(len(levels))]

    def rebuilt(self, level: int, reason: Offer | Place | None) -> Laid | None:
        """Between the same joints, so that an offer fits it no more, or that it can do without a rim."""
        self._rebuilds[level] += 1
        self._failures[level] = (
            min(self._failures[level], self._head_start + _ROUNDS) + self._rebuilds[level] // 2
        )
        if isinstance(reason, Offer):
            self._rivals[level] = [*dict.fromkeys([reason, *self._rivals[level]])][:_RIVALS]
        elif reason and (self._sites[level].layer.is_floor or self._rebuilds[level] > 1):
            self._untold[level].add(reason)
        return self._built(level, _ROUNDS)

    def _can_give_way(self, level: int, to: int) -> bool:
        return level in self._laid and self._sites[min(level, to)].layer.name not in self._plan.joints

    def _built(self, level: int, rounds: int) -> Laid | None:
        site, joints = self._sites[level], self._joints()
        if trail := self._plan.kept.get(site.layer.name):
            return Laid(site, site.layer, trail, joints[level - 1], joints[level], level=3)
        good: list[Laid] = []
        for _ in range(rounds):
            if self._failures[level] > self._head_start + _MOST_ROUNDS:
                raise StuckError(site.layer.name)
            orders = [self._order(level, joints) for _ in range(AT_ONCE)]
            good += filter(None, self._helpers.map(lay, orders, self._search))
            if any(laid.is_symmetric == orders[0].style.is_symmetric for laid in good):
                break
            self._failures[level] += not good
        return min(good, key=lambda laid: (not laid.is_symmetric, laid.level, laid.cost), default=None)

    def _joints(self) -> dict[int, Joint]:
        """Those that are settled."""
        names = [site.layer.name for site in self._sites]
        joints = {names.index(name): joint for name, joint in self._plan.joints.items()}
        for level, laid in self._laid.items():
            joints |= {level - 1: laid.lower, level: laid.upper}
        return joints | {-1: END, len(names) - 1: END}

    def _order(self, level: int, joints: dict[int, Joint]) -> Order:
        site, failures, wishes = self._sites[level], self._failures[level], dict[int, Joint | int](joints)
        for joint in {level - 1, level} - joints.keys():
            wishes[joint] = self._wish(joint, wishes, failures)
        is_symmetric, is_bound = site.layer.name in self._symmetric, joints.keys() >= {level - 1, level}
        thrift = sum(
            usually_blocked(laid.site, self._difficulty) - len(laid.layer.blocked)
            for laid in self._laid.values()
        )
        style = style_of(site, self._difficulty, failures, is_symmetric, is_bound, thrift < 0)
        others = [joint for at, joint in joints.items() if 0 <= at < len(self._sites) - 1]
        seed = self._random.getrandbits(64)
        return Order(site, wishes[level - 1], wishes[level], style, self._duty(level), others, seed)

    def _duty(self, level: int) -> Duty:
        site, earlier = self._sites[level], self._solving[: self._solving.index(level)]
        is_strict = self._failures[level] < _STRICT_ROUNDS
        # The players are told how a picture or a drawn floor stands, if it fits elsewhere too.
        must_refuse = is_strict and not (site.layer.is_picture or site.is_drawn)
        told = {
            self._side(level, other): self._offer(other, level) if must_refuse else None
            for other in neighbours(level, len(self._sites))
            if (other in earlier or not must_refuse) and self._side(level, other) not in self._untold[level]
        }
        joined = (
            self._offer(other, each)
            for index, each in enumerate(earlier if must_refuse else ())
            for other in neighbours(each, len(self._sites))
            if other in earlier[:index]
        )
        rivals = [*self._rivals[level], *filter(None, joined)]
        return Duty(told, must_refuse, rivals, self._difficulty.top_level > 2, not site.flips)

    def _side(self, level: int, other: int) -> Place:
        """The rim of one layer that meets another."""
        return TOP if (other > level) != self._sites[level].setting.flipped else BOTTOM

    def _offer(self, level: int, to: int) -> Offer | None:
        return self._laid[level].offers.get(self._side(level, to)) if level in self._laid else None

    def _wish(self, joint: int, wishes: dict[int, Joint | int], failures: int) -> Joint | int:
        """Mostly just the number of its crossings. Neighbouring joints seldom have the same."""
        lower, upper = self._sites[joint : joint + 2]
        if workable := self._plan.workable.get(lower.layer.name):
            return workable if failures > self._head_start and self._random.random() < 0.5 else len(workable)
        most = 2 * (lower.around // 4) + 1
        if not (lower.layer.is_floor and upper.layer.is_floor):
            most = min(most, max(5, lower.around // 3 | 1))
        below, above = (crossing_count(wishes.get(each, 0)) for each in (joint - 1, joint + 1))
        least = max(
            1,
            2 * recipe_of(lower.layer).least_visits() - (below or most),
            2 * recipe_of(upper.layer).least_visits() - (above or most),
        )
        counts = [count for count in range(3 if failures < 8 else 1, most + 1, 2) if count >= least] or [
            least | 1
        ]
        weights = [
            (3 if count == _USUAL_COUNT else 1.2)
            / (1 + (count in (below, above) or count + max(below, above) > 10))
            for count in counts
        ]
        return self._random.choices(counts, weights)[0]


def answer_of(layers: Sequence[Laid]) -> TowerAnswer:
    """The path takes each layer's visits in turn, and each one's last heading says where it goes next."""
    visits, level, path = [list(laid.trail.visits) for laid in layers], 0, list[Node]()
    while level < len(layers):
        visit, laid = visits[level].pop(0), layers[level]
        path += ((laid.layer.name, step.place) for step in visit)
        level += 1 if (visit[-1].goes == "^") != laid.trail.flipped else -1
    branches = tuple(sorted(tuple((GARDEN, cell) for cell in branch) for branch in layers[0].trail.branches))
    words = sorted((laid.layer.name, laid.trail.words) for laid in layers if laid.layer.rule.has_words)
    return TowerAnswer(tuple(laid.site.setting for laid in layers[1:]), tuple(path), branches, tuple(words))
