"""All output to the terminal. Users' text passes through here, and stays text."""

from __future__ import annotations

import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TextIO

import click

from towerweave.core.reports import Section
from towerweave.files.errors import InputError
from towerweave.files.text import printable

_HEAVY_LINES = re.compile("[━┃┏┓┗┛╋┣┫┳┻╸╹╺╻▲▼◀▶●]+")


def prepare_streams() -> bool:
    """Makes both streams UTF-8 in any locale. Returns whether standard output is open."""
    sys.stderr = sys.stderr or io.StringIO()  # None if it is closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    return sys.stdout is not None


def say(text: str = "", colour: str | None = None, bold: bool = False) -> None:
    print(_styled(printable(text), sys.stdout, colour, bold))


def say_toml(text: str) -> None:
    """Windows's shells may recode what is redirected, so there all but ASCII becomes TOML's escapes."""
    if os.name == "nt" and not sys.stdout.isatty():
        text = re.sub(r"[^\x00-\x7f]", lambda found: f"\\U{ord(found[0]):08x}".replace("U0000", "u"), text)
    say(text)


def show(sections: Iterable[Section]) -> None:
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    for section in sections:
        say()
        say(section.title, bold=True)
        if section.is_diagram:
            show_diagram(section.lines)
            continue
        for line in map(printable, section.lines):
            print(textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    "))


def show_diagram(lines: Iterable[str]) -> None:
    for line in map(printable, lines):
        print("  " + _HEAVY_LINES.sub(lambda run: _styled(run[0], sys.stdout, "red"), line))


def show_json(data: object) -> None:
    print(json.dumps(data))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _complain("warning:", "yellow", warning)


def error(message: str) -> None:
    _complain("error:", "red", message)


def errors(refusal: InputError) -> None:
    for problem in refusal.problems:
        error(str(problem))


def usage_error(refusal: click.ClickException) -> None:
    """As click words it, but with the arguments that it quotes kept as text."""
    shown = io.StringIO()
    refusal.show(shown)
    _remark(printable(shown.getvalue().rstrip()))


def note(text: str) -> None:
    """A remark about the run, kept off standard output."""
    sys.stdout.flush()
    _remark(printable(text))


progress_listeners: list[Callable[[str], None]] = []  # without a terminal, the last one gets each stage


@contextmanager
def progress(task: str) -> Iterator[Callable[..., None]]:
    """Shows a bar on a terminal's standard error. Its function takes a stage, and perhaps the share done."""
    if not sys.stderr.isatty():
        yield lambda stage, done=None: progress_listeners[-1](stage) if progress_listeners else None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(16), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        row = bar.add_task(task, total=None)

        def report(stage: str, done: float | None = None) -> None:
            bar.update(row, description=f"{task}: {printable(stage)}")
            if done is not None:
                bar.update(row, total=1, completed=min(0.99, max(done, bar.tasks[0].completed)))

        yield report


def _complain(label: str, colour: str, message: str) -> None:
    one_line = printable(message).replace("\n", "\\n")
    _remark(f"{_styled(label, sys.stderr, colour, bold=True)} {one_line}")


def _remark(text: str) -> None:
    """Writes to standard error, after what is waiting for standard output. Either may be broken."""
    with suppress(OSError):
        print(end="", flush=True)
    with suppress(OSError):
        print(text, file=sys.stderr)


def _styled(text: str, stream: TextIO, colour: str | None, bold: bool = False) -> str:
    is_styled = (colour or bold) and stream.isatty() and _takes_colour(stream)
    return click.style(text, fg=colour, bold=bold) if is_styled else text


@cache
def _takes_colour(stream: TextIO) -> bool:
    from rich.console import Console

    console = Console(file=stream)
    return bool(console.color_system) and not console.no_color and not console.legacy_windows
