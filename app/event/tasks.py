"""What each team gets at each station. All solving and explaining is done here, before any guest comes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from towerweave.api import confirmed, find_solutions
from towerweave.core.handout import Handout
from towerweave.core.reports import Hint
from towerweave.core.values import Answer, Puzzle, Result
from towerweave.event.file import Event, Station, Team
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.language import speaking
from towerweave.files.text import bare
from towerweave.kinds import kind_of
from towerweave.paper.edition import Edition, story_notes
from towerweave.paper.example import checked_example
from towerweave.paper.page import Sheet
from towerweave.paper.wording import Wording
from towerweave.solver.search import Search


@dataclass(frozen=True)
class Dealt:
    """A proven puzzle, as printed."""

    handout: Handout[Any, Any]
    solution: Answer
    edition: Edition
    hints: Sequence[Hint]


@dataclass(frozen=True)
class Task:
    """One of a station's puzzles in one language."""

    station: Station
    teams: Sequence[Team]
    answers: Sequence[str]  # any of which may be called in; with none, the page or the host judges
    story: str
    dealt: Dealt | None = None

    @property
    def language(self) -> str:
        return self.teams[0].language


def proofs(event: Event, search: Search, twice: bool) -> dict[Puzzle, Result]:
    """`twice` has the other engine confirm each."""
    results = {}
    for puzzle in dict.fromkeys(each for station in event.stations for each in station.puzzles):
        search.report(f"proving {puzzle.source}")
        result = find_solutions(puzzle, 2, search)
        results[puzzle] = confirmed(puzzle, result, 2, search) if twice else result
    return results


def prepare(
    event: Event, results: Mapping[Puzzle, Result], sheet: Sheet, search: Search, with_hints: bool = True
) -> list[Task]:
    """In the order of the stations. Every puzzle must be unique."""
    tasks = []
    for station in event.stations:
        search.report(f"preparing {station.name}")
        groups: dict[tuple[int, str], list[Team]] = {}
        for number, team in enumerate(event.teams):
            groups.setdefault((number % max(1, len(station.puzzles)), team.language), []).append(team)
        for (index, language), teams in groups.items():
            with speaking(language), _blaming(event, station):
                task = Task(station, teams, [station.answer], teams[0].own(station.story))
                if station.puzzles:
                    puzzle = station.puzzles[index]
                    task = _deal(task, puzzle, results[puzzle].solutions[0], sheet, search, with_hints)
                tasks.append(task)
    return tasks


def _deal(
    task: Task, written: Puzzle, answer: Answer, sheet: Sheet, search: Search, with_hints: bool
) -> Task:
    station, team, kind = task.station, task.teams[0], kind_of(written)
    handout = kind.for_guests(written)
    story = "\n\n".join(filter(None, (task.story, written.story)))
    puzzle = replace(handout.puzzle, title=written.title or station.name, story=story)
    solution = handout.printed_answer(answer)
    if station.answer and puzzle.kind != "weave":  # whose message may be a riddle with this answer
        puzzle = kind.with_answer_word(puzzle, solution, "".join(filter(str.isalnum, station.answer)))
    printable = kind.printable(puzzle, station.sizes)
    wording = Wording(printable.rules)
    if station.wording:
        wording = wording.reworded(Path(team.own(station.wording)))
    shown, held = wording.split(station.hold_back)
    example = None
    if station.example:
        example = checked_example(station.example, written, printable.rules, held.notes, search)
    dealt = Dealt(
        replace(handout, puzzle=puzzle),
        solution,
        Edition(puzzle, sheet, printable, shown, held, example),
        kind.hints(puzzle, solution, search) if with_hints else (),
    )
    words = [station.answer] if station.answer else kind.messages(puzzle, solution)
    told = "".join(note.text for note in story_notes(puzzle))
    return Task(station, task.teams, list(dict.fromkeys(filter(bare, words))), told, dealt)


@contextmanager
def _blaming(event: Event, station: Station) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        part = f"station {quoted(station.name)}"
        raise InputError(*(Problem(str(each), event.source, part=part) for each in error.problems)) from None
