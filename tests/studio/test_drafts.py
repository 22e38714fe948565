"""Edits, as changes to a file's text; and what the reasoner says of them."""

import random
from contextlib import suppress

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from towerweave.commands import studio_jobs
from towerweave.files.errors import InputError
from towerweave.loading import parse_puzzle
from towerweave.solver.search import Search
from towerweave.studio.drafts import edited, new_text, view_of
from towerweave.studio.thinking import findings
from towerweave.tower.rules import RULES

TOWER = new_text("three-floors")


def edit(text, name, /, **arguments):
    return edited(text, [{"edit": name, **arguments}])


def found(text):
    merged = {}
    for finding in findings(text, None, Search()):
        merged |= finding
    return merged


def test_an_edit_changes_only_its_own_lines():
    text = TOWER.replace('rule = "silo"\ngrid', '# my note\nRule = "silo"  # keep\nGrid')
    changed = edit(text, "set_clue", layer="silo", cell="r1c1", mark="o")
    assert changed == text.replace(". . . L . . . I", "O . . L . . . I")
    assert edit(changed, "set_clue", layer="silo", cell="r1c1", mark="o", on=False) == text


def test_marks_combine_where_the_rule_says_so():
    text = edit(new_text("tower"), "set_rule", layer="masyu", rule="icebarn")
    for mark, on, clue in (
        (">", True, ">"),
        ("~", True, "~>"),
        (">", False, "~"),
        ("#", True, "#"),
        ("v", True, "v"),
    ):
        text = edit(text, "set_clue", layer="icebarn", cell="r2c2", mark=mark, on=on)
        assert parse_puzzle(text, "").layers["icebarn"].clue((1, 1)) == clue


def test_borders_are_walls_until_they_close_a_region():
    text = edit(new_text("tower", 4, 1, 1), "set_rule", layer="masyu", rule="kaisu")
    text = edit(text, "set_border", layer="kaisu", cells=["r1c4", "r1c1"], on=True)
    assert parse_puzzle(text, "").layers["kaisu"].rule.keys()["walls"] == ["r1c1|r1c4"]
    text = edit(text, "set_border", layer="kaisu", cells=["r1c1", "r1c2"], on=True)
    assert parse_puzzle(text, "").layers["kaisu"].rule.keys() == {"regions": "a b b b\n", "walls": None}


def test_a_new_width_keeps_what_fits():
    facts = [{"between": [f"silo:r1c{c}", f"silo:r2c{c}"], "path": True} for c in (1, 8)]
    text = edit(TOWER, "set_intent", facts=facts, layers=["silo"], assembly=False)
    text = edit(edit(text, "set_width", around=6), "rename_floor", layer="silo", name="barn")
    tower = parse_puzzle(text, "")
    assert tower.layers["barn"].clues == tuple(
        row[:6] for row in towerweave.load("three-floors").layers["silo"].clues
    )
    assert [fact.to_json(tower.layers)["between"] for fact in tower.intent] == [["barn:r1c1", "barn:r2c1"]]
    assert text.startswith("# It follows")


def test_a_draft_that_is_not_valid_yet_can_be_edited():
    text = edit(new_text("tower"), "add_floor", rule="meandering-words", high=2)
    view = view_of(text, "a.toml")
    assert (len(view["editor"]["forms"]), "at least one word" in view["problems"][0]) == (5, True)
    text = edit(text, "set_keys", layer="meandering-words", keys={"words": ["moat"]})
    assert view_of(text, "a.toml")["problems"] == []


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_is_made_or_refused(seed):
    chance, text = random.Random(seed), (FIXTURES / "tower.toml").read_text("utf-8") if seed % 2 else TOWER
    for _ in range(25):
        editor = view_of(text, "")["editor"]
        layer, form = chance.choice(list(zip(editor["board"]["layers"], editor["forms"], strict=True)))
        floor, own = chance.choice(editor["board"]["layers"][1:-1])["name"], {"layer": layer["name"]}
        *cells, is_border = chance.choice(form["sides"] or [["r1c1", "r1c2", True]])
        name, arguments = chance.choice(
            [
                ("add_floor", {"rule": chance.choice(editor["floorRules"])[0], "high": 2}),
                ("remove_floor", {"layer": floor}),
                ("set_rule", own | {"rule": chance.choice(form["rules"])[0]}),
                (
                    "set_clue",
                    own
                    | {
                        "cell": chance.choice(layer["cells"])["name"],
                        "mark": chance.choice(form["marks"])["mark"],
                    },
                ),
                ("set_border", own | {"cells": cells, "on": not is_border}),
                (
                    "set_rows",
                    own | {"lengths": chance.choice([form["lengths"][1:], form["lengths"][:1] * 2])},
                ),
                ("set_width", {"around": chance.randint(3, 9)}),
            ]
        )
        with suppress(InputError):
            text = edit(text, name, **arguments)
        assert view_of(text, "")["editor"], (name, arguments)


@pytest.mark.parametrize("rule", [name for name, rule in RULES.items() if "floor" in rule.layers])
def test_every_rule_offers_marks_that_it_takes(rule):
    text = edit(new_text("tower", 4, 1, 1), "set_rule", layer="masyu", rule=rule)
    for each in view_of(text, "")["editor"]["forms"][1]["marks"][:3]:
        changed = edit(text, "set_clue", layer=rule, cell="r1c1", mark=each["mark"])
        assert view_of(changed, "")["editor"]["board"]["layers"][1]["cells"][0]["clue"] == each["mark"]


def test_a_paste_fills_a_weave_s_table():
    pasted = 'Truth\tText\tYear\r\nno\t"Ben ""Big"" Jones\tlands"\t44 BC\r\nTRUE\tA moon landing\t1969\r\n'
    text = edit(new_text("time-weave"), "set_facts", first=4, field="year", pasted=pasted)
    first, second = parse_puzzle(text, "").rows[:2]
    assert (first.cells[4].text, first.cells[4].year, first.cells[4].truth) == (
        'Ben "Big" Jones lands',
        -44,
        False,
    )
    assert (second.cells[0].year, second.cells[0].truth) == (1969, True)
    assert text.startswith("# Time Weave")
    with pytest.raises(InputError, match="no year"):
        edit(text, "set_facts", first=0, field="year", pasted="soon")


def test_a_weave_stays_whole_as_it_is_resized_and_repeopled():
    text = edit(new_text("weave"), "set_size", rows=3, columns=5)
    text = edit(text, "rename_person", edge="top", index=0, name="Ada")
    text = edit(text, "set_partner", meeting=0, side=1, name="Person 8")
    text = edit(edit(text, "set_keys", keys={"title": "Mine"}), "set_size", rows=3, columns=3)
    weave = parse_puzzle(text, "")
    assert (weave.title, weave.top[0], len(weave.meetings)) == ("Mine", "Ada", 3)


def test_each_offer_does_what_it_says():
    unique = new_text("first-climb")
    said = found(unique)
    assert (said["status"], said["grade"] in ("easy", "medium", "hard", "trial")) == ("unique", True)
    for offer in said["spare"][:2]:
        assert towerweave.solve(parse_puzzle(edited(unique, [offer["edit"]]), "")).status == "unique"

    meant = edit(unique, "set_intent", facts=said["solution"], layers=[], assembly=True)
    loose = edit(meant, "set_rule", layer="deck", rule="plain")
    loose = edit(loose, "set_rule", layer="deck", rule="slitherlink")
    for _ in range(12):
        if (said := found(loose))["status"] == "multiple":
            assert said["rival"]
            loose = edited(loose, [said["suggestions"][0]["edit"]])
    assert towerweave.solve(parse_puzzle(loose, "")).solutions == towerweave.solve("first-climb").solutions

    said = found(edit(unique, "set_clue", layer="deck", cell="r2c1", mark="9"))
    assert (said["status"], [each["cells"] for each in said["conflict"]]) == ("none", [["deck:r2c1"]])


def test_finishing_keeps_the_draft_s_comments_and_clues(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draft = "# mine\n" + edit(new_text("tower", 6, 2, 1), "set_clue", layer="masyu", cell="r1c2", mark="o")
    text = studio_jobs.result_of("finish", draft, {"difficulty": "medium", "output": "elsewhere"})["text"]
    tower = parse_puzzle(text, "")
    assert (text[:7], tower.layers["masyu"].clue((0, 1))) == ("# mine\n", "o")
    assert towerweave.solve(tower).status == "unique"


def test_finishing_keeps_the_intent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    facts = [
        {"between": ["masyu:r1c1", "masyu:r1c2"], "path": True},
        {"between": ["masyu:r2c4", "masyu:r2c5"], "path": False},
        {"layer": "masyu", "flipped": False},
        {"layer": "masyu", "rotation": 0},
    ]
    draft = edit(new_text("tower", 6, 2, 1), "set_intent", facts=facts, layers=[], assembly=True)
    text = studio_jobs.result_of("finish", draft, {})["text"]
    assert set(parse_puzzle(text, "").intent) == set(parse_puzzle(draft, "").intent)
    assert (found(text)["status"], found(text)["keepsIntent"]) == ("unique", True)


@pytest.mark.parametrize("has_intent", [False, True])
def test_a_wrong_blocked_cell_is_named_first(has_intent):
    text = new_text("first-climb")
    tower, (answer,) = parse_puzzle(text, ""), towerweave.solve("first-climb").solutions
    if has_intent:
        text = edit(text, "set_intent", facts=found(text)["solution"], layers=[], assembly=True)
    floor = tower.floors[0]
    row, column = next(cell for name, cell in answer.path if name == floor.name and cell not in floor.clued)
    cell = f"r{row + 1}c{column + 1}"
    text = edit(text, "set_clue", layer=floor.name, cell=cell, mark="#")
    repairs = found(text)["repairs"]
    (own,) = (each for each in repairs if each["text"] == f"{floor.name}: the blocked cell at {cell}")
    assert "blocked" in repairs[0]["text"]
    assert towerweave.solve(parse_puzzle(edited(text, [own["edit"]]), "")).solutions == (answer,)
