"""The studio's edits to a tower. Each returns a new tower, or raises `InputError` to refuse."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase
from typing import Any

from towerweave.files import limits
from towerweave.files.errors import InputError, quoted
from towerweave.files.grids import BLOCKED, EMPTY, Rows, cells_of, grid_text
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import Deck
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place, parse_place
from towerweave.geometry.rings import Garden, Rings
from towerweave.geometry.surface import Surface, areas, link
from towerweave.tower.files.answers import read_facts
from towerweave.tower.files.read import read_layer, read_tower
from towerweave.tower.files.write import layer_table
from towerweave.tower.model.facts import (
    LOCAL,
    POSITION,
    SETTINGS,
    Fact,
)
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, WANTED, Layer
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules import RULES
from towerweave.tower.rules.toolkit.regions import RegionRule

_LEAST_IN_RING = 3
_FIRST_RULES = ("masyu", "elbschiffer", "icebarn")  # of a blank tower's floors: they need only marks


def read_draft(table: Table) -> Tower:
    """It need not be a valid tower yet."""
    tower = table.read(lambda each: read_tower(each, is_draft=True))
    return tower.with_layers(*map(_drawable, tower.layers.values()))


def blank_tower(around: int, high: int, floors: int) -> Tower:
    """Its garden is plain, as Remaze with no marks yet would allow only a path through every cell."""
    garden = _blank(GARDEN, "plain", Garden((around, around)))
    deck = _blank(DECK, "slitherlink", Deck(_deck_rings(around, 2)))
    tower = Tower(garden=replace(garden, entrance=(1, around // 2)), floors=(), deck=deck)
    for number in range(floors):
        tower = add_floor(tower, _FIRST_RULES[number % len(_FIRST_RULES)], high)
    return tower


def add_floor(tower: Tower, rule: str, high: int) -> Tower:
    floor = _blank(_free_name(tower, rule), rule, Cylinder((tower.around,) * _size(high, tower.around)))
    placed = sum(fact.says == POSITION for fact in tower.intent)
    on_top = [Fact(floor.name, POSITION, placed + 1)] if tower.floors and placed == len(tower.floors) else []
    return replace(tower, floors=(*tower.floors, floor), intent=(*tower.intent, *on_top))


def remove_floor(tower: Tower, layer: str) -> Tower:
    """The floors above it move down."""
    if len(tower.floors) == 1:
        raise InputError("a tower needs at least one floor")
    told = (fact.value for fact in tower.intent if fact[:2] == (layer, POSITION))
    level = tower.layers[layer].pin.position or next(told, len(tower.floors))

    def lowered(position: int) -> int:
        return position - (position >= level)

    floors = tuple(
        replace(each, pin=replace(each.pin, position=each.pin.position and lowered(each.pin.position)))
        for each in tower.floors
        if each.name != layer
    )
    intent = (f._replace(value=lowered(f.value)) if f.says == POSITION else f for f in tower.intent)
    return _with_intent(replace(tower, floors=floors), _as_json(tower, intent))


def rename_floor(tower: Tower, layer: str, name: str) -> Tower:
    name = Table.from_data({"name": name}, "").read(lambda table: table.name("name"))
    if name != layer and name in tower.layers:
        raise InputError(f"there is already a layer called {quoted(name)}")
    floors = tuple(replace(each, name=name) if each.name == layer else each for each in tower.floors)
    intent = (Fact(name if a == layer else a, b, name if c == layer else c, d) for a, b, c, d in tower.intent)
    return replace(tower, floors=floors, intent=tuple(intent))


def set_rule(tower: Tower, layer: str, rule: str) -> Tower:
    """It keeps the regions and clues that the new rule can read. A name that was the rule's follows it."""
    old = tower.layers[layer]
    if rule == old.rule.name:
        return tower
    new = RULES[rule].blank(old.surface)
    if isinstance(old.rule, RegionRule) and isinstance(new, RegionRule):
        new = replace(new, labels=old.rule.labels, walls=old.rule.walls)
    clues = {cell: new.read_clue(clue) or EMPTY for cell, clue in old.clued.items()}
    tower = _with_layers(tower, replace(old, rule=new).with_clues(clues))
    is_named_for_rule = re.fullmatch(rf"{re.escape(old.rule.name)}(-[a-z]+)?", layer)
    return rename_floor(tower, layer, _free_name(tower, rule)) if is_named_for_rule else tower


def set_keys(tower: Tower, keys: Mapping[str, Any], layer: str | None = None) -> Tower:
    """Keys of the file, or of one layer's table, as a file would hold them."""
    if layer is None:
        return replace(
            tower, title=str(keys.get("title", tower.title)), flips=bool(keys.get("flips", tower.flips))
        )
    return _with_layers(tower, _reread(tower.layers[layer], keys))


def set_clue(tower: Tower, layer: str, cell: str, mark: str, on: bool = True) -> Tower:
    """Puts a mark in a cell, or takes it out. Where the rule's marks combine, the others stay."""
    own, place = tower.layers[layer], _place(cell)
    old, rule = own.clue(place), own.rule
    clue = mark if mark in (EMPTY, BLOCKED) else rule.read_clue(mark)
    if clue is None and mark in ("?", WANTED):
        clue = WANTED
    if clue is None:
        raise InputError(f"{quoted(mark)} is no clue of {rule.title}, which takes {rule.clue_help()} . #")
    if rule.marks_combine and clue in rule.marks and place in own.clued:
        clue, on = rule.read_clue(old.replace(clue, "") + clue * on) or EMPTY, True
    return _with_layers(tower, _reread(own.with_clues({place: clue if on else EMPTY}), {}))


def set_border(tower: Tower, layer: str, cells: Sequence[str], on: bool) -> Tower:
    """On a floor, a region's border; in the garden and on the deck, the line that parts two cells."""
    own, (a, b) = tower.layers[layer], map(_place, cells)
    surface, rule = own.surface, own.rule
    if isinstance(surface, Rings):
        return _with_layers(tower, _reread(own, {"shapes": _shapes(surface, a, b, on)}))
    if not isinstance(rule, RegionRule):
        raise InputError(f"{rule.title} has no regions")
    borders = {ends for ends in surface.links if rule.is_border(*ends)} - {link(a, b)}
    borders |= {link(a, b)} if on else set()
    touched = [cell for cell in surface.cells if rule.label(cell) in (rule.label(a), rule.label(b))]
    labels = dict(cells_of(rule.labels))
    fresh = fresh_labels(label for cell, label in labels.items() if cell not in touched)
    for area in areas(touched, lambda x: (y for y in surface.neighbours[x] if link(x, y) not in borders)):
        labels |= dict.fromkeys(area, next(fresh))
    walls = frozenset(ends for ends in borders if labels[ends[0]] == labels[ends[1]])
    return tower.with_layers(replace(own, rule=replace(rule, labels=_rows(surface, labels), walls=walls)))


def set_rows(tower: Tower, layer: str, lengths: Sequence[int]) -> Tower:
    """A floor's rows, or the rings of the garden or the deck."""
    return _with_layers(tower, _resized(tower.layers[layer], lengths))


def set_width(tower: Tower, around: int) -> Tower:
    def lengths(layer: Layer) -> Sequence[int]:
        old = layer.surface.row_lengths
        return _deck_rings(around, len(old)) if layer.name == DECK else [n * around // old[0] for n in old]

    return _with_layers(tower, *(_resized(layer, lengths(layer)) for layer in tower.layers.values()))


def set_intent(tower: Tower, facts: Sequence[Any], layers: Sequence[str], assembly: bool) -> Tower:
    """The facts replace what was drawn on these layers, and with `assembly`, how all of them stand."""

    def stays(fact: Fact) -> bool:
        return not (assembly if fact.says in SETTINGS else fact.layer in layers and fact.says in LOCAL)

    return _with_intent(tower, [*_as_json(tower, filter(stays, tower.intent)), *facts])


EDITS: Mapping[str, Callable[..., Tower]] = {
    edit.__name__: edit
    for edit in (
        add_floor,
        remove_floor,
        rename_floor,
        set_rule,
        set_keys,
        set_clue,
        set_border,
        set_rows,
        set_width,
        set_intent,
    )
}


def _blank(name: str, rule: str, surface: Surface) -> Layer:
    return Layer(name, RULES[rule].blank(surface), surface, _rows(surface, {}))


def _rows(surface: Surface, cells: Mapping[Place, str]) -> Rows:
    return tuple(tuple(cells.get((r, c), EMPTY) for c in range(n)) for r, n in enumerate(surface.row_lengths))


def _size(rows: int, around: int) -> int:
    if not 1 <= rows * around <= limits.CELLS:
        raise InputError(f"a layer has from 1 to {limits.CELLS:,} cells")
    return rows


def _place(name: str) -> Place:
    if (place := parse_place(name)) is None:
        raise InputError(f"{quoted(name)} is no place")
    return place


def fresh_labels(taken: Iterable[str | None]) -> Iterator[str]:
    used = set(taken)
    words = ("".join(word) for length in count(1) for word in product(ascii_lowercase, repeat=length))
    return (word for word in words if word not in used)


def _free_name(tower: Tower, rule: str) -> str:
    """Repeats are told apart by letters, as numbers suggest an order."""
    names = (f"{rule}-{label}" for label in fresh_labels("a"))
    return next(name for name in names if name not in tower.layers) if rule in tower.layers else rule


def _deck_rings(around: int, rings: int) -> tuple[int, ...]:
    lengths = [around]
    while len(lengths) < rings:
        lengths.insert(
            0, max((n for n in range(_LEAST_IN_RING, lengths[0]) if lengths[0] % n == 0), default=lengths[0])
        )
    return tuple(lengths)


def _shapes(surface: Rings, a: Place, b: Place, are_parted: bool) -> str | None:
    """To part the two slots, it takes `b` out of its merged cell."""
    owners = {slot: surface.cell_of(slot) for slot in surface.slots if not (are_parted and slot == b)}
    if not are_parted:
        owners = {slot: owners[a] if owner == owners[b] else owner for slot, owner in owners.items()}
    merged = [cell for cell in dict.fromkeys(owners.values()) if list(owners.values()).count(cell) > 1]
    names = dict(zip(merged, fresh_labels(()), strict=False))
    return (
        grid_text(_rows(surface, {slot: names.get(owner, EMPTY) for slot, owner in owners.items()}))
        if merged
        else None
    )


def _resized(layer: Layer, lengths: Sequence[int]) -> Layer:
    """With all that still fits. A new cell joins the region beside it."""
    for length in (*lengths, sum(lengths)):
        _size(1, length)
    surface = replace(layer.surface, row_lengths=tuple(lengths))

    def fits(entry: object) -> bool:
        places = [_place(each) for each in re.findall(r"r\d+c\d+", str(entry))]
        return all(each in surface.slots for each in places) and (
            len(places) < 2 or places[1] in surface.neighbours[places[0]]
        )

    keys: dict[str, Any] = {"grid": grid_text(_rows(surface, dict(cells_of(layer.clues)))), "shapes": None}
    keys |= {
        key: list(filter(fits, value)) for key, value in layer.rule.keys().items() if isinstance(value, list)
    }
    if isinstance(layer.rule, RegionRule):
        old = layer.rule.labels
        keys["regions"] = grid_text(
            [
                [old[min(r, len(old) - 1)][min(c, len(old[0]) - 1)] for c in range(n)]
                for r, n in enumerate(lengths)
            ]
        )
    if layer.entrance:
        keys["entrance"] = layer.entrance[1] * lengths[-1] // layer.surface.row_lengths[-1] + 1
    if layer.pin.rotation is not None:
        keys["rotation"] = layer.pin.rotation % lengths[-1]
    return _reread(layer, keys)


def _reread(layer: Layer, keys: Mapping[str, Any]) -> Layer:
    """The file's reader judges the change."""
    part = layer.name if layer.name in (GARDEN, DECK) else FLOOR
    data = {**({"name": layer.name} if part == FLOOR else {}), **layer_table(layer), **keys}
    table = Table.from_data({key: value for key, value in data.items() if value is not None}, "")
    table.part = part
    return _drawable(table.read(lambda each: read_layer(each, part, is_draft=True)))


def _drawable(layer: Layer) -> Layer:
    """A draft may leave a rule's keys to the generator."""
    is_left = layer.rule == type(layer.rule)()
    return replace(layer, rule=layer.rule.blank(layer.surface)) if is_left else layer


def _with_layers(tower: Tower, *layers: Layer) -> Tower:
    def ground(layer: Layer) -> object:
        return layer.surface, layer.blocked, layer.rule.name

    if all(ground(layer) == ground(tower.layers[layer.name]) for layer in layers):
        return tower.with_layers(*layers)
    return _with_intent(tower.with_layers(*layers), _as_json(tower, tower.intent))


def _as_json(tower: Tower, facts: Iterable[Fact]) -> list[dict[str, Any]]:
    return [fact.to_json(tower.layers) for fact in facts]


def _with_intent(tower: Tower, facts: Iterable[Any]) -> Tower:
    """With those of the facts that fit it."""
    kept: list[Fact] = []
    for fact in facts:
        with suppress(InputError):
            kept += Table.from_data({"facts": [fact]}, "").read(lambda table: read_facts(tower, table))
    blocked = {(name, cell) for name, layer in tower.layers.items() for cell in layer.blocked}
    fitting = (fact for fact in kept if blocked.isdisjoint((fact.layer, place) for place in fact.places))
    return replace(tower, intent=tuple(dict.fromkeys(fitting)))
