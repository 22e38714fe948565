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
@common.force_option
def command(source: str, output: Path, answer: Path | None, seed: int | None, force: bool) -> int:
    """Rewrite a tower so that its file gives nothing away, to pass it to a test solver.

    It is the same puzzle, with its floors written in a random order, rotation and flip. Printed parts need
    no scrambling.

    \b
    Example:
      towerweave scramble three-floors -o mixed.toml --seed 1
    """
    from towerweave.tower.files.write import rewritten_text
    from towerweave.tower.model.frames import scramble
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
    known = answers.given_answer(tower, answer) if answer else None
    scrambled, rewritten = scramble(tower, cast("TowerAnswer | None", known), Random(seed))
    files = {output: rewritten_text(typed, tower, scrambled).encode()}
    if rewritten:
        files[output.with_suffix(".answer.json")] = f"{json.dumps(rewritten.to_json(), indent=1)}\n".encode()
    write_files(files, force)
    terminal.say(f"Wrote {listed(map(str, files))}.", "green", bold=True)
    return common.Exit.OK
