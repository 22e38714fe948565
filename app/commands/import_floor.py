"""`towerweave import`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.files import limits
from towerweave.files.output import save_edit
from towerweave.files.text import read_text


@click.command("import")
@click.argument("address")
@click.option("--rule", metavar="RULE", help=common.RULE_HELP)
@click.option(
    "--into", type=common.PATH, metavar="F.toml", help="Add it to this draft, and keep its comments."
)
@common.rules_option
def command(address: str, rule: str | None, into: Path | None) -> None:
    """Turn a puzz.link or Penpa+ address into a floor.

    It prints a [[floor]] table, and says what could not come along.

    \b
    Example:
      towerweave import "https://puzz.link/p?masyu/6/3/09i020"
    """
    from towerweave.tower.flat.importing import imported_floor, with_floor

    floor, losses = imported_floor(address, rule)
    if into is None:
        terminal.say(with_floor("", floor, "").rstrip())
    else:
        text = read_text(into, limits.PUZZLE_BYTES)
        text = with_floor(text if text.strip() else 'kind = "tower"\n', floor, str(into))
        save_edit(
            into.resolve(), text.replace("\n", "\r\n" if b"\r\n" in into.read_bytes() else "\n").encode()
        )
        terminal.say(f"Added a {floor.rule.title} floor to {into}.")
    terminal.warn(losses)
