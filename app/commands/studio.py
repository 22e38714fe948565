"""`towerweave studio`."""

from __future__ import annotations

from pathlib import Path

import click

from towerweave import terminal
from towerweave.commands import common
from towerweave.files.errors import InputError, Problem
from towerweave.loading import example_files

_USUAL_PORT = 8612  # a browser keeps unsaved work by port, so it is the same each time


@click.command("studio")
@click.argument("file", type=common.PATH, required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_USUAL_PORT,
    metavar="N",
    help=f"0 takes a free one.  [default: {_USUAL_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@common.rules_option
def command(file: Path | None, port: int, no_browser: bool) -> int:
    """Set a tower or a weave by drawing it, in a browser.

    FILE is a puzzle file, a new file to save to, or an example to start from. Ctrl-C ends it.

    \b
    Examples:
      towerweave studio
      towerweave studio mine.toml
    """
    from towerweave.studio import drafts
    from towerweave.studio.opened_file import OpenedFile
    from towerweave.studio.server import Studio
    from towerweave.web.serving import announce, listening_socket, serve

    is_example = file is not None and not file.exists() and str(file).lower() in example_files()
    opened = OpenedFile(file.absolute() if file and not is_example else None)
    if file and opened.path and not file.exists() and file.suffix.lower() != ".toml":
        raise InputError(
            Problem("there is no such file or example, and a new file's name ends in .toml", str(file))
        )
    text = drafts.new_text(str(file).lower()) if is_example else opened.read()[0]
    if text.strip():
        drafts.kind_in(text, str(file))
        terminal.warn(drafts.view_of(text, str(file))["problems"])
    with listening_socket(port) as listener:
        studio = Studio(opened, text if is_example else "", listener.getsockname()[1], f"{__name__}_jobs")
        announce(studio.address, "The studio is open at this address. Ctrl-C ends it.", not no_browser)
        serve(studio, listener, studio.running())
    return common.Exit.INTERRUPTED
