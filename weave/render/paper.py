"""A weave on paper: the parts, the notes of the rules sheet, and how to make a set."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from towerweave.core.paper import BuildStep, PaperOptions, PaperPart, Printable, fitting_scale
from towerweave.drawing.shapes import Drawing, Frame, Text
from towerweave.files.language import tr
from towerweave.files.prose import counted
from towerweave.geometry.strips import TAIL
from towerweave.weave.model import Fact, Strip, Weave, fact_name
from towerweave.weave.render import drawing, picture
from towerweave.weave.render.rules_sheet import rule_notes
from towerweave.weave.weaving import board_of

_CELLS = (24, 36)  # millimetres: a smaller cell is hard to read, and a larger one wastes paper
_WIDEST = 48  # for a long text
_SMALLEST_TYPE = 1.8  # millimetres to the em, about 5 points
_LABEL = 0.085  # the em of a team's number, in cells


def printable(weave: Weave, options: PaperOptions) -> Printable:
    options.refuse_tower_options(weave.source)
    cell = options.cell or cell_size(weave)
    board = _part("board", drawing.board_drawing(weave), Frame((-0.8, -1.1), 1.5 * _LABEL), cell)
    strips = [_strip_part(weave, strip, cell) for strip in weave.laid_out]
    size = f"{board.drawing.box.width:.0f} × {board.drawing.box.height:.0f}"
    return Printable(
        parts=(replace(board, title=tr("board")), *strips),
        rules=tuple(rule_notes(weave)),
        steps=tuple(_steps(weave)),
        materials=(tr("scissors, or a craft knife and a ruler"), tr("an envelope for the strips")),
        warnings=tuple(_warnings(weave, cell)),
        measures=(tr("A strip is {cell} mm wide, and the board is {size} mm.", cell=f"{cell:g}", size=size),),
    )


def cell_size(weave: Weave) -> int:
    """In millimetres: the largest of `_CELLS` at which the board fits one page, or more for a long text."""
    fitting = max(_CELLS[0], min(_CELLS[1], math.floor(fitting_scale(board_of(weave).box))))
    finest = min(_type_size(fact) for strip in weave.strips.values() for fact in strip.cells)
    return max(fitting, min(_WIDEST, math.ceil(_SMALLEST_TYPE / finest)))


def _strip_part(weave: Weave, strip: Strip, cell: float) -> PaperPart:
    part = drawing.strip_drawing(weave, strip)
    return _part(strip.name, part, Frame((part.box.right - TAIL / 2, 0.23), _LABEL, 90), cell)


def _part(name: str, part: Drawing, label: Frame, cell: float) -> PaperPart:
    scaled = Frame(scale=cell)
    return PaperPart(
        name, part.framed(scaled), Frame(scaled.mapper()(label.at), label.scale * cell, label.angle)
    )


def _steps(weave: Weave) -> Iterator[BuildStep]:
    yield BuildStep(
        "Print the parts at 100%, on one side of the paper. Paper of 120 to 160 g/m² weaves well, and "
        "hides a covered fact better than office paper does."
    )
    yield BuildStep(
        "Cut out the board. If it came on several pages, join them by their alignment marks first.",
        drawing.board_drawing(weave),
    )
    yield BuildStep(
        "Cut out the rows and the columns along their dark outlines. Do not cut or fold between "
        "the cells: that is the room in which a strip rises and dips.",
        picture.loose_strip(weave, weave.laid_out[0]),
    )
    yield BuildStep("Shuffle the strips, and hand them out in an envelope with the board and the rules.")


def _warnings(weave: Weave, cell: float) -> Iterator[str]:
    facts = [(strip, index) for strip in weave.strips.values() for index in range(len(strip.cells))]
    if blank := sum(not strip.cells[index].text for strip, index in facts):
        yield f"there is no text on {counted(blank, 'fact')}, so players cannot tell true from false"
    tiny = [
        (strip, index) for strip, index in facts if _type_size(strip.cells[index]) * cell < _SMALLEST_TYPE
    ]
    if tiny:
        yield (
            f"the type is under 5 points on {counted(len(tiny), 'fact')}, such as {fact_name(*tiny[0])}; "
            "shorten the text, or pass a larger --cell"
        )


def _type_size(fact: Fact) -> float:
    return min(line.size for line in drawing.fact_shapes(fact) if isinstance(line, Text))
