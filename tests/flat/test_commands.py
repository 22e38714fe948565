import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pdfplumber
import pytest

from tests.flat.boards import Icebarn, Kaisu, Slither, steps
from towerweave.api import solve
from towerweave.core.paper import PaperOptions
from towerweave.drawing.shapes import Role
from towerweave.geometry.places import parse_place
from towerweave.loading import load
from towerweave.solver.search import Search
from towerweave.tower.flat.kind import KIND

LOOP = Slither(3, 3, {(0, 0): 2, (0, 1): 1, (0, 2): 3, (2, 0): 3, (2, 2): 0, (1, 1): 2})
ICY = Icebarn(3, 3, 1, 7, {(1, 1)}, {((2, 2), (1, 2))})
ROOMS = Kaisu(3, 4, (0, 0), (0, 3), {((r, 1), (r, 2)) for r in range(3)}, {(0, 1), (0, 2), (1, 1), (2, 0)})
each_genre = pytest.mark.parametrize("board", [LOOP, ICY, ROOMS], ids=["slither", "icebarn", "kaisu"])


def report(run, board, *options):
    return json.loads(run("verify", board.address, "--json", *options).out)


def named(clues):
    return {parse_place(cell) for clue in clues for cell in clue["cells"]}


@each_genre
def test_check_accepts_what_solve_prints(run, board):
    done = run("solve", board.address, "--json")
    path = json.loads(done.out)["solutions"][0]["path"]
    assert done.code == 0
    assert {steps([parse_place(name.removeprefix("grid:")) for name in path])} == board.solutions()
    Path("answer.json").write_text(done.out)
    assert run("check", board.address, "answer.json").code == 0


def test_solve_draws_the_path_and_says_where_two_differ(run):
    assert "━━━~━━━" in run("solve", ICY.address).out
    assert "┃ 4 ┃" in run("solve", Slither(1, 1, {(0, 0): 4}).address).out
    done = run("solve", Slither(1, 2).address)
    assert done.code == 1 and "the loop differs at" in done.out


def test_checking_loads_no_solver():
    code = (
        "import sys, towerweave\n"
        "assert towerweave.check('puzz.link/p?kaisu/2/1/1121', {'path': ['grid:r1c1', 'grid:r1c2']})\n"
        "assert not {'ortools', 'vtkmodules'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("board", "words"), [(LOOP, "closed loop"), (ICY, "IN to OUT"), (ROOMS, "S to G")])
def test_print_has_the_puzzle_and_its_rules_but_no_answer(run, board, words):
    assert run("print", board.address, "-o", "out.pdf").code == 0
    with pdfplumber.open("out.pdf") as pdf:
        assert len(pdf.pages) == 2
        assert words in " ".join(pdf.pages[1].extract_text().split())
    (sheet,) = KIND.printable(load(board.address), PaperOptions()).parts
    assert Role.ANSWER not in {shape.role for shape in sheet.drawing.shapes}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", [(30, 40), (40, 30)])
def test_a_large_grid_fits_one_page(run, size, paper):
    done = run("print", Icebarn(*size, 0, 100).address, "-o", "out.pdf", "--paper", paper)
    assert "2 pages" in done.out and "tiles" not in done.out


def test_print_takes_a_cell_size_and_no_tube(run):
    (sheet,) = KIND.printable(load(LOOP.address), PaperOptions(cell=20)).parts
    ground = next(shape for shape in sheet.drawing.shapes if shape.role is Role.GROUND)
    assert max(ground.points) == pytest.approx((60, 60))
    done = run("print", LOOP.address, "-o", "out.pdf", "--diameter", 60)
    assert done.code == 2 and "--cell sets its size" in done.err and not Path("out.pdf").exists()


def test_verify_lists_just_the_clues_that_could_go(run):
    def without(cell):
        return replace(LOOP, numbers={each: n for each, n in LOOP.numbers.items() if each != cell})

    spare = {cell for cell in LOOP.numbers if len(without(cell).solutions()) == 1}
    found = report(run, LOOP, "--picture", "report.png")
    assert found["status"] == "unique" and not found["undecided"]
    assert named(found["spare"]) == spare != set()


def test_verify_blames_the_clues_that_contradict(run):
    found = report(run, Slither(4, 4, {(0, 0): 0, (0, 1): 3, (3, 3): 2, (2, 1): 1}))
    assert (found["status"], named(found["conflict"])) == ("none", {(0, 0), (0, 1)})
    assert "No clue is to blame" in run("verify", Kaisu(2, 2, (0, 0), (1, 1)).address).out


def test_verify_suggests_a_clue_that_keeps_the_intended_answer(run):
    board, intended = (
        Slither(1, 3, {(0, 0): 3}),
        [(1, 3), (0, 3), (0, 2), (0, 1), (0, 0), (1, 0), (1, 1), (1, 2)],
    )
    intended.append(intended[0])
    Path("meant.json").write_text(json.dumps({"path": [f"r{r + 1}c{c + 1}" for r, c in intended]}))
    found = report(run, board, "--answer", "meant.json")
    clue = found["suggestion"]
    board.numbers[parse_place(clue["cell"])] = int(clue["clue"])
    assert found["status"] == "multiple" and clue["unique"]
    assert board.solutions() == {steps(intended)}


def test_verify_out_of_time_claims_nothing(run):
    assert report(run, LOOP, "--time-limit", 0)["status"] == "unknown"


@each_genre
def test_hints_end_with_the_answer(board):
    puzzle, (answer,) = load(board.address), solve(board.address).solutions
    titles = [hint.title for hint in KIND.hints(puzzle, answer, Search())]
    assert (titles[0], titles[-1]) == ("Step 1: where to look", "The whole answer")


@pytest.mark.parametrize(
    ("board", "path", "code"),
    [
        (LOOP, [], None),
        (LOOP, ["r1c2", "r1c1", "r2c1"], None),
        (LOOP, [["r1c1", "r1c2"], ["r4c1"]], None),
        (LOOP, [["r4c4"]], "dead-end"),
        (LOOP, ["r3c3", "r3c4"], "dead-end"),
        (LOOP, ["r1c1", "r3c3"], "jump"),
        (LOOP, ["r1c1", "r1c2", "r1c1"], "retrace"),
        (ICY, ["r3c2", "r2c2", "r1c2"], None),
        (ICY, ["r1c2", "r2c2", "r2c3"], "dead-end"),
    ],
)
def test_partial_answers(run, board, path, code):
    Path("part.json").write_text(json.dumps({"path": path}))
    faults = json.loads(run("check", board.address, "part.json", "--partial", "--json").out)["faults"]
    assert [fault["code"] for fault in faults][:1] == ([code] if code else [])
