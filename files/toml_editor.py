"""Changes a TOML file's values, and keeps its comments, order and layout."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from towerweave.files.toml_writer import typeset


def edited_text(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """`old` is what the text means now. Only what differs in `new` is written; None takes a key out."""
    document = tomlkit.parse(text)
    _edit_table(document, old, new)
    return tomlkit.dumps(document)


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
        else:
            table[key] = _item(after, is_inner=not isinstance(table, tomlkit.TOMLDocument))


def _edit_list(tables: AoT | Array, old: list[Any], new: list[Any]) -> None:
    """Entries come and go where the two lists first differ."""
    pairs = enumerate(zip(old, new, strict=False))
    at = next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
    added, gone = new[at : at + max(0, len(new) - len(old))], max(0, len(old) - len(new))
    for _ in range(gone):
        del tables[at]
    for index, entry in enumerate(added, at):
        tables.insert(index, _entry(entry) if isinstance(tables, AoT) else _inline(entry))
    for table, before, after in zip(tables, [*old[:at], *added, *old[at + gone :]], new, strict=True):
        if before != after:
            _edit_table(table, before, after)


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
    table = tomlkit.table()
    table.update({key: _item(value, True) for key, value in data.items() if value is not None})
    return table.add(tomlkit.nl())


def _inline(data: Mapping[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(typeset(data))
    return table


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, Mapping) for each in value)
