import os
import re

import pytest

import towerweave
from tests.app.bundled import ROOT
from towerweave.files import limits

TINY = (ROOT / "examples" / "tiny.toml").read_text("utf-8")
FULL_FLOOR = "[[floor]]\nrule = 'plain'\ngrid = '''\n" + ("." * 100 + "\n") * 100 + "'''\n"

PUZZLES = {
    "2,000,000 bytes": lambda: "#" * (limits.PUZZLE_BYTES + 1),
    "250,000 values": lambda: f"a = [{'1,' * limits.PUZZLE_VALUES}]",
    "deeper than the limit": lambda: "a = " + "[" * 1000,
    "10,000 cells": lambda: TINY.replace("x + + .", "x" * 100_000),
    "100,000 cells in all": lambda: TINY + FULL_FLOOR * 10,
    "floor has 102 entries": lambda: TINY + "[[floor]]\n" * 101,
    "100 accents": lambda: "# a" + "\u0301\u0316" * 400_000,
    "too many digits": lambda: "format = " + "9" * 5000,
    "stopped after 50 problems": lambda: TINY + "".join(f"key{n} = 1\n" for n in range(1000)),
    "format 2 is newer": lambda: "format = 2\nkind = 'maze'",
    "the file is empty": lambda: "\n",
}


@pytest.mark.parametrize("message", PUZZLES)
def test_a_puzzle_past_a_limit_is_refused_by_name(message, tmp_path):
    (tmp_path / "p.toml").write_text(PUZZLES[message](), "utf-8")
    with pytest.raises(towerweave.InputError, match=message):
        towerweave.load(tmp_path / "p.toml")


@pytest.mark.parametrize(
    "keys",
    [
        {"path": ["garden:r1c1"] * 20_000},
        {"branches": [["garden:r1c1"] * 200] * 200},
        {"words": {f"floor {number}": [] for number in range(200)}},
    ],
)
def test_an_answer_far_larger_than_its_tower_is_refused(keys):
    with pytest.raises(towerweave.InputError, match=f"{next(iter(keys))} .*over the limit"):
        towerweave.check("tiny", {"assembly": [], "path": [], **keys})


@pytest.mark.skipif(os.name != "posix", reason="it reads a device")
@pytest.mark.parametrize(
    ("path", "message"), [("/dev/zero", "over the limit"), ("/", "directory"), ("\0", "name")]
)
def test_what_is_no_file_is_refused(path, message):
    with pytest.raises(towerweave.InputError, match=message):
        towerweave.check("tiny", path)


def test_the_manual_states_every_limit():
    stated = re.findall(
        r"\d[\d,]*\d|\d", (ROOT / "docs/files.md").read_text("utf-8").partition("## Limits")[2]
    )
    assert [
        name
        for name, value in vars(limits).items()
        if name.isupper() and name != "FORMAT" and f"{value:,}" not in stated
    ] == []
