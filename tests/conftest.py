import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from towerweave import cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would each command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        code = cli.run([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def spawn(tmp_path):
    """Runs a command as a process of its own, in an empty folder."""

    def spawn(*arguments, **options):
        command = [sys.executable, "-m", "towerweave", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, **options)
        return Run(done.returncode, done.stdout, done.stderr)

    return spawn
