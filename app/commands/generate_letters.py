"""`towerweave generate letters`."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from towerweave.commands import common
from towerweave.commands.generate_placement import write_puzzle
from towerweave.commands.generating import output_option

_SIDE = click.IntRange(2, 13)


@click.command("letters")
@output_option
@click.option("--rows", type=_SIDE, default=3, metavar="N", help="[default: 3]")
@click.option(
    "--columns", type=_SIDE, default=3, metavar="N", help="With the rows, at most 26 cells.  [default: 3]"
)
@common.seed_option
@common.force_option
def command(output: Path, rows: int, columns: int, seed: int | None, force: bool) -> None:
    """Make a letter grid: tiles from A on, and rules that leave one way to lay them.

    \b
    Example:
      towerweave generate letters -o tiles.toml --rows 3 --columns 4 --seed 7
    """
    from towerweave.placement.letters.file import file_data
    from towerweave.placement.letters.generate import plant
    from towerweave.placement.letters.kind import KIND
    from towerweave.placement.letters.model import ALPHABET

    if rows * columns > len(ALPHABET):
        raise click.UsageError(
            f"{rows} × {columns} is {rows * columns} cells, for only {len(ALPHABET)} letters"
        )
    sizes = f"--rows {rows} --columns {columns}"
    write_puzzle(KIND.genre, partial(plant, rows, columns), file_data, sizes, output, seed, force)
