"""Rules from outside: `rule = "own"`, and plug-ins. The examples are those of docs/adding-a-rule.md."""

import json
import os
import re

import pytest

import towerweave
from tests.app.bundled import ROOT
from towerweave.loading import parse_puzzle
from towerweave.rules import check_rule
from towerweave.tower.files.write import tower_text
from towerweave.tower.rules import RULES

PAGE = (ROOT / "docs" / "adding-a-rule.md").read_text("utf-8")
PLUGIN = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
OWN_TOWER = f"""kind = "tower"
[garden]
rule = "plain"
entrance = 1
grid = ". # # #"
[deck]
rule = "slitherlink"
rotation = 0
grid = "0 1 1 0"
{re.search(r"```toml(.*?)```", PAGE, re.DOTALL)[1]}"""


def corners(old="", new=""):
    assert old in PLUGIN
    names = {"__name__": __name__}
    exec(PLUGIN.replace(old, new), names)
    return names["Corners"]


def install(folder, name, source):
    """As pip would leave a package with an entry point."""
    (info := folder / f"{name}-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[towerweave.rules]\n{name} = {name}\n")
    (folder / f"{name}.py").write_text(source)
    return os.environ | {"PYTHONPATH": str(folder)}


def test_a_floor_of_one_s_own_is_taken_on_trust_and_says_so(run, tmp_path):
    (tmp_path / "own.toml").write_text(f"{OWN_TOWER}one_way = true", "utf-8")
    result = json.loads(run("solve", "own.toml", "--json").out)
    assert result["status"] == "unique"
    assert result["solutions"][0]["path"][1:5] == [
        f"castle-wall:{cell}" for cell in ("r2c1", "r2c2", "r1c2", "r1c3")
    ]
    for command in "solve", "verify", "explain", "forced":
        assert "on trust" in " ".join(json.loads(run(command, "own.toml", "--json").out)["warnings"])
    tower = towerweave.load(tmp_path / "own.toml")
    assert (parse_puzzle(tower_text(tower), ""), tower.intent) == (tower, ())
    assert run("scramble", "own.toml", "-o", "mixed.toml").code == 0
    assert run("kit", "mixed.toml", "-o", "kit").code == 0
    assert "turns on every star" in (tmp_path / "kit/players/play.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("> ^ . .", "> . . .", "r2c2: the path comes here, and does not go on"),
        ("wording =", "# ", "needs its wording"),
        ("2x", "123456789", "up to 8"),
    ],
)
def test_a_floor_of_one_s_own_must_be_whole(old, new, cause):
    with pytest.raises(towerweave.InputError, match=cause):
        parse_puzzle(OWN_TOWER.replace(old, new), "own.toml")


def test_an_installed_plug_in_goes_through_the_commands_beside_a_broken_one(spawn, tmp_path):
    install(tmp_path / "site", "broken", "raise OSError('no disk')")
    variables = install(tmp_path / "site", "corners", PLUGIN)
    for command in (
        "generate tower -o a.toml --around 6 --high 2 --floors corners --seed 1",
        "solve a.toml --confirm",
        "kit a.toml -o kit",
    ):
        done = spawn(*command.split(), env=variables)
        assert (done.code, 'the plug-in "broken"' in done.err) == (0, True), done.err
    assert "goes straight through every I" in (tmp_path / "kit/players/play.html").read_text("utf-8")

    (tmp_path / "corners.py").write_text(PLUGIN)  # beside the puzzle, and not run unless it is named
    assert 'unknown rule "corners"' in spawn("solve", "a.toml").err
    assert "The path obeys the" in spawn("explain", "a.toml", "--rules", "corners.py").out
    (tmp_path / "corners.py").write_text(PLUGIN.replace("model = net.model", "model = net.nothing"))
    done = spawn("solve", "a.toml", "--rules", "corners.py")
    assert (done.code, "the plug-in corners.py failed at line" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def (", "SyntaxError"),
        ("x = 1", "has no rule"),
        (PLUGIN.replace('"corners"', '"masyu"'), "already a rule"),
    ],
    ids=["syntax", "empty", "taken"],
)
def test_a_bad_file_of_rules_is_named(run, tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    done = run("solve", "tiny", "--rules", "mine.py")
    assert (done.code, "mine.py" in done.err, cause in done.err) == (2, True, True)


@pytest.mark.parametrize(
    "name", [name for name, rule in RULES.items() if "floor" in rule.layers and not rule.has_words]
)
def test_each_rule_passes_the_authors_check(name):
    check_rule(RULES[name], tries=8)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("model.clause(net.used[cell])", "pass", "constrain allows"),
        ("model.clause(net.used[cell])", 'model.clause(net.goes(cell, "^"))', "constrain forbids"),
        ("clue=clue, ", "", "must stand under net.because"),
        ("T I T", "I I T", "the sample breaks"),
    ],
)
def test_the_authors_check_finds_a_mismatch(old, new, cause):
    with pytest.raises(AssertionError, match=cause):
        check_rule(corners(old, new))


def test_the_example_passes_the_authors_check():
    check_rule(corners(), tries=20)


@pytest.mark.parametrize(("key", "count"), [("", 2), ("one_way = true", 1)])
def test_an_own_path_is_walked_either_way_unless_it_is_one_way(key, count):
    """Upside down, this floor's path has the same shape, and is walked backwards."""
    grid = ". # # #\\n. . # #\\n# . # #"
    own = f'rule = "own"\nwording = "Climb."\npath = "^ . . .\\n^ < . .\\n. ^ . ."\n{key}'
    head = OWN_TOWER[: OWN_TOWER.index("[[floor]]")].replace("rotation = 0\n", "")
    tower = parse_puzzle(f'{head}[[floor]]\ngrid = "{grid}"\n{own}', "")
    assert len(towerweave.solve(tower, limit=9).solutions) == count
