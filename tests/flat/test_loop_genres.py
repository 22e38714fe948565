"""The genres whose flat puzzles use a floor's rule for a loop, and Haisu."""

from functools import cache
from itertools import pairwise

import networkx as nx
import pytest

import towerweave
from towerweave.tower.flat.model import End, FlatAnswer

SITE = "https://puzz.link/p?"
QUARTERS = "94g1s0"  # the borders of a 4 by 4 grid's four quarters


def grid_of(query):
    return [" ".join(row) for row in towerweave.load(SITE + query).layer.clues]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("masyu/3/2/b5", ["o . *", ". o *"]),
        ("simpleloop/3/2/gg", ["# . .", ". . #"]),
        ("yajilin/3/2/21a9100.a31", ["1v . 16>", "# . 1<"]),
        ("yajilin/b/3/1/b10", [". . 0^"]),
        ("geradeweg/3/2/2g.0g-10", ["2 . ?", "# . 16"]),
        (f"country/4/4/{QUARTERS}3h4", ["3 . . .", ". . . .", ". . 4 .", ". . . ."]),
        (f"detour/4/4/{QUARTERS}g0", [". . 0 .", ". . . .", ". . . .", ". . . ."]),
    ],
)
def test_clues_are_read(query, rows):
    assert grid_of(query) == rows


def test_a_haisu_has_ends_regions_and_numbers():
    puzzle = towerweave.load(f"{SITE}haisu/4/4/1114{QUARTERS}j2")
    assert puzzle.ends == (End((0, 0)), End((3, 0)))
    assert (len(puzzle.layer.rule.regions), puzzle.layer.clued) == (4, {(1, 0): "2"})
    found = towerweave.solve(puzzle, limit=50).solutions
    assert found
    assert all(each.path.index((1, 0)) > 3 for each in found)


@cache
def all_loops():
    return [FlatAnswer((*cycle, cycle[0])) for cycle in nx.simple_cycles(nx.grid_2d_graph(4, 4))]


def lines(answer):
    return frozenset(map(frozenset, pairwise(answer.path)))


@pytest.mark.parametrize(
    "query",
    [
        "masyu/4/4/i",
        "masyu/4/4/30001",
        "simpleloop/4/4/o",
        "yajilin/4/4/21",
        "yajilin/4/4/e40",
        "geradeweg/4/4/2",
        "geradeweg/4/4/k.j1",
        f"country/4/4/{QUARTERS}3",
        f"detour/4/4/{QUARTERS}3",
    ],
)
def test_the_solver_finds_just_the_loops_that_the_checker_takes(query):
    puzzle = towerweave.load(SITE + query)
    right = {lines(each) for each in all_loops() if towerweave.check(puzzle, each).ok}
    assert 0 < len(right) < len(all_loops())
    assert set(map(lines, towerweave.solve(puzzle, limit=300).solutions)) == right


def test_the_full_variant_visits_every_cell():
    found = towerweave.solve(SITE + "masyu/f/4/4/", limit=300).solutions
    assert set(map(lines, found)) == {lines(each) for each in all_loops() if len(each.path) == 17}


@pytest.mark.parametrize("body", ["2", "5f", "-1"])
def test_a_yajilin_clue_that_is_cut_short_is_refused(body):
    with pytest.raises(towerweave.InputError, match="stops in the middle of a clue"):
        towerweave.load(f"{SITE}yajilin/3/3/{body}")
