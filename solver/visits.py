"""Numbers the visits that a path makes to regions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.solver.model import FALSE, TRUE, Literal
from towerweave.solver.paths import Net

Numbers = Mapping[Place, Mapping[int, Literal]]  # for each place of a region, a choice of its visit's number
Counts = Mapping[Place, Sequence[Literal]]  # [place][k]: over k visits have begun when the path is here


class _Visit(NamedTuple):
    passes: Mapping[Place, Literal]
    has_begun: Mapping[Place, Literal]  # by the time that the path is at a place


class VisitNumbers:
    """The net must be ordered and filled, with no crossings. A step that `parts` begins a new visit."""

    def __init__(self, net: Net, parts: Callable[[Place, Place], bool]) -> None:
        self._net, self._model, self._parts = net, net.model, parts
        self._visits: list[_Visit] = []

    def add(self, region: Numbers, most: int) -> None:
        """Makes each place's choice the number of its visit, from 1; `most` means that or more."""
        model = self._model
        counts = {
            place: [model.new_bool() for _ in range(most - 1)]
            for place in self._net.used
            if place not in region
        }
        for place, choice in region.items():
            later = (model.one_of(on for number, on in choice.items() if number > k) for k in range(1, most))
            counts[place] = [TRUE, *later]
        self._carry_along(region, counts, most)
        visits = [
            _Visit(
                {place: choice[k + 1] for place, choice in region.items() if k + 1 in choice},
                {place: count[k] for place, count in counts.items()},
            )
            for k in range(most - 1)
        ]
        # The rest is implied, but lets the search count and compare visits before the path is joined up.
        self._keep_unbroken(region, visits)
        self._put_in_order(visits)

    def _carry_along(self, region: Numbers, counts: Counts, most: int) -> None:
        net, model = self._net, self._model

        def carry(before: Sequence[Literal], place: Place, taken: Literal, is_new: bool) -> None:
            for old, new in zip([TRUE, *before] if is_new else before, counts[place], strict=False):
                model.equal(old, new, taken)

        def step(a: Place, b: Place, there: Literal, back: Literal, either: Literal, is_new: bool) -> None:
            if is_new and (a in region or b in region):
                carry(counts[a], b, there, b in region)
                carry(counts[b], a, back, a in region)
            else:
                carry(counts[a], b, either, False)

        for (a, b), edge in net.edges.items():
            step(a, b, net.arcs[a, b], net.arcs[b, a], edge, self._parts(a, b))
            for number in range(1, most + 1) if a in region and not self._parts(a, b) else ():
                model.equal(region[a].get(number, FALSE), region[b].get(number, FALSE), edge)
        for (one, other), either in net.returns.items():
            step(
                one.place, other.place, net.successions[one, other], net.successions[other, one], either, True
            )
        # The totals let the search count back from the path's end, as well as on from its start.
        totals = [model.any_of(counts[place][k] for place in region) for k in range(most - 1)]
        for count in counts.values():
            for fewer, more in pairwise(count):
                model.clause(fewer, ~more)
            for so_far, ever in zip(count, totals, strict=False):
                model.clause(~so_far, ever)
        for gate in net.gates:
            carry([FALSE] * most, gate.place, net.successions[None, gate], gate.place in region)
            carry(totals, gate.place, net.successions[gate, None], False)

    def _keep_unbroken(self, region: Numbers, visits: Sequence[_Visit]) -> None:
        """A visit has one first place and one last, and those before it are made too."""
        model = self._model
        firsts, lasts = (
            {
                place: model.one_of(
                    move.taken
                    for move in moves[place]
                    if move.other is None or self._parts(place, move.other)
                )
                for place in region
            }
            for moves in (self._net.arrivals, self._net.departures)
        )
        for visit in visits:
            is_made = model.any_of(visit.passes.values())
            model.implies(~is_made, (~visit.has_begun[place] for place in region))
            for ends in firsts, lasts:
                model.exactly_one(
                    [~is_made, *(model.all_of([ends[place], on]) for place, on in visit.passes.items())]
                )

    def _put_in_order(self, visits: Sequence[_Visit]) -> None:
        """Of two visits to different regions, one comes first. Those that are never made come last."""
        for one, other in product(self._visits, visits):
            is_first = self._model.new_bool()
            for earlier, later, holds in (one, other, is_first), (other, one, ~is_first):
                for place, on in later.passes.items():
                    self._model.equal(earlier.has_begun[place], holds, on)
        self._visits += visits
        for visit in visits:
            is_early = self._model.new_bool()  # whether it begins before the late places
            for place, is_late in self._net.late.items():
                self._model.clause(is_late, ~visit.has_begun[place], is_early)
                self._model.clause(~is_late, ~is_early, visit.has_begun[place])
