"""The solver proves each step from the notes before it, with only the clues that the step names."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

import towerweave
from tests.placement.helpers import puzzle, solutions
from towerweave.drawing.shapes import Text
from towerweave.geometry.places import parse_place
from towerweave.kinds import kind_of
from towerweave.placement.constraints import Variables
from towerweave.placement.explain.notes import Notes
from towerweave.placement.explain.shared import stock_checks
from towerweave.placement.solve import Solver
from towerweave.solver.search import Search

KINDS = ["heartbreaker", "tarot", "letters"]
MADE = [
    ("heartbreaker", "--ranks", "JQKA"),
    ("heartbreaker", "--ranks", "QK", "--decks", 2),
    ("tarot", "--size", 4),
    ("tarot", "--size", 5),
    ("letters",),
    ("letters", "--rows", 2, "--columns", 5),
]


def assert_proven(board):
    found = towerweave.explain(board)
    assert found.status == "unique"
    known, laid = [], dict(Notes.at_first(board).laid)
    for step in found.to_json()["steps"]:
        named = replace(board, conditions=tuple(it for it in board.conditions if it.name in step["clues"]))
        layout = Variables(named, Search())
        kind_of(board).genre.constrain(named, layout)

        def literal(fact, layout=layout):
            shows = layout.shows(parse_place(fact["cell"]), fact["piece"])
            return shows if fact["holds"] else ~shows

        layout.model.require([literal(fact) for fact in known])
        layout.model.clause(*[~literal(fact) for fact in step["facts"]])
        assert step["facts"]
        assert Search().solver(layout.model).solve(Search()) is None, step
        assert (step["technique"] is None) == (step["level"] == 4)
        assert len(step["text"].split()) <= 70
        assert not re.search(r"r\d+c\d+|\{", step["text"])
        assert all(re.search(rf"\b{letter}\b", step["text"]) for letter in step["marks"])
        known += step["facts"]
        laid |= {parse_place(fact["cell"]): fact["piece"] for fact in step["facts"] if fact["holds"]}
    assert laid == found.answer.marks


@pytest.mark.parametrize("kind", KINDS)
def test_each_step_of_an_example_is_proven(kind):
    assert_proven(towerweave.load(kind))


@pytest.mark.parametrize("arguments", MADE)
def test_each_step_of_a_random_puzzle_is_proven(run, arguments):
    for seed in range(3):
        assert run("generate", *arguments, "-o", f"{seed}.toml", "--seed", seed).code == 0
        assert_proven(towerweave.load(f"{seed}.toml"))


@pytest.mark.parametrize(
    ("kind", "grid", "keys"),
    [
        (
            "letters",
            "...#/..../#...",
            {"letters": "AABCDEGGHK", "rules": [{"rule": "apart", "letters": "A C"}]},
        ),
        ("letters", ".../.../...", {"letters": "ABCDEFGHH", "rules": [{"rule": "no-consecutive"}]}),
        ("tarot", "..../.#../..../....", {"numbers": 4, "cards": "C D H J S"}),
        ("tarot", "...../...../.....", {"numbers": 4, "cards": "S S J C D"}),
        *(
            ("heartbreaker", "....../....../....../......", {"ranks": "9TJQKA", "signs": signs})
            for signs in (
                {"r1": "SF", "r2": "F", "c1": "4S", "c6": "4F"},
                {"r1": "FH", "r2": "S", "r3": "2P", "c2": "4SF"},
                {"r1": "4K", "r4": "3K", "c3": "N", "c4": "1P"},
            )
        ),
    ],
)
def test_no_check_crosses_out_a_piece_of_a_solution(kind, grid, keys):
    """On boards that the generator does not make, and on random notes that include one solution."""
    board, random = puzzle(kind, grid, **keys), Random(0)
    genre = kind_of(board).genre
    checks, narrowed = [*genre.checks(board), *stock_checks(board)], 0
    for seed in range(3):
        right = Solver(genre, Search()).any_solution(board, seed).marks
        for share in (0, 0.02, 0.05, 0.1, 0.2, 0.4) * 5:
            options = {
                place: frozenset([piece, *(each for each in board.pieces if random.random() < share)])
                for place, piece in right.items()
            }
            for check in checks:
                kept = finding.kept if (finding := check.find(options)) else {}
                assert all(right[place] in pieces for place, pieces in kept.items()), finding.why
                narrowed += any(not options[place] <= pieces for place, pieces in kept.items())
    assert narrowed > 100


@pytest.mark.parametrize("kind", KINDS)
def test_the_picture_and_the_diagram_show_the_letters(kind):
    steps = towerweave.explain(kind).steps
    for step in steps[:3]:
        shown = {shape.text for shape in step.draw(False).shapes if isinstance(shape, Text)}
        assert step.details["marks"]
        assert all(
            letter in shown and f"[{letter}]" in "".join(step.diagram()) for letter in step.details["marks"]
        )
    assert all(step.technique.picture().shapes for step in steps if step.technique)


def test_a_note_that_nothing_needs_is_not_told():
    rules = [{"rule": "not-in", "letters": "A", "cells": "c3"}, {"rule": "in", "letters": "A", "cells": "c1"}]
    board = puzzle(
        "letters", "...", letters="ABC", rules=[*rules, {"rule": "in", "letters": "B", "cells": "c2"}]
    )
    assert len({clue for step in towerweave.explain(board).steps for clue in step.details["clues"]}) == 2


def test_a_team_is_met_where_it_is(run, tmp_path):
    rows = [list(row) for row in solutions(towerweave.load("letters"))[0].grid]
    (tmp_path / "right.json").write_text(json.dumps({"grid": [rows[0], rows[1], [".", ".", "."]]}))
    (tmp_path / "wrong.json").write_text(json.dumps({"grid": [rows[1], ". . .", ". . ."]}))
    rest = towerweave.explain("letters", tmp_path / "right.json")
    assert {fact["cell"] for step in rest.steps for fact in step.details["facts"]} == {"r3c1", "r3c2", "r3c3"}
    assert rest.steps[0].why in " ".join(run("hints", "letters", "--from", "right.json").out.split())
    for command in ("hints", "explain"):
        done = run(command, "letters", "--from", "wrong.json")
        assert done.code == 1
        assert f"{rows[1][0]} does not belong in row 1, column 1" in done.out
