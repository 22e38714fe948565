"""What guests get of a weave owes nothing to its answer, or to how its file is written."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from tests.weave.making import brute_force, key, planted
from towerweave.core.paper import PaperOptions
from towerweave.weave.file import weave_text
from towerweave.weave.kind import KIND

PATH = FIXTURES.with_name("games-1.1") / "weave.toml"  # reversible, and its strips are r0 to c2 as they lie
WEAVE = towerweave.load(PATH)


def rewritten(weave, seed, names=None):
    """The same strips in another order, and where they may be reversed, some from their other end."""
    random, names = Random(seed), iter(names or [f"strip {number}" for number in range(9, 0, -1)])

    def side(strips):
        return tuple(
            replace(
                each, name=next(names), cells=each.cells[:: random.choice([1, -1]) if weave.reversible else 1]
            )
            for each in random.sample(strips, len(strips))
        )

    return replace(weave, rows=side(weave.rows), columns=side(weave.columns))


@pytest.mark.parametrize("reversible", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_the_printed_weave_has_the_same_solutions(seed, reversible):
    weave, _ = planted(2, 4, seed, reversible=reversible, ats=0.5)
    handout = KIND.for_guests(weave)
    assert KIND.for_guests(rewritten(weave, seed)).puzzle == handout.puzzle
    answers = towerweave.solve(weave, limit=10_000).solutions
    assert {key(handout.printed_answer(each)) for each in answers} == brute_force(handout.puzzle)[1]
    assert all(handout.written_answer(handout.printed_answer(each)) == each for each in answers)


@pytest.mark.parametrize(
    ("names", "are_kept"),
    [
        ("oak elm ash cod eel ray", True),
        ("cat ant bee cod eel ray", False),
        ("oak elm ash left mid right", False),
    ],
)
def test_names_are_kept_unless_they_tell_an_order(names, are_kept):
    weave = rewritten(replace(WEAVE, reversible=False), 0, names.split())
    assert set(KIND.for_guests(weave).puzzle.strips) & set(weave.strips) == (
        set(weave.strips) if are_kept else set()
    )


def test_the_order_of_the_loose_strips_owes_nothing_to_their_names():
    weave = replace(WEAVE, reversible=False)
    orders = set()
    for seed in range(5):
        printed = KIND.for_guests(rewritten(weave, seed, ["ash", "elm", "oak", "cod", "eel", "ray"])).puzzle
        shown = [part.name for part in KIND.printable(printed, PaperOptions()).parts[1:]]
        assert tuple(shown[:3]) == KIND.workbench(printed).start().rows
        orders.add(tuple(printed.strips[name].cells for name in shown))
    assert len(orders) == 1


@pytest.mark.parametrize(
    "command", ["print -o a.svg", "view --html a.html", "export -o . --cell 20", "hints -o a.svg"]
)
def test_guests_get_the_same_files_however_it_is_written(run, tmp_path, monkeypatch, command):
    made = []
    for number, weave in enumerate([WEAVE, rewritten(WEAVE, 1)]):
        (folder := tmp_path / str(number)).mkdir()
        monkeypatch.chdir(folder)
        (tmp_path / "w.toml").write_text(weave_text(weave), "utf-8")
        assert run(command.split()[0], "../w.toml", *command.split()[1:]).code == 0
        made.append({path.name: path.read_bytes() for path in folder.glob("[!.]*")})
    assert made[0]
    assert [name for name in made[0] if made[0][name] != made[1].get(name)] == []


def test_a_kit_s_page_has_no_name_of_the_file_and_its_answer_has_them_all(run, tmp_path):
    assert run("kit", PATH, "-o", "kit").code == 0
    assert not re.findall('"[rc][012]"', (tmp_path / "kit/players/play.html").read_text("utf-8"))
    assert json.loads((tmp_path / "kit/spoilers/answer.json").read_text())["rows"] == ["r0", "r1", "r2"]


def test_a_host_checks_a_weave_by_either_names(run):
    (answer,) = towerweave.solve(WEAVE).solutions
    printed = KIND.for_guests(WEAVE).printed_answer(answer)
    assert printed.reversed
    for layout in answer, printed:
        for slip, code in (set(), 0), ({layout.rows[0]}, 1):
            turned = layout.reversed ^ slip
            rows, columns = (
                ",".join(n + ":reversed" * (n in turned) for n in side)
                for side in (layout.rows, layout.columns)
            )
            text = f"rows={rows};columns={columns}"
            assert run("check", PATH, "--assembly", text).code == code
            assert run("view", PATH, "--assembly", text, "--html", "a.html").out.startswith("Solved") == (
                not slip
            )
