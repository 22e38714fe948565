"""`towerweave check`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave import terminal
from towerweave.api import check, find_explanation
from towerweave.commands import common
from towerweave.core.explanation import minutes_text
from towerweave.core.reports import Section
from towerweave.core.values import Puzzle, Verdict
from towerweave.files.prose import counted
from towerweave.files.tables import Table
from towerweave.kinds import kind_of
from towerweave.loading import load, partial_table, time_spent

_ESTIMATE_SECONDS = 20


@click.command("check")
@common.puzzle_argument
@click.argument("answer", type=common.PATH, required=False)
@common.json_option
@click.option("--partial", is_flag=True, help="Say only whether an unfinished answer can be completed.")
@click.option("--assembly", metavar="TEXT", help="A half-built assembly, as for view. Implies --partial.")
@common.time_limit_option
def command(
    source: str,
    answer: Path | None,
    as_json: bool,
    partial: bool,
    assembly: str | None,
    time_limit: float | None,
) -> int:
    """Judge an answer, and name each rule that it breaks.

    ANSWER is a JSON file: one answer, the output of solve --json, or a game saved from the page of play.
    Exits with 1 if it is wrong.

    \b
    Examples:
      towerweave check six-floors answer.json
      towerweave check six-floors --partial --assembly "silo:flipped:3,kaisu:0"
    """
    if (answer is None) == (assembly is None):
        raise click.UsageError("give either an ANSWER file or --assembly")
    is_whole = answer is not None and not partial
    if is_whole and time_limit is not None:
        raise click.UsageError(
            "--time-limit applies only with --partial or --assembly; nothing else searches"
        )
    puzzle = load(source)
    if answer is not None and is_whole:
        verdict, praise = check(puzzle, answer), "ok: the answer keeps every rule"
    else:
        verdict, praise = _check_partial(puzzle, answer, assembly, time_limit), "ok: this can be completed"
    if as_json:
        terminal.show_json(verdict.to_json())
    elif verdict.ok:
        terminal.say(praise, "green", bold=True)
    else:
        for fault in verdict.faults:
            terminal.say(str(fault))
        terminal.say(f"wrong: {counted(len(verdict.faults), 'fault')}", "red", bold=True)
    if not as_json and answer and answer.is_file() and (times := time_spent(answer)):
        lines = (f"{part}: {seconds // 60:.0f} min {int(seconds % 60)} s" for part, seconds in times.items())
        terminal.show([Section("Where the time went", (*lines, *_expected(puzzle, sum(times.values()))))])
    terminal.warn(verdict.warnings)
    return common.Exit.OK if verdict.ok else common.Exit.WRONG


def _check_partial(
    puzzle: Puzzle, answer: Path | None, assembly: str | None, time_limit: float | None
) -> Verdict:
    kind = kind_of(puzzle)
    if answer is None:
        table = Table.from_data(kind.read_assembly(puzzle, assembly or ""), "--assembly")
    else:
        table = partial_table(puzzle, answer)
    with common.searching("Trying to complete it", time_limit) as search:
        return Verdict(tuple(kind.partial_faults(puzzle, table, search)), puzzle.warnings)


def _expected(puzzle: Puzzle, seconds: float) -> list[str]:
    """The model's time beside the real one, if the puzzle is explained soon enough."""
    with common.searching("Estimating the time", _ESTIMATE_SECONDS) as search:
        found = find_explanation(puzzle, None, search)
    is_timed = found.status == "unique" and any(step.seconds for step in found.steps)
    return [f"In all {seconds / 60:.0f} min. {minutes_text(found.steps)}"] if is_timed else []
