"""The solver meets brute force in test_solving.py, which takes every rule that is registered."""

import pytest

from tests.tower.test_checking import climb, faults
from tests.tower.towers import layer

ROUND = "r3c1 r3c2 r3c3 r2c3 r1c3 r1c2 r1c1"


@pytest.mark.parametrize(
    ("grid", "path", "expected"),
    [
        ("* o * ./. . o ./* o * .", ROUND, []),
        (". . . ./. . . o/. . . .", ROUND, [("pearl-missed", "r2c4")]),
        (". . o ./. . . ./. . . .", ROUND, [("pearl-turn", "r1c3")]),
        (". * . ./. . . ./. . . .", ROUND, [("pearl-turn", "r1c2")]),
        (". . . ./o . . ./. . . .", "r3c1 r2c1 r1c1", [("pearl-beside", "r2c1")]),
        ("o . . ./. . . ./o . . .", "r3c1 r2c1 r1c1", []),
        (". . . ./. . . ./* . . .", "r3c1 r3c2 r2c2 r1c2 r1c1", [("pearl-beside", "r3c1")]),
    ],
)
def test_each_way_to_break_it(grid, path, expected):
    assert faults(climb(path), layer("masyu", grid)) == [(code, "f", place) for code, place in expected]


def test_a_generated_masyu_tower_solves_prints_and_exports(run, tmp_path):
    options = "--around", 6, "--high", 3, "--floors", "masyu", "--seed", 1
    assert run("generate", "tower", "-o", "m.toml", *options).code == 0
    assert {"o", "*"} & set(
        (tmp_path / "m.toml").read_text().split("[[floor]]")[1].split("[deck]")[0].split()
    )
    solved = run("solve", "m.toml", "--json")
    (tmp_path / "m.json").write_text(solved.out)
    assert solved.code == run("check", "m.toml", "m.json").code == 0
    assert run("print", "m.toml", "-o", "m.pdf").code == run("export", "m.toml", "-o", "parts").code == 0
    assert list((tmp_path / "parts").glob("*masyu*.stl"))
