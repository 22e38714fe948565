"""The words beside a scene, as drawings in pixels. VTK's own text would read `$` and `|` as markup."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from towerweave.core.scenery import Label
from towerweave.drawing import lettering, palette
from towerweave.drawing.shapes import Box, Colour, Drawing, Line, Polygon, Shape, Text

LABEL_HEIGHT = 36
_LEADER = 26
_LONGEST_LABEL = 170
_KEY_COLUMN = 88


@dataclass(frozen=True)
class Theme:
    ground: Colour
    glow: Colour  # the ground behind the subject
    ink: Colour
    faint: Colour
    accent: Colour


NIGHT = Theme("#121927", "#2f3d59", "#f4f1e8", "#a9b4c8", palette.SKY)
DAY = Theme(palette.WHITE, palette.WHITE, palette.INK, "#5b6472", palette.BLUE)  # for sheets that get printed


class Column:
    """Paragraphs from the top down."""

    def __init__(self, width: float) -> None:
        self._width, self._bottom = width, 0.0
        self._shapes: list[Shape] = []

    def write(self, text: str, size: float, colour: Colour, bold: bool = False, most_lines: int = 4) -> None:
        lines = lettering.wrap(text, size, self._width - size, bold)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [lines[most_lines - 1] + "…"]
        for line in lines:
            self._put(line, 0, size, colour, bold)
            self._bottom += size * 1.3
        self._bottom += size * 0.3

    def write_row(self, head: str, text: str, size: float, theme: Theme) -> None:
        self._put(head, 0, size, theme.ink, bold=True)
        self._put(text, _KEY_COLUMN, size, theme.faint, bold=False)
        self._bottom += size * 1.5

    @property
    def drawing(self) -> Drawing:
        return Drawing(Box(-2, 0, self._width, max(1, self._bottom)), tuple(self._shapes))

    def _put(self, text: str, left: float, size: float, colour: Colour, bold: bool) -> None:
        self._shapes.append(
            Text(text, (left, self._bottom + size * 0.65), size, colour, bold=bold, anchor="start")
        )


def heading(title: str, status: Sequence[str], width: float, theme: Theme, notice: str = "") -> Drawing:
    column = Column(width)
    column.write(title, 26, theme.ink, bold=True, most_lines=2)
    for number, line in enumerate(status):
        column.write(line, 13 if number else 17, theme.faint if number else theme.ink, most_lines=6)
    if notice:
        column.write(notice, 14, theme.accent)
    return column.drawing


def key_list(rows: Sequence[tuple[str, str]], width: float, theme: Theme) -> Drawing:
    column = Column(width)
    for caps, text in rows:
        column.write_row(caps, text, 13, theme)
    return column.drawing


def backing(width: float, height: float, theme: Theme) -> Drawing:
    box = Box(0, 0, width, height)
    return Drawing(box, (Polygon(box.grown(1).corners, theme.ground),))


def caption(text: str, theme: Theme) -> Drawing:
    return Drawing(Box(-60, -12, 60, 36), (Text(text, (0, 0), 18, theme.ink, bold=True),))


def name_tag(label: Label, theme: Theme, is_picked: bool = False) -> Drawing:
    """The label's words after a leader line, which starts halfway up the left edge."""
    ink, left = theme.accent if is_picked else theme.ink, _LEADER + 7
    name = _shortened(label.text, 15)
    shapes: list[Shape] = [
        Line(((1, 0), (_LEADER, 0)), 1, theme.accent if is_picked else theme.faint),
        Text(name, (left, -8 if label.detail else 0), 15, ink, bold=True, anchor="start"),
        Text(label.detail, (left, 9), 12, theme.faint, anchor="start"),
    ]
    width = max(lettering.text_width(name, 15, bold=True), lettering.text_width(label.detail, 12))
    return Drawing(Box(0, -LABEL_HEIGHT / 2, left + width + 2, LABEL_HEIGHT / 2), tuple(shapes))


def _shortened(text: str, size: float) -> str:
    first, *rest = lettering.wrap(text, size, _LONGEST_LABEL, bold=True) or [""]
    return f"{first}…" if rest else first
