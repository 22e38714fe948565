"""Pages as a vector PDF. It holds no date and no random number, so the same pages give the same bytes."""

from __future__ import annotations

import io
import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import pydyf
from PIL.Image import Image

from towerweave.drawing.fonts import Font
from towerweave.drawing.lettering import baseline_frame
from towerweave.drawing.notation import dashes, numbers
from towerweave.drawing.shapes import Box, Colour, Drawing, Line, Point, Polygon, Text
from towerweave.drawing.text_shaping import Glyph, shaped, visible
from towerweave.paper.pdf_fonts import EM, EmbeddedFont

_POINTS = 72 / 25.4  # in a millimetre


@dataclass(frozen=True)
class _PageWithImage(Drawing):
    image: Image
    matrix: tuple[float, ...]


def with_image(page: Drawing, image: Image | None, place: Box) -> Drawing:
    """A finished page with an RGB picture, as large as fits at the place's top left. Only a PDF shows it."""
    if image is None:
        return page
    width, height = (
        side * min(place.width / image.width, place.height / image.height) for side in image.size
    )
    return _PageWithImage(
        page.box, page.shapes, image, (width, 0, 0, -height, place.left, place.top + height)
    )


def pdf_bytes(pages: Iterable[Drawing], title: str) -> bytes:
    pdf, painter, resources = pydyf.PDF(), _Painter(), pydyf.Dictionary()
    pdf.add_object(resources)
    for page in pages:
        operators = zlib.compress("\n".join(painter.page(page)).encode())  # pydyf's level takes far longer
        contents = pydyf.Stream([operators], {"Filter": "/FlateDecode"})
        pdf.add_object(contents)
        entries = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": f"[0 0 {numbers(page.box.width * _POINTS, page.box.height * _POINTS)}]",
            "Contents": contents.reference,
            "Resources": resources.reference,
        }
        pdf.add_page(pydyf.Dictionary(entries))
    resources["Font"] = pydyf.Dictionary({font.key: font.add_to(pdf) for font in painter.fonts.values()})
    for key, image in enumerate(painter.images):
        kind = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceRGB", "BitsPerComponent": 8}
        stream = pydyf.Stream([image.tobytes()], kind | {"Width": image.width, "Height": image.height}, True)
        pdf.add_object(stream)
        resources.setdefault("XObject", pydyf.Dictionary())[f"I{key}"] = stream.reference
    pdf.info.update(Title=pydyf.String(visible(title)), Producer=pydyf.String("towerweave"))
    pdf.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})
    file = io.BytesIO()
    pdf.write(file)
    return file.getvalue()


class _Painter:
    """Turns shapes into a page's operators, and gathers the glyphs that they use."""

    def __init__(self) -> None:
        self.fonts: dict[Font, EmbeddedFont] = {}
        self.images: list[Image] = []

    def page(self, page: Drawing) -> Iterator[str]:
        yield f"{_POINTS:.7f} 0 0 {-_POINTS:.7f} 0 {numbers(page.box.height * _POINTS)} cm 1 J 1 j"
        if isinstance(page, _PageWithImage):
            if page.image not in self.images:
                self.images.append(page.image)
            yield f"q {numbers(*page.matrix)} cm /I{self.images.index(page.image)} Do Q"
        for shape in page.shapes:
            if isinstance(shape, Text):
                yield from self._text(shape)
            else:
                yield _stroke(shape) if isinstance(shape, Line) else _fill(shape)

    def _text(self, text: Text) -> Iterator[str]:
        glyphs, move = shaped(text.text, text.bold).glyphs, baseline_frame(text).mapper()
        cos, sin = math.cos(math.radians(text.angle)), math.sin(math.radians(text.angle))
        needs_actual_text = not all(
            glyph.characters for glyph in glyphs
        )  # its glyphs do not spell it in order
        if needs_actual_text:
            yield f"/Span <</ActualText <feff{visible(text.text).encode('utf-16-be').hex()}>>> BDC"
        yield f"BT {_colour(text.colour)} rg"
        for (font, rise), group in groupby(glyphs, key=lambda glyph: (glyph.font, glyph.y)):
            run = list(group)
            embedded = self.fonts.setdefault(font, EmbeddedFont(font, f"F{len(self.fonts) + 1}"))
            yield f"/{embedded.key} {numbers(text.size)} Tf"
            yield f"{numbers(cos, sin, sin, -cos, *move((run[0].x, -rise)))} Tm"
            yield f"[{''.join(_spaced(run, embedded))}] TJ"
        yield "ET EMC" if needs_actual_text else "ET"


def _spaced(run: Sequence[Glyph], font: EmbeddedFont) -> Iterator[str]:
    """The glyphs' codes, and the steps back that put each where the shaper did."""
    pen = round(run[0].x * EM)
    for glyph in run:
        start = round(glyph.x * EM)
        yield f"{pen - start or ''}<{font.code(glyph):04x}>"
        pen = start + font.width(glyph.index)


def _stroke(line: Line) -> str:
    pen = f"{_colour(line.colour)} RG {numbers(line.width)} w [{dashes(line)}] 0 d"
    return f"{pen} {_path(line.points)} {'s' if line.closed else 'S'}"


def _fill(polygon: Polygon) -> str:
    loops = " ".join(f"{_path(loop)} h" for loop in (polygon.points, *polygon.holes))
    return f"{_colour(polygon.colour)} rg {loops} {'f*' if polygon.holes else 'f'}"


def _path(points: Sequence[Point]) -> str:
    steps = [f"{x:z.3f} {y:z.3f}" for x, y in points]
    return f"{steps[0]} m {' l '.join(steps[1:] or steps)} l"  # a lone point is a dot


@lru_cache
def _colour(colour: Colour) -> str:
    return numbers(*(channel / 255 for channel in bytes.fromhex(colour[1:])))
