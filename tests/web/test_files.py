"""What `play` and `link` write, and saved games, without a browser."""

import base64
import json
import re
import zlib
from dataclasses import replace

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from towerweave.tower.files.write import tower_text
from towerweave.weave.file import weave_text


def page_of(run, tmp_path, text, *flags):
    (tmp_path / "puzzle.toml").write_text(text, "utf-8")
    assert run("play", "puzzle.toml", "-o", "page.html", *flags).code == 0
    return (tmp_path / "page.html").read_text("utf-8")


def test_a_tower_s_page_owes_nothing_to_its_order_or_intent(run, tmp_path):
    tower = towerweave.load("three-floors")
    other = tower_text(replace(tower, floors=tower.floors[::-1])) + '[intent]\nassembly = "silo:flipped:3"\n'
    assert page_of(run, tmp_path, tower_text(tower)) == page_of(run, tmp_path, other)


def test_a_weave_s_page_owes_nothing_to_its_order_truths_or_message(run, tmp_path):
    weave = towerweave.load("time-weave")
    other = weave_text(replace(weave, rows=weave.rows[::-1], message="other"))
    other = re.sub("truth = true", "truth = false", other)
    pages = [page_of(run, tmp_path, text, "--check", "none") for text in (weave_text(weave), other)]
    assert pages[0] == pages[1]


def test_a_full_size_page_is_under_a_megabyte(run, tmp_path):
    assert run("play", "grand-tower", "-o", "page.html", "--check", "none").code == 0
    assert (tmp_path / "page.html").stat().st_size < 800_000  # with room for hints


def test_what_cannot_be_played_or_checked_is_refused(run, tmp_path):
    assert "only a tower or a weave" in run("play", "tarot", "-o", "a.html").err
    assert ".html" in run("play", "tiny", "-o", "a.pdf").err
    tower = towerweave.load("three-floors")
    loose = tower.with_layers(tower.deck.with_clues(dict.fromkeys(tower.deck.clued, ".")))
    (tmp_path / "loose.toml").write_text(tower_text(loose), "utf-8")
    assert run("play", "loose.toml", "-o", "a.html").code == 1
    assert not (tmp_path / "a.html").exists()
    assert run("play", "loose.toml", "-o", "a.html", "--check", "none").code == 0


@pytest.mark.parametrize("kind", ["tower", "weave"])
def test_games_saved_in_format_1_still_open(run, kind):
    puzzle, game = FIXTURES / f"{kind}.toml", FIXTURES / f"{kind}.game.json"
    assert run("check", puzzle, game).code == 0
    assert run("check", puzzle, game, "--partial").code == 0


def test_a_line_beside_the_right_path_is_a_fault():
    game = json.loads((FIXTURES / "tower.game.json").read_text("utf-8"))
    game["facts"].append({"between": ["deck:r3c2", "deck:bottom"], "path": True})
    assert [fault.code for fault in towerweave.check(FIXTURES / "tower.toml", game).faults] == ["stray-line"]


@pytest.mark.parametrize(
    "damage", [{"game": 99}, {"facts": 3}, {"assembly": None}, {"facts": [{"between": 1}]}]
)
def test_a_damaged_game_is_bad_input(run, tmp_path, damage):
    game = json.loads((FIXTURES / "tower.game.json").read_text("utf-8"))
    (tmp_path / "game.json").write_text(json.dumps(game | damage))
    done = run("check", FIXTURES / "tower.toml", "game.json")
    assert (done.code, "game.json" in done.err) == (2, True)


def test_the_link_holds_each_floor_twice(run):
    address = run("link", "three-floors").out.strip()
    lines = (
        zlib.decompress(base64.b64decode(address.partition("&p=")[2]), -15)
        .decode()
        .replace("zZ", "z")
        .split("\n")
    )
    assert lines[0].startswith("square,16,15,")
    written = {divmod(int(key), 20): value[0] for key, value in json.loads(lines[3])["number"].items()}
    silo = next(row for (row, _), text in written.items() if text == "silo") + 1
    for (row, column), clue in towerweave.load("three-floors").layers["silo"].clued.items():
        assert written[silo + row, column + 2] == written[silo + row, column + 10] == clue
    assert run("link", "time-weave").code == 2
