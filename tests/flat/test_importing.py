"""Penpa+ addresses, addresses from chats, and `import`."""

import base64
import json
import zlib

import pytest

import towerweave
from towerweave.files import limits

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
    address = penpa(
        {"symbol": {(0, 0): [2, "circle_L", 1], (0, 2): [8, "circle_L", 1], (1, 1): [1, "star", 1]}}
    )
    result = json.loads(run("solve", address, "--rule", "mashu", "--json").out)
    assert {"grid:r1c1", "grid:r1c3"} <= set(result["solutions"][0]["path"])
    assert result["warnings"] == ['left out, as Masyu has no use for it: the symbol "star" at r2c2']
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
