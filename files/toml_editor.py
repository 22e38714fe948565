"""Changes a TOML file's values, and keeps its comments, order and layout."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from towerweave.files.toml_writer import typeset

# tomlkit keeps the lines above a table's header with the table before it. So while a file is edited, they
# stand just below their header, each behind this tag, and come and go with their own table.
_TAG = "#\ue000"
_HEADER = r"[ \t]*\[\[?[\w .\"'-]+\]\]?[ \t]*(?:#.*)?\n"
_COMMENT = r"[ \t]*#(?!.*(?:'''|\"\"\")).*\n"  # and not a grid's last row
_ABOVE = re.compile(rf"^((?:[ \t]*\n|{_COMMENT})+)({_HEADER})?", re.MULTILINE)
_BELOW = re.compile(rf"(?:^\n)?^({_HEADER})((?:{_TAG}.*\n)+)", re.MULTILINE)


def edited_text(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """`old` is what the text means now. Only what differs in `new` is written; None takes a key out."""
    document = tomlkit.parse(_ABOVE.sub(_moved_below, text and text.removesuffix("\n") + "\n"))
    _edit_table(document, old, new)
    return _BELOW.sub(lambda found: found[2].replace(_TAG, "") + found[1], tomlkit.dumps(document)).lstrip(
        "\n"
    )


def typed_data(value: Any) -> Any:
    """Parsed TOML with its keys in lower case, as `edited_text` takes it, and its dates as text."""
    if isinstance(value, Mapping):
        return {key.casefold(): typed_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed_data(item) for item in value]
    return value if isinstance(value, str | int) else str(value)


def _moved_below(found: re.Match[str]) -> str:
    """Comments that follow a table's last key, and end in a blank line, stay with that table."""
    if not found[2]:
        return found[0]
    lines = [f"{line}\n" for line in found[1].split("\n")[:-1]]
    cut = next((index for index, line in enumerate(lines) if not line.strip()), 0)
    return "".join([*lines[:cut], found[2], *(_TAG + line for line in lines[cut:])])


def _edit_table(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    typed = {key.casefold(): key for key in table}
    for name in dict.fromkeys([*new, *old]):
        key, before, after = typed.get(name, name), old.get(name), new.get(name)
        if before == after:
            continue
        if after is None:
            table.pop(key, None)
        elif isinstance(table.get(key), Mapping) and isinstance(after, Mapping):
            _edit_table(table[key], before or {}, after)
        elif before and after and _are_tables(after) and len(table.get(key, ())) == len(before):
            _edit_list(table[key], before, after)
        elif isinstance(table.get(key), Array) and isinstance(after, list) and len(table[key]) == len(after):
            for index, entry in enumerate(after):  # one by one, as each may have a comment
                if table[key][index] != entry:
                    table[key][index] = _inline(entry) if isinstance(entry, Mapping) else entry
        else:
            table[key] = _item(after, is_inner=not isinstance(table, tomlkit.TOMLDocument))


def _edit_list(tables: AoT | Array, old: list[Any], new: list[Any]) -> None:
    """An entry that stays keeps its own table, and so its comments, wherever it goes."""
    typed, sources = list(tables), _sources(old, new)
    for index in reversed(range(len(old))):
        if index not in sources.values():
            del tables[index]
    for index, entry in enumerate(new):
        if index not in sources:
            tables.insert(index, _entry(entry) if isinstance(tables, AoT) else _inline(entry))
            continue
        table = typed[sources[index]]
        if tables[index] is not table:
            del tables[next(at for at, each in enumerate(tables) if each is table)]
            tables.insert(index, table)
        _edit_table(table, old[sources[index]], entry)


def _sources(old: list[Any], new: list[Any]) -> dict[int, int]:
    """For each new entry, the old one that it was: by its name, else by its value, else by its place."""
    tests: list[Callable[[int, int], bool]] = [
        lambda n, o: "name" in new[n] and new[n]["name"] == old[o].get("name"),
        lambda n, o: len(new) != len(old) and new[n] == old[o],
        lambda n, o: n == o,
    ]
    sources: dict[int, int] = {}
    for test, n, o in product(tests, range(len(new)), range(len(old))):
        if n not in sources and test(n, o) and o not in sources.values():
            sources[n] = o
    return sources


def _item(value: Any, is_inner: bool) -> Any:
    """A list of tables inside a table is set one entry a line."""
    if is_inner and _are_tables(value):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(True)
    if _are_tables(value):
        return AoT([_entry(each) for each in value])
    return _entry(value) if isinstance(value, Mapping) else typeset(value)


def _entry(data: Mapping[str, Any]) -> Any:
    table = tomlkit.table().add(tomlkit.ws(f"{_TAG}\n"))  # a blank line above it
    table.update({key: _item(value, True) for key, value in data.items() if value is not None})
    return table


def _inline(data: Mapping[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(typeset(data))
    return table


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, Mapping) for each in value)
