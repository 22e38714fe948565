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
from tests.oracle import FLOOR_RULES, random_tower
from tests.weave.making import planted
from towerweave.core.handout import Handout
from towerweave.kinds import kind_of
from towerweave.loading import game_hash, parse_puzzle, partial_table
from towerweave.solver.search import Search
from towerweave.weave.weaving import Weaving

PUZZLES = ["tiny", "three-floors", FIXTURES / "tower.toml", "time-weave", FIXTURES / "weave.toml"]


def fixture_of(name, puzzle):
    """The printed puzzle and an answer; and that answer as the file has it, for a game of format 1."""
    kind, (written,) = kind_of(puzzle), towerweave.solve(puzzle, limit=1).solutions
    handout = kind.for_guests(puzzle)
    playing, answer = kind.playing(handout.puzzle), handout.printed_answer(written)
    threads = Weaving(handout.puzzle, answer).threads if puzzle.kind == "weave" else {}
    return {
        "name": name,
        "kind": puzzle.kind,
        "board": playing.board(),
        "facts": playing.facts(answer),
        "parts": playing.parts(answer),
        "ends": {person: thread.end for person, thread in threads.items()},
        "written": {"board": kind.playing(puzzle).board(), "facts": kind.playing(puzzle).facts(written)},
        "map": handout.game_map(),
    }


def puzzles():
    yield from ((Path(source).name, towerweave.load(source)) for source in PUZZLES)
    for seed, rule in enumerate(FLOOR_RULES):
        tower = parse_puzzle(random_tower(seed % 4, rule), "")
        if towerweave.solve(tower, limit=1).solutions:
            yield f"a random {rule}", tower
    for seed in range(3):
        yield f"a random weave {seed}", planted(2, 4, seed, reversible=True)[0]


@pytest.mark.parametrize("version", [1, 2])
def test_a_solved_game_of_either_format_is_right_in_the_file_s_terms(version):
    for name, puzzle in puzzles():
        kind, (answer,) = kind_of(puzzle), towerweave.solve(puzzle, limit=1).solutions
        handout = kind.for_guests(puzzle) if version == 2 else Handout(puzzle, puzzle)
        playing, played = kind.playing(handout.puzzle), handout.printed_answer(answer)
        game = {"game": version, "puzzle": game_hash(handout.puzzle, version), **played.to_json()}
        if puzzle.kind == "tower":
            game["facts"] = playing.facts(played)
        else:
            game |= {"on_top": playing.parts(played)[2], "locked": game["rows"]}
        assert towerweave.check(puzzle, game).faults == (), name
        assert kind.partial_faults(puzzle, partial_table(puzzle, game), Search()) == [], name


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_state_modules(tmp_path):
    texts = ["ä€😀" * length for length in range(20)] + ["a" * length for length in (55, 56, 63, 64)]
    fixtures = {
        "puzzles": [fixture_of(*each) for each in puzzles()],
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
