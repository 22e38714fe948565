"""Which rims can meet, going by the crossings that are known and by the floors that are placed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.tower.model.board import Board, Side
from towerweave.tower.model.facts import POSITION, ROTATION, TOP, UNDER, Fact
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.spots import BROKEN

# What the path may do at one column of a rim, as bits.
STAYS, COMES, LEAVES = 1, 2, 4
ANY = STAYS | COMES | LEAVES
_ACROSS = [ways & STAYS | (ways & COMES) << 1 | (ways & LEAVES) >> 1 for ways in range(ANY + 1)]

Pattern = tuple[int, ...]


class Rim(NamedTuple):
    layer: str
    side: Place  # TOP or BOTTOM, as the layer is written


class Meeting(NamedTuple):
    """One way for a rim to meet another."""

    own: Rim
    other: Rim
    is_below: bool  # whether the own layer is the lower one
    turn: int  # the other layer's rotation less the own one's

    @property
    def flips(self) -> tuple[bool, bool]:
        return (self.own.side == TOP) != self.is_below, (self.other.side == TOP) == self.is_below

    @property
    def under(self) -> Fact:
        lower, upper = (self.own, self.other) if self.is_below else (self.other, self.own)
        return Fact(lower.layer, UNDER, upper.layer)

    def columns(self, around: int) -> tuple[int, ...]:
        """The other layer's column that each own one meets."""
        return _columns(self.flips, self.turn, around)

    def reversed(self, around: int) -> Meeting:
        return Meeting(self.other, self.own, not self.is_below, -self.turn % around)


class Order:
    """What is known of the floors' order and rotations."""

    def __init__(self, floors: Collection[str], facts: Iterable[Fact]) -> None:
        self._floors, facts = floors, list(facts)
        self._above = {fact.layer: fact.value for fact in facts if fact.says == UNDER}
        self._below = {upper: lower for lower, upper in self._above.items()}
        self._positions = {GARDEN: 0, DECK: len(floors) + 1}
        self._positions |= {fact.layer: fact.value for fact in facts if fact.says == POSITION}
        self.rotations = {GARDEN: 0} | {fact.layer: fact.value for fact in facts if fact.says == ROTATION}
        while self._place_one():
            pass
        self.neighbours = cache(self._neighbours)

    @cached_property
    def facts(self) -> set[Fact]:
        """With those that go without saying."""
        return {
            *(Fact(name, UNDER, upper) for name, upper in self._above.items()),
            *(
                Fact(name, POSITION, self._positions[name])
                for name in self._floors
                if name in self._positions
            ),
            *(Fact(name, ROTATION, turn) for name, turn in self.rotations.items() if name != GARDEN),
        }

    def _neighbours(self, name: str, is_below: bool) -> list[str]:
        """The layers that may stand right over this one, or right under it."""
        known, taken = (self._above, self._below) if is_below else (self._below, self._above)
        if name in known or name == (DECK if is_below else GARDEN):
            return [known[name]] if name in known else []
        own = self._pile(name)
        others = (
            each
            for each in (*self._floors, DECK if is_below else GARDEN)
            if each not in taken and each not in own
        )
        return [
            each
            for each in others
            if self._places(own + self._pile(each) if is_below else self._pile(each) + own)
        ]

    def _pile(self, name: str) -> list[str]:
        """The layers that are known to stand together with this one, from the lowest."""
        while name in self._below:
            name = self._below[name]
        pile = [name]
        while pile[-1] in self._above:
            pile.append(self._above[pile[-1]])
        return pile

    def _places(self, pile: list[str]) -> list[int]:
        """Where its lowest layer could stand."""
        taken = {position for name, position in self._positions.items() if name not in pile}
        return [
            lowest
            for lowest in range(len(self._floors) + 3 - len(pile))
            if all(
                self._positions.get(name, at) == at and at not in taken
                for at, name in enumerate(pile, lowest)
            )
        ]

    def _place_one(self) -> bool:
        at = {position: name for name, position in self._positions.items()}
        for position, name in at.items():
            if position + 1 in at:
                self._above[name], self._below[at[position + 1]] = at[position + 1], name
        for pile in (self._pile(name) for name in self._floors if name not in self._positions):
            if len(places := self._places(pile)) == 1:
                self._positions |= {name: position for position, name in enumerate(pile, places[0])}
                return True
        return False


class Rims:
    """All rims at one moment."""

    def __init__(
        self,
        boards: Mapping[str, Board],
        known: Mapping[str, int],
        order: Order,
        left: Mapping[Rim, frozenset[Meeting]],
    ) -> None:
        """`left` has the meetings that earlier steps have left to some rims."""
        self.boards, self.known, self.order, self._left = boards, known, order, left
        self.around = boards[GARDEN].layer.around
        self.patterns = {
            Rim(name, side): pattern_of(gates, known[name], self.around)
            for name, board in boards.items()
            for side, gates in board.gates.items()
        }
        self._meetings: dict[Rim, list[Meeting]] = {}
        self._joined_columns = cache(self._find_joined_columns)
        self._joined = {rim for rim, each in left.items() if len(each) < 3 and len(self.layings(each)) == 1}

    def gates(self, rim: Rim) -> Mapping[int, Side]:
        return self.boards[rim.layer].gates[rim.side]

    def is_whole(self, rim: Rim) -> bool:
        return all(ways == STAYS or not ways & STAYS for ways in self.patterns[rim])

    def crossings(self, rim: Rim) -> list[int]:
        return [column for column, ways in enumerate(self.patterns[rim]) if not ways & STAYS]

    def is_joined(self, rim: Rim) -> bool:
        """Whether an earlier step has found what it meets."""
        return rim in self._joined

    def layings(self, meetings: Iterable[Meeting]) -> dict[tuple[Rim, tuple[int, ...]], list[Meeting]]:
        """Two floors that are laid together can still be stood up either way, and that is one laying."""
        found: dict[tuple[Rim, tuple[int, ...]], list[Meeting]] = {}
        for meeting in sorted(meetings):
            found.setdefault((meeting.other, meeting.columns(self.around)), []).append(meeting)
        return found

    def stands(self, rim: Rim) -> Iterator[Meeting]:
        """With each rim that it might meet whatever the crossings are, at turn 0."""
        for is_below in True, False:
            for name in self.order.neighbours(rim.layer, is_below):
                for side in self.boards[name].gates:
                    meeting = Meeting(rim, other := Rim(name, side), is_below, 0)
                    is_free = other not in self._left or any(each.other == rim for each in self._left[other])
                    if is_free and not any(
                        self.known[each] & self._way_up(each, not flip)
                        for each, flip in zip((rim.layer, name), meeting.flips, strict=True)
                    ):
                        yield meeting

    def meetings(self, rim: Rim) -> list[Meeting]:
        if rim not in self._meetings:
            self._meetings[rim] = list(self.each_meeting(rim))
        return self._meetings[rim]

    def each_meeting(self, rim: Rim) -> Iterator[Meeting]:
        fitting = (
            Meeting(rim, each.other, each.is_below, turn)
            for each in self.stands(rim)
            for turn in self._fits(each)
        )
        return filter(self._is_left, fitting)

    def fits_at_some_turn(self, stand: Meeting) -> bool:
        return bool(self._fits(stand))

    def fits_but_for_directions(self, stand: Meeting) -> bool:
        own, theirs = (tuple(ways | _ACROSS[ways] for ways in self.patterns[rim]) for rim in stand[:2])
        return bool(_fits(own, theirs, stand.flips, stand.is_below))

    def implied(self, meeting: Meeting) -> tuple[set[Fact], dict[str, int]]:
        """What holds if the rims meet this way: facts of the order, and each layer's bits."""
        facts, (own, other) = {meeting.under}, (meeting.own, meeting.other)
        for one, two, turn in (own, other, meeting.turn), (other, own, -meeting.turn):
            if (rotation := self.order.rotations.get(one.layer)) is not None and two.layer != GARDEN:
                facts.add(Fact(two.layer, ROTATION, (rotation + turn) % self.around))
        bits = {
            rim.layer: self._way_up(rim.layer, flip)
            for rim, flip in zip((own, other), meeting.flips, strict=True)
        }
        gates, their_gates, merged = self.gates(own), self.gates(other), self._fits(meeting)[meeting.turn]
        for column, theirs in enumerate(meeting.columns(self.around)):
            if (ways := merged[column]) != ANY:
                bits[own.layer] |= _bits(gates.get(column), ways)
                bits[other.layer] |= _bits(their_gates.get(theirs), _ACROSS[ways])
        return facts, bits

    def returns(self, meeting: Meeting) -> int:
        """For the own layer: the gates that the other layer's drawn lines join."""
        board, gates, bits = self.boards[meeting.own.layer], self.gates(meeting.own), 0
        columns = meeting.columns(self.around)
        for ends in self._joined_columns(meeting.other):
            one, two = (gates.get(columns.index(each)) for each in ends)
            if one and two:
                bits |= board.returning(*sorted((one, two), key=lambda side: side.line))
        return bits

    def _find_joined_columns(self, rim: Rim) -> list[tuple[int, int]]:
        columns = {side: column for column, side in self.gates(rim).items()}
        stretches = self.boards[rim.layer].stretches(self.known[rim.layer])
        ends = ((each[0], each[-1]) for each in stretches if each[1:])
        return [(columns[one], columns[two]) for one, two in ends if one in columns and two in columns]

    def _way_up(self, name: str, is_flipped: bool) -> int:
        return self.boards[name].flipped if is_flipped else self.boards[name].upright

    def _is_left(self, meeting: Meeting) -> bool:
        own, other = (
            self.order.rotations.get(meeting.own.layer),
            self.order.rotations.get(meeting.other.layer),
        )
        if own is not None and other is not None and meeting.turn != (other - own) % self.around:
            return False
        if meeting.own in self._left and meeting not in self._left[meeting.own]:
            return False
        return meeting.other not in self._left or meeting.reversed(self.around) in self._left[meeting.other]

    def _fits(self, meeting: Meeting) -> Mapping[int, Pattern]:
        return _fits(
            self.patterns[meeting.own], self.patterns[meeting.other], meeting.flips, meeting.is_below
        )


def pattern_of(gates: Mapping[int, Side], known: int, around: int) -> Pattern:
    def ways(side: Side | None) -> int:
        if side is None or known & side.cross:
            return STAYS
        return (
            COMES
            if known & side.into
            else LEAVES
            if known & side.out
            else COMES | LEAVES
            if known & side.line
            else ANY
        )

    return tuple(ways(gates.get(column)) for column in range(around))


def across(pattern: Pattern) -> Pattern:
    """As the layer on the other side has it."""
    return tuple([_ACROSS[ways] for ways in pattern])


def laid_against(gates: Mapping[int, Side], pattern: Pattern, turn: int, is_turned_over: bool) -> int:
    """What another rim's pattern would say of these gates. `BROKEN` if a crossing meets a blocked cell."""
    bits = 0
    for column, ways in enumerate(pattern):
        side = gates.get((turn - column if is_turned_over else turn + column) % len(pattern))
        bits |= _bits(side, _ACROSS[ways]) if side or ways & STAYS else BROKEN
    return bits


def _bits(side: Side | None, ways: int) -> int:
    if side is None or (ways & STAYS and ways != STAYS):
        return 0
    return side.cross if ways == STAYS else side.line | {COMES: side.into, LEAVES: side.out}.get(ways, 0)


@lru_cache(maxsize=1000)
def _columns(flips: tuple[bool, bool], turn: int, around: int) -> tuple[int, ...]:
    return tuple(
        ((-own if flips[0] else own) - turn) * (-1 if flips[1] else 1) % around for own in range(around)
    )


@lru_cache(maxsize=5000)  # from one step to the next, most rims stay as they were
def _fits(own: Pattern, theirs: Pattern, flips: tuple[bool, bool], is_below: bool) -> Mapping[int, Pattern]:
    """For each turn in which two rims fit, what is left for each own column."""
    fits = {}
    theirs = across(theirs)
    for turn in range(len(own)):
        merged = tuple(
            [ways & theirs[column] for ways, column in zip(own, _columns(flips, turn, len(own)), strict=True)]
        )
        if 0 not in merged and _can_climb(merged, is_below):
            fits[turn] = merged
    return fits


def _can_climb(pattern: Pattern, is_below: bool) -> bool:
    """The path climbs over a rim once more than it descends."""
    climbs, descends = (LEAVES, COMES) if is_below else (COMES, LEAVES)
    sums = 1 << len(pattern)  # a bit for each sum so far, with 0 in the middle
    for ways in pattern:
        sums = (
            (sums if ways & STAYS else 0)
            | (sums << 1 if ways & climbs else 0)
            | (sums >> 1 if ways & descends else 0)
        )
    return bool(sums >> len(pattern) + 1 & 1)
