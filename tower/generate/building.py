"""Builds the layers from the garden up, and steps back down where one cannot be built."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from towerweave.geometry.places import Place
from towerweave.geometry.stitching import Node
from towerweave.solver.helpers import Helpers
from towerweave.solver.search import Search
from towerweave.tower.generate.assembly import Plan
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.joints import END, Joint, crossing_count
from towerweave.tower.generate.laying import Laid, Order, Rival, lay
from towerweave.tower.generate.planting import Site
from towerweave.tower.generate.styles import style_of
from towerweave.tower.model.facts import BOTTOM, TOP
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import TowerAnswer
from towerweave.tower.rules.toolkit.recipe import recipe_of

AT_ONCE = 2  # attempts, of which the better is kept. Fixed, so that a seed's tower is the same on any cores
_ROUNDS, _MOST_ROUNDS = 3, 24  # on a layer: before the one below is built again, and in all
_RIVALS = 2  # that a layer is held against at a time
_OTHER_RIM = {TOP: BOTTOM, BOTTOM: TOP}
_USUAL_COUNT = 5  # of crossings at a joint; more leave short visits, which say little


class StuckError(Exception):
    def __init__(self, layer: str) -> None:
        self.layer = layer


class Builder:
    def __init__(
        self, plan: Plan, difficulty: Difficulty, random: Random, helpers: Helpers, search: Search
    ) -> None:
        self._plan, self._difficulty, self._random = plan, difficulty, random
        self._helpers, self._search = helpers, search
        self._head_start = min(plan.failures, _MOST_ROUNDS // 3)
        self._failures = Counter({site.layer.name: self._head_start for site in plan.sites})
        self._rivals = defaultdict[str, list[Rival]](list)
        self._joints = dict(plan.joints)
        self._below = {upper.layer.name: lower.layer.name for lower, upper in pairwise(plan.sites)}
        self._rebuilds = Counter[str]()
        self._untold = defaultdict[str, set[Place]](set)
        for lower, upper in pairwise(plan.sites):
            for site, other, side in (lower, upper, TOP), (upper, lower, BOTTOM):
                if other.is_vague and site.layer.is_floor and not site.is_vague:
                    self._untold[site.layer.name].add(_OTHER_RIM[side] if site.setting.flipped else side)
        floors = [site for site in plan.sites if site.layer.is_floor]
        free = [site for site in floors if not site.is_marked and recipe_of(site.layer).symmetry]
        free.sort(key=lambda site: -recipe_of(site.layer).symmetry * random.uniform(1, 2))
        self._symmetric = {site.layer.name for site in free[: (len(floors) + 1) // 2]}

    def build(self) -> list[Laid]:
        sites, layers, pictures = self._plan.sites, list[Laid](), self._pictures()
        while len(layers) < len(sites):
            site = sites[len(layers)]
            self._search.report(f"laying out {site.layer.name}", 0.5 * len(layers) / len(sites))
            if laid := pictures.get(site) or self._laid(site, layers[-1].upper if layers else END, None):
                layers.append(laid)
            elif layers and layers[-1].site.layer.name not in self._joints:
                layers.pop()
        return layers

    def _pictures(self) -> dict[Site, Laid]:
        """Little but its joints can steer a picture's path, so it chooses those before its neighbours do."""
        found: dict[Site, Laid] = {}
        for site in self._plan.sites[1:-1]:
            name, under = site.layer.name, self._below[site.layer.name]
            while site.layer.is_picture and site not in found and name not in self._plan.kept:
                self._search.report(f"laying out {name}", 0)
                lower, upper = self._random.choices(range(3, max(4, site.around // 2 + 2), 2), k=2)
                if laid := self._laid(site, self._joints.get(under, lower), self._joints.get(name, upper), 1):
                    found[site], self._joints[under], self._joints[name] = laid, laid.lower, laid.upper
        return found

    def rebuilt(self, old: Laid, rival: Rival | None) -> Laid | None:
        """Between the same joints, so that this rival fits it no more, or that it can do without a rim."""
        name = old.site.layer.name
        self._rebuilds[name] += 1
        self._failures[name] = (
            min(self._failures[name], self._head_start + _ROUNDS) + self._rebuilds[name] // 2
        )
        if rival and rival.pattern:
            self._rivals[name] = [*dict.fromkeys([rival, *self._rivals[name]])][:_RIVALS]
        elif rival and (old.layer.is_floor or self._rebuilds[name] > 1):
            self._untold[name].add(rival.side)
        return self._laid(old.site, old.lower, old.upper)

    def _laid(
        self, site: Site, lower: Joint | int, upper: Joint | int | None, rounds: int = _ROUNDS
    ) -> Laid | None:
        name = site.layer.name
        if trail := self._plan.kept.get(name):
            assert not isinstance(lower, int)
            return Laid(site, site.layer, trail, lower, self._joints.get(name, END), level=3)
        # A blank layer on a joint that it did not choose gives up sooner, as another plan may suit it.
        most = _MOST_ROUNDS // (2 if self._below.get(name) in self._joints and not site.is_marked else 1)
        for _ in range(rounds):
            if self._failures[name] > self._head_start + most:
                raise StuckError(name)
            orders = [self._order(site, lower, upper) for _ in range(AT_ONCE)]
            if good := [laid for laid in self._helpers.map(lay, orders, self._search) if laid]:
                return min(good, key=lambda laid: (laid.level, len(laid.needed)))
            self._failures[name] += 1
        return None

    def _order(self, site: Site, lower: Joint | int, upper: Joint | int | None) -> Order:
        name, upper = site.layer.name, upper or self._upper(site, crossing_count(lower))
        is_symmetric, is_bound = name in self._symmetric, name in self._joints
        style = style_of(
            site, self._difficulty, self._failures[name], is_symmetric, is_bound, self._untold[name]
        )
        return Order(site, lower, upper, style, self._rivals[name], self._random.getrandbits(64))

    def _upper(self, site: Site, below: int) -> Joint | int:
        """The joint above, or the number of its crossings. Neighbouring joints seldom have the same."""
        name, around = site.layer.name, site.around
        if name == DECK:
            return END
        if name in self._joints:
            return self._joints[name]
        above, most = self._plan.sites[self._plan.sites.index(site) + 1], 2 * (around // 4) + 1
        if joint := self._plan.workable.get(name):
            is_choosy = above.is_marked and self._failures[above.layer.name] > self._head_start
            return joint if is_choosy and self._random.random() < 0.7 else len(joint)
        if DECK in (above.layer.name, name) or name == GARDEN:
            most = min(most, max(5, around // 3 | 1))
        least = max(
            1,
            2 * recipe_of(site.layer).least_visits() - below,
            2 * recipe_of(above.layer).least_visits() - most,
        )
        counts = [
            count for count in range(3 if self._failures[name] < 8 else 1, most + 1, 2) if count >= least
        ] or [least | 1]
        weights = [
            (1 if count > _USUAL_COUNT else 3) / (1 + (count == below or count + below > 10))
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
