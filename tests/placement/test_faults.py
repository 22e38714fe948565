"""Each way to be wrong has its own named fault, in whole answers and in half-filled ones."""

import json

import pytest

import towerweave
from tests.placement.helpers import answer, codes, puzzle
from towerweave.files.tables import Table
from towerweave.kinds import kind_of
from towerweave.solver.search import Search

OPEN = ". . . . / . . . . / . . . ."
RIGHT = "KH QH QS JH / KS KD KC JS / QD QC JD JC"


def partial_codes(board, grid):
    table = Table.from_data(answer(grid), "answer")
    return {fault.code for fault in kind_of(board).partial_faults(board, table, Search())}


@pytest.mark.parametrize(
    ("grid", "keys", "laid", "expected"),
    [
        (OPEN, {}, RIGHT, ""),
        (OPEN, {}, "KH QH QS JH / KS KD KC JS", "wrong-size"),
        (OPEN, {}, RIGHT.replace("JC", "JC JC"), "wrong-size"),
        (OPEN, {}, RIGHT.replace("JC", "."), "empty-cell"),
        (OPEN, {}, RIGHT.replace("JC", "J"), "empty-cell"),
        (OPEN, {}, RIGHT.replace("JC", "#"), "empty-cell"),
        (OPEN, {}, RIGHT.replace("JC", "2C"), "foreign-piece"),
        (OPEN, {}, RIGHT.replace("JC", "JD"), "overused-piece unplaced-piece"),
        ("Q . . . / . . . . / . . . .", {}, RIGHT, "broken-clue"),
        ("S . . . / . . . . / . . . .", {}, RIGHT, "broken-clue"),
        ("KS . . . / . . . . / . . . .", {}, RIGHT, "broken-clue"),
        (OPEN + " / # # # #", {}, RIGHT + " / # . # JC", "filled-hole"),
        (OPEN, {"melds": ["r2c1 r2c2 r2c3", "r1c1 r1c2 r1c4"]}, RIGHT, ""),
        (OPEN, {"melds": ["r2c2 r2c3 r2c4"]}, RIGHT, "bad-meld"),
        (OPEN, {"signs": {"r2": "3K", "r3": "2P"}}, RIGHT, ""),
        (OPEN, {"signs": {"r2": "1P"}}, RIGHT, "wrong-hand"),
        (OPEN, {"signs": {"c1": "3F"}}, RIGHT, "wrong-hand"),
        (OPEN, {}, "QH KH QS JH / KS KD KC JS / QD QC JD JC", "snake-order"),
        (OPEN, {}, "KH QH QS JS / KS KD KC JC / JH QC JD QD", "snake-broken"),
        (OPEN, {}, "KH QH KD JS / JH QS KC KS / QD QC JD JC", "snake-touches"),
        (OPEN, {}, "KH QH JH JS / KS QS KC KD / QD QC JD JC", "snake-touches"),
        (OPEN, {}, "KH QH QS JS / KS KD KC JH / QD QC JD JC", "snake-broken snake-touches"),
    ],
)
def test_heartbreaker(grid, keys, laid, expected):
    assert codes(puzzle("heartbreaker", grid, ranks="JQK", **keys), laid) == set(expected.split())


@pytest.mark.parametrize(
    ("laid", "expected"),
    [
        ("QH QS QD QD / QC QC QH QS", "snake-touches"),
        ("QH QD QD QS / QS QC QC QH", ""),
        ("QH QD QD QS / QH QC QC QS", "snake-order snake-queens"),
    ],
)
def test_two_snakes(laid, expected):
    found = codes(puzzle("heartbreaker", ".... / ....", ranks="Q", decks=2), laid)
    assert found >= set(expected.split()) and bool(found) == bool(expected)


@pytest.mark.parametrize(
    ("laid", "expected"),
    [
        ("1 3 C / 2 B 1 / 3 1 2", ""),
        ("1 3 B / 2 2 1 / 3 1 2", "repeated-number"),
        ("1 2 C / 2 B 1 / 3 1 2", "chariot"),
        ("1 C 2 / 2 B 1 / 3 1 B", ""),
        ("1 3 H / 2 B 1 / 3 1 2", "hermit"),
        ("1 3 B / 2 D 1 / 3 1 2", "death-place"),
        ("B 3 D / 2 B 1 / 3 1 2", ""),
        ("B 3 D / 2 1 3 / 3 2 B", "death-tie"),
        ("1 3 D / 2 1 3 / 3 2 1", ""),
        ("1 3 J / 2 B 1 / 3 1 2", "judgement-place"),
        ("1 B 3 / 2 J 1 / 3 1 2", "judgement-place"),
        ("3 1 2 / 2 J 1 / 1 2 3", "judgement-order"),
        ("S 1 2 / 1 2 3 / 2 3 1", "sun"),
        ("S B 2 / B 2 3 / 2 3 1", "sun"),
        ("S B 2 / H 2 3 / 2 3 1", ""),
    ],
)
def test_tarot(laid, expected):
    cards = [cell for cell in laid.split() if cell.isalpha()]
    assert codes(puzzle("tarot", ".../.../...", numbers=3, cards=cards), laid) == set(expected.split())


def test_tarot_cards_must_be_those_listed():
    board = puzzle("tarot", "../..", numbers=2, cards="B")
    assert codes(board, "1 2 / 2 1") == {"unplaced-piece"}
    assert codes(board, "B 2 / 2 B") == {"overused-piece"}
    assert codes(board, "B 2 / 3 H") == {"foreign-piece"}


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"rule": "apart", "letters": "A E"}, "not-apart"),
        ({"rule": "apart", "letters": "A F"}, ""),
        ({"rule": "no-consecutive"}, "consecutive"),
        ({"rule": "in", "letters": "A F", "cells": "r1"}, "misplaced-letter"),
        ({"rule": "not-in", "letters": "F", "cells": "corners"}, "misplaced-letter"),
    ],
)
def test_letters(rule, expected):
    board = puzzle("letters", "A . / . .", letters="C E F", rules=[rule])
    assert codes(board, "A E / C F") == set(expected.split())


def test_a_fault_has_a_place_and_says_why():
    board = puzzle("heartbreaker", "...." + "/...." * 2, ranks="QKA", melds=["r3c1 r3c2 r3c3"])
    (fault,) = towerweave.check(board, answer("AH KH QH QS / AS KS AD KD / QC KC AC QD")).faults
    assert (
        str(fault) == "r3c1: meld 1 (r3c1 r3c2 r3c3) holds Q♣ K♣ A♣: no set and no run; aces are low in a run"
    )


@pytest.mark.parametrize(
    ("laid", "expected"),
    [
        (OPEN, ""),
        (". QH . . / . D . . / . . J .", ""),
        (RIGHT, ""),
        (". JS . . / . . . JS / . . . .", "overused-piece"),
        (". . . . / Q . . . / . . . .", "broken-clue"),
        (". JH . . / . . . . / . . . .", "snake-order"),
        (". . . . / KS QD . . / . . . .", "bad-meld"),
        (". . . . / . . . . / JS JD JC .", "wrong-hand"),
        (". . . . / . . . . / . . . QH", "dead-end"),
    ],
)
def test_half_filled_heartbreaker(laid, expected):
    keys = {"melds": ["r2c1 r2c2 r2c3"], "signs": {"r3": "2P"}}
    board = puzzle("heartbreaker", "KH . . . / K . . . / . . . .", ranks="JQK", **keys)
    assert partial_codes(board, laid) == set(expected.split())


def test_a_tie_for_death_waits_for_the_cells_that_are_nearer():
    board = puzzle("tarot", ".../.../...", numbers=3, cards="DBBB")
    assert partial_codes(board, "B . D / . . . / . . B") == set()
    assert partial_codes(board, "B 1 D / . 2 1 / . . B") == {"death-tie"}


def test_check_partial_gives_nothing_away(run, tmp_path):
    (tmp_path / "half.json").write_text(json.dumps(answer("A . . / . . . / . . .")))
    done = run("check", "letters", "half.json", "--partial", "--json")
    (fault,) = json.loads(done.out)["faults"]
    assert (done.code, fault["code"], fault["place"]) == (1, "dead-end", "")
