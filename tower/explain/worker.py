"""Works on one layer with the techniques, as one member of a team would."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple, TypeVar, cast

from towerweave.files import limits
from towerweave.files.errors import InputError
from towerweave.solver.search import Search
from towerweave.tower.explain.engine import engine_spots, has_own_techniques
from towerweave.tower.model.board import Board, Door, opposite
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.spots import BROKEN, PathTechnique, Spot
from towerweave.tower.rules.toolkit.path_techniques import ONWARD, path_spots

T = TypeVar("T")
_REMEMBERED = 300


class Use(NamedTuple):
    """One use of a technique: what was known before it, and after the lines have been followed on."""

    spot: Spot
    before: int
    after: int


class Worker:
    def __init__(self, layer: Layer, search: Search, doors: tuple[Door, ...] | None = None) -> None:
        if len(layer.open_places) > limits.EXPLAINED_CELLS:
            raise InputError(f"a grid of over {limits.EXPLAINED_CELLS:,} places is too large to explain")
        self.search = search
        self.board = board = Board(layer, doors)
        own = layer.rule.spots(board) if has_own_techniques(layer.rule) else None
        self._all = [*(engine_spots(board, search) if own is None else own), *path_spots(board)]
        self.bits = {fact: bit for bit, fact in board.facts.items()}
        self._choose(layer.rule.removable(layer))

    def keeping(self, clues: Collection[Clue]) -> Worker:
        """The same layer with only these of its removable clues. The two share what they have listed."""
        twin = copy(self)
        twin._choose(clues)
        return twin

    def without_ideas(self) -> Worker:
        """With only the techniques that every path has, and those that merely apply the rule."""
        twin = copy(self)
        twin._memory = {}
        twin.spots = {
            each: spots for each, spots in self.spots.items() if each.level < 2 or "/" not in each.name
        }
        return twin

    def _choose(self, clues: Collection[Clue]) -> None:
        self.clues = frozenset(clues)
        self._memory: dict[Hashable, Any] = {}
        removable = set(self.board.layer.rule.removable(self.board.layer))
        hidden = removable - self.clues
        self.givens = {clue: bits for clue, bits in self.board.givens.items() if clue not in hidden}
        self.start = self.board.start
        for bits in self.givens.values():
            self.start |= bits
        spots = [spot for spot in self._all if hidden.isdisjoint(spot.clues)]
        self.onward = [spot for spot in spots if spot.technique is ONWARD]
        self.spots: dict[PathTechnique, list[Spot]] = {}  # the easiest technique first
        for spot in sorted(spots, key=lambda spot: (spot.technique.level, spot.technique.cost)):
            if spot.technique is not ONWARD:
                self.spots.setdefault(spot.technique, []).append(spot)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The generator solves a tower again after each change, and most layers have not changed."""
        if key not in self._memory:
            if len(self._memory) > _REMEMBERED:
                self._memory.clear()
            self._memory[key] = work()
        return cast(T, self._memory[key])

    def bits_of(self, facts: Iterable[Fact]) -> int:
        return sum({self.bits.get(fact, 0) for fact in facts})

    def settled(self, known: int, new: int, log: list[Use] | None = None) -> int:
        """With the new bits, and all that then goes without saying: a line neither stops nor forks."""
        if new == BROKEN or new & opposite(known | new):
            return BROKEN
        kept, known = self.board.kept, known | new
        while new:
            changed, new = new, 0
            for spot in self.onward:
                if spot.scope & changed:
                    follows = spot.follows(known)
                    if log is not None and (follows == BROKEN or follows & kept & ~known):
                        log.append(Use(spot, known, follows & kept | known))
                    if follows == BROKEN:
                        return BROKEN
                    new |= (follows := follows & kept & ~known)
                    known |= follows
        return known

    def use(self, spot: Spot, known: int) -> Use | None:
        """None if the spot says nothing new, or its technique's sentence would not be reason enough."""
        follows = spot.follows(known)
        if follows == BROKEN:
            return Use(spot, known, BROKEN)
        if (new := follows & self.board.kept & ~known) and spot.is_plain(known):
            return Use(spot, known, self.settled(known, new))
        return None

    def uses(self, known: int, techniques: Iterable[PathTechnique]) -> Iterator[Use]:
        for technique in techniques:
            self.search.checkpoint()
            yield from filter(None, (self.use(spot, known) for spot in self.spots[technique]))

    def techniques(self, lowest: int, highest: int) -> Sequence[PathTechnique]:
        return [each for each in self.spots if lowest <= each.level <= highest]

    def worked_out(self, known: int, level: int) -> int:
        """All that the techniques up to a level give, in no particular order."""
        return self.remembered((known, level), lambda: self._worked_out(self.settled(known, known), level))

    def _worked_out(self, known: int, level: int) -> int:
        techniques, index = self.techniques(1, level), 0
        while index < len(techniques) and known != BROKEN:
            self.search.checkpoint()
            before = known
            for spot in self.spots[techniques[index]]:
                if known != BROKEN and (use := self.use(spot, known)):
                    known = use.after
            index = index + 1 if known == before else 0
        return known
