import json
import re
import tomllib

import pdfplumber
import pytest
from jsonschema import Draft7Validator
from PIL import Image

import towerweave
from tests.app.bundled import FIXTURES, ROOT, edited_tiny
from tests.event.evening import EULEN, EVENT, OWLS
from towerweave.core.paper import PaperOptions
from towerweave.geometry.places import parse_place
from towerweave.kinds import kind_of


def pages(path):
    with pdfplumber.open(path) as pdf:
        return [(" ".join(page.extract_text().split()), len(page.images)) for page in pdf.pages]


def test_the_template_and_the_bundled_event_verify_and_fit_the_schema(run, tmp_path):
    assert run("new", "event").code == 0
    assert "keepers-night" in run("examples").out
    (tmp_path / "night.toml").write_text(run("examples", "keepers-night").out, "utf-8")
    template = (tmp_path / "event.toml").read_text("utf-8")
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", template)
    (tmp_path / "full.toml").write_text(uncommented, "utf-8")
    Image.new("P", (3, 2)).save(tmp_path / "logo.png")
    schema = Draft7Validator(json.loads(run("schema").out))
    for name in ("event.toml", "night.toml", "full.toml"):
        schema.validate(tomllib.loads((tmp_path / name).read_text("utf-8")))
        report = json.loads(run("verify", name, "--json").out)
        assert (report["status"], len(report["puzzles"]), report["warnings"]) == ("unique", 3, [])
    assert not schema.is_valid(tomllib.loads(template.replace("after =", "afer =")))
    assert "this is an event" in run("solve", "keepers-night").err


@pytest.mark.parametrize(
    ("good", "slip", "message"),
    [
        (
            '["gate"]',
            '["Gates"]',
            'event.toml:23: station 2: there is no station "Gates"; did you mean "Gate"?',
        ),
        ('name = "Gate"', 'name = "Gate"\nafter = "Tower"', "would never open: Gate after Tower after Gate"),
        ('"Stump"', '"tower"', "another station is called"),
        (OWLS, "EULEN", "another team is called"),
        ('language = "de"', 'language = "german"', 'team 2: unknown language "german"'),
        ('language = "de"', 'language = "fr.po"', "fr.po: cannot read it"),
        ('"tiny"', '"tiny.toml"', 'there is no file or example "tiny.toml"'),
        ('"tiny"', '"event.toml"', "this is an event"),
        ('"tiny"', "[]", "a station needs a puzzle"),
        ('"quartz"', '"?!"', "answer needs a letter"),
        (
            '"quartz"',
            '"supercalifragilisticexpialidocious"',
            'station "Tower": short-climb: this tower is too small',
        ),
        ('"flips"', '"flops"', 'no rule in use is called "flops"'),
        ('hold_back = "flips"', 'example = "tiny"', "the example is the puzzle itself"),
        ('hold_back = "flips"', "diameter = nan", "diameter must be from 7"),
        ("story.en", 'logo = "event.toml"\nstory.en', "not a whole PNG or JPEG"),
    ],
)
def test_a_slip_in_the_file_is_named(good, slip, message, run, tmp_path):
    (tmp_path / "event.toml").write_text(EVENT.replace(good, slip, 1), "utf-8")
    done = run("verify", "event.toml")
    assert (done.code, message in done.err) == (2, True), done.err


def test_no_command_goes_on_with_a_puzzle_that_is_not_unique(run, tmp_path):
    (tmp_path / "far").mkdir()
    edited_tiny(tmp_path / "far", "1 1 2 0", ". . . .")
    (tmp_path / "far" / "event.toml").write_text(EVENT.replace('"tiny"', '["tiny", "draft.toml"]'), "utf-8")
    for command in (["verify"], ["kit", "-o", "box"], ["host", "--bind", "127.0.0.1", "--no-browser"]):
        done = run(*command, "far/event.toml")
        assert (done.code, "draft.toml" in done.out + done.err) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["far"]


def test_the_kit_gives_each_team_its_own_and_the_host_one_booklet(run, tmp_path):
    Image.new("RGBA", (30, 20), "red").save(tmp_path / "logo.png")
    text = (
        EVENT.replace("story.en", 'logo = "logo.png"\nstory.en')
        .replace('"Gate"', '"../Gate"')
        .replace('["gate"]', '"../gate"\nexample = "tiny"')
    )
    (tmp_path / "event.toml").write_text(
        text.replace('"short-climb"', '["short-climb", "first-climb"]'), "utf-8"
    )
    assert "--teams cannot be used" in run("kit", "event.toml", "-o", "box", "--teams", 3).err
    assert run("kit", "event.toml", "-o", "box").code == 0
    players = {path.stem: pages(path) for path in (tmp_path / "box" / "players").iterdir()}
    (english, logos), (german, _) = players["welcome"]
    assert (OWLS in english, "The lamp is out." in english, logos) == (True, True, 1)
    assert f"{EULEN} Das Licht ist aus." in german
    assert "sweet and burnt" in players["01-gate-rules"][0][0]
    for name in ("02-tower-parts", "02-tower-rules", "02-tower-example"):
        assert "Owls" in players[name][0][0]
        assert f"{EULEN} · Seite" in players[name][-1][0]
    given = " ".join(text for each in players.values() for text, _ in each).lower()
    assert [word for word in ("quartz", "brûlée", "its solution") if word in given] == []
    assert "Its solution" in pages(tmp_path / "box/spoilers/02-tower-example-solution.pdf")[0][0]
    booklet = " ".join(text for text, _ in pages(tmp_path / "box/spoilers/booklet.pdf"))
    for words in (
        "What to print",
        "tubes",
        "CRÈME BRÛLÉE",
        f"Tower ({EULEN})",
        "QUARTZ",
        "The way through",
        "Score sheet",
    ):
        assert words in booklet


def code_lines(puzzle, answer, word):
    kind = kind_of(puzzle)
    note = kind.printable(kind.with_answer_word(puzzle, answer, word), PaperOptions()).rules[-1]
    for line in note.text.splitlines()[1:]:
        place, entries = line.split(": ")
        yield parse_place(place), dict(entry.split(" = ") for entry in entries.split(", "))


@pytest.mark.parametrize("kind", ["heartbreaker", "tarot", "letters"])
def test_a_solved_grid_spells_its_answer_word(kind):
    puzzle, word = towerweave.load(FIXTURES / f"{kind}.toml"), "MISSISSIPPIDÄMPFER"
    answer, spelt = towerweave.solve(puzzle, limit=1).solutions[0], ""
    for place, letters in code_lines(puzzle, answer, word.lower()):
        piece = answer.marks[place]
        spelt += letters[puzzle.words(piece[0] if kind == "heartbreaker" else piece)]
        assert place not in puzzle.marks
        assert len(set(letters.values())) == len(letters) > 1
    assert spelt == word


def test_a_solved_loop_spells_its_answer_word():
    puzzle = towerweave.load("https://puzz.link/p?slither/3/3/213ggg3g0")
    answer, spelt = towerweave.solve(puzzle).solutions[0], ""
    for (r, c), letters in code_lines(puzzle, answer, "weathervane"):
        ends = {end for link in answer.links if (r, c) in link for end in link}
        ways = zip("←↑↓→", [(r, c - 1), (r - 1, c), (r + 1, c), (r, c + 1)], strict=True)
        spelt += letters["".join(arrow for arrow, there in ways if there in ends) or "×"]
    assert spelt == "WEATHERVANE"


def test_a_generated_grid_takes_a_title(run, tmp_path):
    assert run("generate", "letters", "-o", "l.toml", "--title", "Tiles", "--seed", 1).code == 0
    assert towerweave.load(tmp_path / "l.toml").title == "Tiles"


@pytest.mark.parametrize("name", ["tiny", "time-weave"])
def test_a_story_and_an_author_reach_the_guests(name, run, tmp_path):
    text = (ROOT / "examples" / f"{name}.toml").read_text("utf-8")
    (tmp_path / "p.toml").write_text(f'story = "Once, <a> lamp."\nauthor = "Ada"\n{text}', "utf-8")
    source = "p.toml"
    if name == "tiny":
        assert run("scramble", source, "-o", source := "mixed.toml").code == 0
    assert run("print", source, "-o", "p.pdf").code == run("play", source, "-o", "p.html").code == 0
    assert any("Once, <a> lamp. By Ada" in text for text, _ in pages(tmp_path / "p.pdf"))
    assert "Once, \\u003ca> lamp.\\nBy Ada" in (tmp_path / "p.html").read_text("utf-8")
