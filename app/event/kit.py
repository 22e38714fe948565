"""An event on paper: a file of each station's parts for all teams, and what the host needs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from towerweave.core.paper import PaperOptions, RuleNote
from towerweave.core.reports import Section
from towerweave.drawing.shapes import Drawing
from towerweave.event.booklet import booklet_pages, building_pages
from towerweave.event.file import Event, Station, Team
from towerweave.event.tasks import Task
from towerweave.files.language import counted, speaking, tr
from towerweave.kinds import kind_of
from towerweave.kit import Kit
from towerweave.paper.edition import Document, hint_cards
from towerweave.paper.flow import Flow, column, gap, paragraph
from towerweave.paper.missing_glyphs import glyph_warnings
from towerweave.paper.page import Sheet, with_footers
from towerweave.paper.part_pages import part_pages
from towerweave.paper.pdf import with_image
from towerweave.paper.text_pages import key_pages, rules_pages
from towerweave.paper.wording import Wording
from towerweave.solver.search import Search

_BOOKLET = "spoilers/booklet.pdf"
_LARGE_LOGO, _SMALL_LOGO = 45.0, 8.0  # their heights


def pack_event(event: Event, tasks: Sequence[Task], sheet: Sheet, search: Search) -> Kit:
    pages = {"players/welcome.pdf": [page for team in event.teams for page in _welcome(event, team, sheet)]}
    for task in tasks:
        with speaking(task.language):
            for name, more in _documents(event, task, sheet):
                pages.setdefault(name.format(_stem(event, task.station)), []).extend(more)
    for station, more in building_pages(event, tasks, sheet):
        pages.setdefault(f"building/{_stem(event, station)}.pdf", []).extend(more)
    pages = {name: each for name, each in sorted(pages.items()) if each}
    listing = [f"{name}: {counted(len(each), 'sheet')}" for name, each in pages.items()]
    pages[_BOOKLET] = booklet_pages(event, tasks, listing, sheet, search)
    title = tr("A kit for {teams}", teams=counted(len(event.teams), "team"))
    warnings = [each for task in tasks if task.dealt for each in task.dealt.edition.printable.warnings]
    return Kit(
        {name: Document(event.title, each).pdf() for name, each in pages.items()},
        Section(title, (*listing, tr("Start with {file}.", file=_BOOKLET))),
        [*dict.fromkeys(warnings), *glyph_warnings(page for each in pages.values() for page in each)],
    )


def _welcome(event: Event, team: Team, sheet: Sheet) -> list[Drawing]:
    flow = Flow(sheet)
    with speaking(team.language):
        text = "\n\n".join((team.own(event.story), event.author and tr("By {author}", author=event.author)))
        blocks = [flow.heading(event.title, team.name), gap(4), *paragraph(text, flow.room.width, 4.6)]
        if event.logo:
            blocks[0] = column([gap(_LARGE_LOGO + 8), blocks[0]])
        first, *rest = with_footers(flow.pages(blocks), event.title, team.name)
    place = replace(flow.room, bottom=flow.room.top + _LARGE_LOGO)
    return [with_image(first, event.logo, place), *rest]


def _documents(event: Event, task: Task, sheet: Sheet) -> Iterator[tuple[str, list[Drawing]]]:
    """Each file's name has a place for the station's."""
    flow, name, dealt = Flow(sheet), task.station.name, task.dealt
    top = replace(flow.room, top=sheet.room.top, bottom=sheet.room.top + _SMALL_LOGO)

    def rules(wording: Wording, story: str = "") -> list[Drawing]:
        notes = (RuleNote("story", tr("The story"), story), *wording.notes) if story else wording.notes
        return rules_pages(flow, name, replace(wording, notes=notes)) if notes else []

    for team in task.teams:
        texts = {"players/{}-rules.pdf": rules(dealt.edition.rules if dealt else Wording((), ""), task.story)}
        cut = {}
        if dealt:
            edition = dealt.edition
            texts["spoilers/{}-held-back-rules.pdf"] = rules(edition.held_back)
            cut["players/{}-parts.pdf"] = part_pages(edition.printable.parts, sheet, team.name)
            if example := edition.example:
                parts = kind_of(example.printed).printable(example.printed, PaperOptions()).parts
                own = rules(Wording(tuple(example.notes), edition.rules.example))
                cut["players/{}-example.pdf"] = [*part_pages(parts, sheet, edition.rules.example), *own]
                subtitle = f"{edition.rules.example}: {edition.rules.solution}"
                cut["spoilers/{}-example-solution.pdf"] = key_pages(sheet, name, subtitle, example.solved, ())
        for file, pages in (texts | cut).items():
            footed = with_footers(pages, f"{event.title}: {name}", team.name)
            yield file, [with_image(page, event.logo, top) for page in footed] if file in texts else footed
    if dealt:
        yield "spoilers/{}-hint-cards.pdf", hint_cards(dealt.edition.puzzle, dealt.hints, sheet).pages


def _stem(event: Event, station: Station) -> str:
    number = [each.name for each in event.stations].index(station.name) + 1
    return "-".join([f"{number:02}", *re.findall(r"[^\W_]+", station.name.lower()[:40])])
