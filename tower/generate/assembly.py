"""Chooses the assembly, and for a setter's draft the joints beside the layers that the setter has marked."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from math import hypot
from random import Random

from towerweave.files.errors import InputError, Problem
from towerweave.solver.model import Model
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.generate.crossings import WORK, CrossedLayer, unfinished
from towerweave.tower.generate.drafts import drawn_on, is_blank, is_marked, is_pinned, telling_of
from towerweave.tower.generate.joints import END, Joint, crossing_count, strain
from towerweave.tower.generate.planting import Site
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.facts import JOINS, UNDER, Fact
from towerweave.tower.model.frames import scramble
from towerweave.tower.model.layer import DECK, GARDEN, Layer, Pin
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.tower import Assembly, Setting, Tower, TowerAnswer
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.recipe import recipe_of
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.space import TowerSpace

_TOWER_WORK = 10 * WORK
_GUESSES = 3  # orders that are tried, each so often, before all are searched
_SHUFFLES = 30  # random orders, of which the best is taken
_COUNTS = (3, 5, 7, 1, 9)  # of crossings, the best first


@dataclass(frozen=True)
class Plan:
    sites: tuple[Site, ...]  # from the garden up
    joints: dict[str, Joint]  # those that are settled, by the layer under them
    workable: dict[str, Joint]  # likewise: beside a marked layer, one that suits it
    order: Sequence[str]  # of the floors in the file
    kept: Mapping[str, Trail] = field(default_factory=dict)  # through the layers that stay just as they are
    told: Sequence[Fact] = ()  # what is taken as known of those, if reasoning does not find it
    failures: int = 0  # of the plans before it


def refuse_impassable(draft: Tower, search: Search) -> None:
    """Names each layer that cannot work, whatever its neighbours are."""
    problems = []
    if not recipe_of(draft.deck).has_clues:
        cause = "a deck has no cells to block, so it needs a rule with clues to have one solution"
        problems.append(Problem(cause, draft.source, part=DECK))
    for layer in draft.layers.values():
        net = LayerNet(Model(search.checkpoint), unfinished(layer), draft.flips)
        net.net.model.require(map(net.literal, drawn_on(draft, layer)))
        with suppress(OutOfWorkError):
            if search.solver(net.net.model).solve(search, (), WORK) is None:
                problems.append(Problem(_why_impassable(draft, layer), draft.source, part=layer.name))
    if problems:
        raise InputError(*problems)


def random_plan(draft: Tower, random: Random, search: Search) -> Plan:
    if any(is_marked(draft, layer) or is_pinned(layer) for layer in draft.layers.values()) or draft.intent:
        joined = _join_marked(draft, random, search)
    else:
        shuffles = (random.sample(draft.floors, len(draft.floors)) for _ in range(_SHUFFLES))
        best = min(([draft.garden, *floors, draft.deck] for floors in shuffles), key=_strain)
        settings = (Setting(each.name, rotation=random.randrange(draft.around)) for each in best[1:])
        joined = _Joined(tuple(settings), {})
    order, assembly = _scrambled(draft, joined.assembly, random)
    sites, joints, workable = _sites(draft, assembly, joined.is_solved), {}, {}
    for lower, upper in pairwise(sites):
        name, marked = lower.layer.name, [is_marked(draft, site.layer) for site in (lower, upper)]
        if all(marked) or upper.is_drawn:
            joints[name] = joined.joints[name]
        if any(marked):
            workable[name] = joined.joints[name]
    return Plan(sites, joints, workable, order)


def plan_around(draft: Tower, answer: TowerAnswer, redone: Collection[str], old: Tower) -> Plan:
    """For new layers in an old tower, between the joints that its answer has."""
    trails = Stack(old, answer.assembly).trails(answer)
    kept = {name: trail for name, trail in trails.items() if name not in redone}
    order = [floor.name for floor in draft.floors]
    return Plan(_sites(draft, answer.assembly, False), _joints(old, answer), {}, order, kept)


def _strain(order: Sequence[Layer]) -> float:
    return strain([telling_of(layer) for layer in order])


def _scrambled(draft: Tower, assembly: Assembly, random: Random) -> tuple[list[str], Assembly]:
    """An order for the file, and an assembly that it does not give away. Marked layers stay as written."""
    marked = (layer for layer in draft.layers.values() if is_marked(draft, layer))
    held = draft.with_layers(*(replace(layer, pin=Pin(layer.pin.position, False, 0)) for layer in marked))
    mixed, moved = scramble(replace(held, intent=()), TowerAnswer(assembly, (), (), ()), random)
    assert moved is not None
    return [floor.name for floor in mixed.floors], moved.assembly


def _sites(draft: Tower, assembly: Sequence[Setting], is_solved: bool) -> tuple[Site, ...]:
    sites, height = [], 0
    for each in (Setting(GARDEN), *assembly):
        layer = draft.layers[each.layer]
        sites.append(Site(layer, drawn_on(draft, layer), each, draft.flips, draft.around, height, is_solved))
        height += len(layer.clues) * layer.is_floor
    return tuple(sites)


def _why_impassable(draft: Tower, layer: Layer) -> str:
    if drawn_on(draft, layer):
        return "no path that keeps its rule and clues can take the stretches that `path` draws"
    if is_marked(draft, layer):
        return "no path from one rim to the other can keep its rule with these clues"
    return "no path can keep its rule on a layer of this size"


@dataclass(frozen=True)
class _Joined:
    assembly: Assembly
    joints: Mapping[str, Joint]  # by the layer under them; at least those beside a marked layer
    is_solved: bool = False


@dataclass(frozen=True)
class _Way:
    """Through one layer, as it stands at rotation 0."""

    flipped: bool
    lower: Joint
    upper: Joint


def _join_marked(draft: Tower, random: Random, search: Search) -> _Joined:
    """It guesses orders first, as searching the whole of a loose tower is slow."""
    layers = draft.layers.values()
    if not any(map(_lacks_much, layers)):
        with suppress(OutOfWorkError):
            if answer := _whole_answer(draft, True, search):
                return _Joined(answer.assembly, _joints(draft, answer), is_solved=True)
    ties_layers = any(fact.says in (JOINS, UNDER) for fact in draft.intent)
    for _, order in () if ties_layers else product(range(_GUESSES), _guesses(draft, random)):
        if (ways := _ways(draft, order, random, search)) is not None and (
            joined := _turned(order, ways, random)
        ):
            return joined
    if answer := _whole_answer(draft, False, search):
        return _Joined(answer.assembly, _joints(draft, answer))
    cause = (
        "each layer can be passed alone, but no assembly joins them: "
        "the path must enter each layer where, and in the order in which, it leaves the one below"
    )
    raise InputError(Problem(cause, draft.source))


def _lacks_much(layer: Layer) -> bool:
    return is_blank(layer) or bool(layer.rule.made_key and layer.rule == type(layer.rule)())


def _guesses(draft: Tower, random: Random) -> Iterator[list[Layer]]:
    """From the garden up: orders that keep marked layers apart, then the file's from either end."""
    free = [floor for floor in draft.floors if floor.pin.position is None]
    pinned = {floor.pin.position: floor for floor in draft.floors}

    def stacked(floors: Sequence[Layer]) -> list[Layer]:
        rest = iter(floors)
        return [
            draft.garden,
            *(pinned.get(n + 1) or next(rest) for n in range(len(draft.floors))),
            draft.deck,
        ]

    def meetings(order: Sequence[Layer]) -> float:
        """The garden counts as marked, as it adapts badly."""
        bound = [layer is draft.garden or is_marked(draft, layer) for layer in order]
        return sum(map(all, pairwise(bound))) + _strain(order)

    shuffles = sorted((stacked(random.sample(free, len(free))) for _ in range(200)), key=meetings)
    orders = [*shuffles[:_GUESSES], stacked(free), stacked(free[::-1])]
    return (order for index, order in enumerate(orders) if order not in orders[:index])


def _ways(draft: Tower, order: Sequence[Layer], random: Random, search: Search) -> dict[int, _Way] | None:
    """By level. The layers that say most choose their joints first, and the others follow."""

    def said(level: int) -> int:
        return len(order[level].clued) + 2 * len(drawn_on(draft, order[level]))

    counts = [count for count in _COUNTS if count <= draft.around]
    ways: dict[int, _Way] = {}
    marked = [level for level, layer in enumerate(order) if is_marked(draft, layer)]
    for level in sorted(marked, key=said, reverse=True):
        layer, below, above = order[level], ways.get(level - 1), ways.get(level + 1)
        lowers: Sequence[Joint | int] = [END] if layer.name == GARDEN else [below.upper] if below else counts
        uppers: Sequence[Joint | int] = [END] if layer.name == DECK else [above.lower] if above else counts
        ranks = sorted(product(range(len(lowers)), range(len(uppers))), key=lambda pair: hypot(*pair))
        found = (_way(draft, layer, lowers[low], uppers[high], random, search) for low, high in ranks)
        if (way := next(filter(None, found), None)) is None:
            return None
        ways[level] = way
    return ways


def _way(
    draft: Tower, layer: Layer, lower: Joint | int, upper: Joint | int, random: Random, search: Search
) -> _Way | None:
    counts = crossing_count(lower), crossing_count(upper)
    if sum(counts) // 2 < recipe_of(layer).least_visits():
        return None
    crossed = CrossedLayer(unfinished(layer), draft.flips, counts, drawn_on(draft, layer), search)
    for rim, wish in ((crossed.lower, lower), (crossed.upper, upper)):
        if not isinstance(wish, int):
            rim.follow(wish)
    with suppress(OutOfWorkError):
        if values := crossed.random_way(random):
            return _Way(
                values[crossed.net.flipped], crossed.lower.joint(values, 0), crossed.upper.joint(values, 0)
            )
    return None


def _turned(order: Sequence[Layer], ways: Mapping[int, _Way], random: Random) -> _Joined | None:
    """Turns each layer to meet the one below; None if a pin forbids that."""
    around, settings, joints = order[0].surface.row_lengths[0], [], dict[str, Joint]()
    for level, layer in enumerate(order):
        way, pin = ways.get(level), layer.pin
        rotation = 0 if not level else random.randrange(around) if pin.rotation is None else pin.rotation
        if way and level - 1 in ways:
            rotation = (joints[order[level - 1].name][0] - way.lower[0]) % around
        if pin.rotation not in (None, rotation):
            return None
        settings.append(Setting(layer.name, way.flipped if way else bool(pin.flipped), rotation))
        for under, joint in ((level - 1, way.lower), (level, way.upper)) if way else ():
            if 0 <= under < len(order) - 1:
                joints[order[under].name] = tuple((column + rotation) % around for column in joint)
    return _Joined(tuple(settings[1:]), joints)


def _whole_answer(draft: Tower, as_written: bool, search: Search) -> TowerAnswer | None:
    """A blank layer stands in as one with no rule, which is far quicker to search."""
    layers = (
        (layer if as_written else unfinished(layer))
        if is_marked(draft, layer)
        else replace(layer, rule=Rule())
        for layer in draft.layers.values()
    )
    return TowerSpace(draft.with_layers(*layers)).unchecked_answer(
        search.quietly(), _TOWER_WORK, draft.intent
    )


def _joints(draft: Tower, answer: TowerAnswer) -> dict[str, Joint]:
    stack, joints = Stack(draft, answer.assembly), dict[str, Joint]()
    for step in pairwise(answer.path):
        lower, upper = sorted(step, key=lambda node: stack.levels[node[0]])
        if lower[0] != upper[0]:
            joints[lower[0]] = (*joints.get(lower[0], ()), stack.column_of(upper))
    return joints
