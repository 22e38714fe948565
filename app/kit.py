"""All that an event needs, as the files of one folder. What players may see is kept apart from spoilers."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from towerweave.core.explanation import Step
from towerweave.core.handout import Handout
from towerweave.core.reports import Hint, Section
from towerweave.core.values import Answer
from towerweave.files.language import counted, listed, tr
from towerweave.files.text import printable
from towerweave.kinds import kind_of
from towerweave.paper.edition import (
    Document,
    Edition,
    answer_key,
    booklet,
    document,
    hint_cards,
    outline_sheet,
    technique_sheet,
    title_of,
)
from towerweave.paper.flow import Flow
from towerweave.paper.missing_glyphs import glyph_warnings
from towerweave.paper.part_pages import tiled_names
from towerweave.paper.text_pages import instruction_pages
from towerweave.viewer.api import html_bytes
from towerweave.web.play import play_page

_PURPOSES = {
    "players/parts.pdf": "The parts of every team, to cut out.",
    "players/rules.pdf": "A rules sheet for each team.",
    "players/play.html": "The puzzle, with no answer, for a browser. For phones, put it on a web site.",
    "building/instructions.pdf": "How to make the parts, with pictures. It gives no answer away.",
    "building/materials.txt": "What to print and to buy.",
    "building/solids": "Parts for a 3D printer; its parts.txt counts them for one team.",
    "spoilers/answer-key.pdf": "The answer.",
    "spoilers/answer.json": "The answer, for towerweave check and view.",
    "spoilers/view.html": "The solved puzzle in 3D, for any browser. It needs no network.",
    "spoilers/hint-cards.pdf": "The host's hints, from a nudge to the answer. Cut them apart.",
    "spoilers/outline.pdf": "The way through on one page, for the host, with the time that it may take.",
    "spoilers/techniques.pdf": "The techniques that it needs. Hand this out if your guests are new to it.",
    "spoilers/solution.pdf": "The way to the answer by reasoning, step by step.",
    "spoilers/held-back-rules.pdf": "The rules that were held back, for each team, to hand out later.",
}


@dataclass(frozen=True)
class Spoilers:
    answer: Answer | None
    hints: Sequence[Hint] = ()
    steps: Sequence[Step] = ()
    caveat: str = ""  # why the puzzle is not proven unique


@dataclass(frozen=True)
class SolidSet:
    """One team's parts for a 3D printer."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    sections: Sequence[Section] = ()  # their list, sizes and steps; none if nothing is to be printed
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Kit:
    files: Mapping[str, bytes]
    contents: Section
    warnings: Sequence[str]


def pack_kit(
    handout: Handout[Any, Any], edition: Edition, teams: int, spoilers: Spoilers, solids: SolidSet
) -> Kit:
    puzzle, answer = edition.puzzle, spoilers.answer
    documents = dict(_documents(edition, teams, spoilers))
    materials = _materials(edition, teams, documents)
    supplies, making = _solid_materials(solids, teams)
    steps = instruction_pages(
        Flow(edition.sheet), title_of(puzzle), [*materials, *supplies], edition.printable.steps, making
    )
    documents["building/instructions.pdf"] = document(puzzle, steps, tr("How to build it"))
    files = {name: each.pdf() for name, each in documents.items()}
    files["building/materials.txt"] = _text_file(title_of(puzzle), [*materials, *supplies, *making])
    files |= {f"building/solids/{name}": data for name, data in solids.files.items()}
    if kind_of(puzzle).is_playable:
        files["players/play.html"] = play_page(
            handout, edition.rules.notes, edition.held_back.notes, None if spoilers.caveat else answer
        )
    if answer:
        files["spoilers/answer.json"] = (
            f"{json.dumps(handout.written_answer(answer).to_json(), indent=1)}\n".encode()
        )
        files["spoilers/view.html"] = html_bytes(puzzle, answer)
    listing = (
        f"{name:<30}{tr(text)}" for name, text in _PURPOSES.items() if any(f.startswith(name) for f in files)
    )
    contents = Section(tr("A kit for {teams}", teams=counted(teams, "team")), tuple(listing), is_diagram=True)
    proof = (
        tr("NOT proven unique: {caveat}.", caveat=spoilers.caveat)
        if spoilers.caveat
        else tr("It is proven to have one solution.")
    )
    advice = Section(tr("Before the event"), (proof, tr("Keep the folder spoilers from the players.")))
    files["README.txt"] = _text_file(title_of(puzzle), [contents, advice])
    return Kit(files, contents, glyph_warnings(page for each in documents.values() for page in each.pages))


def _documents(edition: Edition, teams: int, spoilers: Spoilers) -> Iterator[tuple[str, Document]]:
    def for_each_team(make: Callable[[str], Document]) -> Document:
        labels = (tr("Team {number}", number=number) for number in range(1, teams + 1))
        return Document(title_of(edition.puzzle), [page for label in labels for page in make(label).pages])

    yield "players/parts.pdf", for_each_team(lambda team: edition.parts(edition.printable.parts, team))
    if edition.rules.notes or edition.example:
        yield "players/rules.pdf", for_each_team(edition.rules_sheet)
    if spoilers.answer:
        yield (
            "spoilers/answer-key.pdf",
            answer_key(edition.puzzle, spoilers.answer, edition.sheet, spoilers.caveat),
        )
    if spoilers.hints:
        yield "spoilers/hint-cards.pdf", hint_cards(edition.puzzle, spoilers.hints, edition.sheet)
    if spoilers.steps and spoilers.answer:
        yield "spoilers/outline.pdf", outline_sheet(edition.puzzle, spoilers.steps, edition.sheet)
        yield "spoilers/solution.pdf", booklet(edition.puzzle, spoilers.steps, spoilers.answer, edition.sheet)
        yield "spoilers/techniques.pdf", technique_sheet(edition.puzzle, spoilers.steps, edition.sheet)
    if edition.held_back.notes:
        yield "spoilers/held-back-rules.pdf", for_each_team(edition.held_back_sheet)


def _materials(edition: Edition, teams: int, documents: Mapping[str, Document]) -> list[Section]:
    given, total = edition.printable, sum(len(each.pages) for each in documents.values())
    sizes = list(given.measures)
    if tiled := tiled_names(given.parts, edition.sheet):
        sizes.append(
            tr("These come in tiles, to be joined at their blue marks first: {parts}.", parts=listed(tiled))
        )
    sections = [
        Section(
            tr(
                "{sheets} of {size}, printed at 100% on one side",
                sheets=counted(total, "sheet"),
                size=edition.sheet.name,
            ),
            tuple(
                tr("{sheets} for {name}", sheets=counted(len(each.pages), "sheet"), name=name)
                for name, each in documents.items()
            ),
        ),
        Section(tr("For each of the {n} teams" if teams > 1 else "For the team", n=teams), given.materials),
        Section(tr("Sizes"), tuple(sizes)),
    ]
    return [section for section in sections if section.lines]


def _solid_materials(solids: SolidSet, teams: int) -> tuple[list[Section], list[Section]]:
    """What the solid parts need, and how they are made."""
    if not solids.sections:
        return [], []
    needs = (
        tr(
            "a 3D printer, and filament for {sets} of the parts in building/solids; "
            "its parts.txt gives their numbers and volume",
            sets=counted(teams, "set"),
        ),
        tr("engraved parts take the place of the paper ones and their supports; plain parts carry the paper"),
    )
    making = [replace(each, title=tr("3D printing: {title}", title=each.title)) for each in solids.sections]
    return [Section(tr("For the solid parts"), needs)], making


def _text_file(title: str, sections: Sequence[Section]) -> bytes:
    paragraphs = ("\n  ".join((section.title, *section.lines)) for section in sections)
    return printable("\n\n".join((title, *paragraphs)) + "\n").encode()
