from collections import Counter
from dataclasses import replace
from itertools import count, islice
from random import Random
from unittest.mock import patch

import pytest

import towerweave
from tests import oracle
from tests.tower.towers import FLOOR_RULES, all_solutions, layer, removable, tower, without
from towerweave.api import find_solutions
from towerweave.loading import parse_puzzle
from towerweave.solver.sat import SatSolver
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.kind import TowerKind
from towerweave.tower.model.assembly import pinned, pins_of
from towerweave.tower.model.facts import GOES, PATH, Fact
from towerweave.tower.model.layer import Pin
from towerweave.tower.model.rule import Rule
from towerweave.tower.rules.kaisu import _numbers_that_can_pass
from towerweave.tower.solve import joining, passage_list, space
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passage_list import ANYWHERE, LayerQuery, PassageList
from towerweave.tower.solve.space import TowerSpace, ways_alone


def solutions(puzzle, search):
    return TowerSpace.of(puzzle, search).answers(search)


def give_up(*_):
    raise OutOfWorkError
    yield


def assert_every_search_finds(puzzle, expected):
    """Counters, so that a solution listed twice fails too."""
    expected = Counter(expected)
    assert Counter(solutions(puzzle, Search().confirming())) == expected  # one model, by CP-SAT
    with patch.object(TowerSpace, "_joined", give_up):  # one model, by the SAT engine
        assert Counter(solutions(puzzle, Search())) == expected
    for work in (0.001, 0.005, 1):  # the lists alone; so little work leaves wildcards, and takes samples
        with (
            patch.object(space, "_USUAL_SIZE", 1e-9),
            patch.multiple(joining, _FIRST_TRY=work, _SLICE=work, _USUAL_LOOSENESS=0),
            patch.object(passage_list, "_MOST_WASTED", -1 if work == 0.005 else 1),  # exact fits, or patterns
        ):
            assert Counter(solutions(puzzle, Search())) == expected


@pytest.mark.parametrize("seed", range(8))
def test_every_search_agrees_with_the_oracle_on_mixed_towers(seed):
    puzzle = parse_puzzle(oracle.random_tower(100 + seed, most=25), "test.toml")
    assert_every_search_finds(puzzle, all_solutions(puzzle))


class Avoiding(Rule):
    """Its option is no dataclass field."""

    def __init__(self, column):
        self.column = column

    def constrain(self, layer, net):
        net.model.clause(~net.used[0, self.column])


def test_rules_that_differ_in_an_undeclared_option_share_nothing():
    puzzle, search = tower(layer(grid=". . # #", rotation=0, flipped=False), deck=STRAIGHT_IN), Search()
    towers = [puzzle.with_layers(replace(puzzle.floors[0], rule=Avoiding(column))) for column in (1, 0, 1)]
    assert [bool(list(solutions(each, search))) for each in towers] == [True, False, True]
    assert Avoiding(0) == Avoiding(0) != Avoiding(1)
    with pytest.raises(AttributeError):
        Avoiding(0).column = 1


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
    assert set(islice(solutions(puzzle, Search().confirming()), 10)) <= expected


def test_of_two_words_of_one_length_neither_is_used_twice():
    floor = layer("meandering-words", ". . . . . ./. # # # # #", words=["AB", "CD"], flipped=False)
    puzzle = tower(floor, garden=layer(grid=". # # # # #"), deck=layer("slitherlink", ". . . . . ."))
    found = list(islice(solutions(puzzle, Search()), 200))
    assert {words for each in found for _, words in each.words} == {("AB", "CD"), ("CD", "AB")}


def test_cells_that_the_path_misses_make_no_ring_of_dead_ends():
    floor = layer(grid=". # # # # #")
    for grid, is_solved in ((". # # # # #/. # # # # #", True), (". # . . # #/. # . . # #", False)):
        puzzle = tower(floor, garden=layer("remaze", grid), deck=layer("slitherlink", ". . . . . ."))
        assert bool(next(solutions(puzzle, Search()), None)) == is_solved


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
    listed = set(solutions(puzzle, Search()))
    assert len(listed) > 1
    with patch.object(TowerSpace, "_joined", give_up):
        assert listed == set(solutions(puzzle, Search()))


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
    fresh = towerweave.solve(loose, workers=1)
    towerweave.solve(puzzle)
    assert fresh.status == "multiple"
    assert towerweave.solve(loose, workers=2).solutions == fresh.solutions


def test_edits_keep_the_other_layers_lists_and_change_no_verdict():
    puzzle, search, random = towerweave.load("three-floors"), Search(), Random(1)
    assert find_solutions(puzzle, 2, search).status == "unique"
    lists = search.memory[TowerSpace]._lists
    for _ in range(5):
        before, edited = set(lists.values()), without(puzzle, [random.choice(removable(puzzle))])
        if random.random() < 0.3:
            edited = puzzle.with_layers(puzzle.deck.with_clues({(1, random.randrange(4)): "2"}))
        assert set(solutions(edited, search)) == set(solutions(edited, Search()))
        assert len(set(lists.values()) - before) <= 1
    assert len(lists) <= len(puzzle.layers) + space._SPARE_LISTS


@pytest.mark.parametrize("solves", [0, 1, 5, 30, 60])
def test_a_search_stopped_at_any_point_leaves_no_false_memory(solves, monkeypatch):
    puzzle, search = towerweave.load("three-floors"), Search(workers=1)
    real, runs = SatSolver.solve, count()

    def stop_in_time(*arguments):
        if next(runs) == solves:
            search.cancel()
        return real(*arguments)

    monkeypatch.setattr(SatSolver, "solve", stop_in_time)
    assert find_solutions(puzzle, 2, search).status == "unknown"
    assert find_solutions(puzzle, 2, Search(memory=search.memory)).status == "unique"


def test_a_wrong_or_repeated_answer_from_the_solver_never_reaches_the_user(monkeypatch):
    (right,) = towerweave.solve("tiny").solutions
    for answers in ([replace(right, path=right.path[1:])], [right, right]):
        monkeypatch.setattr(TowerKind, "solutions", lambda *_, answers=answers: iter(answers))
        with pytest.raises(RuntimeError, match="the solver"):
            towerweave.solve("tiny")


@pytest.mark.parametrize(
    ("floor", "holds", "is_reversible"),
    [
        (layer("silo", ". . . ./. L . ./. . . ."), (), True),
        (layer("masyu", ". . . ./. o . ./. . . ."), (), True),
        (layer("elbschiffer", ". . . ./. x . ./. . . ."), (), False),
        (layer("silo", ". . . ./. L . ./. . . ."), (Fact("silo", GOES, True, ((0, 0), (0, 1))),), False),
    ],
)
def test_lines_are_found_once_for_all_their_directions_only_if_nothing_reads_those(
    floor, holds, is_reversible
):
    query, search = LayerQuery(tower(floor).floors[0], True, holds), Search()
    quick = PassageList(query, search)
    with patch.object(LayerNet, "is_reversible", lambda _: False):
        plain = PassageList(query, search)
    assert quick.fill(ANYWHERE, 100, search)
    assert plain.fill(ANYWHERE, 100, search)
    assert Counter(map(visits_of, quick.passages)) == Counter(map(visits_of, plain.passages))
    assert (quick.found < plain.found) == is_reversible


def visits_of(passage):
    return passage.flipped, passage.through, frozenset((*passage.below, *passage.above)), *passage[5:]


def test_a_list_s_part_that_breaks_a_fact_adds_to_the_whole_and_proves_nothing_of_the_rest():
    floor, search = tower(layer("elbschiffer", ". x . ./. . + .")).floors[0], Search()
    fact = Fact(floor.name, PATH, True, ((0, 0), (0, 1)))
    whole, apart = (PassageList(LayerQuery(floor, True, (), each), search) for each in (None, (fact,)))
    whole.fill(ANYWHERE, 100, search, most=5)
    part = whole.breaking([fact])
    assert part.fill(ANYWHERE, 100, search)
    assert apart.fill(ANYWHERE, 100, search)
    assert Counter(part.passages) == Counter(apart.passages)
    assert set(part.passages) <= set(whole.passages)
    assert not whole.is_filled(ANYWHERE)
    assert whole.fill(ANYWHERE, 100, search)
    assert sorted(whole.passages) == ways_alone(floor, True, 10_000, search, 100)
