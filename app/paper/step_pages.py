"""The pages that are made of an explanation: the booklet, hint cards, the outline and the techniques."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from towerweave.core.explanation import ASSEMBLY, Step, outline, step_heading
from towerweave.core.reports import Hint
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Frame, Line, Role, merged
from towerweave.files.language import tr
from towerweave.paper.flow import BODY, GUTTER, Flow, column, gap, paragraph, scale_to, scaled_to, subheading
from towerweave.paper.page import MUTED, inked

_PADDING = 3.0
_SMALL = 0.88 * BODY  # a step's words
_LARGEST_CELL, _SMALLEST_CELL = 7.0, 4.6
_TECHNIQUE_PICTURE = Box(0, 0, 44, 30)


def step_pages(flow: Flow, title: str, steps: Sequence[Step], solved: Drawing) -> list[Drawing]:
    """Each step's words over its picture, in two columns; and then the answer."""
    width = flow.room.width
    blocks = [flow.heading(title, tr("The solution, step by step"))]
    blocks += (line for text in _key(steps) for line in (*paragraph(text, width, _SMALL), gap(1.5)))
    faces = (
        partial(_face, step_heading(number, step), "", step.text, inked(step.draw(True)))
        for number, step in enumerate(steps, 1)
    )
    pages = _in_columns(flow, column(blocks), faces, has_edges=False)
    answer = flow.centred(scaled_to(solved, width, 0.9 * flow.room.height, 8))
    return pages + flow.pages([column([subheading(tr("The answer"), width), answer])])


def card_pages(flow: Flow, hints: Sequence[Hint]) -> list[Drawing]:
    faces = (
        partial(_face, hint.heading, tr("Hint {number}", number=number), hint.text, inked(hint.picture))
        for number, hint in enumerate(hints, 1)
    )
    return _in_columns(flow, gap(0), faces, has_edges=True)


def outline_pages(flow: Flow, title: str, steps: Sequence[Step]) -> list[Drawing]:
    """One page, in smaller type if need be."""
    size, width = BODY, flow.room.width
    while True:
        blocks = [flow.heading(title, tr("Outline for the host"))]
        for section in outline(steps):
            blocks += [
                subheading(section.title, width),
                *(each for line in section.lines for each in paragraph(line, width, size)),
            ]
        if len(pages := flow.pages(blocks)) == 1 or size < 0.7 * BODY:
            return pages
        size *= 0.93


def technique_pages(flow: Flow, title: str, steps: Sequence[Step]) -> list[Drawing]:
    """In an order that says nothing of the solution."""
    techniques = {step.technique.name: step.technique for step in steps if step.technique}
    blocks = [flow.heading(title, tr("Techniques that will help"))]
    for name in sorted(techniques, key=lambda name: (name.rpartition("/")[0], techniques[name].level, name)):
        each = techniques[name]
        blocks += flow.entry(
            tr(each.title), tr(each.sentence), each.picture and each.picture(), _TECHNIQUE_PICTURE
        )
    return flow.pages(blocks)


def _face(title: str, over: str, text: str, picture: Drawing, width: float, height: float) -> Drawing | None:
    """None if it would be too small in half a page's width."""
    size, is_narrow = _SMALL, width < height / 2
    while (body := column(paragraph(text, width, size))).box.height > height / 2:
        if is_narrow:
            return None
        size *= 0.9
    head = [*paragraph(over, width, _SMALL, colour=MUTED), *paragraph(title, width, BODY, bold=True)]
    words = column([*head, gap(0.5), body, gap(1.5)])
    scale = scale_to(picture, width, max(height / 4, height - words.box.height), _LARGEST_CELL)
    if is_narrow and scale < _SMALLEST_CELL:
        return None
    scaled = picture.framed(Frame(scale=scale))
    return column([words, scaled.moved_to((width - scaled.box.width) / 2, 0)])


def _in_columns(
    flow: Flow, head: Drawing, faces: Iterable[Callable[[float, float], Drawing | None]], has_edges: bool
) -> list[Drawing]:
    """Down the left column and then the right. A face that needs the whole width goes under both."""
    room, padding = flow.room, _PADDING if has_edges else 0
    half, height = (room.width - GUTTER) / 2, room.height - 2 * padding - GUTTER
    pages, tops, side = [[head]], [head.box.height] * 2, 0
    for face in faces:
        narrow = face(half - 2 * padding, height)
        made = narrow or face(room.width - 2 * padding, height) or gap(0)
        box = Box(0, 0, (half if narrow else room.width) - 2 * padding, made.box.height).grown(padding)
        edge = [Line(box.corners, 0.2, palette.GRID, Role.CUT, closed=True)] if has_edges else []
        if narrow and side == 0 and tops[0] + box.height > room.height:
            side = 1
        if (tops[side] if narrow else max(tops)) + box.height > room.height:
            pages, tops, side = [*pages, []], [0, 0], 0
        top = tops[side] if narrow else max(tops)
        pages[-1].append(
            Drawing(box, made.shapes).plus(edge).moved_to(side * (half + GUTTER) if narrow else 0, top)
        )
        tops[side] = top + box.height + GUTTER
        if not narrow:
            tops, side = [tops[side]] * 2, 0
    return [page for blocks in pages if blocks for page in flow.pages([merged([gap(0), *blocks])])]


def _key(steps: Sequence[Step]) -> Iterator[str]:
    yield tr(
        "Read down the left column, and then the right. A step's level says how hard it is, from 1 to 5. "
        "Letters name places in its picture; take them in their order. Yellow marks where to look, and red "
        "is new."
    )
    if any("path" in fact for step in steps for fact in step.details["facts"]):
        yield tr(
            "Grey was known before. A small cross is a step that the path does not take, though a dead end "
            "of the garden may; a new dead end is green. A dot is a cell that the path must visit. A pale "
            "band is a run of four, or in the garden a line that may be path or dead end. After each use of "
            "a technique, carry every line on for as long as it has only one way. Where a letter has "
            "several cases, or a step supposes something, small purple pictures show that; a ring is where "
            "it fails."
        )
    if any(step.part == ASSEMBLY for step in steps):
        yield tr(
            "A floor's two ends are glued together, and every picture has it with its diamond at the top. A "
            "dashed line beyond a rim stands for a line on the next layer. A table of rims has one rim in "
            "its first row, and the others laid against it, each at one of its turns. Grey is not crossed, "
            "a dot or an arrow is, and a blank is still open. ▲ leads into the first row's part, and ▼ out "
            "of it. The small numbers count each part's cells from its diamond. A numbered picture tries "
            "the blue crossings, and shows why they fail."
        )
