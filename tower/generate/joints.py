"""Random joints that most rules can meet from either side."""

from __future__ import annotations

from random import Random

Joint = tuple[int, ...]  # the columns at which the path crosses between two layers, in its order
END: Joint = (0,)  # the garden's entrance and the deck's centre, as `LayerNet` numbers them

_ONWARD_SHARE = 0.7
_LONGEST_HOP = 7
WIDE = 14  # a tower with more columns needs more care


def crossing_count(wish: Joint | int) -> int:
    return wish if isinstance(wish, int) else len(wish)


def random_joint(count: int, around: int, random: Random) -> Joint:
    """Its returning visits are short, and none has to cross another or to go the long way round.

    On a wide tower every hop is odd. Some rules need that of a chequered floor, and many hops would
    seldom all be odd by chance. So are those of the layer above, which has no say in this joint.
    """
    longest = min(_LONGEST_HOP, max(3, 2 * around // count))
    columns = [0]
    while len(columns) < count:
        is_odd = around % 2 == 0 and (around > WIDE or len(columns) % 2)
        hop = random.choice(range(1, longest + 1, 2 if is_odd else 1))
        columns.append(columns[-1] + hop * (1 if random.random() < _ONWARD_SHARE else -1))
        if not _is_tidy(columns, around, len(columns) == count):
            del columns[random.randint(max(1, len(columns) - 3), len(columns) - 1) :]
    way = random.choice((1, -1))
    return tuple(way * column % around for column in columns)


def _is_tidy(columns: list[int], around: int, is_whole: bool) -> bool:
    if len(set(columns)) < len(columns) or max(columns) - min(columns) >= around:
        return False
    for first, through in ((1, columns[:1]), (0, columns[-1:] * is_whole)):
        spans = _spans(columns[first:])
        if any(left < column < right for left, right in spans for column in through):
            return False
        if _crossed(spans):
            return False
    return True


def awkwardness(joint: Joint, around: int, is_below: bool) -> int:
    """How ill it suits the layer below it, or above: its returning visits may cross, or be of odd length."""
    spans = _spans([(column - joint[0 if is_below else -1]) % around for column in joint[is_below:]])
    return _crossed(spans) + sum(b - a > _LONGEST_HOP or (b - a) % 2 == around % 2 == 0 for a, b in spans)


def _spans(columns: list[int]) -> list[list[int]]:
    """Of the returning visits that begin at every other one of these columns."""
    return [sorted(pair) for pair in zip(columns[::2], columns[1::2], strict=False)]


def _crossed(spans: list[list[int]]) -> int:
    return sum(a < c < b < d for a, b in spans for c, d in spans)
