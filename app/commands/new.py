"""`towerweave new`."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.files.output import write_file
from towerweave.kinds import FILE_KINDS


@click.command("new")
@click.argument("kind", type=click.Choice(FILE_KINDS, case_sensitive=False), metavar="KIND")
@click.option("-o", "--output", type=common.PATH, metavar="F.toml", help="[default: KIND.toml]")
@common.force_option
def command(kind: str, output: Path | None, force: bool) -> None:
    """Write a small, commented puzzle file to start from.

    KIND is tower, weave, heartbreaker, tarot or letters.

    \b
    Example:
      towerweave new tower -o draft.toml
    """
    output = output or Path(f"{kind}.toml")
    write_file(output, files("towerweave.assets").joinpath("templates", f"{kind}.toml").read_bytes(), force)
    terminal.say(f"Wrote {output}. Edit it, and run `towerweave verify` on it as you go.")
