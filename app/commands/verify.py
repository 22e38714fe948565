"""`towerweave verify`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from towerweave import terminal
from towerweave.api import as_report
from towerweave.commands import common
from towerweave.core.reports import Diagnosis, Section
from towerweave.core.values import Answer, Puzzle
from towerweave.files.formats import refuse_bad_output
from towerweave.files.output import write_file
from towerweave.kinds import kind_of
from towerweave.loading import IsEventError, load, load_answers
from towerweave.solver.search import Search

_VERDICTS = {
    "unique": "one solution, and it is proven that there is no other",
    "multiple": "more than one solution",
    "none": "no solution, proven",
    "unknown": "the time limit passed before there was a verdict",
}

picture_option = click.option("--picture", type=common.PATH, metavar="F.png", help="Also draw the findings.")


@click.command("verify")
@common.puzzle_argument
@click.option("--answer", type=common.PATH, metavar="F.json", help="The solution that you mean it to have.")
@picture_option
@common.json_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    answer: Path | None,
    picture: Path | None,
    as_json: bool,
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Say what is wrong with a draft, or what it could do without.

    With no solution it finds the clues to blame; with several, a clue to add; with one, the clues that
    could go. The exit codes are those of solve, and 1 if the --answer is wrong.
    Given an event's file, it checks that and proves every puzzle in it.

    \b
    Examples:
      towerweave verify three-floors
      towerweave verify draft.toml --answer meant.json --picture report.png
    """
    try:
        puzzle = load(source)
    except IsEventError as found:
        from towerweave.commands import events

        return events.verify(found, as_json, time_limit, workers)
    kind, intended = kind_of(puzzle), answer and _first_answer(puzzle, answer)
    diagnosis = report(
        puzzle, lambda search: kind.verify(puzzle, intended, search), picture, as_json, time_limit, workers
    )
    is_wrong = intended and any(True for _ in kind.faults(puzzle, intended))
    return common.Exit.WRONG if is_wrong else common.STATUS_EXITS[diagnosis.status]


def report(
    puzzle: Puzzle,
    diagnose: Callable[[Search], Diagnosis],
    picture: Path | None,
    as_json: bool,
    time_limit: float | None,
    workers: int | None,
) -> Diagnosis:
    """Prints each finding as it comes, or else all of them as JSON."""
    if picture:
        refuse_bad_output(picture, "picture")
    shown: list[Section] = []

    def show(*sections: Section) -> None:
        if not shown:
            terminal.say(puzzle.title or puzzle.source, bold=True)
        shown.extend(sections)
        terminal.show(sections)
        sys.stdout.flush()

    with common.searching("Reasoning", time_limit, workers) as search:
        if not as_json:
            search.publish = show
        diagnosis = diagnose(search)
        found = as_report(puzzle, diagnosis, search)
    if picture:
        from towerweave.drawing.raster import png_bytes
        from towerweave.paper.missing_glyphs import glyph_warnings

        write_file(picture, png_bytes(diagnosis.picture), overwrite=True)
        found = replace(found, warnings=(*found.warnings, *glyph_warnings([diagnosis.picture])))
    if as_json:
        terminal.show_json(found.to_json())
    else:
        show(*diagnosis.remarks.sections[len(shown) :])
        common.say_status(diagnosis.status, _VERDICTS[diagnosis.status])
    terminal.warn(found.warnings)
    return diagnosis


def _first_answer(puzzle: Puzzle, path: Path) -> Answer:
    first, *others = load_answers(puzzle, path)
    if others:
        terminal.warn([f"{path}: it holds {len(others) + 1} solutions; the first is taken as the one meant"])
    return first
