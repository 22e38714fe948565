"""Chooses the assembly, and for a setter's draft the joints between its marked layers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from towerweave.files.errors import InputError, Problem
from towerweave.solver.model import Model
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.assembly import Stack
from towerweave.tower.generation.drafts import Draft, is_blank, is_pinned
from towerweave.tower.generation.effort import Effort
from towerweave.tower.generation.joints import Joint
from towerweave.tower.generation.planting import Site
from towerweave.tower.generation.unfinished import unfinished
from towerweave.tower.layer import DECK, GARDEN, Layer
from towerweave.tower.model import Setting, TowerAnswer
from towerweave.tower.solving import solutions
from towerweave.tower.solving.layer_net import LayerNet
from towerweave.tower.solving.whole import UPPER, WholeTower

_WORK, _WISH_WORK, _LAYER_WORK = 20.0, 4.0, 2.0


@dataclass(frozen=True)
class Plan:
    sites: tuple[Site, ...]  # from the garden up
    joints: dict[str, Joint]  # those that are settled, by the layer under them
    counts: dict[str, int]  # likewise: beside a marked layer, a number of crossings that works


def refuse_impassable(draft: Draft, search: Search) -> None:
    """Names each layer that cannot work, whatever its neighbours are."""
    problems = []
    if not draft.tower.deck.rule.has_clues:
        cause = "a deck has no cells to block, so it needs a rule with clues to have one solution"
        problems.append(Problem(cause, draft.tower.source, part=DECK))
    for layer in draft.tower.layers.values():
        model = Model(search.checkpoint)
        LayerNet(model, _unfinished(draft, layer), draft.tower.flips)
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
    solution = _solution(draft, search)
    answer = solution or _rough_answer(draft, random, search)
    sites, joints, counts = _sites(draft, answer.assembly, bool(solution)), {}, {}
    for (lower, upper), joint in zip(pairwise(sites), _joints(draft, answer), strict=True):
        marked = [draft.is_marked(site.layer) for site in (lower, upper)]
        if all(marked):
            joints[lower.layer.name] = joint
        if any(marked):
            counts[lower.layer.name] = len(joint)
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


def _unfinished(draft: Draft, layer: Layer, as_written: bool = False) -> Layer:
    return unfinished(layer, draft.stretches.get(layer.name, {}), as_written)


def _why_impassable(draft: Draft, layer: Layer) -> str:
    if draft.stretches.get(layer.name):
        return "no path that keeps its rule and clues can take the stretches that `path` draws"
    if draft.is_marked(layer):
        return "no path from one rim to the other can keep its rule with these clues"
    return "no path can keep its rule on a layer of this size"


def _solution(draft: Draft, search: Search) -> TowerAnswer | None:
    """One of a draft that has clues on every layer, and may lack only enough of them."""
    layers = draft.tower.layers.values()
    if any(is_blank(layer) or (layer.rule.made_key and layer.rule == type(layer.rule)()) for layer in layers):
        return None
    tower = draft.tower.with_layers(*(_unfinished(draft, layer, as_written=True) for layer in layers))
    with suppress(OutOfWorkError):
        return next(solutions(tower, Effort(search, _WORK)), None)
    return None


def _rough_answer(draft: Draft, random: Random, search: Search) -> TowerAnswer:
    """Some way up the unfinished tower: if it can, one that crosses each joint three or five times."""
    tower = draft.tower.with_layers(*(_unfinished(draft, layer) for layer in draft.tower.layers.values()))
    drawn = {name for name, stretches in draft.stretches.items() if stretches}
    wordy = {floor.name for floor in draft.tower.floors if floor.rule.has_words and draft.is_marked(floor)}
    for exempt in dict.fromkeys(map(frozenset, ((), drawn, drawn | wordy))):
        whole = WholeTower(tower, Effort(search, _WISH_WORK, random))
        for (lower, upper), joined in whole.under.items():
            if exempt.isdisjoint((lower, upper)):
                signature = whole.rims[lower, UPPER].signature
                whole.model.clause(~joined, *signature[3].values())
                whole.model.implies(joined, (~on for on in signature.get(7, {}).values()))
        with suppress(OutOfWorkError):
            if answer := next(whole.answers(), None):
                return answer
    if answer := next(WholeTower(tower, Effort(search, _WORK, random)).answers(), None):
        return answer
    cause = (
        "each layer can be passed alone, but no assembly joins them: "
        "the path must enter each layer where, and in the order in which, it leaves the one below"
    )
    raise InputError(Problem(cause, tower.source))


def _joints(draft: Draft, answer: TowerAnswer) -> Sequence[Joint]:
    stack = Stack(draft.tower, answer.assembly)
    joints: list[Joint] = [()] * len(answer.assembly)
    for step in pairwise(answer.path):
        lower, upper = sorted(step, key=lambda node: stack.levels[node[0]])
        if lower[0] != upper[0]:
            joints[stack.levels[lower[0]]] += (stack.column_of(upper),)
    return joints
