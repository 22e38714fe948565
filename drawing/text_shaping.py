"""From a line of text to glyphs in their places, in any script and either direction.

Directions follow the plain part of Unicode's bidirectional algorithm: words, numbers and the punctuation
between them. Its explicit embedding controls are dropped.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from towerweave.drawing.fonts import Font, bundled_font, font_for

_JOINERS = "\u200c\u200d"
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ",", "ES": ",", "NSM": "m"}


@dataclass(frozen=True)
class Glyph:
    """Its place is in ems from the start of the baseline, with y up."""

    font: Font
    index: int
    x: float
    y: float
    characters: str  # that it stands for; of several glyphs that share characters, the first has them all


@dataclass(frozen=True)
class ShapedLine:
    glyphs: tuple[Glyph, ...]  # from left to right
    width: float


@lru_cache(maxsize=8192)
def shaped(text: str, bold: bool = False) -> ShapedLine:
    import uharfbuzz

    glyphs, pen = [], 0.0
    for run, font, level in _runs(visible(text), bold):
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in run])
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.language = "und"  # not the locale's, which would change the glyphs from machine to machine
        buffer.guess_segment_properties()
        uharfbuzz.shape(font.shaper, buffer, {"liga": False})
        starts = sorted({info.cluster for info in buffer.glyph_infos})
        clusters = {start: run[start:end] for start, end in pairwise([*starts, len(run)])}
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            x, y = pen + place.x_offset / font.units_per_em, place.y_offset / font.units_per_em
            glyphs.append(Glyph(font, info.codepoint, x, y, clusters.pop(info.cluster, "")))
            pen += place.x_advance / font.units_per_em
    return ShapedLine(tuple(glyphs), pen)


def visible(text: str) -> str:
    """Any white space becomes a space, and control codes are dropped."""
    spaced = unicodedata.normalize("NFC", re.sub(r"\s", " ", text))
    return "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def is_modifier(character: str) -> bool:
    """Whether it only changes how its neighbour is drawn."""
    return character in _JOINERS or "\ufe00" <= character <= "\ufe0f"


def reads_right_to_left(text: str) -> bool:
    """Most of its words decide, not the first: an English sentence may well begin with an Arabic name."""
    words = [re.sub("[^LR]", "", _direction_codes(word))[:1] for word in text.split()]
    return words.count("R") > 2 * words.count("L")


def _runs(text: str, bold: bool) -> list[tuple[str, Font, int]]:
    """Stretches of one font and direction, from left to right. An odd level reads right to left."""
    styled = zip(text, _fonts(text, bold), _levels(text), strict=True)
    runs = [
        ("".join(each[0] for each in group), font, level)
        for (font, level), group in groupby(styled, key=lambda each: each[1:])
    ]
    for depth in (2, 1):
        stretches = [(deep, list(group)) for deep, group in groupby(runs, key=lambda run: run[2] >= depth)]
        runs = [run for deep, group in stretches for run in (reversed(group) if deep else group)]
    return runs


def _fonts(text: str, bold: bool) -> Iterator[Font]:
    usual = font = bundled_font(bold)
    for character in text:
        is_mark = unicodedata.category(character).startswith("M")
        stays = font.has(character) and (is_mark or not usual.has(character))
        if not stays and not is_modifier(character):
            font = font_for(character, bold) or usual
        yield font


def _direction_codes(text: str) -> str:
    """A letter for each character: L or R, 1 for a digit, a comma for what joins digits, m for a mark."""
    return "".join(_DIRECTIONS.get(unicodedata.bidirectional(character), " ") for character in text)


def _levels(text: str) -> list[int]:
    codes = _direction_codes(text)
    if "R" not in codes:
        return [0] * len(text)
    base = "R" if reads_right_to_left(text) else "L"
    codes = re.sub("(.)m+", lambda found: found[1] * len(found[0]), base + codes + base)
    codes = re.sub("(?<=1),(?=1)", "1", codes)
    codes = re.sub("L[^R]*", lambda found: found[0].replace("1", "L"), codes)
    codes = re.sub("(?<=L)[ ,]+(?=L)", lambda found: "L" * len(found[0]), codes)
    codes = re.sub("(?<=[R1])[ ,]+(?=[R1])", lambda found: "R" * len(found[0]), codes)
    codes = re.sub("[ ,]", base, codes)
    levels = {"L": 0 if base == "L" else 2, "R": 1, "1": 2}
    return [levels[code] for code in codes[1:-1]]
