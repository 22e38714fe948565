"""What keys and clicks do, with no VTK."""

import json
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import towerweave
from tests.viewer.puzzles import GATES, OPEN_TOWER, WALLED, solved, solved_shop, tower, type_keys, wait_for
from towerweave.core.workbench import Outlook
from towerweave.drawing import palette
from towerweave.solver.search import Search
from towerweave.tower.files.answers import entries_text
from towerweave.tower.model.tower import assembly_json
from towerweave.viewer import keys
from towerweave.viewer.workshop import Workshop


def assembly_text(assembly):
    return entries_text(assembly_json(assembly))


def headline(shop):
    return shop.status()[0]


def mark_colours(shop):
    return {mark.colour for mark in shop.scenery().marks}


def test_the_logic_loads_no_vtk():
    script = (
        "import sys, towerweave\n"
        "from towerweave.viewer import keys, page, workshop\n"
        "for name in 'three-floors', 'time-weave': workshop.Workshop(towerweave.load(name)).scenery()\n"
        "sys.exit('vtkmodules' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("typed", "assembly"),
    [
        ("Tab Right", "low:1,high:0,deck:0"),
        ("Tab Left", "low:3,high:0,deck:0"),
        ("Tab Right X", "low:flipped:1,high:0,deck:0"),
        ("Tab Up Right", "high:0,low:1,deck:0"),
        ("Tab Tab Down", "high:0,low:0,deck:0"),
        ("ISO_Left_Tab Right", "low:0,high:0,deck:1"),
        ("Tab Right Right x z z", "low:1,high:0,deck:0"),
        ("Tab Right Right z z y", "low:1,high:0,deck:0"),
        ("Tab Right Up h", "low:0,high:0,deck:0"),
    ],
)
def test_keys_move_a_tower(typed, assembly):
    shop = Workshop(tower(OPEN_TOWER))
    type_keys(shop, typed)
    assert assembly_text(shop.state.layout) == assembly


@pytest.mark.parametrize(
    ("text", "typed", "notice"),
    [
        (OPEN_TOWER, "Right", "Pick a part first"),
        (OPEN_TOWER, "Tab Escape x", "Pick a part first"),
        (OPEN_TOWER, "Tab Down", "lowest floor already"),
        (OPEN_TOWER, "Tab Tab Up", "top floor already"),
        (OPEN_TOWER, "Tab Tab Tab x", "only turns"),
        (OPEN_TOWER, "z", "nothing to undo"),
        (OPEN_TOWER, "Tab Right z Left Right y", "nothing to redo"),
        (OPEN_TOWER, "n", "Solve it first"),
        ("flips = false" + OPEN_TOWER, "Tab x", "stay upright"),
        (OPEN_TOWER.replace('"low"', '"low"\nrotation = 0'), "Tab Right", "pin"),
        (OPEN_TOWER.replace('"high"', '"high"\nposition = 2'), "Tab Up", "pin"),
    ],
)
def test_a_refused_key_says_why(text, typed, notice):
    shop = Workshop(tower(text))
    type_keys(shop, typed)
    assert notice in shop.notice
    assert shop.state.layout == shop.bench.start()


def test_a_click_picks_only_what_moves():
    shop = Workshop(tower(OPEN_TOWER))
    shop.pick("high")
    assert shop.picked == "high"
    assert mark_colours(shop) == {palette.BLUE}
    shop.pick("garden")
    assert shop.picked is None


def test_no_key_is_bound_twice_or_is_one_of_vtk():
    names = [name for row in keys.bindings(Workshop(tower(OPEN_TOWER))) for name in row.actions]
    assert len(names) == len(set(names))
    assert not set(names) & set("abcefijlpqrstuvw3")


def test_the_status_follows_the_moves_and_gives_no_path_away():
    shop = Workshop(tower(GATES))
    shop.watch()
    wait_for(shop, lambda: headline(shop) == "Solved")
    assert not shop.scenery().path
    type_keys(shop, "Tab Right")
    assert headline(shop) == "Searching…"
    wait_for(shop, lambda: headline(shop) == "No path")
    type_keys(shop, "Tab Right")
    wait_for(shop, lambda: headline(shop) == "Solved")
    type_keys(shop, "Return")
    assert assembly_text(shop.state.answer.assembly) == "low:1,high:1,deck:0"
    assert shop.scenery().path
    shop.close()


def test_a_newer_move_cancels_an_older_search():
    shop = Workshop(tower(OPEN_TOWER))
    started, stopped = threading.Event(), threading.Event()

    def outlook(layout, search):
        if layout != shop.bench.start():
            assert stopped.wait(60)
            return Outlook(("newer",))
        started.set()
        while not search.is_stopped():
            stopped.wait(0.001)
        stopped.set()
        return Outlook(("older",))

    shop.bench.outlook = outlook
    shop.watch()
    assert started.wait(60)
    type_keys(shop, "Tab Right")
    wait_for(shop, lambda: shop.outlook)
    shop.close()
    assert not shop.poll()
    assert shop.status() == ["newer"]


def test_a_failure_in_the_search_is_not_lost():
    shop = Workshop(tower(OPEN_TOWER))
    shop.bench.outlook = lambda layout, search: 1 / 0
    shop.watch()
    with pytest.raises(ZeroDivisionError):
        wait_for(shop, lambda: False)


def test_solve_moves_the_parts_and_then_proves():
    puzzle, answer = solved("time-weave")
    shop = Workshop(puzzle)
    type_keys(shop, "Return")
    assert shop.status() == ["Solving…"]
    wait_for(shop, lambda: "proven" in shop.status()[-1])
    assert (shop.state.answer, shop.state.layout.rows) == (answer, answer.rows)
    type_keys(shop, "h")
    assert (shop.state.answer, shop.state.layout) == (None, shop.bench.start())
    type_keys(shop, "Return")
    assert shop.state.answer == answer


def test_a_cancelled_solve_claims_nothing():
    shop = solved_shop("time-weave")
    type_keys(shop, "Return Tab Down z")
    shop.close()
    assert not shop.poll()
    assert headline(shop) == "Solved"
    assert "proven" not in " ".join(shop.status())


def test_solve_says_when_there_is_no_solution():
    shop = Workshop(tower(WALLED))
    type_keys(shop, "Return")
    wait_for(shop, lambda: "no solution" in shop.notice)
    assert shop.state.answer is None


def test_two_solutions_are_switched_between():
    shop = Workshop(tower(OPEN_TOWER))
    type_keys(shop, "Return")
    wait_for(shop, lambda: headline(shop) == "Solution 1 of 2")
    first = shop.state.answer
    type_keys(shop, "n")
    assert headline(shop) == "Solution 2 of 2"
    assert shop.showing.rival == first != shop.state.answer
    type_keys(shop, "n")
    assert shop.state.answer == first
    shop.close()


def test_a_wrong_answer_shows_its_faults():
    puzzle, answer = solved("three-floors")
    shop = Workshop(puzzle, [replace(answer, path=answer.path[:-1])])
    assert headline(shop).startswith("Wrong")
    assert any("not on the deck's centre" in line for line in shop.status())
    assert palette.FAULT in mark_colours(shop)
    assert palette.FAULT not in mark_colours(solved_shop("three-floors"))


def test_keys_walk_spread_and_unroll():
    shop = solved_shop("three-floors")
    type_keys(shop, "comma comma period o d g")
    assert 0.99 < shop.walked < 1
    assert (shop.showing.spread, shop.showing.unrolled, shop.is_following) == (1, True, True)


def test_saving_writes_an_answer_file_and_overwrites_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shop = solved_shop("three-floors")
    type_keys(shop, "k Tab Right k")
    assert towerweave.check(shop.puzzle, "three-floors.answer.json")
    moved = tmp_path / "three-floors-2.answer.json"
    assert json.loads(moved.read_text())["path"] == []
    reopened = Workshop(shop.puzzle, towerweave.loading.load_answers(shop.puzzle, moved))
    assert reopened.state.layout == shop.state.layout


def test_swapping_strips_changes_what_clashes():
    shop = solved_shop("time-weave")
    rows = shop.state.layout.rows
    shop.watch()
    type_keys(shop, "Tab Down")
    assert shop.state.layout.rows == (rows[1], rows[0], *rows[2:])
    wait_for(shop, lambda: "clash" in headline(shop))
    assert palette.FAULT in mark_colours(shop)
    type_keys(shop, "Left")
    assert "A row moves up and down" in shop.notice
    type_keys(shop, "Up")
    wait_for(shop, lambda: headline(shop) == "Solved")
    assert shop.status()[1].count(" meets ") == len(shop.puzzle.meetings)


def test_only_reversible_strips_are_reversed():
    weave, _ = solved("time-weave")
    assert not keys.press(Workshop(weave), "x")
    shop = Workshop(replace(weave, reversible=True))
    type_keys(shop, "Tab x")
    assert shop.state.layout.reversed == {shop.picked}


@pytest.mark.parametrize(
    ("typed", "assembly"),
    [("HIGH:flipped:3", "high:flipped:3,low:0,deck:0"), ("?,low:2,deck:1", "high:0,low:2,deck:1")],
)
def test_a_typed_assembly_is_completed(typed, assembly):
    assert assembly_text(Workshop(tower(OPEN_TOWER), assembly=typed).state.layout) == assembly


def test_the_window_shows_the_printed_parts_and_takes_and_keeps_the_file_s_frame(tmp_path):
    puzzle, answer = solved("three-floors")
    shop = Workshop(puzzle, assembly=assembly_text(answer.assembly))
    assert shop.puzzle.is_printed
    shop.save(tmp_path)
    shop.reveal(shop.bench.outlook(shop.state.layout, Search()).answer)
    shop.save(tmp_path)
    layout, whole = (
        json.loads((tmp_path / f"three-floors{end}.answer.json").read_text()) for end in ("", "-2")
    )
    assert (layout["assembly"], whole) == (answer.to_json()["assembly"], answer.to_json())
