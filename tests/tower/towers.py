"""Small towers for tests: typed in short. Random ones come from the oracle."""

from tests import oracle
from towerweave.files.toml_writer import puzzle_text
from towerweave.loading import load_answers, parse_puzzle
from towerweave.tower.files.write import tower_text
from towerweave.tower.rules import RULES
from towerweave.tower.solve.space import TowerSpace

FLOOR_RULES = [name for name, rule in RULES.items() if "floor" in rule.layers and not rule.is_vouched]


def layer(rule="plain", grid=". . . .", **keys):
    """A layer's table; a / parts the rows of its grids."""
    table = {"rule": rule, "grid": grid, **keys}
    return {
        key: value.replace("/", "\n") if isinstance(value, str) else value for key, value in table.items()
    }


def tower_file(*floors, garden=None, deck=None, **keys):
    ring = " ".join("." * len(floors[0]["grid"].split("\n")[0].split()))
    garden = {"entrance": 1, **(garden or layer(grid=ring))}
    return puzzle_text("tower", {**keys, "garden": garden, "floor": floors, "deck": deck or layer(grid=ring)})


def tower(*floors, **keys):
    return parse_puzzle(tower_file(*floors, **keys), "test.toml")


def all_solutions(puzzle):
    """As the oracle lists them."""
    return {load_answers(puzzle, data)[0] for data in oracle.solutions(tower_text(puzzle))}


def removable(puzzle):
    return TowerSpace(puzzle).clues


def without(puzzle, clues):
    kept = set(removable(puzzle)) - set(clues)
    return puzzle.with_layers(*(each.keeping(kept) for each in puzzle.layers.values()))
