"""A comment stays with its own floor or strip, whichever command rewrites the file."""

import re

import pytest

import towerweave
from towerweave.loading import parse_puzzle
from towerweave.studio.drafts import edited, new_text


def commented(text, tables="floor"):
    """With three comments on each named table: above it, beside its name, and under its last key."""

    def table(found):
        header, name, rest = found.groups()
        return (
            f'# above {name}\n{header}\nname = "{name}"  # beside {name}\n{rest.rstrip()}\n# under {name}\n\n'
        )

    pattern = rf'^(\[\[(?:{tables})\]\])\nname = "(.*?)"\n(.*?)(?=^\[|\Z)'
    return re.sub(pattern, table, text, flags=re.M | re.S).replace("[deck]", "# the roof\n[deck]")


def assert_comments(text, names):
    """Just these tables have comments, and each has its own three."""
    assert len(re.findall("# (?:above|beside|under) ", text)) == 3 * len(names)
    for name in names:
        own = rf'\n\n# above {name}\n\[\[\w+\]\]\nname = "{name}"  # beside {name}\n'
        assert re.search(rf"{own}(?:(?!\[\[).*\n)*?# under {name}\n", text), text
    assert "# the roof" not in text or "\n\n# the roof\n[deck]" in text
    assert "\n\n\n" not in text


TOWER = commented(new_text("three-floors"))
FLOORS = [floor.name for floor in towerweave.load("three-floors").floors]


@pytest.mark.parametrize("floor", FLOORS)
def test_floors_come_and_go_in_the_studio(floor):
    text = edited(TOWER, [{"edit": "remove_floor", "layer": floor}])
    text = edited(text, [{"edit": "add_floor", "rule": "masyu", "high": 2}])
    assert_comments(text, set(FLOORS) - {floor})
    assert "# the roof" in text


def test_a_renamed_floor_keeps_them():
    text = edited(TOWER, [{"edit": "rename_floor", "layer": "silo", "name": "barn"}])
    assert text == TOWER.replace('name = "silo"', 'name = "barn"')


def test_an_imported_floor_takes_none(run, tmp_path):
    (tmp_path / "a.toml").write_text(TOWER, "utf-8")
    assert run("import", "https://puzz.link/p?masyu/8/3/09i02000", "--into", "a.toml").code == 0
    assert_comments((tmp_path / "a.toml").read_text("utf-8"), FLOORS)


def test_a_scramble_keeps_them(run, tmp_path):
    (tmp_path / "a.toml").write_text(TOWER.replace("\n", "\r\n"), "utf-8", newline="")
    orders = set()
    for seed in range(4):
        assert run("scramble", "a.toml", "-o", f"{seed}.toml", "--seed", seed).code == 0
        text = (tmp_path / f"{seed}.toml").read_text("utf-8")
        assert_comments(text, FLOORS)
        assert text.startswith(TOWER.partition("\n")[0])
        assert towerweave.solve(parse_puzzle(text, "")).status == "unique"
        orders.add(tuple(floor.name for floor in parse_puzzle(text, "").floors))
    assert len(orders) > 1


def test_a_finished_draft_keeps_them(run, tmp_path):
    floor = '[[floor]]\nname = "{}"\nrule = "Elbschiffer"\ngrid = """\n. . . . . .\n. . . . . .\n"""\n\n'
    (tmp_path / "a.toml").write_text(
        commented(f'kind = "tower"\n\n{floor.format("oak")}{floor.format("elm")}')
    )
    assert (
        run("generate", "tower", "--from", "a.toml", "--floors", "masyu", "-o", "b.toml", "--seed", 1).code
        == 0
    )
    assert_comments((tmp_path / "b.toml").read_text("utf-8"), ["oak", "elm"])


def test_strips_come_and_go():
    weave = towerweave.load("time-weave")
    text = commented(new_text("time-weave"), "row|column")
    for rows, columns in (7, 5), (3, 3):
        changed = edited(text, [{"edit": "set_size", "rows": rows, "columns": columns}])
        assert_comments(changed, [strip.name for strip in (*weave.rows[:rows], *weave.columns[:columns])])


def test_a_grid_s_row_of_blocked_cells_is_no_comment():
    text = re.sub(
        r"\n[^\n]*\n('''|\"\"\")\n+(?=\[deck)", r"\n# . . . . . . #\1\n", new_text("tower", 8, 3, 1)
    )
    changed = edited(text, [{"edit": "add_floor", "rule": "masyu", "high": 2}])
    assert parse_puzzle(changed, "").floors[0].blocked == {(2, 0), (2, 7)}
