"""The pages that are read: rules, the answer key, build instructions and hint cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from towerweave.core.paper import BuildStep, RuleNote
from towerweave.core.reports import Section
from towerweave.core.values import Puzzle
from towerweave.drawing.shapes import Box, Drawing, merged
from towerweave.files.language import tr
from towerweave.paper.flow import (
    GUTTER,
    Flow,
    column,
    gap,
    is_legible,
    scaled_to,
    subheading,
)
from towerweave.paper.page import Sheet
from towerweave.paper.wording import Wording

_KEY_CELL = 16.0
_MOST_SHRUNK = 0.65  # of its size, that a key's picture keeps so that the words fit on its page
_EXAMPLE_CELL, _SMALLEST_EXAMPLE_CELL = 10.0, 6.0
_RULE_PICTURE, _STEP_PICTURE = Box(0, 0, 42, 26), Box(0, 0, 60, 28)


@dataclass(frozen=True)
class Example:
    puzzle: Drawing
    solved: Drawing
    notes: Sequence[RuleNote]  # what it has that the real puzzle has not, such as its own words
    printed: Puzzle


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
