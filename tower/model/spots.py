"""A spot is one place on a board where a technique can be used. It says what follows there.

Most spots list the few ways in which a clue can be kept. What all the ways that are left share, follows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from towerweave.core.explanation import Technique
from towerweave.files.language import marked
from towerweave.geometry.places import Place
from towerweave.tower.model.board import opposite
from towerweave.tower.model.layer import Clue

BROKEN = -1  # what follows where no way is left
EVERYTHING = -1  # as a scope
FEW, SOME = 2, 6  # cases: those that one sees at a glance, and the most that a picture shows

_MOST_WAYS = 400  # a spot with more says nothing until lines have ruled some out
_MOST_WORK = 1200
_REMEMBERED = 2000

Lister = Callable[[int], Iterable[int | None]]  # the ways that agree with what is known; None is idle work


@dataclass(frozen=True)
class PathTechnique(Technique):
    failure: str = marked("The clue at {at} could not be kept.")  # ends a supposition


class Sight(NamedTuple):
    """What a person sees at a spot."""

    follows: int
    at: Sequence[Place] = ()  # the places that get letters
    area: Sequence[Place] = ()  # those that one must look at
    cases: Sequence[int] = ()  # if there are several to show
    label: str = ""  # stands by the letter in the text


@dataclass(eq=False)
class Spot:
    technique: PathTechnique
    at: Sequence[Place] = ()
    clues: Sequence[Clue] = ()
    scope: int = EVERYTHING  # the bits that it reads

    def follows(self, known: int) -> int:
        return self.sight(known).follows

    def is_plain(self, known: int) -> bool:
        """Whether the technique's sentence is reason enough for what follows."""
        return True

    def is_quick(self, known: int) -> bool:
        """Whether it is worth asking in the course of a supposition."""
        return True

    def sight(self, known: int) -> Sight:
        raise NotImplementedError


@dataclass(eq=False, kw_only=True)
class Scan(Spot):
    """A technique that looks over the whole board, and gives the first thing that it finds."""

    look: Callable[[int], Sight | None]
    is_slow: bool = False

    def __post_init__(self) -> None:
        self._look = lru_cache(_REMEMBERED)(self.look)

    def follows(self, known: int) -> int:
        return sight.follows if (sight := self._look(known)) else 0

    def is_quick(self, known: int) -> bool:
        return not self.is_slow

    def sight(self, known: int) -> Sight:
        return self.look(known) or Sight(0)


@dataclass(eq=False, kw_only=True)
class Count(Spot):
    """Just so many of some notes are true."""

    notes: Sequence[int]
    number: int
    area: Sequence[Place] = ()

    def __post_init__(self) -> None:
        self._all = sum(self.notes)
        self._none = opposite(self._all)
        self.scope = self._all | self._none

    def follows(self, known: int) -> int:
        yes, no = known & self._all, known & self._none
        missing, spare = self.number - yes.bit_count(), len(self.notes) - self.number - no.bit_count()
        if missing < 0 or spare < 0:
            return BROKEN
        return self._none & ~opposite(yes) if not missing else 0 if spare else self._all & ~opposite(no)

    def sight(self, known: int) -> Sight:
        return Sight(self.follows(known), self.at, self.area)


@dataclass(eq=False, kw_only=True)
class Ways(Spot):
    """One of some ways is right. A `lister` needs a `scope`, and may read the known `givens`."""

    ways: Sequence[int] | None = None
    lister: Lister | None = None
    givens: int = 0
    area: Sequence[Place] = ()
    shown: int = 0  # the bits by which a person tells the cases apart; with none, there are no cases to tell
    most: int = FEW  # of such cases
    when: Callable[[int], bool] | None = None  # the position in which the technique is known by its name
    label: Callable[[int], str] | None = None  # given what follows
    _listed_for: int = field(default=0, init=False)
    _too_many: int | None = field(default=None, init=False)  # with this known, and so with less

    def __post_init__(self) -> None:
        if self.ways is not None:
            self.scope = opposite(reduce(or_, self.ways, 0))
        self._memory: dict[int, int] = {}

    def left(self, known: int) -> list[int] | None:
        """The ways that agree with what is known. None if they are too many to list."""
        known &= self.scope
        if self.lister and (
            self.ways is None or self._listed_for & ~known or (self._listed_for ^ known) & self.givens
        ):
            if self._too_many is not None and not known & ~self._too_many:
                return None
            work = iter(self.lister(known))
            ways = list(islice((way for way in islice(work, _MOST_WORK) if way is not None), _MOST_WAYS))
            if any(True for _ in work):
                self._too_many = known
                return None
            if ways != [0]:  # which says only that there is nothing to see yet
                self.ways, self._listed_for = ways, known
            return ways
        against = opposite(known)
        return [way for way in self.ways or () if not way & against]

    def follows(self, known: int) -> int:
        if (shared := self._memory.get(key := known & self.scope)) is None:
            left = self.left(known)
            shared = 0 if left is None else BROKEN
            for way in left or ():
                shared &= way
            if len(self._memory) > _REMEMBERED:
                self._memory.clear()
            self._memory[key] = shared
        return shared

    def is_quick(self, known: int) -> bool:
        return self.left(known) not in (None, [0])

    def is_plain(self, known: int) -> bool:
        return (not self.when or self.when(known)) and len(self.cases(known)) <= self.most

    def sight(self, known: int) -> Sight:
        follows, cases = self.follows(known), self.cases(known)
        label = self.label(follows) if self.label and follows != BROKEN else ""
        return Sight(follows, self.at, self.area, cases if len(cases) > 1 else (), label)

    def with_more_cases(self, technique: PathTechnique, most: int = SOME) -> Spot:
        """The same spot, for a harder technique that weighs more cases."""
        return _Harder(technique, self.at, self.clues, self.scope, ways=self, most=most)

    def cases(self, known: int) -> list[int]:
        return list(dict.fromkeys(way & self.shown for way in self.left(known) or ())) if self.shown else []


@dataclass(eq=False)
class _Harder(Spot):
    ways: Ways = field(kw_only=True)
    most: int = field(kw_only=True)

    def follows(self, known: int) -> int:
        return self.ways.follows(known)

    def is_quick(self, known: int) -> bool:
        return False  # the easier spot is asked

    def is_plain(self, known: int) -> bool:
        return self.ways.most < len(self.ways.cases(known)) <= self.most

    def sight(self, known: int) -> Sight:
        return self.ways.sight(known)


def together(
    technique: PathTechnique,
    parts: Sequence[Ways],
    at: Sequence[Place],
    when: Callable[[int], bool] | None = None,
    area: Sequence[Place] = (),
    cases: int = 0,
) -> Ways:
    """The ways to keep several spots at once. Each of those has its ways listed already."""

    def lister(known: int) -> Iterable[int]:
        ways = [0]
        for part in parts:
            others = [(way, opposite(way)) for way in part.left(known) or ()]
            ways = [way | other for way in ways for other, against in others if not way & against]
        return ways

    clues = list(dict.fromkeys(clue for part in parts for clue in part.clues))
    scope = reduce(or_, (part.scope for part in parts))
    return Ways(technique, at, clues, scope, lister=lister, when=when, area=area, shown=cases, most=SOME)
