import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from towerweave import InputError
from towerweave.files import limits
from towerweave.files.syntax import parse_json, parse_toml, value_lines
from towerweave.files.text import decode, printable, read_text
from towerweave.files.toml_writer import puzzle_text
from towerweave.geometry.places import parse_place, place_name

TOML = """# a [comment] with "quotes
title = "a # b"
list = [
  1,  # one
  { a = 2, "b c" = [3,
     4] },
]
[[floor]]
grid = '''
x = [
'''
[[floor]]
Name.first = 'z'
[deck]
rule = 1.5
"""


def test_each_value_is_found_on_its_line():
    lines = value_lines(TOML, is_json=False)
    expected = {
        ("title",): 2,
        ("list", 0): 4,
        ("list", 1, "a"): 5,
        ("list", 1, "b c", 1): 6,
        ("floor", 0, "grid"): 10,
        ("floor", 1): 12,
        ("floor", 1, "name", "first"): 13,
        ("deck", "rule"): 15,
    }
    assert {route: lines[route] for route in expected} == expected


def test_json_values_are_found_too():
    lines = value_lines(json.dumps({"a": [1, {"b": ":"}], "c": 2}, indent=1), is_json=True)
    assert (lines["a", 1, "b"], lines["c",]) == (5, 8)


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 100_000, "a" + ".b" * 100_000 + " = 1", "a = " + "{b = " * 50]
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(InputError, match="nest deeper"):
        parse_toml(text, "f")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[" * 100_000, "nest deeper"), ('{"a": 1, "a": 2}', "twice"), ("9" * 5000, "digits"), ("{\n,", "f:2")],
)
def test_bad_json_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text, "f")


def test_a_file_past_the_limit_or_not_text_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (limits.PUZZLE_BYTES + 1))
    with pytest.raises(InputError, match="over the limit"):
        read_text(tmp_path / "big", limits.PUZZLE_BYTES)
    with pytest.raises(InputError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0", "f")


@given(st.binary(max_size=40))
def test_any_bytes_are_read_or_refused(data):
    for parse in (parse_toml, parse_json):
        with suppress(InputError):
            text = decode(data, "f")
            parse(text, "f")
            assert set(value_lines(text, parse is parse_json).values()) <= set(range(1, text.count("\n") + 2))


NESTED = st.recursive(
    st.none(),
    lambda parts: (
        st.lists(parts, max_size=3) | st.dictionaries(st.text("ab:,[}# ", max_size=3), parts, max_size=3)
    ),
    max_leaves=8,
)


@given(NESTED)
def test_each_json_value_is_found_on_the_line_where_it_stands(shape):
    routes = []

    def numbered(part, route):
        if isinstance(part, dict):
            return {key: numbered(each, (*route, key)) for key, each in part.items()}
        if isinstance(part, list):
            return [numbered(each, (*route, index)) for index, each in enumerate(part)]
        routes.append(route)
        return 1000 + len(routes)

    text = json.dumps(numbered([shape, None], ()), indent=1)
    lines = value_lines(text, is_json=True)
    for number, route in enumerate(routes, 1001):
        assert str(number) in text.splitlines()[lines[route] - 1]


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_survives_writing_and_prints_without_control_codes(text):
    assert parse_toml(puzzle_text("x", {"title": text, "grid": text + "\n"}), "f")["grid"] == text + "\n"
    assert "\x1b" not in printable(text + "\x1b")


@given(st.integers(0, 999), st.integers(0, 999))
def test_a_place_reads_back(row, column):
    assert parse_place(place_name((row, column)).upper()) == (row, column)


@pytest.mark.parametrize("text", ["r0c1", "r1", "c1r1", "r-1c1", "r١c١", "r1c1x", "r1c" + "9" * 5000])
def test_what_is_no_place(text):
    assert parse_place(text) is None
