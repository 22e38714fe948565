"""`towerweave link`."""

from __future__ import annotations

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.files.errors import InputError, Problem
from towerweave.kinds import kind_of
from towerweave.loading import load


@click.command("link")
@common.puzzle_argument
def command(source: str) -> None:
    """Print a Penpa+ address of a tower's floors, each drawn twice side by side.

    Penpa+ cannot hold the garden or the deck, nor move a floor; the page of play can.

    \b
    Example:
      towerweave link three-floors
    """
    from towerweave.tower.model.tower import Tower
    from towerweave.tower.render.web.penpa import penpa_address

    tower = load(source)
    if not isinstance(tower, Tower):
        raise InputError(Problem("only a tower has floors to link to", tower.source))
    terminal.say(penpa_address(kind_of(tower).for_guests(tower).puzzle))
    terminal.warn(tower.warnings)
