import pytest
from hypothesis import given
from hypothesis import strategies as st

import towerweave
from tests.weave.making import brute_force
from towerweave.weave.generate import fact_lists as lists
from towerweave.weave.generate.fact_choice import board_for
from towerweave.weave.generate.fact_lists import Event
from towerweave.weave.generate.spreadsheet import Spreadsheet
from towerweave.weave.kind import KIND
from towerweave.weave.model import LETTERS, letter_of

BUNDLED = lists.read_facts(Spreadsheet(lists.BUNDLED_FACTS))
EVENTS = [Event(1969, "Moon, at last", True), Event(-44, 'César says "et tu"', False)]


def generate(run, message, *options):
    return run("generate", "weave", "-o", "w.toml", "--message", message, *options)


@pytest.mark.parametrize("seed", range(10))
def test_ten_seeds_are_unique_and_hold_together(run, seed):
    message = ["Hi", "under the piano", "look in the well", "the quick brown fox jumps over a lazy dog"][
        seed % 4
    ]
    assert generate(run, message, "--seed", seed).code == 0
    weave = towerweave.load("w.toml")
    result = towerweave.solve(weave)
    (answer,) = result.solutions
    assert (result.status, answer.message, result.warnings) == ("unique", message.lower(), ())
    assert 4 <= result.details["covering_orders"] <= 24
    assert not list(KIND.spoiler_warnings(weave, answer))
    if len(weave.strips) <= 8:
        assert len(brute_force(weave)[1]) == 1
    facts = [fact for strip in weave.strips.values() for fact in strip.cells]
    assert len({fact.text for fact in facts}) == len(facts)
    assert all((Event(fact.year, fact.text, True) in BUNDLED) == fact.truth for fact in facts)


def test_a_seed_gives_the_same_file_and_only_force_overwrites(run, spawn, tmp_path):
    generate(run, "hello", "--seed", 3)
    first = (tmp_path / "w.toml").read_bytes()
    assert generate(run, "hello", "--seed", 4).code == 2
    assert generate(spawn, "hello", "--seed", 3, "--force").code == 0
    assert (tmp_path / "w.toml").read_bytes() == first
    assert b"model-written" in first


def test_the_board_is_the_smallest_that_fits():
    assert [board_for(n) for n in (1, 9, 10, 16, 17, 25, 26)] == [
        (3, 3),
        (3, 3),
        (3, 5),
        (4, 4),
        (4, 6),
        (5, 5),
        (5, 7),
    ]


def test_the_bundled_facts_cover_every_letter():
    letters = [letter_of(event.year) for event in BUNDLED]
    assert min(map(letters.count, LETTERS)) >= 5
    assert len({event.text for event in BUNDLED}) == len(BUNDLED)


def test_the_setters_own_lists(run, tmp_path):
    rows = [f"2003;true {n};TRUE" for n in "abcdefghi"] + [f"1950;false {n};FALSE" for n in "abcdefghi"]
    (tmp_path / "facts.csv").write_text("\r\n".join(["Year;Fact;True?", *rows]), encoding="utf-16")
    (tmp_path / "people.csv").write_text("Person 1,Person 2,Notes\nA,B,wed\nC,D\nE,F\n")
    assert generate(run, "e" * 9, "--facts", "facts.csv", "--people", "people.csv").code == 0
    weave = towerweave.load("w.toml")
    assert {meeting.people for meeting in weave.meetings} == {("A", "B"), ("C", "D"), ("E", "F")}
    assert all(f.text.startswith("true") == f.truth for s in weave.strips.values() for f in s.cells)
    assert "model-written" not in (tmp_path / "w.toml").read_text()


@pytest.mark.parametrize(
    ("message", "option", "content", "cause"),
    [
        ("room 101", "--people", "A,B", 'not "1" or "0"'),
        (" ", "--people", "A,B", "needs 1 to 225 characters"),
        ("hello", "--people", "A,B", "needs 3 pairs of people, and the list has 1"),
        ("hello", "--people", "A,B\nC,a", 'list.csv:2: "a" is on line 1 too'),
        ("hello", "--people", "A,B\nC,D,E", "list.csv:2: a row names two people"),
        ("z", "--facts", "1989,Wall", "for the letter Z, and the list has 0; a fact from 1997, 1988"),
        ("e" * 9, "--facts", "\n".join(f"2003,fact {n}" for n in range(10)), "needs 9 false facts"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(run, tmp_path, message, option, content, cause):
    (tmp_path / "list.csv").write_text(content)
    done = generate(run, message, option, "list.csv")
    assert done.code == 2
    assert cause in done.err
    assert not (tmp_path / "w.toml").exists()


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "f.csv").write_bytes(text.encode(encoding))
    sheet = Spreadsheet(tmp_path / "f.csv")
    return lists.read_facts(sheet), sheet.notes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'year,text,truth\n1969,"Moon, at last",true\n-44,"César says ""et tu""",false\n',
        'TRUTH;Event;Year;\r\n;;;\r\nWAHR;Moon, at last;1.969;\r\nFALSCH;César says "et tu";44 BC;\r\n',
        '\t1969.0\tMoon,\u00a0at last\tyes\n\n\t44 bce\tCésar says "et tu"\tNo',
        'sep=;\n1;AD 1969;"Moon,\nat last"\n0;-44;César says "et tu"',
    ],
)
def test_facts_as_spreadsheets_save_them(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == (EVENTS, [])


def test_what_is_left_out_is_told(tmp_path):
    events, notes = read(tmp_path, "Our facts\nyear,text,source\n1969,Moon,x\n1969,moon,x\n1999,Party,x")
    assert events == [Event(1969, "Moon", True)]
    assert [note.split(":")[-2].rpartition("/")[2] for note in notes] == ["1", "2", "4", "5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("year,text\nsixties,Moon", ':2: "sixties" is not a year'),
        ("year,text,truth\n1969,Moon,", ':2: the truth is ""'),
        ("year,text,turth\n1969,Moon,false", 'did you mean "truth"'),
        ("year,text\n1969,Moon, at last\n1970,Sun", ':2: "at last" has no heading'),
        ("year,text,truth\n1969,Moon,true\n1969,Moon,false", "the opposite truth"),
        ('year,text\n1969,"Moon\n1970,Sun', ":2: this is not valid CSV"),
        ("1969,Moon,Sun", "cannot tell the columns apart"),
        ("", "no facts"),
    ],
)
def test_an_unclear_list_is_refused(tmp_path, text, cause):
    with pytest.raises(towerweave.InputError, match=cause):
        read(tmp_path, text)


@given(
    st.lists(st.sampled_from([*',;\t\n" #', "year", "text", "truth", "1969", "true", "x", "sep=", "name"]))
)
def test_any_list_is_read_or_refused(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("".join(pieces))
    for reader in lists.read_facts, lists.read_people:
        try:
            assert isinstance(reader(Spreadsheet(path)), list)
        except towerweave.InputError as refusal:
            assert refusal.problems
