"""`towerweave examples`."""

from __future__ import annotations

import click

from towerweave import terminal
from towerweave.files.errors import InputError, did_you_mean, quoted
from towerweave.loading import all_examples, example_files, load


@click.command("examples")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the bundled puzzles, events and lists, or print the file of one.

    \b
    Examples:
      towerweave examples
      towerweave examples six-floors > mine.toml
    """
    files = all_examples() | example_files("csv")
    if name is None:
        width = max(map(len, files))
        puzzles = {name: load(path) for name, path in example_files().items()}
        for name, puzzle in sorted(puzzles.items(), key=lambda entry: entry[1].kind, reverse=True):
            terminal.say(f"{name:{width}}  {puzzle.kind:12}  {puzzle.title}")
        for name in example_files(folder="events"):
            terminal.say(f"{name:{width}}  {'event':12}  For verify, kit and host")
        for name in example_files("csv"):
            terminal.say(f"{name:{width}}  {'list':12}  For generate weave")
    elif name.lower() in files:
        click.echo(files[name.lower()].read_bytes(), nl=False)
    else:
        raise InputError(f"there is no example {quoted(name)}{did_you_mean(name, files)}")
