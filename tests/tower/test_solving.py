from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from unittest.mock import patch

import pytest

import towerweave
from tests import oracle
from tests.tower.towers import FLOOR_RULES, all_solutions, layer, tower
from towerweave.api import find_solutions
from towerweave.loading import parse_puzzle
from towerweave.solver import cp_sat as engine
from towerweave.solver.search import Search
from towerweave.tower import solve as solving
from towerweave.tower.advice.asking import removable, without
from towerweave.tower.assembly import pinned, pins_of
from towerweave.tower.layer import Pin
from towerweave.tower.rules.kaisu import _numbers_that_can_pass
from towerweave.tower.solve import catalogue, solutions
from towerweave.tower.solve.listing import Listing, listed_answers
from towerweave.tower.solve.stacking import TooLooseError
from towerweave.tower.solve.whole import WholeTower


def assert_every_search_finds(puzzle, expected):
    """Counters, so that a solution listed twice fails too."""
    expected = Counter(expected)
    assert Counter(solutions(puzzle, Search())) == expected
    assert Counter(WholeTower(puzzle, Search()).answers()) == expected
    assert Counter(solutions(puzzle, Search(), last=puzzle.floors[0].name)) == expected
    for most in (2, 8, 30):  # such low caps turn layers into wildcards
        catalogue.forget()
        with suppress(TooLooseError):
            assert Counter(listed_answers(puzzle, Search(), most)) == expected
    with patch.object(solving, "Listing", partial(Listing, most=1)):  # so that it samples first
        assert Counter(solutions(puzzle, Search())) == expected


@pytest.mark.parametrize("rule", FLOOR_RULES)
def test_every_search_agrees_with_the_oracle(rule):
    puzzle = parse_puzzle(oracle.random_tower(0, rule), "test.toml")
    assert_every_search_finds(puzzle, all_solutions(puzzle))


STRAIGHT_IN = layer("slitherlink", "1 0 0 1", rotation=0)
ONE_DOOR = layer(grid=". # # #")


@pytest.mark.parametrize(
    "floor",
    [
        pytest.param(layer("kaisu", "o . . ./o o . o", regions="a b b a/a c c a"), id="region over the seam"),
        pytest.param(layer("kaisu", "o . . ./. . . .", regions="z a a a/a a a a"), id="one-cell region"),
        pytest.param(layer("kaisu", "o # o ./o . . .", regions="a a a b/a b b b"), id="uneven colours"),
        pytest.param(layer("icebarn", ". ~ . #/. ~ . #/# . . #"), id="room to cross"),
        pytest.param(layer("icebarn", "~ . . ./. . . ~", visit_all=True), id="filled ice"),
        pytest.param(layer("silo", "S . . ./. . . ."), id="S and Z"),
        pytest.param(layer("silo", "L . . ./. . . ."), id="L and J"),
        pytest.param(layer("meandering-words", "M . . ./. . . .", words=["OWE"]), id="M read as W"),
    ],
)
def test_awkward_floors_agree_with_brute_force(floor):
    puzzle = tower(floor, garden=ONE_DOOR, deck=layer("slitherlink", "1 . 0 1"))
    expected = all_solutions(puzzle)
    assert expected
    assert set(solutions(puzzle, Search())) == expected
    assert set(islice(WholeTower(puzzle, Search()).answers(), 10)) <= expected


def test_a_word_listed_twice_is_used_twice_and_makes_no_twin_solutions():
    floor = layer("meandering-words", ". . . . . ./. # # # # #", words=["AB", "AB"], flipped=False)
    puzzle = tower(
        floor, garden=layer(grid=". # # # # #"), deck=layer("slitherlink", "0 0 . . . .", rotation=0)
    )
    expected = all_solutions(puzzle)
    assert expected
    assert_every_search_finds(puzzle, expected)


def test_irregular_rings_agree_with_brute_force():
    puzzle = tower(
        layer(grid=". . # .", flipped=False),
        garden=layer("remaze", ". . . x/o . # # # # # .", shapes="a a . ./b b . . . . . ."),
        deck=layer("slitherlink", ". . 0 ./2 . 0 .", shapes=". . . ./a a . ."),
    )
    expected = all_solutions(puzzle)
    assert expected
    assert set(solutions(puzzle, Search())) == expected


def test_a_loose_ring_round_a_floor_is_no_solution():
    # The top row could close on itself, and the arrow be passed by that ring alone.
    floor = layer("icebarn", "~ ~ ~ ~>/. . . .")
    assert towerweave.solve(tower(floor, garden=ONE_DOOR, deck=STRAIGHT_IN)).status == "none"


def test_two_local_routings_are_both_found():
    floor = layer(grid=". . # #/. . # #", rotation=0, flipped=False)
    result = towerweave.solve(tower(floor, garden=ONE_DOOR, deck=STRAIGHT_IN), limit=5)
    assert (result.status, len(result.solutions), result.complete) == ("multiple", 2, True)
    assert result.solutions[0].assembly == result.solutions[1].assembly


@pytest.mark.parametrize("circles", range(1, 11))
@pytest.mark.parametrize("others", range(5))
def test_no_visit_that_could_pass_circles_is_ruled_out(circles, others):
    subsets = ([n for n in range(1, circles + 1) if bits >> (n - 1) & 1] for bits in range(1, 2**circles))
    possible = {n for s in subsets if sum(s) == circles and max(s) - len(s) <= others for n in s}
    assert _numbers_that_can_pass(circles, others) == sorted(possible)


def test_both_searches_agree_on_a_real_tower_with_clues_taken_away():
    whole = towerweave.load("three-floors")
    puzzle = without(whole, [clue for clue in removable(whole) if clue.layer == "deck"][:4])
    listed = set(listed_answers(puzzle, Search()))
    assert len(listed) > 1
    assert listed == set(WholeTower(puzzle, Search()).answers())


def test_pins_keep_or_lose_the_solution():
    puzzle = towerweave.load("three-floors")
    (answer,) = towerweave.solve(puzzle).solutions
    pins = pins_of(answer.assembly)
    assert towerweave.solve(pinned(puzzle, pins)).solutions == (answer,)
    turned = Pin(rotation=(pins["deck"].rotation + 1) % puzzle.around)
    assert towerweave.solve(pinned(puzzle, {"deck": turned})).status == "none"


def test_the_first_solution_depends_on_neither_workers_nor_earlier_solves():
    puzzle = towerweave.load("three-floors")
    loose = without(puzzle, [clue for clue in removable(puzzle) if clue.layer == "deck"][:6])
    catalogue.forget()
    fresh = towerweave.solve(loose, workers=1)
    catalogue.forget()
    towerweave.solve(puzzle)
    assert fresh.status == "multiple"
    assert towerweave.solve(loose, workers=2).solutions == fresh.solutions


def test_an_edit_to_one_layer_lists_only_that_layer_again(monkeypatch):
    floors = layer("silo", "L . . ./. . . ."), layer("elbschiffer", "x . . +/. + . .")
    puzzle = tower(*floors, deck=layer("slitherlink", "1 0 0 1"))
    towerweave.solve(puzzle)
    runs = []
    real = engine.run
    monkeypatch.setattr(engine, "run", lambda *arguments: runs.append(1) or real(*arguments))
    towerweave.solve(replace(puzzle, title="renamed"))
    assert not runs
    edited = puzzle.with_layers(puzzle.floors[0].with_clues({(0, 1): "L"}))
    cached = towerweave.solve(edited, limit=1000)
    assert len(runs) == 1
    catalogue.forget()
    assert towerweave.solve(edited, limit=1000) == cached


@pytest.mark.parametrize("solves", range(5))
def test_a_search_stopped_at_any_point_leaves_no_false_memory(solves, monkeypatch):
    puzzle, search = towerweave.load("three-floors"), Search(workers=1)
    catalogue.forget()
    real, runs = engine.run, iter(range(99))

    def stop_after_one_solution(model, parameters, should_stop, wants_more):
        if next(runs) < solves:
            return real(model, parameters, should_stop, wants_more)
        search.cancel()
        return real(model, parameters, should_stop, lambda values: False)

    with monkeypatch.context() as context:
        context.setattr(engine, "run", stop_after_one_solution)
        assert find_solutions(puzzle, 2, search).status == "unknown"
    assert towerweave.solve(puzzle).status == "unique"


def test_samples_find_solutions_of_a_loose_tower():
    puzzle = tower(layer(grid=". . . ./. . . ."), layer("kaisu", "o . . ./. . . .", regions="aabb/aabb"))
    listing = Listing(puzzle, Search(), most=3)
    for attempt in range(2):
        answers = list(islice(listing.some_answers(attempt), 5))
        assert answers
        assert all(towerweave.check(puzzle, answer) for answer in answers)


def test_a_wrong_or_repeated_answer_from_the_solver_never_reaches_the_user(monkeypatch):
    (right,) = towerweave.solve("tiny").solutions
    for answers in ([replace(right, path=right.path[1:])], [right, right]):
        monkeypatch.setattr(solving, "solutions", lambda *_, answers=answers: iter(answers))
        with pytest.raises(RuntimeError, match="the solver"):
            towerweave.solve("tiny")
