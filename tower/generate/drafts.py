"""What generation starts from: blank layers, or a setter's file that leaves things out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from string import ascii_uppercase
from textwrap import wrap

from towerweave.core.values import read_heading
from towerweave.files import limits
from towerweave.files.errors import InputError
from towerweave.files.grids import EMPTY
from towerweave.files.tables import Table
from towerweave.geometry.gridlines import Deck
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.rings import Garden
from towerweave.geometry.surface import Surface
from towerweave.tower.files.intent import INTENT_KEY, read_path
from towerweave.tower.files.read import around_of, check_layers, read_layer, with_intent
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.facts import JOINS, LOCAL, Fact
from towerweave.tower.model.layer import DECK, FLOOR, GARDEN, WANTED, Layer, Pin
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules import RULES
from towerweave.tower.rules.plugins import load_installed
from towerweave.tower.rules.toolkit.recipe import recipe_of
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.rules.toolkit.word_list import words_of_length

# The six of Twisted Tower. They are spelled out so that a new rule does not change what a seed gives.
USUAL_FLOORS = ("kaisu", "meandering-words", "elbschiffer", "icebarn", "silo", "oriental-house")
USUAL_AROUND, USUAL_HEIGHT = 12, 4
_USUAL_GARDEN, _USUAL_DECK = "remaze", "slitherlink"
_LEAST_IN_RING, _WIDE = 3, 14
MOST_AROUND, MOST_CELLS, MOST_FLOORS = 48, 200, 16


def drawn_on(draft: Tower, layer: Layer) -> tuple[Fact, ...]:
    """What the setter means the path to do on this layer."""
    return tuple(fact for fact in draft.intent if fact.layer == layer.name and fact.says in LOCAL)


def is_marked(draft: Tower, layer: Layer) -> bool:
    """Whether the setter has written or drawn anything on the layer."""
    is_joined = any(fact.says == JOINS and layer.name in (fact.layer, fact.value) for fact in draft.intent)
    return not is_blank(layer) or bool(drawn_on(draft, layer)) or is_joined


def is_blank(layer: Layer) -> bool:
    return (
        not (layer.clued or layer.blocked or layer.wanted or layer.is_picture)
        and layer.rule == type(layer.rule)()
    )


def telling_of(layer: Layer) -> float:
    """How well its clues can show its rims, from 0 to 1. A picture may get no more of them."""
    return 0 if layer.is_picture else recipe_of(layer).telling


def is_pinned(layer: Layer) -> bool:
    return layer.pin != Pin()


def blank_draft(around: int, high: int, rules: Sequence[str], flips: bool, random: Random) -> Tower:
    garden, deck = blank_garden(around, high, random), blank_deck(around, high)
    tower = Tower(garden=garden, floors=(), deck=deck, flips=flips)
    return with_floors(tower, high, rules)


def blank_text(around: int, high: int, rules: Sequence[str]) -> str:
    """A file with no clues. So that every command reads it, a floor has one region, or one word."""
    tower = blank_draft(around, high, rules, True, Random(0))
    layers, notes = [replace(tower.garden, entrance=(len(tower.garden.clues) - 1, 0))], []
    for floor in tower.floors:
        if isinstance(floor.rule, RegionRule):
            layers.append(replace(floor, rule=replace(floor.rule, labels=floor.clues)))
        elif floor.rule.has_words:
            layers.append(replace(floor, rule=recipe_of(floor).with_words([ascii_uppercase[:high]])))
    for rule in dict.fromkeys(layer.rule for layer in tower.layers.values()):
        notes += wrap(f"{rule.name} ({rule.clue_help()} . #): {rule.wording}", 100, subsequent_indent="  ")
    heading = "A blank draft. Fill in the grids, and put your own in any `regions` and `words`."
    return tower_text(tower.with_layers(*layers), "\n".join([heading, "", *notes]))


def with_floors(tower: Tower, high: int, rules: Sequence[str]) -> Tower:
    """With a blank floor for each rule. Repeats are told apart by letters, as numbers suggest an order."""
    floors = list(tower.floors)
    _refuse_too_large(tower.around, high, len(floors) + len(rules))
    times = Counter([*rules, *(floor.name for floor in floors)])
    for rule in rules:
        names = (f"{rule}-{_letters(number)}" for number in range(len(floors) + 1))
        taken = {floor.name for floor in floors}
        name = rule if times[rule] == 1 else next(name for name in names if name not in taken)
        floors.append(_blank(name, RULES[rule](), Cylinder((tower.around,) * high)))
    return replace(tower, floors=tuple(floors))


def blank_garden(around: int, high: int, random: Random) -> Layer:
    """With about as many cells as a floor. A wide one would then be too loose, and gets two rings."""
    outermost = 2 * around if high > 2 and around <= _WIDE else around
    rings = (around, around, outermost) if high > 3 and outermost > around else (around, outermost)
    garden = _blank(GARDEN, RULES[_USUAL_GARDEN](), Garden(rings))
    return replace(garden, entrance=(len(rings) - 1, random.randrange(rings[-1])))


def blank_deck(around: int, high: int) -> Layer:
    """Each ring is a little finer than the one inside it. A tall tower's deck has two outer rings."""
    rings = [around]
    while inner := [size for size in range(_LEAST_IN_RING, rings[0]) if rings[0] % size == 0]:
        rings.insert(0, inner[-1])
    if high > 2 or len(rings) == 1:
        rings.append(around)
    return _blank(DECK, RULES[_USUAL_DECK](), Deck(tuple(rings)))


def _refuse_too_large(around: int, high: int, floors: int) -> None:
    if around * high > MOST_CELLS or around > MOST_AROUND:
        size = f"at most {MOST_AROUND} around, with at most {MOST_CELLS} cells"
        raise InputError(
            f"{around} around and {high} high is too large to prove; a generated floor is {size}"
        )
    if floors > MOST_FLOORS:
        raise InputError(
            f"{floors} floors are too many to prove; a generated tower has at most {MOST_FLOORS}"
        )


def _blank(name: str, rule: Rule, surface: Surface) -> Layer:
    return Layer(name, rule, surface, tuple((EMPTY,) * length for length in surface.row_lengths))


def _letters(number: int) -> str:
    lap, letter = divmod(number, 26)
    return chr(ord("a") + letter) * (lap + 1)


def read_draft(table: Table, added: Sequence[str], high: int | None, random: Random) -> Tower | None:
    """`added` are the rules of blank floors to add, which are `high`, or else as high as the draft's."""
    table.integer("format", limits.FORMAT, low=1, high=limits.FORMAT)
    if table.choice("kind", [Tower.kind]) is None:
        table.skip_rest()
        return None
    heading, flips = read_heading(table), table.flag("flips", True)
    floor_tables = table.tables(FLOOR, required=False, most=limits.FLOORS)
    parts = [
        (table.table(GARDEN, required=False), GARDEN),
        *((each, FLOOR) for each in floor_tables),
        (table.table(DECK, required=False), DECK),
    ]
    read = [(each, read_layer(each, part, is_draft=True)) for each, part in parts if each]
    layers = [(each, layer) for each, layer in read if layer]
    check_layers(layers, len(floor_tables) + len(added), flips)
    drawn = [fact for each, layer in layers for fact in read_path(each, layer)]
    if table.ok and not read:
        table.complain("the draft has no layer; give it a [[floor]], or generate without --from")
    elif table.ok and not (floor_tables or added):
        table.complain("a tower needs a floor; give the draft a [[floor]], or add some with --floors")
    if not table.ok or not all(each.ok for each, _ in read):
        table.raw(INTENT_KEY)
        return None

    named = {layer.name: layer for _, layer in layers}
    floors = tuple(layer for name, layer in named.items() if name not in (GARDEN, DECK))
    around, high = around_of(layers[0][1]), high or max((len(f.clues) for f in floors), default=USUAL_HEIGHT)
    garden, deck = (
        named.get(GARDEN) or blank_garden(around, high, random),
        named.get(DECK) or blank_deck(around, high),
    )
    tower = Tower(**heading, source=table.file, garden=garden, floors=floors, deck=deck, flips=flips)
    return with_intent(with_floors(tower, high, added), table, drawn)


def floor_rules() -> list[str]:
    """Those for which it can make a floor."""
    load_installed()
    return [name for name, rule in RULES.items() if FLOOR in rule.layers and not rule.is_vouched]


def emptied(layer: Layer) -> Layer:
    """To be made again. A picture keeps its shape, and a word floor the setter's own words."""
    rule = type(layer.rule)()
    if rule.has_words:
        own = [word for word in layer.rule.keys()[rule.made_key] if word not in words_of_length(len(word))]
        rule = recipe_of(replace(layer, rule=rule)).with_words(own)
    if not layer.is_picture:
        return replace(layer, rule=rule, clues=_blank("", rule, layer.surface).clues, visit_all=False)
    bare = layer.rule.without(layer, layer.rule.removable(layer))
    return replace(bare, rule=rule).with_clues(
        {cell: WANTED for cell in layer.clued if cell not in bare.clued}
    )
