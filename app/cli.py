"""The command line's entry: sets up the process, so that no signal and no bug ends in a traceback.

It imports the rest late, as Ctrl-C may come while that is loading.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_SIGNALLED = 128  # shells add the signal's number to this
_OBJECTS_A_COLLECTION = 100_000  # with Python's 700, looking for garbage takes a sixth of a search


def main() -> NoReturn:
    signals = _trap_signals()
    gc.set_threshold(_OBJECTS_A_COLLECTION, 50)
    try:
        code = _run_guarded(sys.argv[1:], signals)
    except KeyboardInterrupt:
        _ignore_signals()
        code = _SIGNALLED + (signals or [signal.SIGINT])[0]
        if sys.stderr:
            with suppress(OSError):
                after_echo = "\n" if sys.stderr.isatty() else ""  # a terminal shows ^C
                print(f"{after_echo}error: stopped before the end; no file is half written", file=sys.stderr)
    _ignore_signals()
    _drop_unwritable_output()
    sys.exit(code)


def run(arguments: list[str]) -> int:
    """Runs one command in this process, and returns its exit code."""
    from towerweave.commands.root import dispatch

    return dispatch(arguments)


def _run_guarded(arguments: list[str], signals: list[int]) -> int:
    from towerweave import __version__, terminal
    from towerweave.commands.common import Exit

    if not terminal.prepare_streams():
        terminal.error("cannot write the output: standard output is closed")
        return Exit.BAD_INPUT
    try:
        return run(arguments)
    except Exception as error:
        if signals:  # a library that is interrupted as it loads raises an error of its own
            raise KeyboardInterrupt from None
        if os.environ.get("TOWERWEAVE_DEBUG"):
            sys.excepthook(type(error), error, error.__traceback__)
        if isinstance(error, MemoryError):
            terminal.error("out of memory; this is no verdict on the puzzle")
        elif isinstance(error, ImportError):
            terminal.error(f"a library cannot be loaded: {error}")
            terminal.error("reinstall towerweave; on Windows, install the Visual C++ Redistributable first")
        else:
            terminal.error(f"a bug in towerweave {__version__}, and no verdict: {repr(error)[:300]}")
            terminal.error("please report it; TOWERWEAVE_DEBUG=1 shows the traceback")
        return Exit.INTERNAL_ERROR


def _stopping_signals() -> list[signal.Signals]:
    """Without those that the caller has us ignore, as nohup does."""
    known = (each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP"))
    return [each for each in known if signal.getsignal(each) != signal.SIG_IGN]


def _trap_signals() -> list[int]:
    """Makes each clean up as Ctrl-C does. The list that it returns collects those that come."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> NoReturn:
        received.append(number)
        raise KeyboardInterrupt

    def report_swallowed(error: sys.UnraisableHookArgs) -> None:
        """Python drops what is raised in a destructor, so the signal is sent once more."""
        if error.exc_type is KeyboardInterrupt:
            from threading import Timer

            Timer(0.01, signal.raise_signal, received[-1:]).start()
        else:
            sys.__unraisablehook__(error)

    for each in _stopping_signals():
        signal.signal(each, interrupt)
    # A compiled library that is interrupted as it loads prints the traceback through this hook.
    sys.excepthook = lambda *error: None if received else sys.__excepthook__(*error)
    sys.unraisablehook = report_swallowed
    return received


def _ignore_signals() -> None:
    for each in _stopping_signals():
        signal.signal(each, signal.SIG_IGN)


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits; if that failed it would complain, and change the exit code."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
