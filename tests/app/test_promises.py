"""What every later release must keep. Add to promises.txt and the fixtures, but change nothing in them."""

import doctest
import json
import tomllib

import pytest

import towerweave
from tests.app.bundled import FIXTURES, ROOT, fixture
from tests.app.promises import promises


def test_the_api_and_the_flags_are_those_promised():
    assert sorted(promises()) == sorted((ROOT / "tests/app/promises.txt").read_text().splitlines())


@pytest.mark.parametrize("kind", ["tower", "weave", "heartbreaker", "tarot", "letters", "flat"])
def test_format_1_still_opens_and_means_the_same(kind):
    puzzle, answer = towerweave.load(fixture(kind)), FIXTURES / f"{kind}.json"
    assert towerweave.check(puzzle, answer).faults == ()
    result = towerweave.solve(puzzle)
    if kind == "tower":  # it is there for its keys, and is loose
        assert result.status == "multiple"
    else:
        assert [each.to_json() for each in result.solutions] == [json.loads(answer.read_text())]


def test_the_package_s_own_example_runs():
    assert doctest.testmod(towerweave) == (0, 2)


def test_pyproject_lists_every_package():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join((package, *module.parent.relative_to(ROOT / folder).parts))
        for package, folder in setup["package-dir"].items()
        for module in (ROOT / folder).rglob("*.py")
    }
    assert found == set(setup["packages"])
    folders = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert folders - {"tests", "benchmarks"} == set(setup["package-dir"].values())
