import json
import math
from dataclasses import replace

import pytest

import towerweave
from tests.weave.making import TIME_WEAVE, brute_force, checkerboard, key, planted, repaired, with_fact
from towerweave.solver.search import Search
from towerweave.weave.model import Meeting
from towerweave.weave.solve import covering, sample, solutions


def assert_agrees_with_brute_force(weave):
    count, expected = brute_force(weave)
    found = sample(weave, Search(), most=10**6)
    assert found.complete
    assert {key(layout) for layout in found.layouts} == expected
    assert covering.covering_orders(weave, Search()) == count
    result = towerweave.solve(weave, limit=4)
    assert len(result.solutions) == min(4, len(expected))
    assert {key(layout) for layout in result.solutions} <= expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [(1, 1), (1, 3), (5, 1), (2, 2), (2, 4), (3, 3), (4, 4), (5, 3)])
def test_agrees_with_brute_force(size, seed):
    weave, _ = planted(*size, seed, over=checkerboard if seed % 2 else None, ats=0.5)
    assert_agrees_with_brute_force(weave)
    assert_agrees_with_brute_force(repaired(weave, seed))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [(1, 1), (1, 3), (2, 2), (2, 4), (3, 3)])
def test_reversible_agrees_with_brute_force(size, seed):
    weave, _ = planted(*size, seed, over=checkerboard if seed % 2 else None, reversible=True, ats=0.5)
    assert_agrees_with_brute_force(weave)
    assert_agrees_with_brute_force(repaired(weave, seed))


@pytest.mark.parametrize("seed", range(12))
def test_an_at_may_be_shared_or_lie_off_its_line(seed):
    weave, _ = planted(4, 4, seed, over=checkerboard)
    shared = list(weave.ids)[seed]
    first, second, *others = weave.meetings
    meetings = (Meeting(first.people, shared), Meeting(second.people, shared if seed % 2 else ""), *others)
    assert_agrees_with_brute_force(replace(weave, meetings=meetings))


def test_a_closed_loop_does_not_count_as_passing_a_fact():
    weave, _ = planted(3, 3, 0, over=lambda r, c: True, tiles="/")
    # Only the loop round the corner passes r3c3, and one of the three rows must lie there.
    ats = ["f0-2", "f1-2", "f2-2"]
    meetings = tuple(Meeting(each.people, at) for each, at in zip(weave.meetings, ats, strict=True))
    assert_agrees_with_brute_force(replace(weave, meetings=meetings))


def test_strips_that_are_just_alike_give_solutions_apart():
    weave, _ = planted(2, 2, 0, over=lambda r, c: True, tiles="+", reversible=True)
    assert len(list(solutions(weave, Search()))) == 2 * 2 * 2**4


def test_time_weave(run):
    done = run("solve", "time-weave", "--json")
    result = json.loads(done.out)
    assert (done.code, result["status"], result["covering_orders"]) == (0, "unique", 12)
    assert result["solutions"] == [TIME_WEAVE]


def test_the_report_for_people(run):
    done = run("solve", "time-weave")
    for line in (
        "gan, gum, del, tel, man",
        "Marie Curie meets Pierre Curie",
        "gan |+ 2004 f| =\\ 1800 i=",
        "the weave holds together",
        "strips: 14,400",
        "every false fact: 12",
        "every pair: 1\n",
    ):
        assert line in done.out
    assert '"Voyager 1 is launched" (1977) in cell 5 of row man' in done.err


def test_a_loose_board_is_counted_by_classes():
    weave, _ = planted(10, 10, 1, over=checkerboard, ats=1)
    result = towerweave.solve(weave)
    assert result.solutions
    assert result.details["covering_orders"] == 2 * math.factorial(5) ** 4


def test_too_many_patterns_are_not_counted(monkeypatch):
    weave, _ = planted(4, 4, 0, over=lambda r, c: r == c)
    assert covering.covering_orders(weave, Search()) == 24
    monkeypatch.setattr(covering, "_MOST_PATTERNS", 23)
    assert covering.covering_orders(weave, Search()) is None


def test_a_stopped_search_claims_nothing():
    result = towerweave.solve("time-weave", time_limit=0)
    assert (result.status, result.details["covering_orders"]) == ("unknown", None)


def test_one_wrong_truth_among_alike_strips_leaves_no_order():
    weave, _ = planted(12, 12, 0, over=checkerboard)
    result = towerweave.solve(with_fact(weave, "r0", 0, truth=False), time_limit=30)
    assert (result.status, result.details["covering_orders"]) == ("none", 0)
