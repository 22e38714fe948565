"""The pages that are read and not cut up: rules, the answer key and build instructions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from towerweave.geometry.drawing import Drawing, merged
from towerweave.interface.paper import BuildStep
from towerweave.interface.reports import Section
from towerweave.paper.flow import GUTTER, Flow, column, gap, scaled_to, subheading
from towerweave.paper.wording import Wording

_LARGEST_CELL = 16.0  # of a picture on a page of its own
_EXAMPLE_CELL = 9.0


@dataclass(frozen=True)
class Example:
    puzzle: Drawing
    solved: Drawing


def rules_pages(flow: Flow, title: str, wording: Wording, example: Example | None = None) -> list[Drawing]:
    blocks = [flow.heading(title, wording.heading)]
    for note in wording.notes:
        blocks += flow.entry(note.title, note.text, note.picture)
    if example:
        blocks += _example(flow, wording, example)
    return flow.pages(blocks)


def _example(flow: Flow, wording: Wording, example: Example) -> list[Drawing]:
    """The puzzle and its solution side by side, or one above the other if they are wide."""
    is_wide = example.puzzle.box.width * _EXAMPLE_CELL / 2 > flow.room.width / 2
    width = flow.room.width if is_wide else (flow.room.width - GUTTER) / 2
    first, second = (
        column(
            [
                subheading(title, width),
                scaled_to(picture, width, flow.room.height - 60, _EXAMPLE_CELL).moved_to(0, 0),
            ]
        )
        for title, picture in ((wording.example, example.puzzle), (wording.solution, example.solved))
    )
    return [first, second] if is_wide else [merged([first, second.moved_to(width + GUTTER, 0)])]


def key_pages(
    flow: Flow, title: str, subtitle: str, pictures: Sequence[Drawing], sections: Sequence[Section]
) -> list[Drawing]:
    """The pictures, and then the answer in words. A terminal's diagrams would repeat the pictures."""
    heading = flow.heading(title, subtitle)
    height = flow.room.height - heading.box.height - GUTTER
    blocks = [heading]
    for picture in pictures:
        blocks += [gap(2), flow.centred(scaled_to(picture, flow.room.width, height, _LARGEST_CELL))]
    for section in sections:
        if not section.is_diagram:
            blocks += flow.section(section.title, section.lines)
    return flow.pages(blocks)


def instruction_pages(
    flow: Flow, title: str, materials: Sequence[Section], steps: Sequence[BuildStep]
) -> list[Drawing]:
    blocks = [flow.heading(title, "How to build it")]
    for section in materials:
        blocks += flow.section(section.title, [f"• {line}" for line in section.lines])
    blocks.append(gap(4))
    for number, step in enumerate(steps, 1):
        blocks += flow.entry(f"Step {number}", step.text, step.picture)
    return flow.pages(blocks)
