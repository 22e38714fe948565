"""The page of `play` in real browsers, worked by pointer and keys alone."""

import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import towerweave
from tests.app.bundled import FIXTURES
from tests.web.hands import (
    NO_WEBGL,
    PHONE,
    TowerHand,
    WeaveHand,
    as_printed,
    click,
    hint,
    kept,
    pixels,
    saved,
    second_tab,
    status,
)
from towerweave.geometry.places import place_name
from towerweave.kinds import kind_of

OLD_GAMES = FIXTURES.with_name("games-1.1")


@pytest.mark.parametrize(
    "options",
    [{"browser": "firefox"}, PHONE],
    ids=["firefox", "chromium by touch"],
)
def test_a_tower_is_solved_by_pointer(opened, run, tmp_path, options):
    page, tower, answer = opened("three-floors", **options)
    assert any(each.get("flipped") for each in answer["assembly"])
    assert any({a[-2:], b[-2:]} == {"c1", "c8"} and a[:-2] == b[:-2] for a, b in pairwise(answer["path"]))
    hand = TowerHand(page, tower, touch=options is PHONE)
    hand.solve(answer)
    assert status(page) == ["Solved!"]
    click(page, "Undo")
    assert "dead ends" in status(page)[0]
    click(page, "Redo")
    click(page, "Cross")
    hand.drag(hand.at("silo:r2c2"))
    assert status(page) == ["Solved!"]

    game = saved(page, tmp_path / "game.json")
    assert game["notes"] == [{"layer": "silo", "cell": "r2c2", "note": "cross", "value": "x"}]
    assert {spell["part"] for spell in game["times"]} == set(tower.layers)
    assert run("check", "three-floors", "game.json").code == 0
    assert run("check", "three-floors", "game.json", "--partial").code == 0
    assert run("view", "three-floors", "--answer", "game.json", "--html", "view.html").code == 0


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_weave_is_solved_by_pointer(opened, run, tmp_path, browser):
    page, weave, answer = opened("time-weave", browser=browser)
    hand = WeaveHand(page)
    hand.solve(weave, answer)
    assert status(page)[0].startswith("Solved! Read the years that show")
    assert page.get_by_text("✓ Marie Curie reaches Pierre Curie.").is_visible()
    saved(page, tmp_path / "game.json")
    assert run("check", "time-weave", "game.json").code == 0
    hand.swap(2, 3)
    assert status(page) == []
    saved(page, tmp_path / "game.json")
    assert "r3c4: the false fact lies on top" in run("check", "time-weave", "game.json").out


def test_a_fact_marked_true_comes_to_the_top(opened):
    page, _, _ = opened("time-weave", **PHONE)
    page.locator(".card").last.get_by_role("button", name="True").click()
    game = kept(page)
    assert game["on_top"][0] == game["columns"][0]
    assert game["notes"] == [{"strip": game["columns"][0], "cell": 1, "truth": True}]


def test_strokes_draw_erase_and_are_undone_whole(opened):
    page, tower, _ = opened("three-floors")
    hand, row = TowerHand(page, tower), [f"silo:r2c{column}" for column in (7, 8, 1)]
    hand.draw(row)
    assert [fact["between"] for fact in kept(page)["facts"]] == [
        ["silo:r2c7", "silo:r2c8"],
        ["silo:r2c1", "silo:r2c8"],
    ]
    hand.draw(row[1:])
    assert len(kept(page)["facts"]) == 1
    hand.draw(row[1:], button="right")
    assert [fact["path"] for fact in kept(page)["facts"]] == [True, False]
    click(page, "Arrow")
    hand.draw(row[1::-1])
    assert kept(page)["facts"][0] == {"from": "silo:r2c8", "to": "silo:r2c7"}
    for _ in range(4):
        page.keyboard.press("Control+z")
    assert kept(page)["facts"] == []


def test_a_trial_is_kept_or_thrown_away(opened):
    page, tower, _ = opened("three-floors")
    hand = TowerHand(page, tower)
    for column, ending, lines in (1, "Keep", 1), (2, "Throw away", 1):
        click(page, "Trial")
        hand.draw([f"silo:r1c{column}", f"silo:r2c{column}"])
        page.reload()
        click(page, ending)
        assert len(kept(page)["facts"]) == lines
    click(page, "Undo")
    assert len(kept(page)["facts"]) == 2


def test_the_keyboard_draws_writes_and_moves_floors(opened):
    page, tower, _ = opened("three-floors")
    page.locator(".sheet").focus()
    page.keyboard.press("Shift+ArrowUp")
    before, column = kept(page), tower.start[1][1] + 1
    assert before["facts"] == [{"between": [f"garden:r2c{column}", f"garden:r3c{column}"], "path": True}]
    words = tower.layers["meandering-words"]
    row, column = next(cell for cell in words.open_places if cell not in words.clued)
    TowerHand(page, tower).drag(TowerHand(page, tower).at(f"{words.name}:r{row + 1}c{column + 1}"))
    page.keyboard.press("a")
    assert [note["value"] for note in kept(page)["notes"]] == ["A"]
    lowest = before["assembly"][0]
    page.get_by_role("button", name=f"Move {tower.layers[lowest['layer']].title}").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    assert kept(page)["assembly"][1] == lowest | {"rotation": (lowest["rotation"] + 1) % 8}


def test_only_a_locked_floor_claims_its_place(opened, run, tmp_path):
    page, tower, answer = opened("three-floors")
    TowerHand(page, tower).draw(answer["path"][:4])
    saved(page, tmp_path / "game.json")
    assert run("check", "three-floors", "game.json", "--partial").code == 0
    page.get_by_role("button", name="Lock silo").click()
    saved(page, tmp_path / "game.json")
    assert run("check", "three-floors", "game.json", "--partial").code == 1


@pytest.mark.parametrize(("checking", "ticks"), [("parts", ["✓ garden"]), ("whole", [])])
def test_parts_are_judged_only_if_asked(opened, checking, ticks):
    page, tower, answer = opened("tiny", "--check", checking)
    TowerHand(page, tower).solve(answer)
    assert status(page) == ["Solved!"]
    click(page, "Path")
    TowerHand(page, tower).draw([node for node in answer["path"] if node.startswith("deck")][-2:])
    assert [
        name for name in page.locator(".name.right").all_text_contents() if name.endswith(("garden", "deck"))
    ] == ticks


def test_a_bad_file_leaves_the_work_as_it_is(opened, tmp_path):
    page, tower, answer = opened("three-floors")
    TowerHand(page, tower).draw(answer["path"][:3])
    game = saved(page, tmp_path / "game.json")
    for text, message in [
        (json.dumps(game)[:-9], "damaged"),
        ("null", "damaged"),
        (json.dumps(game | {"assembly": game["assembly"][:1] * 4}), "damaged"),
        (json.dumps(game | {"facts": [{"between": ["silo:r1c1", "silo:r3c3"], "path": True}]}), "damaged"),
        (json.dumps(game | {"puzzle": "0"}), "another puzzle"),
        (json.dumps(game | {"game": 99}), "newer"),
        (json.dumps(game | {"facts": []}), "Opened"),
    ]:
        assert kept(page)["facts"] == game["facts"]
        file = {"name": f"{len(text)}.json", "mimeType": "application/json", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)
        assert message in page.get_by_text(file["name"]).text_content()
    assert kept(page)["facts"] == []


def test_two_puzzles_do_not_share_their_work(opened, run, tmp_path):
    page, tower, answer = opened("three-floors")
    TowerHand(page, tower).draw(answer["path"][:3])
    run("play", "first-climb", "-o", tmp_path / "three-floors.html")
    page.reload()
    assert saved(page, tmp_path / "game.json")["facts"] == []


def test_the_tower_in_3d_keeps_step(opened):
    page, tower, answer = opened("tiny", before="", size=(900, 600))
    page.wait_for_selector(".scene[data-state]")

    def path_pixels():
        red, green, blue = pixels(page, "canvas").T
        return ((red > 150) & (green < 120) & (blue < 60)).sum()

    assert path_pixels() == 0
    TowerHand(page, tower).solve(answer)
    assert path_pixels() > 500


def test_names_stay_text(run, visit, tmp_path):
    hostile = "</script><img src=x>{{data}}:__proto__"
    text = run("examples", "three-floors").out.replace('name = "silo"', f'name = "{hostile}"')
    (tmp_path / "odd.toml").write_text(text.replace("The Turret", hostile), "utf-8")
    assert run("play", "odd.toml", "-o", "odd.html").code == 0
    page = visit(tmp_path / "odd.html", before=NO_WEBGL)
    TowerHand(page, as_printed("odd.toml")[0]).draw([f"{hostile}:r1c1", f"{hostile}:r1c2"])
    page.reload()
    assert page.locator("h1").text_content().startswith(hostile)
    assert page.locator("img").count() == 0
    assert saved(page, tmp_path / "game.json")["facts"][0]["between"][0] == f"{hostile}:r1c1"


def test_a_tower_s_hints_start_from_the_work_so_far(opened, run, tmp_path):
    page, tower, answer = opened("three-floors", "--hints")
    hand = TowerHand(page, tower)
    click(page, "Hints")
    first = hint(page, 3)
    assert " ".join(first[1:]) in [step.text for step in towerweave.explain(tower).steps]
    hand.draw(answer["path"][:2], button="right")
    assert "between A and B" in hint(page, 3)[2]
    saved(page, tmp_path / "game.json")
    assert run("hints", "three-floors", "--from", "game.json").code == 1
    click(page, "Undo")
    hand.solve(answer)
    click(page, "Hints")
    assert hint(page, 1) != first[:1]
    saved(page, tmp_path / "game.json")
    assert run("hints", "three-floors", "--from", "game.json").code == 0


def test_a_weave_s_hints_point_out_a_wrong_truth(opened):
    page, weave, _ = opened("time-weave", "--hints")
    row = page.locator(".card small").first.text_content().split()[1]
    page.locator(".card").first.get_by_role("button", name=str(not weave.strips[row].cells[0].truth)).click()
    click(page, "Hints")
    assert hint(page, 3)[2] == f"You have judged fact 1 of {row} wrongly."


def work_of(page):
    """All that a guest has done, without the times."""
    return {key: value for key, value in kept(page).items() if key not in ("times", "setAside")}


def begin(page, puzzle, answer, number=0):
    if puzzle.kind == "tower":
        TowerHand(page, puzzle).draw(answer["path"][number : number + 2])
    else:
        WeaveHand(page).swap(0, number)
    return work_of(page)


@pytest.mark.parametrize("name", ["tiny", "time-weave"])
def test_starting_again_and_reloading_loses_nothing(opened, name):
    page, *solved = opened(name)
    work = begin(page, *solved)
    for _ in range(2):
        click(page, "Game")
        click(page, "Start again")
        page.reload()
    assert work_of(page) != work
    click(page, "Undo")
    assert work_of(page) == work
    click(page, "Redo")
    other = begin(page, *solved, 1)
    page.reload()
    click(page, "Game")
    for game in work, other:
        page.get_by_role("button", name="Bring back").click()
        assert work_of(page) == game


@pytest.mark.parametrize("name", ["tiny", "time-weave"])
def test_undo_in_an_older_tab_leaves_a_newer_tab_s_work(opened, name):
    older, *solved = opened(name)
    begin(older, *solved)
    newer = second_tab(older, older.url)
    work = begin(newer, *solved, 1)
    older.bring_to_front()
    expect(older.get_by_role("button", name="Undo")).to_be_disabled()
    older.keyboard.press("Control+z")
    assert work_of(older) == work_of(newer) == work


@pytest.mark.parametrize("kind", ["tower", "weave"])
def test_a_game_of_release_1_1_opens_from_a_file_and_from_the_browser(opened, run, tmp_path, kind):
    puzzle, old = OLD_GAMES / f"{kind}.toml", OLD_GAMES / f"{kind}.game.json"
    page, printed, _ = opened(puzzle)
    page.locator("input[type=file]").set_input_files(
        OLD_GAMES / f"{'weave' if kind == 'tower' else 'tower'}.game.json"
    )
    assert "another puzzle" in page.get_by_role("alert").text_content()
    page.locator("input[type=file]").set_input_files(old)
    page.get_by_text("Solved!").wait_for()
    game = saved(page, tmp_path / "game.json")
    handout, (note,) = kind_of(printed).for_guests(towerweave.load(puzzle)), game["notes"]
    if kind == "tower":
        assert (game["locked"], note["cell"]) == (["silo"], place_name(handout.printing.slot("silo", (1, 1))))
    else:
        assert game["locked"] == [note["strip"]] == [handout.printed_name("r0")]
        assert printed.strips[note["strip"]].cells[note["cell"] - 1] == handout.written.strips["r0"].cells[0]
    for flags in [], ["--partial"]:
        assert run("check", puzzle, "game.json", *flags).code == 0

    page.evaluate("game => { localStorage.clear(); localStorage['towerweave old'] = game }", old.read_text())
    page.reload()
    assert status(page)[0].startswith("Solved!")


@pytest.mark.parametrize(
    ("name", "rule", "word"),
    [("three-floors", "flips", "Flip"), (OLD_GAMES / "weave.toml", "reversible", "Reverse")],
)
def test_a_held_back_rule_has_no_buttons_or_words_until_it_is_opened(opened, name, rule, word):
    page, _, _ = opened(name, "--hold-back", rule, "--hints")
    click(page, "Hints")
    assert "held back" in hint(page, 1)[0]
    shown = page.evaluate(
        "[...document.body.children].filter(e => !e.matches('script')).map(e => e.outerHTML).join()"
    )
    assert not re.findall("flip|revers|upside|either way|end for end", shown, re.IGNORECASE)
    click(page, "Rules")
    click(page, "Open the held-back rule")
    assert page.get_by_role("heading", name=re.compile("Which way up|Either way round")).is_visible()
    assert page.get_by_role("button", name=word).first.is_visible()
    page.reload()
    page.get_by_role("button", name=word).first.click()


def test_without_scripts_the_page_says_that_a_phone_needs_an_address(run, browsers, tmp_path):
    run("play", "tiny", "-o", "a.html")
    page = browsers("chromium").new_page(java_script_enabled=False)
    page.goto((tmp_path / "a.html").as_uri())
    assert "A phone needs a web address" in page.locator("body").inner_text()
