"""The pages that are read: rules, the answer key, build instructions and hint cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from towerweave.core.explanation import Step
from towerweave.core.paper import BuildStep, RuleNote
from towerweave.core.reports import Hint, Section
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Line, Role, merged
from towerweave.files.language import tr
from towerweave.paper.flow import (
    BODY,
    GUTTER,
    Flow,
    column,
    gap,
    is_legible,
    paragraph,
    scaled_to,
    subheading,
)
from towerweave.paper.page import MUTED, Sheet
from towerweave.paper.wording import Wording

_KEY_CELL = 16.0
_MOST_SHRUNK = 0.65  # of its size, that a key's picture keeps so that the words fit on its page
_EXAMPLE_CELL, _SMALLEST_EXAMPLE_CELL = 10.0, 6.0
_RULE_PICTURE, _STEP_PICTURE = Box(0, 0, 42, 26), Box(0, 0, 60, 28)
_STEP_SHARE, _STEP_CELL = 0.315, 12.0  # the most of a page, and the millimetres a cell, that a picture takes
_SMALLEST_STEP_CELL, _SMALLEST_JOINT_CELL = 6.5, 9.0  # beside the words; small print must stay legible
_STEP_LINES = 20  # a longer step may run over the page


@dataclass(frozen=True)
class Example:
    puzzle: Drawing
    solved: Drawing
    notes: Sequence[RuleNote]  # what it has that the real puzzle has not, such as its own words


def rules_pages(flow: Flow, title: str, wording: Wording, example: Example | None = None) -> list[Drawing]:
    blocks = [flow.heading(title, wording.heading), *_notes(flow, wording.notes)]
    if example:
        blocks += _example(flow, wording, example)
    return flow.pages(blocks)


def _notes(flow: Flow, notes: Sequence[RuleNote]) -> list[Drawing]:
    return [
        block for note in notes for block in flow.entry(note.title, note.text, note.picture, _RULE_PICTURE)
    ]


def _example(flow: Flow, wording: Wording, example: Example) -> list[Drawing]:
    """The puzzle and its solution side by side, or one above the other if that makes them too small."""
    width, height = (flow.room.width - GUTTER) / 2, 0.42 * flow.room.height
    trial = scaled_to(example.puzzle, width, height, _EXAMPLE_CELL)
    is_small = is_legible(example.puzzle, trial, _SMALLEST_EXAMPLE_CELL)
    width = width if is_small else flow.room.width
    first, second = (
        column([subheading(title, width), scaled_to(picture, width, height, _EXAMPLE_CELL).moved_to(0, 0)])
        for title, picture in ((wording.example, example.puzzle), (wording.solution, example.solved))
    )
    notes = _notes(flow, [replace(note, title=f"{wording.example}: {note.title}") for note in example.notes])
    return (
        [merged([first, second.moved_to(width + GUTTER, 0)]), *notes] if is_small else [first, *notes, second]
    )


def key_pages(
    sheet: Sheet, title: str, subtitle: str, picture: Drawing, sections: Sequence[Section]
) -> list[Drawing]:
    """The picture, and then the answer in words."""
    flow = Flow(sheet.turned if picture.box.width > 1.4 * picture.box.height else sheet)
    heading = flow.heading(title, subtitle)
    words = _in_words(flow, sections)
    height = flow.room.height - heading.box.height - GUTTER
    scaled = scaled_to(picture, flow.room.width, height, _KEY_CELL)
    above_words = height - sum(block.box.height for block in words)
    if above_words >= _MOST_SHRUNK * scaled.box.height:
        scaled = scaled_to(picture, flow.room.width, above_words, _KEY_CELL)
    return flow.pages([heading, gap(2), flow.centred(scaled), *words])


def instruction_pages(
    flow: Flow, title: str, materials: Sequence[Section], steps: Sequence[BuildStep], more: Sequence[Section]
) -> list[Drawing]:
    blocks = [flow.heading(title, tr("How to build it"))]
    for section in materials:
        blocks += flow.section(section.title, [f"• {line}" for line in section.lines])
    blocks.append(gap(4))
    for number, step in enumerate(steps, 1):
        blocks += flow.entry(tr("Step {number}", number=number), tr(step.text), step.picture, _STEP_PICTURE)
    return flow.pages([*blocks, *_in_words(flow, more)])


def _in_words(flow: Flow, sections: Sequence[Section]) -> list[Drawing]:
    """Diagrams are left out, as they need a terminal's even letters."""
    return [
        block for each in sections if not each.is_diagram for block in flow.section(each.title, each.lines)
    ]


_PADDING = 4.0
_TEXT_WIDTH = 66.0  # beside a picture
_LARGEST_CELL, _SMALLEST_CELL = 8.0, 4.5
_PICTURE_HEIGHTS = (70.0, 116.0)  # so that three cards share a page, or failing that two


def card_pages(flow: Flow, hints: Sequence[Hint]) -> list[Drawing]:
    cards = (_card(flow, number, hint) for number, hint in enumerate(hints, 1))
    return flow.pages(block for card in cards for block in (card, gap(_PADDING)))


def _card(flow: Flow, number: int, hint: Hint) -> Drawing:
    inside = flow.room.grown(-_PADDING - 0.01)
    faces = (_side_by_side(number, hint, inside.width, height) for height in _PICTURE_HEIGHTS)
    face = next(filter(None, faces), None) or _one_above_other(number, hint, inside)
    box = Box(0, 0, inside.width, face.box.height).grown(_PADDING)
    edge = Line(box.corners, 0.2, palette.GRID, Role.CUT, closed=True)
    return Drawing(box, (*face.shapes, edge)).moved_to(0, 0)


def _side_by_side(number: int, hint: Hint, width: float, height: float) -> Drawing | None:
    """None if that would make the picture too small or the card too tall."""
    left = _TEXT_WIDTH + GUTTER
    words = _words(number, hint, _TEXT_WIDTH)
    picture = scaled_to(hint.picture, width - left, height, _LARGEST_CELL)
    if not is_legible(hint.picture, picture, _SMALLEST_CELL) or words.box.height > height:
        return None
    return merged([words, picture.moved_to((left + width - picture.box.width) / 2, 0)])


def _one_above_other(number: int, hint: Hint, room: Box) -> Drawing:
    size = BODY
    while (words := _words(number, hint, room.width, size)).box.height > room.height / 2:
        size *= 0.9
    picture = scaled_to(hint.picture, room.width, room.height - words.box.height - GUTTER, _LARGEST_CELL)
    return column([words, gap(GUTTER), picture.moved_to((room.width - picture.box.width) / 2, 0)])


def _words(number: int, hint: Hint, width: float, size: float = BODY) -> Drawing:
    return column(
        [
            *paragraph(tr("Hint {number}", number=number), width, size, bold=True, colour=MUTED),
            *paragraph(hint.title, width, 1.35 * size, bold=True),
            gap(size / 2),
            *paragraph(hint.text, width, size),
        ]
    )


def step_pages(flow: Flow, title: str, steps: Sequence[Step], solved: Drawing) -> list[Drawing]:
    """Each step's words beside its picture, or over one that is too large for that; and then the answer."""
    width = flow.room.width
    blocks = [flow.heading(title, tr("The solution, step by step"))]
    blocks += (line for text in _booklet_key(steps) for line in (*paragraph(text, width), gap(1.5)))

    def words(number: int, step: Step, width: float) -> list[Drawing]:
        texts = (step.why, step.follows) if step.level > 1 else (step.text,)
        return [
            subheading(tr("Step {number} (level {level})", number=number, level=step.level), width),
            *chain.from_iterable(paragraph(text, width) for text in texts),
        ]

    for number, step in enumerate(steps, 1):
        drawing, height, left = step.draw(True), _STEP_SHARE * flow.room.height, width * 0.47
        picture, beside = (
            scaled_to(drawing, width - left - GUTTER, height, _STEP_CELL),
            words(number, step, left),
        )
        smallest = _SMALLEST_JOINT_CELL if step.details["layers"][1:] else _SMALLEST_STEP_CELL
        if len(beside) <= _STEP_LINES and is_legible(drawing, picture, smallest):
            at = (left + GUTTER + width - picture.box.width) / 2
            blocks += [merged([column(beside), picture.moved_to(at, 2)]), gap(3)]
        else:
            lines, picture = (
                words(number, step, width),
                flow.centred(scaled_to(drawing, width, 1.12 * height, _STEP_CELL)),
            )
            *opening, last = lines if len(lines) > _STEP_LINES else [column(lines)]
            blocks += [*opening, column([last, gap(2), picture, gap(2)])]
    answer = flow.centred(scaled_to(solved, width, 0.9 * flow.room.height, _STEP_CELL))
    return flow.pages([*blocks, column([subheading(tr("The answer"), width), answer])])


def _booklet_key(steps: Sequence[Step]) -> Iterator[str]:
    yield tr("Blue and yellow mark what a step rests on; red and green are what is new.") + tr(
        " A step's level says how hard it is, from 1 to 5."
    )
    has_path = any("path" in fact for step in steps for fact in step.details["facts"])
    if has_path:
        yield tr(
            "Grey lines were known before, and purple ones are only supposed; a purple ring is where they "
            "fail. A small cross marks a step that the path does not take. A–B is a step either way, and A→B "
            "has its direction. “Cell by cell” means that in one cell after another, the rules and the "
            "lines so far leave one way. Where the path runs along lines, clues name cells and steps name "
            "dots."
        )
    if has_path and any(step.details["layers"][1:] for step in steps):
        yield tr(
            "A floor's top rim is the one by row 1, and its last column adjoins its first. As the path never "
            "drops two layers, just one visit to a floor joins its two rims, and that one climbs. The "
            "columns of a floor that stands upside down run the opposite way. In a chart of rims, grey is "
            "not crossed, white is not known yet, and a dot is a crossing of unknown direction; “in” must "
            "meet “out”. Small letters, numbers and pale bands are pencil notes."
        )
