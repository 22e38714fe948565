import json
from dataclasses import replace

import pytest

import towerweave
from tests.tower.towers import all_solutions, layer, removable, tower, without
from towerweave.files.tables import Table
from towerweave.geometry.places import parse_place
from towerweave.solver.search import Search
from towerweave.tower.files.write import tower_text
from towerweave.tower.kind import KIND
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.layer import Clue, Pin
from towerweave.tower.model.tower import node_name
from towerweave.tower.render.text import walked_links
from towerweave.tower.solve import space

TINY = towerweave.load("tiny")
(ANSWER,) = towerweave.solve(TINY).solutions


def report(puzzle, intended=None, search=None):
    diagnosis = KIND.verify(puzzle, intended, search or Search(workers=1))
    return {"status": diagnosis.status, **json.loads(json.dumps(diagnosis.remarks.details))}


def clues(entries):
    return [Clue(each["layer"], tuple(map(parse_place, each["cells"])), each["mark"]) for each in entries]


def keeping(puzzle, kept):
    return without(puzzle, set(removable(puzzle)) - set(kept))


def test_a_clue_is_called_spare_just_if_it_is():
    found = report(TINY)
    spare = clues(found["spare"])
    assert (found["status"], found["undecided"]) == ("unique", [])
    assert 0 < len(spare) < len(removable(TINY))
    for clue in removable(TINY):
        assert (all_solutions(without(TINY, [clue])) == {ANSWER}) == (clue in spare)


def test_a_contradiction_within_one_layer_is_one_and_is_minimal():
    puzzle = tower(layer("icebarn", "> < . ./. . ^ ."), deck=layer("slitherlink", "1 0 0 1"))
    found = report(puzzle)
    assert (found["status"], found["impossible_layers"]) == ("none", ["icebarn"])
    assert [each["cells"] for each in found["conflict"]] == [["r1c1"], ["r1c2"]]


def test_a_contradiction_across_a_joint_is_one_and_is_minimal():
    # These numbers leave the deck only ways that cross its rim three times, and the floor has one door.
    floor = layer("elbschiffer", ". # # #/. . # #")
    puzzle = tower(floor, garden=layer(grid=". # # #"), deck=layer("slitherlink", "1 1 1 0"), flips=False)
    found = report(puzzle)
    core = clues(found["conflict"])
    assert (found["status"], found["impossible_layers"]) == ("none", [])
    assert "never fits the deck" in found["joint"]
    assert not all_solutions(keeping(puzzle, core))
    for clue in core:
        assert all_solutions(keeping(puzzle, set(core) - {clue}))
    for suspect in clues(found["suspects"]):
        assert all_solutions(without(puzzle, [suspect]))


def test_a_wrong_pin_is_blamed():
    deck = replace(TINY.deck, pin=Pin(rotation=(ANSWER.assembly[-1].rotation + 1) % 4))
    floor = replace(TINY.floors[0], pin=Pin(position=1))
    assert report(TINY.with_layers(deck, floor))["pins"] == [{"layer": "deck", "key": "rotation"}]


LOOSE = without(TINY, [clue for clue in removable(TINY) if clue.layer == "deck"][1:])


def test_a_suggested_clue_keeps_the_answer_and_removes_as_many_as_it_says():
    before, found = all_solutions(LOOSE), report(LOOSE, ANSWER)
    clue = found["suggestion"]
    changed = LOOSE.layers[clue["layer"]].with_clues({parse_place(clue["cell"]): clue["mark"]})
    after = all_solutions(LOOSE.with_layers(changed))
    assert (found["status"], found["count"]) == ("multiple", len(before))
    assert ANSWER in after
    assert after < before
    assert len(before - after) == clue["removes"]


def test_what_is_called_shared_is_in_every_solution():
    shared = report(LOOSE, ANSWER)["shared"]
    assert any(each["steps"] for each in shared.values())
    for answer in all_solutions(LOOSE):
        for name, trail in Stack(LOOSE, answer.assembly).trails(answer).items():
            walked = [list(map(LOOSE.layers[name].place_name, ends)) for ends in walked_links(trail)]
            assert all(step in walked for step in shared[name]["steps"])


def test_a_stopped_report_claims_nothing():
    assert report(LOOSE, search=Search(0))["status"] == "unknown"


def can_complete(puzzle, data):
    return not KIND.partial_faults(puzzle, Table.from_data(data, "partial"), Search())


@pytest.mark.parametrize("size", [1e-9, 1e9], ids=["from the lists", "in one model"])
def test_a_stretch_can_be_completed_just_if_a_solution_has_it(size, monkeypatch):
    monkeypatch.setattr(space, "_USUAL_SIZE", size)
    paths = [[node_name(node) for node in answer.path] for answer in all_solutions(LOOSE)]
    real = {tuple(path[start : start + 3]) for path in paths for start in range(len(path) - 2)}
    mixed = {(*a[:2], b[2]) for a in real for b in real if a[0] < b[0]} - real - {each[::-1] for each in real}
    for stretch in sorted(real)[::3]:
        assert can_complete(LOOSE, {"path": [stretch[::-1]]})
    for stretch in sorted(mixed)[:: len(mixed) // 15]:
        assert not can_complete(LOOSE, {"path": [stretch]})


def test_check_partial_says_yes_or_no_and_no_more(run, tmp_path):
    floor = ANSWER.assembly[0]
    right = f"{floor.layer}{':flipped' * floor.flipped}:{floor.rotation}"
    assert run("check", "tiny", "--assembly", right).code == 0
    wrong = run("check", "tiny", "--assembly", f"{right[:-1]}{(floor.rotation + 1) % 4}")
    assert wrong.code == 1
    assert floor.layer not in wrong.out
    whole = ANSWER.to_json()
    (tmp_path / "p.json").write_text(json.dumps({"path": whole["path"][2:6], "branches": whole["branches"]}))
    assert run("check", "tiny", "p.json", "--partial").code == 0
    assert run("check", "tiny", "p.json").code == 2


def test_verify_writes_text_json_and_a_picture(run, tmp_path):
    (tmp_path / "loose.toml").write_text(tower_text(LOOSE))
    (tmp_path / "meant.json").write_text(json.dumps(ANSWER.to_json()))
    done = run("verify", "loose.toml", "--answer", "meant.json", "--picture", "report.png")
    assert done.code == 1
    assert "A clue to add" in done.out
    assert (tmp_path / "report.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(run("verify", "tiny", "--json").out)["ways"]["garden"] > 0
