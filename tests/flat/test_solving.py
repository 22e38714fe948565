"""The solver against brute force: it must find every solution, and nothing else."""

from itertools import pairwise, permutations
from random import Random

import pytest

from tests.flat.boards import Icebarn, Kaisu, Slither, borders, cells, sides, solved, steps
from towerweave.api import find_solutions, solve
from towerweave.loading import load
from towerweave.solver.search import Search, SearchStoppedError


@pytest.mark.parametrize(("height", "width", "loops"), [(1, 1, 1), (1, 4, 10), (2, 2, 13), (3, 3, 213)])
def test_a_blank_grid_has_every_loop_once(height, width, loops):
    found = solved(Slither(height, width))
    assert len(found) == loops
    assert found == Slither(height, width).solutions()


@pytest.mark.parametrize("seed", range(30))
def test_slitherlink(seed):
    random = Random(seed)
    board = Slither(*random.choice([(3, 3), (2, 5), (4, 3)]))
    loop = random.choice(sorted(board.solutions(), key=sorted))
    clued = random.sample(cells(board.height, board.width), random.randint(2, 6))
    board.numbers = {cell: sides(loop, cell) if seed % 3 else random.randrange(4) for cell in clued}
    assert solved(board) == board.solutions()


@pytest.mark.parametrize(
    "board",
    [
        pytest.param(Slither(2, 2, dict.fromkeys(cells(2, 2), 0)), id="no line at all"),
        pytest.param(Slither(1, 3, {(0, 0): 4, (0, 2): 4}), id="two loops"),
        pytest.param(Slither(2, 2, {(0, 0): 4, (1, 1): 4}), id="loops that touch"),
        pytest.param(Slither(3, 3, {(1, 1): 4, (0, 0): 2, (0, 1): 2}), id="a loop in a loop"),
    ],
)
def test_what_is_not_one_loop_is_no_solution(board):
    assert solve(board.address).status == "none"


@pytest.mark.parametrize("seed", range(60))
def test_kaisu(seed):
    random = Random(seed)
    height, width = random.choice([(3, 3), (3, 4), (4, 3), (4, 4), (2, 5)])
    board = Kaisu(height, width, (0, 0), (0, 0))
    while not board.solutions():
        board.start, board.goal = random.sample(cells(height, width), 2)
    board.walls = {wall for each in borders(height, width) for wall in each if random.random() < 0.4}
    board.circles = set(random.sample(cells(height, width), random.randint(1, 5)))
    assert solved(board) == board.solutions()


@pytest.mark.parametrize("size", [(1, 4), (2, 3), (3, 3)])
def test_kaisu_colour_count_loses_no_path_between_any_ends(size):
    for ends in permutations(cells(*size), 2):
        assert solved(Kaisu(*size, *ends)) == Kaisu(*size, *ends).solutions()


def test_kaisu_ends_of_the_wrong_colours_are_ruled_out_at_any_size():
    assert solve(Kaisu(14, 14, (0, 0), (13, 13)).address, time_limit=60).status == "none"


@pytest.mark.parametrize("seed", range(60))
def test_icebarn(seed):
    random = Random(seed)
    height, width = random.choice([(3, 3), (3, 4), (4, 4), (2, 4)])
    board = Icebarn(height, width, *random.sample(range(2 * (height + width)), 2))
    board.ice = set(random.sample(cells(height, width), random.randint(2, 5)))
    if paths := board.paths():
        taken = list(pairwise(random.choice(paths)))
        board.arrows = {
            step[:: random.choice((1, 1, 1, -1))] for step in random.sample(taken, len(taken) // 5)
        }
    assert solved(board) == board.solutions()


def test_icebarn_crosses_itself_even_at_a_door():
    board = Icebarn(3, 3, 1, 7, {(0, 1), (1, 1)})
    assert any(len(set(path)) < len(path) for path in board.paths())
    assert solved(board) == board.solutions()


@pytest.mark.parametrize(
    "board", [Icebarn(2, 2, 0, 4), Icebarn(1, 1, 0, 1, {(0, 0)}), Kaisu(1, 1, (0, 0), (0, 0))]
)
def test_a_path_of_one_cell(board):
    assert solved(board) == {steps([])}


def test_a_large_grid_is_proven():
    """Every cell of a comb is clued."""
    inside = {(r, c) for r, c in cells(40, 30) if r == 0 or c % 2 == 0}
    numbers = {
        (r, c): sum(
            (each in inside) != ((r, c) in inside)
            for each in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
        )
        for r, c in cells(40, 30)
    }
    assert solve(Slither(40, 30, numbers).address).status == "unique"


class StoppedAfterOne(Search):
    def __init__(self, raises):
        super().__init__()
        self.raises = raises

    def enumerate(self, model, wants_more, work=None, **parameters):
        super().enumerate(model, lambda values: wants_more(values) and False)
        if self.raises:
            raise SearchStoppedError
        return False


@pytest.mark.parametrize("raises", [True, False])
def test_a_stopped_search_keeps_its_loop_and_claims_no_proof(raises):
    result = find_solutions(load(Slither(2, 2).address), 2, StoppedAfterOne(raises))
    assert (result.status, len(result.solutions), result.complete) == ("unknown", 1, False)


@pytest.mark.parametrize("board", [Slither(1, 1), Kaisu(1, 2, (0, 0), (0, 1))])
def test_limits(board):
    assert solve(board.address, time_limit=0).status == "unknown"
    assert solve(board.address, limit=1).status == "solved"
    assert solve(board.address).status == "unique"
