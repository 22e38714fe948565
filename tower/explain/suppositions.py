"""Suppose one thing, follow it a short way, and see a rule break: then the opposite holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from towerweave.tower.explain.worker import Use, Worker
from towerweave.tower.model.board import each_bit, opposite
from towerweave.tower.model.facts import GOES, ON
from towerweave.tower.model.spots import BROKEN, PathTechnique, Sight, Spot
from towerweave.tower.rules.toolkit.path_techniques import EARLY_LOOP, LOOP_NEXT_DOOR, ONWARD

DEAD_END = PathTechnique(
    "dead-end",
    3,
    25,
    "A dead end ahead",
    "Try a step, and follow the lines that it forces. If the path then gets stuck, the step was wrong.",
)
LOOP_AHEAD = PathTechnique(
    "loop-ahead",
    3,
    30,
    "A loop ahead",
    "Try a step, and follow the lines that it forces. If they close a loop, the step was wrong.",
)
CLUE_AHEAD = PathTechnique(
    "look-ahead",
    3,
    35,
    "Look ahead to a clue",
    "Try a step, and follow the lines that it forces. If they break a rule, the step was wrong.",
)
# Longer arguments have no name. These only give them a level and a cost.
CHAIN = PathTechnique("", 3, 75, "", "")
LONG_CHAIN = PathTechnique("", 4, 300, "", "")

SHORT = 3  # the most uses of techniques that a short supposition has before it fails
_MOST_LINKS = 14  # with the cells in which it only follows a line
_WEIGHED = 8  # suppositions that fail, of which the best is told
LONG = 12  # rounds of techniques, in a supposition that counts as trial

Chain = tuple[Spot, ...]  # the last one breaks


@dataclass(eq=False, kw_only=True)
class Supposition(Spot):
    supposed: int
    chain: Chain
    kept: int = field(repr=False)

    def follows(self, known: int) -> int:
        is_open = not known & (self.supposed | opposite(self.supposed))
        return (
            opposite(self.supposed)
            if is_open and followed(self.chain, known | self.supposed, self.kept)
            else 0
        )

    def sight(self, known: int) -> Sight:
        return Sight(self.follows(known))


def followed(chain: Chain, known: int, kept: int) -> list[Use]:
    """The links of a chain up to the one that breaks; none if none does."""
    uses: list[Use] = []
    for spot in chain:
        follows = spot.follows(known)
        if follows == BROKEN or follows & opposite(known):
            return [*uses, Use(spot, known, BROKEN)]
        if follows & kept & ~known:
            uses.append(Use(spot, known, known := known | follows & kept))
    return []


def named_links(chain: Sequence[Spot]) -> int:
    return sum(spot.technique is not ONWARD for spot in chain[:-1])


class Supposer:
    """For one moment of the work on a layer."""

    def __init__(self, worker: Worker, known: int) -> None:
        self._worker, self._known, self._kept = worker, known, worker.board.kept
        spots = (spot for each in worker.techniques(1, 3) for spot in worker.spots[each])
        self._refutations: dict[tuple[int, int], Chain | None] = {}
        self._harmless = dict.fromkeys(range(LONG + 1), 0)  # by depth: bits that follow from one that held
        self._spots = [spot for spot in spots if spot.is_quick(known)]

    @staticmethod
    def of(worker: Worker, known: int) -> Supposer:
        return worker.remembered((Supposer, known), lambda: Supposer(worker, known))

    def uses(self, depth: int) -> Iterator[Use]:
        return filter(None, (self.use(bit, depth) for bit in self._open_questions()))

    def use(self, bit: int, depth: int) -> Use | None:
        """If supposing the bit fails within so many rounds of techniques."""
        self._worker.search.checkpoint()
        if bit & self._harmless[depth] or not (chain := self.refutation(bit, depth)):
            return None
        spot = Supposition(_technique(chain), supposed=bit, chain=chain, kept=self._kept)
        return Use(spot, self._known, self._worker.settled(self._known, opposite(bit)))

    def refutation(self, supposed: int, depth: int) -> Chain | None:
        if (key := (supposed, depth)) not in self._refutations:
            self._refutations[key] = self._shortest(supposed, depth)
        return self._refutations[key]

    def least_refuted(self, supposed: int, depth: int) -> tuple[int, Chain] | None:
        """As few of the bits as are enough to fail, and why. Crosses, the commonest, are kept longest."""
        if not (chain := self.refutation(supposed, depth)):
            return None
        board = self._worker.board
        for bit in sorted(
            each_bit(supposed), key=lambda bit: (bool(bit & opposite(board.lines)), bool(bit & board.lines))
        ):
            # A direction means nothing without its line.
            is_bare = not (bit & board.lines and supposed & (bit << 2 | bit << 3))
            if is_bare and (uses := followed(chain, self._known | supposed & ~bit, self._kept)):
                supposed, chain = supposed & ~bit, tuple(use.spot for use in uses)
        return supposed, chain

    def _shortest(self, supposed: int, depth: int) -> Chain | None:
        if not (chain := self._chain(supposed, depth)):
            return None
        start, links = self._known | supposed, list(chain)
        for index in reversed(range(len(links) - 1)):
            if index < len(links) - 1 and (
                uses := followed((*links[:index], *links[index + 1 :]), start, self._kept)
            ):
                links = [use.spot for use in uses]
        is_short = named_links(links) <= depth and len(links) <= _MOST_LINKS
        return tuple(links) if is_short or depth > SHORT else None

    def _chain(self, supposed: int, depth: int) -> Chain | None:
        worker, kept, log = self._worker, self._kept, list[Use]()
        before, known = self._known, worker.settled(self._known, supposed, log)
        at_once = known
        for rounds_left in range(depth, -1, -1):
            changed, before, found = known & ~before, known, []
            for spot in self._spots if known != BROKEN else ():
                if spot.scope & changed:
                    follows = spot.follows(known)
                    if follows == BROKEN:
                        return (*(use.spot for use in log), spot)
                    if (
                        rounds_left
                        and follows & kept & ~known
                        and spot.technique.level < 3
                        and spot.is_plain(known)
                    ):
                        found.append(spot)
            for spot in found:
                if known != BROKEN and (follows := spot.follows(known)) & kept & ~known:
                    log.append(Use(spot, known, known | follows & kept))
                    known = worker.settled(
                        known, follows if follows == BROKEN else follows & kept & ~known, log
                    )
            if known == BROKEN:
                return tuple(use.spot for use in log)
            if not found:
                break
        for each in self._harmless if rounds_left else [depth]:  # with rounds left, nothing more follows
            self._harmless[each] |= known if rounds_left else at_once
        return None

    def _open_questions(self) -> Iterator[int]:
        """Nobody asks which way a line runs before it is drawn, and then just once for the whole line."""
        board, known = self._worker.board, self._known
        decided = known | opposite(known)
        for bit, fact in board.facts.items():
            if not bit & decided and opposite(bit) in board.facts and fact.says != GOES:
                yield from [bit] if fact.says != ON or board.layer.rule.reads_unused else []
        for stretch in board.stretches(known) if board.gates or board.returns else ():
            yield from each_bit((stretch[0].out | stretch[0].into) & ~decided)


def _technique(chain: Chain) -> PathTechnique:
    if links := named_links(chain):
        return CHAIN if links <= SHORT and len(chain) <= _MOST_LINKS else LONG_CHAIN
    if len(chain) > _MOST_LINKS:
        return LONG_CHAIN
    broken = chain[-1].technique
    return (
        DEAD_END if broken is ONWARD else LOOP_AHEAD if broken in (EARLY_LOOP, LOOP_NEXT_DOOR) else CLUE_AHEAD
    )


def best_supposition(worker: Worker, known: int, is_quick: bool) -> Use | None:
    """Of the shortest, the one that leads furthest. If it `is_quick`, the first."""
    supposer, lines = Supposer.of(worker, known), worker.board.lines

    def worth(use: Use) -> float:
        assert isinstance(use.spot, Supposition)
        new = worker.worked_out(use.after, 2) & ~known
        return (new & lines).bit_count() + (new & opposite(lines)).bit_count() / 3 - len(use.spot.chain) / 3

    for depth in 0, 1, SHORT:
        uses = supposer.uses(depth)
        if found := next(uses, None) if is_quick else max(islice(uses, _WEIGHED), key=worth, default=None):
            return found
    return None
