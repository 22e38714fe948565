"""Steps of the assembly: which rims can meet, going by the crossings that are known."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.reasoning.reasoner import Reasoner
from towerweave.reasoning.space import ModelSpace
from towerweave.solver.model import Model, Values
from towerweave.solver.search import Search
from towerweave.tower.model.facts import FLIPPED, GOES, PATH, POSITION, ROTATION, TOP, UNDER, Fact, rim_links
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import Tower
from towerweave.tower.solve.whole import Stacker

# What the path may do at a column of a rim, as bits.
_STAYS, _COMES, _LEAVES = 1, 2, 4
_ANY = _STAYS | _COMES | _LEAVES
_MARKS = {_STAYS: "closed", _COMES: "in", _LEAVES: "out", _COMES | _LEAVES: "crossed"}
_ACROSS = {ways: ways & _STAYS | (ways & _COMES) << 1 | (ways & _LEAVES) >> 1 for ways in range(_ANY + 1)}


class Side(NamedTuple):
    layer: str
    rim: Place  # TOP or BOTTOM, as the layer is written


class Meeting(NamedTuple):
    """One way for a rim to meet another."""

    own: Side
    other: Side
    is_below: bool  # whether the own layer is the lower one
    turn: int  # the other layer's rotation less the own one's

    @property
    def flips(self) -> tuple[bool, bool]:
        return (self.own.rim == TOP) != self.is_below, (self.other.rim == TOP) == self.is_below

    @property
    def under(self) -> Fact:
        lower, upper = (self.own, self.other)[:: 1 if self.is_below else -1]
        return Fact(lower.layer, UNDER, upper.layer)

    def column(self, own: int, around: int) -> int:
        """The other layer's column that an own one meets."""
        return _column(own, self.flips, self.turn) % around


@dataclass(frozen=True)
class Match:
    """What all the meetings that are left for one rim have in common."""

    side: Side
    meetings: Sequence[Meeting]
    facts: Sequence[Fact]
    is_whole: bool  # whether all the rim's crossings were known


class Orders:
    """The orders of the floors that the facts allow."""

    def __init__(self, tower: Tower, search: Search) -> None:
        model = Model(search.checkpoint)
        self._stacker = Stacker(model, tower.layers, tower.around)
        self._space, self._search = ModelSpace(model, self._stacker.literal, search), search
        self._pairs: dict[frozenset[Fact], set[Fact]] = {}

    def pairs(self, known: Collection[Fact]) -> set[Fact]:
        """Which layer may stand right under which."""
        given = frozenset(fact for fact in known if fact.says in (POSITION, UNDER))
        if given not in self._pairs:
            facts = (Fact(lower, UNDER, upper) for lower, upper in self._stacker.under)
            self._pairs[given] = {fact for fact in facts if self._reasoner([*given, fact]).solution()}
        return self._pairs[given]

    def forced(
        self, known: Collection[Fact], candidates: Sequence[Fact], never: Collection[Fact] = ()
    ) -> list[Fact]:
        """Of the candidates, if none of `never` holds. That lasts, so it suits only a fresh `Orders`."""
        self._space.solver.model.require(~self._stacker.literal(fact) for fact in never)
        return self._reasoner(sorted(fact for fact in known if fact.says in (POSITION, UNDER))).forced(
            candidates
        )

    def _reasoner(self, given: Sequence[Fact]) -> Reasoner[Fact, Values]:
        return Reasoner(self._space, given, self._search)


class Rims:
    """What is known of every rim at one moment."""

    def __init__(self, tower: Tower, known: Collection[Fact], pairs: Collection[Fact]) -> None:
        self._tower, self._pairs, self._around = tower, pairs, tower.around
        self._known = {fact for fact in known if not fact.places}
        self.ways: dict[Side, list[int]] = {}
        self.slots: dict[Side, dict[int, Place]] = {}
        for name, layer in tower.layers.items():
            for rim, slot in rim_links(layer):
                self.slots.setdefault(Side(name, rim), {})[slot[1]] = slot
                ways = self.ways.setdefault(Side(name, rim), [_STAYS] * tower.around)
                ways[slot[1]] = _ANY
                for allowed, fact in _sayings(Side(name, rim), slot).items():
                    ways[slot[1]] &= allowed if fact in known else _ANY
        self._meetings: dict[Side, list[Meeting]] = {}

    def is_whole(self, side: Side) -> bool:
        return all(ways == _STAYS or not ways & _STAYS for ways in self.ways[side])

    def crossed(self, side: Side) -> list[Place]:
        return [slot for column, slot in self.slots[side].items() if not self.ways[side][column] & _STAYS]

    def marks(self, side: Side) -> list[str]:
        """What is known at each column: "in", "out", "crossed", "closed" or nothing."""
        return [_MARKS.get(ways, "") for ways in self.ways[side]]

    def partners(self, side: Side) -> list[Side]:
        """The rims that it might meet, whatever their crossings."""
        return [
            other
            for other in self.ways
            if any(self._may_stand(Meeting(side, other, way, 0)) for way in (True, False))
        ]

    def fits_but_for_directions(self, side: Side, other: Side) -> bool:
        own, theirs = (tuple(ways | _ACROSS[ways] for ways in self.ways[each]) for each in (side, other))
        stands = filter(self._may_stand, (Meeting(side, other, way, 0) for way in (True, False)))
        return any(_fits(own, theirs, each.flips, each.is_below) for each in stands)

    def meetings(self, side: Side) -> list[Meeting]:
        if side not in self._meetings:
            stands = (Meeting(side, *each, 0) for each in product(self.ways, (True, False)))
            self._meetings[side] = [
                Meeting(*each[:3], turn)
                for each in stands
                if self._may_stand(each)
                for turn in self._turns(each)
            ]
        return self._meetings[side]

    def implied(self, meeting: Meeting) -> Iterator[Fact]:
        """The facts that hold if the rims meet this way."""
        yield meeting.under
        names = meeting.own.layer, meeting.other.layer
        yield from (Fact(name, FLIPPED, flip) for name, flip in zip(names, meeting.flips, strict=True))
        for name, other, turn in ((*names, meeting.turn), (*names[::-1], -meeting.turn)):
            if (rotation := self._rotations.get(name)) is not None:
                yield Fact(other, ROTATION, (rotation + turn) % self._around)
        for column, both in enumerate(self._fits(meeting)[meeting.turn]):
            sides = (
                (meeting.own, column, both),
                (meeting.other, meeting.column(column, self._around), _ACROSS[both]),
            )
            for side, at, ways in sides:
                sayings = _sayings(side, self.slots[side][at]) if at in self.slots[side] else {}
                yield from (fact for allowed, fact in sayings.items() if not ways & ~allowed)

    def match(
        self, side: Side, wanted: Collection[Fact], works: Callable[[Meeting], bool] = bool
    ) -> Match | None:
        """Those of the `wanted` facts that every meeting implies, of those that `works`."""
        left, meetings = list(wanted), []
        for meeting in self.meetings(side):
            implied = set(self.implied(meeting))
            if works(meeting):
                meetings.append(meeting)
                if not (left := [fact for fact in left if fact in implied]):
                    return None
        return Match(side, meetings, left, self.is_whole(side)) if meetings else None

    def _may_stand(self, meeting: Meeting) -> bool:
        flips = zip((meeting.own.layer, meeting.other.layer), meeting.flips, strict=True)
        return meeting.under in self._pairs and not any(
            Fact(name, FLIPPED, not flip) in self._known
            or (flip and (name in (GARDEN, DECK) or not self._tower.flips))
            for name, flip in flips
        )

    def _turns(self, meeting: Meeting) -> Collection[int]:
        own, other = (self._rotations.get(side.layer) for side in (meeting.own, meeting.other))
        turns = self._fits(meeting)
        return turns if own is None or other is None else turns.keys() & {(other - own) % self._around}

    def _fits(self, meeting: Meeting) -> Mapping[int, Sequence[int]]:
        return _fits(
            tuple(self.ways[meeting.own]), tuple(self.ways[meeting.other]), meeting.flips, meeting.is_below
        )

    @cached_property
    def _rotations(self) -> Mapping[str, int]:
        return known_rotations(self._known)


def known_rotations(known: Iterable[Fact]) -> dict[str, int]:
    """Of the layers whose turn a step has given."""
    return {GARDEN: 0} | {fact.layer: fact.value for fact in known if fact.says == ROTATION}


def _column(own: int, flips: tuple[bool, bool], turn: int) -> int:
    return ((-own if flips[0] else own) - turn) * (-1 if flips[1] else 1)


@lru_cache(maxsize=5_000)
def _sayings(side: Side, slot: Place) -> Mapping[int, Fact]:
    """The facts about a slot, by what each leaves the path to do there."""
    name, rim = side
    return {
        _STAYS: Fact(name, PATH, False, (rim, slot)),
        _COMES | _LEAVES: Fact(name, PATH, True, (rim, slot)),
        _COMES: Fact(name, GOES, True, (rim, slot)),
        _LEAVES: Fact(name, GOES, True, (slot, rim)),
    }


@lru_cache(maxsize=2_000)  # from one step to the next, most rims stay as they were
def _fits(
    own: tuple[int, ...], theirs: tuple[int, ...], flips: tuple[bool, bool], is_below: bool
) -> Mapping[int, Sequence[int]]:
    """For each turn in which two rims fit, what is left for each own column."""
    return {turn: both for turn in range(len(own)) if (both := _merged(own, theirs, flips, is_below, turn))}


def _merged(
    own: tuple[int, ...], theirs: tuple[int, ...], flips: tuple[bool, bool], is_below: bool, turn: int
) -> tuple[int, ...] | None:
    merged = []
    for column, ways in enumerate(own):
        if not (both := ways & _ACROSS[theirs[_column(column, flips, turn) % len(own)]]):
            return None
        merged.append(both)
    # The path climbs once more than it descends.
    climbs, descends = (_LEAVES, _COMES)[:: 1 if is_below else -1]
    balances = 1 << len(own)  # a bit for each sum so far, with 0 in the middle
    for both in merged:
        balances = (
            (balances if both & _STAYS else 0)
            | (balances << 1 if both & climbs else 0)
            | (balances >> 1 if both & descends else 0)
        )
    return tuple(merged) if balances >> len(own) + 1 & 1 else None
