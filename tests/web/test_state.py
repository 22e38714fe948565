"""Runs the unit tests of the pages' state modules under Node, on what Python says of some puzzles."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from towerweave.kinds import kind_of
from towerweave.weave.weaving import Weaving

PUZZLES = ["tiny", "three-floors", FIXTURES / "tower.toml", "time-weave", FIXTURES / "weave.toml"]


def fixture_of(source):
    puzzle = towerweave.load(source)
    playing, (answer,) = kind_of(puzzle).playing(puzzle), towerweave.solve(puzzle, limit=1).solutions
    threads = Weaving(puzzle, answer).threads if puzzle.kind == "weave" else {}
    return {
        "name": Path(source).name,
        "kind": puzzle.kind,
        "board": playing.board(),
        "facts": playing.facts(answer),
        "parts": playing.parts(answer),
        "ends": {person: thread.end for person, thread in threads.items()},
    }


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_state_modules(tmp_path):
    texts = ["ä€😀" * length for length in range(20)] + ["a" * length for length in (55, 56, 63, 64)]
    fixtures = {
        "puzzles": list(map(fixture_of, PUZZLES)),
        "hashes": {text: hashlib.sha256(text.encode()).hexdigest() for text in texts},
    }
    (tmp_path / "fixtures.json").write_text(json.dumps(fixtures))
    done = subprocess.run(
        ["node", "--test", "--test-reporter=tap", *sorted(Path(__file__).parent.glob("*.test.js"))],
        env=os.environ | {"FIXTURES": str(tmp_path / "fixtures.json")},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(fixture["name"] in done.stdout for fixture in fixtures["puzzles"])
