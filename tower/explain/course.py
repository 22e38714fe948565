"""The course of a solve: which technique is used where, from the empty parts to the answer."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from towerweave.tower.explain import joints
from towerweave.tower.explain.engine import TRIAL, Trial, forced_alone
from towerweave.tower.explain.joints import Match
from towerweave.tower.explain.rims import Meeting, Order, Rim, Rims
from towerweave.tower.explain.suppositions import LONG, Supposer, best_supposition
from towerweave.tower.explain.worker import Use, Worker
from towerweave.tower.model.board import each_bit, opposite
from towerweave.tower.model.facts import BRANCH, FLIPPED, PATH, POSITION, ROTATION, UNDER, WORD, Fact
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.spots import BROKEN, SOME, PathTechnique, Sight, Spot
from towerweave.tower.rules.toolkit.path_techniques import ONWARD

WHOLE_TRIAL = PathTechnique("", 5, 1800, "", "")
HIGHEST = WHOLE_TRIAL.level


class Stroke(NamedTuple):
    """A use of a technique on one layer."""

    layer: str
    use: Use
    choices: int = 1  # how many places offered a step as easy as this one


@dataclass(frozen=True)
class Joining:
    """A step of the assembly. With no `match`, only trial over the whole tower shows it."""

    match: Match | None
    facts: frozenset[Fact]  # of the order and the rotations, with those that go without saying
    changes: Mapping[str, Use]  # by layer


Move = Stroke | Joining


@dataclass(eq=False, kw_only=True)
class Given(Spot):
    """Bits that come from outside a layer's own techniques."""

    bits: int

    def sight(self, known: int) -> Sight:
        return Sight(self.bits)


class Course:
    """Up to level 4, its moves hold whether or not there is another solution than the one in `truth`."""

    def __init__(
        self,
        workers: Mapping[str, Worker],
        truth: Sequence[Fact],
        start: Iterable[Fact] = (),
        needs_words: bool = False,
    ) -> None:
        self.workers, start = workers, list(start)
        self._floors = [
            name for name, worker in workers.items() if len(worker.board.gates) == 2 and len(workers) > 1
        ]
        self._truth = {name: worker.bits_of(truth) for name, worker in workers.items()}
        sought = (PATH, BRANCH, WORD) if needs_words else (PATH, BRANCH)
        goal = [fact for fact in truth if fact.says == FLIPPED or (fact.says in sought and fact.value)]
        self.goal = {name: worker.bits_of(goal) for name, worker in workers.items()}
        self._order_goal = [fact for fact in truth if fact.says in (UNDER, POSITION, ROTATION)]
        self.start = {name: worker.start | worker.bits_of(start) for name, worker in workers.items()}
        self.known = dict(self.start)
        self.order = Order(self._floors, start)
        self.moves: list[Move] = []
        self._left: dict[Rim, frozenset[Meeting]] = {}
        self._rims: Rims | None = None
        self._spent: dict[
            tuple[str, object], int
        ] = {}  # what was known of a layer when a search found nothing
        self._recent = sorted(workers, key=lambda name: (name != GARDEN, name == DECK))  # the latest first

    @property
    def unfinished(self) -> list[str]:
        return [name for name in self._recent if self.goal[name] & ~self.known[name]]

    @property
    def is_done(self) -> bool:
        return not self.unfinished and self.order.facts.issuperset(self._order_goal)

    @property
    def rims(self) -> Rims:
        if self._rims is None or self._rims.known != self.known:
            boards = {name: worker.board for name, worker in self.workers.items()}
            self._rims = Rims(boards, dict(self.known), self.order, dict(self._left))
        return self._rims

    def run(self, level: int = HIGHEST, compares_early: bool = False) -> bool:
        """Takes the easiest move, again and again. False if it is stuck at this level.

        If it `compares_early`, it does not wait to compare rims that are only partly known, which is level 3.
        """
        while not self.is_done:
            if (move := next(filter(None, self._moves(level, compares_early)), None)) is None:
                return False
            if isinstance(move, Joining) and all(isinstance(each, Stroke) for each in self.moves):
                move = self._soonest(move)
            self._take(move)
        return True

    def _soonest(self, first: Joining) -> Joining:
        """The first step of the assembly. The work that it can do without is taken back, to be done later."""
        if (match := first.match) is None or match.technique not in joints.MATCHING:
            return first
        strokes = [move for move in self.moves if isinstance(move, Stroke)]

        def found_with(name: str, known: int) -> Joining | None:
            self.known[name] = known
            return self._at_joint(partial(joints.again, match=match, workers=self.workers))

        for name, count in Counter(stroke.layer for stroke in strokes).most_common():
            own = [stroke for stroke in strokes if stroke.layer == name]
            states = [*(stroke.use.before for stroke in own), self.known[name]]
            enough = bisect_left(states, True, hi=count, key=lambda known: bool(found_with(name, known)))
            first = found_with(name, states[enough]) or first
            self.moves = [move for move in self.moves if not any(move is each for each in own[enough:])]
        return first

    def hurry(self, levels: Mapping[str, int], joint_level: int) -> bool:
        """As `run`, but quicker, with a level for each layer. Its `moves` are not all there."""
        while True:
            self._worked_out(dict.fromkeys(levels, 2))
            if self.is_done:
                return True
            if move := next(filter(None, self._hurried_moves(joint_level)), None):
                self._take(move)
            elif not self._worked_out(levels):
                ripe = (name for name in self.unfinished if levels[name] > 2 and self._has_neighbour(name))
                hard = (self._supposing(name, True) for name in ripe)
                if (move := next(filter(None, hard), None)) is None:
                    return False
                self._take(move)

    def _worked_out(self, levels: Mapping[str, int]) -> bool:
        before = self.known
        self.known = {
            name: _sound(self.workers[name].worked_out(known, levels[name])) for name, known in before.items()
        }
        return self.known != before

    def _hurried_moves(self, level: int) -> Iterator[Move | None]:
        yield self._at_joint(joints.carries)
        yield self._at_joint(partial(joints.fits, level=level))
        if level >= 3:
            yield self._at_joint(partial(joints.tried_on, workers=self.workers))
            yield self._at_joint(partial(joints.shared, most=SOME))

    def _moves(self, level: int, compares_early: bool) -> Iterator[Move | None]:
        current, *others = self._recent
        yield self._in_layer(current, 1, 2)
        yield from islice(self._hurried_moves(3 if compares_early else 2), 3)
        yield from (self._in_layer(name, 1, 2) for name in others)
        if level >= 3:
            yield from islice(self._hurried_moves(3), 1, 3)
            yield from (self._in_layer(name, 3, 3) for name in self._recent)
            yield from (self._supposing(name, False) for name in self.unfinished)
            yield self._at_joint(joints.shared)
        if level >= TRIAL.level:
            yield from (self._by_trial(name) for name in self.unfinished)
            yield self._at_joint(partial(joints.tried_on, workers=self.workers, is_long=True))
        if level >= HIGHEST:
            yield self._by_whole_trial()

    def _is_spent(self, name: str, search: object) -> bool:
        """Whether this search has been made of the layer as it is. It will have been, after this call."""
        before, self._spent[name, search] = self._spent.get((name, search)), self.known[name]
        return before == self.known[name]

    def _in_layer(self, name: str, lowest: int, highest: int) -> Stroke | None:
        """A rule where it stands; else the technique that was used last; else one that draws a line."""
        worker, known = self.workers[name], self.known[name]
        if self._is_spent(name, (lowest, highest)):
            return None
        if (settled := _sound(worker.settled(known, known))) != known:
            return Stroke(name, Use(Given(ONWARD, bits=known), known, settled))
        earlier = (
            move.use.spot.technique
            for move in reversed(self.moves)
            if isinstance(move, Stroke) and move.layer == name
        )
        last = next((each for each in earlier if each.level > 1), None)
        techniques = sorted(worker.techniques(lowest, highest), key=lambda each: (each.level, each != last))
        lineless = None
        for technique in techniques:
            uses = list(worker.uses(known, [technique]))
            drawing = [use for use in uses if technique.level == 1 or use.after & ~known & self.goal[name]]
            if drawing:
                return Stroke(name, drawing[0], len(uses))
            lineless = lineless or (uses and Stroke(name, uses[0], len(uses)))
        return lineless or None

    def _has_neighbour(self, name: str) -> bool:
        """Or needs none, as the ends of the tower and a lone layer do."""
        gates = self.workers[name].board.gates
        return name not in self._floors or any(self.rims.is_joined(Rim(name, side)) for side in gates)

    def _supposing(self, name: str, is_quick: bool) -> Stroke | None:
        if self._is_spent(name, Supposer):
            return None
        use = best_supposition(self.workers[name], self.known[name], is_quick)
        return use and Stroke(name, use)

    def _by_trial(self, name: str) -> Stroke | None:
        """Of the lines that hold in every way through the layer, the one that leads furthest."""
        worker, known = self.workers[name], self.known[name]
        board, clues = (
            worker.board,
            [each for each in worker.board.layer.rule.removable(worker.board.layer) if each in worker.clues],
        )
        if self._is_spent(name, TRIAL):
            return None
        wanted = self._truth[name] & ~known
        # A flat puzzle has one solution, and is one layer.
        forced = wanted if board.is_flat else forced_alone(board, clues, known, wanted, worker.search)
        bits = list(each_bit(forced & board.lines or forced))
        tried = bits[:: 1 + len(bits) // _TRIED]
        bit = max(
            tried, key=lambda bit: worker.worked_out(worker.settled(known, bit), 2).bit_count(), default=0
        )
        if bit and (use := Supposer.of(worker, known).use(opposite(bit), LONG)):
            return Stroke(name, use)
        spot = Trial(TRIAL, clues=clues, given=known, proven=bit)
        return Stroke(name, Use(spot, known, worker.settled(known, bit))) if bit else None

    def _by_whole_trial(self) -> Move:
        """As the answer is the only one, anything else fails. It takes the lowest joint that is open."""
        facts, bits = [fact for fact in self._order_goal if fact not in self.order.facts], {}
        if under := next((fact for fact in facts if fact.says == UNDER), None):
            facts = [under, *(fact for fact in facts if fact.layer == under.value and fact.says == ROTATION)]
        name = under.value if under else facts[0].layer if facts else self.unfinished[0]
        board, facts = self.workers[name].board, facts if under else facts[:1]
        missing = self.goal[name] & ~self.known[name]
        if flip := missing & (board.flipped | board.upright):
            bits[name] = flip
        elif not facts:
            bits[name] = next(each_bit(missing))
        return self._joining(None, facts, bits)

    def _at_joint(self, find: Callable[[Rims], Iterator[Match]]) -> Joining | None:
        match = next(find(self.rims), None) if len(self.workers) > 1 else None
        return self._joining(match, match.facts, match.bits) if match else None

    def _joining(self, match: Match | None, facts: Iterable[Fact], bits: Mapping[str, int]) -> Joining:
        technique = match.technique if match else WHOLE_TRIAL
        changes = {
            name: Use(
                Given(technique, bits=new),
                self.known[name],
                self.workers[name].settled(self.known[name], new),
            )
            for name, new in bits.items()
        }
        after = Order(self._floors, [*self.order.facts, *facts]).facts
        return Joining(match, frozenset(after - self.order.facts), changes)

    def _take(self, move: Move) -> None:
        self.moves.append(move)
        changes = {move.layer: move.use} if isinstance(move, Stroke) else move.changes
        for name, use in changes.items():
            if _sound(use.after) & opposite(self._truth[name]):
                raise RuntimeError(f"the technique {use.spot.technique.name!r} contradicts the solution")
            self.known[name] = use.after
        # The layer that gained most lines is the one to go on with.
        for name in sorted(
            changes, key=lambda name: (changes[name].after & ~changes[name].before).bit_count()
        ):
            self._recent = [name, *(each for each in self._recent if each != name)]
        if isinstance(move, Joining):
            self.order, self._rims = Order(self._floors, [*self.order.facts, *move.facts]), None
            if match := move.match:
                self._left[match.rim] = frozenset(match.meetings)
                if len({each.other for each in match.meetings}) == 1:
                    self._left[match.meetings[0].other] = frozenset(
                        each.reversed(match.rims.around) for each in match.meetings
                    )


_TRIED = 10  # lines, of which the one that leads furthest is told


def _sound(known: int) -> int:
    if known == BROKEN:
        raise RuntimeError("the techniques find a contradiction in a puzzle that has a solution")
    return known
