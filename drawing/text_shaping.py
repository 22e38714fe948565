"""From a line of text to glyphs in their places, in any script and either direction."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

from bidi import algorithm as bidi

from towerweave.drawing.fonts import Font, bundled_font, font_for

_JOINERS = "\u200c\u200d"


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
    levels = [bidi.get_base_level(word) for word in text.split() if any(map(str.isalpha, word))]
    return levels.count(1) > 2 * levels.count(0)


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


def _levels(text: str) -> list[int]:
    """By Unicode's bidirectional algorithm, without its last step: HarfBuzz wants each run as it is typed."""
    if text.isascii():
        return [0] * len(text)
    base = int(reads_right_to_left(text))
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    # The algorithm drops joiners and unassigned characters, so accents stand in for them.
    kept = ("\u0300" if unicodedata.bidirectional(each) in ("BN", "") else each for each in text)
    bidi.get_embedding_levels("".join(kept), storage)
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    return [each["level"] for each in storage["chars"]]
