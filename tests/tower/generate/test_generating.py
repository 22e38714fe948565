import json
import os
import shlex
from dataclasses import replace
from functools import cache
from itertools import groupby, islice, pairwise
from random import Random

import pytest

from towerweave import check, load, solve, verify
from towerweave.core.explanation import ASSEMBLY, key_rungs
from towerweave.geometry.surface import areas
from towerweave.solver.model import Model
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.tower.generate.drafts import floor_rules, is_pinned
from towerweave.tower.generate.stages import generate
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.printed import printing_of
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules import RULES
from towerweave.tower.rules.toolkit.random_regions import RegionSearch
from towerweave.tower.rules.toolkit.word_list import LONGEST, bundled_words
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.space import TowerSpace


@cache
def made_once():
    return generate(2, 8, 3, ["icebarn", "kaisu", "silo", "elbschiffer"])


def four_floors():
    return made_once().tower, made_once().answer


def proven(tower):
    """By the search that the generator does not use."""
    return list(islice(TowerSpace(tower).answers(Search().confirming()), 2))


@pytest.mark.parametrize(
    ("around", "high", "floors", "flips"),
    [
        (4, 2, ["kaisu"], True),
        (7, 3, ["silo", "oriental-house"], False),
        (7, 2, ["elbschiffer", "elbschiffer"], True),
        (6, 3, ["kaisu", "kaisu"], False),
        (7, 3, ["plain"], True),
        (9, 1, ["meandering-words"], True),
    ],
)
def test_any_mix_and_size_has_one_solution(around, high, floors, flips):
    made = generate(1, around, high, floors, flips)
    tower, answer = made.tower, made.answer
    assert sorted(floor.rule.name for floor in tower.floors) == sorted(floors)
    assert {floor.surface.row_lengths for floor in tower.floors} == {(around,) * high}
    assert tower.flips == flips
    assert not tower_faults(tower, answer)
    assert proven(tower) == [answer]


@pytest.mark.parametrize("rule", floor_rules())
def test_every_rule_generates(rule):
    made = generate(1, 8, 3, [rule])
    assert (made.grade, proven(made.tower)) == ("medium", [made.answer])


def test_the_path_goes_back_and_forth_at_every_joint():
    tower, answer = four_floors()
    layers = [name for name, _ in groupby(name for name, _ in answer.path)]
    joints = [frozenset(step) for step in pairwise(layers)]
    assert len(set(joints)) == len(tower.floors) + 1
    assert all(joints.count(joint) >= 3 for joint in joints)


def test_the_file_is_written_as_guests_get_it_and_not_as_it_stands():
    tower, answer = four_floors()
    assert printing_of(tower).after.layers == tower.layers
    assert [floor.name for floor in tower.floors] != [each.layer for each in answer.assembly[:-1]]
    assert sum(bool(each.rotation) for each in answer.assembly) > 2


class _Free(Rule):
    ice: frozenset

    def crossings(self, layer):
        return self.ice


def test_every_rule_matters():
    """Without its rule, each layer has another way between the same crossings."""
    tower, answer = four_floors()
    for name, trail in Stack(tower, answer.assembly).trails(answer).items():
        layer = tower.layers[name]
        bare = replace(
            layer.with_clues(dict.fromkeys(layer.clued, ".")), rule=_Free(layer.rule.crossings(layer))
        )
        model = Model()
        net = LayerNet(model, replace(bare, visit_all=layer.is_filled), flips=True).net
        ends = {visit[index].place for visit in trail.visits for index in (0, -1)}
        model.require(~door for gate, door in net.doors.items() if gate.place not in ends)
        for visit in trail.visits:
            model.clause(*(gate.enters for gate in net.gates if gate.place == visit[0].place))
            model.clause(*(gate.leaves for gate in net.gates if gate.place == visit[-1].place))
        model.clause(*(~net.arcs[a.place, b.place] for visit in trail.visits for a, b in pairwise(visit)))
        assert Search().solve(model), name


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_grade_is_the_one_asked_for_and_the_one_that_verify_gives(difficulty):
    made = generate(1, 8, 3, ["elbschiffer", "icebarn"], difficulty=difficulty)
    details = verify(made.tower).to_json()
    assert (made.grade, details["grade"], details["unused"]) == (difficulty, difficulty, [])
    assert details["level"] == (2 if difficulty == "easy" else 3)
    assert not any(map(is_pinned, made.tower.layers.values()))


def test_a_tower_that_misses_its_grade_is_not_written(run, tmp_path, monkeypatch):
    monkeypatch.setattr("towerweave.tower.explain.grade._OFTEN", 2)  # so that no tower is hard
    monkeypatch.setattr("towerweave.tower.generate.stages._FULL_SIZE", 1)
    options = "--around", 4, "--high", 2, "--floors", "icebarn", "--difficulty", "hard", "--seed", 1
    done = run("generate", "tower", "-o", "a.toml", *options)
    assert (done.code, "no hard tower was found; try larger" in done.err) == (2, True)
    assert not list(tmp_path.iterdir())


def test_the_flip_is_found_out_early_and_gets_a_hint_card():
    made = made_once()
    joints = [step for step in made.steps if step.part == ASSEMBLY]
    (surprise,) = (step for step in joints[:2] if "While every floor stands upright" in step.text)
    assert surprise.why in " ".join(hint.text for hint in key_rungs(made.steps))


def test_the_time_is_the_one_asked_for(run):
    assert run("generate", "tower", "-o", "a.toml", "--minutes", 25, "--seed", 1).code == 0
    least, most = verify("a.toml").to_json()["minutes"]
    assert least <= 25 <= most


@pytest.mark.parametrize(("name", "layer"), [("garden-gate", "icebarn"), ("three-floors", "deck")])
def test_one_layer_is_made_again_and_the_others_stay(run, name, layer):
    assert run("generate", "tower", "-o", "a.toml", "--from", name, "--redo", layer, "--seed", 1).code == 0
    old, new = load(name), load("a.toml")
    assert [each for each in old.layers if old.layers[each] != new.layers[each]] == [layer]
    assert len(proven(new)) == 1


def test_words_are_in_the_players_language(run):
    options = "--around", 8, "--high", 3, "--floors", "meandering-words", "--seed", 1
    assert run("generate", "tower", "-o", "a.toml", *options, "--language", "de").code == 0
    assert set(load("a.toml").floors[0].rule.words) <= set(bundled_words("de"))


class Corners(Rule):
    """A rule with nothing but marks: the path turns on c, and goes straight on s."""

    name = "corners"
    marks = ("c", "s")

    def faults(self, layer, trail):
        for cell, mark in layer.clued.items():
            if cell not in trail.at or (trail.at[cell].turn == "straight") != (mark == "s"):
                yield layer.fault("wrong-turn", cell, "wrong")

    def constrain(self, layer, net):
        for cell, mark in layer.clued.items():
            straight = net.model.any_of(
                net.model.all_of([net.came(cell, h), net.goes(cell, h)]) for h in "^>v<"
            )
            with net.because("the path keeps {cell}", cell, clue=layer.cell_clues[cell]):
                net.model.require([net.used[cell], straight if mark == "s" else ~straight])


def test_a_new_rule_generates_with_no_code_for_it(monkeypatch):
    monkeypatch.setitem(RULES, "corners", Corners)
    made = generate(1, 6, 3, ["corners"], difficulty="easy")
    assert made.tower.floors[0].clued
    assert proven(made.tower) == [made.answer]


def test_a_seed_gives_the_same_bytes_whatever_the_hash_seed_and_cores(spawn, tmp_path):
    def one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    options = (
        "--around=8",
        "--high=3",
        "--floors=kaisu,icebarn,meandering-words",
        "--seed=3",
        "--language=de",
    )
    for name, limit in (("1", None), ("2", one_core if hasattr(os, "sched_setaffinity") else None)):
        env = {**os.environ, "PYTHONHASHSEED": name}
        assert spawn("generate", "tower", "-o", name, *options, env=env, preexec_fn=limit).code == 0
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_the_command_writes_a_tower_and_its_answer_and_can_be_repeated(run, tmp_path):
    options = "--around", 6, "--high", 2, "--floors", "Oriental House", "--no-flips", "--title", "Ann's"
    options += ("--difficulty=easy",)
    done = run("generate", "tower", "-o", "a.toml", "--save-answer", "a.json", *options, "--seed", 1)
    assert done.code == 0
    assert "Its grade is" in done.out
    tower = load("a.toml")
    assert (tower.title, tower.flips) == ("Ann's", False)
    assert not check(tower, "a.json").faults
    assert [each.to_json() for each in solve(tower).solutions] == [
        json.loads((tmp_path / "a.json").read_text())
    ]

    text = (tmp_path / "a.toml").read_text()
    assert run(*shlex.split(text.splitlines()[0].partition("towerweave")[2]), "-o", "b.toml").code == 0
    assert (tmp_path / "b.toml").read_text() == text
    assert run("generate", "tower", "-o", "a.toml").code == 2


def test_own_words_are_used_and_the_rest_are_named(run):
    options = "--around", 8, "--high", 3, "--floors", "meandering-words", "--seed", 1, "--difficulty=easy"
    done = run("generate", "tower", "-o", "a.toml", *options, "--words", "picnic, Café,ventriloquist")
    assert done.code == 0
    assert {"PICNIC", "CAFÉ"} <= set(load("a.toml").floors[0].rule.words)
    assert "no room for VENTRILOQUIST" in done.err


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--floors kaisu,sillo", 'did you mean "silo"'),
        ("--floors remaze", "no floor rule"),
        ("--floors ,", "names no rule"),
        ("--around 3", "--around"),
        ("--around 100 --high 50", "too large"),
        ("--floors " + "silo," * 40, "too many"),
        ("--floors silo --words moat", "needs a meandering-words floor"),
        ("--words happy", "double letter"),
        ("--words r2d2", "letters and nothing else"),
        ("--words missing.txt", "missing.txt"),
        ("--around 4 --high 1 --words labyrinth", "no room"),
        ("--from tiny --around 8", "--around does not go with --from"),
        ("--from tiny --high 2", "--high is only for"),
        ("--from time-weave", "kind"),
        ("--redo silo", "--redo needs --from"),
        ("--from tiny --redo dekc", 'did you mean "deck"'),
        ("--around 6 --high 2 --floors icebarn --minutes 900 --seed 1", "try larger or more floors"),
        ("--save-answer a.toml", "same file"),
        ("--around 4 --high 1 --floors silo --seed 1", "silo: gave up"),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(run, tmp_path, options, reason):
    done = run("generate", "tower", "-o", "a.toml", *options.split())
    assert done.code == 2
    assert reason in done.err
    assert not list(tmp_path.iterdir())


def test_it_reports_its_stages_and_can_be_stopped():
    shares = []
    search = Search(progress=lambda stage, done: shares.append(done))
    generate(1, 5, 2, ["icebarn"], difficulty="easy", search=search)
    assert (shares[0], max(shares)) == (0, pytest.approx(0.95))
    search = Search(progress=lambda stage, done: done and search.cancel())
    with pytest.raises(SearchStoppedError):
        generate(1, search=search)


def test_regions_stay_in_one_piece():
    surface = four_floors()[0].floors[0].surface
    random = Random(1)
    labels = RegionSearch(surface, lambda zones: random.random(), random).best(6)
    for cells in RULES["kaisu"](labels).regions.values():
        assert len(areas(cells, surface.neighbours.__getitem__)) == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_bundled_words_can_all_be_spelled(language):
    words = bundled_words(language)
    assert set(map(len, words)) == set(range(1, LONGEST + 1))
    assert all(word.isalpha() and all(a != b for a, b in pairwise(word)) for word in words)
