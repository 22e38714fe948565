"""`towerweave generate`, and what its subcommands share."""

from __future__ import annotations

from pathlib import Path
from random import Random

import click

from towerweave.api import find_solutions
from towerweave.commands import common
from towerweave.commands.common import LazyGroup
from towerweave.core.values import Result
from towerweave.files import limits
from towerweave.files.errors import InputError
from towerweave.files.text import printable
from towerweave.kinds import FILE_KINDS
from towerweave.loading import parse_puzzle
from towerweave.solver.search import Search

_MODULES = dict.fromkeys(FILE_KINDS, "generate_placement") | {
    "tower": "generate_tower",
    "weave": "generate_weave",
}


@click.group("generate", cls=LazyGroup, modules=_MODULES)
def command() -> None:
    """Make a puzzle that is proven to have one solution.

    \b
    Example:
      towerweave generate tower -o mine.toml --seed 7
    """


output_option = click.option(
    "-o", "--output", type=common.PATH, required=True, metavar="F.toml", help="The puzzle file to write."
)


def _one_line(context: click.Context, option: click.Parameter, title: str | None) -> str | None:
    if title and (len(title) > limits.TEXT_LENGTH or printable(title) != title or "\n" in title):
        raise InputError(f"--title must be one line of at most {limits.TEXT_LENGTH:,} characters")
    return title


title_option = click.option("--title", metavar="TEXT", callback=_one_line, help="The puzzle's title.")


def seed_or_new(seed: int | None) -> int:
    """A new one is short, as it is reported for people to type."""
    return Random().randrange(100_000) if seed is None else seed


def proven(text: str, output: Path, search: Search) -> Result:
    """Reads the file back as a user's would be, so that the proof is of what is written."""
    search.report("proving the file as it is written")
    result = find_solutions(parse_puzzle(text, str(output)), 2, search)
    if result.status != "unique":
        raise RuntimeError(f"the generated puzzle is refused: its status is {result.status}")
    return result
