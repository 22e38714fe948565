"""Later releases keep what a release's user docs show, less what the changelog retires.

Add to the fixtures (see record.py), but change nothing in them.
"""

import doctest
import json
import re
import tomllib

import pytest

import towerweave
from tests.app.bundled import FIXTURES, ROOT, fixture
from tests.promises.json_keys import KINDS, json_keys
from tests.promises.surface import REQUIRED, promises, shown_words, user_pages

RELEASES = sorted(FIXTURES.parent.glob("release-*"))


def lines(name):
    found = [line for release in RELEASES for line in (release / name).read_text("utf-8").splitlines()]
    assert found
    return found


def retired():
    """The names in backticks before "is gone" or "are gone" in the changelog's upgrade steps."""
    steps = re.findall(r"^- (.*?) (?:is|are) gone", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    return {name for step in steps for name in re.findall("`([^`]+)`", step)}


def is_shown(name):
    """Commands and flags are all shown, by --help. A member, an argument or a key must be in the docs."""
    last_word = re.findall(r"[A-Za-z_]\w*", name.removesuffix(REQUIRED).partition("=")[0])[-1]
    return name.startswith("towerweave ") or last_word in lines("shown.txt")


def test_every_flag_that_the_docs_show_exists():
    flags = {word for line in promises() for word in line.split()} | {"--help", "--version"}
    assert {word for word in shown_words(user_pages(ROOT)) if word.startswith("--")} <= flags


def test_every_released_name_argument_and_flag_is_still_there():
    released, today = set(lines("surface.txt")), set(promises())
    gone = {line for line in released - today if is_shown(line) and line.removesuffix(REQUIRED) not in today}
    assert {line.removeprefix("towerweave ").removesuffix(" VALUE") for line in gone} <= retired()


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
    gone = {
        key for case, keys in released for key in keys.split() if is_shown(key) and key not in today[case]
    }
    assert {re.split(r"[.\[=]", key)[0] for key in gone} <= retired()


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


def test_pyproject_installs_every_folder():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert folders - {"tests", "benchmarks"} == set(setup["package-dir"].values())
