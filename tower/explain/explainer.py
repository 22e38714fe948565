"""Chooses the next step towards a tower's answer: always one of the lowest level that it finds."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from towerweave.geometry.places import Place, place_name
from towerweave.reasoning.steps import TRIAL, Deducer, Deduction
from towerweave.solver.model import Model
from towerweave.solver.reasons import Reason, Reasons
from towerweave.solver.search import Search
from towerweave.tower.explain.joint_steps import Match, Meeting, Orders, Rims, Side
from towerweave.tower.explain.layer_steps import layer_deducer
from towerweave.tower.facts import (
    FLIPPED,
    PATH,
    POSITION,
    RIM_NAMES,
    UNDER,
    Fact,
    clues_in,
    facts_of,
    pin_facts,
)
from towerweave.tower.layer import Clue, Layer, Pin
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.layer_net import LayerNet

HIGHEST = 5
_MEETING_WORK = 0.2  # for trying one layer against one rim


@dataclass(frozen=True)
class Move:
    """One step, as data. It has a `deduction` within a layer, or a `match` of rims, or neither."""

    level: int
    layers: Sequence[str]
    facts: Sequence[Fact]  # what it shows
    cells: Sequence[tuple[str, Place]] = ()
    clues: Sequence[Clue] = ()
    deduction: Deduction[Fact] | None = None
    match: Match | None = None
    crossings: Sequence[Place] = ()  # of the match's rim, as far as they were known
    tried: Sequence[str] = ()  # the layers that the match had to try
    continued: Sequence[Fact] = ()  # what then follows cell by cell, with no clue


def move_of(layer: str, found: Deduction[Fact], continued: Sequence[Fact] = ()) -> Move:
    cells = [(layer, cell) for cell in found.cells]
    return Move(found.level, [layer], found.facts, cells, clues_in(found.clues), found, continued=continued)


class Explainer:
    """Up to level 4, its steps hold even if the tower has other solutions than `answer`."""

    def __init__(
        self,
        tower: Tower,
        answer: TowerAnswer,
        search: Search,
        known: Iterable[Fact] = (),
        tells: bool = False,
    ) -> None:
        """If it `tells`, a step within a layer comes with its argument as a chain, where it has one."""
        self._search, self._tells, self._orders = search, tells, Orders(tower, search)
        self._open = dict.fromkeys(facts_of(tower, answer))
        self.known: dict[Fact, None] = {}
        self._nets: dict[str, LayerNet] = {}
        self._deducers: dict[str, Deducer[Fact]] = {}
        self._rims: Rims | None = None
        self._no_match: dict[Side, int] = {}
        self._returns: dict[tuple[Side, Place, Place], str] = {}  # each with the line that leads back
        self._rim_facts = 0
        self.edit(tower)
        upright = (Fact(floor.name, FLIPPED, False) for floor in tower.floors if not tower.flips)
        self._learn([*pin_facts({name: layer.pin for name, layer in tower.layers.items()}), *upright, *known])

    def edit(self, tower: Tower) -> None:
        """Goes on with a tower that has more clues, or more blocked cells, and the same answer."""
        self.tower, self._rims, self._no_match = tower, None, {}
        for name, layer in tower.layers.items():
            if name not in self._nets or self._nets[name].layer != replace(layer, pin=Pin()):
                self._open = {f: None for f in self._open if f.layer != name or not _is_blocked(layer, f)}
                self._returns = {each: by for each, by in self._returns.items() if each[0].layer != name}
                model = Model(self._search.checkpoint)
                reasons = Reasons(model, layer.rule.removable(layer), are_named=True)
                net = self._nets[name] = LayerNet(model, replace(layer, pin=Pin()), tower.flips, reasons)
                truth = [fact for fact in (*self._open, *self.known) if fact.layer == name]
                self._deducers[name] = layer_deducer(
                    layer, net.net, net.literal, truth, self._search, not self._tells
                )
                self._deducers[name].learn(self.known)

    @property
    def is_done(self) -> bool:
        return not self._open

    def open_facts(self, layer: str) -> list[Fact]:
        return [fact for fact in self._open if fact.layer == layer]

    def next(self, max_level: int = HIGHEST) -> Move | None:
        """Takes a step. None if it is done, or stuck at this level."""
        move = None if self.is_done else next(filter(None, self._moves(max_level)), None)
        if move is None:
            return None
        self._learn(move.facts)
        continued = self._ordered()
        for name in dict.fromkeys(fact.layer for fact in move.facts):
            self._deducers = {name: self._deducers[name], **self._deducers}  # so that it stays on this layer
            continued += (fact for each in self._deducers[name].continuation() for fact in each.facts)
        self._learn(continued)
        self._learn(ordered := self._ordered())
        return replace(move, continued=list(dict.fromkeys([*continued, *ordered])))

    def _moves(self, max_level: int) -> Iterator[Move | None]:
        yield from (self._in_layer(name, 1) for name in self._deducers)
        if max_level > 1 and (facts := self._ordered()):
            yield Move(2, list(dict.fromkeys(fact.layer for fact in facts)), facts)
        for is_last in (False, True):
            for level in range(2, min(max_level, 3) + 1):
                yield from (self._in_layer(name, level) for name in self._deducers)
                yield self._at_joint(level)
                if level == 2:
                    yield from (self._in_layer(name, level) for name in self._tell_returns())
            if is_last or not [each for each in self._deducers.values() if each.sweep()]:
                break
        if max_level >= 3:
            yield self._by_elimination()
        if max_level >= TRIAL:
            by_size = sorted(self._deducers, key=lambda name: len(self._deducers[name].open))
            yield from (self._in_layer(name, TRIAL) for name in by_size)
            yield self._at_joint_by_trial(max_level)
        if max_level >= HIGHEST:
            yield self._by_whole_trial()

    def _in_layer(self, name: str, level: int) -> Move | None:
        deducer = self._deducers[name]
        found = deducer.find(level) if deducer.open else None
        if found is None:
            return None
        found = deducer.told(found) if self._tells and 1 < found.level < TRIAL else found
        return move_of(name, found)

    def _ordered(self) -> list[Fact]:
        wanted = [fact for fact in self._open if fact.says in (POSITION, UNDER)]
        return self._orders.forced(self.known, wanted) if wanted else []

    @property
    def rims(self) -> Rims:
        if self._rims is None:
            self._rims = Rims(self.tower, self.known, self._orders.pairs(self.known))
        return self._rims

    def _wanted(self) -> list[Fact]:
        return [
            fact for fact in self._open if not fact.places or not RIM_NAMES.keys().isdisjoint(fact.places)
        ]

    def _at_joint(self, level: int) -> Move | None:
        """Level 2 takes a rim whose crossings are all known, or carries crossings over a settled joint."""
        rims, wanted = self.rims, self._wanted()
        for side in sorted(rims.ways, key=lambda side: not rims.is_whole(side)) if wanted else ():
            is_whole, is_settled = rims.is_whole(side), self._is_settled(side)
            if self._no_match.get(side) == self._rim_facts or not (level > 2 or is_whole or is_settled):
                continue
            if not (match := rims.match(side, wanted)):
                self._no_match[side] = self._rim_facts
            elif is_whole or (is_settled and all(fact.places for fact in match.facts)):
                return self._matched(2, match)
            elif level > 2:
                return self._matched(3, match)
        return None

    def _is_settled(self, side: Side) -> bool:
        meetings = (
            self.rims.meetings(side)
            if any(f.says == UNDER and side.layer in (f.layer, f.value) for f in self.known)
            else ()
        )
        return len(meetings) == 1 and meetings[0].under in self.known

    def _matched(self, level: int, match: Match, reasons: Collection[tuple[str, Reason]] = ()) -> Move:
        side, crossings = match.side, self.rims.crossed(match.side)
        tried = list(dict.fromkeys(name for name, _ in reasons))
        layers = dict.fromkeys([side.layer, *(each.other.layer for each in match.meetings), *tried])
        cells = [(side.layer, slot) for slot in crossings]
        clues = clues_in(dict.fromkeys(reason.clue for _, reason in reasons))
        return Move(level, list(layers), match.facts, cells, clues, None, match, crossings, tried)

    def _by_elimination(self) -> Move | None:
        """Of the orders, only some let every rim meet the next."""
        wanted = [fact for fact in self._open if fact.says in (POSITION, UNDER)]
        can_meet = (
            {each.under for side in self.rims.ways for each in self.rims.meetings(side)} if wanted else set()
        )
        never = sorted(self._orders.pairs(self.known) - can_meet)
        facts = wanted and never and Orders(self.tower, self._search).forced(self.known, wanted, never)
        return Move(3, list(self.tower.layers), facts) if facts else None

    def _at_joint_by_trial(self, max_level: int) -> Move | None:
        """Tries each layer that might meet a rim, in each way, against its own rule."""
        rims, wanted = self.rims, self._wanted()
        reasons: dict[tuple[str, Reason], None] = {}

        def works(meeting: Meeting) -> bool:
            implied = [fact for fact in rims.implied(meeting) if fact.is_local and fact not in self.known]
            for name in (meeting.other.layer, meeting.own.layer):
                literals = [self._nets[name].literal(fact) for fact in implied if fact.layer == name]
                if literals and (against := self._deducers[name].allows(literals, _MEETING_WORK)) is not None:
                    reasons.update(dict.fromkeys((name, reason) for reason in against))
                    return False
            return True

        for side in sorted(rims.ways, key=lambda side: len(rims.meetings(side))) if wanted else ():
            reasons.clear()
            if rims.crossed(side) and (match := rims.match(side, wanted, works)):
                move = self._matched(TRIAL, match, reasons)
                if (level := TRIAL + (len(move.tried) > 1)) <= max_level:
                    return replace(move, level=level)
        return None

    def _by_whole_trial(self) -> Move:
        """As the answer is the only one, anything else fails. It takes the lowest joint that is open."""
        lower = next((fact for fact in self._open if fact.says == UNDER), None)
        name = lower.value if lower else next(iter(self._open)).layer
        own = self.open_facts(name)
        facts = [fact for fact in own if not fact.places and fact.says != UNDER] + [lower] * bool(lower)
        lines = [fact for fact in own if fact.says == PATH and fact.value]
        clues = [clue for layer in self.tower.layers.values() for clue in layer.rule.removable(layer)]
        layers = [name, *(other for other in self.tower.layers if other != name)]
        chosen = [fact for fact in facts if fact] or (lines or own)[:1]
        cells = [(name, place) for place in chosen[0].places if place not in RIM_NAMES]
        return Move(HIGHEST, layers, chosen, cells, clues)

    def _tell_returns(self) -> list[str]:
        """Tells each layer where a neighbour's drawn line leads back to it. Returns those that it told."""
        told = []
        for side in self.rims.ways:
            if self._deducers[side.layer].open and self._is_settled(side):
                (meeting,) = self.rims.meetings(side)
                own = {
                    meeting.column(c, self.tower.around): slot for c, slot in self.rims.slots[side].items()
                }
                for a, b in self._drawn_returns(meeting.other):
                    if (found := (side, own[a[1]], own[b[1]])) not in self._returns:
                        self._returns[found] = f"{meeting.other.layer} {place_name(a)} ↔ {place_name(b)}"
                        told.append(side.layer)
        for name in dict.fromkeys(told):
            pairs = [(side.rim, a, b) for side, a, b in sorted(self._returns) if side.layer == name]
            ends = ", ".join(
                f"{place_name(a)} ↔ {place_name(b)} ({by})"
                for (side, a, b), by in self._returns.items()
                if side.layer == name and a < b
            )
            wording = (
                "a neighbour's known crossings fit in just one turn, and then its drawn line joins {ends}: "
                "where the path leaves at one of those, it comes back at the other"
            )
            reason = Reason(wording, (), None, 2, (("ends", ends),), ())
            switch = self._deducers[name].model.new_bool()
            with self._deducers[name].model.only_if(switch):
                self._nets[name].lead_back(pairs)
            self._deducers[name].add_reason(reason, switch)
        return list(dict.fromkeys(told))

    def _drawn_returns(self, side: Side) -> Iterator[tuple[Place, Place]]:
        """The slots of a rim that a drawn line joins, each pair both ways round."""
        layer, net = self.tower.layers[side.layer], self._nets[side.layer].net
        beside: dict[object, list[object]] = {}
        for a, b, _ in net.lane_edges():
            if Fact(layer.name, PATH, True, (a[0], b[0])) in self.known:
                beside.setdefault(a, []).append(b)
                beside.setdefault(b, []).append(a)
        gates = {slot: self._nets[side.layer].gate(side.rim, slot) for slot in self.rims.crossed(side)}
        lanes = {slot: net.lane(gate.place, gate.inward) for slot, gate in gates.items() if gate}
        for first, second in permutations(lanes, 2):
            line: list[object] = [lanes[first]]
            while ahead := [lane for lane in beside.get(line[-1], ()) if lane not in line]:
                line.append(ahead[0])
            if line[-1] == lanes[second]:
                yield first, second

    def _learn(self, facts: Iterable[Fact]) -> None:
        new = [fact for fact in facts if fact in self._open]
        for fact in new:
            self._open.pop(fact, None)
            self.known[fact] = None
        for deducer in self._deducers.values():
            deducer.learn(new)
        if any(not fact.places or not RIM_NAMES.keys().isdisjoint(fact.places) for fact in new):
            self._rims, self._rim_facts = None, self._rim_facts + 1


def _is_blocked(layer: Layer, fact: Fact) -> bool:
    return bool(layer.blocked) and any(
        place not in RIM_NAMES and layer.surface.cell_of(place) in layer.blocked for place in fact.places
    )
