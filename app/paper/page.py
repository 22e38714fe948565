"""Sheets of paper, and the footer that every page has. Lengths are in millimetres."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from towerweave.drawing import palette
from towerweave.drawing.lettering import text_box, text_width
from towerweave.drawing.shapes import Box, Drawing, Point, Polygon, Role, Shape, Text
from towerweave.files.language import tr

MARGIN = 5.1  # printers cannot reach the outer 5 mm
REFERENCE_LENGTH = 100
MUTED = "#59626f"

_FOOTER_HEIGHT = 8.5
_FOOTER_TYPE = 2.4


@dataclass(frozen=True)
class Sheet:
    name: str
    width: float
    height: float

    @property
    def turned(self) -> Sheet:
        return Sheet(self.name, self.height, self.width)

    @property
    def room(self) -> Box:
        """Where a page's contents may be."""
        return Box(MARGIN, MARGIN, self.width - MARGIN, self.height - MARGIN - _FOOTER_HEIGHT)

    def page(self, shapes: Iterable[Shape]) -> Drawing:
        return Drawing(Box(0, 0, self.width, self.height), tuple(shapes))


SHEETS = {
    sheet.name.lower(): sheet
    for sheet in (Sheet("A4", 210, 297), Sheet("A3", 297, 420), Sheet("Letter", 215.9, 279.4))
}


def inked(drawing: Drawing) -> Drawing:
    """The drawing with its box grown to hold all of its ink."""
    corners = list(drawing.box.corners)
    for box in map(ink_box, drawing.shapes):
        corners += (box.left, box.top), (box.right, box.bottom)
    return Drawing(Box.around(corners), drawing.shapes)


def ink_box(shape: Shape) -> Box:
    if isinstance(shape, Text):
        return text_box(shape)
    return Box.around(shape.points).grown(0 if isinstance(shape, Polygon) else shape.width / 2)


def with_footers(pages: Sequence[Drawing], title: str, label: str = "") -> list[Drawing]:
    """Adds the reference bar, the title (cut short if need be), the label and the page number."""
    footed = []
    for number, page in enumerate(pages, 1):
        inside = page.box.grown(-MARGIN)
        place = " · ".join(
            filter(
                None,
                (
                    shortened(label, inside.width - REFERENCE_LENGTH - 32),
                    tr("page {number} of {count}", number=number, count=len(pages)),
                ),
            )
        )
        name = shortened(title, inside.width - REFERENCE_LENGTH - 8)
        captions = [
            Text(text, (inside.right, inside.bottom - rise), _FOOTER_TYPE, MUTED, Role.MARK, anchor="end")
            for text, rise in ((name, 4.8), (place, 1.6))
            if text
        ]
        footed.append(page.plus([*_reference_bar((inside.left, inside.bottom)), *captions]))
    return footed


def _reference_bar(corner: Point) -> Iterator[Shape]:
    left, bottom = corner
    advice = tr(
        "Print at 100% (actual size, not “fit to page”). This bar is then {reference_length} mm long.",
        reference_length=REFERENCE_LENGTH,
    )
    yield Text(advice, (left, bottom - 4.8), _FOOTER_TYPE, MUTED, Role.MARK, anchor="start")
    yield Polygon(Box(left, bottom - 0.5, left + REFERENCE_LENGTH, bottom).corners, palette.INK, Role.MARK)
    for length in range(0, REFERENCE_LENGTH + 1, 10):
        x = left + length * (1 - 0.25 / REFERENCE_LENGTH)  # the end ticks stay within the bar's length
        height = 1.6 if length % 50 else 2.6
        yield Polygon(Box(x, bottom - height, x + 0.25, bottom).corners, palette.INK, Role.MARK)


def shortened(text: str, width: float, size: float = _FOOTER_TYPE) -> str:
    kept = text[:200]
    while text_width(kept, size) > width:
        kept = kept[:-2] + "…"
    return kept
