"""The statuses, exit codes and JSON of solve and check."""

import json

import pytest

import towerweave
from tests.app.bundled import FIXTURES, TEMPLATES, edited_tiny, fixture
from towerweave.kinds import FILE_KINDS
from towerweave.loading import example_files

LOOSE, IMPOSSIBLE = ("1 1 2 0", ". . . ."), ("1 1 2 0", "0 0 0 0")


@pytest.mark.parametrize(
    ("edit", "flags", "status", "found", "code"),
    [
        (("", ""), (), "unique", 1, 0),
        (("", ""), ("--limit", 1), "solved", 1, 0),
        (("", ""), ("--time-limit", 0), "unknown", 0, 3),
        (LOOSE, (), "multiple", 2, 1),
        (LOOSE, ("--limit", 5, "--workers", 1), "multiple", 5, 1),
        (IMPOSSIBLE, (), "none", 0, 1),
    ],
)
def test_each_status_has_its_exit_code(edit, flags, status, found, code, run, tmp_path):
    draft = edited_tiny(tmp_path, *edit)
    as_json, as_text = run("solve", draft, "--json", *flags), run("solve", draft, *flags)
    result = json.loads(as_json.out)
    assert (result["status"], len(result["solutions"]), as_json.code) == (status, found, code)
    assert result["complete"] == (status in ("unique", "none"))
    assert (as_text.out.splitlines()[-1].partition(":")[0], as_text.code) == (status, code)


@pytest.mark.parametrize("kind", [*FILE_KINDS, "flat"])
def test_no_time_gives_no_verdict_and_the_output_of_solve_is_an_answer(kind, run, tmp_path):
    assert run("solve", fixture(kind), "--time-limit", 0).code == 3
    (tmp_path / "all.json").write_text(run("solve", fixture(kind), "--json").out)
    checked = run("check", fixture(kind), "all.json", "--json")
    assert (checked.code, json.loads(checked.out)["faults"]) == (0, [])


def test_a_wrong_answer_exits_with_1_and_names_its_faults(run, tmp_path):
    answer = json.loads((FIXTURES / "tower.json").read_text())
    answer["path"].pop()
    (tmp_path / "a.json").write_text(json.dumps(answer))
    checked = run("check", fixture("tower"), "a.json", "--json")
    verdict = json.loads(checked.out)
    assert (checked.code, verdict["ok"], verdict["faults"][0]["code"]) == (1, False, "wrong-end")
    assert list(verdict["faults"][0]) == ["code", "layer", "place", "message"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("solve", "tinny"), 'did you mean "tiny"?'),
        (("solve", "tiny", "--limit", 0), "--limit"),
        (("solve", "tiny", "--time-limit", "nan"), "--time-limit"),
        (("solve", FIXTURES / "tower.json"), "this is JSON"),
        (("solve", "tiny", "--watch"), "needs a file"),
        (("sovle", "tiny"), 'did you mean "solve"?'),
        (("check", "tiny"), "ANSWER"),
        (("check", "tiny", "missing.json"), "missing.json: cannot read it"),
        (("check", "tiny", FIXTURES / "weave.json"), '"assembly" is missing'),
        (("check", "tiny", FIXTURES / "tower.json", "--time-limit", 1), "only with --partial"),
    ],
)
def test_bad_input_exits_with_2_and_prints_nothing_on_standard_output(arguments, message, run):
    refused = run(*arguments)
    assert (refused.code, refused.out) == (2, "")
    assert message in refused.err


def test_the_empty_list_of_an_impossible_puzzle_is_not_judged_right(run, tmp_path):
    (tmp_path / "none.json").write_text(run("solve", edited_tiny(tmp_path, *IMPOSSIBLE), "--json").out)
    assert run("check", "draft.toml", "none.json").code == 2


@pytest.mark.parametrize("name", example_files())
def test_every_example_is_unique(name, run):
    assert towerweave.solve(name).status == "unique"
    assert run("examples", name).out == example_files()[name].read_text("utf-8")


@pytest.mark.parametrize("kind", TEMPLATES)
def test_every_template_is_unique_and_is_not_written_over_a_puzzle(kind, run):
    assert run("new", kind).code == 0
    result = towerweave.solve(f"{kind}.toml")
    assert (result.status, result.warnings) == ("unique", ())
    assert (run("new", kind).code, run("new", kind, "--force").code) == (2, 0)
