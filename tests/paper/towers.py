"""Small towers for the tests of paper and of scrambling."""

from pathlib import Path


def tower_text(*floors, head="", deck='rule = "plain"\ngrid = ". . . ."'):
    """Four around. With one plain floor it has many solutions, and the first is found at once."""
    garden = '[garden]\nrule = "plain"\nentrance = 1\ngrid = ". # # #"'
    tables = [f"[[floor]]\n{floor}" for floor in floors or [plain("only")]]
    return "\n".join(['kind = "tower"', head, garden, *tables, "[deck]", deck, ""])


def plain(name, grid=". # # #", keys=""):
    return f'name = "{name}"\nrule = "plain"\ngrid = "{grid}"\n{keys}'


def write(text, name="tower.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name
