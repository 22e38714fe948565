"""Reads answers to a tower: whole ones, unfinished ones, and the short form of `--assembly`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.tables import Table
from towerweave.files.text import capitals, spelling, split_entries
from towerweave.geometry.gridlines import CENTRE
from towerweave.geometry.places import parse_place
from towerweave.geometry.stitching import Node
from towerweave.tower.layer import DECK, GARDEN, Pin
from towerweave.tower.model import Assembly, Setting, Tower, TowerAnswer

_UNKNOWN = "?"


@dataclass(frozen=True)
class Partial:
    """What a team has so far."""

    pins: Mapping[str, Pin]
    stretches: tuple[tuple[Node, ...], ...] = ()  # each in either direction
    branches: tuple[tuple[Node, ...], ...] = ()  # likewise, and perhaps unfinished
    words: tuple[tuple[str, tuple[str, ...]], ...] = ()  # those of each floor's first visits


def read_assembly(tower: Tower, table: Table) -> Assembly:
    return tuple(
        Setting(
            _layer_name(tower, entry.name("layer")),
            entry.flag("flipped", False),
            entry.integer("rotation", low=-(10**9)),
        )
        for entry in table.tables("assembly", most=2 * limits.FLOORS)
    )


def read_answer(tower: Tower, table: Table) -> TowerAnswer:
    assembly = read_assembly(tower, table)
    path = _read_nodes(tower, table, "path", table.items("path", str, most=_most_places(tower)))
    branches = tuple(sorted(_read_runs(tower, table, "branches")))
    return TowerAnswer(assembly, path, branches, _read_words(tower, table))


def read_partial(tower: Tower, table: Table) -> Partial:
    """Any key may be left out, and `path` may be a list of stretches."""
    path = table.raw("path")
    if isinstance(path, list | tuple) and path and isinstance(path[0], str):
        stretches = [_read_nodes(tower, table, "path", table.items("path", str, most=_most_places(tower)))]
    else:
        stretches = _read_runs(tower, table, "path")
    branches = _read_runs(tower, table, "branches")
    return Partial(read_pins(tower, table), tuple(stretches), tuple(branches), _read_words(tower, table))


def read_pins(tower: Tower, table: Table) -> dict[str, Pin]:
    """An unfinished assembly: the lowest floors in order, with `{}` for one that is not known yet."""
    pins: dict[str, Pin] = {}
    stacked = [name for name in tower.layers if name != GARDEN]
    for position, entry in enumerate(table.tables("assembly", required=False, most=len(stacked)), 1):
        if not entry.keys():
            continue
        name = _layer_name(tower, entry.name("layer"))
        flipped = entry.flag("flipped") if entry.has("flipped") else None
        rotation = entry.integer("rotation", high=tower.around - 1) if entry.has("rotation") else None
        if entry.ok and name not in stacked:
            entry.complain(f"there is no floor {quoted(name)}{did_you_mean(name, stacked)}", "layer")
        elif name in pins:
            entry.complain(f"{name} is listed twice", "layer")
        elif name == DECK and flipped:
            entry.complain("the deck cannot be flipped", "flipped")
        elif name != DECK and (DECK in pins or position > len(tower.floors)):
            entry.complain(f"{name} stands in or above the place of the deck", "layer")
        pins[name] = Pin(rotation=rotation) if name == DECK else Pin(position, flipped, rotation)
    return pins


def assembly_data(tower: Tower, text: str) -> dict[str, object]:
    """`silo:flipped:3,kaisu:0,?,icebarn,deck:5` as the data of an unfinished answer.

    A floor with a rotation is upright unless it says flipped; one with neither is only placed in the order.
    """
    return {"assembly": [_entry_data(tower, entry) for entry in split_entries(text, tower.layers) if entry]}


def assembly_text(assembly: Assembly) -> str:
    """The inverse of `assembly_data`."""
    return ",".join(f"{each.layer}{':flipped' * each.flipped}:{each.rotation}" for each in assembly)


def _entry_data(tower: Tower, text: str) -> dict[str, Any]:
    if text == _UNKNOWN:
        return {}
    entry: dict[str, Any] = {}
    name = text
    while ":" in name and _layer_name(tower, name) not in tower.layers:
        name, _, word = name.rpartition(":")
        word = word.strip().lower()
        if word in ("flipped", "upright") and "flipped" not in entry:
            entry["flipped"] = word == "flipped"
        elif re.fullmatch("[0-9]{1,6}", word) and "rotation" not in entry:
            entry["rotation"] = int(word)
        else:
            cause = f"cannot read {quoted(text)}; write a floor as NAME:ROTATION or NAME:flipped:ROTATION"
            raise InputError(Problem(cause, "--assembly"))
    return {"layer": name, **({"flipped": False} if "rotation" in entry else {}), **entry}


def _layer_name(tower: Tower, typed: str) -> str:
    return typed if typed in tower.layers else _by_spelling(*tower.layers).get(spelling(typed), typed)


@lru_cache(maxsize=1)
def _by_spelling(*names: str) -> dict[str, str]:
    """Without the names that differ only in how they are typed."""
    times = Counter(map(spelling, names))
    return {spelling(name): name for name in names if times[spelling(name)] == 1}


def _most_places(tower: Tower) -> int:
    """More than any path could pass, with room for a slip to be judged rather than refused."""
    return limits.CELLS + 2 * sum(sum(layer.surface.row_lengths) for layer in tower.layers.values())


def _read_runs(tower: Tower, table: Table, key: str) -> list[tuple[Node, ...]]:
    runs = []
    typed, most = table.items(key, list, required=False), _most_places(tower)
    if sum(map(len, typed)) > most:
        table.complain(f"{key} is over the limit of {most:,} places", key)
        return []
    for index, run in enumerate(typed):
        if run and all(isinstance(each, str) for each in run):
            runs.append(_read_nodes(tower, table, key, run, index))
        else:
            table.complain(f"entry {index + 1} of {key} must be a list of one or more places", key, index)
    return runs


def _read_nodes(
    tower: Tower, table: Table, key: str, texts: list[str], entry: int | None = None
) -> tuple[Node, ...]:
    nodes = []
    names: dict[str, str] = {}
    for index, text in enumerate(texts):
        typed, _, where = text.rpartition(":")
        name = names.get(typed) or names.setdefault(typed, _layer_name(tower, typed.strip()))
        place = CENTRE if name == DECK and spelling(where) in ("centre", "center") else parse_place(where)
        if not name or place is None:
            cause = f"{quoted(text)} in {key} is no place; write one as silo:r2c5 or deck:centre"
            table.complain(cause, key, index if entry is None else entry)
        elif name == DECK and place[0] == 0 and place[1] < tower.deck.surface.row_lengths[0]:
            nodes.append((DECK, CENTRE))  # the top-left corner of every cell of ring 1
        else:
            nodes.append((name, place))
    return tuple(nodes)


def _read_words(tower: Tower, table: Table) -> tuple[tuple[str, tuple[str, ...]], ...]:
    floors = table.table("words", required=False)
    if floors is None:
        return ()
    if len(floors.keys()) > limits.FLOORS:
        table.complain(f"words is over the limit of {limits.FLOORS} floors", "words")
        floors.skip_rest()
        return ()
    return tuple(
        sorted(
            (_layer_name(tower, key), tuple(capitals(word.strip()) for word in floors.items(key, str)))
            for key in floors.keys()  # noqa: SIM118
        )
    )
