"""`towerweave scramble`."""

from __future__ import annotations

import json
from contextlib import nullcontext
from pathlib import Path
from random import Random
from typing import cast

import click

from towerweave import terminal
from towerweave.commands import answers, common
from towerweave.core.values import Answer, Puzzle
from towerweave.files import limits
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import protecting_inputs, refuse_bad_target, write_files
from towerweave.files.prose import listed
from towerweave.files.text import read_text
from towerweave.loading import load, puzzle_path


@click.command("scramble")
@click.argument("source", metavar="TOWER")
@click.option("-o", "--output", type=common.PATH, required=True, metavar="F.toml", help="The file to write.")
@click.option("--answer", type=common.PATH, metavar="A.json", help="Rewrite this too, as F.answer.json.")
@common.seed_option
@common.time_limit_option
@common.force_option
def command(
    source: str, output: Path, answer: Path | None, seed: int | None, time_limit: float | None, force: bool
) -> int:
    """Rewrite a tower so that its printed parts give nothing away.

    It is the same puzzle, with its floors written in another order, rotation and flip. Without --answer it
    searches for up to 10 seconds, to keep clear of the solved position.

    \b
    Example:
      towerweave scramble three-floors -o mixed.toml --seed 1
    """
    from towerweave.tower.files.write import rewritten_text
    from towerweave.tower.model.frames import scramble, spoiler_warnings
    from towerweave.tower.model.tower import Tower, TowerAnswer

    refuse_bad_target(output, force)
    with protecting_inputs() if force else nullcontext():  # --force may rewrite the tower in place
        tower = load(source)
        typed = read_text(puzzle_path(source), limits.PUZZLE_BYTES) if isinstance(tower, Tower) else ""
    if not isinstance(tower, Tower):
        raise InputError(
            Problem(f"only a tower can be scrambled, and this is of kind {tower.kind}", tower.source)
        )
    terminal.warn(tower.warnings)
    known = answers.given_answer(tower, answer) if answer else _found_answer(tower, time_limit)
    scrambled, rewritten = scramble(tower, cast("TowerAnswer | None", known), Random(seed))
    files = {output: rewritten_text(typed, tower, scrambled).encode()}
    if answer and rewritten:
        files[output.with_suffix(".answer.json")] = f"{json.dumps(rewritten.to_json(), indent=1)}\n".encode()
    write_files(files, force)
    terminal.say(f"Wrote {listed(map(str, files))}.", "green", bold=True)
    terminal.warn(spoiler_warnings(scrambled, rewritten) if rewritten else ())
    return common.Exit.OK


def _found_answer(tower: Puzzle, time_limit: float | None) -> Answer | None:
    result = answers.quick_search(tower, 1, time_limit)
    if not result.solutions:
        why = "this tower has no solution" if result.status == "none" else "no answer was found in time"
        terminal.warn([f"{why}, so its file is taken to be in the solved position"])
    return next(iter(result.solutions), None)
