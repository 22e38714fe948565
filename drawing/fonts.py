"""Fonts and their glyphs: the bundled DejaVu Sans, and the system's fonts for what it lacks.

Lengths are in ems, with y up from the baseline.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from towerweave import assets

# A step of an outline: "moveTo", "lineTo", "qCurveTo", "curveTo" or "closePath", and its points.
PenMove = tuple[str, tuple[tuple[float, float], ...]]

CAP_HEIGHT = 0.729  # of the bundled font


class Font:
    def __init__(self, path: Path) -> None:
        import uharfbuzz

        self.name = path.stem
        self.shaper: Any = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path))))
        self.units_per_em: int = self.shaper.face.upem
        self._outlines: dict[int, tuple[PenMove, ...]] = {}

    def has(self, character: str) -> bool:
        """Whether it can draw this. A font of coloured bitmaps lists characters that have no outline."""
        glyph = self.shaper.get_nominal_glyph(ord(character))
        return bool(glyph) and (character.isspace() or bool(self.outline(glyph)))

    def advance(self, glyph: int) -> float:
        return float(self.shaper.get_glyph_h_advance(glyph) / self.units_per_em)

    def outline(self, glyph: int) -> tuple[PenMove, ...]:
        from fontTools.pens.recordingPen import RecordingPen

        if glyph not in self._outlines:
            pen, em = RecordingPen(), self.units_per_em
            self.shaper.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = tuple(
                (verb, tuple((x / em, y / em) for x, y in points)) for verb, points in pen.value
            )
        return self._outlines[glyph]


@cache
def bundled_font(bold: bool) -> Font:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Font(Path(assets.__file__).parent / "fonts" / name)


@cache
def font_for(character: str, bold: bool) -> Font | None:
    """The best font that has this character, if any does."""
    for font in (bundled_font(bold), bundled_font(not bold)):
        if font.has(character):
            return font
    return next(
        (font for font in map(_system_font, _system_files(bold)) if font and font.has(character)), None
    )


@cache
def _system_font(path: Path) -> Font | None:
    import uharfbuzz

    try:
        return Font(path)
    except (OSError, uharfbuzz.HarfBuzzError):
        return None


@cache
def _system_files(bold: bool) -> list[Path]:
    """In a fixed order, with those first whose names promise a look like the bundled font's."""
    from matplotlib.font_manager import findSystemFonts

    def unlikeness(path: Path) -> tuple[bool, bool, bool, int, Path]:
        name = path.stem.lower()
        odd = any(word in name for word in ("italic", "oblique", "light", "thin", "black", "mono"))
        return odd, "sans" not in name, ("bold" in name) != bold, len(name), path

    # A last-resort font draws a box for every character, which would hide that one is missing.
    files = (Path(name) for name in findSystemFonts())
    return sorted((path for path in files if "lastresort" not in path.stem.lower()), key=unlikeness)
