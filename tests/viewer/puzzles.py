"""Puzzles and small helpers for the viewer's tests."""

import time
from dataclasses import replace
from functools import cache

import towerweave
from towerweave.loading import parse_puzzle
from towerweave.viewer import keys
from towerweave.viewer.workshop import Workshop

# It has many solutions.
OPEN_TOWER = """
kind = "tower"
[garden]
rule = "plain"
entrance = 1
grid = ". . . ."
[[floor]]
name = "low"
rule = "plain"
grid = ". . . ."
[[floor]]
name = "high"
rule = "plain"
grid = ". . . ."
[deck]
rule = "plain"
grid = ". . . ."
"""
# Each floor is one gate, so there is a path only where the gates line up.
GATES = OPEN_TOWER.replace('rule = "plain"\ngrid = ". . . ."\n[', 'rule = "plain"\ngrid = ". # # #"\n[')
WALLED = GATES.replace(". # # #", "# # # #", 1)


def tower(text):
    """It is shown as it is written, so that a test can name its parts and turns."""
    return replace(parse_puzzle(text, "test.toml"), is_printed=True)


@cache
def solved(example):
    puzzle = towerweave.load(example)
    return puzzle, towerweave.solve(puzzle, limit=1).solutions[0]


def solved_shop(example):
    puzzle, answer = solved(example)
    return Workshop(puzzle, [answer])


def type_keys(shop, names):
    for name in names.split():
        assert keys.press(shop, name), name


def wait_for(shop, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, shop.status()
        time.sleep(0.01)
        shop.poll()
