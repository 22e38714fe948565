"""Chooses a layer's path for its clues: it plants one, and mends it until the techniques can find it."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import NamedTuple

from towerweave.files.grids import EMPTY
from towerweave.geometry.places import Place
from towerweave.solver.search import Search
from towerweave.tower.explain.course import Course
from towerweave.tower.explain.rims import COMES, LEAVES, STAYS, Pattern, laid_against, pattern_of
from towerweave.tower.explain.suppositions import SHORT, Supposer
from towerweave.tower.explain.worker import Worker
from towerweave.tower.generate.crossings import WORK
from towerweave.tower.generate.joints import Joint, awkwardness
from towerweave.tower.generate.planting import Planted, Planter, Site, Style
from towerweave.tower.model.board import each_bit, opposite
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.facts import FLIPPED, RIM_NAMES, Fact, trail_facts
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.random_regions import nudged_regions
from towerweave.tower.rules.toolkit.recipe import recipe_of
from towerweave.tower.rules.toolkit.regions import RegionRule

_PLANTERS = 25
_GAIN = 0.9  # by which a change must lessen the flaws, to count as progress
_STRIKES = 4  # arguments that one layer may add to a step of the assembly
_FAULT = 5  # in the flaws of a layer, a clue that is missing or wrong counts as so many unfound lines


class Rival(NamedTuple):
    """What is known of another rim, which a layer must fit nowhere but where it belongs."""

    pattern: Pattern  # with none, `side` is the layer's own rim, of which it must not need to be told
    side: Place


@dataclass(frozen=True)
class Order:
    """One attempt at a layer. It is all that a helper process needs."""

    site: Site
    lower: Joint | int
    upper: Joint | int
    style: Style
    rivals: Sequence[Rival]
    seed: int


@dataclass(frozen=True)
class Laid:
    """A layer with all the clues that it may have, and its part of the answer."""

    site: Site
    layer: Layer
    trail: Trail
    lower: Joint
    upper: Joint
    spare: Sequence[tuple[Clue, ...]] = ()  # the clues that may go, in the sets that go together
    level: int = 2  # of the techniques that it needs
    flaws: float = 0  # besides the lines that are `unfound`
    unfound: int = 0
    trouble: Sequence[Place] = ()  # where they are
    needed: frozenset[Clue] = frozenset()  # clues that are enough once both neighbours are known

    @property
    def badness(self) -> float:
        return self.flaws + self.unfound


def lay(order: Order, search: Search) -> Laid | None:
    """It goes on for as long as changes make progress. None if the layer still has flaws then."""
    random = Random(order.seed)
    work = 0.0
    while work < WORK:  # each has other ice, another symmetry or another joint above
        planter = Planter(order.site, order.lower, order.upper, order.style, random, search)
        if planted := planter.plant():
            break
        work += planter.work + WORK / _PLANTERS
    else:
        return None
    judge = _Judge(order, planter.twins, random, search)
    best = judge.laid(planted, planted.layer.rule)
    patience = order.style.patience
    while best.badness and (patience := patience - 1):
        rule, centre = best.layer.rule, random.choice(best.trouble or best.layer.open_places)
        draws_regions = isinstance(rule, RegionRule) and not getattr(order.site.layer.rule, "labels", ())
        changed = None if draws_regions and random.random() < 0.5 else planter.replant(planted, centre)
        if changed is None and not draws_regions:
            judge.seed = random.random()
        if not draws_regions:
            rule = planted.layer.rule
        elif changed is None and isinstance(rule, RegionRule):
            rule = replace(rule, labels=nudged_regions(best.layer.surface, rule.labels, centre, random))
        if (laid := judge.laid(changed or planted, rule, best.badness)).badness <= best.badness:
            patience = order.style.patience if laid.badness <= best.badness - _GAIN else patience
            best, planted = laid, changed or planted
    return judge.finished(best)


class _Judge:
    def __init__(self, order: Order, twins: Mapping[Place, Place], random: Random, search: Search) -> None:
        self._order, self._twins, self._random, self._search = order, twins, random, search
        self.seed = random.random()  # so that a small change to the path is a small change to the clues

    def laid(self, planted: Planted, rule: Rule, to_beat: float = math.inf) -> Laid:
        site, draft = self._order.site, replace(planted.layer, rule=rule)
        layer, trail = recipe_of(draft).with_all_clues(draft, planted.trail, Random(self.seed))
        layer = layer.with_clues(dict.fromkeys(layer.wanted, EMPTY))
        layer, spare = self._allowed(layer)
        laid = Laid(site, layer, trail, planted.lower, planted.upper, spare)
        wrong = [cell for cell in site.layer.wanted if cell not in layer.clued]
        wrong += (cell for cell in layer.clued if site.layer.is_picture and site.layer.clue(cell) == EMPTY)
        wrong += (cell for cell, twin in self._twins.items() if layer.clue(twin) == EMPTY != layer.clue(cell))
        flaws = _FAULT * len(wrong) + max(
            0, len(layer.clued) - recipe_of(layer).most_clued * len(layer.surface.cells)
        ) * (not site.is_marked)
        if layer.is_picture and isinstance(self._order.lower, int):
            flaws += awkwardness(planted.lower, site.around, True) + awkwardness(
                planted.upper, site.around, False
            )
        if faults := sum(1 for _ in layer_faults(layer, trail)):
            return replace(laid, flaws=1000 + faults)
        if flaws > to_beat:
            return replace(laid, flaws=math.inf)
        worker = Worker(layer, self._search)
        if self._order.style.needs_clues and spare:
            flaws += not unfound_places(worker.keeping(()), trail, 2)
        vagueness, vague = self._vagueness(worker, trail)
        flaws += max(0, vagueness - self._order.style.vagueness)
        if flaws > to_beat:
            return replace(laid, flaws=math.inf)
        unfound = unfound_places(worker, trail, 2, self._order.style.untold)
        if flaws + len(unfound) // 2 > to_beat:
            return replace(laid, flaws=math.inf)
        for fit in self._wrong_fits(worker, trail):
            flaws += fit
            if flaws + len(unfound) // 2 > to_beat:
                break
        trouble = [*wrong, *unfound, *(vague if flaws else ())]
        return replace(laid, flaws=flaws, unfound=len(unfound) // 2, trouble=trouble)

    def finished(self, laid: Laid) -> Laid | None:
        """With about how many clues it needs. None if it will not do."""
        if laid.flaws:
            return None
        worker = Worker(laid.layer, self._search)
        if laid.unfound:
            is_found = self._order.style.level > 2 and not unfound_places(
                worker, laid.trail, 3, self._order.style.untold
            )
            return replace(laid, level=3) if is_found else None
        for clues in self._random.sample(laid.spare, len(laid.spare)):
            if not unfound_places(fewer := worker.keeping(worker.clues.difference(clues)), laid.trail, 2):
                worker = fewer
        return replace(laid, needed=worker.clues)

    def _allowed(self, layer: Layer) -> tuple[Layer, list[tuple[Clue, ...]]]:
        """Without the clues that a picture or the symmetry forbids; and those that may go later."""
        draft = self._order.site.layer
        kept = {*draft.wanted, *draft.rule.removable(draft)}
        optional = [
            clue
            for clue in layer.rule.removable(layer)
            if clue not in kept
            and not any(
                cell in kept or (cell in draft.clued and draft.clue(cell) == clue.mark) for cell in clue.cells
            )
        ]
        if draft.is_picture:
            return layer.rule.without(layer, optional), []
        if not self._twins:
            return layer, [(clue,) for clue in optional]
        bare, sets = layer.rule.without(layer, optional), dict[frozenset[Place], list[Clue]]()
        for clue in optional:
            sets.setdefault(frozenset((clue.cells[0], self._twins[clue.cells[0]])), []).append(clue)
        lonely = [cells for cells in sets if any(layer.clue(cell) == EMPTY for cell in cells)]
        layer = layer.rule.without(layer, [clue for cells in lonely for clue in sets.pop(cells)])
        # A cell that keeps a mark anyway, as ice does, can lose its clues one by one.
        apart = [cells for cells in sets if all(bare.clue(cell) != EMPTY for cell in cells)]
        singles = [(clue,) for cells in apart for clue in sets.pop(cells)]
        return layer, [
            *singles,
            *(
                tuple(clues)
                for cells, clues in sets.items()
                if all(bare.clue(cell) == EMPTY for cell in cells)
            ),
        ]

    def _wrong_fits(self, worker: Worker, trail: Trail) -> Iterator[float]:
        """A flaw for each way in which a rival fits, and a smaller one for each argument too many."""
        board, site = worker.board, self._order.site
        known = worker.worked_out(worker.start | (0 if site.flips else board.upright), 2)
        truth = worker.bits_of(
            [*trail_facts(board.layer, trail), Fact(board.layer.name, FLIPPED, trail.flipped)]
        )
        for pattern, other_side in self._order.rivals:
            strikes: list[int] = []
            for (side, gates), turn in product(board.gates.items(), range(site.around)):
                bits = laid_against(gates, pattern, turn, side == other_side)
                if (
                    bits & opposite(known | bits)
                    or not bits & opposite(truth)
                    or any(not each & ~bits for each in strikes)
                ):
                    continue
                supposer, can_argue = Supposer.of(worker, known), self._order.style.can_argue
                found = can_argue and (
                    supposer.least_refuted(bits & ~known, 0) or supposer.least_refuted(bits & ~known, SHORT)
                )
                strikes += [found[0]] if found else []
                yield 0.3 * (len(strikes) > _STRIKES) if found else 1

    def _vagueness(self, worker: Worker, trail: Trail) -> tuple[float, list[Place]]:
        """In how many ways a usual pattern of crossings fits the layer's rims, if it is worked on alone."""
        board, around = worker.board, self._order.site.around
        known = worker.worked_out(worker.start | (0 if self._order.site.flips else board.upright), 2)
        fits, crossings, places = 0.0, min(around - 1, 2 * (around // 5) + 1), list[Place]()
        for gates in board.gates.values():
            pattern = pattern_of(gates, known, around)
            crossed, closed = sum(not ways & STAYS for ways in pattern), pattern.count(STAYS)
            directed = sum(ways in (COMES, LEAVES) for ways in pattern)
            if crossed <= crossings:
                fits += (
                    around
                    * math.comb(around - crossed - closed, crossings - crossed)
                    / math.comb(around, crossings)
                    / 2**directed
                )
            places += (side.place for side in gates.values() if not known & (side.line | side.cross))
        return (fits if crossed + closed < around or len(board.gates) > 1 else 0), places


def unfound_places(worker: Worker, trail: Trail, level: int, untold: Collection[Place] = ()) -> list[Place]:
    """The ends of the lines that the techniques do not find, once its rims are known but for the `untold`."""
    layer, rims = worker.board.layer, RIM_NAMES.keys() - set(untold)
    truth = [*trail_facts(layer, trail), Fact(layer.name, FLIPPED, trail.flipped)]
    told = [fact for fact in truth if not fact.places or not rims.isdisjoint(fact.places)]
    course = Course({layer.name: worker}, truth, told, needs_words=True)
    course.hurry({layer.name: level}, level)
    missing = each_bit(course.goal[layer.name] & ~course.known[layer.name])
    return [place for bit in missing for place in worker.board.facts[bit].places if place not in RIM_NAMES]
