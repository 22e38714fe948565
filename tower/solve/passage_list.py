"""The passages of one layer, listed by the SAT engine as they are asked for, and kept."""

from __future__ import annotations
import os

from collections.abc import Sequence
from math import inf
from random import Random
from typing import NamedTuple

from towerweave.solver.model import TRUE, Literal, Model, Values
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.solve.joints import RimNet
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import Face, Gap, Passage, Rim, crossings

_PATIENCE = 0.03  # the least work for one question of a sample; it grows for a layer that needs more
_MOST_PASSAGES = 100_000  # about 200 MB
ANYWHERE: Gap = None, None


class LayerQuery(NamedTuple):
    """A query's share for one layer. The layer has no pins, and none of the clues that are switched off."""

    layer: Layer
    flips: bool
    holds: tuple[Fact, ...] = ()
    breaks: tuple[Fact, ...] | None = None
    all_but_one: tuple[Clue, ...] = ()

    def build(self, model: Model) -> LayerNet:
        reasons = Reasons(model, self.all_but_one)
        net = LayerNet(model, self.layer, self.flips, reasons)
        model.at_most_one(~on for on in reasons.clues.values())
        model.require(map(net.literal, self.holds))
        if self.breaks is not None:
            model.clause(*(~net.literal(fact) for fact in self.breaks))
        return net


class PassageList:
    def __init__(self, query: LayerQuery, search: Search) -> None:
        self.layer = query.layer
        self.passages: list[Passage] = []
        self.is_complete = False
        # A garden has too many passages to list alone, and those that count their visits are too dear.
        self.may_be_tight = bool(query.holds or query.breaks) or not (
            self.layer.entrance or self.layer.rule.counts_visits
        )
        self._patience = _PATIENCE * (10 if self.layer.rule.counts_visits else 1)
        model = Model(search.checkpoint)
        self._net = net = query.build(model)
        self._is_reversible = net.is_reversible()
        lines = (*net.net.edges.values(), *net.net.branches.values())
        steps = lines if self._is_reversible else (*net.net.decisions(), *net.net.successions.values())
        self._decisions = {~on: on for on in steps}
        self._doors = [net.net.flipped, *net.net.doors.values()]
        self._unlike = self._doors if self._is_reversible else [net.net.flipped, *(on for g in net.net.gates for on in (g.enters, g.leaves)), *net.net.returns.values()]
        self.solver = search.solver(model)
        net.net.model = self.solver.model
        self.solver.prefer(~net.literal(fact) for fact in query.breaks or ())  # so that a rival breaks many
        self._rims = RimNet(net, False), RimNet(net, True)
        self._filled: list[Gap] = []
        self._sides: dict[tuple[int, frozenset[Face]], Literal] = {}

    @property
    def work_a_passage(self) -> float:
        if self.layer.rule.counts_visits:
            return inf
        return self.solver.work / (len(self.passages) or 1)

    def fill(self, gap: Gap, work: float, search: Search, most: int = _MOST_PASSAGES) -> bool:
        """Lists passages that may fit a gap, and says whether it now has all that do."""
        limit = self.solver.work + work
        if not self.is_filled(gap):
            asked = [self._side(side, faces) for side, faces in enumerate(gap)]
            try:
                while self._next(asked, limit - self.solver.work, search):
                    if len(self.passages) >= most:
                        return False
            except OutOfWorkError:
                return False
            self._filled.append(gap)
        return True

    def sample(
        self, gaps: Sequence[Gap], most: int, most_crossings: int, work: float, search: Search, random: Random
    ) -> None:
        limit, model = self.solver.work + max(work, 3 * self._patience), self.solver.model
        is_unlike = model.new_bool()
        gaps = [gap for gap in dict.fromkeys(gaps) if not self.is_filled(gap)]
        burst = 0
        while most and gaps and not self.is_complete and self.solver.work < limit:
            if not burst:
                gap, burst = random.choice(gaps), int(os.environ.get("BURST", 8))
            asked = [is_unlike]
            for side, faces in enumerate(gap):
                asked.append(self._side(side, faces) if faces else self._rims[side].is_simple(most_crossings))
            size = len(self.passages)
            try:
                if values := self._next(asked, self._patience, search):
                    fits = any(_fits(each, gap) for each in self.passages[size:])
                    if most > 2 or not fits:  # of the last two, the second is quickest found beside the first
                        model.clause(~is_unlike, *values.denial(self._unlike))
                    most, burst = most - fits, burst - 1
                    limit = min(limit, self.solver.work + work) if fits else limit
                    self._patience = max(_PATIENCE, self._patience * 0.9)
                else:
                    gaps.remove(gap); burst = 0
            except OutOfWorkError:
                self._patience, burst = min(self._patience * 1.3, 10 * _PATIENCE), 0
                self.solver.prefer(self._decisions)
        model.clause(~is_unlike)

    def _next(self, asked: Sequence[Literal], work: float, search: Search) -> Values | None:
        values = self.solver.solve(search, asked, work)
        if values is None:
            self.is_complete = not self.solver.core
        else:
            self.passages += self._net.passages(values, self._is_reversible)
            # With the same doors, no other passage has all these steps.
            self.solver.model.clause(*values.true(self._decisions), *values.denial(self._doors))
        return values

    def _side(self, side: int, faces: frozenset[Face] | None) -> Literal:
        """A literal that makes a rim meet one of these faces."""
        if faces is None:
            return TRUE
        if (key := (side, faces)) not in self._sides:
            self._sides[key] = self.solver.model.new_bool()
            meets = (self._rims[side].meets(face) for face in sorted(faces, key=_in_order))
            self.solver.model.clause(~self._sides[key], *meets)
        return self._sides[key]

    def is_filled(self, gap: Gap) -> bool:
        return self.is_complete or any(
            all(
                wide is None or (own is not None and own <= wide)
                for own, wide in zip(gap, filled, strict=True)
            )
            for filled in self._filled
        )


def _in_order(face: Face) -> tuple[Rim | None, int]:
    return face.rim, -1 if face.start is None else face.start




def _fits(passage: Passage, gap: Gap) -> bool:
    below, above = ([face.rim for face in faces or () if face.rim] for faces in gap)
    return (
        not below
        or any(rim.pattern == passage.lower.pattern and crossings(rim, passage.lower) for rim in below)
    ) and (
        not above
        or any(rim.pattern == passage.upper.pattern and crossings(passage.upper, rim) for rim in above)
    )
