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
from towerweave.tower.generate.drafts import Draft, is_pinned
from towerweave.tower.generate.joints import Joint
from towerweave.tower.generate.planting import Site
from towerweave.tower.generate.roughing import rough_out
from towerweave.tower.generate.unfinished import unfinished
from towerweave.tower.layer import DECK, GARDEN, Layer
from towerweave.tower.model import Setting
from towerweave.tower.solve.layer_net import LayerNet

_LAYER_WORK = 2.0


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
    rough = rough_out(draft, random, search)
    sites, joints, counts = _sites(draft, rough.assembly, rough.is_solved), {}, {}
    for lower, upper in pairwise(sites):
        name, marked = lower.layer.name, [draft.is_marked(site.layer) for site in (lower, upper)]
        if all(marked):
            joints[name] = rough.joints[name]
        if any(marked):
            counts[name] = len(rough.joints[name])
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
