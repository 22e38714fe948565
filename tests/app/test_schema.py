import json
import tomllib

import pytest
from jsonschema import Draft7Validator

import towerweave
from tests.app.bundled import FIXTURES, TEMPLATES
from towerweave.files import limits
from towerweave.files.tables import Table
from towerweave.kinds import FILE_KINDS
from towerweave.loading import example_files, parse_puzzle
from towerweave.tower.files.read import read_layer
from towerweave.tower.rules import RULES


@pytest.fixture
def schema(run):
    return json.loads(run("schema").out)


def test_it_is_a_valid_schema_and_can_be_written_to_a_file(schema, run, tmp_path):
    Draft7Validator.check_schema(schema)
    assert run("schema", "-o", "s.json").code == 0
    assert json.loads((tmp_path / "s.json").read_text()) == schema


def test_it_accepts_every_bundled_file(schema):
    for path in (*example_files().values(), *TEMPLATES.values(), *FIXTURES.glob("*.toml")):
        Draft7Validator(schema).validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    ("kind", "good", "slip"),
    [
        ("tower", 'kind = "tower"', 'kind = "towr"'),
        ("tower", "format = 1", "format = 2"),
        ("tower", "flips = true", 'flips = "yes"'),
        ("tower", "flips = true", "flip = true"),
        ("tower", "entrance = 2", ""),
        ("tower", 'rule = "silo"', 'rule = "sylo"'),
        ("tower", 'rule = "remaze"', 'rule = "silo"'),
        ("tower", "all_clued = true", "allclued = true"),
        ("tower", "all_clued = true", 'words = ["MOAT"]'),
        ("tower", 'words = ["MOAT"]', ""),
        ("tower", "r1c4|r1c1", "r1c4-r1c1"),
        ("tower", "position = 1", "position = 0"),
        ("weave", "tile = '+'", "tile = 'x'"),
        ("weave", "year = 1975", 'year = "1975"'),
        ("weave", '["Ada Lovelace", "Charles Babbage"]', '["Ada Lovelace"]'),
        ("heartbreaker", "r1 =", "row1 ="),
        ("tarot", "numbers = 5", "number = 5"),
        ("letters", ', cells = "r2"', ""),
    ],
)
def test_it_refuses_the_slips_that_the_reader_refuses(kind, good, slip, schema):
    text = (FIXTURES / f"{kind}.toml").read_text("utf-8").replace(good, slip, 1)
    assert not Draft7Validator(schema).is_valid(tomllib.loads(text))
    with pytest.raises(towerweave.InputError):
        parse_puzzle(text, "slip.toml")


@pytest.mark.parametrize("kind", FILE_KINDS)
def test_it_describes_just_the_keys_that_the_reader_asks_for(kind, schema, monkeypatch):
    asked, raw = set(), Table.raw

    def spy(table, key):
        if table.part != "signs":  # whose keys are the user's own
            asked.add(key)
        return raw(table, key)

    monkeypatch.setattr(Table, "raw", spy)
    towerweave.load(FIXTURES / f"{kind}.toml")
    if kind == "tower":  # the fixture is older than this rule
        own = {"rule": "own", "wording": "Go up.", "grid": ". . . .", "path": "^ . . ."}
        Table.from_data(own, "").read(lambda table: read_layer(table, "floor"))
    assert set(_described_keys(schema, schema["definitions"][kind])) == asked


def _described_keys(schema, table):
    for key, value in table.get("properties", {}).items():
        value = value or schema["properties"][key]
        target = value.get("$ref") or value.get("items", {}).get("$ref")
        inner = schema["definitions"][target.rpartition("/")[2]] if target else {}
        assert value.get("description") or inner["description"]
        yield key
        yield from _described_keys(schema, inner)


def test_it_keeps_step_with_the_kinds_and_the_limits(schema):
    def keys(name):
        return schema["definitions"][name]["properties"]

    assert schema["properties"]["kind"]["enum"] == [*FILE_KINDS, "event"]
    assert schema["properties"]["format"]["maximum"] == limits.FORMAT
    assert keys("tower")["floor"]["maxItems"] == limits.FLOORS
    assert keys("floor")["rotation"]["maximum"] == limits.AROUND - 1
    assert keys("floor")["words"]["maxItems"] == limits.WORDS
    assert keys("weave")["row"]["maxItems"] == limits.STRIPS
    assert keys("heartbreaker")["decks"]["maximum"] == limits.DECKS
    assert keys("heartbreaker")["melds"]["maxItems"] == limits.MELDS
    assert keys("tarot")["numbers"]["maximum"] == limits.TAROT_NUMBERS
    assert keys("letters")["rules"]["maxItems"] == limits.LETTER_RULES


def test_a_new_rule_with_keys_of_its_own_needs_no_edit(run, monkeypatch):
    monkeypatch.setitem(RULES, "novel", RULES["elbschiffer"])
    text = (FIXTURES / "tower.toml").read_text("utf-8").replace('"elbschiffer"', '"novel"\nown = 1')
    Draft7Validator(json.loads(run("schema").out)).validate(tomllib.loads(text))
