"""Each step follows from just what it names. The second route is the oracle's list and the checker."""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

import towerweave
from tests import oracle
from tests.tower.towers import FLOOR_RULES, all_solutions, layer, removable, tower, without
from towerweave.core.explanation import ASSEMBLY, key_rungs, minutes
from towerweave.files.tables import Table
from towerweave.loading import parse_puzzle
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import Search
from towerweave.tower.explain.course import Course
from towerweave.tower.explain.grade import grade_of
from towerweave.tower.explain.steps import steps_of, told_facts
from towerweave.tower.explain.worker import Worker
from towerweave.tower.files.answers import read_facts
from towerweave.tower.model.facts import PATH, UNDER, facts_of
from towerweave.tower.rules.plain import Plain
from towerweave.tower.solve.space import Solution, TowerSpace

SEEDS = {"meandering-words": 2, "oriental-house": 2, "yajilin": 4}  # where seed 1 gives no solution


def steps_short_of_whole_trial(puzzle, answer):
    """These hold even where there are other answers."""
    workers = {name: Worker(each, Search()) for name, each in puzzle.layers.items()}
    course = Course(workers, facts_of(puzzle, answer), told_facts(puzzle))
    course.run(4)
    course.goal = {name: course.known[name] & goal for name, goal in course.goal.items()}
    return steps_of(course)


def facts_in(puzzle, step):
    return Table.from_data({"facts": step.details["facts"]}, "").read(lambda table: read_facts(puzzle, table))


def clues_in(puzzle, step):
    return [clue for clue in removable(puzzle) if clue.to_json() in step.details["clues"]]


@cache
def explained(name):
    puzzle = towerweave.load(name)
    return puzzle, towerweave.explain(puzzle)


@pytest.mark.parametrize("rule", FLOOR_RULES)
def test_no_way_that_keeps_a_step_s_clues_and_the_earlier_facts_breaks_it(rule):
    puzzle, ways = loosened(rule)
    answer = min(all_solutions(puzzle), key=lambda each: json.dumps(each.to_json()))
    steps = steps_short_of_whole_trial(puzzle, answer)
    assert steps
    for step in steps:
        facts = facts_in(puzzle, step)
        for way in (way for way in ways if all(map(way.keeps, clues_in(puzzle, step)))):
            assert [fact for fact in facts if not way.keeps(fact)] == []
        ways = [way for way in ways if all(map(way.keeps, facts))]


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


@pytest.mark.parametrize("name", ["three-floors", "first-climb"])
def test_the_steps_of_a_real_tower_follow_by_the_reasoner_and_reach_the_answer(name):
    puzzle, found = explained(name)
    search, space, known = Search(), TowerSpace(puzzle), []
    for step in found.steps:
        facts = facts_in(puzzle, step)
        assert Reasoner(space, [*clues_in(puzzle, step), *known], search).rival(facts) is None, step.text
        known += facts
    truth = facts_of(puzzle, found.answer)
    assert {fact for fact in truth if fact.says in (PATH, UNDER) and fact.value} <= set(known)


def test_a_step_is_short_and_names_places_by_the_letters_of_its_picture():
    for step in explained("three-floors")[1].steps:
        assert len(step.text.split()) <= 70
        assert not re.search(r"r\d+c\d+|\{", step.text)
        drawn = {getattr(shape, "text", "") for shape in step.draw(True).shapes}
        assert all(
            re.search(rf"\b{letter}\b", step.text) and letter in drawn for letter in step.details["marks"]
        )
        assert step.level >= (step.technique.level if step.technique else 3)


def test_each_layer_and_the_assembly_have_a_ladder_of_hints():
    puzzle, found = explained("three-floors")
    assert {hint.part for hint in key_rungs(found.steps)} == {*puzzle.layers, ASSEMBLY}


def test_work_that_a_team_can_share_takes_less_time():
    steps = [replace(step, seconds=120) for step in explained("three-floors")[1].steps]
    apart, together = (
        minutes([replace(step, details={"layers": [n % parts]}) for n, step in enumerate(steps)])
        for parts in (4, 1)
    )
    assert apart[0] < apart[1] < together[1]


class Unworded(Plain):
    """It names none of its constraints."""

    def constrain(self, layer, net):
        net.model.clause(net.edges[(0, 1), (0, 2)])


def test_a_rule_that_names_nothing_is_explained_all_the_same():
    puzzle = tower(layer(grid=". . . #"), garden=layer(grid=". # # #"))
    puzzle = puzzle.with_layers(replace(puzzle.floors[0], rule=Unworded()))
    steps = steps_short_of_whole_trial(puzzle, next(TowerSpace(puzzle).answers(Search())))
    assert any("The rule of this layer holds" in step.text for step in steps)


def test_explain_gives_json_and_a_booklet(run, tmp_path):
    found = json.loads(run("explain", "tiny", "--json", "-o", "booklet.pdf").out)
    assert (found["status"], found["level"]) == ("unique", max(step["level"] for step in found["steps"]))
    keys = {"text", "level", "technique", "marks", "layers", "cells", "clues", "facts"}
    assert all(step.keys() == keys for step in found["steps"])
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


def test_a_grade_goes_by_the_hardest_steps_and_how_many_of_them_are_within_layers():
    step = explained("three-floors")[1].steps[0]

    def steps(levels, part="a"):
        return [replace(step, level=level, part=part) for level in levels]

    grades = [grade_of(steps([1] * 10 + hardest)) for hardest in ([2], [3], [3] * 5, [4])]
    assert grades == ["easy", "medium", "hard", "trial"]
    assert grade_of(steps([1] * 10) + steps([3] * 5, ASSEMBLY)) == "medium"
