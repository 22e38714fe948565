"""`towerweave solve`."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from towerweave import terminal
from towerweave.api import confirmed, solve_with_remarks
from towerweave.commands import common
from towerweave.core.reports import Section
from towerweave.core.values import Puzzle, Result
from towerweave.files.errors import InputError, Problem
from towerweave.files.prose import counted
from towerweave.kinds import kind_of
from towerweave.loading import load
from towerweave.solver.search import Search

_WATCH_SECONDS = 0.02


@click.command("solve")
@common.puzzle_argument
@common.json_option
@click.option(
    "--limit", type=click.IntRange(min=1), default=2, metavar="N", help="Find up to N.  [default: 2]"
)
@common.time_limit_option
@common.workers_option
@click.option("--confirm", is_flag=True, help="Prove the verdict a second time, with the other engine.")
@click.option("--watch", is_flag=True, help="Solve again each time the file is saved, until Ctrl-C.")
def command(
    source: str,
    as_json: bool,
    limit: int,
    time_limit: float | None,
    workers: int | None,
    confirm: bool,
    watch: bool,
) -> int:
    """Find the solutions, and prove that there are no others.

    Exits with 0 for one solution, 1 for none or several, and 3 if stopped by the time limit.

    \b
    Examples:
      towerweave solve six-floors
      towerweave solve draft.toml --watch
    """
    searching = partial(common.searching, "Solving", time_limit, workers, memory={})
    solve_once = partial(_solve, source, as_json, limit, confirm, searching)
    return _watch(Path(source), solve_once, as_json) if watch else solve_once()


def _solve(
    source: str,
    as_json: bool,
    limit: int,
    confirm: bool,
    searching: Callable[[], AbstractContextManager[Search]],
) -> int:
    puzzle = load(source)
    with searching() as search:
        result, remarks = solve_with_remarks(puzzle, limit, search)
        if confirm:
            result = confirmed(puzzle, result, limit, search)
    if as_json:
        terminal.show_json(result.to_json())
    else:
        terminal.say(puzzle.title or puzzle.source, bold=True)
        terminal.show([*_solution_sections(puzzle, result), *remarks.sections])
        agreed = "; both engines agree" if result.details.get("confirmed") else ""
        common.say_status(result.status, _verdict(result, limit) + agreed)
    terminal.warn(result.warnings)
    return common.STATUS_EXITS[result.status]


def _solution_sections(puzzle: Puzzle, result: Result) -> list[Section]:
    kind, answers = kind_of(puzzle), result.solutions
    sections = []
    for number, answer in enumerate(answers, 1):
        if len(answers) > 1:
            sections.append(Section(f"== Solution {number} ==", ()))
        sections += kind.describe(puzzle, answer)
        if number > 1:
            lines = tuple(kind.differences(puzzle, answers[0], answer))
            sections.append(Section(f"Where solutions 1 and {number} differ", lines))
    return sections


def _verdict(result: Result, limit: int) -> str:
    found = counted(len(result.solutions), "solution")
    if result.complete:
        return (
            f"{found}, and it is proven that there is no other" if result.solutions else "no solution, proven"
        )
    if result.status == "unknown" or len(result.solutions) < limit:
        return f"{found} found before the time limit; there may be more"
    return f"{found} found; there may be more, as the limit is {limit}"


def _watch(path: Path, solve_once: Callable[[], int], as_json: bool) -> NoReturn:
    seen = _version(path)
    if seen is None:
        raise InputError(Problem("--watch needs a file that exists", str(path)))
    while True:
        try:
            solve_once()
        except InputError as error:
            if as_json:
                terminal.show_json({"status": "error", "errors": [str(each) for each in error.problems]})
            terminal.errors(error)
        terminal.note(f"Watching {path}; Ctrl-C ends.")
        while _version(path) in (seen, None):  # editors remove the file for a moment as they save
            time.sleep(_WATCH_SECONDS)
        while seen != (seen := _version(path)) or seen is None:  # and may write it in pieces
            time.sleep(_WATCH_SECONDS)


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
