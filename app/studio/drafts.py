"""From a draft's text to what the page shows of it, and from the page's edits to new text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, quoted
from towerweave.files.grids import EMPTY
from towerweave.files.prose import counted, listed
from towerweave.files.syntax import parse_toml
from towerweave.files.tables import Table
from towerweave.files.text import one_line, read_text, spelling
from towerweave.files.toml_editor import edited_text, typed_data
from towerweave.files.toml_writer import puzzle_text
from towerweave.loading import example_files, load, parse_puzzle
from towerweave.tower.files import edit as tower_editing
from towerweave.tower.files.write import tower_data, tower_text
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.web.editor import tower_editor
from towerweave.weave import editing as weave_editing

KINDS = ("tower", "weave")

_SMALLEST_AROUND = 4
_RESHAPING = ("set_size", "set_rows", "set_width", "set_rule")


def kind_in(text: str, file: str) -> str:
    """Raises `InputError` for text that is no draft at all."""
    table = Table.from_toml(text, file)
    kind = spelling(table.text("kind", ""))
    if kind not in KINDS or table.integer("format", limits.FORMAT) > limits.FORMAT:
        parse_puzzle(text, file)
        raise InputError(Problem(f"the studio edits towers and weaves, and this is {quoted(kind)}", file))
    return kind


def view_of(text: str, file: str) -> dict[str, Any]:
    """A draft with problems can still be edited, unless it is too broken to draw."""
    view: dict[str, Any] = {"kind": None, "problems": [], "warnings": [], "editor": None}
    try:
        view["warnings"] = parse_puzzle(text, file).warnings
    except InputError as error:
        view["problems"] = list(map(str, error.problems))
    try:
        view["kind"] = kind_in(text, file)
        if view["kind"] == "tower":
            tower = _tower(text)
            view["editor"] = {"title": tower.title, **tower_editor(tower)}
        else:
            view["editor"] = _weave_data(text, file)
    except InputError as error:
        view["problems"] = view["problems"] or list(map(str, error.problems))
    return view


def edited(text: str, edits: Sequence[Mapping[str, Any]]) -> str:
    """An edit names one of its kind's `EDITS` under "edit", beside that function's arguments."""
    if kind_in(text, "") == "weave":
        old = data = _weave_data(text, "")
        for edit in edits:
            data = weave_editing.EDITS[edit["edit"]](data, **_arguments(edit))
        return edited_text(text, old, data)
    before = tower = _tower(text)
    for edit in edits:
        tower = tower_editing.EDITS[edit["edit"]](tower, **_arguments(edit))
    text = edited_text(text, tower_data(before), tower_data(tower))
    try:
        _tower(text)
    except InputError as error:
        raise InputError(*(replace(problem, line=None) for problem in error.problems)) from None
    return text


def loss(text: str, edits: Sequence[Mapping[str, Any]], view: Mapping[str, Any]) -> str:
    """What a change of size or rule has deleted on its way from `text` to `view`, such as "3 facts"."""
    if not any(edit["edit"] in _RESHAPING for edit in edits):
        return ""
    lost = _written(view_of(text, "")) - _written(view)
    return listed(counted(many, noun) for noun, many in lost.items())


def with_intent_of(draft: str, finished: str) -> str:
    """The generator's result keeps the draft's intent, but does not write it down."""
    tower = _tower(draft)
    facts = [fact.to_json(tower.layers) for fact in tower.intent]
    return edited(finished, [{"edit": "set_intent", "facts": facts, "layers": [], "assembly": True}])


def with_clues_placed(text: str, report: Callable[[str], None]) -> tuple[str, str]:
    from towerweave.solver.search import Search
    from towerweave.studio.placing import with_fewest_clues

    tower, note = with_fewest_clues(draft := _tower(text), Search(), report)
    return edited_text(text, tower_data(draft), tower_data(tower)), note


def new_text(start: str, around: int = 8, high: int = 3, floors: int = 2) -> str:
    """`start` is "tower" or "weave" for a blank one, or the name of an example."""
    if start == "weave":
        return edited_text(puzzle_text(start, {}), {}, weave_editing.set_size({}, 2, 2))
    if start != "tower":
        return read_text(example_files()[start], limits.PUZZLE_BYTES)
    if not (_SMALLEST_AROUND <= around <= limits.AROUND and 1 <= floors <= limits.FLOORS):
        raise InputError(f"a tower is from 4 to {limits.AROUND} around, and has 1 to {limits.FLOORS} floors")
    return tower_text(tower_editing.blank_tower(around, high, floors))


def examples() -> list[tuple[str, str]]:
    puzzles = {name: load(name) for name in example_files()}
    return [(name, puzzle.title) for name, puzzle in puzzles.items() if puzzle.kind in KINDS]


def _written(view: Mapping[str, Any]) -> Counter[str]:
    editor = view["editor"]
    if view["kind"] == "weave":
        facts = [fact for strip in (*editor["row"], *editor["column"]) for fact in strip["cells"]]
        return Counter(fact=sum(not weave_editing.is_blank(fact) for fact in facts))
    cells = (cell for layer in editor["board"]["layers"] for cell in layer["cells"])
    return Counter(clue=sum(cell["clue"] != EMPTY for cell in cells))


def _arguments(edit: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in edit.items() if key != "edit"}


@lru_cache(maxsize=4)  # an edit's new text is read for its view, and again as the next edit's old text
def _tower(text: str) -> Tower:
    table = Table.from_toml(text, "")
    table.raw("kind")
    table.raw("format")
    title = one_line(table.text("title", ""))
    return replace(tower_editing.read_draft(table), title=title)


def _weave_data(text: str, file: str) -> dict[str, Any]:
    """Its keys are in lower case, and its values are of the types that the editor can show."""
    table = Table.from_toml(text, file)
    data: dict[str, Any] = typed_data(parse_toml(text, file))
    for key in "top", "left":
        table.items(key, str)
    for each in table.tables("meeting", required=False):
        each.items("people", str)
        each.skip_rest()
    for strip in (*table.tables("row"), *table.tables("column")):
        strip.text("name")
        for cell in strip.tables("cells"):
            cell.skip_rest()
        strip.skip_rest()
    table.skip_rest()
    table.finish()
    return {"meeting": [], **data}
