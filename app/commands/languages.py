"""`towerweave languages`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.files.errors import InputError, did_you_mean, quoted
from towerweave.files.language import ENGLISH, bundled_catalogues
from towerweave.files.output import write_file


@click.command("languages")
@click.argument("code", required=False)
@click.option("-o", "--output", type=common.PATH, metavar="F.po", help="Write it to a new file instead.")
def command(code: str | None, output: Path | None) -> None:
    """List the languages for --language, or print one's catalogue to edit.

    \b
    Example:
      towerweave languages de -o mine.po
    """
    bundled = bundled_catalogues()
    if code is None:
        terminal.say("\n".join([ENGLISH, *(f"{each} (model-translated)" for each in bundled)]))
    elif code.lower() not in bundled:
        raise InputError(f"there is no catalogue {quoted(code)}{did_you_mean(code, bundled)}")
    elif output is None:
        click.echo(bundled[code.lower()].read_bytes(), nl=False)
    elif output.exists():
        raise InputError(f"{output} exists, and may hold your own translations; choose another name")
    else:
        write_file(output, bundled[code.lower()].read_bytes())
        terminal.say(f"Wrote {output}. Change each msgstr, and pass it to --language.")
