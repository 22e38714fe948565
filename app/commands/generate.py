"""`towerweave generate`, with one subcommand for each kind of puzzle."""

from __future__ import annotations

import click

from towerweave.commands.common import LazyGroup
from towerweave.kinds import FILE_KINDS


@click.group("generate", cls=LazyGroup, modules={kind: f"generate_{kind}" for kind in FILE_KINDS})
def command() -> None:
    """Make a puzzle that is proven to have one solution.

    \b
    Example:
      towerweave generate tower -o mine.toml --seed 7
    """
