"""Reads answers to a tower: whole ones, unfinished ones, and the short form of `--assembly`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.tables import Table
from towerweave.files.text import capitals, spelling, split_entries
from towerweave.geometry.gridlines import CENTRE
from towerweave.geometry.places import Place, parse_place
from towerweave.geometry.stitching import Node
from towerweave.geometry.surface import HEADINGS, link
from towerweave.tower.model.facts import (
    BRANCH,
    ENTERS,
    FLIPPED,
    GOES,
    HEADING,
    JOINS,
    ON,
    PATH,
    POSITION,
    RIM_NAMES,
    ROTATION,
    TOP,
    UNDER,
    WORD,
    WORDS,
    Fact,
    pin_facts,
    rim_links,
)
from towerweave.tower.model.frames import Reframing
from towerweave.tower.model.layer import DECK, GARDEN, Pin
from towerweave.tower.model.printed import printing_of
from towerweave.tower.model.tower import Assembly, Setting, Tower, TowerAnswer, assembly_json

_UNKNOWN = "?"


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


def read_partial(tower: Tower, table: Table) -> list[Fact]:
    """What a team has so far. Any key may be left out, and `path` may be a list of stretches.

    A stretch may run either way. Where its places do not exist or do not touch, its facts cannot hold.
    """
    path = table.raw("path")
    if isinstance(path, list | tuple) and path and isinstance(path[0], str):
        stretches = [_read_nodes(tower, table, "path", table.items("path", str, most=_most_places(tower)))]
    else:
        stretches = _read_runs(tower, table, "path")
    facts = [*pin_facts(read_pins(tower, table)), *read_facts(tower, table)]
    for stretch in stretches:
        facts += (Fact(name, ON, True, (place,)) for name, place in stretch)
        facts += (_step_fact(PATH, *step) for step in pairwise(stretch))
        facts += _unwalkable(tower, stretch)
    for branch in _read_runs(tower, table, "branches"):
        facts += (_step_fact(BRANCH, *step) for step in pairwise(branch))
    facts += (Fact(name, WORDS, first) for name, first in _read_words(tower, table) if first)
    return list(dict.fromkeys(facts))


def _step_fact(says: str, here: Node, there: Node) -> Fact:
    if here[0] == there[0]:
        return Fact(here[0], says, True, link(here[1], there[1]))
    return Fact(here[0], JOINS, there[0], (here[1], there[1])) if says == PATH else _never(here)


def _unwalkable(tower: Tower, stretch: Sequence[Node]) -> Iterator[Fact]:
    """A path that crosses itself has both steps of a turn there, but does not take one after the other."""
    crossings = {(name, cell) for name, layer in tower.layers.items() for cell in layer.rule.crossings(layer)}
    for before, here, after in zip(stretch, stretch[1:], stretch[2:], strict=False):
        is_level = {other[0] == here[0] and other[1][0] == here[1][0] for other in (before, after)}
        if before == after or (here in crossings and len(is_level) > 1):
            yield _never(here)
    yield from (_never(node) for node, times in Counter(stretch).items() if times > 1 + (node in crossings))


def _never(node: Node) -> Fact:
    return Fact(node[0], PATH, True, (node[1], node[1]))


def read_facts(tower: Tower, table: Table) -> list[Fact]:
    """The list under `facts`, if there is one. Each names layers and places that exist."""
    entries = table.tables("facts", required=False, most=8 * _most_places(tower))
    return [fact for entry in entries for fact in _read_fact(tower, entry) if entry.ok]


def _read_fact(tower: Tower, entry: Table) -> list[Fact]:
    if entry.has("layer"):
        return _read_settings(tower, entry)
    key = next((key for key in ("between", "from", "at") if entry.has(key)), None)
    if key is None:
        entry.complain("a fact needs between, from, at or layer")
        entry.skip_rest()
        return []
    if key == "between":
        texts = entry.items(key, str)
    else:
        texts = [entry.text(each) for each in (("from", "to") if key == "from" else ("at",))]
    nodes = [_read_end(tower, entry, key, text) for text in texts]
    if not entry.ok or len(nodes) != (1 if key == "at" else 2):
        if entry.ok:
            entry.complain("between takes two places", key)
        entry.skip_rest()
        return []
    if key == "at":
        return _read_place_facts(entry, *nodes[0])
    (here, a), (there, b) = nodes
    says = GOES if key == "from" else BRANCH if entry.has(BRANCH) else PATH
    value = says == GOES or entry.flag(says)
    if here != there and says == PATH and value and not {a, b} & RIM_NAMES.keys():
        return [_step_fact(PATH, *nodes)]
    layer = tower.layers[here]
    if here != there or (b not in layer.surface.neighbours.get(a, ()) and link(a, b) not in rim_links(layer)):
        if value or here != there:  # a cross where there is no way says nothing
            entry.complain(f"there is no step between {texts[0]} and {texts[1]}", key)
        return []
    if not value and (link(a, b) not in (*layer.open_links, *rim_links(layer))):
        return []
    if not value and says == BRANCH and (not layer.rule.has_branches or min(a, b) in RIM_NAMES):
        return []
    return [Fact(here, says, value, (a, b) if says == GOES else link(a, b))]


def _read_end(tower: Tower, entry: Table, key: str, text: str) -> Node:
    typed, _, where = text.rpartition(":")
    rim = next((rim for rim, name in RIM_NAMES.items() if name == spelling(where) and key != "at"), None)
    nodes = [(_layer_name(tower, typed.strip()), rim)] if rim else _read_nodes(tower, entry, key, [text])
    for name, place in nodes:
        if name not in tower.layers:
            entry.complain(f"there is no layer {quoted(name)}{did_you_mean(name, tower.layers)}", key)
        elif not rim and place not in (
            *tower.layers[name].surface.places,
            *map(max, rim_links(tower.layers[name])),
        ):
            entry.complain(f"there is no place {text}", key)
    return nodes[0] if nodes else ("", TOP)


def _read_place_facts(entry: Table, name: str, place: Place) -> list[Fact]:
    said: dict[str, object] = {}
    if entry.has(HEADING):
        said[HEADING] = entry.choice(HEADING, HEADINGS)
    if entry.has(WORD):
        said[WORD] = capitals(entry.text(WORD).strip())
    if entry.has(ENTERS) and entry.flag(ENTERS):
        said[ENTERS] = True
    if entry.has(PATH) or not said:
        said[ON] = entry.flag(PATH)
    return [Fact(name, says, value, (place,)) for says, value in said.items()]


def _read_settings(tower: Tower, entry: Table) -> list[Fact]:
    def layer_at(key: str) -> str:
        if (name := _layer_name(tower, entry.name(key))) not in tower.layers and entry.ok:
            entry.complain(f"there is no layer {quoted(name)}{did_you_mean(name, tower.layers)}", key)
        return name

    name = layer_at("layer")
    readers: dict[str, Callable[[], object]] = {
        POSITION: lambda: entry.integer(POSITION, low=1, high=len(tower.floors)),
        FLIPPED: lambda: entry.flag(FLIPPED),
        ROTATION: lambda: entry.integer(ROTATION, high=tower.around - 1),
        UNDER: lambda: layer_at(UNDER),
        WORDS: lambda: tuple(capitals(word.strip()) for word in entry.items(WORDS, str)),
    }
    if not (facts := [Fact(name, says, read()) for says, read in readers.items() if entry.has(says)]):
        entry.complain("a fact about a layer needs position, flipped, rotation or under", "layer")
    for _, says, _, _ in facts:
        if (name == GARDEN and says != UNDER) or (name == DECK and says != ROTATION):
            entry.complain(f"the {name} has no {says}", says)
    return facts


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


def assembly_data(tower: Tower, text: str) -> dict[str, Any]:
    """`silo:flipped:3,kaisu:0,?,icebarn,deck:5` as the data of an unfinished answer.

    A floor with a rotation is upright unless it says flipped; one with neither is only placed in the order.
    An entry such as `silo:down:r1c4` says where the printed part has its diamond.
    """
    printing = printing_of(tower)
    entries = split_entries(text, {*tower.layers, *printing.floors.values()})
    return {"assembly": [_entry_data(printing, entry) for entry in entries if entry]}


def assembly_text(tower: Tower, assembly: Assembly) -> str:
    """The inverse of `assembly_data`."""
    if not tower.is_printed:
        return entries_text(assembly_json(assembly))
    ways_up = {
        each.layer: "" if each.layer == DECK else ":down" if each.flipped else ":up" for each in assembly
    }
    return ",".join(f"{each.layer}{ways_up[each.layer]}:r1c{each.rotation + 1}" for each in assembly)


def entries_text(entries: Iterable[Mapping[str, Any]]) -> str:
    def text(entry: Mapping[str, Any]) -> str:
        words = [entry.get("layer", _UNKNOWN)]
        if entry.get("flipped"):
            words.append("flipped")
        if "rotation" in entry or entry.get("flipped") is False:
            words.append(entry.get("rotation", "upright"))
        return ":".join(map(str, words))

    return ",".join(map(text, entries))


def reframed_entry(reframing: Reframing, entry: dict[str, Any]) -> dict[str, Any]:
    """One of an unfinished assembly. What is wrong with it stays so, for `read_pins` to name."""
    name, rotation = _layer_name(reframing.before, entry.get("layer", "")), entry.get("rotation", 0)
    if name not in reframing.turns or rotation >= reframing.before.around:
        return entry
    moved = vars(reframing.setting(Setting(name, entry.get("flipped", False), rotation)))
    return {key: moved[key] for key in entry}


def _entry_data(printing: Reframing, text: str) -> dict[str, Any]:
    if text == _UNKNOWN:
        return {}
    written, printed = printing.before, printing.after
    entry: dict[str, Any] = {}
    name, are_printed = text, set[bool]()
    while ":" in name and not any(_layer_name(each, name) in each.layers for each in (written, printed)):
        name, _, word = name.rpartition(":")
        word, cell = word.strip().lower(), parse_place(word)
        if word in ("flipped", "upright", "down", "up") and "flipped" not in entry:
            entry["flipped"] = word in ("flipped", "down")
        elif re.fullmatch("[0-9]{1,6}", word) and "rotation" not in entry:
            entry["rotation"] = int(word)
        elif cell and cell[0] == 0 and cell[1] < written.around and "rotation" not in entry:
            entry["rotation"] = cell[1]
        else:
            are_printed |= {True, False}
        are_printed.add(word in ("down", "up") or cell is not None)
    if len(are_printed) > 1:
        cause = (
            f"cannot read {quoted(text)}; write a floor as NAME:ROTATION or NAME:flipped:ROTATION, or say "
            f"where its printed diamond is, as NAME:up:r1c1 to NAME:down:r1c{written.around}"
        )
        raise InputError(Problem(cause, "--assembly"))
    entry = {"layer": name, **({"flipped": False} if "rotation" in entry else {}), **entry}
    if any(are_printed) and _layer_name(printed, name) not in printed.layers:
        entry["layer"] = printing.name(_layer_name(written, name))
    is_printed = any(are_printed) or (not are_printed and _layer_name(written, name) not in written.layers)
    return reframed_entry(printing.undone, entry) if is_printed else entry


def _layer_name(tower: Tower, typed: str) -> str:
    return typed if typed in tower.layers else _by_spelling(*tower.layers).get(spelling(typed), typed)


@lru_cache(maxsize=1)
def _by_spelling(*names: str) -> dict[str, str]:
    """Without the names that differ only in how they are typed."""
    times = Counter(map(spelling, names))
    return {spelling(name): name for name in names if times[spelling(name)] == 1}


def _most_places(tower: Tower) -> int:
    """More places than any path has, so that a slightly wrong one is judged and not refused."""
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
