"""`forced`, the intent, and the reasoner's answers on towers, against the oracle's lists of solutions."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

import towerweave
from tests import oracle
from tests.tower.towers import FLOOR_RULES, all_solutions, layer, removable, tower, tower_file, without
from towerweave.loading import parse_puzzle
from towerweave.reasoning.space import Query
from towerweave.solver.search import Search
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.facts import facts_of, implied_facts
from towerweave.tower.model.frames import scramble
from towerweave.tower.solve.space import Solution, TowerSpace

TINY = towerweave.load("tiny")
(ANSWER,) = towerweave.solve(TINY).solutions


def said_by(answer):
    """Inner steps and settings, straight from an answer's JSON."""
    steps = {
        frozenset(step) for step in pairwise(answer["path"]) if len({end.split(":")[0] for end in step}) == 1
    }
    for position, entry in enumerate(answer["assembly"], 1):
        settings = {**entry, "position": position} if entry["layer"] != "deck" else entry
        steps |= {(entry["layer"], key, value) for key, value in settings.items() if key != "layer"}
    return steps


@pytest.mark.parametrize(
    ("seed", "rules"), [*((3, [rule]) for rule in FLOOR_RULES), *((s, []) for s in range(200, 208))]
)
def test_forced_is_what_all_solutions_share(seed, rules):
    text = oracle.random_tower(seed, *rules, most=40)
    puzzle, answers = parse_puzzle(text, "test.toml"), list(map(said_by, oracle.solutions(text)))
    found = towerweave.forced(puzzle).to_json()
    assert (found["status"], found["complete"]) == (
        {0: "none", 1: "unique"}.get(len(answers), "multiple"),
        True,
    )
    inner = [
        fact
        for fact in found["facts"]
        if "path" in fact and not fact["between"][1].endswith(("top", "bottom"))
    ]
    taken, ruled_out = (
        {frozenset(fact["between"]) for fact in inner if fact["path"] is way} for way in (True, False)
    )
    settings = {
        (fact["layer"], key, fact[key])
        for fact in found["facts"]
        for key in fact.keys() & {"position", "flipped", "rotation"}
    }
    if answers:
        assert taken | settings == set.intersection(*answers)
        assert not ruled_out & set.union(*answers)
        shared = set.intersection(*(set(facts_of(puzzle, each)) for each in all_solutions(puzzle)))
        expected = [fact.to_json(puzzle.layers) for fact in shared if fact.says != "under"]
        listed = [fact for fact in found["facts"] if "under" not in fact]
        assert sorted(map(json.dumps, listed)) == sorted(map(json.dumps, expected))


@pytest.mark.parametrize("rule", FLOOR_RULES)
def test_switching_a_clue_off_is_the_same_as_taking_it_away(rule):
    puzzle = parse_puzzle(oracle.random_tower(5, rule, most=8), "test.toml")
    clues = [clue for clue in removable(puzzle) if clue.layer == puzzle.floors[0].name][:3]
    space, expected = TowerSpace(puzzle), all_solutions(puzzle)

    query = Query(tuple(each for each in space.given if each not in clues), None, tuple(clues))
    expected = expected.union(*(all_solutions(without(puzzle, [clue])) for clue in clues))
    assert {each.answer for each in space._solutions(query, Search(), None)} == expected


def test_a_layer_alone_needs_no_tower(run, tmp_path):
    (tmp_path / "floor.toml").write_text(
        'kind = "tower"\n[[floor]]\nrule = "kaisu"\n'
        'grid = """\no . # #\n. . # #"""\nregions = """\na b b b\na a b b"""'
    )
    done = run("forced", "floor.toml", "--layer", "kaisu", "--picture", "f.png")
    assert (done.code, "│" in done.out, (tmp_path / "f.png").exists()) == (0, True, True)
    assert run("forced", "floor.toml").code == 2
    assert "did you mean" in run("forced", "floor.toml", "--layer", "kaisi").err


def test_a_layer_alone_forces_what_its_clues_say():
    puzzle = tower(layer("icebarn", "> ~ . ./. . . ."))
    facts = towerweave.forced(puzzle, layer="icebarn").details["facts"]
    assert {"from": "icebarn:r1c2", "to": "icebarn:r1c3"} in facts
    assert {"between": ["icebarn:r2c1", "icebarn:r2c2"], "path": True} not in facts


def test_a_stopped_search_claims_nothing(run):
    done = run("forced", "six-floors", "--json", "--time-limit", 0)
    assert (done.code, json.loads(done.out)["facts"], json.loads(done.out)["complete"]) == (3, [], False)


def test_the_intent_narrows_forced_and_leaves_solve_alone():
    text = tower_file(layer(grid=". . . .", path="> ^ . ."), intent={"assembly": "plain:2"})
    puzzle = parse_puzzle(text, "draft.toml")
    step, turn = {"from": "plain:r1c1", "to": "plain:r1c2"}, {"layer": "plain", "rotation": 2}
    assert [each in towerweave.forced(puzzle, intent=True).details["facts"] for each in (step, turn)] == [
        True
    ] * 2
    assert towerweave.forced(puzzle).to_json() == towerweave.forced(replace(puzzle, intent=())).to_json()
    kept = towerweave.verify(puzzle).details["solution"]
    assert kept["assembly"][0] == {"layer": "plain", "flipped": False, "rotation": 2}
    assert ("plain:r1c1", "plain:r1c2") in pairwise(kept["path"])


def test_verify_names_the_clue_that_breaks_the_intent():
    puzzle = tower(layer("masyu", ". o . ./. . . *", path="> ^ . ./. . . ."))
    intent = towerweave.verify(puzzle).details["intent"]
    assert (intent["holds"], intent["conflict"]) == (
        False,
        [{"layer": "masyu", "cells": ["r1c2"], "mark": "o"}],
    )


def test_verify_says_when_uniqueness_rests_on_pins():
    floor, garden = layer(grid=". # # #", flipped=False), layer(grid=". # # #")
    found = towerweave.verify(tower(floor, garden=garden, deck=layer("slitherlink", "1 0 0 1", rotation=0)))
    assert (found.status, found.details["rests_on_pins"]) == ("unique", True)
    assert "only because of its pins" in found.warnings[0]


@pytest.mark.parametrize("seed", range(6))
def test_every_fact_survives_writing_reading_and_scrambling(seed):
    facts = (*facts_of(TINY, ANSWER), *implied_facts(TINY, ANSWER))
    puzzle = replace(TINY, intent=tuple(fact for fact in facts if fact.value != ()))
    assert set(parse_puzzle(tower_text(puzzle), "test.toml").intent) == set(puzzle.intent)
    scrambled, moved = scramble(puzzle, ANSWER, Random(seed))
    assert len(scrambled.intent) == len(puzzle.intent)
    assert all(map(Solution(scrambled, moved).keeps, scrambled.intent))


@pytest.mark.parametrize(
    ("intent", "cause"),
    [
        ({"assembly": "plian:1"}, "did you mean"),
        ({"assembly": "plain:9"}, "rotation"),
        ({"facts": [{"between": ["plain:r1c1", "plain:r1c3"], "path": True}]}, "no step between"),
        ({"facts": [{"at": "plain:r7c1", "path": True}]}, "no place"),
        ({"facts": [{"layer": "garden", "flipped": True}]}, "the garden has no flipped"),
        ({"facts": [{"path": True}]}, "a fact needs"),
    ],
)
def test_a_bad_intent_is_refused_with_its_line(intent, cause):
    with pytest.raises(towerweave.InputError, match=rf"draft.toml.*\d.*{cause}"):
        parse_puzzle(tower_file(layer(), intent=intent), "draft.toml")
