"""A page as SVG for cutting machines: in millimetres, with the layers "print", "fold" and "cut".

Text is written as outlines, as cutters' programs load no fonts. Its words are kept as the outline's title.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from html import escape

from towerweave.drawing.lettering import baseline_frame
from towerweave.drawing.notation import dashes, numbers, outline_data
from towerweave.drawing.shapes import Drawing, Line, Polygon, Role, Shape, Text
from towerweave.drawing.text_shaping import shaped
from towerweave.files.text import printable

_TOOL_COLOURS = {"fold": "#0000ff", "cut": "#ff0000"}  # many machines choose the tool by colour
_COMMANDS = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}


def svg_bytes(page: Drawing, title: str) -> bytes:
    width, height = numbers(page.box.width), numbers(page.box.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
        f' width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
        ' stroke-linecap="round" stroke-linejoin="round">',
        _title(title),
    ]
    for layer in ("print", *_TOOL_COLOURS):
        lines.append(f'<g id="{layer}" inkscape:groupmode="layer" inkscape:label="{layer}">')
        lines += (_element(shape, layer) for shape in page.shapes if _layer(shape) == layer)
        lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""]).encode()


def _layer(shape: Shape) -> str:
    is_tool_path = isinstance(shape, Line) and shape.role in (Role.CUT, Role.FOLD)
    return shape.role.name.lower() if is_tool_path else "print"


def _element(shape: Shape, layer: str) -> str:
    if isinstance(shape, Text):
        return f'<path d="{"".join(_outlines(shape))}" fill="{shape.colour}">{_title(shape.text)}</path>'
    if isinstance(shape, Polygon):
        rule = "evenodd" if shape.holes else "nonzero"
        return f'<path d="{outline_data(shape)}" fill="{shape.colour}" fill-rule="{rule}"/>'
    if layer in _TOOL_COLOURS:
        shape = replace(shape, colour=_TOOL_COLOURS[layer], dashed=False)
    pen = f'stroke="{shape.colour}" stroke-width="{numbers(shape.width)}"'
    pattern = f' stroke-dasharray="{dashes(shape)}"' if shape.dashed else ""
    return f'<path d="{outline_data(shape)}" fill="none" {pen}{pattern}/>'


def _outlines(text: Text) -> Iterator[str]:
    move = baseline_frame(text).mapper()
    for glyph in shaped(text.text, text.bold).glyphs:
        for verb, points in glyph.font.outline(glyph.index):
            yield _COMMANDS[verb] + " ".join(numbers(*move((glyph.x + x, -glyph.y - y))) for x, y in points)


def _title(text: str) -> str:
    return f"<title>{escape(printable(text))}</title>"
