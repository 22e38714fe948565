"""The command line's entry: finds the command, and turns every failure into a message and an exit code."""

from __future__ import annotations

import io
import os
import signal
import sys
from typing import NoReturn

import click

from towerweave import __version__, terminal
from towerweave.commands.common import Exit, LazyGroup
from towerweave.files.errors import InputError
from towerweave.solver.search import SearchStoppedError

_COMMANDS = {
    "examples": "examples",
    "new": "new",
    "generate": "generate",
    "solve": "solve",
    "check": "check",
    "verify": "verify",
    "hints": "hints",
    "view": "view",
    "scramble": "scramble",
    "print": "printing",
    "export": "export",
    "kit": "kit",
}


@click.group(cls=LazyGroup, modules=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="towerweave", message="%(prog)s %(version)s")
def towerweave() -> None:
    """Prove, view and print puzzles that are put together by hand.

    A PUZZLE is a file, a puzz.link address or the name of a bundled example.

    \b
    Example:
      towerweave solve six-floors
    """


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old code page lacks box-drawing characters
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too cleans up
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        code = towerweave.main(arguments, "towerweave", standalone_mode=False)
        sys.stdout.flush()
        return int(code or Exit.OK)
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except InputError as error:
        terminal.errors(error)
        return Exit.BAD_INPUT
    except SearchStoppedError:
        terminal.error("the time limit passed before there was a verdict")
        return Exit.UNKNOWN
    except (KeyboardInterrupt, click.Abort):
        terminal.error("stopped; nothing is proven, and no file is half written")
        return Exit.INTERRUPTED
    except OSError as error:
        # Python flushes standard output once more as it exits, and would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        terminal.error(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        return Exit.BAD_INPUT
