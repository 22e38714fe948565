"""A weave as the text of its file, with one cell on a line."""

from __future__ import annotations

import tomlkit

from towerweave.files.toml_writer import puzzle_text
from towerweave.weave.model import Fact, Strip, Weave


def weave_text(weave: Weave, comment: str = "") -> str:
    data = {
        "title": weave.title or None,
        "message": weave.message,
        "reversible": weave.reversible or None,
        "top": weave.top,
        "left": weave.left,
        "meeting": [{"people": meeting.people, "at": meeting.at or None} for meeting in weave.meetings],
    }
    return puzzle_text(weave.kind, data, comment) + "".join(map(_strip_text, (*weave.rows, *weave.columns)))


def _strip_text(strip: Strip) -> str:
    key = "column" if strip.is_column else "row"
    cells = "".join(f"  {_cell_text(fact)},\n" for fact in strip.cells)
    return f"\n[[{key}]]\nname = {_value(strip.name)}\ncells = [\n{cells}]\n"


def _cell_text(fact: Fact) -> str:
    pairs = (f"{key} = {_value(value)}" for key, value in vars(fact).items() if value != "")
    return f"{{ {', '.join(pairs)} }}"


def _value(value: str | int) -> str:
    return tomlkit.item(value).as_string()
