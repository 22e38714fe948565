"""The passages of one layer, listed by the SAT engine as they are asked for, and kept."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache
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
from towerweave.tower.solve.passages import Face, Gap, Passage, Pattern, Rim, crossings

_PATIENCE = 0.03  # the least work for one question of a sample; it grows for a layer that needs more
_MOST_PASSAGES = 100_000  # about 200 MB
_RUN = 8  # passages that a sample takes for one gap in a row, as the next is quickest found beside the last
# Asking for an exact fit makes a quick passage about five times as slow, so it waits until misfits cost more.
_QUICK, _MOST_WASTED = 0.001, 0.15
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
        self.found = 0  # by the solver; the other passages are their reversals
        self.is_complete = False
        is_ordered = self.layer.rule.counts_visits
        # A layer that counts its visits has many passages, and each is slow to find.
        self.may_be_tight = bool(query.holds or query.breaks) or not is_ordered
        self._patience = _PATIENCE * (10 if is_ordered else 1)
        self._wasted = inf if is_ordered else 0.0
        self._layer_net = query.build(Model(search.checkpoint))
        self._is_reversible, net = self._layer_net.is_reversible(), self._layer_net.net
        self._doors = [net.flipped, *net.doors.values()]
        if self._is_reversible:
            steps, self._rim_choices = [*net.edges.values(), *net.branches.values()], self._doors
        else:
            steps = [*net.decisions(), *net.successions.values()]
            ways = (on for gate in net.gates for on in (gate.enters, gate.leaves))
            self._rim_choices = [net.flipped, *ways, *net.returns.values()]
        self._steps = {~on: on for on in steps}
        self._known = {~on: on for on in (*steps, *net.edges.values(), *self._doors) if on > TRUE}
        self._denials: list[tuple[Literal, ...]] = []  # of each passage's true `_known`, unless reversible
        self._whole, self._must = self, TRUE  # see `breaking`
        self.solver = search.solver(net.model)
        net.model = self.solver.model
        # So that a rival breaks many.
        self.solver.prefer(~self._layer_net.literal(fact) for fact in query.breaks or ())
        self._rims = RimNet(self._layer_net, False), RimNet(self._layer_net, True)
        self._filled: list[Gap] = []
        self._sides: dict[tuple[int, frozenset[Face], bool], Literal] = {}

    @property
    def work_a_passage(self) -> float:
        return inf if self.layer.rule.counts_visits else self.solver.work / (self.found or 1)

    def breaking(self, facts: Sequence[Fact]) -> PassageList | None:
        """Its part that breaks one of the facts, with the same solver. None if it cannot tell them apart."""
        literals = set(map(self._layer_net.literal, facts))
        if self._is_reversible or not {min(each, ~each) for each in literals - {TRUE}} <= self._known.keys():
            return None
        true, false = {~on for on in literals if on > TRUE}, {on for on in literals if on < TRUE}
        part = copy(self)
        part.passages = [
            passage
            for passage, denial in zip(self.passages, self._denials, strict=True)
            if true.difference(denial) or not false.isdisjoint(denial)
        ]
        part._filled, part._must = self._filled.copy(), self.solver.model.new_bool()
        self.solver.model.clause(~part._must, *(~on for on in literals))
        self.solver.prefer(~on for on in literals)  # so that a rival breaks many
        return part

    def fill(self, gap: Gap, work: float, search: Search, most: int = _MOST_PASSAGES) -> bool:
        """Lists passages that may fit a gap, and says whether it now has all that do."""
        limit = self.solver.work + work
        try:
            if not self.is_filled(gap):
                while self._next(gap, (), limit - self.solver.work, search):
                    if len(self.passages) >= most:
                        return False
        except OutOfWorkError:
            return False
        return True

    def sample(
        self, gaps: Sequence[Gap], most: int, most_crossings: int, work: float, search: Search, random: Random
    ) -> None:
        """Lists up to `most` more passages that fit a gap, unlike one another and with simple open rims.

        It asks short questions at random, as a loose layer answers at once or else takes very long.
        """
        limit, model = self.solver.work + max(work, 3 * self._patience), self.solver.model
        is_unlike, run = model.new_bool(), 0
        gaps = [gap for gap in dict.fromkeys(gaps) if not self.is_filled(gap)]
        while most and gaps and not self.is_complete and self.solver.work < limit:
            if not run:
                gap, run = random.choice(gaps), _RUN
            wishes = (
                rim.is_simple(most_crossings) for rim, faces in zip(self._rims, gap, strict=True) if not faces
            )
            try:
                found = self._next(gap, [is_unlike, *wishes], self._patience, search)
            except OutOfWorkError:
                self._patience, run = min(self._patience * 1.3, 10 * _PATIENCE), 0
                self.solver.prefer(self._steps)
                continue
            if found is None:
                gaps.remove(gap)
                run = 0
                continue
            values, fits = found
            if most > 2 or not fits:  # of the last two, the second is quickest found beside the first
                model.clause(~is_unlike, *values.denial(self._rim_choices))
            most, run = most - fits, run - 1
            limit = min(limit, self.solver.work + work) if fits else limit
            self._patience = max(_PATIENCE, self._patience * 0.9)
        model.clause(~is_unlike)

    def _next(
        self, gap: Gap, wishes: Sequence[Literal], work: float, search: Search
    ) -> tuple[Values, bool] | None:
        """A new passage, and whether it fits. One that only has the right patterns may close a loop."""
        before, (lower, upper) = self.solver.work, map(self._side, (0, 1), gap)
        values = self.solver.solve(search, [self._must, lower, upper, *wishes], work)
        if values is None:
            core = set(self.solver.core) - {TRUE}
            for listed in {self, self._whole}:
                if core <= {lower, upper, listed._must}:  # a side that the proof did not use may be open
                    listed._filled.append(
                        (gap[0] if lower in core else None, gap[1] if upper in core else None)
                    )
                    listed.is_complete |= core <= {listed._must}
            return None
        found = self._layer_net.passages(values, self._is_reversible)
        for listed in {self, self._whole}:
            listed.passages += found
            listed.found += 1
        if not self._is_reversible:
            self._denials.append(tuple(values.true(self._known)))
        # With the same doors, no other passage has all these steps.
        self.solver.model.clause(*values.true(self._steps), *values.denial(self._doors))
        if not (fits := any(_fits(each, gap) for each in found)):
            self._wasted += max(0, self.solver.work - before - _QUICK)
        return values, fits

    def _side(self, side: int, faces: frozenset[Face] | None) -> Literal:
        """A literal that makes a rim meet one of these faces."""
        if faces is None:
            return TRUE
        is_exact = self._wasted > _MOST_WASTED
        if (key := (side, faces, is_exact)) not in self._sides:
            self._sides[key] = self.solver.model.new_bool()
            meets = (self._rims[side].meets(face, is_exact) for face in sorted(faces, key=_in_order))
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
    (below, above), lower, upper = gap, passage.lower, passage.upper
    return (
        not below or any(crossings(rim, lower) for rim in _by_pattern(below).get(lower.pattern, ()))
    ) and (not above or any(crossings(upper, rim) for rim in _by_pattern(above).get(upper.pattern, ())))


@lru_cache(maxsize=16)
def _by_pattern(faces: frozenset[Face]) -> Mapping[Pattern, Sequence[Rim]]:
    rims = defaultdict(list)
    for rim in (face.rim for face in faces if face.rim):
        rims[rim.pattern].append(rim)
    return rims
