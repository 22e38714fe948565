"""Short ways to write puzzles and answers."""

import json

import pytest

import towerweave
from towerweave.kinds import kind_of
from towerweave.loading import parse_puzzle
from towerweave.solver.search import Search


def text_of(kind, grid, **keys):
    """A file whose grid is typed with / between rows. JSON's lists and strings are TOML's too."""
    lines = [f'kind = "{kind}"', "grid = '''", *grid.split("/"), "'''"]
    return "\n".join([*lines, *(f"{key} = {_toml(value)}" for key, value in keys.items())]) + "\n"


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def puzzle(kind, grid, **keys):
    return parse_puzzle(text_of(kind, grid, **keys), "test.toml")


def answer(grid):
    return {"grid": [row.split() for row in grid.split("/")]}


def codes(board, grid):
    return {fault.code for fault in towerweave.check(board, answer(grid)).faults}


def refusal(kind, grid, **keys):
    with pytest.raises(towerweave.InputError) as caught:
        puzzle(kind, grid, **keys)
    return str(caught.value)


def solutions(board):
    return list(kind_of(board).solutions(board, Search()))
