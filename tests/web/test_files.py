"""What `play` and `link` write, and saved games, without a browser."""

import base64
import json
import re
import zlib
from dataclasses import replace
from random import Random

import pytest

import towerweave
from tests.app.bundled import FIXTURES
from tests.weave.making import with_fact
from tests.web.hands import as_printed
from towerweave.kinds import kind_of
from towerweave.loading import game_hash
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.frames import scramble
from towerweave.weave.file import weave_text
from towerweave.weave.model import Meeting


def page_of(run, tmp_path, text, *flags):
    (tmp_path / "puzzle.toml").write_text(text, "utf-8")
    assert run("play", "puzzle.toml", "-o", "page.html", *flags).code == 0
    return (tmp_path / "page.html").read_text("utf-8")


def data_of(page):
    return json.loads(re.search('id="data">(.*?)</script>', page)[1])


def test_a_tower_s_page_owes_nothing_to_its_frame_or_intent(run, tmp_path):
    tower = towerweave.load("three-floors")
    other = tower_text(scramble(tower, None, Random(1))[0]) + '[intent]\nassembly = "silo:flipped:3"\n'
    first, second = (data_of(page_of(run, tmp_path, text)) for text in (tower_text(tower), other))
    assert [key for key in first if first[key] != second[key]] == ["gameMap"]
    assert b"silo" not in base64.b64decode(first["gameMap"])
    assert game_hash(tower, 1) not in json.dumps(first)


def test_a_page_holds_nothing_of_a_secret_path(run, tmp_path):
    def tower(path):
        return f"""kind = "tower"
garden = {{ rule = "plain", entrance = 1, grid = ". . . . ." }}
deck = {{ rule = "slitherlink", grid = ". . . . ." }}
floor = [{{ rule = "own", wording = "?", grid = ". . . . ?\\n. . . . .\\n. . . . .", path = "{path}" }}]"""

    paths = r". ^ . . .\n> >^ v . .\n^ ^ < . .", r"^ . . . .\n^ . . . .\n^ . . . ."
    crossing, straight = (page_of(run, tmp_path, tower(path), "--check", "none") for path in paths)
    assert crossing == straight


def test_a_weave_s_page_owes_nothing_to_its_order_truths_or_message(run, tmp_path):
    weave = towerweave.load("time-weave")
    other = weave_text(replace(weave, rows=weave.rows[::-1], message="other"))
    other = re.sub("truth = true", "truth = false", other)
    pages = [page_of(run, tmp_path, text, "--check", "none") for text in (weave_text(weave), other)]
    assert pages[0] == pages[1]


def test_a_full_size_page_is_under_a_megabyte(run, tmp_path):
    assert run("play", "belfry", "-o", "page.html", "--check", "none").code == 0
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


@pytest.mark.parametrize("folder", [FIXTURES, FIXTURES.with_name("games-1.1")])
@pytest.mark.parametrize("kind", ["tower", "weave"])
def test_games_saved_in_format_1_still_open(run, kind, folder):
    puzzle, game = folder / f"{kind}.toml", folder / f"{kind}.game.json"
    assert run("check", puzzle, game).code == 0
    assert run("check", puzzle, game, "--partial").code == 0


@pytest.mark.parametrize(
    "command",
    [
        "check {} {}",
        "check {} {} --partial",
        "hints {} --from {}",
        "explain {} --from {}",
        "view {} --answer {} --html a.html",
    ],
)
@pytest.mark.parametrize(("puzzle", "kind"), [("tiny", "tower"), ("time-weave", "weave"), ("tiny", "weave")])
@pytest.mark.parametrize("version", [1, 2])
def test_another_puzzle_s_game_is_refused_by_name(run, tmp_path, command, puzzle, kind, version):
    game = json.loads((FIXTURES / f"{kind}.game.json").read_text("utf-8"))
    (tmp_path / "game.json").write_text(json.dumps(game | {"game": version}))
    done = run(*command.format(puzzle, "game.json").split())
    assert (done.code, f'another puzzle, "{game["title"]}"' in " ".join(done.err.split())) == (2, True)


def test_a_weave_with_a_changed_fact_or_meeting_is_another_puzzle():
    weave = towerweave.load("time-weave")
    (a, b), (c, d), *rest = (each.people for each in weave.meetings)
    changed = [
        with_fact(weave, "gan", 0, text="Something else"),
        with_fact(weave, "gan", 0, year=1001),
        replace(weave, meetings=tuple(map(Meeting, [(a, c), (b, d), *rest]))),
        replace(with_fact(weave, "gan", 0, id="x"), meetings=(Meeting((a, b), "x"), *weave.meetings[1:])),
    ]
    (answer,) = towerweave.solve(weave).solutions
    game = {"game": 2, "puzzle": game_hash(kind_of(weave).for_guests(weave).puzzle, 2), **answer.to_json()}
    game["on_top"] = kind_of(weave).playing(weave).parts(answer)[2]
    assert towerweave.check(replace(weave, title="New", meetings=weave.meetings[::-1]), game).ok
    for other in changed:
        with pytest.raises(towerweave.InputError, match="another puzzle"):
            towerweave.check(other, game)


@pytest.mark.parametrize("kind", ["tower", "weave"])
def test_the_view_of_a_game_with_a_slip_says_that_it_is_wrong(run, tmp_path, kind):
    game = json.loads((FIXTURES / f"{kind}.game.json").read_text("utf-8"))
    if kind == "weave":
        game["on_top"][0] = game["columns"][0]
    else:
        game["facts"].append({"between": ["deck:r3c2", "deck:bottom"], "path": True})
    (tmp_path / "game.json").write_text(json.dumps(game))
    done = run("view", FIXTURES / f"{kind}.toml", "--answer", "game.json", "--html", "a.html")
    assert done.out.startswith("Wrong: 1 fault")
    assert data_of((tmp_path / "a.html").read_text("utf-8"))["status"][0] == "Wrong: 1 fault"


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
    for (row, column), clue in as_printed("three-floors")[0].layers["silo"].clued.items():
        assert written[silo + row, column + 2] == written[silo + row, column + 10] == clue
    assert run("link", "time-weave").code == 2
