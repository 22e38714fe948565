"""Each step follows from just what it names. The second route is the oracle's list and the checker."""

import json
from dataclasses import replace
from functools import cache
from itertools import cycle, pairwise

import pytest

import towerweave
from tests import oracle
from tests.tower.towers import FLOOR_RULES, all_solutions, layer, removable, tower, without
from towerweave.loading import parse_puzzle
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import Search
from towerweave.tower.explain.explainer import Explainer
from towerweave.tower.explain.grade import grade_of
from towerweave.tower.model.facts import facts_of
from towerweave.tower.rules.plain import Plain
from towerweave.tower.solve.layer_space import LayerSpace
from towerweave.tower.solve.space import Solution, TowerSpace

SEEDS = {"meandering-words": 2, "oriental-house": 2, "yajilin": 4}  # where seed 1 gives no solution


def moves_of(puzzle, answer, max_level=5, is_quick=False):
    explainer = Explainer(puzzle, answer, Search(), is_quick=is_quick)
    while True:
        known = list(explainer.known)
        if (move := explainer.next(max_level, tells=True)) is None:
            return
        yield known, move


@cache
def three_floors():
    puzzle = towerweave.load("three-floors")
    (answer,) = towerweave.solve(puzzle).solutions
    return puzzle, answer, list(moves_of(puzzle, answer))


@pytest.mark.parametrize("is_quick", [True, False])
@pytest.mark.parametrize("rule", FLOOR_RULES)
def test_no_way_that_keeps_a_step_s_clues_and_the_earlier_facts_breaks_it(rule, is_quick):
    puzzle, ways = loosened(rule)
    answer = min(all_solutions(puzzle), key=lambda each: json.dumps(each.to_json()))
    moves = list(moves_of(puzzle, answer, 4, is_quick))
    assert moves
    for known, move in moves:
        ways = [way for way in ways if all(map(way.keeps, known))]
        for way in (way for way in ways if all(map(way.keeps, move.clues))):
            assert [fact for fact in (*move.facts, *move.continued) if not way.keeps(fact)] == []


@cache
def loosened(rule):
    """A tower, and all its solutions with none of its floor's clues."""
    if rule != "silo":
        puzzle = parse_puzzle(oracle.random_tower(SEEDS.get(rule, 1), rule, most=6), "test.toml")
    else:  # random ones have too many ways without their letters
        puzzle = tower(
            layer("silo", ". . . ./. L . ."),
            garden=layer(grid=". # # #"),
            deck=layer("slitherlink", "1 . 0 1"),
        )
    bare = without(puzzle, [clue for clue in removable(puzzle) if clue.layer == puzzle.floors[0].name])
    return puzzle, [Solution(puzzle, each) for each in all_solutions(bare)]


def test_the_steps_of_a_real_tower_follow_by_the_reasoner_and_reach_the_answer():
    puzzle, answer, moves = three_floors()
    search, space = Search(), TowerSpace(puzzle)
    alone = {name: LayerSpace(each, puzzle.flips, search) for name, each in puzzle.layers.items()}
    for known, move in moves:
        new = [*move.facts, *move.continued]
        if move.deduction:
            name = move.layers[0]
            given = [fact for fact in known if fact.layer == name and fact.is_local]
            reasoner = Reasoner(alone[name], [*move.clues, *given], search)
            if not move.neighbours:
                assert reasoner.rival(fact for fact in new if fact.is_local) is None
                continue
        assert Reasoner(space, [*move.clues, *known], search).rival(move.facts) is None
    assert {*known, *new} == set(facts_of(puzzle, answer))


def test_a_step_looks_at_no_more_than_its_level_allows():
    for _, move in three_floors()[2]:
        if move.deduction and move.level < 3:
            assert len(move.cells) <= (1, 9)[move.level - 1]
            assert len(move.clues) <= (1, 3)[move.level - 1]


class Unworded(Plain):
    """It names none of its constraints."""

    def constrain(self, layer, net):
        net.model.clause(net.edges[(0, 1), (0, 2)])


def test_a_rule_that_names_nothing_is_explained_all_the_same():
    puzzle = tower(layer(grid=". . . #"), garden=layer(grid=". # # #"))
    puzzle = puzzle.with_layers(replace(puzzle.floors[0], rule=Unworded()))
    moves = moves_of(puzzle, next(TowerSpace(puzzle).answers(Search())), 3)
    said = [reason.wording for _, move in moves if move.deduction for reason in move.deduction.reasons]
    assert "the rule of this layer holds" in said


def test_explain_gives_json_and_a_booklet(run, tmp_path):
    found = json.loads(run("explain", "tiny", "--json", "-o", "booklet.pdf").out)
    assert (found["status"], found["level"]) == ("unique", max(step["level"] for step in found["steps"]))
    assert all(
        step.keys() == {"text", "level", "layers", "cells", "clues", "facts"} for step in found["steps"]
    )
    assert all(step["facts"] and "{" not in step["text"] for step in found["steps"])
    assert (tmp_path / "booklet.pdf").read_bytes().startswith(b"%PDF")


def test_hints_go_on_from_a_team_s_work_or_name_its_mistake(run, tmp_path):
    steps = towerweave.explain("tiny").to_json()["steps"]
    done = [fact for step in steps[:3] for fact in step["facts"]]
    (tmp_path / "work.json").write_text(json.dumps({"facts": done}))
    later = json.loads(run("explain", "tiny", "--from", "work.json", "--json").out)["steps"]
    assert not any(fact in done for step in later for fact in step["facts"])
    rungs = run("hints", "tiny", "--from", "work.json", "--first", 3).out
    assert all(title in rungs for title in ("where to look", "why", "what follows"))
    cross = next(fact for fact in done if fact.get("path") is False and "top" not in fact["between"][1])
    (tmp_path / "work.json").write_text(json.dumps({"facts": [{**cross, "path": True}]}))
    mistake, verdict = (
        run("hints", "tiny", "--from", "work.json"),
        run("check", "tiny", "work.json", "--partial"),
    )
    place = cross["between"][0].split(":")[1]
    assert (mistake.code, place in mistake.out, verdict.code, place in verdict.out) == (1, True, 1, False)


@pytest.mark.parametrize("address", ["slither/4/4/dgdh2c7b", "icebarn/1/1/g/0/1"])
def test_a_flat_puzzle_is_explained_up_to_its_answer(address):
    address = f"https://puzz.link/p?{address}"
    result, found = towerweave.solve(address), towerweave.explain(address)
    assert (result.status, found.status) == ("unique", "unique")
    facts = [fact for step in found.to_json()["steps"] for fact in step["facts"]]
    path = result.solutions[0].to_json()["path"]
    assert {frozenset(fact["between"]) for fact in facts if fact.get("path")} == set(
        map(frozenset, pairwise(path))
    )


def test_verify_grades_a_tower_and_names_a_rule_that_is_never_needed():
    floor = layer("icebarn", "^ # # #", flipped=False)
    found = towerweave.verify(
        tower(floor, garden=layer(grid=". # # #"), deck=layer("slitherlink", "1 0 0 1", rotation=0))
    )
    assert (found.details["grade"], found.details["unneeded"]) == ("easy", ["icebarn"])
    assert found.details["hardest"]["level"] == found.details["level"]
    assert "deck" in [way["layer"] for way in found.details["ways_in"]]


def test_a_grade_goes_by_the_hardest_steps_and_a_hard_tower_needs_neighbours():
    def steps(levels, helped=()):
        alone = [{"level": level, "layers": [name], "facts": []} for level, name in zip(levels, cycle("abc"))]
        lines = [{"between": [f"{name}:r1c1", f"{name}:top"], "path": True} for name in helped]
        return [*alone, {"level": 2, "layers": ["a", "b"], "facts": lines}]

    grades = [grade_of(steps([1] * 20 + hardest, "ab")) for hardest in ([2], [3], [3] * 5, [4])]
    assert grades == ["easy", "medium", "hard", "trial"]
    assert grade_of(steps([1] * 20 + [3] * 5, "a")) == "medium"
