"""Chooses a layer's path for its clues: it mends one until the techniques find it, then to need fewer."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from towerweave.files.grids import EMPTY
from towerweave.geometry.places import Place
from towerweave.reasoning.reasoner import fewest
from towerweave.solver.search import Search
from towerweave.tower.explain.worker import Worker
from towerweave.tower.generate.crossings import WORK
from towerweave.tower.generate.duties import Duty, Examiner, Offer
from towerweave.tower.generate.joints import Joint, outline
from towerweave.tower.generate.planting import Planted, Planter, Site, Style
from towerweave.tower.generate.symmetry import ClueSet, Twins, cheapest, marked, paired
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.random_regions import nudged_regions
from towerweave.tower.rules.toolkit.recipe import recipe_of
from towerweave.tower.rules.toolkit.regions import RegionRule

_PLANTERS = 25
_GAIN = 0.9  # by which a change must lessen the flaws, to count as progress
_FAULT = 5  # in the flaws of a layer, a clue that is missing or wrong counts as so many unfound lines
_BROKEN = 1000  # flaws, if the path breaks the rule
_IDEA = 4  # clues that it is worth
_STALLING = 16  # clues that it would be worth for a floor to force nothing alone, rather than all
_MOST_TWINS = 12  # marks that symmetry may add, before those that it saves are taken away
_LENT = 5  # clues that are given back for a while, in the hope that more can then go


@dataclass(frozen=True)
class Order:
    """One attempt at a layer. It is all that a helper process needs."""

    site: Site
    lower: Joint | int
    upper: Joint | int
    style: Style
    duty: Duty
    others: Collection[Joint]  # of the tower, which one that it chooses should be unlike
    seed: int


@dataclass(frozen=True)
class Laid:
    """A layer with all the clues that it may have, and its part of the answer."""

    site: Site
    layer: Layer
    trail: Trail
    lower: Joint
    upper: Joint
    spare: Sequence[ClueSet] = ()  # the clues that may go
    level: int = 2  # of the techniques that it needs
    needed: Sequence[ClueSet] = ()  # those of the spare ones that are enough for its duty
    offers: Mapping[Place, Offer] = field(default_factory=dict)
    is_symmetric: bool = False
    cost: float = math.inf


@dataclass(frozen=True)
class _Draft:
    planted: Planted
    laid: Laid
    worker: Worker
    examiner: Examiner
    flaws: float  # besides the lines that are unfound
    unfound: int
    trouble: Sequence[Place]  # where they are

    @property
    def badness(self) -> float:
        return self.flaws + self.unfound


@dataclass(frozen=True)
class _Trimmed:
    draft: _Draft
    needed: Sequence[ClueSet]

    @cached_property
    def worker(self) -> Worker:
        return _keeping(self.draft, self.needed)

    @property
    def size(self) -> int:
        return sum(map(len, self.needed))

    @cached_property
    def cost(self) -> float:
        """A floor should stall until a neighbour gives it a rim, and need a technique of its own rule."""
        examiner = self.draft.examiner
        is_dull = not examiner.unfound(self.worker.without_ideas())
        return self.size + _STALLING * examiner.forced_alone(self.worker) + _IDEA * is_dull

    def symmetry(self) -> tuple[int, Twins] | None:
        """The marks that the cheapest adds, if those are few enough."""
        cells = marked((layer := self.draft.laid.layer).keeping(self.worker.clues))
        if (found := cheapest(layer, cells)) is None:
            return None
        count, twins = found
        return (count - len(cells), twins) if count - len(cells) <= _MOST_TWINS else None


def lay(order: Order, search: Search) -> Laid | None:
    """None if the layer keeps some flaw."""
    random, work = Random(order.seed), 0.0
    landings = list(order.duty.landings(order.site.layer)) if order.site.layer.is_floor else []
    while work < WORK:  # each may have other ice
        planter = Planter(order.site, order.lower, order.upper, order.style, random, search)
        if planted := planter.plant(landings):
            return _Mender(order, planter, random, search).best(planted)
        work += planter.work + WORK / (_PLANTERS if planter.is_prepared else 1)
    return None


class _Mender:
    def __init__(self, order: Order, planter: Planter, random: Random, search: Search) -> None:
        self._order, self._planter, self._random, self._search = order, planter, random, search
        self._seed = random.random()  # so that a small change to the path is a small change to the clues

    def best(self, planted: Planted) -> Laid | None:
        """It goes on for as long as changes make progress."""
        style, best = self._order.style, self._judged(planted, planted.layer.rule, math.inf)
        assert best is not None
        patience = style.patience
        while best.badness and (patience := patience - 1):
            if changed := self._changed(
                best, self._random.choice(best.trouble or best.laid.layer.open_places)
            ):
                patience = style.patience if changed.badness <= best.badness - _GAIN else patience
                best = changed
        if not best.badness:
            return self._polished(best)
        if best.flaws or style.level < 3 or best.examiner.unfound(best.worker, 3):
            return None
        return replace(
            best.laid, level=3, needed=best.laid.spare, offers=best.examiner.offers(best.worker, 3)
        )

    def _polished(self, draft: _Draft) -> Laid:
        """Most of the polishing comes before the symmetry, which is chosen to suit the clues."""
        style = self._order.style
        trimmed = self._trimmed(
            _Trimmed(draft, self._thinned(draft, [], draft.laid.spare) or []), style.polishes, True
        )
        best, is_symmetric = trimmed[-1], False
        if style.is_symmetric and (
            options := [(found, each) for each in trimmed if (found := each.symmetry())]
        ):
            (_, twins), best = min(options, key=lambda each: each[0][0] + each[1].cost)
            draft, needed = best.draft, best.needed
            layer, spare = paired(draft.laid.layer, draft.laid.spare, twins)
            worker = draft.worker.keeping(layer.rule.removable(layer))
            draft = replace(draft, laid=replace(draft.laid, layer=layer, spare=spare), worker=worker)
            kept = [clues for clues in spare if any((clue,) in needed for clue in clues)]
            if (fewer := self._thinned(draft, [], kept)) is not None:
                best, is_symmetric = (
                    self._trimmed(_Trimmed(draft, fewer), style.polishes // 2, False)[-1],
                    True,
                )
        offers = best.draft.examiner.offers(best.worker, 2)
        return replace(
            best.draft.laid, needed=best.needed, offers=offers, is_symmetric=is_symmetric, cost=best.cost
        )

    def _trimmed(self, first: _Trimmed, tries: int, may_change: bool) -> list[_Trimmed]:
        """Swaps clues, or changes the path too. Returns each state that was no worse than those before."""
        random, found = self._random, [first]
        for _ in range(tries if first.needed else 0):
            draft, needed = found[-1].draft, found[-1].needed
            if may_change and random.random() < 0.5:
                draft = self._changed(draft, random.choice(draft.laid.layer.open_places)) or draft
            cells, spare = {clue.cells[0] for clues in needed for clue in clues}, draft.laid.spare
            kept = [clues for clues in spare if cells.issuperset(clue.cells[0] for clue in clues)]
            others = [clues for clues in random.sample(spare, len(spare)) if clues not in kept]
            fewer = self._thinned(draft, others[: _LENT // len(spare[0])], kept) if spare else None
            if fewer is None:
                fewer = self._thinned(draft, kept, others)
            if (
                fewer
                and (new := _Trimmed(draft, fewer)).size <= found[-1].size + 1
                and new.cost <= found[-1].cost
            ):
                found.append(new)
        return found

    def _thinned(
        self, draft: _Draft, last: Sequence[ClueSet], first: Sequence[ClueSet]
    ) -> list[ClueSet] | None:
        """As few of the clues as will do, or None if all will not. It tries to drop `first` before `last`."""

        def enough(kept: list[ClueSet]) -> list[ClueSet] | None:
            return kept if draft.examiner.is_passed(_keeping(draft, kept)) else None

        clues = [*self._random.sample(first, len(first)), *self._random.sample(last, len(last))]
        return None if enough(clues) is None else fewest(clues, enough)

    def _changed(self, old: _Draft, centre: Place) -> _Draft | None:
        """With another path, other regions or other clues near a place. None if that is worse."""
        rule, random = old.laid.layer.rule, self._random
        draws_regions = isinstance(rule, RegionRule) and not getattr(
            self._order.site.layer.rule, "labels", ()
        )
        changed = (
            None if draws_regions and random.random() < 0.5 else self._planter.replant(old.planted, centre)
        )
        if isinstance(rule, RegionRule) and draws_regions and changed is None:
            rule = replace(rule, labels=nudged_regions(old.laid.layer.surface, rule.labels, centre, random))
        if changed is None and rule == old.laid.layer.rule:  # then all is drawn afresh
            rule, self._seed = old.planted.layer.rule, random.random()
        elif not draws_regions:
            rule = old.planted.layer.rule
        return self._judged(changed or old.planted, rule, old.badness)

    def _judged(self, planted: Planted, rule: Rule, to_beat: float) -> _Draft | None:
        order, draft = self._order, replace(planted.layer, rule=rule)
        layer, trail = recipe_of(draft).with_all_clues(draft, planted.trail, Random(self._seed))
        layer, spare = _allowed(layer.with_clues(dict.fromkeys(layer.wanted, EMPTY)), order.site.layer)
        wrong = list(self._wrong_cells(layer))
        flaws: float = _FAULT * (len(wrong) + self._likenesses(planted))
        if not order.site.is_marked:
            flaws += max(0, len(layer.clued) - recipe_of(layer).most_clued * len(layer.surface.cells))
        if faults := sum(1 for _ in layer_faults(layer, trail)):
            flaws = _BROKEN + faults
        if flaws > to_beat:
            return None
        worker = Worker(layer, self._search)
        examiner = Examiner(order.duty, worker, trail)
        unfound = [] if faults else examiner.unfound(worker)
        if order.style.needs_clues and spare and not faults:
            flaws += examiner.is_idle(worker)
        misfits = iter(()) if faults else examiner.misfits(worker)
        while flaws + (len(unfound) + 1) // 2 <= to_beat:
            if (misfit := next(misfits, None)) is None:
                laid = Laid(order.site, layer, trail, planted.lower, planted.upper, spare)
                return _Draft(
                    planted, laid, worker, examiner, flaws, (len(unfound) + 1) // 2, [*wrong, *unfound]
                )
            flaws += misfit
        return None

    def _wrong_cells(self, layer: Layer) -> Iterator[Place]:
        """Those that go against the setter's wishes."""
        draft = self._order.site.layer
        yield from (cell for cell in draft.wanted if cell not in layer.clued)
        yield from (cell for cell in layer.clued if draft.is_picture and draft.clue(cell) == EMPTY)

    def _likenesses(self, planted: Planted) -> int:
        """How many of the joints that it has chosen look like another."""
        order = self._order
        chosen = [
            joint
            for joint, wish in ((planted.lower, order.lower), (planted.upper, order.upper))
            if isinstance(wish, int)
        ]
        others = {outline(joint, order.site.around) for joint in order.others}
        own = {outline(joint, order.site.around) for joint in chosen}
        return (len(chosen) - len(own - others)) * order.style.is_choosy


def _keeping(draft: _Draft, kept: Collection[ClueSet]) -> Worker:
    gone = (clue for clues in draft.laid.spare if clues not in kept for clue in clues)
    return draft.worker.keeping(draft.worker.clues.difference(gone))


def _allowed(layer: Layer, draft: Layer) -> tuple[Layer, list[ClueSet]]:
    """Without the clues that a picture forbids; and those that may go later."""
    kept = {*draft.wanted, *draft.rule.removable(draft)}
    optional = [
        clue
        for clue in layer.rule.removable(layer)
        if clue not in kept
        and not any(
            cell in kept or (cell in draft.clued and draft.clue(cell) == clue.mark) for cell in clue.cells
        )
    ]
    return (
        (layer.rule.without(layer, optional), [])
        if draft.is_picture
        else (layer, [(clue,) for clue in optional])
    )
