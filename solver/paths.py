"""A path over one surface, as literals of a model. It comes and goes through gates, and has no loops."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK, DOWN, HEADINGS, UP, Heading, Link, link
from towerweave.solver.model import FALSE, TRUE, Literal, Model, Values
from towerweave.solver.reasons import Reasons

Lane = tuple[Place, bool]  # a place; at a crossing, True is its upright pass and False its level one
_Arc = tuple[Lane | None, Lane | None, Literal]  # None is the outside


class Move(NamedTuple):
    other: Place | None  # None is the outside, through a gate
    heading: Heading
    taken: Literal


@dataclass(frozen=True, eq=False)
class Gate:
    """An opening at a place. The path may come in by it, heading `inward`, or go out by it, but not both."""

    place: Place
    inward: Heading
    enters: Literal
    leaves: Literal


class Stay(NamedTuple):
    """One solved visit to the surface."""

    entry: Gate
    places: tuple[Place, ...]
    exit: Gate


class Net:
    def __init__(
        self,
        model: Model,
        places: Iterable[Place],
        steps: Mapping[Link, Heading],
        gates: Sequence[Gate],
        crossings: Collection[Place] = (),
        filled: bool = False,
        ordered: bool = False,
        reasons: Reasons | None = None,
    ) -> None:
        """`steps` has each link's heading from its first place. At `crossings` the path never turns.

        With `ordered`, the model also knows which visit follows which: one that leaves by a gate
        comes back by another that faces the same way.
        """
        self.model, self.gates, self._crossings = model, gates, crossings
        self.reasons = reasons or Reasons(model)
        self.under, self.because, self.note = self.reasons.under, self.reasons.because, self.reasons.note
        self.flipped: Literal = FALSE  # whether the surface stands upside down
        self.late: dict[Place, Literal] = {}  # if known: the places that come after all the others
        self.arrivals: dict[Place, list[Move]] = {place: [] for place in places}
        self.departures: dict[Place, list[Move]] = {place: [] for place in self.arrivals}
        self.arcs: dict[tuple[Place, Place], Literal] = {}
        self.edges: dict[Link, Literal] = {}
        self.doors = {gate: model.one_of([gate.enters, gate.leaves]) for gate in gates}
        self.successions: dict[tuple[Gate | None, Gate | None], Literal] = {}  # None: the start or the end

        # Parts of the answer that a rule may add.
        self.branches: dict[tuple[Place, Place], Literal] = {}
        self.visit_names: dict[Place, Mapping[str, Literal]] = {}  # by the visit's first place

        self._steps = steps
        self._exits = {gate.leaves: gate for gate in gates}
        self._add_moves()
        self.lanes = self._add_lanes(filled)
        self.used = {
            place: model.any_of(self.lanes.get((place, upright), FALSE) for upright in (False, True))
            for place in self.arrivals
        }
        for place in crossings if filled else ():
            model.clause(self.used[place])
        if filled:
            self.balance_colours(sum(self.colours.values()))
        if ordered:
            self._add_successions()
        self._forbid_loops(ordered)

    @cached_property
    def returns(self) -> Mapping[tuple[Gate, Gate], Literal]:
        """For each two gates, whether the path leaves by one and comes back by the other."""
        return {
            (a, b): self.model.one_of([self.successions[a, b], self.successions[b, a]])
            for a, b in combinations(self.gates, 2)
            if (a, b) in self.successions
        }

    def came(self, place: Place, heading: Heading) -> Literal:
        return self.model.one_of(
            move.taken for move in self.arrivals.get(place, ()) if move.heading == heading
        )

    def goes(self, place: Place, heading: Heading) -> Literal:
        return self.model.one_of(move.taken for move in self.departures[place] if move.heading == heading)

    def is_straight(self, place: Place) -> Literal:
        """Whether the path has two opposite sides of a place. A gate counts as the side that it faces."""
        sides: dict[Heading, list[Literal]] = {heading: [] for heading in HEADINGS}
        for other, heading, taken in self.departures[place]:
            door = self.edges[link(place, other)] if other else self.doors[self._exits[taken]]
            sides[heading].append(door)
        has = {heading: self.model.any_of(doors) for heading, doors in sides.items()}
        return self.model.any_of(self.model.all_of([has[way], has[BACK[way]]]) for way in HEADINGS[:2])

    @cached_property
    def colours(self) -> Mapping[Place, int]:
        """1 or -1, as on a chessboard; none unless each step changes colour.

        What follows from them is implied, but a search could find it only by trying every path.
        """
        colours = {place: 1 if sum(place) % 2 else -1 for place in self.used}
        return colours if all(colours[a] != colours[b] for a, b in self.edges) else {}

    def balance_colours(self, surplus: int, more: Iterable[tuple[int, Literal]] = ()) -> None:
        """The path has this surplus of colour 1, and `more` where true. Its ends have twice as much."""
        if self.colours and not self._crossings:
            ends = [(self.colours[gate.place], door) for gate, door in self.doors.items()]
            self.model.linear([*ends, *((-2 * weight, on) for weight, on in more)], 2 * surplus, 2 * surplus)

    def lane(self, place: Place, heading: Heading) -> Lane:
        return place, heading in (UP, DOWN) and place in self._crossings

    def lane_edges(self) -> Iterator[tuple[Lane, Lane, Literal]]:
        for (a, b), heading in self._steps.items():
            yield self.lane(a, heading), self.lane(b, heading), self.edges[a, b]

    def decisions(self) -> list[Literal]:
        """The literals that make up the answer here."""
        names = (on for choice in self.visit_names.values() for on in choice.values())
        doors = (on for gate in self.gates for on in (gate.enters, gate.leaves))
        return [*self.arcs.values(), *doors, *self.branches.values(), *names]

    def stays(self, values: Values) -> list[Stay]:
        """A solution's visits: in the path's order if the net is ordered, else in that of their gates."""
        stays = {gate: self._stay(gate, values) for gate in self.gates if values[gate.enters]}
        if not self.successions:
            return list(stays.values())
        ordered: list[Stay] = []
        while stays:
            left = ordered[-1].exit if ordered else None
            ordered.append(
                stays.pop(next(g for g in stays if values[self.successions.get((left, g), FALSE)]))
            )
        return ordered

    def _stay(self, entry: Gate, values: Values) -> Stay:
        """This runs for every visit of every listed solution, and so reads as few variables as it can."""
        here, heading = entry.place, entry.inward
        places = [here]
        while True:
            *tried, move = self._ways_on[here, heading]
            for each in tried:
                if values[each.taken]:
                    move = each
                    break
            if move.other is None:
                return Stay(entry, tuple(places), self._exits[move.taken])
            here, heading = move.other, move.heading
            places.append(here)

    @cached_property
    def _ways_on(self) -> Mapping[tuple[Place, Heading], list[Move]]:
        return {
            (place, heading): [
                move
                for move in moves
                if move.taken != FALSE and (move.heading == heading or place not in self._crossings)
            ]
            for place, moves in self.departures.items()
            for heading in HEADINGS
        }

    def _add_moves(self) -> None:
        for (a, b), heading in self._steps.items():
            for tail, head, way in ((a, b, heading), (b, a, BACK[heading])):
                taken = self.arcs[tail, head] = self.model.new_bool()
                self.departures[tail].append(Move(head, way, taken))
                self.arrivals[head].append(Move(tail, way, taken))
            self.edges[a, b] = self.model.one_of([self.arcs[a, b], self.arcs[b, a]])
        for gate in self.gates:
            self.arrivals[gate.place].append(Move(None, gate.inward, gate.enters))
            self.departures[gate.place].append(Move(None, BACK[gate.inward], gate.leaves))

    def _add_lanes(self, filled: bool) -> dict[Lane, Literal]:
        """A used lane has one way in and one way out. Saying so of undirected edges too deduces more."""
        model = self.model
        sides: dict[Lane, list[Literal]] = defaultdict(list, {(place, False): [] for place in self.arrivals})
        for a, b, edge in self.lane_edges():
            sides[a].append(edge)
            sides[b].append(edge)
        for gate, door in self.doors.items():
            sides[self.lane(gate.place, gate.inward)].append(door)
        lanes = {}
        for lane, edges in sides.items():
            place = lane[0]
            used = lanes[lane] = TRUE if filled and place not in self._crossings else model.new_bool()
            for moves in (self.arrivals[place], self.departures[place]):
                model.exactly_one([~used, *(m.taken for m in moves if self.lane(place, m.heading) == lane)])
            for first, second, third in combinations(edges, 3):
                model.clause(~first, ~second, ~third)
            for index, edge in enumerate(edges):
                model.clause(~edge, used)
                model.clause(~used, *edges[:index], *edges[index + 1 :])
        return lanes

    def _add_successions(self) -> None:
        pairs: list[tuple[Gate | None, Gate | None]] = [
            (left, entered)
            for left in self.gates
            for entered in self.gates
            if left is not entered and left.inward == entered.inward
        ]
        pairs += (pair for gate in self.gates for pair in ((None, gate), (gate, None)))
        self.successions = self.model.new_bools(pairs)
        for side in (0, 1):
            self.model.exactly_one(on for pair, on in self.successions.items() if pair[side] is None)
        for gate in self.gates:
            for side, used in ((0, gate.leaves), (1, gate.enters)):
                taken = (on for pair, on in self.successions.items() if pair[side] is gate)
                self.model.exactly_one([~used, *taken])

    def _forbid_loops(self, ordered: bool) -> None:
        arcs: list[_Arc] = [*((lane, lane, ~used) for lane, used in self.lanes.items()), *self._lane_arcs()]
        if ordered or not self.gates:
            arcs += ((self._end(a), self._end(b), taken) for (a, b), taken in self.successions.items())
            self.model.circuit(arcs, has_degrees=True)
        else:
            for gate in self.gates:
                arcs += (None, self._end(gate), gate.enters), (self._end(gate), None, gate.leaves)
            self.model.routes(None, arcs, has_degrees=True)

    def _lane_arcs(self) -> Iterator[_Arc]:
        for (a, b), heading in self._steps.items():
            first, second = self.lane(a, heading), self.lane(b, heading)
            yield from ((first, second, self.arcs[a, b]), (second, first, self.arcs[b, a]))

    def _end(self, gate: Gate | None) -> Lane | None:
        return self.lane(gate.place, gate.inward) if gate else None
