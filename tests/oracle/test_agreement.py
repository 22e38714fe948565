"""The product's solver and checker against the oracle."""

import ast
import sys
from pathlib import Path

import pytest

import towerweave
from tests import oracle
from tests.oracle.cases import CASES
from towerweave.tower.rules import RULES


def loaded(text, folder):
    (folder / "tower.toml").write_text(text, "utf-8")
    return towerweave.load(folder / "tower.toml")


def is_accepted(tower, answer):
    try:
        return towerweave.check(tower, answer).ok
    except towerweave.InputError:
        return False


@pytest.mark.parametrize("case", CASES, ids=str)
def test_solutions_and_verdicts_are_the_oracle_s(case, tmp_path):
    text = oracle.random_tower(*case)
    tower, expected = loaded(text, tmp_path), oracle.solutions(text)
    result = towerweave.solve(tower, limit=len(expected) + 1, workers=1)
    assert result.complete
    found = [each.to_json() for each in result.solutions]
    assert sorted(map(oracle.key, found)) == sorted(map(oracle.key, expected)), text

    right = set(map(oracle.key, expected))
    for seed, solution in enumerate(expected[:3]):
        for answer in (solution, *oracle.near_misses(text, solution, seed, 15)):
            verdicts = oracle.is_right(text, answer), is_accepted(tower, answer)
            assert verdicts == (oracle.key(answer) in right,) * 2, (text, answer)


@pytest.mark.parametrize("name", ["tiny", "first-climb", "three-floors"])
def test_verdicts_on_real_towers_are_the_oracle_s(name):
    text = (Path(__file__).parents[2] / "examples" / f"{name}.toml").read_text("utf-8")
    tower = towerweave.load(name)
    solution = towerweave.solve(tower, limit=1).solutions[0].to_json()
    assert oracle.is_right(text, solution)
    for answer in oracle.near_misses(text, solution, 0, 60):
        assert is_accepted(tower, answer) == oracle.is_right(text, answer), answer


def test_the_oracle_imports_nothing_of_the_product():
    for file in Path(__file__).parent.glob("*.py"):
        if file.name.startswith("test_"):
            continue
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in (
                    [node.module] if isinstance(node, ast.ImportFrom) else [n.name for n in node.names]
                ):
                    assert name.startswith("tests.oracle") or name in sys.stdlib_module_names - {"importlib"}


def test_the_oracle_knows_every_rule():
    assert {name for name, rule in RULES.items() if not rule.is_vouched} == set(oracle.rules.RULES)
