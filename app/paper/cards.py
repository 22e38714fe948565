"""Hint cards: a strip to cut off for each rung of the ladder."""

from __future__ import annotations

from collections.abc import Sequence

from towerweave.core.reports import Hint
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Line, Role, merged
from towerweave.paper.flow import BODY, GUTTER, Flow, column, gap, is_legible, paragraph, scaled_to
from towerweave.paper.page import MUTED

_PADDING = 4.0
_TEXT_WIDTH = 66.0  # beside a picture
_LARGEST_CELL, _SMALLEST_CELL = 8.0, 4.5
_TALLEST_BESIDE = 116.0  # so that two cards share a page


def card_pages(flow: Flow, hints: Sequence[Hint]) -> list[Drawing]:
    cards = (_card(flow, number, hint) for number, hint in enumerate(hints, 1))
    return flow.pages(block for card in cards for block in (card, gap(_PADDING)))


def _card(flow: Flow, number: int, hint: Hint) -> Drawing:
    inside = flow.room.grown(-_PADDING - 0.01)
    face = _side_by_side(number, hint, inside.width) or _one_above_other(number, hint, inside)
    box = Box(0, 0, inside.width, face.box.height).grown(_PADDING)
    edge = Line(box.corners, 0.2, palette.GRID, Role.CUT, closed=True)
    return Drawing(box, (*face.shapes, edge)).moved_to(0, 0)


def _side_by_side(number: int, hint: Hint, width: float) -> Drawing | None:
    """None if that would make the picture too small or the card too tall."""
    left = _TEXT_WIDTH + GUTTER
    words = _words(number, hint, _TEXT_WIDTH)
    picture = scaled_to(hint.picture, width - left, _TALLEST_BESIDE, _LARGEST_CELL)
    if not is_legible(hint.picture, picture, _SMALLEST_CELL) or words.box.height > _TALLEST_BESIDE:
        return None
    return merged([words, picture.moved_to((left + width - picture.box.width) / 2, 0)])


def _one_above_other(number: int, hint: Hint, room: Box) -> Drawing:
    size = BODY
    while (words := _words(number, hint, room.width, size)).box.height > room.height / 2:
        size *= 0.9
    picture = scaled_to(hint.picture, room.width, room.height - words.box.height - GUTTER, _LARGEST_CELL)
    return column([words, gap(GUTTER), picture.moved_to((room.width - picture.box.width) / 2, 0)])


def _words(number: int, hint: Hint, width: float, size: float = BODY) -> Drawing:
    return column(
        [
            *paragraph(f"Hint {number}", width, size, bold=True, colour=MUTED),
            *paragraph(hint.title, width, 1.35 * size, bold=True),
            gap(size / 2),
            *paragraph(hint.text, width, size),
        ]
    )
