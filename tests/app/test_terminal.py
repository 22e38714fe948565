"""Help, completion, colour, progress and watching."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import pytest

from tests.app.bundled import FIXTURES, edited_tiny, fixture
from tests.promises.surface import commands
from towerweave.kinds import FILE_KINDS

COMMAND = [sys.executable, "-m", "towerweave"]
COLOUR = re.compile(r"\x1b\[(?:[0-9]+;)*(?:3[0-8]|9[0-7])[;m]")


def on_terminal(*arguments, **environment):
    controller, terminal = pytest.importorskip("pty").openpty()
    variables = os.environ | {"TERM": "xterm", "NO_COLOR": "", "TTY_COMPATIBLE": "1"} | environment
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=terminal, stderr=terminal, env=variables):
        os.close(terminal)
        with suppress(OSError):  # which is how Linux says that the other end is closed
            while data := os.read(controller, 4096):
                shown += data
    os.close(controller)
    return shown.decode()


def test_a_terminal_gets_progress_and_colour_unless_told_otherwise():
    shown, plain = on_terminal("solve", "tiny"), on_terminal("solve", "tiny", NO_COLOR="1")
    assert "Solving" in shown
    assert COLOUR.search(shown)
    assert "unique" in plain
    assert not COLOUR.search(plain)


def test_a_pipe_gets_neither(spawn):
    solved = spawn("solve", "tiny")
    assert (solved.code, solved.err, "\x1b" in solved.out) == (0, "", False)


def test_the_version_is_the_installed_one(spawn):
    assert spawn("--version").out == f"towerweave {version('towerweave')}\n"


@pytest.mark.parametrize("name", commands())
def test_every_help_has_an_example(name, run):
    shown = run(*name.split()[1:], "--help")
    assert shown.code == 0
    assert re.search(rf"Examples?:\n +{name}\b", shown.out)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("so", "plain,solve"),
        ("solve time-", "plain,time-weave"),
        ("solve ./", "file,./"),
        ("solve --js", "--json"),
    ],
)
def test_completion(typed, offered, spawn):
    words = {"COMP_WORDS": f"towerweave {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert offered in spawn(env=os.environ | words | {"_TOWERWEAVE_COMPLETE": "bash_complete"}).out


def test_help_and_check_load_neither_vtk_nor_or_tools():
    lines = [["--help"], ["generate", "--help"]]
    lines += [["check", str(fixture(kind)), str(FIXTURES / f"{kind}.json")] for kind in (*FILE_KINDS, "flat")]
    script = (
        f"import sys; from towerweave.cli import run; assert not any(map(run, {lines})); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "towerweave.tower.model.checker" in loaded.split()
    assert not {"vtkmodules", "pyvista", "ortools"} & set(loaded.split())


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_watch_solves_each_save_and_outlives_a_slip(tmp_path):
    def until_watching():
        lines = []
        while not (line := watcher.stdout.readline()).startswith("Watching"):
            assert line, "it has ended"
            lines.append(line)
        return lines[0]

    command = [*COMMAND, "solve", edited_tiny(tmp_path, "", ""), "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:
        try:
            assert json.loads(until_watching())["status"] == "unique"
            edited_tiny(tmp_path, "1 1 2 0", "1 1 2 ?!")
            assert "unknown mark" in json.loads(until_watching().splitlines()[0])["errors"][0]
            edited_tiny(tmp_path, "1 1 2 0", ". . . .")
            assert json.loads(until_watching())["status"] == "multiple"
        finally:
            watcher.send_signal(signal.SIGTERM)
        assert watcher.wait(30) == 143
