"""Chooses a tower's size and floors for a solving time."""

import math
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from towerweave.core.explanation import minutes
from towerweave.files.errors import InputError
from towerweave.tower.generate.tuning import Generated

# Those that help a small tower most come first.
_RULES = ("icebarn", "meandering-words", "silo", "elbschiffer", "oriental-house", "kaisu", "masyu", "yajilin")
_SIZES = [(6, 2, 1), (6, 3, 1), (6, 3, 2), (8, 3, 2), (8, 3, 3), (10, 3, 3), (10, 3, 4), (10, 4, 4)]
_SIZES += [(12, 4, floors) for floors in range(4, 13)]
_MINUTES_A_CELL = {"easy": 0.13, "medium": 0.2, "hard": 0.26}  # in the middle of a generated tower's range
_TRIES = 4


class Size(NamedTuple):
    around: int
    high: int
    floors: tuple[str, ...]

    @property
    def cells(self) -> int:
        return self.around * self.high * (len(self.floors) + 2)


def sizes(around: int | None, high: int | None, floors: Sequence[str]) -> list[Size]:
    """Those that have what is given."""
    each = (Size(around or a, high or h, tuple(floors or islice(cycle(_RULES), n))) for a, h, n in _SIZES)
    return list(dict.fromkeys(each))


def timed(wanted: int, grade: str, choices: Sequence[Size], make: Callable[[Size], Generated]) -> Generated:
    """A tower whose range of minutes holds those `wanted`. Each miss corrects the guess at the size."""
    pace = _MINUTES_A_CELL[grade]
    for _ in range(_TRIES):
        size = min(choices, key=lambda size: abs(math.log(size.cells * pace / wanted)))
        least, most = minutes((made := make(size)).steps)
        if least <= wanted <= most:
            return made
        pace = math.sqrt(least * most) / size.cells
        is_last = size == (min if wanted < least else max)(choices, key=lambda size: size.cells)
        if is_last and not least / 1.3 <= wanted <= most * 1.3:
            break
    advice = (
        "smaller or fewer floors, or an easier" if wanted < least else "larger or more floors, or a harder"
    )
    raise InputError(
        f"gave up: the nearest tower to --minutes {wanted} takes {least} to {most}; try {advice} --difficulty"
    )
