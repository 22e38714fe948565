"""`towerweave generate tarot`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from towerweave.commands import common
from towerweave.commands.generate_placement import write_puzzle
from towerweave.commands.generating import output_option


@click.command("tarot")
@output_option
@click.option(
    "--size",
    type=click.IntRange(4, 10),
    default=6,
    metavar="N",
    help="Rows, and as many columns.  [default: 6]",
)
@common.seed_option
@common.force_option
def command(output: Path, size: int, seed: int | None, force: bool) -> None:
    """Make a Tarot puzzle: numbers that do not repeat, among cards with rules.

    \b
    Example:
      towerweave generate tarot -o cards.toml --size 5 --seed 7
    """
    from towerweave.placement.tarot.file import file_data
    from towerweave.placement.tarot.generate import plant
    from towerweave.placement.tarot.kind import KIND

    write_puzzle(KIND.genre, partial(plant, size), file_data, f"--size {size}", output, seed, force)
