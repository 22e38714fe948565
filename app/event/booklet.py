"""What an event's host reads, in the host's own language: the booklet, and how to build the parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from towerweave.core.explanation import outline
from towerweave.core.paper import Printable
from towerweave.core.reports import Section
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Line, Role, Shape
from towerweave.event.file import Event, Station
from towerweave.event.tasks import Task
from towerweave.files.language import listed, tr
from towerweave.kinds import kind_of
from towerweave.paper.flow import Flow, column, gap, paragraph
from towerweave.paper.page import Sheet, with_footers
from towerweave.paper.text_pages import instruction_pages, key_pages
from towerweave.solver.search import Search

_SCORE_COLUMNS = 6


def booklet_pages(
    event: Event, tasks: Sequence[Task], files: Sequence[str], sheet: Sheet, search: Search
) -> list[Drawing]:
    """`files` are the lines of the list of what to print."""
    flow, puzzles = Flow(sheet), _by_puzzle(tasks)
    others = (
        tr("The teams' QR codes, from the page of towerweave host."),
        tr("Hint cards and held-back rules are needed only if the teams have no phones."),
    )
    lists = {
        tr("What to print, on {size} at 100% and on one side", size=sheet.name): [*files, *others],
        tr("What to buy, for each team"): [
            f"{_name(event, task)}: {'; '.join(needs)}"
            for task in puzzles
            if (needs := _printable(task).materials)
        ],
        tr("The stations"): [
            f"{_name(event, task)}: {_answer(task)} {_timing(task.station)}" for task in puzzles
        ],
    }
    blocks = [flow.heading(event.title, tr("For the host alone"))]
    for title, lines in lists.items():
        blocks += flow.section(title, [f"• {each}" for each in lines]) if lines else []
    pages = flow.pages(blocks)
    for task in puzzles:
        if task.dealt:
            puzzle, solution = task.dealt.edition.puzzle, task.dealt.solution
            kind = kind_of(puzzle)
            words = [
                *kind.describe(puzzle, solution),
                *outline(list(kind.explain(puzzle, solution, None, search))),
            ]
            pages += key_pages(
                sheet, _name(event, task), _answer(task), kind.picture(puzzle, solution), words
            )
    return with_footers([*pages, *_scores(event, sheet)], event.title, tr("For the host alone"))


def building_pages(
    event: Event, tasks: Sequence[Task], sheet: Sheet
) -> Iterator[tuple[Station, list[Drawing]]]:
    for task in _by_puzzle(tasks):
        if (made := _printable(task)).steps:
            sizes = [Section(tr("Sizes"), made.measures)]
            pages = instruction_pages(Flow(sheet), _name(event, task), sizes, made.steps, ())
            yield task.station, with_footers(pages, event.title)


def _by_puzzle(tasks: Sequence[Task]) -> list[Task]:
    """One task for each puzzle, with its teams of all languages."""
    joined: dict[object, Task] = {}
    for task in tasks:
        key = task.station.name, task.dealt and task.dealt.handout.written
        joined[key] = replace(task, teams=[*joined[key].teams, *task.teams]) if key in joined else task
    return list(joined.values())


def _printable(task: Task) -> Printable:
    """Made again, as the task's own is in its teams' language."""
    puzzle = task.dealt and task.dealt.edition.puzzle
    return kind_of(puzzle).printable(puzzle, task.station.sizes) if puzzle else Printable((), ())


def _name(event: Event, task: Task) -> str:
    """With its teams, where the station has several puzzles."""
    teams = listed((team.name for team in task.teams), most=len(task.teams))
    return task.station.name + ("" if len(task.teams) == len(event.teams) else f" ({teams})")


def _answer(task: Task) -> str:
    if not task.answers:
        return tr("It has no word, so check it by its key.")
    return tr("The answer is {words}.", words=listed((each.upper() for each in task.answers), joiner="or"))


def _timing(station: Station) -> str:
    if not station.after:
        return tr("Hand it out at the start.")
    return tr("Hand it out after {stations}.", stations=listed(station.after))


def _scores(event: Event, sheet: Sheet) -> Iterator[Drawing]:
    flow = Flow(sheet.turned)
    for first in range(0, len(event.stations), _SCORE_COLUMNS):
        names = [station.name for station in event.stations[first : first + _SCORE_COLUMNS]]
        rows = [[tr("Team"), *names], *([team.name, *[""] * len(names)] for team in event.teams)]
        heading = flow.heading(
            tr("Score sheet"), tr("Write the time of each right answer, and a stroke for each hint.")
        )
        yield from flow.pages([heading, *(_row(row, flow.room.width / len(row)) for row in rows)])


def _row(cells: Sequence[str], width: float) -> Drawing:
    texts = [column([gap(0), *paragraph(text, width - 4, bold=True)]) for text in cells]
    height, shapes = max(8, *(text.box.height for text in texts)) + 4, list[Shape]()
    for index, text in enumerate(texts):
        edge = Box(index * width, 0, (index + 1) * width, height).corners
        shapes += [Line(edge, 0.2, palette.INK, Role.MARK, True), *text.moved_to(index * width + 2, 2).shapes]
    return Drawing(Box(0, 0, width * len(cells), height), tuple(shapes))
