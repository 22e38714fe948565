"""Chooses the assembly, and for a setter's draft the joints beside the layers that the setter has marked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, product
from math import hypot
from random import Random

from towerweave.files.errors import InputError, Problem
from towerweave.solver.model import Model
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.assembly import Stack
from towerweave.tower.generate.drafts import Draft, is_blank, is_pinned
from towerweave.tower.generate.joints import END, Joint, crossing_count
from towerweave.tower.generate.numbered_visits import NumberedVisits
from towerweave.tower.generate.planting import Site
from towerweave.tower.generate.recipe import recipe_of
from towerweave.tower.generate.stand_ins import unfinished
from towerweave.tower.generate.work_limits import LimitedSearch, scaled
from towerweave.tower.layer import DECK, GARDEN, Layer
from towerweave.tower.model import Assembly, Setting, TowerAnswer
from towerweave.tower.rule import Rule
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.space import TowerSpace

_TOWER_WORK, _LAYER_WORK = 10.0, 1.0
_SHUFFLES, _GUESSES, _ROUNDS = 200, 2, 3
_COUNTS = (3, 5, 7, 1, 9)  # of crossings, the best first


@dataclass(frozen=True)
class Plan:
    sites: tuple[Site, ...]  # from the garden up
    joints: dict[str, Joint]  # those that are settled, by the layer under them
    counts: dict[str, int]  # likewise: beside a marked layer, a number of crossings that works


def refuse_impassable(draft: Draft, search: Search) -> None:
    """Names each layer that cannot work, whatever its neighbours are."""
    problems = []
    if not recipe_of(draft.tower.deck).has_clues:
        cause = "a deck has no cells to block, so it needs a rule with clues to have one solution"
        problems.append(Problem(cause, draft.tower.source, part=DECK))
    for layer in draft.tower.layers.values():
        model = Model(search.checkpoint)
        LayerNet(model, unfinished(layer, draft.stretches.get(layer.name, {})), draft.tower.flips)
        with suppress(OutOfWorkError):
            if search.solve(model, work=_LAYER_WORK) is None:
                problems.append(Problem(_why_impassable(draft, layer), draft.tower.source, part=layer.name))
    if problems:
        raise InputError(*problems)


def plan(draft: Draft, random: Random, search: Search) -> Plan:
    tower = draft.tower
    if not any(draft.is_marked(layer) or is_pinned(layer) for layer in tower.layers.values()):
        order = random.sample([floor.name for floor in tower.floors], len(tower.floors))
        return Plan(_sites(draft, [Setting(name) for name in (*order, DECK)], False), {}, {})
    joined = _join_marked(draft, random, search)
    sites, joints, counts = _sites(draft, joined.assembly, joined.is_solved), {}, {}
    for lower, upper in pairwise(sites):
        name, marked = lower.layer.name, [draft.is_marked(site.layer) for site in (lower, upper)]
        if all(marked):
            joints[name] = joined.joints[name]
        if any(marked):
            counts[name] = len(joined.joints[name])
    return Plan(sites, joints, counts)


def _sites(draft: Draft, assembly: Sequence[Setting], is_solved: bool) -> tuple[Site, ...]:
    tower = draft.tower
    return tuple(
        Site(
            tower.layers[each.layer],
            draft.stretches.get(each.layer, {}),
            each,
            tower.flips,
            tower.around,
            is_solved,
        )
        for each in (Setting(GARDEN), *assembly)
    )


def _why_impassable(draft: Draft, layer: Layer) -> str:
    if draft.stretches.get(layer.name):
        return "no path that keeps its rule and clues can take the stretches that `path` draws"
    if draft.is_marked(layer):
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


def _join_marked(draft: Draft, random: Random, search: Search) -> _Joined:
    """It guesses orders first, as searching the whole of a loose tower is slow."""
    layers = draft.tower.layers.values()
    if not any(map(_lacks_much, layers)):
        with suppress(OutOfWorkError):
            if answer := _whole_answer(draft, True, search):
                return _Joined(answer.assembly, _joints(draft, answer), is_solved=True)
    for _, order in product(range(_ROUNDS), _guesses(draft, random)):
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
    raise InputError(Problem(cause, draft.tower.source))


def _lacks_much(layer: Layer) -> bool:
    return is_blank(layer) or bool(layer.rule.made_key and layer.rule == type(layer.rule)())


def _guesses(draft: Draft, random: Random) -> Iterator[list[Layer]]:
    """From the garden up: orders that keep marked layers apart, then the file's from either end."""
    tower = draft.tower
    free = [floor for floor in tower.floors if floor.pin.position is None]
    pinned = {floor.pin.position: floor for floor in tower.floors}

    def stacked(floors: Sequence[Layer]) -> list[Layer]:
        rest = iter(floors)
        return [
            tower.garden,
            *(pinned.get(n + 1) or next(rest) for n in range(len(tower.floors))),
            tower.deck,
        ]

    def meetings(order: Sequence[Layer]) -> int:
        return sum(all(map(draft.is_marked, pair)) for pair in pairwise(order))

    shuffles = sorted((stacked(random.sample(free, len(free))) for _ in range(_SHUFFLES)), key=meetings)
    orders = [*shuffles[:_GUESSES], stacked(free), stacked(free[::-1])]
    return (order for index, order in enumerate(orders) if order not in orders[:index])


def _ways(draft: Draft, order: Sequence[Layer], random: Random, search: Search) -> dict[int, _Way] | None:
    """By level. The layers that say most choose their joints first, and the others follow."""

    def said(level: int) -> int:
        return len(order[level].clued) + 2 * len(draft.stretches.get(order[level].name, ()))

    counts = [count for count in _COUNTS if count <= draft.tower.around]
    ways: dict[int, _Way] = {}
    marked = [level for level, layer in enumerate(order) if draft.is_marked(layer)]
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
    draft: Draft, layer: Layer, lower: Joint | int, upper: Joint | int, random: Random, search: Search
) -> _Way | None:
    counts = crossing_count(lower), crossing_count(upper)
    if sum(counts) // 2 < recipe_of(layer).least_visits():
        return None
    stand_in = unfinished(layer, draft.stretches.get(layer.name, {}))
    numbered = NumberedVisits(Model(search.checkpoint), stand_in, draft.tower.flips, *counts)
    for rim, wish in ((numbered.lower, lower), (numbered.upper, upper)):
        if not isinstance(wish, int):
            rim.follow(wish)
    with suppress(OutOfWorkError):
        if values := LimitedSearch(search, scaled(_LAYER_WORK, layer), random).solve(numbered.model):
            return _Way(
                values[numbered.net.flipped], numbered.lower.joint(values, 0), numbered.upper.joint(values, 0)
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


def _whole_answer(draft: Draft, as_written: bool, search: Search) -> TowerAnswer | None:
    """A blank layer stands in as one with no rule, which is far quicker to search."""
    layers = (
        unfinished(layer, draft.stretches.get(layer.name, {}), as_written)
        if draft.is_marked(layer)
        else replace(layer, rule=Rule())
        for layer in draft.tower.layers.values()
    )
    return TowerSpace(draft.tower.with_layers(*layers)).unchecked_answer(search.quietly(), _TOWER_WORK)


def _joints(draft: Draft, answer: TowerAnswer) -> dict[str, Joint]:
    stack, joints = Stack(draft.tower, answer.assembly), dict[str, Joint]()
    for step in pairwise(answer.path):
        lower, upper = sorted(step, key=lambda node: stack.levels[node[0]])
        if lower[0] != upper[0]:
            joints[lower[0]] = (*joints.get(lower[0], ()), stack.column_of(upper))
    return joints
