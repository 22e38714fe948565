"""The studio's edits to a weave. They work on the file's data, which need not be a valid weave yet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import InputError, quoted
from towerweave.weave.generate.cells import year_in
from towerweave.weave.generate.fact_lists import pasted_facts
from towerweave.weave.model import TILES

Data = dict[str, Any]

FIELDS = ("year", "text", "truth", "tile", "id", "mark")  # of a fact, in the order of the studio's table

_BLANK_YEAR = 2000
_SIDES = {"row": "left", "column": "top"}


def is_blank(fact: Data) -> bool:
    return not fact.get("text") and fact.get("year") == _BLANK_YEAR


def set_keys(data: Data, keys: Mapping[str, Any]) -> Data:
    return {**data, **keys}


def set_size(data: Data, rows: int, columns: int) -> Data:
    """Keeps what fits. People who are left alone are paired off."""
    if not (1 <= rows <= limits.STRIPS and 1 <= columns <= limits.STRIPS):
        raise InputError(f"a weave has from 1 to {limits.STRIPS} rows, and as many columns")
    data = deepcopy(data)
    strips = _fresh("strip", [strip["name"] for key in _SIDES for strip in data.get(key, ())])
    people = _fresh("Person", [name for edge in _SIDES.values() for name in data.get(edge, ())])
    for (key, edge), many, cells in zip(_SIDES.items(), (rows, columns), (columns, rows), strict=True):
        data[edge] = _fitted(data.get(edge, []), many, lambda: next(people))
        data[key] = _fitted(data.get(key, []), many, lambda: {"name": next(strips), "cells": []})
        blank = {"tile": TILES[0], "truth": key == "row", "year": _BLANK_YEAR}
        for strip in data[key]:
            strip["cells"] = _fitted(strip["cells"], cells, blank.copy)
    everyone = [*data["top"], *data["left"]]
    kept = [each for each in data.get("meeting", ()) if set(each["people"]) <= set(everyone)]
    alone = [name for name in everyone if not any(name in each["people"] for each in kept)]
    return data | {
        "meeting": kept + [{"people": list(pair)} for pair in zip(alone[::2], alone[1::2], strict=False)]
    }


def rename_person(data: Data, edge: str, index: int, name: str) -> Data:
    data = deepcopy(data)
    old, data[edge][index] = data[edge][index], name.strip()
    if [*data["top"], *data["left"]].count(name.strip()) > 1:
        raise InputError(f"there is already someone called {quoted(name)}")
    for meeting in data["meeting"]:
        meeting["people"] = [name.strip() if each == old else each for each in meeting["people"]]
    return data


def set_partner(data: Data, meeting: int, side: int, name: str) -> Data:
    """The two people change places, so everybody still meets once."""
    data = deepcopy(data)
    old = data["meeting"][meeting]["people"][side]
    for each in data["meeting"]:
        each["people"] = [{old: name, name: old}.get(person, person) for person in each["people"]]
    return data


def set_entry(data: Data, key: str, index: int, keys: Mapping[str, Any]) -> Data:
    """Keys of one strip or meeting."""
    data = deepcopy(data)
    data[key][index] |= keys
    return data


def set_facts(data: Data, first: int, field: str, pasted: str) -> Data:
    """Fills the table of all facts, the rows' and then the columns', as a paste fills a spreadsheet.

    A first line of headings says which field each column is.
    """
    data = deepcopy(data)
    facts = [fact for key in _SIDES for strip in data[key] for fact in strip["cells"]][first:]
    is_table = any(each in pasted for each in "\t\r\n")
    lines = (
        pasted_facts(pasted, FIELDS, FIELDS.index(field)) if is_table else [{field: _value(field, pasted)}]
    )
    if len(lines) > len(facts):
        raise InputError(
            f"there are {len(lines)} facts to paste, and room for {len(facts)}; add strips first"
        )
    for fact, line in zip(facts, lines, strict=False):
        if (tile := line.get("tile", TILES[0])) not in TILES:
            raise InputError(f"{quoted(str(tile or ''))} is no tile; a tile is one of {' '.join(TILES)}")
        fact |= line
    return data


EDITS: Mapping[str, Callable[..., Data]] = {
    edit.__name__: edit for edit in (set_keys, set_size, rename_person, set_partner, set_entry, set_facts)
}


def _value(field: str, typed: str) -> object:
    """Of one box of the table."""
    if field != "year":
        return typed == "true" if field == "truth" else typed.strip() or None
    if (year := year_in(typed)) is None:
        raise InputError(f"{quoted(typed)} is no year")
    return year.number


def _fitted(items: list[Any], length: int, new: Callable[[], Any]) -> list[Any]:
    return items[:length] + [new() for _ in range(length - len(items))]


def _fresh(stem: str, taken: Sequence[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{stem} {number}") not in taken)
