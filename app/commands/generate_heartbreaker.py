"""`towerweave generate heartbreaker`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from towerweave.commands import common
from towerweave.commands.generate_placement import write_puzzle
from towerweave.commands.generating import output_option


@click.command("heartbreaker")
@output_option
@click.option("--ranks", metavar="RANKS", help='Such as "T J Q K A"; Q is one of them.  [default: all 13]')
@click.option("--decks", type=click.IntRange(1, 2), default=1, metavar="N", help="1 or 2.  [default: 1]")
@common.seed_option
@common.force_option
def command(output: Path, ranks: str | None, decks: int, seed: int | None, force: bool) -> None:
    """Make a Heartbreaker: a deck laid out in melds, poker hands and a snake of hearts.

    \b
    Examples:
      towerweave generate heartbreaker -o full.toml --seed 7
      towerweave generate heartbreaker -o pinochle.toml --ranks "9 T J Q K A" --decks 2
    """
    from towerweave.placement.file import words_in
    from towerweave.placement.heartbreaker.file import file_data, parse_ranks
    from towerweave.placement.heartbreaker.generate import plant
    from towerweave.placement.heartbreaker.kind import KIND
    from towerweave.placement.heartbreaker.model import RANKS

    chosen = RANKS if ranks is None else parse_ranks(words_in(ranks) or (), _refuse_ranks)
    sizes = f"--ranks {''.join(sorted(chosen, key=RANKS.index))} --decks {decks}"
    write_puzzle(KIND.genre, partial(plant, chosen, decks), file_data, sizes, output, seed, force)


def _refuse_ranks(cause: str) -> NoReturn:
    raise click.BadParameter(cause, param_hint="--ranks")
