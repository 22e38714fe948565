"""What only other systems do, acted out on this one."""

import errno
import os
import shlex
import tomllib

import pytest

from towerweave import cli
from towerweave.commands import root
from towerweave.files.prose import shell_word


def failing(error):
    def fail(arguments):
        raise error

    return fail


def test_a_missing_runtime_is_no_bug(monkeypatch, capsys):
    monkeypatch.setattr(cli, "run", failing(ImportError("DLL load failed while importing cp_model_helper")))
    cli._run_guarded([], [])
    said = capsys.readouterr().err
    assert "Visual C++" in said
    assert "bug" not in said


def test_a_closed_pipe_is_an_invalid_argument(monkeypatch, run):
    monkeypatch.setattr(root, "_invoke", failing(OSError(errno.EINVAL, "Invalid argument")))
    assert run("examples").code == 141


@pytest.mark.parametrize("code_page", ["cp437", "cp1251", "ascii"])
def test_wording_survives_any_code_page(code_page, run, spawn):
    done = spawn("print", "tiny", "--show-wording", env={**os.environ, "PYTHONIOENCODING": code_page})
    assert "×" in str(tomllib.loads(done.out))
    assert tomllib.loads(done.out) == tomllib.loads(run("print", "tiny", "--show-wording").out)


def test_commands_in_messages_are_quoted_for_every_shell():
    assert [shell_word(each) for each in ("a.toml", "Ann's tower", "a,b")] == [
        "a.toml",
        '"Ann\'s tower"',
        '"a,b"',
    ]
    for text in ("$HOME", 'say "x"', "a\\", "a\\b c", ""):
        assert shlex.split(shell_word(text)) == [text]
