"""Reads a tower's file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from towerweave.files import limits
from towerweave.files.errors import quoted
from towerweave.files.grids import BLOCKED, EMPTY, Rows, cells_of
from towerweave.files.prose import counted, listed
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.rings import Garden
from towerweave.geometry.surface import Surface
from towerweave.tower.files.intent import INTENT_KEY, PATH_KEY, read_intent, read_path
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, WANTED, Layer, Pin
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules import RULES
from towerweave.tower.rules.plugins import load_installed

LEAST_AROUND = 4
_LEAST_IN_RING = 3
_RIM_NAMES: dict[type[Surface], str] = {Garden: "its innermost ring", Deck: "its outermost ring"}


def read_tower(table: Table, is_whole: bool = True, is_draft: bool = False) -> Tower | None:
    """Unless it `is_whole`, a plain garden and deck stand in for any that the file leaves out."""
    flips = table.flag("flips", True)
    garden_table, deck_table = table.table(GARDEN, is_whole), table.table(DECK, is_whole)
    floor_tables = table.tables(FLOOR, most=limits.FLOORS)
    if table.raw(FLOOR) == []:
        table.complain("a tower needs at least one [[floor]]", FLOOR)
    parts = [(garden_table, GARDEN), *((each, FLOOR) for each in floor_tables), (deck_table, DECK)]
    read = [(each, read_layer(each, part, is_draft)) for each, part in parts if each]
    layers = [(each, layer) for each, layer in read if layer]
    check_layers(layers, len(floor_tables), flips)
    drawn = [fact for each, layer in layers for fact in read_path(each, layer)]
    if len(layers) < len(parts if is_whole else read) or not floor_tables:
        table.raw(INTENT_KEY)
        return None
    ring, plain = (around_of(layers[0][1]),), RULES["plain"]()
    blank = ((EMPTY,) * ring[0],)
    garden = layers[0][1] if garden_table else Layer(GARDEN, plain, Garden(ring), blank, entrance=(0, 0))
    deck = layers[-1][1] if deck_table else Layer(DECK, plain, Deck(ring), blank)
    floors = tuple(layer for _, layer in layers if isinstance(layer.surface, Cylinder))
    return with_intent(Tower(garden=garden, floors=floors, deck=deck, flips=flips), table, drawn)


def with_intent(tower: Tower, table: Table, drawn: Iterable[Fact]) -> Tower:
    """With the file's `[intent]`, and the facts that its `path` grids draw."""
    stated = table.table(INTENT_KEY, required=False)
    return replace(
        tower, intent=tuple(dict.fromkeys((*(read_intent(stated, tower) if stated else ()), *drawn)))
    )


def check_layers(layers: list[tuple[Table, Layer]], floors: int, flips: bool) -> None:
    _check_widths(layers)
    _check_names(layers)
    _check_pins(layers, floors, flips)


def read_clues(table: Table, rows: Rows, rule: Rule, surface: Surface) -> Rows:
    """The grid in the rule's own spelling."""
    plain = (EMPTY,) if isinstance(surface, Deck) else (EMPTY, BLOCKED)
    clues: dict[Place, str] = {}
    for slot, typed in cells_of(rows):
        clue = (
            typed if typed in plain else rule.read_clue(typed) or (WANTED if typed in ("?", WANTED) else None)
        )
        if clue is None:
            known = f"{rule.clue_help()} {' '.join(plain)}".strip()
            advice = f"; did you mean {quoted(look)}?" if (look := _look_alike(typed, rule)) else ""
            cause = f"unknown mark {quoted(typed)}: {rule.name} takes {known}"
            table.complain(cause + (advice or "; did you mean one of these?"), "grid", cell=slot)
        cell = surface.cell_of(slot)
        if cell != slot and clue not in (EMPTY, clues[cell], None):
            cause = f"its {clue} does not count: the cell has the clue of its first place, {place_name(cell)}"
            table.warn(cause, "grid", slot)
        clues[slot] = clue if clue and cell == slot else EMPTY
    return tuple(tuple(clues[r, c] for c in range(len(row))) for r, row in enumerate(rows))


def _look_alike(typed: str, rule: Rule) -> str | None:
    meant = {"0": "o", "o": "0", "1": "i", "l": "1", "z": "s", "j": "l", "*": "x", "t": "+"}.get(
        typed.lower()
    )
    return EMPTY if typed in "-_·" else rule.read_clue(meant) if meant else None


def read_layer(table: Table, part: str, is_draft: bool = False) -> Layer | None:
    """A draft may leave its rule's `made_key` out or blank. `path` is for `read_path`."""
    table.raw(PATH_KEY)
    rule_type = _read_rule(table, part)
    name = part
    if part == FLOOR:
        name = table.name("name", rule_type.name if rule_type else "")
        table.part = name or table.part
    rows = table.grid("grid", rectangular=part == FLOOR)
    surface = (
        (Cylinder(tuple(map(len, rows))) if rows else None) if part == FLOOR else _read_rings(table, rows)
    )
    entrance = None
    if part == GARDEN:
        outermost = len(rows[-1]) if rows else limits.CELLS
        entrance = len(rows) - 1, table.integer("entrance", low=1, high=outermost) - 1
    visit_all = part == FLOOR and table.flag("visit_all", False)
    pin, is_picture = _read_pin(table, part), table.flag("picture", False)
    if rule_type is None:
        table.skip_rest()
        return None
    is_left = is_draft and rule_type.made_key and _is_blank(table.raw(rule_type.made_key))
    rule = rule_type() if is_left else rule_type.read(table, surface)
    if surface is None:
        return None
    clues = read_clues(table, rows, rule, surface)
    layer = Layer(name, rule, surface, clues, visit_all, entrance, pin, is_picture)
    if table.ok and not is_draft:
        rule.review(layer, table)
    if table.ok and entrance and surface.cell_of(entrance) in layer.blocked:
        table.complain("the entrance is a blocked cell", "grid", cell=entrance)
    return layer


def _is_blank(value: object) -> bool:
    return set("".join(value.split())) <= {EMPTY} if isinstance(value, str) else value in (None, [])


def _read_rule(table: Table, part: str) -> type[Rule] | None:
    load_installed()
    name = table.choice("rule", RULES)
    if name and part not in RULES[name].layers:
        allowed = listed((each for each, rule in RULES.items() if part in rule.layers), joiner="or")
        table.complain(f"{name} is no rule for a {part}, which takes {allowed}", "rule")
        return None
    return RULES[name] if name else None


def _read_pin(table: Table, part: str) -> Pin:
    if part == GARDEN:
        return Pin()
    rotation = table.integer("rotation") if table.has("rotation") else None
    if part == DECK:
        return Pin(rotation=rotation)
    position = table.integer("position", low=1) if table.has("position") else None
    return Pin(position, table.flag("flipped") if table.has("flipped") else None, rotation)


def _read_rings(table: Table, rows: Rows) -> Surface | None:
    shapes = table.grid("shapes", rectangular=False) if table.has("shapes") else ()
    lengths = tuple(map(len, rows))
    if not rows or not _rings_nest(table, lengths):
        return None
    if shapes and not table.same_size("shapes", shapes, lengths):
        return None
    labels = tuple(tuple(None if label == EMPTY else label for label in row) for row in shapes)
    if table.part == GARDEN:
        return Garden(lengths, labels)
    deck = Deck(lengths, labels)
    return deck if not shapes or _segments_have_names(table, deck) else None


def _rings_nest(table: Table, lengths: tuple[int, ...]) -> bool:
    causes = {}
    for ring, (inner, length) in enumerate(pairwise((1, *lengths))):
        start = f"ring {ring + 1} has {counted(length, 'cell')}"
        if length < _LEAST_IN_RING:
            causes[ring] = f"{start}, and a ring needs at least {_LEAST_IN_RING}"
        elif length % inner:
            causes[ring] = f"{start}, which is no whole multiple of the {inner} of the ring inside it"
    for ring, cause in causes.items():
        table.complain(cause, "grid", row=ring)
    return not causes


def _segments_have_names(table: Table, deck: Deck) -> bool:
    """An answer names a segment by its two points, so those must differ, and belong to no other."""
    times = Counter(deck.links)
    unnamed = [each for each in deck.segments if times[each.link] > 1 or each.link[0] == each.link[1]]
    if unnamed:
        cell = min((cell for each in unnamed for cell in each.cells), key=lambda cell: len(deck.sides[cell]))
        cause = "the lines round this cell need at least three points where lines meet; split a neighbour"
        table.complain(cause, "shapes", cell=cell)
    elif CENTRE not in deck.neighbours:
        table.complain("no line reaches the centre, where the path must end", "shapes", cell=CENTRE)
    return not unnamed and CENTRE in deck.neighbours


def around_of(layer: Layer) -> int:
    return layer.surface.row_lengths[-1 if isinstance(layer.surface, Deck) else 0]


def _check_widths(layers: list[tuple[Table, Layer]]) -> None:
    widths = Counter(around_of(layer) for _, layer in layers)
    for number, (table, layer) in enumerate(layers):
        usual, around = widths.most_common(1)[0][0], around_of(layer)
        what = _RIM_NAMES.get(type(layer.surface), "each row")
        row = len(layer.clues) - 1 if isinstance(layer.surface, Deck) else 0
        if around != usual:
            table.complain(f"{what} has {around} cells, but the tower is {usual} around", "grid", row=row)
        elif not number and not LEAST_AROUND <= around <= limits.AROUND:
            cause = f"{what} has {around} cells, and a tower is from {LEAST_AROUND} to {limits.AROUND} around"
            table.complain(cause, "grid", row=row)


def _check_names(layers: list[tuple[Table, Layer]]) -> None:
    taken = set()
    for table, layer in layers:
        if isinstance(layer.surface, Cylinder):
            if layer.name.casefold() in (GARDEN, DECK):
                table.complain(f"a floor cannot be named {quoted(layer.name)}", "name")
            elif layer.name in taken:
                table.complain("two floors have this name; give each its own `name`", "name")
            taken.add(layer.name)


def _check_pins(layers: list[tuple[Table, Layer]], floors: int, flips: bool) -> None:
    holders: dict[int, Layer] = {}
    for table, layer in layers:
        pin, around = layer.pin, around_of(layer)
        if pin.rotation is not None and pin.rotation >= around:
            table.complain(f"rotation must be from 0 to {around - 1}, not {pin.rotation}", "rotation")
        if pin.flipped and not flips:
            table.complain("flipped = true contradicts flips = false", "flipped")
        if pin.position is not None and pin.position > floors:
            table.complain(f"position must be from 1 to {floors}, not {pin.position}", "position")
        elif pin.position is not None and holders.setdefault(pin.position, layer) is not layer:
            table.complain(f"position {pin.position} is taken by {holders[pin.position].name}", "position")
