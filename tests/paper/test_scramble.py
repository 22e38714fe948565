import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.paper import towers
from towerweave import check, solve
from towerweave.loading import parse_puzzle
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.frames import Turn, scramble
from towerweave.tower.model.tower import Setting, TowerAnswer

STRAIGHT_IN = 'rule = "slitherlink"\ngrid = "1 0 . ."'
FLOORS = {
    "walls": 'rule = "kaisu"\ngrid = "o . . .\\n. . o ."\n'
    'regions = "a a a a\\nb b a a"\nwalls = ["r1c4|r1c1"]',
    "arrows": 'rule = "oriental-house"\ngrid = ". > . .\\n. . . ^"\nregions = "a a b b\\na c c b"',
    "enter": 'rule = "icebarn"\ngrid = "~> . # .\\n~ . . ."\nenter = ["r2c3 ^"]',
    "visit_all": 'rule = "elbschiffer"\ngrid = "x . . .\\n. . + #"\nvisit_all = true',
    "m and w": 'rule = "meandering-words"\ngrid = "M . . #\\n. . W ."\nwords = ["WAIM"]',
    "all_clued": 'rule = "silo"\ngrid = "L . . .\\n. . . #"\nall_clued = true',
    "pinned rotation": towers.plain("a", ". . # #\\n# . # #", "rotation = 1"),
    "pinned flip": towers.plain("a", ". . # #\\n# . # #", "flipped = true"),
}
TOWERS = {name: towers.tower_text(floor, deck=STRAIGHT_IN) for name, floor in FLOORS.items()} | {
    "no flips": towers.tower_text(FLOORS["enter"], head="flips = false", deck=STRAIGHT_IN),
    "pinned position": towers.tower_text(
        towers.plain("a"),
        towers.plain("b", keys="position = 1"),
        towers.plain("c"),
        head="flips = false",
        deck=STRAIGHT_IN + "\nrotation = 0",
    ),
    "shapes": towers.tower_text(
        deck='rule = "slitherlink"\ngrid = ". 1 . .\\n2 . 0 ."\nshapes = ". . . .\\na . . a"'
    ),
}


def solutions(tower):
    result = solve(tower, limit=1000, workers=1)
    assert result.complete
    return result.solutions


def drafted(*names):
    """A tower of straight floors, and the answer in which all stands as written."""
    tower = parse_puzzle(towers.tower_text(*map(towers.plain, names)), "draft.toml")
    path = [(name, (0, 0)) for name in ("garden", *names)] + [("deck", (1, 0)), ("deck", (0, 0))]
    answer = TowerAnswer(tuple(Setting(name) for name in (*names, "deck")), tuple(path))
    assert check(tower, answer)
    return tower, answer


@pytest.mark.parametrize("name", TOWERS)
def test_the_solutions_match_one_to_one(name):
    tower = parse_puzzle(TOWERS[name], name)
    before = solutions(tower)
    assert before
    for seed, answer in enumerate(before[:40]):
        scrambled, rewritten = scramble(tower, answer, Random(seed))
        reread = parse_puzzle(tower_text(scrambled), name)
        assert check(reread, rewritten)
    assert any(scramble(tower, None, Random(seed))[0] != tower for seed in range(3))
    assert len(solutions(reread)) == len(before)


def test_a_half_turn_swaps_m_and_w_and_turns_arrows():
    floors = (
        'rule = "meandering-words"\ngrid = "M M F ."\nwords = ["A"]',
        'rule = "icebarn"\ngrid = "~> v . ."',
    )
    for floor, turned in zip(floors, ({"W", "F"}, {"~<", "^"}), strict=True):
        (layer,) = parse_puzzle(towers.tower_text(floor), "").floors
        assert set(Turn(half=True).layer(layer).clued.values()) == turned


def test_a_scramble_takes_every_position_alike_and_so_tells_nothing():
    tower, answer = drafted("kitchen", "library")
    seen = Counter()
    for seed in range(800):
        scrambled, rewritten = scramble(tower, answer, Random(seed))
        lowest = rewritten.assembly[0]
        seen[scrambled.floors[0].name == lowest.layer, lowest.flipped, lowest.rotation] += 1
    assert len(seen) == 16
    assert min(seen.values()) > 30


def test_the_command_rewrites_the_answer(run):
    tower, answer = drafted("a", "b", "c")
    Path("answer.json").write_text(json.dumps(answer.to_json()))
    towers.write(tower_text(tower))
    assert run("scramble", "tower.toml", "-o", "mixed.toml", "--answer", "answer.json").code == 0
    assert run("check", "mixed.toml", "mixed.answer.json").code == 0


def test_a_seed_gives_the_same_file_and_a_real_tower_stays_unique(run):
    for name in ("a.toml", "b.toml"):
        assert run("scramble", "three-floors", "-o", name, "--seed", 5).code == 0
    assert Path("a.toml").read_bytes() == Path("b.toml").read_bytes()
    result = solve("a.toml")
    assert result.status == "unique"


def test_the_command_overwrites_no_puzzle_and_takes_only_towers(run):
    file = towers.write(towers.tower_text())
    assert "--force" in run("scramble", file, "-o", file).err
    assert Path(file).read_text() == towers.tower_text()
    assert run("scramble", file, "-o", file, "--force").code == 0
    assert "only a tower" in run("scramble", "time-weave", "-o", "w.toml").err
