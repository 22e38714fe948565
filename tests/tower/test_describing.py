import shlex

import towerweave
from tests.tower.towers import layer, tower
from towerweave.tower.model.assembly import Stack
from towerweave.tower.render.diagram import layer_diagram
from towerweave.tower.render.text import describe, differences

STRAIGHT_IN = layer("slitherlink", "1 0 0 1", rotation=0)


def test_build_instructions_have_the_numbers_of_an_answer():
    puzzle = towerweave.load("tiny")
    *layers, steps, _ = describe(puzzle, towerweave.solve(puzzle).solutions[0])
    assert steps.lines[:2] == (
        "1. elbschiffer: upside down, rotation 3",
        "2. deck: rotation 3",
    )
    assert layers[1].lines == (
        "              ┃",
        "━━x   +━━━+   ┗━",
        "  ┃   ┃   ┃",
        "  ┃   ┃   x━━━┓",
        "  ┃   ┃       ┃",
    )


def test_the_short_assembly_can_be_pasted_into_a_shell():
    puzzle = tower(
        layer(grid=". # # #", name="a <b>", flipped=False), garden=layer(grid=". # # #"), deck=STRAIGHT_IN
    )
    line = describe(puzzle, towerweave.solve(puzzle).solutions[0])[-2].lines[-1]
    assert shlex.split(line)[-2:] == ["--assembly", "a <b>:0,deck:0"]


def test_a_path_through_one_end_of_a_merged_cell_has_no_spur():
    garden = layer(grid=". . # #", shapes="a a . .", entrance=2)
    puzzle = tower(layer(grid=". # # #", rotation=1, flipped=False), garden=garden)
    answer = towerweave.solve(puzzle).solutions[0]
    trail = Stack(puzzle, answer.assembly).trails(answer)["garden"]
    assert layer_diagram(puzzle.garden, trail)[1] == "  .   ┃   #   #"


def test_two_solutions_differ_where_it_is_said():
    floor = layer(grid=". . # #/. . # #", rotation=0, flipped=False)
    puzzle = tower(floor, garden=layer(grid=". # # #"), deck=STRAIGHT_IN)
    assert differences(puzzle, *towerweave.solve(puzzle).solutions) == [
        "plain: the path differs at r1c1, r1c2, r2c1 and r2c2"
    ]
