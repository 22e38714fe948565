"""Packs pieces on few pages, by the maximal-rectangles method.

Each page keeps the largest empty rectangles that are left on it. Each piece goes at the top of the first
page that has room. That is not always the best packing, so a few orders and orientations are tried.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from towerweave.drawing.shapes import Box, Drawing, Frame
from towerweave.paper.page import Sheet

_GAP = 3.0  # between pieces, for the scissors
_SLACK = 1e-6


@dataclass(frozen=True)
class _Placed:
    piece: Drawing
    box: Box
    is_turned: bool


@dataclass
class _Page:
    sheet: Sheet
    spaces: list[Box]
    placed: list[_Placed] = field(default_factory=list)

    def take(self, piece: Drawing, turns: Sequence[bool]) -> bool:
        """Places the piece if there is room, in the first of these ways that fits."""
        for is_turned in turns:
            width, height = (piece.box.width, piece.box.height)[:: -1 if is_turned else 1]
            roomy = (s for s in self.spaces if width <= s.width + _SLACK and height <= s.height + _SLACK)
            if space := min(roomy, key=lambda each: (each.top, each.left), default=None):
                box = Box(space.left, space.top, space.left + width, space.top + height)
                self.placed.append(_Placed(piece, box, is_turned))
                self.spaces = _largest(
                    [rest for old in self.spaces for rest in _beside(old, box.grown(_GAP))]
                )
                return True
        return False

    def drawn(self) -> Drawing:
        """The pieces, moved together to the middle of the page, where every printer reaches."""
        used, room = Box.around(c for each in self.placed for c in each.box.corners), self.sheet.room
        across, down = (room.width - used.width) / 2, min((room.height - used.height) / 2, 8)
        pieces = (
            each.piece.framed(Frame(angle=90 * each.is_turned)).moved_to(
                each.box.left + across, each.box.top + down
            )
            for each in self.placed
        )
        return self.sheet.page(shape for piece in pieces for shape in piece.shapes)


def fits(box: Box, sheet: Sheet) -> bool:
    """Whether some page, upright or on its side, holds this whole."""
    short, long = sorted((box.width - _SLACK, box.height - _SLACK))
    sides = (sorted((each.room.width, each.room.height)) for each in (sheet, sheet.turned))
    return any(short <= most_short and long <= most_long for most_short, most_long in sides)


def packed(pieces: Sequence[Drawing], sheet: Sheet) -> list[Drawing]:
    """Pages for pieces that each fit one. They keep their order and lie unturned, unless that costs paper."""
    largest_first = sorted(pieces, key=lambda piece: -piece.box.width * piece.box.height)
    variants = product(
        (pieces, largest_first),
        ((sheet, sheet.turned), (sheet.turned, sheet)),
        ((False, True), (True, False)),
    )
    trials = (_first_fit(*variant) for variant in variants)
    best = min(
        trials, key=lambda pages: (len(pages), sum(p.is_turned for page in pages for p in page.placed))
    )
    return [page.drawn() for page in best]


def _first_fit(pieces: Sequence[Drawing], sheets: Sequence[Sheet], turns: Sequence[bool]) -> list[_Page]:
    pages: list[_Page] = []
    for piece in pieces:
        if not any(page.take(piece, turns) for page in pages):
            fresh = (_Page(sheet, [sheet.room]) for sheet in sheets)
            pages.append(next(page for page in fresh if page.take(piece, turns)))
    return pages


def _beside(space: Box, taken: Box) -> Iterator[Box]:
    """The largest rectangles of a space that avoid what is taken."""
    left, top, right, bottom = space.left, space.top, space.right, space.bottom
    rests = (
        Box(left, top, min(right, taken.left), bottom),
        Box(max(left, taken.right), top, right, bottom),
        Box(left, top, right, min(bottom, taken.top)),
        Box(left, max(top, taken.bottom), right, bottom),
    )
    return (rest for rest in rests if rest.width > 0 and rest.height > 0)


def _largest(spaces: Sequence[Box]) -> list[Box]:
    def holds(a: Box, b: Box) -> bool:
        return a.left <= b.left and a.top <= b.top and a.right >= b.right and a.bottom >= b.bottom

    distinct = list(dict.fromkeys(spaces))
    return [box for box in distinct if not any(other is not box and holds(other, box) for other in distinct)]
