from itertools import product

import pytest

from tests.flat.boards import WAYS, Icebarn, Kaisu, Slither, steps
from towerweave.api import check
from towerweave.files.errors import InputError
from towerweave.loading import load
from towerweave.tower.flat.kind import KIND
from towerweave.tower.flat.model import FlatAnswer

LOOP = Slither(1, 2, {(0, 0): 3})
ICY = Icebarn(2, 3, 6, 8, {(0, 1)}, {((0, 1), (0, 2))})
ROOMS = Kaisu(2, 2, (0, 0), (1, 0), {((0, 0), (0, 1)), ((1, 0), (1, 1))}, {(0, 0), (1, 0)})


def answer(text):
    return {"path": [f"grid:r{row}c{column}" for row, column in text.split()]}


@pytest.mark.parametrize("path", ["11 12 13 23 22 21 11", "22 23 13 12 11 21 22"])
def test_a_loop_may_start_anywhere_and_run_either_way(path):
    assert check(LOOP.address, answer(path)).ok


@pytest.mark.parametrize(
    ("board", "path", "code", "place"),
    [
        (LOOP, "", "no-path", ""),
        (LOOP, "11", "no-path", ""),
        (LOOP, "11 12 13 23 22 21", "wrong-end", "r2c1"),
        (LOOP, "11 12 22 21 11", "segment-count", "r1c1"),
        (LOOP, "11 13 23 21 11", "jump", "r1c1"),
        (LOOP, "13 14", "no-such-place", "r1c4"),
        (Slither(1, 1), "11 12 11", "retrace", "r1c1"),
        (Slither(2, 2), "11 12 22 32 33 23 22 21 11", "revisit", "r2c2"),
        (ICY, "13 12 11", "wrong-start", "r1c3"),
        (ICY, "11 12", "wrong-end", "r1c2"),
        (ICY, "11 12 22 23 13", "turn-on-ice", "r1c2"),
        (ICY, "11 21 22 23 13", "ice-missed", "r1c2"),
        (ICY, "11 21 22 23 13", "arrow-missed", "r1c2"),
        (Icebarn(2, 2, 0, 6, {(0, 0)}), "11 12", "turn-on-ice", "r1c1"),
        (Icebarn(2, 2, 4, 1, {(0, 1)}), "11 12", "turn-on-ice", "r1c2"),
        (ROOMS, "11 21", "cell-missed", "r1c2"),
        (ROOMS, "11 12 22 21", "circle-count", "r2c1"),
    ],
)
def test_each_fault_has_its_code_and_place(board, path, code, place):
    faults = check(board.address, answer(path)).faults
    assert (code, place) in [(fault.code, fault.place) for fault in faults]


def test_the_picture_of_a_wrong_answer_marks_its_faults():
    puzzle, wrong = load(LOOP.address), FlatAnswer(((0, 0), (0, 2), (7, 7)))
    plain, marked = KIND.picture(puzzle, wrong), KIND.picture(puzzle, wrong, KIND.faults(puzzle, wrong))
    assert len(marked.shapes) > len(plain.shapes)


@pytest.mark.parametrize(
    ("board", "first", "longest"),
    [
        (Slither(1, 2, {(0, 1): 3}), (0, 0), 8),
        (Icebarn(2, 3, 6, 9, {(0, 1), (1, 1)}), (0, 0), 8),
        (Kaisu(2, 3, (0, 0), (1, 2), {((0, 1), (1, 1))}, {(0, 1), (0, 2)}), (0, 0), 7),
    ],
)
def test_of_all_walks_the_checker_accepts_just_the_solutions(board, first, longest):
    puzzle = load(board.address)
    places, walks, accepted = set(puzzle.layer.surface.places), [(first,)], set()
    for _ in range(longest):
        onward = ((*walk, (walk[-1][0] + y, walk[-1][1] + x)) for walk, (y, x) in product(walks, WAYS))
        walks = [walk for walk in onward if walk[-1] in places]
        accepted |= {
            (steps(walk), len(walk) - 1) for walk in walks if not KIND.faults(puzzle, FlatAnswer(walk))
        }
    assert accepted == {(each, len(each)) for each in board.solutions()} != set()


def test_places_may_be_typed_loosely():
    assert check(ICY.address, {"Path": ["GRID:R1C1", " grid : r1c2", "r1c3"]}).ok


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"path": ["deck:r1c1"]}, "is no place"),
        ({"path": ["grid:r0c1"]}, "is no place"),
        ({"path": [[0, 0]]}, "must be text"),
        ({"route": []}, "unknown key"),
    ],
)
def test_malformed_answers_are_bad_input(data, cause):
    with pytest.raises(InputError, match=cause):
        check(ICY.address, data)
