"""Reads answers to a weave: whole ones, partial ones, and the short form of `--assembly`."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.prose import counted
from towerweave.files.tables import Table
from towerweave.files.text import split_entries
from towerweave.weave.model import Laid, Layout, Weave, known_name, plain_message

_SIDES = ("rows", "columns")
_UNKNOWN = "?"
_SIDE_KEY = re.compile(r"(?:^|[;,\s])(row|col(?:umn)?)s?\s*=", re.IGNORECASE)
_REVERSED = re.compile(r":\s*reversed$", re.IGNORECASE)


@dataclass(frozen=True)
class PartialLayout:
    """What a team has so far. None is what they do not know yet."""

    rows: tuple[str | None, ...]
    columns: tuple[str | None, ...]
    reversed: frozenset[str] | None  # if given, the other strips that are placed lie as written
    message: str | None

    def allows(self, laid: Laid) -> bool:
        names, name = self.columns if laid.strip.is_column else self.rows, laid.strip.name
        if any((each == name) != (lane == laid.lane) for lane, each in enumerate(names) if each):
            return False
        is_told = self.reversed is not None and (name in names or name in self.reversed)
        return not is_told or laid.is_reversed == (name in (self.reversed or ()))


def read_answer(weave: Weave, table: Table) -> Layout:
    """A name that no strip has is kept as typed, for the checker to report."""
    rows, columns, turned = (
        tuple(
            known_name(name, weave.strips) or name
            for name in table.items(key, str, key != "reversed", 2 * limits.STRIPS)
        )
        for key in (*_SIDES, "reversed")
    )
    return Layout(rows, columns, frozenset(turned) if turned or weave.reversible else None, _message(table))


def read_partial(weave: Weave, table: Table) -> PartialLayout:
    """Keys may be left out, and lists cut short; null or "?" is a place that is still open."""
    rows, columns = (_lanes(weave, table, key) for key in _SIDES)
    typed = table.items("reversed", str, required=False)
    turned = frozenset(filter(None, (_strip(table, "reversed", name, weave.strips) for name in typed)))
    if turned and not weave.reversible:
        table.complain("this weave's strips cannot be laid end for end", "reversed")
    return PartialLayout(rows, columns, turned if table.has("reversed") else None, _message(table))


def read_assembly(weave: Weave, text: str) -> dict[str, object]:
    """The data of a partial answer, from text such as "rows=gan,?,gum:reversed; columns=pan"."""
    before, *parts = _SIDE_KEY.split(text)
    if before.strip() or not parts:
        row, column = (min(strip.name for strip in side) for side in (weave.rows, weave.columns))
        raise _refusal(f'write it as "rows={row},?,...;columns={column},...", with ? for an open place')
    data: dict[str, object] = {}
    names_of = {"rows": [row.name for row in weave.rows], "columns": [each.name for each in weave.columns]}
    turned = []
    for word, listing in zip(parts[::2], parts[1::2], strict=True):
        key = "rows" if word.lower() == "row" else "columns"
        if key in data:
            raise _refusal(f"{key} is given twice")
        entries = split_entries(listing.strip("; \t\n"), names_of[key])
        data[key] = names = [_REVERSED.sub("", entry).strip() or _UNKNOWN for entry in entries]
        turned += [name for name, entry in zip(names, entries, strict=True) if _REVERSED.search(entry)]
    return data | {"reversed": turned}


def _refusal(cause: str) -> InputError:
    return InputError(Problem(cause, "--assembly"))


def _message(table: Table) -> str | None:
    return plain_message(table.text("message", longest=2 * limits.CELLS)) if table.has("message") else None


def _lanes(weave: Weave, table: Table, key: str) -> tuple[str | None, ...]:
    names = [strip.name for strip in weave.strips.values() if strip.is_column == (key == "columns")]
    typed = table.raw(key) if table.has(key) else []
    if not isinstance(typed, list | tuple) or not all(isinstance(each, str | None) for each in typed):
        table.complain(f'{key} must be a list of names, with null or "?" for an open place', key)
        return ()
    if len(typed) > len(names):
        table.complain(
            f"{key} has {len(typed):,} entries, and the board {counted(len(names), key[:-1])}", key
        )
        return ()
    is_open = {None, _UNKNOWN} - set(names)
    return tuple(None if name in is_open else _strip(table, key, name, names) for name in typed)


def _strip(table: Table, key: str, typed: str, names: Collection[str]) -> str | None:
    name = known_name(typed, names)
    if name is None:
        noun = key[:-1] if key in _SIDES else "strip"
        table.complain(f"there is no {noun} {quoted(typed)}{did_you_mean(typed, names)}", key)
    return name
