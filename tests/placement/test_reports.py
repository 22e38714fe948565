"""`verify`."""

from pathlib import Path

import pytest

import towerweave
from tests.placement import oracle
from tests.placement.helpers import answer, puzzle, solutions
from towerweave import assets
from towerweave.drawing import palette
from towerweave.drawing.shapes import Line, Role, Text
from towerweave.geometry.places import parse_place
from towerweave.kinds import kind_of
from towerweave.loading import load_answers
from towerweave.placement import verify
from towerweave.placement.solve import Solver
from towerweave.solver.search import Search, SearchStoppedError

KINDS = ["heartbreaker", "tarot", "letters"]
RULES = [
    {"rule": "apart", "letters": "A E"},
    {"rule": "in", "letters": "B", "cells": "corners"},
    {"rule": "no-consecutive"},
]


def template(kind):
    return towerweave.load(Path(assets.__file__).parent / "templates" / f"{kind}.toml")


def diagnosis(board, intended=None, search=None):
    return kind_of(board).verify(board, intended, search or Search(workers=1))


@pytest.mark.parametrize("kind", KINDS)
def test_examples_and_templates_are_unique(kind):
    for board in (towerweave.load(kind), template(kind)):
        result = towerweave.solve(board)
        assert (result.status, result.warnings) == ("unique", ())


def test_arrangements_after_each_rule_agree_with_brute_force():
    board = puzzle("letters", "A../...", letters="BCEGK", rules=RULES)
    grids = [dict(zip(board.cells, ("A", *order), strict=True)) for order in oracle.arrangements("BCEGK")]
    expected = [
        sum(all(oracle.letter_rule_holds(rule, laid, 2, 3) for rule in RULES[:end]) for laid in grids)
        for end in (1, 2, 3)
    ]
    counts = diagnosis(board).remarks.details["arrangements"]
    assert (counts["start"], [each["count"] for each in counts["after"]]) == (120, expected)


def test_a_count_past_the_cap_is_not_given_as_exact(monkeypatch):
    monkeypatch.setattr(verify, "ARRANGEMENTS_CAP", 47)
    remarks = diagnosis(puzzle("letters", "A../...", letters="BCEGK", rules=RULES)).remarks
    assert [each["count"] for each in remarks.details["arrangements"]["after"]][:2] == [None, 30]
    assert "over 47" in remarks.sections[-1].lines[1]


def test_spare_clues_are_those_that_can_go():
    board = template("tarot")
    board = board.marked({(1, 0): solutions(board)[0].marks[1, 0]})
    report = diagnosis(board)
    spare = [
        clue.name
        for clue in board.clues
        if towerweave.solve(board.keeping(set(board.clues) - {clue})).status == "unique"
    ]
    assert (report.status, report.remarks.details["spare"]) == ("unique", spare)
    assert 0 < len(spare) < len(board.clues)


def test_a_loose_puzzle_gets_its_doubts_and_a_cure():
    board = template("heartbreaker")
    intended = solutions(board)[0]
    board = board.keeping(board.clues[:-1])
    everything, report = solutions(board), diagnosis(board, intended)
    details = report.remarks.details
    assert (report.status, details["solution_count"]) == ("multiple", len(everything))
    doubts = {place for each in everything for place in each.differs_from(intended)}
    assert set(map(parse_place, details["loose_cells"])) == doubts
    assert solutions(
        board.marked({parse_place(at): card for at, card in details["suggested_givens"].items()})
    ) == [intended]


def test_a_conflict_names_only_the_clues_at_fault():
    rules = [*RULES[:2], {"rule": "in", "letters": "B", "cells": "c2"}]
    report = diagnosis(puzzle("letters", "A../...", letters="BCEGK", rules=rules))
    assert report.status == "none"
    assert report.remarks.details["conflict"] == ["rule 2 (B is in a corner)", "rule 3 (B is in column 2)"]


def test_a_wrong_intended_answer_is_faulted():
    board = towerweave.load("letters")
    (intended,) = load_answers(board, answer("A B C / D E F / G H I"))
    report = diagnosis(board, intended)
    assert report.status == "unique"
    assert "consecutive" in {fault["code"] for fault in report.remarks.details["intended"]["faults"]}


def test_a_stopped_search_claims_nothing():
    board, search = towerweave.load("tarot"), Search()
    search.cancel()
    assert diagnosis(board, search=search).status == "unknown"
    assert towerweave.solve(board, time_limit=0).status == "unknown"
    with pytest.raises(SearchStoppedError):
        kind_of(board).hints(board, solutions(board)[0], search)


def test_the_allowance_of_dead_ends_limits_what_counts_as_forced():
    board = towerweave.load("heartbreaker")
    solver, marks = Solver(kind_of(board).genre, Search()), solutions(board)[0].marks
    assert [solver.forces(board, marks, dead_ends) for dead_ends in (1, 10_000)] == [False, True]


def test_verify_says_the_counts_and_their_cap(run):
    done = run("verify", "letters")
    assert done.code == 0
    assert "counted up to 50,000" in done.out
    assert "1,512  rule 1" in done.out


def test_the_picture_rings_the_givens_to_add_and_explains_its_marks():
    board = puzzle("letters", "A./..", letters="BDF")
    diagnosis = kind_of(board).verify(board, None, Search())
    shapes = diagnosis.picture.shapes
    rings = [s for s in shapes if isinstance(s, Line) and (s.role, s.colour) == (Role.ANSWER, palette.INK)]
    words = " ".join(shape.text for shape in shapes if isinstance(shape, Text))
    assert len(rings) == len(diagnosis.remarks.details["suggested_givens"]) == 2
    assert all(each in words for each in ("One solution", "in doubt", "Give this"))
