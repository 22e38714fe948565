"""`towerweave schema`."""

from __future__ import annotations

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.files.output import write_file


@click.command("schema")
@click.option("-o", "--output", type=common.PATH, metavar="F.json", help="Write it to a file instead.")
@common.force_option
@common.rules_option
def command(output: Path | None, force: bool) -> None:
    """Print the JSON Schema of the puzzle files, for an editor.

    With the first line `#:schema ./puzzle.schema.json` in a puzzle file, an editor that uses Taplo (such as
    VS Code with Even Better TOML) completes, explains and checks its keys.

    \b
    Example:
      towerweave schema -o puzzle.schema.json
    """
    text = json.dumps(_schema(), indent=2)
    if output is None:
        terminal.say(text)
    else:
        data = f"{text}\n".encode()
        write_file(output, data, force or (output.is_file() and output.read_bytes() == data))
        terminal.say(f"Wrote {output}. Name it on a puzzle file's first line, after `#:schema `.")


def _schema() -> Any:
    """The shipped schema takes any rule's name, so that a new rule needs no edit there. This lists them."""
    from towerweave.tower.model.layer import DECK, FLOOR, GARDEN
    from towerweave.tower.rules import RULES
    from towerweave.tower.rules.plugins import load_installed

    load_installed()
    schema = json.loads(files("towerweave.assets").joinpath("puzzle.schema.json").read_bytes())
    for part in (GARDEN, FLOOR, DECK):
        schema["definitions"][part]["properties"]["rule"]["anyOf"] = [
            {"enum": list(dict.fromkeys((name, rule.title))), "description": rule.wording}
            for name, rule in RULES.items()
            if part in rule.layers
        ]
    return schema
