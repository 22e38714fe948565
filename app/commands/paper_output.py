"""How `print` and `hints` vet what they are asked to write, and write it."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from towerweave import terminal
from towerweave.files.errors import InputError, Problem
from towerweave.files.output import refuse_bad_target, write_files
from towerweave.files.prose import counted, listed

if TYPE_CHECKING:
    from towerweave.paper.document import Document


def refuse_others(mode: str, allowed: Collection[str]) -> None:
    """Refuses the options that were typed, but mean nothing in this mode."""
    context = click.get_current_context()
    typed = [
        option.opts[-1]
        for option in context.command.params
        if isinstance(option, click.Option)
        and option.name not in allowed
        and context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
    ]
    if typed:
        raise click.UsageError(f"{listed(typed)} cannot be used {mode}")


def refuse_bad_output(path: Path) -> None:
    refuse_bad_target(path)
    if path.suffix.lower() not in (".pdf", ".svg"):
        raise InputError(Problem("the name must end in .pdf or .svg", str(path)))


def write_document(document: Document, path: Path) -> None:
    from towerweave.paper.glyphs import glyph_warnings

    files = document.files(path)
    write_files(files)
    names = listed(map(str, files), most=4)
    terminal.say(f"Wrote {names}: {counted(len(document.pages), 'page')}. Print at 100%.", "green", bold=True)
    terminal.warn(glyph_warnings(document.pages))
