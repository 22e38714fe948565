from collections import Counter
from random import Random

import pytest

import towerweave
from tests.weave.making import brute_force
from towerweave.files.language import speaking
from towerweave.weave.generate.bundled import bundled_facts
from towerweave.weave.generate.fact_choice import Stock, board_for, choose
from towerweave.weave.generate.fact_lists import Event
from towerweave.weave.model import LETTERS, Fact, letter_of
from towerweave.weave.render.drawing import fact_shapes

BUNDLED = bundled_facts("en")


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
    if len(weave.strips) <= 8:
        assert len(brute_force(weave)[1]) == 1
    facts = [fact for strip in weave.strips.values() for fact in strip.cells]
    assert len({fact.text for fact in facts}) == len(facts)
    assert all((Event(fact.year, fact.text, True) in BUNDLED) == fact.truth for fact in facts)
    assert {fact.text for fact in facts if not fact.truth}.isdisjoint(e.text for e in BUNDLED if e.truth)
    absurd = [sum(not f.truth and f.text.startswith("A ") for f in row.cells) for row in weave.rows]
    assert len(weave.columns) - 1 in absurd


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


@pytest.mark.parametrize(("language", "least"), [("en", 5), ("de", 3)])
def test_the_bundled_facts_cover_every_letter(language, least):
    events = bundled_facts(language)
    letters = [letter_of(event.year) for event in events if event.truth]
    assert min(map(letters.count, LETTERS)) >= least
    assert len({event.text for event in events}) == len(events)


def test_the_setters_own_lists(run, tmp_path):
    rows = [f"2003;true {n};TRUE" for n in "abcdefghi"] + [f"1950;false {n};FALSE" for n in "abcdefghi"]
    (tmp_path / "facts.csv").write_text("\r\n".join(["Year;Fact;True?", *rows]), encoding="utf-16")
    (tmp_path / "people.csv").write_text("Person 1,Person 2,Notes\nA,B,wed\nC,D\nE,F\n")
    assert generate(run, "e" * 9, "--facts", "facts.csv", "--people", "people.csv").code == 0
    weave = towerweave.load("w.toml")
    assert {meeting.people for meeting in weave.meetings} == {("A", "B"), ("C", "D"), ("E", "F")}
    assert all(f.text.startswith("true") == f.truth for s in weave.strips.values() for f in s.cells)
    assert "0 true and 3 false facts" in (tmp_path / "w.toml").read_text()


@pytest.mark.parametrize(
    ("message", "option", "content", "cause"),
    [
        ("room 101", "--people", "A,B", 'not "1" or "0"'),
        (" ", "--people", "A,B", "needs 1 to 225 characters"),
        ("hello", "--people", "A,B", "needs 3 pairs of people, and the list has 1"),
        ("hello", "--people", "".join(f"A{n},B{n}\n" for n in "abcdefghijklmnop"), "seats 15 pairs"),
        ("hello", "--people", "A,B\nC,a", 'list.csv:2: "a" is on line 1 too'),
        ("hello", "--people", "A,B\nC,D,E", "list.csv:2: a row names two people"),
        ("z", "--facts", "1989,Wall", "1 more true fact for the letter Z, from a year such as 1997, 1988"),
        ("z", "--facts", "1989,Wall", "try --code marks"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(run, tmp_path, message, option, content, cause):
    (tmp_path / "list.csv").write_text(content)
    done = generate(run, message, option, "list.csv")
    assert done.code == 2
    assert cause in done.err
    assert not (tmp_path / "w.toml").exists()


FAMILY = (
    "Jahr;Text;Wahr\n1990;Käthe wird geboren;ja\n1996;Käthe kommt in die Schule;ja\n2010;Lotto;nein\n"
    + "".join(
        f"{year};Jürgen fährt nach Stuttgart, zum {year - 1999}. Mal;ja\n" for year in range(2000, 2020)
    )
)


def test_marks_spell_any_alphabet_and_the_board_seats_every_pair(run, tmp_path):
    (tmp_path / "f.csv").write_text(FAMILY, "utf-8")
    (tmp_path / "p.csv").write_text("Guest,Partner\nA,B\nC,D\nE,F\nG,H\nI,J\n")
    options = "--code", "marks", "--facts", "f.csv", "--people", "p.csv", "--title", "Wir", "--seed", 1
    done = generate(run, "Für Käthe", *options)
    weave = towerweave.load("w.toml")
    (answer,) = towerweave.solve(weave).solutions
    assert (answer.message, weave.title, weave.warnings) == ("für käthe", "Wir", ())
    assert {"".join(meeting.people) for meeting in weave.meetings} == {"AB", "CD", "EF", "GH", "IJ"}
    facts = [fact for strip in weave.strips.values() for fact in strip.cells]
    assert Counter(fact.truth for fact in facts if fact.mark) == {True: 8, False: 8}
    assert len({fact.text for fact in facts}) == len(facts)
    added = [fact for fact in facts if fact.text not in FAMILY]
    german = {event.text: event.truth for event in bundled_facts("de")}
    assert all(german.get(f.text, not f.text.startswith("Ein")) == f.truth for f in added)
    assert [fact.text for fact in facts if not fact.truth and fact not in added] == ["Lotto"]
    assert 'language "de"' in done.out
    assert run("print", "w.toml", "-o", "w.pdf").code == 0
    assert "underlined" in run("hints", "w.toml").out


def test_every_pair_is_seated_and_padding_needs_no_fact(run, tmp_path):
    (tmp_path / "f.csv").write_text("2003,We moved\n")
    (tmp_path / "p.csv").write_text("Our wedding, June 2026\nA,B\nC,D\nE,F\nG,H\n")
    done = generate(run, "e", "--facts", "f.csv", "--people", "p.csv")
    assert all(pair in done.out for pair in ("A and B", "C and D", "E and F", "G and H"))
    assert len(towerweave.load("w.toml").meetings) == 4
    assert '"Our wedding June 2026" is taken for a title' in done.err
    cells = [fact for strip in towerweave.load("w.toml").strips.values() for fact in strip.cells]
    assert all(any(map(str.isalpha, fact.text)) for fact in cells)
    done = generate(run, "eve", "--facts", "f.csv", "--people", "p.csv", "--top-up", "--force")
    assert done.code == 0
    assert 'truth = true, year = 2003, text = "We moved"' in (tmp_path / "w.toml").read_text()


def test_a_list_in_another_language_gets_no_english_and_is_told_what_to_add(run, tmp_path):
    true = [f"19{n}0,Marie déménage à Lyon pour la {n}e fois,oui" for n in range(1, 10)]
    false = [f"19{n}1,Le chat mange la lune pour la {n}e fois,non" for n in range(1, 10)]
    options = "--facts", "f.csv", "--code", "marks", "--top-up"
    (tmp_path / "f.csv").write_text("\n".join(["Année,Fait,Vrai", *true[:7], *false[:4]]), "utf-8")
    done = generate(run, "ami", *options)
    assert (done.code, "2 more true facts" in done.err, "5 more false facts" in done.err) == (2, True, True)
    (tmp_path / "f.csv").write_text("\n".join(["Année,Fait,Vrai", *true, *false]), "utf-8")
    assert generate(run, "ami", *options).code == 0
    assert all("fois" in f.text for s in towerweave.load("w.toml").strips.values() for f in s.cells)


def test_a_text_that_a_list_has_in_two_years_stands_once(run, tmp_path):
    (tmp_path / "f.csv").write_text(
        "2003,We go to Rome,true\n2012,We go to Rome,true\n2005,we go to rome,false\n"
    )
    assert generate(run, "e", "--facts", "f.csv", "--code", "marks").code == 0
    assert (tmp_path / "w.toml").read_text().lower().count("we go to rome") == 1


def test_a_long_word_is_hyphenated_and_does_not_shrink_its_fact():
    with speaking("de"):
        _, *lines = fact_shapes(Fact("+", True, 2014, "Erstes Treffen in der Universitätsbibliothek"))
    assert [line.text for line in lines][-2:] == ["Universitäts-", "bibliothek"]
    assert lines[0].size * 24 / 0.353 > 7  # points, on the narrowest strip


@pytest.mark.parametrize(
    ("code", "mark", "cause"),
    [("years", "W", "unless"), ("marks", "q", "no letter of"), ("marks", "Wi", "one letter")],
)
def test_a_bad_mark_is_refused(run, tmp_path, code, mark, cause):
    run("new", "weave")
    text = (tmp_path / "weave.toml").read_text().replace("year = 1975", f'year = 1975, mark = "{mark}"')
    (tmp_path / "weave.toml").write_text(f'code = "{code}"\n{text}')
    assert cause in run("solve", "weave.toml").err


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("code", "board"), [("years", (10, 12)), ("marks", (15, 15))])
def test_a_large_board_is_padded_with_different_facts(language, code, board):
    content = choose("hello", board, Stock(code, (), language, True), Random(0))
    assert len({each.text for each in content.shown + content.hidden}) == 2 * board[0] * board[1]
