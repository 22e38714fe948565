"""Runs Python as a process of its own, as a user would, and measures it. Windows lacks `os.wait4`."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

TOWERWEAVE = ("-m", "towerweave")
YARDSTICK = Path(__file__).with_name("yardstick.py")


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float  # at the peak


def run(*arguments: object, folder: Path | None = None, codes: tuple[int, ...] = (0,)) -> Run:
    command = [sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode not in codes:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(output, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def proof(*arguments: object) -> Run:
    """A run of a solver, whose last line must say that the puzzle is unique."""
    done = run(*arguments)
    if not done.output.splitlines()[-1].startswith("unique"):
        sys.exit(f"not proven unique: {done.output}")
    return done
