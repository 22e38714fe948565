"""The questions that advice puts to the solver. Each has a cap on its effort, and admits when it hit it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise

from towerweave.core.values import vouch
from towerweave.geometry.surface import Link, link
from towerweave.solver.model import Model
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.checker import tower_faults
from towerweave.tower.layer import Clue, Layer
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve import solutions
from towerweave.tower.solve.catalogue import catalogue_of
from towerweave.tower.solve.layer_net import LayerNet
from towerweave.tower.solve.passages import Passage
from towerweave.tower.solve.questions import EVERYTHING

WAYS_CAP = 1_000
_WORK = 4.0  # for each solve of a whole loose tower


@dataclass(frozen=True)
class Found:
    answers: tuple[TowerAnswer, ...]
    is_all: bool  # whether it is proven that there are no others


def find(tower: Tower, most: int, search: Search, work: float | None = _WORK, last: str = "") -> Found:
    answers = []
    try:
        for answer in islice(solutions(tower, search, work, last), most):
            vouch(tower_faults(tower, answer))
            answers.append(answer)
    except OutOfWorkError:
        return Found(tuple(answers), False)
    return Found(tuple(answers), len(answers) < most)


def removable(tower: Tower) -> list[Clue]:
    return [clue for layer in tower.layers.values() for clue in layer.rule.removable(layer)]


def without(tower: Tower, clues: Iterable[Clue]) -> Tower:
    by_layer = defaultdict(list)
    for clue in clues:
        by_layer[clue.layer].append(clue)
    layers = ((tower.layers[name], gone) for name, gone in by_layer.items())
    return tower.with_layers(*(layer.rule.without(layer, gone) for layer, gone in layers))


def ways_alone(layer: Layer, flips: bool, search: Search) -> list[Passage] | None:
    """The ways through a layer whatever its neighbours are, or None if they are over `WAYS_CAP`."""
    search.report(f"counting the ways through {layer.name}")
    return catalogue_of(layer, flips, search).passages(EVERYTHING, WAYS_CAP, search)


def has_way(layer: Layer, flips: bool, search: Search) -> bool:
    model = Model(search.checkpoint)
    LayerNet(model, layer, flips)
    return search.solve(model) is not None


def forced_links(layer: Layer, flips: bool, search: Search) -> set[Link]:
    """The steps that every way through the layer takes, so that a team can find them from it alone."""
    if (ways := ways_alone(layer, flips, search)) is not None:
        return set.intersection(*map(_links, ways)) if ways else set()
    model = Model(search.checkpoint)
    edges = LayerNet(model, layer, flips).net.edges
    forced, trial = set(edges), model
    try:
        while forced and (values := search.solve(trial, work=_WORK)):
            forced = {step for step in forced if values[edges[step]]}
            trial = model.copy()
            trial.clause(*(~edges[step] for step in sorted(forced)))
    except OutOfWorkError:
        return set()
    return forced


def _links(passage: Passage) -> set[Link]:
    visits = (*passage.below, passage.through, *passage.above)
    return {link(a, b) for visit in visits for a, b in pairwise(visit.places)}
