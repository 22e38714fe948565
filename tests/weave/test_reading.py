import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import towerweave
from tests.weave.making import planted, with_fact
from towerweave import assets
from towerweave.loading import parse_puzzle
from towerweave.weave.file import weave_text

TEMPLATE = (Path(assets.__file__).parent / "templates" / "weave.toml").read_text(encoding="utf-8")


def problems(text):
    with pytest.raises(towerweave.InputError) as refusal:
        parse_puzzle(text, "w.toml")
    return [str(problem) for problem in refusal.value.problems]


def test_the_template_is_unique_and_faultless():
    result = towerweave.solve(parse_puzzle(TEMPLATE, "w.toml"))
    assert (result.status, result.warnings, result.details["covering_orders"]) == ("unique", (), 4)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("year = 1994", "year = 1999", "row oak cell 1: the digits of 1999 add up to 28"),
        (
            '["John Lennon", "Paul McCartney"]',
            '["John Lennon", "Marie Curie"]',
            '"Marie Curie" is in meeting 2',
        ),
        ('["John Lennon", "Paul McCartney"]', '["John Lennon"]', "a meeting has two people, not 1"),
        ('["John Lennon", "Paul McCartney"]', '["John Lennon", "john lennon"]', "is named twice"),
        ('["John Lennon", "Paul', '["Jon Lennon", "Paul', 'did you mean "John Lennon"'),
        ('[[meeting]]\npeople = ["John Lennon", "Paul McCartney"]', "", '"Paul McCartney" are in no meeting'),
        ('left = ["Pierre Curie"', 'left = ["Marie Curie"', '"Marie Curie" stands in 2 places'),
        ('top = ["Ada', 'top = ["Extra", "Ada', "top names 4 people for 3 columns"),
        ('at = "nobel"', 'at = "noble"', 'did you mean "nobel"'),
        ("true, year = 1911", "false, year = 1911", "is false, so it never shows"),
        ("year = 1994", 'id = "nobel", year = 1994', 'another fact has the id "nobel"'),
        ('name = "cod"', 'name = "ash"', 'another strip is named "ash"'),
        ("year = 1994", "yaer = 1994", 'did you mean "year"'),
        ("tile = '+'", "tile = 'x'", 'unknown tile "x"'),
        ("true, year = 1994", '"yes", year = 1994', "truth must be true or false"),
    ],
)
def test_each_mistake_has_its_message(old, new, cause):
    assert old in TEMPLATE
    found = problems(TEMPLATE.replace(old, new))
    assert any(cause in problem and re.match(r"w\.toml:\d+: ", problem) for problem in found), found


def test_a_short_strip():
    (problem,) = problems(re.sub(r".*1994.*\n", "", TEMPLATE))
    assert "row oak: this strip has 2 cells, but crosses 3 columns" in problem


def test_counts_of_unlike_parity():
    text = TEMPLATE[: TEMPLATE.rindex("[[column]]")]
    assert any("both even or both odd" in problem for problem in problems(text))


def test_all_problems_come_at_once_with_their_lines():
    text = TEMPLATE.replace("year = 1994", "year = 1999").replace('at = "nobel"', 'at = "x"')
    lines = [text[: text.index(part)].count("\n") + 1 for part in ('at = "x"', "1999")]
    assert [int(problem.split(":")[1]) for problem in problems(text)] == lines


def test_a_false_fact_with_no_letter_is_only_a_warning():
    (warning,) = parse_puzzle(TEMPLATE.replace("year = 1975", "year = 1999"), "w.toml").warnings
    assert "add up to 28" in warning


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    typed = re.sub(r"\b(tile|truth|year|people|cells)(?= =)|\[\[\w+", lambda key: key[0].upper(), TEMPLATE)
    typed = typed.replace('"well done"', '" Well DONE"').replace('at = "nobel"', 'at = "Nobel"')
    (tmp_path / "w.toml").write_bytes(typed.replace("\n", "\r\n").encode(encoding))
    assert towerweave.load(tmp_path / "w.toml") == parse_puzzle(TEMPLATE, "w.toml")


@pytest.mark.parametrize("text", ['"quoted" \\ <b> & ü', "\x1b[31m '''"])
def test_what_is_written_is_read_back(text):
    weave = with_fact(planted(2, 4, 0, reversible=True, ats=0.5)[0], "r0", 0, text=text, year=-44)
    assert parse_puzzle(weave_text(weave), "w.toml") == weave


_VALUES = list(re.finditer(r"""(?<== )(?:"[^"]*"|'.'|\w+|\[[^\]]*\])""", re.sub(r"#.*", "", TEMPLATE)))


@given(
    st.sampled_from(_VALUES), st.sampled_from(["[]", '""', "0", "true", "{}", "[{}]", '["a"]', "[[]]", "1.5"])
)
def test_any_wrong_value_is_refused_or_leaves_a_weave_that_solves(value, wrong):
    try:
        weave = parse_puzzle(value.string[: value.start()] + wrong + value.string[value.end() :], "w.toml")
    except towerweave.InputError as refusal:
        assert refusal.problems
    else:
        assert towerweave.solve(weave).status != "unknown"
