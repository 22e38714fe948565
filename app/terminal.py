"""All output to the terminal. Users' text passes through here, and stays text."""

from __future__ import annotations

import codecs
import io
import json
import os
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TextIO

import click

from towerweave.core.reports import Section
from towerweave.files.errors import InputError
from towerweave.files.text import printable

_HEAVY_LINES = re.compile("[━┃┏┓┗┛╋┣┫┳┻╸╹╺╻▲▼◀▶●]+")

_ASCII_LOOK_ALIKES = str.maketrans("─│━┃╸╺╹╻▲▼◀▶↑↓←→●·×♥♠♦♣–—‘’“”", "-|=I==II^v<>^v<>*.xHSDC--''\"\"")


def prepare_streams() -> bool:
    """Makes both streams take any text in any locale. Returns whether standard output is open."""
    codecs.register_error("look-alikes", _look_alikes)
    sys.stderr = sys.stderr or io.StringIO()  # None if it is closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="look-alikes")
    return sys.stdout is not None


def say(text: str = "", colour: str | None = None, bold: bool = False) -> None:
    print(_styled(printable(text), sys.stdout, colour, bold))


def say_toml(text: str) -> None:
    """Where the output is not Unicode, all but ASCII becomes TOML's escapes, which suit any code page."""
    if not codecs.lookup(sys.stdout.encoding or "utf-8").name.startswith("utf"):
        text = re.sub(r"[^\x00-\x7f]", lambda found: f"\\U{ord(found[0]):08x}".replace("U0000", "u"), text)
    say(text)


def show(sections: Iterable[Section]) -> None:
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    for section in sections:
        say()
        say(section.title, bold=True)
        for line in map(printable, section.lines):
            if section.is_diagram:
                print("  " + _HEAVY_LINES.sub(lambda run: _styled(run[0], sys.stdout, "red"), line))
            else:
                print(textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    "))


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


progress_listeners: list[Callable[[str], None]] = []  # the last hears the stages where no terminal does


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


def _look_alikes(error: UnicodeError) -> tuple[str, int]:
    """ASCII for what an old code page lacks, one character for one, so that diagrams keep their shape."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].translate(_ASCII_LOOK_ALIKES)
    bare = ("+" if "─" <= each <= "╿" else unicodedata.normalize("NFKD", each)[0] for each in missing)
    return "".join(each if each.isascii() else "?" for each in bare), error.end


def _styled(text: str, stream: TextIO, colour: str | None, bold: bool = False) -> str:
    plain = not (colour or bold) or not stream.isatty() or os.environ.get("NO_COLOR") or not _takes_colour()
    return text if plain else click.style(text, fg=colour, bold=bold)


@cache
def _takes_colour() -> bool:
    """Windows's classic console prints the codes as text."""
    if os.name != "nt":
        return True
    from rich.console import detect_legacy_windows

    return not detect_legacy_windows()
