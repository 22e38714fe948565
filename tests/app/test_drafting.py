"""Blank drafts, and a second proof."""

import json

import pytest

import towerweave
from tests.app.bundled import fixture
from towerweave.tower.kind import KIND


def test_a_blank_draft_has_its_size_and_is_solved_and_finished(run):
    assert run("new", "tower", "--around", 6, "--high", 2, "--floors", "Kaisu,meandering-words").code == 0
    tower = towerweave.load("tower.toml")
    assert [(floor.name, floor.surface.row_lengths) for floor in tower.floors] == [
        ("kaisu", (6, 6)),
        ("meandering-words", (6, 6)),
    ]
    assert not any(layer.clued for layer in tower.layers.values())
    assert towerweave.solve(tower).status == "multiple"
    assert run("generate", "tower", "--from", "tower.toml", "-o", "done.toml", "--seed", 1).code == 0
    assert run("new", "weave", "--around", 6).code == 2


@pytest.mark.parametrize("kind", ["tower", "weave", "heartbreaker", "tarot", "letters", "flat"])
def test_the_other_engine_confirms_each_kind(kind, run):
    plain, confirmed = (
        json.loads(run("solve", fixture(kind), "--json", *flag).out) for flag in ([], ["--confirm"])
    )
    assert confirmed == {**plain, "confirmed": True}


@pytest.mark.parametrize("command", ["solve tiny --confirm", "kit tiny -o kit"])
def test_engines_that_disagree_give_no_verdict(command, run, monkeypatch, capsys, tmp_path):
    real = type(KIND).solutions
    monkeypatch.setattr(
        type(KIND),
        "solutions",
        lambda kind, tower, search: () if search.is_confirming else real(kind, tower, search),
    )
    with pytest.raises(RuntimeError, match="disagree"):
        run(*command.split())
    assert "unique" not in capsys.readouterr().out
    assert not list(tmp_path.iterdir())
