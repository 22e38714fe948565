"""The warning for characters that no font can draw, on paper or in a picture."""

from __future__ import annotations

from collections.abc import Iterable

from towerweave.drawing.lettering import missing_glyphs
from towerweave.drawing.shapes import Drawing, Text
from towerweave.files.prose import listed


def glyph_warnings(drawings: Iterable[Drawing], captions: Iterable[str] = ()) -> list[str]:
    texts = (shape.text for drawing in drawings for shape in drawing.shapes if isinstance(shape, Text))
    missing = missing_glyphs(" ".join(dict.fromkeys((*captions, *texts))))
    if not missing:
        return []
    names = listed(f"{character} (U+{ord(character):04X})" for character in missing)
    return [f"no font here has a glyph for {names}, so a box is printed; install one, such as a Noto font"]
