"""What the `generate` commands of the placement puzzles share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.generating import proven, seed_or_new
from towerweave.files.output import refuse_bad_target, write_file
from towerweave.files.prose import counted

if TYPE_CHECKING:
    from towerweave.placement.generate import Plant
    from towerweave.placement.genre import Genre
    from towerweave.placement.model import B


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
    from towerweave.placement.generate import generate
    from towerweave.placement.solve import Solver

    refuse_bad_target(output, force)
    seed = seed_or_new(seed)
    with common.searching("Generating") as search:
        board = generate(Solver(genre, search), plant, seed)
        comment = f"Made by: towerweave generate {board.kind} {sizes} --seed {seed}"
        text = puzzle_text(board.kind, file_data(board), comment)
        proven(text, output, search)
    write_file(output, text.encode(), force)
    size = f"{counted(len(board.cells), 'cell')}, {counted(len(board.clues), 'clue')}, seed {seed}"
    terminal.say(f"Wrote {output}: {size}. It is proven to have one solution.")
