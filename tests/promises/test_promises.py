"""What every later release must keep. Add to the fixtures (see record.py), but change nothing in them."""

import doctest
import json
import re
import tomllib

import pytest

import towerweave
from tests.app.bundled import FIXTURES, ROOT, fixture
from tests.promises.json_keys import KINDS, json_keys
from tests.promises.surface import REQUIRED, promises

RELEASES = sorted(FIXTURES.parent.glob("release-*"))


def lines(name):
    found = [line for release in RELEASES for line in (release / name).read_text("utf-8").splitlines()]
    assert found
    return found


def test_every_released_name_argument_and_flag_is_still_there():
    released, today = set(lines("surface.txt")), set(promises())
    assert {line for line in released - today if line.removesuffix(REQUIRED) not in today} == set()


def test_nothing_released_has_gained_a_required_argument():
    def owner(line):
        return re.split(r"\(| -", line)[0]

    released = set(lines("surface.txt"))
    demands = {line for line in set(promises()) - released if line.endswith(REQUIRED)}
    assert {owner(line) for line in demands}.isdisjoint(map(owner, released))


@pytest.mark.parametrize("kind", KINDS)
def test_every_released_json_key_is_still_printed(kind, tmp_path):
    today = json_keys(kind, tmp_path)
    released = [
        line.removeprefix(f"{kind} ").split(": ") for line in lines("keys.txt") if line.startswith(kind)
    ]
    assert released
    assert [(case, key) for case, keys in released for key in keys.split() if key not in today[case]] == []


@pytest.mark.parametrize(
    "puzzle",
    [file for release in RELEASES for file in sorted(release.glob("*.toml"))],
    ids=lambda file: file.stem,
)
def test_what_a_release_wrote_opens_with_the_same_solution(puzzle):
    output = puzzle.with_suffix(".json")
    released, today = json.loads(output.read_text("utf-8")), towerweave.solve(puzzle).to_json()
    assert (today["status"], today["solutions"]) == ("unique", released["solutions"])
    assert towerweave.check(puzzle, output).faults == ()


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
