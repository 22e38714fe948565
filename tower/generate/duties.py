"""What a layer's clues must do for the whole tower to be solved, and the test of whether they do it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.tower.explain.course import Course
from towerweave.tower.explain.engine import forced_alone
from towerweave.tower.explain.rims import STAYS, Pattern, across, laid_against, pattern_of
from towerweave.tower.explain.suppositions import SHORT, Chain, Supposer, followed
from towerweave.tower.explain.worker import Worker
from towerweave.tower.model.board import Board, each_bit, opposite
from towerweave.tower.model.facts import BOTTOM, FLIPPED, RIM_NAMES, TOP, Fact, trail_facts
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.trail import Trail

_STRIKES = 4  # arguments that one layer may add to a step of the assembly
_EXTRA_STRIKE = 0.3  # of a flaw


class Offer(NamedTuple):
    """What is known of a rim when a team looks for the one that meets it."""

    pattern: Pattern
    side: Place
    is_upper: bool | None = None  # None while its floor may stand either way up


@dataclass(frozen=True)
class Duty:
    """A layer must fit offers only where it belongs, and its path must follow from the rims it is told."""

    told: Mapping[Place, Offer | None]  # its own rims, in the order in which they are joined
    must_refuse: bool  # whether it must fit its own neighbours in one way only, even those not yet built
    rivals: Sequence[Offer]  # that are joined before it
    can_argue: bool  # whether a rim that fits at first sight may be ruled out by argument
    is_upright: bool  # whether that is known from the start

    def trials(self) -> Iterator[tuple[Offer | None, Place | None, list[Place]]]:
        """In order: each offer, the floor's rim that it belongs on if any, and the rims still free."""
        free = [TOP, BOTTOM]
        for side, offer in [*((None, each) for each in self.rivals), *self.told.items()]:
            yield offer, side, free
            free = [each for each in free if each != side]

    def landings(self, floor: Layer) -> Iterator[list[Place]]:
        """For each way to lay an offer against the floor, the cells that its crossings would lead into."""
        for offer, _, free in self.trials():
            for side, turn in product(free if offer else (), range(floor.around)):
                assert offer is not None
                row, way = 0 if side == TOP else len(floor.clues) - 1, -1 if side == offer.side else 1
                crossed = (column for column, ways in enumerate(offer.pattern) if not ways & STAYS)
                yield [(row, (turn + way * column) % floor.around) for column in crossed]


@dataclass
class _Trial:
    """One offer's wrong placings, and what ruled them out last time."""

    told: int
    placings: list[int]
    strikes: dict[int, Chain] = field(default_factory=dict)


class Examiner:
    """For one path through a layer, under any choice of its clues."""

    def __init__(self, duty: Duty, worker: Worker, trail: Trail) -> None:
        board, layer, self._duty = worker.board, worker.board.layer, duty
        self._facts = [*trail_facts(layer, trail), Fact(layer.name, FLIPPED, trail.flipped)]
        self._clues, self._search = layer.rule.removable(layer), worker.search.forgetting()
        truth, ways_up = worker.bits_of(self._facts), board.flipped | board.upright
        self._goal = Course({layer.name: worker}, self._facts, needs_words=True).goal[layer.name] & ~ways_up
        self._told = board.upright * duty.is_upright
        self._trials: list[_Trial] = []
        rims = {
            side: truth
            & (ways_up | sum(each.line | each.cross | each.into | each.out for each in gates.values()))
            for side, gates in board.gates.items()
        }
        self._both_rims = reduce(or_, rims.values())
        for offer, side, free in duty.trials():
            if side and not offer and duty.must_refuse:  # as the neighbour would show it
                pattern = across(pattern_of(board.gates[side], truth, layer.around))
                offer = Offer(pattern, TOP if side == BOTTOM else BOTTOM, (side == BOTTOM) != trail.flipped)
            sides = (own for own in free if own in board.gates)
            placings = (
                [(own, bits) for own in sides for bits in _placings(board, own, offer)] if offer else []
            )
            self._trials.append(_Trial(self._told, [bits for _, bits in placings if bits & opposite(truth)]))
            if side:
                right = (bits for own, bits in placings if own == side and not bits & opposite(truth))
                self._told |= next(right, rims[side])

    def is_idle(self, worker: Worker) -> bool:
        """Whether the rims alone settle the path."""
        bare = worker.keeping(())
        return not self._goal & ~bare.worked_out(bare.start | self._both_rims, 3)

    def is_passed(self, worker: Worker) -> bool:
        return not self.unfound(worker) and not any(self.misfits(worker))

    def unfound(self, worker: Worker, level: int = 2) -> list[Place]:
        """The ends of the lines that the techniques do not find."""
        missing, facts = each_bit(self._goal & ~self._known(worker, level)), worker.board.facts
        return [place for bit in missing for place in facts[bit].places if place not in RIM_NAMES]

    def forced_alone(self, worker: Worker) -> float:
        """The share of its path that follows with no neighbour, by any reasoning. A way in need not care."""
        if not self._duty.told:
            return 0
        lines, clues = self._goal & worker.board.lines, [each for each in self._clues if each in worker.clues]
        return forced_alone(worker.board, clues, 0, lines, self._search).bit_count() / (
            lines.bit_count() or 1
        )

    def offers(self, worker: Worker, level: int) -> dict[Place, Offer]:
        """Of the rims that it is not told."""
        board, known = worker.board, self._known(worker, level)
        is_upper = {TOP: True, BOTTOM: False} if known & board.upright else {}
        is_upper |= {TOP: False, BOTTOM: True} if known & board.flipped else {}
        return {
            side: Offer(pattern_of(gates, known, board.layer.around), side, is_upper.get(side))
            for side, gates in board.gates.items()
            if side not in self._duty.told
        }

    def misfits(self, worker: Worker) -> Iterator[float]:
        """A flaw for each wrong fit of an offer, and a smaller one for each argument too many."""
        for trial in self._trials:
            known, strikes = worker.worked_out(worker.start | trial.told, 2), list[int]()
            for bits in list(trial.placings):
                if bits & opposite(known | bits) or any(not each & ~bits for each in strikes):
                    continue
                if strike := self._duty.can_argue and _strike(trial, worker, known, bits & ~known):
                    strikes.append(strike)
                    yield _EXTRA_STRIKE * (len(strikes) > _STRIKES)
                else:
                    trial.placings.sort(key=bits.__ne__)  # it is likely to be the first to fail next time
                    yield 1

    def _known(self, worker: Worker, level: int) -> int:
        known = worker.worked_out(worker.start | self._told, 2)
        if level < 3 or not self._goal & ~known:
            return known
        name = worker.board.layer.name
        course = Course({name: worker}, self._facts, needs_words=True)
        course.known[name], course.goal[name] = known, self._goal
        course.hurry({name: level}, level)
        return course.known[name]


def _placings(board: Board, side: Place, offer: Offer) -> Iterator[int]:
    """What the offer would say of a rim, at each turn."""
    way_up = (
        0
        if offer.is_upper is None
        else board.upright
        if offer.is_upper == (side == BOTTOM)
        else board.flipped
    )
    for turn in range(board.layer.around):
        yield way_up | laid_against(board.gates[side], offer.pattern, turn, side == offer.side)


def _strike(trial: _Trial, worker: Worker, known: int, supposed: int) -> int:
    """Few of the supposed bits that a short argument rules out, or 0. An old one is quickest to check."""
    for bits, chain in trial.strikes.items():
        is_there = not bits & ~supposed and all(worker.clues.issuperset(spot.clues) for spot in chain)
        if is_there and followed(chain, known | bits, worker.board.kept):
            return bits
    supposer = Supposer.of(worker, known)
    if found := supposer.least_refuted(supposed, 0) or supposer.least_refuted(supposed, SHORT):
        trial.strikes[found[0]] = found[1]
    return found[0] if found else 0
