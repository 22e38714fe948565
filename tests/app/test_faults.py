"""What the world does to a running command: signals, full disks, closed streams and odd locales."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.app.bundled import edited_tiny

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's signals and devices")

COMMAND = [sys.executable, "-m", "towerweave"]


@pytest.fixture
def shell(tmp_path):
    """Runs a line in which "$@" is towerweave. It returns the exit code and standard error."""

    def shell(line, **options):
        done = subprocess.run(
            ["bash", "-c", line, "-", *COMMAND], cwd=tmp_path, stderr=subprocess.PIPE, timeout=60, **options
        )
        assert b"Traceback" not in done.stderr
        return done.returncode, done.stderr.decode()

    return shell


@pytest.fixture
def sabotaged(tmp_path):
    """Runs a command in a process that has run `setup` first."""

    def sabotaged(setup, *arguments, **environment):
        script = f"import os, signal, sys\n{setup}\nfrom towerweave.cli import main\nmain()"
        command, variables = [sys.executable, "-c", script, *arguments], os.environ | environment
        done = subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=60
        )
        return done.returncode, done.stderr.strip()

    return sabotaged


def on_import(module, action):
    return f"sys.addaudithook(lambda event, facts: event == 'import' and facts[0] == {module!r} and {action})"


STOPPED = "error: stopped before the end; no file is half written"
CTRL_C = "signal.raise_signal(signal.SIGINT)"


@pytest.mark.parametrize("module", ["click", "towerweave.files.errors", "pysat"])
def test_ctrl_c_while_loading(module, sabotaged):
    assert sabotaged(on_import(module, CTRL_C), "solve", "tiny") == (130, STOPPED)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_in_a_write_leaves_no_file(name, sabotaged, tmp_path):
    setup = f"os.fsync = lambda file: signal.raise_signal(signal.{name})"
    assert sabotaged(setup, "new", "weave", "-o", "a/b.toml") == (128 + getattr(signal, name), STOPPED)
    assert not list(tmp_path.iterdir())


def test_ctrl_c_in_a_search_that_would_not_end(sabotaged):
    timer = "Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()"
    setup = f"from threading import Timer\n{on_import('ortools', timer)}"
    loose = "https://puzz.link/p?slither/12/12/"
    assert sabotaged(setup, "solve", loose, "--limit", "1000000000") == (130, STOPPED)


def test_python_sat_never_takes_over_ctrl_c(run, monkeypatch):
    import pysolvers

    takes_over, real = [], pysolvers.minisat22_solve_lim

    def spy(*given):
        takes_over.append(not given[3])
        return real(*given)

    monkeypatch.setattr(pysolvers, "minisat22_solve_lim", spy)
    monkeypatch.delattr(pysolvers, "minisat22_propagate")  # python-sat's wrapper of it always does
    assert run("explain", "tiny").code == 0
    assert set(takes_over) == {False}


def test_a_bug_is_no_verdict(sabotaged):
    bug = on_import("pysat", "1 / 0")
    code, said = sabotaged(bug, "solve", "tiny")
    assert (code, len(said.splitlines())) == (70, 2)
    assert "ZeroDivisionError" in said
    assert "Traceback" in sabotaged(bug, "solve", "tiny", TOWERWEAVE_DEBUG="1")[1]


@pytest.mark.parametrize("arguments", ["--help", "examples tiny", "schema", "solve tiny --json"])
def test_a_closed_pipe_and_a_full_disk_are_no_verdict(arguments, shell):
    reading, writing = os.pipe()
    os.close(reading)
    closed = shell(f'"$@" {arguments}', stdout=writing)
    os.close(writing)
    assert closed == (141, "error: the output is cut short, as the pipe was closed\n")
    full = shell(f'"$@" {arguments} >/dev/full')
    assert full == (2, "error: cannot write the output: No space left on device\n")


def test_closed_and_full_standard_streams(shell, tmp_path):
    assert shell('"$@" examples >&-') == (2, "error: cannot write the output: standard output is closed\n")
    assert shell('"$@" solve time-weave >out 2>&- <&-')[0] == 0
    assert "warning" not in (tmp_path / "out").read_text()
    assert shell('"$@" solve missing 2>/dev/full')[0] == 2


def test_a_file_size_limit_keeps_the_old_file(shell, tmp_path):
    (tmp_path / "w.toml").write_text("old")
    refused = shell('ulimit -f 1; "$@" new weave -o w.toml --force')
    assert refused == (2, "error: w.toml: cannot write it: File too large\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("w.toml", "old")]


def test_a_read_only_folder_is_named(run, monkeypatch):
    def refuse(path, mode="r", *more, **options):  # as root may write anywhere
        if "w" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, mode, *more, **options)

    real_open = Path.open
    monkeypatch.setattr(Path, "open", refuse)
    refused = run("new", "weave")
    assert (refused.code, refused.err) == (2, "error: weave.toml: cannot write it: Permission denied\n")


def test_an_ascii_locale_keeps_the_diagram(shell, tmp_path):
    edited_tiny(tmp_path, "The Stump", "Türme ♥ 塔")
    assert shell('LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0 "$@" solve draft.toml >out') == (0, "")
    title, *diagram = (tmp_path / "out").read_text("utf-8").splitlines()
    assert title.startswith("Türme ♥ 塔:")
    assert "━━━" in "".join(diagram)


@pytest.mark.parametrize("place", ["solve {}", "solve tiny {}", "check tiny --assembly {}", "new {}", "{}"])
def test_odd_bytes_in_arguments_come_back_as_text(place, shell):
    code, said = shell('"$@" ' + place.format(r"$'\xff\e[2J'"))
    assert code == 2
    assert r"\udcff" in said
    assert "\x1b" not in said


def test_pipes_are_read_and_one_with_no_writer_is_not_waited_for(shell):
    assert shell('"$@" check <("$@" examples tiny) <(sleep 1.5; "$@" solve tiny --json) >out') == (0, "")
    assert shell('mkfifo idle; "$@" check tiny idle') == (2, "error: idle: the file is empty\n")
