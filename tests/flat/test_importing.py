"""Penpa+ addresses, addresses from chats, and `import`."""

import base64
import json
import zlib

import pytest

import towerweave
from towerweave.files import limits
from towerweave.tower.flat.penpa_sheet import PenpaSheet

MASYU = "https://puzz.link/p?masyu/6/3/09i020"


def penpa(marks, width=4, height=3, padding=""):
    """`marks` are by key, and then by (row, column, kind of point), or by a pair of those."""

    def point(row, column, kind=0):
        return (kind * (height + 4) + row + 2) * (width + 4) + column + 2

    def name(at):
        return ",".join(str(point(*each)) for each in at) if isinstance(at[0], tuple) else str(point(*at))

    cells = [point(r, c) for r in range(height) for c in range(width)]
    layer = {key: {name(at): value for at, value in each.items()} for key, each in marks.items()}
    lines = [
        f"square,{width},{height},38,0,1,1",
        "[0,0,0,0]",
        "",
        json.dumps(layer).replace('"number"', "zN"),
        padding,
    ]
    lines.append(json.dumps([b - a for a, b in zip([0, *cells], cells, strict=False)]))
    packed = base64.b64encode(zlib.compress("\n".join(lines).encode(), wbits=-15)).decode()
    return f"https://swaroopg92.github.io/penpa-edit/#m=edit&p={packed}"


@pytest.mark.parametrize(
    "form",
    [
        "<{}>",
        "{}&fbclid=x",
        "{}#x",
        "https://puzz.link/p?lang=en&{query}",
        "https://puzz.link/p?fbclid=x&{query}=",
    ],
)
def test_what_chats_add_is_passed_over(form):
    assert towerweave.load(form.format(MASYU, query=MASYU.partition("?")[2])) == towerweave.load(MASYU)


def test_a_penpa_puzzle_is_solved_by_its_rule(run):
    address = penpa({"symbol": {(0, 0): [2, "circle_L", 1], (0, 2): [8, "circle_L", 1]}})
    result = json.loads(run("solve", address, "--rule", "mashu", "--json").out)
    assert {"grid:r1c1", "grid:r1c3"} <= set(result["solutions"][0]["path"])
    assert not result.get("warnings")
    assert towerweave.load(address, rule="masyu").layer.clued == {(0, 0): "*", (0, 2): "o"}


def test_penpa_s_ice_arrows_and_regions():
    arrows = {(0, -1, 3): [5, "arrow_S", 1], (0, 1, 2): [3, "arrow_S", 1], (2, 3, 2): [7, "arrow_N_B", 1]}
    ice = towerweave.load(penpa({"surface": {(1, 1): 5, (2, 0): 4}, "symbol": arrows}), rule="icebarn")
    assert (ice.layer.clued, ice.layer.blocked) == ({(1, 1): "~^"}, {(2, 0)})
    assert [(end.cell, end.side) for end in ice.ends] == [((0, 0), "<"), ((2, 3), "v")]

    borders = {((-1, 0, 1), (0, 0, 1)): 2, ((0, -1, 1), (0, 0, 1)): 2, ((1, 1, 1), (1, 2, 1)): 2}
    numbers = {(0, 0): ["S", 1, "1"], (2, 3): ["G", 1, "1"], (1, 1): [2, 1, "1"]}
    haisu = towerweave.load(penpa({"lineE": borders, "number": numbers}), rule="haisu").layer
    assert (sorted(map(len, haisu.rule.regions.values())), haisu.rule.walls) == ([1, 11], {((1, 2), (2, 2))})
    assert haisu.clued == {(1, 1): "2"}

    clues = {(0, 0): ["1_3", 1, "2"], (1, 1): ["?", 1, "2"]}
    yajilin = towerweave.load(penpa({"number": clues}), rule="yajilin").layer
    assert (yajilin.clued, yajilin.blocked) == ({(0, 0): "1v"}, {(1, 1)})


EDGE_ARROW = [[0, 0, 0, 0, 0, 1, 0, 0], "arrow_fouredge_B", 2]


@pytest.mark.parametrize(
    ("rule", "marks", "clue"),
    [
        ("geradeweg", {"number": [0, 6, "1"]}, "#"),
        ("geradeweg", {"number": ["", 6, "1"]}, "?"),
        ("geradeweg", {"number": [" ", 6, "1"]}, "?"),
        ("geradeweg", {"symbol": [5, "circle_L", 1]}, "?"),
        ("geradeweg", {"number": ["2", 1, "1"], "symbol": [1, "circle_L", 1]}, "2"),
        ("masyu", {"number": ["", 7, "1"]}, "*"),
        ("yajilin", {"number": ["1", 1, "1"], "symbol": EDGE_ARROW}, "1^"),
        ("yajilin", {"number": ["2", 1, "6"], "symbol": [5, "arrow_S", 1], "surface": 3}, "2>"),
        ("yajilin", {"number": ["0→", 1, "1"]}, "0>"),
        ("yajilin", {"number": ["1_4", 1, "2"]}, None),
        ("yajilin", {"number": ["1", 1, "1"], "symbol": [2, "arrow_S", 1]}, None),
        ("yajilin", {"number": ["A_1", 1, "2"]}, None),
        ("masyu", {"symbol": [1, "star", 1]}, None),
        ("masyu", {"symbol": [5, "circle_L", 1]}, None),
        ("masyu", {"number": ["?", 1, "1"]}, None),
        ("masyu", {"number": ["3", 6, "1"]}, None),
        ("masyu", {"surface": 5}, None),
        ("country", {"number": ["0", 1, "1"]}, None),
        ("slither", {"number": ["S", 8, "1"]}, None),
        ("slither", {"number": ["12", 1, "4"]}, None),
    ],
)
def test_a_mark_is_read_or_else_refused_with_its_cell(rule, marks, clue):
    address = penpa({key: {(1, 2): mark} for key, mark in marks.items()})
    if clue:
        assert towerweave.load(address, rule=rule).layer.clues[1][2] == clue
    else:
        with pytest.raises(towerweave.InputError, match=r"cannot read .* at r2c3;"):
            towerweave.load(address, rule=rule)


@pytest.mark.parametrize(
    ("marks", "where"),
    [
        ({"line": {((1, 2), (1, 3)): 2}}, "r2c3"),
        ({"lineE": {((0, 2, 1), (1, 2, 1)): 2}}, "r2c3"),
        ({"lineE": {(1, 2, 3): 98}}, "r2c3"),
        ({"symbol": {(1, 2, 3): [2, "circle_M", 1]}}, "r2c3"),
        ({"number": {(-1, 2): ["3", 1, "1"]}}, "the margin by r1c3"),
    ],
)
def test_a_clue_between_cells_or_outside_is_refused(marks, where):
    with pytest.raises(towerweave.InputError, match=f" at {where};"):
        towerweave.load(penpa(marks), rule="masyu")


def test_a_border_may_be_one_long_line_and_a_title_is_no_clue():
    marks = {"lineE": {((-1, 1, 1), (2, 1, 1)): 2}, "number": {(-1, 0): ["For Grandma", 1, "8"]}}
    assert list(map(len, towerweave.load(penpa(marks), rule="country").layer.rule.regions.values())) == [6, 6]


def test_other_ways_to_write_one_address():
    wrapped = f"https://swaroopg92.github.io/penpa-edit/?m=solve&p={MASYU}"
    assert (
        towerweave.load(wrapped) == towerweave.load(MASYU.replace("masyu", "pearl")) == towerweave.load(MASYU)
    )
    assert towerweave.load("puzz.link/p?country/f/3/3/") == towerweave.load("puzz.link/p?country/3/3/")


@pytest.mark.parametrize(
    ("rule", "grid", "drawn"),
    [
        ("geradeweg", "2 ? . .", [["2", 6, "1"], [" ", 6, "1"]]),
        ("elbschiffer", "x + . .", [["×", 6, "1"], ["+", 6, "1"]]),
        ("yajilin", "0> 1< . .", None),
    ],
)
def test_a_link_draws_circles_and_arrows(rule, grid, drawn, run, tmp_path):
    ends = "rule = 'plain'\ngrid = '. . . .'"
    (tmp_path / "t.toml").write_text(
        f"kind = 'tower'\nflips = false\n[garden]\n{ends}\nentrance = 1\n[deck]\n{ends}\n"
        f"[[floor]]\nrule = '{rule}'\ngrid = '{grid}'"
    )
    numbers = PenpaSheet(run("link", "t.toml").out.strip(), "").marks["number"].values()
    clues = [mark for mark in numbers if mark[2] != "8"]  # that kind is the floor's name
    assert sorted(clues) == sorted(2 * (drawn or [["0_2", 1, "2"], ["1_1", 1, "2"]]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", penpa({})], "--rule masyu"),
        (["solve", penpa({})[:-12], "--rule", "masyu"], "cut short"),
        (["solve", penpa({}, padding=" " * 2 * limits.PUZZLE_BYTES), "--rule", "masyu"], "inflates"),
        (["solve", penpa({}), "--rule", "haisu"], "marked S"),
        (["solve", penpa({}), "--rule", "silo"], "towerweave import"),
        (["solve", "https://tinyurl.com/abc"], "long address"),
        (["solve", MASYU, "--rule", "yajilin"], "not Yajilin"),
        (["solve", "tiny", "--rule", "masyu"], "for an address"),
        (["import", "https://puzz.link/p?slither/4/4/"], "no rule for a floor"),
        (["generate", "tower", "-o", "a.toml", "--from", MASYU], "towerweave import"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_gets_one_message(run, arguments, cause):
    done = run(*arguments)
    assert (done.code, cause in done.err, done.err.count("error:")) == (2, True, 1)


def test_an_address_in_a_grid_points_to_import(run, tmp_path):
    (tmp_path / "a.toml").write_text(
        run("examples", "first-climb").out
        + f'[[floor]]\nrule = "haisu"\nname = "a"\nregions = "a"\ngrid = "{MASYU}"\n'
    )
    assert [("towerweave import" in line) for line in run("solve", "a.toml").err.splitlines()] == [True]


def test_a_floor_joins_a_draft_of_its_width(run, tmp_path):
    file, text = tmp_path / "a.toml", "# mine\n" + run("examples", "first-climb").out
    file.write_text(text)
    assert [run("import", MASYU, "--into", file).code for _ in range(2)] == [0, 0]
    *_, first, second = towerweave.load(file).floors
    assert (first.clues, second.name) == (towerweave.load(MASYU).layer.clues, "masyu-b")
    assert set(text.splitlines()) <= set(file.read_text().splitlines())
    before = file.read_text()
    assert "4 wide, but the tower is 6 around" in run("import", "puzz.link/p?masyu/4/4/", "--into", file).err
    assert file.read_text() == before
    assert "the start at r3c1" in run("import", "https://puzz.link/p?icebarn/4/4/4gh090do/10/12").err
