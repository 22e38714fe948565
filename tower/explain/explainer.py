"""Chooses the next step towards a tower's answer: always one of the lowest level that it finds."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from towerweave.geometry.places import Place
from towerweave.reasoning.steps.deducer import Deducer
from towerweave.reasoning.steps.known import TRIAL, Deduction
from towerweave.solver.model import Model
from towerweave.solver.reasons import Reason, Reasons
from towerweave.solver.search import Search
from towerweave.tower.explain.joint_steps import Match, Meeting, Orders, Rims, Side
from towerweave.tower.explain.layer_steps import layer_deducer
from towerweave.tower.explain.move import HIGHEST, Move, move_of
from towerweave.tower.model.facts import (
    BRANCH,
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
from towerweave.tower.model.layer import Clue, Pin
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.solve.layer_net import LayerNet

_MEETING_WORK = 0.2  # for trying one layer against one rim


class Explainer:
    """Up to level 4, its steps hold even if the tower has other solutions than `answer`."""

    def __init__(
        self,
        tower: Tower,
        answer: TowerAnswer,
        search: Search,
        known: Iterable[Fact] = (),
        is_quick: bool = False,
        hidden: Collection[Clue] = (),
    ) -> None:
        """If it `is_quick`, it takes any step of a level, and not the simplest. It uses no `hidden` clue."""
        self.tower, self._search, self._orders = tower, search, Orders(tower, search)
        self._open = dict.fromkeys(facts_of(tower, answer))
        self.known: dict[Fact, None] = {}
        self._nets: dict[str, LayerNet] = {}
        self._deducers: dict[str, Deducer[Fact]] = {}
        self._rims: Rims | None = None
        self._no_match: set[Side] = set()  # since the rims last changed
        self._returns: dict[tuple[str, Reason], Meeting] = {}
        self._is_order_new = True
        self._stacked: set[str] = set()  # the layers of which a neighbour is known
        for name, layer in tower.layers.items():
            model = Model(search.checkpoint)
            reasons = Reasons(model, layer.rule.removable(layer), are_named=True)
            net = self._nets[name] = LayerNet(model, replace(layer, pin=Pin()), tower.flips, reasons)
            truth = self.open_facts(name)
            self._deducers[name] = layer_deducer(layer, net.net, net.literal, truth, search, is_quick, hidden)
        upright = (Fact(floor.name, FLIPPED, False) for floor in tower.floors if not tower.flips)
        self._learn([*pin_facts({name: layer.pin for name, layer in tower.layers.items()}), *upright, *known])

    def reveal(self, clues: Collection[Clue]) -> None:
        for deducer in self._deducers.values():
            deducer.reveal(clues)

    @property
    def is_done(self) -> bool:
        return not self._open

    @property
    def progress(self) -> float:
        return len(self.known) / (len(self.known) + len(self._open))

    def open_facts(self, layer: str) -> list[Fact]:
        return [fact for fact in self._open if fact.layer == layer]

    def next(self, max_level: int = HIGHEST, has_cases: bool = True, tells: bool = False) -> Move | None:
        """Takes a step. None if it is done, or stuck. Without `has_cases`, it is quicker, and stuck sooner.

        If it `tells`, a step within a layer comes with its argument. That changes no step.
        """
        move = None if self.is_done else next(filter(None, self._moves(max_level, has_cases)), None)
        if move is None:
            return None
        if tells:
            move = replace(move, pencilled={name: each.pencilled for name, each in self._deducers.items()})
        if tells and move.deduction:
            move = replace(move, argument=self._deducers[move.layers[0]].argument(move.deduction))
        return self.take(move)

    def take(self, move: Move) -> Move:
        """Learns a step's facts, and adds what follows from them with no thought."""
        self._learn([*move.facts, *move.continued])
        continuation: list[Deduction[Fact]] = []
        for name in dict.fromkeys(fact.layer for fact in (*move.facts, *move.continued)):
            self._deducers = {name: self._deducers[name], **self._deducers}  # so that it stays on this layer
            continuation += self._deducers[name].continuation()
        self._learn(fact for each in continuation for fact in each.facts)
        self._learn(ordered := self._ordered())
        return replace(
            move, continuation=[*move.continuation, *continuation], ordered=[*move.ordered, *ordered]
        )

    def _moves(self, max_level: int, has_cases: bool) -> Iterator[Move | None]:
        deducers = self._deducers
        tried = deducers.items() if has_cases else ()
        yield from (self._in_layer(name, each.plain(1)) for name, each in deducers.items())
        if max_level > 1 and (facts := self._ordered()):
            yield Move(2, list(dict.fromkeys(fact.layer for fact in facts)), facts)
        for level in range(2, min(max_level, 3) + 1):
            lineless = []  # with no clue, they show only directions, which a joint may show with less thought
            plain = (self._in_layer(name, each.plain(level)) for name, each in deducers.items())
            for move in filter(None, plain):
                if any(fact.says in (PATH, BRANCH) for fact in move.facts) or move.clues:
                    yield move
                lineless.append(move)
            yield self._at_joint(level)
            yield from lineless
            if level == 2:
                yield from (self._in_layer(name, deducers[name].plain(2)) for name in self._tell_returns())
            yield from (self._in_layer(name, each.by_cases(level)) for name, each in tried)
        if max_level >= 3:
            yield from (self._in_layer(name, each.by_cases(3)) for name, each in tried if each.sweep())
            yield self._by_elimination()
        if max_level >= TRIAL:
            by_size = sorted(deducers, key=lambda name: len(deducers[name].open))
            yield from (self._in_layer(name, deducers[name].by_cases(TRIAL)) for name in by_size)
            yield self._at_joint_by_trial(max_level)
        if max_level >= HIGHEST:
            yield self._by_whole_trial()

    def _in_layer(self, name: str, found: Deduction[Fact] | None) -> Move | None:
        if found is None:
            return None
        returns = (self._returns.get((name, reason)) for reason in found.reasons)
        if not (meetings := list(dict.fromkeys(filter(None, returns)))):
            return move_of(name, found)
        layers = [name, *(each.other.layer for each in meetings)]
        return replace(move_of(name, found), layers=layers, neighbours=meetings, rims=self.rims)

    def _ordered(self) -> list[Fact]:
        is_new, self._is_order_new = self._is_order_new, False
        wanted = [fact for fact in self._open if fact.says in (POSITION, UNDER)] if is_new else []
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
        rims, wanted, moves = self.rims, self._wanted(), list[Move]()
        for side in sorted(rims.ways, key=lambda side: not rims.is_whole(side)) if wanted else ():
            is_whole, is_settled = rims.is_whole(side), self._is_settled(side)
            if side in self._no_match or not (level > 2 or is_whole or is_settled):
                continue
            if not (match := rims.match(side, wanted)):
                self._no_match.add(side)
            elif (
                is_plain := is_whole or (is_settled and all(fact.places for fact in match.facts))
            ) or level > 2:
                moves.append(self._matched(2 if is_plain else 3, match))
                if len(match.meetings) == 1:
                    return moves[-1]
        return moves[0] if moves else None

    def _is_settled(self, side: Side) -> bool:
        meetings = self.rims.meetings(side) if side.layer in self._stacked else ()
        return len(meetings) == 1 and meetings[0].under in self.known

    def _matched(self, level: int, match: Match, reasons: Collection[tuple[str, Reason]] = ()) -> Move:
        side, crossings = match.side, self.rims.crossed(match.side)
        tried = list(dict.fromkeys(name for name, _ in reasons))
        layers = dict.fromkeys([side.layer, *(each.other.layer for each in match.meetings), *tried])
        cells = [(side.layer, slot) for slot in crossings]
        clues = clues_in(dict.fromkeys(reason.clue for _, reason in reasons))
        return Move(
            level,
            list(layers),
            match.facts,
            cells,
            clues,
            match=match,
            rims=self.rims,
            crossings=crossings,
            tried=tried,
        )

    def _by_elimination(self) -> Move | None:
        """Of the orders, only some let every rim meet the next."""
        wanted = [fact for fact in self._open if fact.says in (POSITION, UNDER)]
        can_meet = (
            {each.under for side in self.rims.ways for each in self.rims.meetings(side)} if wanted else set()
        )
        never = sorted(self._orders.pairs(self.known) - can_meet)
        facts = wanted and never and Orders(self.tower, self._search).forced(self.known, wanted, never)
        return Move(3, list(self.tower.layers), facts, rims=self.rims) if facts else None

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
        told: dict[str, None] = {}
        for side in self.rims.ways:
            deducer, names = self._deducers[side.layer], self.tower.layers[side.layer].place_name
            if not deducer.open or not self._is_settled(side):
                continue
            (meeting,) = self.rims.meetings(side)
            own = {meeting.column(c, self.tower.around): slot for c, slot in self.rims.slots[side].items()}
            for ends in self._drawn_returns(meeting.other):
                a, b = sorted(own[column] for _, column in ends)
                values = ("a", names(a)), ("b", names(b)), ("layer", meeting.other.layer)
                reason = Reason(
                    "a drawn line on {layer} joins this layer's {a} and {b}", (), None, 2, values, ()
                )
                if (side.layer, reason) not in self._returns:
                    self._returns[side.layer, reason], told[side.layer] = meeting, None
                    with deducer.model.only_if(switch := deducer.model.new_bool()):
                        self._nets[side.layer].lead_back([(side.rim, a, b), (side.rim, b, a)])
                    deducer.use({reason: switch})
        return list(told)

    def _drawn_returns(self, side: Side) -> Iterator[tuple[Place, Place]]:
        """The slots of a rim that a drawn line joins."""
        layer, net = self.tower.layers[side.layer], self._nets[side.layer].net
        beside: dict[object, list[object]] = {}
        for a, b, _ in net.lane_edges():
            if Fact(layer.name, PATH, True, (a[0], b[0])) in self.known:
                beside.setdefault(a, []).append(b)
                beside.setdefault(b, []).append(a)
        gates = {slot: self._nets[side.layer].gate(side.rim, slot) for slot in self.rims.crossed(side)}
        lanes = {slot: net.lane(gate.place, gate.inward) for slot, gate in gates.items() if gate}
        for first, second in combinations(lanes, 2):
            line: list[object] = [lanes[first]]
            while ahead := [lane for lane in beside.get(line[-1], ()) if lane not in line]:
                line.append(ahead[0])
            if line[-1] == lanes[second]:
                yield first, second

    def _learn(self, facts: Iterable[Fact]) -> None:
        new = [fact for fact in dict.fromkeys(facts) if fact in self._open]
        for fact in new:
            self._open.pop(fact, None)
            self.known[fact] = None
        for deducer in self._deducers.values():
            deducer.learn(new)
        if any(not fact.places or not RIM_NAMES.keys().isdisjoint(fact.places) for fact in new):
            self._rims, self._no_match = None, set()
        self._stacked.update(name for fact in new if fact.says == UNDER for name in (fact.layer, fact.value))
        self._is_order_new |= any(fact.says in (POSITION, UNDER) for fact in new)
