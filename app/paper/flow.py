"""Running text and pictures, set in blocks that flow down the pages. A block is never split."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from towerweave.drawing import palette
from towerweave.drawing.lettering import text_width, wrap
from towerweave.drawing.shapes import Box, Colour, Drawing, Frame, Line, Role, Text, merged
from towerweave.drawing.text_shaping import reads_right_to_left
from towerweave.paper.page import MUTED, Sheet, inked

BODY = 3.3  # the size of running text
GUTTER = 5.0

_INDENT = 9.0  # from the margin of the parts to that of text
_LEADING = 1.38
_SMALLEST_TYPE, _COMFORTABLE_TYPE = 1.2, 2.0  # in a picture
_LONGEST_ENTRY = 16  # in lines; the rest of a longer one may go on the next page


@dataclass(frozen=True)
class Flow:
    """Makes blocks for one size of paper. Each has its left edge at x = 0."""

    sheet: Sheet

    @property
    def room(self) -> Box:
        room = self.sheet.room
        return Box(room.left + _INDENT, room.top + _INDENT, room.right - _INDENT, room.bottom - 2)

    def heading(self, title: str, subtitle: str = "") -> Drawing:
        width = self.room.width
        size = 7.0 if text_width(title, 7.0, bold=True) <= 2 * width else 4.0
        lines = [*paragraph(title, width, size, bold=True), *paragraph(subtitle, width, 4.2, colour=MUTED)]
        return column([*lines, gap(1.5), _rule(width, 0.5, palette.INK), gap(2)])

    def section(self, title: str, paragraphs: Iterable[str]) -> list[Drawing]:
        lines = [line for text in paragraphs for line in paragraph(text, self.room.width)]
        return [column([subheading(title, self.room.width), *lines[:2]]), *lines[2:]]

    def entry(self, title: str, text: str, picture: Drawing | None, frame: Box) -> list[Drawing]:
        """A title and its text, with a picture on their left that fits the frame."""
        left = frame.width + GUTTER
        width = self.room.width - left
        lines = [*paragraph(title, width, 3.7, bold=True), *paragraph(text, width)]
        lines = [line.moved_to(left, 0) for line in lines]
        head = [column([gap(0), *lines[:_LONGEST_ENTRY]])]
        if picture:
            small = scaled_to(picture, frame.width, frame.height)
            head.append(small.moved_to((frame.width - small.box.width) / 2, 0.5))
        ending = column([gap(2), _rule(self.room.width, 0.15, palette.FAINT)])
        *body, last = column([gap(2), merged(head)]), *lines[_LONGEST_ENTRY:]
        return [*body, column([last, ending])]

    def centred(self, drawing: Drawing) -> Drawing:
        return drawing.moved_to((self.room.width - drawing.box.width) / 2, 0)

    def pages(self, blocks: Iterable[Drawing]) -> list[Drawing]:
        pages: list[list[Drawing]] = []
        room, top = self.room, self.room.bottom
        for block in blocks:
            if top + block.box.height > room.bottom:
                if not block.shapes:
                    continue
                pages.append([])
                top = room.top
            pages[-1].append(block.moved_to(room.left + block.box.left, top))
            top += block.box.height
        return [self.sheet.page(merged(blocks).shapes) for blocks in pages]


def paragraph(
    text: str, width: float, size: float = BODY, bold: bool = False, colour: Colour = palette.INK
) -> list[Drawing]:
    """A block for each line."""
    box, is_mirrored = Box(0, 0, width, size * _LEADING), reads_right_to_left(text)
    at = (width if is_mirrored else 0, box.height / 2)
    return [
        Drawing(box, (Text(line, at, size, colour, Role.MARK, 0, bold, "end" if is_mirrored else "start"),))
        for line in wrap(text, size, width, bold)
    ]


def subheading(title: str, width: float) -> Drawing:
    return column([gap(4), *paragraph(title, width, 4.4, bold=True), gap(1.5)])


def gap(height: float) -> Drawing:
    return Drawing(Box(0, 0, 0, height), ())


def column(blocks: Sequence[Drawing]) -> Drawing:
    """The blocks as one, each below the last."""
    placed, top = [], 0.0
    for block in blocks:
        placed.append(block.moved_to(block.box.left, top))
        top += block.box.height
    return merged(placed)


def scaled_to(picture: Drawing, width: float, height: float, cell: float = math.inf) -> Drawing:
    """The picture with all its ink, as large as fits."""
    whole = inked(picture)
    return whole.framed(Frame(scale=scale_to(whole, width, height, cell)))


def scale_to(picture: Drawing, width: float, height: float, cell: float) -> float:
    """The largest at which its box fits. Its unit grows past `cell` only as far as small print needs."""
    most = max(cell, _COMFORTABLE_TYPE / _usual_type(picture))
    return min(width / picture.box.width, height / picture.box.height, most)


def is_legible(picture: Drawing, scaled: Drawing, cell: float) -> bool:
    """Whether a scaled picture's unit is still at least `cell`, and its print can be read."""
    scale = scaled.box.width / inked(picture).box.width
    return scale >= cell and scale * _usual_type(picture) >= _SMALLEST_TYPE


def _usual_type(picture: Drawing) -> float:
    return median([shape.size for shape in picture.shapes if isinstance(shape, Text)] or [1])


def _rule(width: float, weight: float, colour: Colour) -> Drawing:
    line = Line(((0, weight / 2), (width, weight / 2)), weight, colour, Role.MARK)
    return Drawing(Box(0, 0, width, weight), (line,))
