"""The joints of a tower, and the order in which a team is meant to work through its layers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

Joint = tuple[int, ...]  # the columns at which the path crosses between two layers, in its order
END: Joint = (0,)  # the garden's entrance and the deck's centre, as `LayerNet` numbers them

_HELP = 0.35  # what a neighbour's rim is worth, beside how telling a layer is
_URGENCY, _REFUSAL, _WAY_IN = 0.2, 0.4, 0.8


def crossing_count(wish: Joint | int) -> int:
    return wish if isinstance(wish, int) else len(wish)


def outline(joint: Joint, around: int) -> tuple[int, ...]:
    """The same for joints that have the same pattern, under some rotation and flip."""
    return min(
        tuple(sorted(way * (column - start) % around for column in joint))
        for start, way in product(joint, (1, -1))
    )


def neighbours(level: int, count: int) -> list[int]:
    return [each for each in (level - 1, level + 1) if 0 <= each < count]


def solving_order(telling: Sequence[float]) -> list[int]:
    """The levels, given how well each layer's clues can show its rims. Those that do it best are the ways in.

    A floor must refuse every rim that is joined before its own, so the vague ones get theirs first.
    """
    order: list[int] = []

    def rank(level: int) -> tuple[bool, float, int]:
        beside = neighbours(level, len(telling))
        if not (open_ := [telling[each] for each in beside if each not in order]):
            return True, -telling[level], level
        return False, telling[level] + _HELP * (len(open_) < len(beside)) - _URGENCY * min(open_), level

    while left := set(range(len(telling))).difference(order):
        order.append(max(left, key=rank))
    return order


def strain(telling: Sequence[float]) -> float:
    """A measure of the clues that it takes to show the rims that no neighbour tells, and to refuse others."""
    order, total, joined = solving_order(telling), 0.0, 0
    for index, level in enumerate(order):
        beside = neighbours(level, len(order))
        untold = sum(each in order[index:] for each in beside)
        total += untold**1.5 * (1.2 - telling[level]) ** 2 + _REFUSAL * joined * (1 - telling[level]) ** 4
        total += _WAY_IN * (untold == len(beside))
        joined += len(beside) - untold
    return total
