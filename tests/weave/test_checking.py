import json
from dataclasses import replace
from itertools import permutations

import pytest

import towerweave
from tests.weave.making import TIME_WEAVE, brute_force, checkerboard, key, planted, with_fact
from towerweave.weave.checker import faults
from towerweave.weave.file import weave_text
from towerweave.weave.kind import KIND
from towerweave.weave.model import Layout, Meeting


def check(**changes):
    return towerweave.check("time-weave", TIME_WEAVE | changes)


@pytest.mark.parametrize("size", [(1, 3), (3, 3), (2, 4), (4, 4)])
def test_accepts_just_what_brute_force_does(size):
    weave, answer = planted(*size, 5, over=checkerboard, ats=0.5)
    layouts = [Layout(r, c) for r in permutations(answer.rows) for c in permutations(answer.columns)]
    assert {key(layout) for layout in layouts if not faults(weave, layout)} == brute_force(weave)[1]


@pytest.mark.parametrize(
    ("changes", "codes"),
    [
        ({"rows": ["gan", "gum", "del", "tel"]}, {"missing-strip"}),
        ({"rows": ["gan", "gum", "del", "tel", "tel"]}, {"missing-strip", "repeated-strip"}),
        ({"rows": ["gan", "gum", "del", "tel", "man", "pan"]}, {"unknown-strip"}),
        ({"reversed": ["gan"]}, {"not-reversible"}),
        ({"reversed": ["nobody"]}, {"unknown-strip"}),
        ({"rows": ["gum", "gan", "del", "tel", "man"]}, {"both-true", "neither-true"}),
        ({"rows": ["del", "gum", "gan", "tel", "man"]}, {"wrong-person"}),
        ({"message": "five gigawatts by mid may"}, {"wrong-message"}),
    ],
)
def test_each_fault_has_its_name(changes, codes):
    assert {fault.code for fault in check(**changes).faults} == codes


def test_a_bad_crossing_is_named_with_its_facts():
    first = check(rows=["gum", "gan", "del", "tel", "man"]).faults[0]
    assert (first.code, first.place) == ("both-true", "r1c1")
    assert "cell 1 of row gum" in first.message
    assert "cell 1 of column pan" in first.message


def test_a_line_must_pass_its_fact_by_either_strand():
    weave = with_fact(towerweave.load("time-weave"), "pan", 0, id="corner")

    def codes(index):
        meetings = list(weave.meetings)
        meetings[index] = Meeting(meetings[index].people, "corner")
        return [f.code for f in towerweave.check(replace(weave, meetings=tuple(meetings)), TIME_WEAVE).faults]

    assert [codes(index) for index in range(3)] == [[], ["missed-fact"], []]


def test_an_answer_as_people_type_it():
    assert towerweave.check(
        "time-weave", {"Rows": ["GAN", " gum", "Del", "tel", "man"], "COLUMNS": TIME_WEAVE["columns"]}
    )
    assert check(message=" Five gigawatts\u00a0by mid MAX ", reversed=[])


@pytest.mark.parametrize("changes", [{"rows": "gan"}, {"rows": [1]}, {"colums": []}, {"message": 3}])
def test_a_malformed_answer_is_bad_input(changes):
    with pytest.raises(towerweave.InputError):
        check(**changes)


@pytest.mark.parametrize(
    ("meant", "told"),
    [
        ("five gigawatts by mid may", 'at r5c5, "Voyager 1 is launched" (1977)'),
        ("ive gigawatts by mid max", "at r1c1"),
        ("five gigawatts by mid ma!", 'no year spells "!"'),
        ("five gigawatts by mid march", "27 characters for 25 crossings"),
    ],
)
def test_another_message_is_a_warning(meant, told):
    verdict = towerweave.check(replace(towerweave.load("time-weave"), message=meant), TIME_WEAVE)
    assert verdict.ok
    (warning,) = verdict.warnings
    assert told in warning
    assert warning.count("digit sum") <= 1


@pytest.mark.parametrize(
    ("over", "warnings"),
    [
        (checkerboard, ""),
        (lambda r, c: r == 2 or checkerboard(r, c), "row r2 would fall out"),
        (lambda r, c: True, "falls apart"),
    ],
)
def test_whether_it_holds_together(over, warnings):
    found = towerweave.check(*planted(4, 4, 0, over=over)).warnings
    assert [warnings in each for each in found] == [True] * bool(warnings)


@pytest.mark.parametrize(
    ("assembly", "code"),
    [
        ("rows=gan", 0),
        ("rows=?,gum,,tel; columns=?,?,DAN", 0),
        ("Columns = pan, dum rows = gan", 0),
        ("rows=del", 1),  # it covers every false fact, and fails only on the lines
        ("rows=gum", 1),
        ("rows=gan,gan", 1),
        ("rows=gann", 2),
        ("rows=pan", 2),
        ("rows=gan:reversed", 2),
        ("rows=?,?,?,?,?,?", 2),
        ("rows=gan;rows=gum", 2),
        ("gan,gum", 2),
    ],
)
def test_assembly(run, assembly, code):
    done = run("check", "time-weave", "--assembly", assembly)
    assert done.code == code
    assert "true" not in done.out


@pytest.mark.parametrize(
    ("partial", "code"),
    [
        ({}, 0),
        ({"rows": [None, "gum"], "message": "five gigawatts by mid max"}, 0),
        ({"message": "five gigawatts"}, 1),
        ({"message": "x" * 26}, 1),
        ({"rows": [3]}, 2),
        ({"row": []}, 2),
    ],
)
def test_partial(run, tmp_path, partial, code):
    (tmp_path / "so-far.json").write_text(json.dumps(partial))
    assert run("check", "time-weave", "so-far.json", "--partial").code == code


def test_a_direction_can_be_completed_just_if_a_solution_has_it(run, tmp_path):
    weave, _ = planted(3, 3, 2, reversible=True, ats=1)
    (tmp_path / "w.toml").write_text(weave_text(weave))
    possible = {(rows[0], rows[0] in turned) for rows, _, turned in brute_force(weave)[1]}
    for strip in weave.rows:
        for turned in False, True:
            done = run("check", "w.toml", "--assembly", f"rows={strip.name}{':reversed' * turned}")
            assert (done.code == 0) == ((strip.name, turned) in possible)


def test_an_assembly_can_name_a_strip_with_a_comma():
    weave = towerweave.load("time-weave")
    weave = replace(weave, rows=(replace(weave.rows[0], name="r, one"), *weave.rows[1:]))
    data = KIND.read_assembly(weave, "rows=gum,,R, one:reversed,gan")
    assert data == {"rows": ["gum", "?", "R, one", "gan"], "reversed": ["R, one"]}
