"""`towerweave forced`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave.commands import common
from towerweave.commands.verify import picture_option, report
from towerweave.kinds import kind_of
from towerweave.loading import load_part


@click.command("forced")
@common.puzzle_argument
@click.option("--layer", metavar="NAME", help="Only this layer, whatever its neighbours are.")
@click.option("--intent", is_flag=True, help="Take the draft's path and [intent] as given.")
@picture_option
@common.json_option
@common.time_limit_option
@common.workers_option
def command(
    source: str,
    layer: str | None,
    intent: bool,
    picture: Path | None,
    as_json: bool,
    time_limit: float | None,
    workers: int | None,
) -> int:
    """Show what holds in every solution of a tower.

    That is each step that the path must take or cannot take, and each part of the assembly that is settled.
    With --layer, the file needs no more than that floor. Exits with 1 if there is no solution.

    \b
    Examples:
      towerweave forced draft.toml --picture forced.png
      towerweave forced three-floors --layer silo
    """
    puzzle = load_part(source, is_whole=layer is None)
    diagnosis = report(
        puzzle,
        lambda search: kind_of(puzzle).forced(puzzle, layer, intent, search),
        picture,
        as_json,
        time_limit,
        workers,
    )
    if diagnosis.status == "none":
        return common.Exit.WRONG
    return common.Exit.OK if diagnosis.remarks.details["complete"] else common.Exit.UNKNOWN
