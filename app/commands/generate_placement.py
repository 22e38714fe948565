"""What the `generate` commands of the placement puzzles share."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from towerweave import terminal
from towerweave.api import find_solutions
from towerweave.commands import common
from towerweave.files.output import refuse_bad_target, write_file
from towerweave.files.prose import counted
from towerweave.loading import parse_puzzle

if TYPE_CHECKING:
    from towerweave.placement.board import B
    from towerweave.placement.generation import Plant
    from towerweave.placement.genre import Genre

output_option = click.option(
    "-o", "--output", type=common.PATH, required=True, metavar="F.toml", help="The puzzle file to write."
)


def write_puzzle(
    genre: Genre[B],
    plant: Plant[B],
    file_data: Callable[[B], Mapping[str, Any]],
    sizes: str,
    output: Path,
    seed: int | None,
    force: bool,
) -> None:
    """`sizes` are the command's own options, as the file's heading repeats them."""
    from towerweave.files.toml_writer import puzzle_text
    from towerweave.placement.generation import generate
    from towerweave.placement.solving import Solver

    refuse_bad_target(output, force)
    seed = random.randrange(100_000) if seed is None else seed
    with common.searching("Generating") as search:
        board = generate(Solver(genre, search), plant, seed)
        comment = f"Made by: towerweave generate {board.kind} {sizes} --seed {seed}"
        text = puzzle_text(board.kind, file_data(board), comment)
        search.report("proving the file as it is written")
        status = find_solutions(parse_puzzle(text, str(output)), 2, search).status
    if status != "unique":
        raise RuntimeError(f"the generated puzzle is refused: its status is {status}")
    write_file(output, text.encode(), force)
    size = f"{counted(len(board.cells), 'cell')}, {counted(len(board.clues), 'clue')}, seed {seed}"
    terminal.say(f"Wrote {output}: {size}. It is proven to have one solution.")
