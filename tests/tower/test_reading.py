import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import towerweave
from tests import oracle
from tests.tower.towers import FLOOR_RULES, layer, tower, tower_file
from towerweave import InputError
from towerweave.files import limits
from towerweave.loading import load_answers, parse_puzzle
from towerweave.tower.files.write import tower_text

CLEAN = """kind = "tower"
title = "Türmchen"

[garden]
rule = "remaze"
entrance = 1
grid = '''
o x . .
'''

[[floor]]
rule = "meandering-words"
words = ["MÖWE"]
grid = '''
M . . #
. . . .
'''

[[floor]]
rule = "oriental-house"
grid = '''
^ v < >
. . . .
'''
regions = '''
a a b b
a a b b
'''

[deck]
rule = "slitherlink"
grid = '''
0 . 1 1
'''
"""


def in_grids(change):
    def rows(found):
        return "'''\n" + "".join(change(row) + "\n" for row in found[1].splitlines()) + "'''"

    return re.sub(r"'''\n(.*?)'''", rows, CLEAN, flags=re.DOTALL).encode()


TYPED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed umlauts": CLEAN.replace("Ö", "O\u0308").encode(),
    "tabs": in_grids(lambda row: row.replace(" ", "\t")),
    "commas": in_grids(lambda row: row.replace(" ", ", ")),
    "semicolons": in_grids(lambda row: row.replace(" ", ";") + ";;"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "indentation and blank rows": in_grids(lambda row: f"\n    {row}  \n"),
    "no spaces": in_grids(lambda row: row.replace(" ", "")),
    "lower case": CLEAN.lower().replace("türm", "Türm").encode(),
    "upper case": CLEAN.upper().replace("TÜRMCHEN", "Türmchen").replace("A A B B", "a a b b").encode(),
    "typeset marks": in_grids(lambda row: row.translate(str.maketrans("^v<>x", "↑↓←→×"))),
    "rule titles": CLEAN.replace("meandering-words", "Meandering Words").replace("l-h", "l_h").encode(),
}


@pytest.mark.parametrize("variant", TYPED)
def test_a_file_as_people_type_it_is_the_same_tower(variant, tmp_path):
    (tmp_path / "t.toml").write_bytes(TYPED[variant])
    assert towerweave.load(tmp_path / "t.toml") == parse_puzzle(CLEAN, "clean")


def problems(text):
    with pytest.raises(InputError) as raised:
        parse_puzzle(text, "t.toml")
    return str(raised.value).splitlines()


def test_all_problems_come_at_once_with_their_lines():
    text = CLEAN.replace("o x", "0 x").replace("M . . #", "M . 7 #").replace("regions", "regoins")
    assert problems(text.replace('"slitherlink"', '"slitherlnk"')) == [
        't.toml:8: garden r1c1: unknown mark "0": remaze takes o x . #; did you mean "o"?',
        't.toml:15: meandering-words r1c3: unknown mark "7": meandering-words takes one letter a cell, or . #'
        "; did you mean one of these?",
        't.toml:19: oriental-house: the key "regions" is missing',
        't.toml:26: oriental-house: unknown key "regoins"; did you mean "regions"?',
        't.toml:31: deck: unknown rule "slitherlnk"; did you mean "slitherlink"?',
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("kind", "format = 2\nkind"), "format 2 is newer"),
        (CLEAN.replace('"tower"', '"towr"'), 'did you mean "tower"'),
        (CLEAN.replace('"remaze"', "“remaze”"), ":5: this is not valid TOML.*straight quotes"),
        (CLEAN.replace("entrance = 1", "entrance = 5"), ":6: garden: entrance must be from 1 to 4"),
        (CLEAN.replace("entrance = 1", "entrance = true"), "entrance must be a whole number"),
        (CLEAN.replace("entrance = 1", "entrance = 1\nEntrance = 2"), "given twice"),
        (CLEAN.replace("M . . #", "M . #"), "row . of grid has"),
        (CLEAN.replace("M . . #", "M,,.,#"), ":15: .*leaves a cell blank"),
        (CLEAN.replace("0 . 1 1", "0 . 1 1 1"), "deck: its outermost ring has 5 cells, but the tower is 4"),
        (CLEAN.replace("0 . 1 1", "0 # 1 1"), "deck r1c2: unknown mark"),
        (CLEAN.replace("0 . 1 1", ". . .\n0 . 1 1"), "no whole multiple of the 3"),
        (CLEAN.replace("0 . 1 1", ". .\n0 . 1 1"), "at least 3"),
        (CLEAN.replace("a a b b\n", "", 1), "regions has 1 row, and the grid has 2"),
        (CLEAN.replace("MÖWE", "M WE"), "must be letters"),
        (CLEAN.replace('["MÖWE"]', "[]"), "at least one word"),
        (CLEAN.replace('"remaze"', '"silo"'), "silo is no rule for a garden"),
        (CLEAN.split("[[floor]]")[0], 'the key "floor" is missing'),
        (tower_file(layer(grid=". . .")), "from 4 to"),
        (tower_file(layer(), layer()), "two floors have this name"),
        (tower_file(layer(name="Deck")), "cannot be named"),
        (tower_file(layer(position=2)), "position must be from 1 to 1"),
        (tower_file(layer(position=1), layer(name="b", position=1)), "position 1 is taken by plain"),
        (tower_file(layer(rotation=4)), "rotation must be from 0 to 3"),
        (tower_file(layer(flipped=True), flips=False), "contradicts flips"),
        (tower_file(layer(all_clued=True)), 'unknown key "all_clued"'),
        (tower_file(layer(), garden=layer(grid="# . . .")), "entrance is a blocked cell"),
        (tower_file(layer("icebarn", enter=["r2c1 v"])), "outside the grid"),
        (tower_file(layer("icebarn", "~~ . . .")), "unknown mark"),
        (tower_file(layer("kaisu", regions="aaaa", walls=["r1c1|r1c3"])), "not between two neighbouring"),
        (tower_file(layer(), deck=layer(shapes="a a a a")), "no line reaches the centre"),
        (tower_file(layer(), deck=layer(grid="..../....", shapes="a.aa/aaa.")), "at least three points"),
        (tower_file(layer(grid="/".join(["...."] * limits.CELLS))), "limit of 10,000 cells"),
        (tower_file(*[layer()] * (limits.FLOORS + 1)), "over the limit of 100"),
    ],
    ids=lambda value: value if len(value) < 70 else "",
)
def test_a_bad_file_is_explained(text, cause):
    assert re.search(cause, "\n".join(problems(text)))


def test_one_label_for_two_areas_is_a_warning_unless_they_meet_over_the_seam():
    (warning,) = tower(layer("kaisu", regions="a b a c")).warnings
    assert re.match(r'test.toml:\d+: kaisu r1c3: the label "a" is used for separate areas', warning)
    assert tower(layer("kaisu", regions="a b c a")).warnings == ()


def test_a_merged_cell_has_the_name_and_clue_of_its_first_place():
    puzzle = tower(layer(), garden=layer("remaze", "o x . x", shapes="a . . a", entrance=4))
    assert puzzle.start == ("garden", (0, 0))
    assert puzzle.garden.clued == {(0, 0): "o", (0, 1): "x"}
    assert "r1c4: its x does not count" in puzzle.warnings[0]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rule", FLOOR_RULES)
def test_a_written_tower_reads_back(seed, rule):
    puzzle = parse_puzzle(oracle.random_tower(seed, rule), "test.toml")
    assert parse_puzzle(tower_text(puzzle), "written") == puzzle


SPLINTERS = st.text("\n '\"[]{}=,.#\\0123456789rcxo~|:-", max_size=4)


@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 5), SPLINTERS), max_size=3))
def test_a_damaged_file_is_read_or_refused_with_its_name(edits):
    text = CLEAN
    for start, length, splinter in edits:
        text = text[:start] + splinter + text[start + length :]
    try:
        puzzle = parse_puzzle(text, "t.toml")
    except InputError as error:
        assert all(problem.file == "t.toml" for problem in error.problems)
    else:
        assert parse_puzzle(tower_text(puzzle), "written") == puzzle


@pytest.fixture(scope="module")
def solved():
    puzzle = towerweave.load("three-floors")
    return puzzle, towerweave.solve(puzzle).solutions[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_answer_as_people_type_it(solved, encoding, tmp_path):
    puzzle, answer = solved
    text = json.dumps(answer.to_json(), indent=1).swapcase().replace("CENTRE", "Center").replace("\n", "\r\n")
    (tmp_path / "a.json").write_bytes(text.replace("TRUE", "true").replace("FALSE", "false").encode(encoding))
    assert load_answers(puzzle, tmp_path / "a.json") == [answer]


def test_a_malformed_answer_names_the_line(solved, tmp_path):
    puzzle, answer = solved
    data = answer.to_json()
    data["path"][3] = "garden r1c1"
    text = json.dumps(data, indent=1)
    (tmp_path / "a.json").write_text(text)
    line = text.splitlines().index('  "garden r1c1",') + 1
    with pytest.raises(InputError, match=f'a.json:{line}: "garden r1c1" in path is no place'):
        towerweave.check(puzzle, tmp_path / "a.json")


@given(data=st.data())
def test_no_changed_step_of_an_answer_passes(solved, data):
    puzzle, answer = solved
    changed = answer.to_json()
    index = data.draw(st.integers(0, len(answer.path) - 1))
    place = data.draw(
        st.builds("{}:r{}c{}".format, st.sampled_from(list(puzzle.layers)), *[st.integers(0, 9)] * 2)
    )
    changed["path"][index] = place
    with suppress(InputError):
        assert towerweave.check(puzzle, changed).ok == (load_answers(puzzle, changed) == [answer])
