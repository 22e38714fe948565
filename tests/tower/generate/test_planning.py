from tests.tower.towers import layer, tower
from towerweave.tower.generate.joints import outline, solving_order, strain
from towerweave.tower.generate.symmetry import cheapest, marked, paired


def test_a_vague_floor_is_solved_as_soon_as_it_has_both_neighbours():
    assert solving_order([1, 0.3, 1, 0, 1]) == [4, 2, 3, 0, 1]


def test_vague_floors_are_better_apart():
    assert strain([1, 0, 1, 0, 1]) < strain([1, 0, 0, 1, 1])


def test_joints_look_alike_under_any_turn_or_flip():
    assert outline((0, 1, 4), 12) == outline((5, 2, 6), 12) != outline((0, 1, 5), 12)


def test_the_symmetry_is_the_one_that_adds_least_and_can_be_had():
    floor = tower(layer("silo", "L L L L L L/S S . S S S")).floors[0]
    count, twins = cheapest(floor, {(0, 0), (0, 1), (1, 3)})
    assert count == 4
    assert twins[1, 3] != (1, 2)
    fewer, sets = paired(floor, [(clue,) for clue in floor.rule.removable(floor)], twins)
    assert marked(fewer) == {twins[cell] for cell in marked(fewer)}
    assert all(twins[clues[0].cells[0]] == clues[-1].cells[0] for clues in sets)
