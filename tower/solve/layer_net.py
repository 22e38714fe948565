"""One layer as a net with a gate at each rim cell, in the layer's own frame.

Rotation is left out, and a flip only chooses which rim is the lower one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

from towerweave.files.language import marked
from towerweave.geometry.gridlines import CENTRE
from towerweave.geometry.places import Place
from towerweave.geometry.surface import DOWN, UP
from towerweave.solver.model import FALSE, TRUE, Literal, Model, Values
from towerweave.solver.paths import Gate, Lane, Net
from towerweave.solver.reasons import Reasons
from towerweave.tower.model.facts import (
    BRANCH,
    ENTERS,
    FLIPPED,
    GOES,
    HEADING,
    ON,
    RIM_NAMES,
    TOP,
    WORD,
    Fact,
)
from towerweave.tower.model.layer import DECK, GARDEN, Layer
from towerweave.tower.solve.passages import Passage, RimVisit, either_way, passages_of


class LayerNet:
    def __init__(self, model: Model, layer: Layer, flips: bool, reasons: Reasons | None = None) -> None:
        self.layer = layer
        self.around = layer.around
        self._top, self._bottom = self._gates(model)
        self._columns = {gate: c for rim in (self._top, self._bottom) for c, gate in rim.items()}
        self.net = Net(
            model,
            layer.open_places,
            {ends: layer.surface.heading(*ends) for ends in layer.open_links},
            list(self._columns),
            layer.rule.crossings(layer),
            layer.is_filled,
            layer.rule.counts_visits,
            reasons,
        )
        if not flips or layer.name in (GARDEN, DECK):
            self.flips = {False: TRUE}
        elif layer.pin.flipped is not None:
            self.flips = {layer.pin.flipped: TRUE}
        else:
            self.flips = {True: (flipped := model.new_bool()), False: ~flipped}
        self.net.flipped = self.flips.get(True, FALSE)
        self.passes_through = self._one_visit_passes_through()
        for rim, is_lower in ((self._top, self.net.flipped), (self._bottom, ~self.net.flipped)):
            ways = (way for gate in rim.values() for way in ((1, gate.enters), (-1, gate.leaves)))
            model.linear([*ways, (-2, is_lower)], -1, -1)
        for (place, _), is_from_top in self.from_top.items() if layer.rule.counts_visits else ():
            late = self.net.late[place] = model.new_bool()  # on a visit from above
            model.equal(late, is_from_top, ~self.net.flipped)
            model.equal(late, ~is_from_top, self.net.flipped)
        self._without_rule = model.copy()
        with self.net.reasons.otherwise(marked("the rule of this layer holds"), *layer.open_places):
            layer.rule.constrain(layer, self.net)

    def is_reversible(self) -> bool:
        """Whether a returning visit may run either way, as nothing asked so far reads a direction."""
        net = self.net
        undirected = (net.edges, net.used, net.lanes, net.doors)
        harmless = {TRUE, net.flipped, *(on for each in undirected for on in each.values())}
        return (
            not (net.successions or net.visit_names) and net.model.read_since(self._without_rule) <= harmless
        )

    def rim(self, upper: bool, flipped: bool) -> dict[int, Gate]:
        """The gates of a rim by tower column, as the layer stands at rotation 0."""
        gates = self._top if upper != flipped else self._bottom
        return {self._column(gate, flipped): gate for gate in gates.values()}

    @cached_property
    def rounds(self) -> Mapping[Lane, Mapping[int, Literal]]:
        """Each visit carries along its lanes how many began at the same rim before it."""
        net, count = self.net, (self.around + 1) // 2
        rounds = {lane: net.model.new_choice(range(count), used) for lane, used in net.lanes.items()}
        for a, b, edge in net.lane_edges():
            for number, on in rounds[a].items():
                net.model.equal(on, rounds[b][number], edge)
        return rounds

    def literal(self, fact: Fact) -> Literal:
        """For a fact that `is_local`."""
        net, (_, says, value, places) = self.net, fact
        if says == FLIPPED:
            return self.flips.get(value, FALSE)
        if rim := next((place for place in places if place in RIM_NAMES), None):
            gate = self.gate(rim, max(places))
            if gate is None or says == BRANCH:
                return FALSE if value else TRUE
            if says == GOES:
                return gate.enters if places[0] == rim else gate.leaves
            return net.doors[gate] if value else ~net.doors[gate]
        return inner_literal(net, fact)

    def gate(self, rim: Place, slot: Place) -> Gate | None:
        return (self._top if rim == TOP else self._bottom).get(slot[1])

    def passage(self, values: Values) -> Passage:
        return self.passages(values, False)[0]

    def passages(self, values: Values, with_reversals: bool) -> list[Passage]:
        """That of a solution comes first."""
        flipped = values[self.net.flipped]
        from_below = DOWN if flipped else UP
        below, through, above = list[RimVisit](), list[RimVisit](), list[RimVisit]()
        for stay in self.net.stays(values):
            names = self.net.visit_names.get(stay.places[0])
            columns = self._column(stay.entry, flipped), self._column(stay.exit, flipped)
            returning = below if stay.entry.inward == from_below else above
            group = returning if stay.entry.inward == stay.exit.inward else through
            group.append(RimVisit(*columns, stay.places, values.chosen(names) if names else ""))
        branches = tuple(sorted(self._branches(values))) if self.net.branches else ()
        belows, aboves = (either_way(each) if with_reversals else [tuple(each)] for each in (below, above))
        is_ordered = self.layer.rule.counts_visits
        return passages_of(flipped, belows, through[0], aboves, branches, self.around, is_ordered)

    def _column(self, gate: Gate, flipped: bool) -> int:
        return -self._columns[gate] % self.around if flipped else self._columns[gate]

    def _branches(self, values: Values) -> Iterator[tuple[Place, ...]]:
        following = dict(step for step, taken in self.net.branches.items() if values[taken])
        for first in following.keys() - following.values():
            branch = [first]
            while branch[-1] in following:
                branch.append(following[branch[-1]])
            yield tuple(branch)

    def _gates(self, model: Model) -> tuple[dict[int, Gate], dict[int, Gate]]:
        """The entrance is the garden's one lower gate, and the centre is the deck's one upper gate."""
        layer, rows = self.layer, len(self.layer.clues)

        def row_of_gates(row: int, inward: str) -> dict[int, Gate]:
            slots = ((row, column) for column in range(self.around))
            places = slots if layer.name == DECK else map(layer.surface.cell_of, slots)
            return {
                column: Gate(place, inward, model.new_bool(), model.new_bool())
                for column, place in enumerate(places)
                if place not in layer.blocked
            }

        if layer.name == DECK:
            return {0: Gate(CENTRE, DOWN, FALSE, TRUE)}, row_of_gates(rows, UP)
        if layer.entrance:
            return row_of_gates(0, DOWN), {0: Gate(layer.surface.cell_of(layer.entrance), UP, TRUE, FALSE)}
        return row_of_gates(0, DOWN), row_of_gates(rows - 1, UP)

    def _one_visit_passes_through(self) -> dict[Gate, Literal]:
        """Just one visit leaves by the rim that it did not come by, and it climbs. Says where it leaves."""
        net, model = self.net, self.net.model
        from_top = self.from_top = model.new_bools(net.lanes)
        for lane, used in net.lanes.items():
            model.clause(used, ~from_top[lane])
        for a, b, edge in net.lane_edges():
            model.equal(from_top[a], from_top[b], edge)
        passes = {}
        for gate in net.gates:
            is_from_top = from_top[net.lane(gate.place, gate.inward)]
            came_this_way = is_from_top if gate.inward == DOWN else ~is_from_top
            model.clause(~gate.enters, came_this_way)
            passes[gate] = model.all_of([gate.leaves, ~came_this_way])
        for rim, is_lower in ((self._top, net.flipped), (self._bottom, ~net.flipped)):
            model.exactly_one([is_lower, *(passes[gate] for gate in rim.values())])
            for gate in rim.values() if net.successions else ():
                model.clause(~net.successions[None, gate], is_lower)
                model.clause(~net.successions[gate, None], ~is_lower)
        return passes


def inner_literal(net: Net, fact: Fact) -> Literal:
    """For a fact that names no rim, and so can be of a flat puzzle too."""
    _, says, value, places = fact
    a, b = places[0], places[-1]
    if says == HEADING:
        return net.goes(a, value) if a in net.used else FALSE
    if says == ENTERS:
        return net.model.any_of(move.taken for move in net.arrivals.get(a, ()) if move.other is None)
    if says == WORD:
        return net.visit_names.get(a, {}).get(value, FALSE)
    if says == BRANCH:
        on = net.model.any_of(net.branches.get(step, FALSE) for step in ((a, b), (b, a)))
    else:
        on = (
            net.used.get(a, FALSE)
            if says == ON
            else (net.arcs if says == GOES else net.edges).get((a, b), FALSE)
        )
    return on if value else ~on
