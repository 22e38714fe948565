"""Files as people type them, and what is said of those that cannot be read."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import towerweave
from tests.placement.helpers import puzzle, refusal
from towerweave.kinds import kind_of
from towerweave.loading import load_answers, parse_puzzle

GRID = "TH Q . . / S . . ."
CLEAN = {"ranks": "T Q", "melds": [["r1c2", "r1c3", "r1c4"]], "signs": {"r1": "3K"}}
RULES = [{"rule": "no-consecutive"}, {"rule": "not-in", "letters": "B C", "cells": "r1 corners"}]


@pytest.mark.parametrize(
    ("grid", "keys"),
    [
        ("10h q . . / s . . .", {}),
        ("10♥,Q,.,. / ♠;.;.;.", {}),
        ("  ♥T\tQ\t.\t. / / ♠️\u00a0. . .", {}),
        ("TH Q . . / S...", {}),
        (GRID, {"ranks": "q, 10"}),
        (GRID, {"ranks": "10Q"}),
        (GRID, {"ranks": [10, "Q"]}),
        (GRID, {"melds": ["R1C2, r1c3 r1c4"]}),
        (GRID, {"signs": {"R1": "3k"}}),
        (GRID, {"signs": {"r1": "Three of a kind"}}),
    ],
)
def test_ways_to_type_a_heartbreaker(grid, keys):
    assert puzzle("heartbreaker", grid, **CLEAN | keys) == puzzle("heartbreaker", GRID, **CLEAN)


def test_a_card_alone_in_its_row_is_one_cell():
    assert puzzle("heartbreaker", "QH / QS / . / .", ranks="Q").grid == (("QH",), ("QS",), (".",), (".",))


@pytest.mark.parametrize(
    ("grid", "cards"),
    [("1s./..2", "bbj"), ("１ Ｓ . / . . ２", "B, B, J"), ("1 Sun . / . . 2", ["Judgment", "blank", "B"])],
)
def test_ways_to_type_a_tarot(grid, cards):
    clean = puzzle("tarot", "1 S . / . . 2", numbers=3, cards=["B", "B", "J"])
    assert puzzle("tarot", grid, numbers=3, cards=cards) == clean


def test_tarot_numbers_of_two_digits():
    assert puzzle("tarot", "12 / 1", numbers=12).grid == (("12",), ("1",))


def test_ways_to_type_a_letter_grid():
    rules = [
        {"Rule": "No Consecutive"},
        {"rule": "NOT_IN", "letters": ["b", "c"], "cells": ["R1", "Corners"]},
    ]
    assert puzzle("letters", "a./..", letters="dcb", rules=rules) == puzzle(
        "letters", "A . / . .", letters="B C D", rules=RULES
    )


@pytest.mark.parametrize(
    ("grid", "keys", "message"),
    [
        ("TH Q . . / S . X .", {}, 'test.toml:4: r2c3: unknown mark "X"; did you mean a card'),
        ("TH Q . . / S . 9 .", {}, "r2c3: the deck has no 9"),
        ("TH Q . . / S . TH .", {}, "r2c3: TH is given again"),
        ("TH Q . . / S . # .", {}, "7 cells, holes aside, for 8 cards"),
        ("# #", {}, "only holes"),
        (GRID, {"ranks": "T J"}, "must include Q"),
        (GRID, {"ranks": "Q Q"}, "listed twice"),
        (GRID, {"ranks": "Q 1"}, 'unknown rank "1"'),
        (GRID, {"ranks": True}, "ranks must be text"),
        (GRID, {"decks": 9}, "decks must be from 1 to 8"),
        (GRID, {"melds": ["r1c1", "r1c2"]}, "meld 1 must list from 2 to 13 cells"),
        (GRID, {"melds": ["r1c1 r1c1 r1c2"]}, "names a cell twice"),
        (GRID, {"melds": ["r1c1 r1c2 r3c1"]}, "r3c1, which is a hole or off the grid"),
        (GRID, {"melds": ["r1c1 r1c2 a3"]}, '"a3" is not a place'),
        (GRID, {"signs": {"r3": "N"}}, '"r3" is no row or column'),
        (GRID, {"signs": {"r1": "FHH"}}, 'unknown sign "FHH"; did you mean "FH"?'),
        (GRID, {"signs": {"r1": "3F"}}, "3F is for a line of just 3 cells, and row 1 has 4"),
        (GRID, {"sign": {}}, 'unknown key "sign"; did you mean "signs"?'),
    ],
)
def test_refused_heartbreakers(grid, keys, message):
    assert message in refusal("heartbreaker", grid, **CLEAN | keys)


@pytest.mark.parametrize(
    ("grid", "keys", "message"),
    [
        ("1 . / . 3", {"numbers": 2}, "r2c2: 3 is not a number from 1 to 2"),
        ("1 . / . 0", {"numbers": 2}, "r2c2: 0 is not a number"),
        ("1 . / . X", {"numbers": 2}, 'unknown mark "X"'),
        ("1 . / . .", {}, '"numbers" is missing'),
        ("1 . / . .", {"numbers": 2, "cards": ["Hermet"]}, 'did you mean "Hermit"?'),
        ("1 . / . .", {"numbers": 2, "cards": "BBBB"}, "cards lists 4 for 3 empty cells"),
    ],
)
def test_refused_tarots(grid, keys, message):
    assert message in refusal("tarot", grid, **keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"letters": "A B C D"}, "letters lists 4 for 3 empty cells"),
        ({"letters": "B-D"}, 'unknown letter "-"'),
        ({"rules": [{"rule": "appart", "letters": "A"}]}, 'did you mean "apart"?'),
        ({"rules": [{"rule": "apart"}]}, 'rules 1: the key "letters" is missing'),
        ({"rules": [{"rule": "apart", "letters": "A B", "cells": "r1"}]}, 'unknown key "cells"'),
        ({"rules": [{"rule": "in", "letters": "Z", "cells": "r1"}]}, "the puzzle has no Z"),
        ({"rules": [{"rule": "in", "letters": "B", "cells": "r3"}]}, "the grid has r1 to r2"),
        ({"rules": [{"rule": "in", "letters": "B", "cells": "corner"}]}, 'did you mean "corners"?'),
        ({"rules": [{"rule": "in", "letters": "B", "cells": ""}]}, "cells lists none"),
    ],
)
def test_refused_letter_grids(keys, message):
    assert message in refusal("letters", "A . / . .", **{"letters": "B C D"} | keys)


def test_all_problems_come_at_once():
    message = refusal("heartbreaker", "X Q . . / S . 9 .", ranks="TQ", melds=["r1c1 r9c9"], signs={"r1": "Z"})
    assert len(message.splitlines()) == 4


@pytest.mark.parametrize(
    ("board", "warning"),
    [
        (("heartbreaker", GRID, CLEAN | {"signs": {"r1": "F"}}), "did you mean 4F?"),
        (("heartbreaker", GRID, CLEAN | {"melds": ["r1c1 r1c2"]}), "Rummy asks for three"),
        (("tarot", "1 1 / . .", {"numbers": 2}), "the givens break a rule: r1c2: 1 repeats in row 1"),
        (("letters", "A . / . .", {"letters": "A B C"}), "more than one tile of A"),
    ],
)
def test_likely_slips_are_warned_of(board, warning):
    kind, grid, keys = board
    assert warning in "".join(puzzle(kind, grid, **keys).warnings)


@pytest.mark.parametrize(
    "grid", [[[1, 2], [2, "b"]], ["1 2", "2 B"], ["12", "2B"], "1 2\n2 Blank", [[" 1", "２"], ["2", "B"]]]
)
def test_ways_to_type_an_answer(grid):
    assert towerweave.check(puzzle("tarot", "../..", numbers=2, cards="B"), {"Grid": grid}).ok


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, '"grid" is missing'),
        ({"grid": [1, 2]}, "row 1 of grid must be a list"),
        ({"grid": [["1", True]]}, "r1c2: a cell must be text"),
        ({"grid": [["1", "ZZ"]]}, 'r1c2: unknown mark "ZZ"'),
        ({"grid": [["1"] * 6000] * 2}, "over the limit"),
    ],
)
def test_refused_answers(data, message):
    with pytest.raises(towerweave.InputError, match=message):
        towerweave.check("tarot", data)


WORDS = st.sampled_from(
    [*"QHSA.#19BDJ♥ß²", "10", "QS", "QH", "r1", "c2", "r1c1", "r2c2", "3F", "in", "apart", ""]
)
VALUES = st.recursive(
    WORDS | st.integers(-1, 3) | st.booleans() | st.lists(WORDS).map(" ".join),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["rule", "letters", "cells", "r1", "c2"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("heartbreaker", CLEAN | {"decks": 1}),
        ("tarot", {"numbers": 2, "cards": "B"}),
        ("letters", {"letters": "ABCDEFGH", "rules": RULES}),
    ],
)
@given(data=st.data())
def test_any_file_is_read_or_refused(kind, keys, data):
    grid = data.draw(st.just("..../....") | st.lists(WORDS | st.just("/")).map(" ".join))
    with suppress(towerweave.InputError):
        board = puzzle(kind, grid, **keys | {data.draw(st.sampled_from(list(keys))): data.draw(VALUES)})
        assert board.cells
        for each in load_answers(board, {"grid": data.draw(VALUES)}):
            assert all(fault.message for fault in kind_of(board).faults(board, each))


def test_a_file_saved_on_windows_reads_alike(tmp_path):
    text = 'kind = "Heartbreaker"\nranks = "Q"\ngrid = """\nq♥ .\n. ♣\n"""\n'
    (tmp_path / "notepad.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert towerweave.load(tmp_path / "notepad.toml") == parse_puzzle(text, "clean")
