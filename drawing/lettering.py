"""Measuring, wrapping and outlining text. Fonts and their libraries load at the first use."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Literal

from towerweave.drawing.fonts import CAP_HEIGHT, Font, font_for
from towerweave.drawing.shapes import Box, Colour, Frame, Point, Role, Text
from towerweave.drawing.text_shaping import is_modifier, shaped, visible

LEADING = 1.25  # from one line to the next, in ems

_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_CURVE_STEPS = 5
_AFTER_HYPHEN = re.compile(r"(?<=\w-)(?=\w)")


def text_width(text: str, size: float, bold: bool = False) -> float:
    return shaped(text, bold).width * size


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`. Line breaks are kept, and a word is split only if no line holds it."""
    lines, space = [], text_width(" ", size, bold)
    for paragraph in text.splitlines():
        line, used = "", 0.0
        for word in paragraph.split():
            for index, piece in enumerate(_pieces(word, size, width, bold)):
                gap, needed = space if line and not index else 0, text_width(piece, size, bold)
                if line and used + gap + needed > width:
                    lines.append(line)
                    line, used, gap = "", 0, 0
                line, used = line + (" " if gap else "") + piece, used + gap + needed
        lines.append(line)
    return lines


def _pieces(word: str, size: float, width: float, bold: bool) -> list[str]:
    """What a line may end after: a word; failing that its hyphens, and failing those any letter."""
    if text_width(word, size, bold) <= width and not any(map(_is_wide, word)):
        return [word]
    if len(parts := _AFTER_HYPHEN.split(word)) > 1:
        return [piece for part in parts for piece in _pieces(part, size, width, bold)]
    pieces: list[str] = []
    for character in word:
        category = unicodedata.category(character)
        closes = category in ("Po", "Pe") and _is_wide(character)
        if pieces and (category.startswith("M") or is_modifier(character) or closes):
            pieces[-1] += character
        else:
            pieces.append(character)
    return pieces


def hyphenated(text: str, size: float, width: float, language: str) -> str:
    """With a hyphen and a line break wherever a word is too wide, by the language's own patterns."""
    import pyphen

    def broken(word: str) -> str:
        ends = [0]
        while text_width(word[ends[-1] :], size) > width:
            fits = (
                at for at in patterns.positions(word) if text_width(f"{word[ends[-1] : at]}-", size) <= width
            )
            if (end := max(fits, default=0)) <= ends[-1]:
                break
            ends.append(end)
        return "-\n".join(word[start:end] for start, end in pairwise([*ends, len(word)]))

    patterns = pyphen.Pyphen(lang=pyphen.language_fallback(language) or "en", left=3, right=3)
    return re.sub(r"[^\s-]+", lambda word: broken(word[0]), text)


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def fitted(
    text: str,
    box: Box,
    size: float,
    colour: Colour,
    role: Role = Role.CLUE,
    bold: bool = False,
    anchor: Literal["start", "middle", "end"] = "middle",
    angle: float = 0,
) -> list[Text]:
    """The text halfway down the box, wrapped, and shrunk from `size` until it fits.

    `angle` turns the finished lines about the middle of the box.
    """
    words = [word for word in _AFTER_HYPHEN.sub(" ", text).split() if not any(map(_is_wide, word))]
    widest = max((text_width(word, size, bold) for word in words), default=0)
    if widest > box.width:  # shrink rather than split a word, but only so far
        size *= max(0.5, 0.999 * box.width / widest)
    lines = wrap(text, size, box.width, bold)
    for _ in range(100):
        too_wide = any(text_width(line, size, bold) > box.width for line in lines)
        if len(lines) * size * LEADING <= box.height and not too_wide:
            break
        size *= 0.95
        lines = wrap(text, size, box.width, bold)
    x, top = (_ANCHORS[anchor] - 0.5) * box.width, -(len(lines) - 1) * size * LEADING / 2
    move = Frame(box.middle, angle=angle).mapper()
    return [
        Text(line, move((x, top + index * size * LEADING)), size, colour, role, angle % 360, bold, anchor)
        for index, line in enumerate(lines)
        if line
    ]


def baseline_frame(text: Text) -> Frame:
    """Takes ems from the start of the text's baseline, with y down, to the drawing."""
    start = -_ANCHORS[text.anchor] * shaped(text.text, text.bold).width, CAP_HEIGHT / 2
    return Frame(Frame(text.at, text.size, text.angle).mapper()(start), text.size, text.angle)


def text_box(text: Text) -> Box:
    """A box round the line, with room for accents and descenders."""
    line = Box(0, -0.95, shaped(text.text, text.bold).width, 0.25)
    return Box.around(map(baseline_frame(text).mapper(), line.corners))


def contours(text: Text) -> list[tuple[Point, ...]]:
    """The outlines of the glyphs as polygons in the drawing's units, to be filled by non-zero winding."""
    move = baseline_frame(text).mapper()
    return [
        tuple(move((glyph.x + x, -glyph.y - y)) for x, y in contour)
        for glyph in shaped(text.text, text.bold).glyphs
        for contour in _flattened(glyph.font, glyph.index)
    ]


@cache
def _flattened(font: Font, glyph: int) -> tuple[tuple[Point, ...], ...]:
    loops: list[list[Point]] = []
    for verb, points in font.outline(glyph):
        if verb == "moveTo":
            loops.append([*points])
        elif verb == "lineTo":
            loops[-1].extend(points)
        elif points:
            loops[-1].extend(_along_curve([loops[-1][-1], *points]))
    opened = (loop[:-1] if loop[0] == loop[-1] else loop for loop in loops)
    return tuple(tuple(loop) for loop in opened if len(loop) >= 3)


def _along_curve(controls: list[Point]) -> Iterator[Point]:
    """Points of a Bézier curve after its first, by de Casteljau's construction."""
    for step in range(1, _CURVE_STEPS):
        t, points = step / _CURVE_STEPS, controls
        while len(points) > 1:
            points = [(ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in pairwise(points)]
        yield points[0]
    yield controls[-1]


def missing_glyphs(text: str) -> list[str]:
    """The characters that no font on this machine has, each once. They are drawn as empty boxes."""
    characters = dict.fromkeys(visible(text))
    return [each for each in characters if not is_modifier(each) and not font_for(each, False)]
