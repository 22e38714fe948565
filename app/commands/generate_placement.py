"""`towerweave generate heartbreaker`, `tarot` and `letters`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.generate import output_option, proven, seed_or_new, title_option
from towerweave.files.output import refuse_bad_target, write_file
from towerweave.files.prose import counted

if TYPE_CHECKING:
    from towerweave.placement.generate import Plant
    from towerweave.placement.genre import Genre
    from towerweave.placement.model import B


@click.command("heartbreaker")
@output_option
@click.option("--ranks", metavar="RANKS", help='Such as "T J Q K A"; Q is one of them.  [default: all 13]')
@click.option("--decks", type=click.IntRange(1, 2), default=1, metavar="N", help="1 or 2.  [default: 1]")
@title_option
@common.seed_option
@common.force_option
def heartbreaker(
    output: Path, ranks: str | None, decks: int, title: str | None, seed: int | None, force: bool
) -> None:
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
    _write_puzzle(KIND.genre, partial(plant, chosen, decks), file_data, sizes, output, title, seed, force)


def _refuse_ranks(cause: str) -> NoReturn:
    raise click.BadParameter(cause, param_hint="--ranks")


@click.command("tarot")
@output_option
@click.option(
    "--size",
    type=click.IntRange(4, 10),
    default=6,
    metavar="N",
    help="Rows, and as many columns.  [default: 6]",
)
@title_option
@common.seed_option
@common.force_option
def tarot(output: Path, size: int, title: str | None, seed: int | None, force: bool) -> None:
    """Make a Tarot puzzle: numbers that do not repeat, among cards with rules.

    \b
    Example:
      towerweave generate tarot -o cards.toml --size 5 --seed 7
    """
    from towerweave.placement.tarot.file import file_data
    from towerweave.placement.tarot.generate import plant
    from towerweave.placement.tarot.kind import KIND

    _write_puzzle(KIND.genre, partial(plant, size), file_data, f"--size {size}", output, title, seed, force)


_SIDE = click.IntRange(2, 13)


@click.command("letters")
@output_option
@click.option("--rows", type=_SIDE, default=3, metavar="N", help="[default: 3]")
@click.option(
    "--columns", type=_SIDE, default=3, metavar="N", help="With the rows, at most 26 cells.  [default: 3]"
)
@title_option
@common.seed_option
@common.force_option
def letters(output: Path, rows: int, columns: int, title: str | None, seed: int | None, force: bool) -> None:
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
    _write_puzzle(KIND.genre, partial(plant, rows, columns), file_data, sizes, output, title, seed, force)


def _write_puzzle(
    genre: Genre[B],
    plant: Plant[B],
    file_data: Callable[[B], Mapping[str, Any]],
    sizes: str,
    output: Path,
    title: str | None,
    seed: int | None,
    force: bool,
) -> None:
    """`sizes` are the command's own options, as the file's heading repeats them."""
    from towerweave.files.toml_writer import puzzle_text
    from towerweave.placement.generate import generate
    from towerweave.placement.solve import Solver

    refuse_bad_target(output, force)
    seed = seed_or_new(seed)
    with common.searching("Generating") as search:
        board = generate(Solver(genre, search), plant, seed)
        comment = f"Made by: towerweave generate {board.kind} {sizes} --seed {seed}"
        text = puzzle_text(board.kind, {**file_data(board), "title": title or None}, comment)
        proven(text, output, search)
    write_file(output, text.encode(), force)
    size = f"{counted(len(board.cells), 'cell')}, {counted(len(board.clues), 'clue')}, seed {seed}"
    terminal.say(f"Wrote {output}: {size}. It is proven to have one solution.")
