"""`towerweave new`."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.commands.tower_options import around_option, floor_rules, floors_option, high_option
from towerweave.files.output import write_file
from towerweave.kinds import FILE_KINDS
from towerweave.loading import EVENT


@click.command("new")
@click.argument("kind", type=click.Choice([*FILE_KINDS, EVENT], case_sensitive=False), metavar="KIND")
@click.option("-o", "--output", type=common.PATH, metavar="F.toml", help="[default: KIND.toml]")
@around_option
@high_option
@floors_option
@common.force_option
@common.rules_option
def command(
    kind: str, output: Path | None, around: int | None, high: int | None, floors: str | None, force: bool
) -> None:
    """Write a small, commented puzzle file to start from.

    KIND is tower, weave, heartbreaker, tarot, letters or event. Given a size or floors, a tower is a
    blank draft.

    \b
    Examples:
      towerweave new tower -o draft.toml
      towerweave new tower -o blank.toml --around 8 --high 3 --floors silo,icebarn
    """
    output = output or Path(f"{kind}.toml")
    if (around, high, floors) == (None, None, None):
        text = files("towerweave.assets").joinpath("templates", f"{kind}.toml").read_bytes()
    elif kind == "tower":
        from towerweave.tower.generate import drafts

        size = around or drafts.USUAL_AROUND, high or drafts.USUAL_HEIGHT
        text = drafts.blank_text(*size, floor_rules(floors) or drafts.USUAL_FLOORS).encode()
    else:
        raise click.UsageError("--around, --high and --floors are only for a tower")
    write_file(output, text, force)
    terminal.say(f"Wrote {output}. Edit it, and run `towerweave verify` on it as you go.")
