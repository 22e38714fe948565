"""`towerweave` itself: finds the command, and turns each expected failure into a message and an exit code."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from towerweave import __version__, terminal
from towerweave.commands.common import Exit, LazyGroup, rules_option
from towerweave.files.errors import InputError
from towerweave.files.output import protecting_inputs
from towerweave.solver.search import SearchStoppedError

_PLUGINS = "towerweave.tower.rules.plugins"
_NAMES = (
    "studio examples new import schema languages generate solve check verify explain forced "
    "hints view play link scramble print export kit host"
)
_COMMANDS = {name: name for name in _NAMES.split()} | {"import": "import_floor"}  # the module of each


@click.group(cls=LazyGroup, modules=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="towerweave", message="%(prog)s %(version)s")
@rules_option
def command() -> None:
    """Prove, view and print puzzles that are put together by hand.

    A PUZZLE is a file, a puzz.link or Penpa+ address or the name of a bundled example.

    \b
    Example:
      towerweave solve six-floors
    """


def dispatch(arguments: list[str]) -> int:
    try:
        with protecting_inputs(), _naming_plugins():
            code = _invoke(arguments)
        sys.stdout.flush()
        return code
    except click.ClickException as error:
        terminal.usage_error(error)
        return Exit.BAD_INPUT
    except InputError as error:
        terminal.errors(error)
        return Exit.BAD_INPUT
    except SearchStoppedError:
        terminal.error("the time limit passed before there was a verdict")
        return Exit.UNKNOWN
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and not error.filename):
            terminal.error("the output is cut short, as the pipe was closed")
            return Exit.CLOSED_PIPE
        terminal.error(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        return Exit.BAD_INPUT


@contextmanager
def _naming_plugins() -> Iterator[None]:
    """Says which plug-ins are broken, and whose fault an error is. Only a command on a tower loads any."""
    try:
        yield
    except (InputError, click.ClickException):
        raise
    except Exception as error:
        plugins = sys.modules.get(_PLUGINS)
        if plugins and (message := plugins.blame(error)) and not os.environ.get("TOWERWEAVE_DEBUG"):
            raise InputError(message) from None
        raise
    finally:
        terminal.warn(getattr(sys.modules.get(_PLUGINS), "failures", ()))


def _invoke(arguments: list[str]) -> int:
    """Not through click's `main`: on a closed pipe that exits with 1, which here says the puzzle is wrong."""
    if os.environ.get("_TOWERWEAVE_COMPLETE"):
        command.main(arguments, "towerweave")  # answers the shell, and exits
    try:
        with command.make_context("towerweave", arguments) as context:
            return int(command.invoke(context) or Exit.OK)
    except click.exceptions.Exit as request:
        return request.exit_code
