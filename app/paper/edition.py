"""One puzzle on one size of paper, and each document that can be made of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from towerweave.core.explanation import Step
from towerweave.core.paper import PaperPart, Printable, RuleNote
from towerweave.core.reports import Hint
from towerweave.core.values import Answer, Puzzle
from towerweave.drawing.shapes import Drawing
from towerweave.files.language import tr
from towerweave.kinds import kind_of
from towerweave.paper.flow import Flow
from towerweave.paper.page import Sheet, with_footers
from towerweave.paper.part_pages import part_pages
from towerweave.paper.pdf import pdf_bytes
from towerweave.paper.step_pages import card_pages, outline_pages, step_pages, technique_pages
from towerweave.paper.svg import svg_bytes
from towerweave.paper.text_pages import Example, key_pages, rules_pages
from towerweave.paper.wording import Wording


@dataclass(frozen=True)
class Document:
    title: str
    pages: list[Drawing]

    def pdf(self) -> bytes:
        return pdf_bytes(self.pages, self.title)

    def files(self, path: Path) -> dict[Path, bytes]:
        """By the path's suffix, one PDF or an SVG a page: `parts.svg`, `parts-2.svg` and so on."""
        if path.suffix.lower() != ".svg":
            return {path: self.pdf()}
        return {
            path.with_stem(f"{path.stem}-{number}") if number > 1 else path: svg_bytes(page, self.title)
            for number, page in enumerate(self.pages, 1)
        }


@dataclass(frozen=True)
class Edition:
    """What the players get, as the setter has chosen it."""

    puzzle: Puzzle
    sheet: Sheet
    printable: Printable
    rules: Wording
    held_back: Wording
    example: Example | None = None

    def whole(self) -> Document:
        """All that one team gets."""
        return document(self.puzzle, [*part_pages(self.printable.parts, self.sheet), *self._rules_pages()])

    def parts(self, parts: Sequence[PaperPart], team: str = "") -> Document:
        return document(self.puzzle, part_pages(parts, self.sheet, team), team)

    def rules_sheet(self, team: str = "") -> Document:
        return document(self.puzzle, self._rules_pages(), team)

    def held_back_sheet(self, team: str = "") -> Document:
        return document(
            self.puzzle, rules_pages(Flow(self.sheet), title_of(self.puzzle), self.held_back), team
        )

    def _rules_pages(self) -> list[Drawing]:
        rules = replace(self.rules, notes=(*story_notes(self.puzzle), *self.rules.notes))
        if not rules.notes and not self.example:
            return []
        return rules_pages(Flow(self.sheet), title_of(self.puzzle), rules, self.example)


def story_notes(puzzle: Puzzle) -> list[RuleNote]:
    author = puzzle.author and tr("By {author}", author=puzzle.author)
    text = "\n".join(filter(None, (puzzle.story, author)))
    return [RuleNote("story", tr("The story") if puzzle.story else title_of(puzzle), text)] if text else []


def answer_key(puzzle: Puzzle, answer: Answer, sheet: Sheet, caveat: str = "") -> Document:
    kind, subtitle = (
        kind_of(puzzle),
        tr("Answer key: {caveat}", caveat=caveat) if caveat else tr("Answer key"),
    )
    picture, words = kind.picture(puzzle, answer), kind.describe(puzzle, answer)
    return document(puzzle, key_pages(sheet, title_of(puzzle), subtitle, picture, words), tr("Answer key"))


def hint_cards(puzzle: Puzzle, hints: Sequence[Hint], sheet: Sheet) -> Document:
    return document(puzzle, card_pages(Flow(sheet), hints), tr("Hint cards"))


def outline_sheet(puzzle: Puzzle, steps: Sequence[Step], sheet: Sheet) -> Document:
    return document(puzzle, outline_pages(Flow(sheet), title_of(puzzle), steps))


def technique_sheet(puzzle: Puzzle, steps: Sequence[Step], sheet: Sheet) -> Document:
    return document(puzzle, technique_pages(Flow(sheet), title_of(puzzle), steps))


def booklet(puzzle: Puzzle, steps: Sequence[Step], answer: Answer, sheet: Sheet) -> Document:
    pages = step_pages(Flow(sheet), title_of(puzzle), steps, kind_of(puzzle).picture(puzzle, answer))
    return document(puzzle, pages, tr("Solution"))


def document(puzzle: Puzzle, pages: Sequence[Drawing], label: str = "") -> Document:
    title = title_of(puzzle)
    return Document(title, with_footers(pages, title, label))


def title_of(puzzle: Puzzle) -> str:
    """Never the name of the file: the same puzzle gives the same bytes wherever it is kept."""
    plain = {"tower": tr("Tower"), "weave": tr("Weave"), "letters": tr("Letters")}
    return puzzle.title.strip() or plain.get(puzzle.kind, puzzle.kind.capitalize())
