"""Towers that our generator did not make, in scrambled frames, through every command that takes one."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.oracle import FLOOR_RULES, larger_tower, random_tower
from towerweave import solve
from towerweave.loading import parse_puzzle
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.assembly import Stack, pinned, pins_of
from towerweave.tower.model.facts import BRANCH, PATH, SETTINGS, facts_of, implied_facts
from towerweave.tower.model.frames import scramble
from towerweave.tower.rules.own import Own

CASES = [("tiny", seed, rule) for seed, rule in enumerate(FLOOR_RULES)]
CASES += [("tiny", 0, *pair) for pair in zip(FLOOR_RULES[:5], FLOOR_RULES[5:10], strict=True)]
CASES += [("larger", 1, rule) for rule in FLOOR_RULES if rule not in ("plain", "yajilin")]  # too loose
CASES += [("own", 2, "icebarn"), ("own", 3, "kaisu")]


@cache
def unique_tower(size, seed, *rules):
    """The first of a seeded series that has one solution, if need be with cells blocked and pins."""
    for attempt in range(200):
        key = f"{seed}-{attempt}"
        text = random_tower(key, *rules) if size == "tiny" else larger_tower(key, *rules)[0]
        tower = parse_puzzle(text, "")
        for answer in solve(tower, limit=1).solutions:
            tower = as_own(tower, answer) if size == "own" else tower
            tight = pinned(with_unused_cells_blocked(tower, answer), pins_of(answer.assembly))
            for each in tower, with_unused_cells_blocked(tower, answer), tight:
                if each and (result := solve(each)).status == "unique":
                    return scramble(each, result.solutions[0], Random(seed))
    raise AssertionError("no tower of the series is unique")


def with_unused_cells_blocked(tower, answer):
    used = set(answer.path)
    return tower.with_layers(
        *(
            floor.with_clues({cell: "#" for cell in floor.open_places if (floor.name, cell) not in used})
            for floor in tower.floors
        )
    )


def as_own(tower, answer):
    (floor,) = tower.floors
    steps = Stack(tower, answer.assembly).trails(answer)[floor.name].steps
    leaves = frozenset((step.place, step.goes) for step in steps)
    return tower.with_layers(
        replace(floor, rule=replace(Own.blank(floor.surface), text="So.", leaves=leaves))
    )


def games(tower, answer, random):
    """Saved games: empty, half done with some of the assembly locked, and finished."""
    facts = [fact for fact in facts_of(tower, answer) if fact.says in (PATH, BRANCH, *SETTINGS)]
    for name, done in ("empty", []), ("half", random.sample(facts, len(facts) // 2)), ("whole", facts):
        game = {
            "game": 1,
            "assembly": answer.to_json()["assembly"],
            "facts": [fact.to_json(tower.layers) for fact in done],
        }
        Path(f"{name}.json").write_text(json.dumps(game))
        yield f"{name}.json"


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(map(str, case)))
def test_every_command_takes_a_unique_tower(run, case):
    tower, answer = unique_tower(*case)
    Path("t.toml").write_text(tower_text(tower), "utf-8")

    def ok(command):
        done = run(*command.split())
        assert done.code == 0, (command, done.err)
        return json.loads(done.out) if "--json" in command else done.out

    assert ok("solve t.toml --json --confirm")["solutions"] == [answer.to_json()]
    assert ok("verify t.toml --json")["solution"] == answer.to_json()
    truth = [fact.to_json(tower.layers) for fact in facts_of(tower, answer)]
    assert all(fact in truth for fact in ok("forced t.toml --json")["facts"])
    truth += (fact.to_json(tower.layers) for fact in implied_facts(tower, answer))
    for game in games(tower, answer, Random(0)):
        assert ok(f"check t.toml {game} --partial --json")["ok"]
        steps = ok(f"explain t.toml --from {game} --json")["steps"]
        assert [fact for step in steps for fact in step["facts"] if fact not in truth] == []
        assert steps or game != "empty.json"
        assert ok(f"hints t.toml --from {game} --first 3")
    assert ok("check t.toml whole.json --json")["ok"]
    ok("view t.toml --answer half.json --html half.html")
    ok("play t.toml -o t.html --hints --check parts")
    ok("kit t.toml -o kit --language de")
    assert ok("check t.toml kit/spoilers/answer.json --json")["ok"]
    assert ok("link t.toml").startswith("https://")
    ok("scramble t.toml -o mixed.toml --answer whole.json --seed 1")
    assert ok("check mixed.toml mixed.answer.json --json")["ok"]


@pytest.mark.parametrize("seed", range(12))
def test_every_command_takes_any_tower_and_agrees_on_its_verdict(run, seed):
    tower, _ = scramble(parse_puzzle(random_tower(seed), ""), None, Random(seed))
    Path("t.toml").write_text(tower_text(tower), "utf-8")
    status = solve(tower).status
    for command in "solve", "verify", "explain":
        assert json.loads(run(command, "t.toml", "--json").out)["status"] == status
    assert run("forced", "t.toml").code == (status == "none")
    assert run("hints", "t.toml").code == (status != "unique")
    for command in (
        "print t.toml -o t.pdf",
        "kit t.toml -o kit --force",
        "play t.toml -o t.html --check none",
        "export t.toml -o parts",
        "view t.toml --html view.html",
    ):
        done = run(*command.split())
        assert done.code == 0, (command, done.err)
