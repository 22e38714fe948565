"""Finds a clue to add that keeps the intended answer, and rules out rivals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from string import digits
from typing import Any

from towerweave.files.grids import BLOCKED, EMPTY
from towerweave.geometry.places import Place, place_name
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.model.assembly import Stack, pins_of
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.layer import DECK, Layer
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.solve.space import TowerSpace

_RISKY_TRIES, _RISKY_WORK = 6, 2.0


@dataclass(frozen=True)
class Suggestion:
    layer: Layer  # with the clue added
    text: str
    change: Mapping[str, Any]  # the same, for programs
    cells: tuple[Place, ...] = ()
    only_narrows: bool = True  # a Kaisu circle, say, can also make a wrong path right
    removes: tuple[TowerAnswer, ...] = ()


def suggest(
    tower: Tower, intended: TowerAnswer, rivals: Sequence[TowerAnswer], search: Search
) -> Suggestion | None:
    """The mark that removes the most of these rivals; failing that, a pin."""
    wanted = Stack(tower, intended.assembly).trails(intended)
    theirs = [Stack(tower, rival.assembly).trails(rival) for rival in rivals]
    ranked = []
    for name, layer in tower.layers.items():
        others = defaultdict(list)
        for rival, trails in zip(rivals, theirs, strict=True):
            if trails[name] != wanted[name]:
                others[trails[name]].append(rival)
        for each in _additions(layer, wanted[name]) if others else ():
            search.checkpoint()
            if _admits(each.layer, wanted[name]):
                stopped = (alike for trail, alike in others.items() if not _admits(each.layer, trail))
                removes = tuple(rival for alike in stopped for rival in alike)
                if removes:
                    ranked.append(replace(each, removes=removes))
    ranked.sort(
        key=lambda each: (not each.only_narrows, -len(each.removes), each.change.get("mark") == BLOCKED)
    )
    for each in ranked[:_RISKY_TRIES]:
        if each.only_narrows or _has_at_most(tower.with_layers(each.layer), len(rivals), search):
            return each
    return max(_pins(tower, intended, rivals), key=lambda each: len(each.removes), default=None)


def _has_at_most(tower: Tower, most: int, search: Search) -> bool:
    try:
        return len(list(islice(TowerSpace(tower).answers(search, (), _RISKY_WORK), most + 1))) <= most
    except OutOfWorkError:
        return False


def _admits(layer: Layer, trail: Trail) -> bool:
    used = (*trail.at, *(cell for branch in trail.branches for cell in branch))
    return layer.blocked.isdisjoint(used) and not any(layer_faults(layer, trail))


def _additions(layer: Layer, trail: Trail) -> Iterator[Suggestion]:
    rule = layer.rule
    for cell in layer.surface.cells:
        old, letter = layer.clue(cell), trail.letters.get(cell, "")
        marks = (*rule.marks, *rule.palette, *digits, rule.turned_clue(letter) if trail.flipped else letter)
        clues = [
            rule.read_clue(old.strip(EMPTY) + mark) for mark in marks if old == EMPTY or mark in rule.marks
        ]
        if old == EMPTY and layer.name != DECK:
            clues.append(BLOCKED)
        for clue in filter(None, clues):
            new = layer.with_clues({cell: clue})
            undone = (rule.without(new, [each]) for each in rule.removable(new) if cell in each.cells)
            narrows = (clue == BLOCKED and not rule.reads_unused) or layer in undone
            change = {"cell": place_name(cell), "mark": clue}
            yield Suggestion(new, f"write {clue} in {place_name(cell)}", change, (cell,), narrows)
    if isinstance(rule, RegionRule):
        for ends in (ends for ends in layer.open_links if not rule.is_border(*ends)):
            wall = "|".join(map(place_name, ends))
            new = replace(layer, rule=replace(rule, walls=rule.walls | {ends}))
            yield Suggestion(new, f'add "{wall}" to its walls', {"wall": wall}, ends, only_narrows=False)


def _pins(tower: Tower, intended: TowerAnswer, rivals: Sequence[TowerAnswer]) -> Iterator[Suggestion]:
    theirs = {rival: pins_of(rival.assembly) for rival in rivals}
    for name, pin in pins_of(intended.assembly).items():
        layer = tower.layers[name]
        for key, value in vars(pin).items():
            if removes := tuple(rival for rival, pins in theirs.items() if getattr(pins[name], key) != value):
                new = replace(layer, pin=replace(layer.pin, **{key: value}))
                text = f"set {key} = {str(value).lower()}, and tell the players so"
                yield Suggestion(new, text, {key: value}, removes=removes)
