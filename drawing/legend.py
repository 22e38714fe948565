"""The words round a picture: a heading over it, and a legend under it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from towerweave.drawing import palette
from towerweave.drawing.lettering import LEADING, fitted, wrap
from towerweave.drawing.shapes import Box, Colour, Drawing, Role, Text

LINE, FRAME, TINT, NOTE = "━", "□", "■", "•"

_EMS_A_LINE = 24  # at least


@dataclass(frozen=True)
class Key:
    """One entry of a legend."""

    symbol: str
    colour: Colour
    meaning: str


def with_legend(picture: Drawing, keys: Iterable[Key], largest: float = 0.45) -> Drawing:
    """The type is smaller than `largest` under a narrow picture."""
    box = picture.box
    size = min(largest, box.width / _EMS_A_LINE)
    left, top, texts = box.left + 3 * size, box.bottom, []
    for key in keys:
        texts.append(
            Text(key.symbol, (left - size, top + size / 2), 1.3 * size, key.colour, Role.MARK, bold=True)
        )
        for line in wrap(key.meaning, size, box.right - left - size):
            texts.append(Text(line, (left, top + size / 2), size, palette.INK, Role.MARK, anchor="start"))
            top += size * LEADING
        top += size / 2
    return Drawing(replace(box, bottom=top), (*picture.shapes, *texts))


def with_heading(picture: Drawing, heading: str, size: float) -> Drawing:
    box = picture.box
    room = Box(box.left + size, box.top - 1.5 * size, box.right - size, box.top)
    texts = fitted(heading, room, size, palette.INK, Role.MARK, bold=True)
    return Drawing(replace(box, top=room.top - size / 2), (*picture.shapes, *texts))
