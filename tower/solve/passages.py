"""The ways through one layer, and how those of neighbouring layers fit together.

The path never drops two layers, so one visit to a layer passes through it. The others return to the rim
that they came by: first those from below, and after the through visit those from above. Two layers
therefore meet only in where the path crosses their joint, and in how each pairs those crossings.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from towerweave.geometry.places import Place
from towerweave.geometry.stitching import Node
from towerweave.tower.model.layer import GARDEN
from towerweave.tower.model.tower import Setting, TowerAnswer

Pattern = tuple[int, ...]  # for each column of a joint: 1 where the path climbs, -1 where it descends, else 0
Pairs = tuple[tuple[int, int], ...]


class Rim(NamedTuple):
    """One layer's side of a joint, with columns counted from the pattern's start, so free of rotation."""

    pattern: Pattern
    pairs: Pairs  # the columns by which each returning visit comes and goes
    is_ordered: bool  # whether the pairs must be walked in this order


class Face(NamedTuple):
    """The top of what stands, or what a neighbour shows to a layer."""

    rim: Rim | None  # None if it may be any
    start: int | None  # the column at which its pattern starts, where rotations are known and matter


Gap = tuple[frozenset[Face] | None, frozenset[Face] | None]  # what may be below and above; None is anything


class RimVisit(NamedTuple):
    """A visit, with the columns of its ends."""

    enters: int  # a column, as the layer stands at rotation 0
    leaves: int
    places: tuple[Place, ...]
    word: str


class Passage(NamedTuple):
    """One way through one layer that keeps its rule."""

    flipped: bool
    below: tuple[RimVisit, ...]
    through: RimVisit
    above: tuple[RimVisit, ...]
    branches: tuple[tuple[Place, ...], ...]
    lower: Rim
    upper: Rim
    lower_start: int  # the column at which the lower pattern starts
    upper_start: int


def passages_of(
    flipped: bool,
    belows: Iterable[tuple[RimVisit, ...]],
    through: RimVisit,
    aboves: Iterable[tuple[RimVisit, ...]],
    branches: tuple[tuple[Place, ...], ...],
    around: int,
    is_ordered: bool,
) -> list[Passage]:
    """With each choice of the visits from below, and of those from above."""
    lowers, uppers = (
        [
            (visits, *rim_of(tuple([each[:2] for each in visits]), column, upper, around, is_ordered))
            for visits in choices
        ]
        for choices, column, upper in ((belows, through.enters, False), (aboves, through.leaves, True))
    )
    return [
        Passage(flipped, below, through, above, branches, lower, upper, lower_start, upper_start)
        for below, lower, lower_start in lowers
        for above, upper, upper_start in uppers
    ]


def either_way(visits: Iterable[RimVisit]) -> Iterator[tuple[RimVisit, ...]]:
    """With each visit in each direction; first as they are."""
    return product(
        *((each, RimVisit(each.leaves, each.enters, each.places[::-1], each.word)) for each in visits)
    )


@lru_cache(maxsize=2**15)
def rim_of(returning: Pairs, through: int, upper: bool, around: int, is_ordered: bool) -> tuple[Rim, int]:
    """A rim and the column at which its pattern starts, from the columns of the visits that meet it."""
    row = [0] * around
    row[through] = 1
    for enters, leaves in returning:
        row[enters], row[leaves] = (-1, 1) if upper else (1, -1)
    # There is one climb more than there are descents, so no two starts give the same pattern.
    pattern, start = max(
        (tuple(row[start:] + row[:start]), start) for start in range(around) if row[start] == 1
    )
    pairs = [((enters - start) % around, (leaves - start) % around) for enters, leaves in returning]
    return Rim(pattern, tuple(pairs if is_ordered else sorted(pairs)), is_ordered), start


def first_climb(below: Rim) -> int:
    """The column at which the path first crosses a joint: the one climb that ends no returning visit."""
    later = [leaves for _, leaves in below.pairs]
    return next(column for column, way in enumerate(below.pattern) if way == 1 and column not in later)


def crossings(below: Rim, above: Rim) -> list[int] | None:
    """The columns at which one path crosses a joint, in order; None if that leaves a loop or a wrong order.

    The rims must have the same pattern.
    """
    back_up, back_down = dict(below.pairs), dict(above.pairs)
    columns = [first_climb(below)]
    while columns[-1] in back_down:
        columns.append(back_down[columns[-1]])
        columns.append(back_up[columns[-1]])
    if len(columns) != 2 * len(back_up) + 1:
        return None
    for rim, entries in ((above, columns[:-1:2]), (below, columns[1::2])):
        if rim.is_ordered and entries != [enters for enters, _ in rim.pairs]:
            return None
    return columns


def answer_of(passages: Mapping[str, Passage], around: int) -> TowerAnswer:
    """Joins passages that fit, given from the garden up."""
    walked = [(GARDEN, passages[GARDEN].through)]
    assembly, rotation = [], 0
    for lower_name, upper_name in pairwise(passages):
        lower, upper = passages[lower_name], passages[upper_name]
        rotation = (rotation + lower.upper_start - upper.lower_start) % around
        assembly.append(Setting(upper_name, upper.flipped, rotation))
        sides = (
            (upper_name, (*upper.below, upper.through), upper.lower_start),
            (lower_name, lower.above, lower.upper_start),
        )
        for number, column in enumerate(crossings(lower.upper, upper.lower) or ()):
            name, visits, start = sides[number % 2]
            walked.append(
                (name, next(visit for visit in visits if visit.enters == (start + column) % around))
            )
    words: dict[str, list[str]] = {}
    for name, visit in walked:
        if visit.word:
            words.setdefault(name, []).append(visit.word)
    path: list[Node] = [(name, place) for name, visit in walked for place in visit.places]
    return TowerAnswer(
        tuple(assembly),
        tuple(path),
        tuple(tuple((GARDEN, cell) for cell in branch) for branch in passages[GARDEN].branches),
        tuple(sorted((name, tuple(spelled)) for name, spelled in words.items())),
    )
