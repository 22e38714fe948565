import json
import tomllib
from pathlib import Path

import pytest

from tests.paper import reader, towers
from towerweave import solve
from towerweave.core.reports import Section
from towerweave.drawing.shapes import Box, Drawing, Line
from towerweave.loading import example_files, load
from towerweave.paper.page import SHEETS
from towerweave.paper.text_pages import key_pages
from towerweave.tower.render.paper.nets import floor_net

QUICK = ("--time-limit", 0)
WORDS = 'rule = "meandering-words"\nwords = ["UP", "A"]\ngrid = ". . . ."'


@pytest.mark.parametrize("name", example_files())
def test_every_example_prints(run, name):
    done = run("print", name, "-o", "out.pdf", *QUICK)
    assert done.code == 0
    assert "Rules" in reader.text("out.pdf")


def test_the_sheet_has_only_the_rules_in_use(run):
    run("print", towers.write(towers.tower_text(WORDS, head="flips = false")), "-o", "out.pdf", *QUICK)
    text = reader.text("out.pdf")
    assert "Meandering Words" in text
    assert "The words: A, UP." in text
    assert "Kaisu" not in text
    assert "either way up" not in text


def test_pins_are_told_to_the_players(run):
    floor = towers.plain("low", keys="position = 1\nflipped = true\nrotation = 2")
    run("print", towers.write(towers.tower_text(floor)), "-o", "out.pdf", *QUICK)
    assert (
        "The floor “low” is 1st from the bottom, has its blue diamond at the bottom and has its diamond "
        "2 cells anticlockwise from the garden's, seen from above."
    ) in reader.text("out.pdf")


def test_a_rule_is_held_back(run):
    file = towers.write(towers.tower_text(WORDS))
    run("print", file, "-o", "all.pdf", *QUICK)
    run("print", file, "-o", "less.pdf", "--hold-back", "Flips", *QUICK)
    for telling in ("either way up", "an M or a W"):
        assert telling in reader.text("all.pdf")
        assert telling not in reader.text("less.pdf")


def test_the_shown_wording_can_be_edited_and_keeps_a_floors_words(run):
    file = towers.write(towers.tower_text(WORDS))
    shown = run("print", file, "--show-wording").out
    assert "Meandering Words" in tomllib.loads(shown)["rule"]["meandering-words"]["title"]
    run("print", file, "-o", "plain.pdf", *QUICK)
    run("print", file, "-o", "same.pdf", "--wording", towers.write(shown, "same.toml"), *QUICK)
    assert Path("same.pdf").read_bytes() == Path("plain.pdf").read_bytes()
    german = 'heading = "Regeln"\n[rule.meandering-words]\ntext = "Jeder Besuch ergibt Wörter."'
    run("print", file, "-o", "de.pdf", "--wording", towers.write(german, "de.toml"), *QUICK)
    text = reader.text("de.pdf")
    assert all(words in text for words in ("Regeln", "Jeder Besuch ergibt Wörter.", "A, UP"))
    assert "Equal letters" not in text


def test_a_long_wording_runs_on_to_more_pages(run):
    wording = towers.write(f'[rule.path]\ntext = "{"word " * 4000}end"', "long.toml")
    run("print", towers.write(towers.tower_text()), "-o", "out.pdf", "--wording", wording, *QUICK)
    assert reader.text("out.pdf").count("word") == 4000


def test_mistakes_in_the_wording_come_at_once(run):
    wording = towers.write('headng = "x"\n[rule.pth]\ntext = "x"\n[rule.climb]\ntext = 3', "bad.toml")
    done = run("print", "three-floors", "-o", "out.pdf", "--wording", wording)
    assert done.code == 2
    assert all(part in done.err for part in ("bad.toml:1", 'did you mean "path"', "bad.toml:5"))
    assert not Path("out.pdf").exists()


@pytest.mark.parametrize(("text", "cause"), [("", "holds no wording"), ('rule.path.text = " "', "is blank")])
def test_wording_that_says_nothing_is_refused(run, text, cause):
    assert (
        cause in run("print", "three-floors", "-o", "out.pdf", "--wording", towers.write(text, "w.toml")).err
    )


def test_an_example_is_shown_with_its_own_words_and_its_solution(run):
    example = towers.write(towers.tower_text(WORDS.replace('"UP", "A"', '"GO"')))
    assert run("print", "three-floors", "-o", "out.pdf", "--example", example, "--time-limit", 60).code == 0
    text = reader.text("out.pdf")
    assert text.index("Example") < text.index("Its solution") < text.index("1. Meandering Words")
    assert "The words: GO." in text
    assert text.count("Draw the path") == 1


def test_the_key_has_the_answer_and_the_parts_do_not(run):
    message = solve("time-weave").solutions[0].to_json()["message"]
    run("print", "time-weave", "-o", "parts.pdf", *QUICK)
    assert run("print", "time-weave", "-o", "key.pdf", "--solution").code == 0
    assert message in reader.text("key.pdf").lower()
    assert message not in reader.text("parts.pdf").lower()


def test_a_key_admits_that_it_is_one_of_several(run):
    done = run("print", towers.write(towers.tower_text()), "-o", "key.pdf", "--solution")
    assert "more than one solution" in done.err
    assert "more than one solution" in reader.text("key.pdf")


def test_there_is_no_key_without_an_answer(run):
    file = towers.write(towers.tower_text(towers.plain("shut", "# # # #")))
    assert run("print", file, "-o", "key.pdf", "--solution").code == 1
    assert run("print", "six-floors", "-o", "key.pdf", "--solution", *QUICK).code == 3
    assert not Path("key.pdf").exists()
    assert "has no solution" in run("print", file, "-o", "parts.pdf").err


def test_a_stopped_search_does_not_block_printing(run):
    done = run("print", "six-floors", "-o", "out.pdf", *QUICK)
    assert (done.code, done.err) == (0, "")


def test_a_wrong_answer_is_refused(run):
    Path("wrong.json").write_text(json.dumps({"assembly": [], "path": []}))
    done = run("print", "three-floors", "-o", "key.pdf", "--solution", "--answer", "wrong.json")
    assert (done.code, "this answer is wrong" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("three-floors", "give the file to write"),
        ("three-floors -o out.png", "must end in .pdf or .svg"),
        ("three-floors -o out.pdf --diameter 60 --circumference 200", "either --circumference or --diameter"),
        ("three-floors -o out.pdf --diameter 60 --cell 20", "both set a tower's scale"),
        ("three-floors -o out.pdf --thickness 0.2", "only with --diameter"),
        ("three-floors -o out.pdf --circumference nan", "not a number"),
        ("three-floors -o out.pdf --only kaisuu", 'did you mean "kaisu"'),
        ("three-floors -o out.pdf --hold-back flip", 'did you mean "flips"'),
        ("three-floors -o out.pdf --solution --flat", "--flat cannot be used with --solution"),
        ("three-floors -o out.pdf --only deck --hold-back flips", "--hold-back cannot be used with --only"),
        ("three-floors -o out.pdf --example three-floors", "would show its answer"),
        ("time-weave -o out.pdf --flat", "has no use for --flat"),
    ],
)
def test_requests_that_make_no_sense_are_refused(run, arguments, message):
    done = run("print", *arguments.split())
    assert done.code == 2
    assert message in done.err
    assert not list(Path().iterdir())


def test_several_solutions_are_warned_of_in_place_of_spoilers(run):
    done = run("print", towers.write(towers.tower_text()), "-o", "out.pdf")
    assert "it has more than one solution" in done.err
    assert "give the answer away" not in done.err


@pytest.mark.parametrize(("head", "is_refused"), [("", True), ("flips = false", False)])
def test_an_example_that_uses_a_held_back_rule_is_refused(run, head, is_refused):
    example = towers.write(towers.tower_text(head=head))
    done = run("print", "tiny", "-o", "out.pdf", "--hold-back", "flips", "--example", example)
    assert (done.code, '"flips", which is held back' in done.err) == (2 * is_refused, is_refused)


@pytest.mark.parametrize("walls", ["", 'walls = ["r1c1|r1c2"]'])
def test_regions_walls_and_places_are_explained(run, walls):
    floor = f'rule = "kaisu"\ngrid = ". . . ."\nregions = "a a a b"\n{walls}'
    run("print", towers.write(towers.tower_text(floor)), "-o", "out.pdf", *QUICK)
    text = reader.text("out.pdf")
    assert "Thick lines divide a floor into regions" in text
    assert ("inside a region" in text) == bool(walls)
    assert "r2c3 is row 2, column 3" in text


def test_a_floors_name_keeps_clear_of_an_entering_arrow(tmp_path):
    floor = 'rule = "icebarn"\ngrid = ". . . ~"\nenter = ["r1c2 v"]'
    tower = load(Path(towers.write(towers.tower_text(floor), tmp_path / "tower.toml")))
    shapes = floor_net(tower.floors[0], 10, None).drawing.shapes
    (name,) = (shape for shape in shapes if getattr(shape, "text", "") == "icebarn")
    assert 20 < name.at[0] < 30


def test_a_keys_picture_shrinks_to_keep_the_words_on_its_page():
    tall, words = Drawing(Box(0, 0, 10, 30), ()), [Section("How to build it", ("a line",) * 8)]
    picture = tall.plus([Line(tall.box.corners, 0.1, "#000000")])
    assert len(key_pages(SHEETS["a4"], "Title", "Key", picture, words)) == 1
