"""Fonts for a PDF: each holds just the glyphs that the document uses, and says what text they stand for.

Every font is rebuilt as TrueType from its outlines, so that one way of embedding serves all the formats
that a system's fonts come in.
"""

from __future__ import annotations

import hashlib
import io
import re

import pydyf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from towerweave.drawing.fonts import CAP_HEIGHT, Font
from towerweave.drawing.text_shaping import Glyph

EM = 1000  # the unit of a PDF's glyph widths

_ASCENT, _DESCENT = 928, -236
_MAPPINGS_IN_A_BLOCK = 100  # the most that a CMap allows


class EmbeddedFont:
    def __init__(self, font: Font, key: str) -> None:
        self.key = key  # by which pages name it
        self._font = font
        self._codes: dict[tuple[int, str], int] = {}

    def code(self, glyph: Glyph) -> int:
        """A glyph gets a code for each text that it stands for. Code 0 is reserved."""
        return self._codes.setdefault((glyph.index, glyph.characters), len(self._codes) + 1)

    def width(self, index: int) -> int:
        return round(self._font.advance(index) * EM)

    def add_to(self, pdf: pydyf.PDF) -> bytes:
        """Returns the reference to the font."""

        def added(item: pydyf.Object) -> bytes:
            pdf.add_object(item)
            return bytes(item.reference)

        name, program = self._name(), self._truetype()
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": f"/{name}",
            "Flags": 4,
            "FontBBox": pydyf.Array([-EM, -EM, 2 * EM, 2 * EM]),
            "ItalicAngle": 0,
            "Ascent": _ASCENT,
            "Descent": _DESCENT,
            "CapHeight": round(CAP_HEIGHT * EM),
            "StemV": 80,
            "FontFile2": added(pydyf.Stream([program], {"Length1": len(program)}, compress=True)),
        }
        glyphs = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": f"/{name}",
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "CIDToGIDMap": "/Identity",
            "W": pydyf.Array([1, pydyf.Array([self.width(index) for index, _ in self._codes])]),
            "FontDescriptor": added(pydyf.Dictionary(descriptor)),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": f"/{name}",
            "Encoding": "/Identity-H",
            "DescendantFonts": pydyf.Array([added(pydyf.Dictionary(glyphs))]),
            "ToUnicode": added(pydyf.Stream(self._unicode_map(), compress=True)),
        }
        return added(pydyf.Dictionary(font))

    def _name(self) -> str:
        """Six capitals mark a subset, and keep it apart from others when documents are merged."""
        digest = hashlib.sha256(ascii(list(self._codes)).encode()).digest()
        tag = "".join(chr(ord("A") + byte % 26) for byte in digest[:6])
        return f"{tag}+{re.sub('[^A-Za-z0-9-]', '', self._font.name) or self.key}"

    def _truetype(self) -> bytes:
        em = self._font.units_per_em
        indices = {".notdef": 0} | {f"g{code}": index for (index, _), code in self._codes.items()}
        builder = FontBuilder(em, isTTF=True)
        builder.setupGlyphOrder(list(indices))
        builder.setupCharacterMap({})
        builder.setupGlyf({name: self._truetype_glyph(index) for name, index in indices.items()})
        outlines = builder.font["glyf"]
        builder.setupHorizontalMetrics(
            {name: (round(self._font.advance(i) * em), outlines[name].xMin) for name, i in indices.items()}
        )
        builder.setupHorizontalHeader(ascent=_ASCENT * em // EM, descent=_DESCENT * em // EM)
        builder.setupNameTable({"psName": self._name()})
        builder.setupPost(keepGlyphNames=False)
        builder.updateHead(created=0, modified=0)
        builder.font.recalcTimestamp = False
        file = io.BytesIO()
        builder.save(file)
        return file.getvalue()

    def _truetype_glyph(self, index: int) -> object:
        em, glyph_pen = self._font.units_per_em, TTGlyphPen(None)
        pen = Cu2QuPen(glyph_pen, max_err=em / 2000)
        for verb, points in self._font.outline(index):
            getattr(pen, verb)(*((x * em, y * em) for x, y in points))
        return glyph_pen.glyph()

    def _unicode_map(self) -> list[str]:
        # A glyph that only completes another's text stands for a zero-width space.
        mappings = [
            f"<{code:04x}> <{characters.encode('utf-16-be').hex() or '200b'}>"
            for (_, characters), code in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <0000> <ffff> endcodespacerange",
        ]
        for start in range(0, len(mappings), _MAPPINGS_IN_A_BLOCK):
            block = mappings[start : start + _MAPPINGS_IN_A_BLOCK]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        return [*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"]
