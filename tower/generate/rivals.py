"""Asks the solver for other ways up the whole tower, and rules out each that it finds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from towerweave.files.grids import BLOCKED
from towerweave.files.prose import counted
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.assembly import Stack
from towerweave.tower.generate.clue_placement import CluedLayer
from towerweave.tower.generate.clue_removal import MOST_WAYS, ways_alone
from towerweave.tower.generate.layer_building import LayerBuilder, StuckError
from towerweave.tower.layer import GARDEN
from towerweave.tower.model import Tower, TowerAnswer
from towerweave.tower.solve.space import TowerSpace
from towerweave.tower.trail import Trail

_RIVALS = 100  # stopped in one round
_REBUILDS = 8
_WORK = 10.0

Rival = Mapping[str, Trail]


def made_sound(draft: Tower, builder: LayerBuilder, random: Random, search: Search) -> list[CluedLayer]:
    """Layers that have one solution together while they show all their clues."""
    built = builder.build()
    for attempt in range(_REBUILDS + len(built)):
        search.report("looking for other solutions")
        try:
            if not (rivals := _rivals(draft, built, search)):
                return built
            suspects = [level for level, each in enumerate(built) if _differs(rivals[0], each)]
            built = builder.rebuild(built, _window(suspects, len(built), random), attempt > _REBUILDS)
        except OutOfWorkError:
            for level in _loosest(built, random, search):
                built = builder.rebuild(built, range(level, level + 1), tighter=True)
    raise StuckError


def made_unique(
    draft: Tower, built: Sequence[CluedLayer], random: Random, search: Search
) -> list[CluedLayer]:
    """Brings hidden clues back until no rival is left. With all of them back there is none, so this ends."""
    layers = list(built)
    while True:
        search.report("looking for other solutions")
        try:
            rivals = _rivals(draft, layers, search)
        except OutOfWorkError:
            if not any(each.hidden for each in layers):
                raise
            layers = [_partly_restored(each, random) for each in layers]
            continue
        if not rivals:
            return layers
        search.report(f"ruling out {counted(len(rivals), 'other solution')}")
        while rivals:
            level, clued = _best_clue(rivals, layers, random)
            layers[level], rivals = clued, _admitted(clued, rivals)


def assembled(draft: Tower, built: Sequence[CluedLayer]) -> tuple[Tower, TowerAnswer]:
    visits = [iter(each.trail.visits) for each in built]
    order = [0, *(level + 1 - n % 2 for level, each in enumerate(built[:-1]) for n in range(len(each.upper)))]
    return draft.with_layers(*(each.layer for each in built)), TowerAnswer(
        tuple(each.site.setting for each in built[1:]),
        tuple((built[level].full.name, step.place) for level in order for step in next(visits[level])),
        tuple(tuple((GARDEN, cell) for cell in branch) for branch in sorted(built[0].trail.branches)),
        tuple(sorted((each.full.name, each.trail.words) for each in built if each.trail.words)),
    )


def _rivals(draft: Tower, built: Sequence[CluedLayer], search: Search) -> list[Rival]:
    tower, answer = assembled(draft, built)
    found = list(islice(TowerSpace.of(tower, search).answers(search.quietly(), (), _WORK), _RIVALS))
    if len(found) < _RIVALS and answer not in found:
        raise RuntimeError("the solver does not find the planted answer")
    return [Stack(tower, each.assembly).trails(each) for each in found if each != answer]


def _differs(rival: Rival, clued: CluedLayer) -> bool:
    return replace(rival[clued.full.name], doors=()) != clued.trail


def _window(suspects: Sequence[int], count: int, random: Random) -> range:
    """Two layers, one on the other, as a rival usually needs both to cross their joint elsewhere."""
    pairs = [range(level, level + 2) for level in range(count - 1)]
    random.shuffle(pairs)
    return max(pairs, key=lambda pair: sum(level in suspects for level in pair))


def _loosest(built: Sequence[CluedLayer], random: Random, search: Search) -> list[int]:
    ways = (ways_alone(each.layer, each.site.flips, MOST_WAYS, search) for each in built)
    return [level for level, listed in enumerate(ways) if listed is None] or [random.randrange(len(built))]


def _partly_restored(clued: CluedLayer, random: Random) -> CluedLayer:
    hidden = clued.spare
    return replace(clued, hidden=frozenset(random.sample(hidden, len(hidden) * 3 // 4)))


def _best_clue(rivals: list[Rival], layers: Sequence[CluedLayer], random: Random) -> tuple[int, CluedLayer]:
    """Of the clues that stop the first rival, the one that stops most: a mark rather than a block."""
    options = [
        (clue.mark == BLOCKED, len(_admitted(shown, rivals)), random.random(), level, shown)
        for level, clued in enumerate(layers)
        if _differs(rivals[0], clued)
        for clue in clued.spare
        if not (shown := clued.showing(clue)).admits(rivals[0][clued.full.name])
    ]
    return min(options, key=lambda option: option[:3])[3:]


def _admitted(clued: CluedLayer, rivals: list[Rival]) -> list[Rival]:
    name = clued.full.name
    admits = {trail: clued.admits(trail) for trail in {rival[name] for rival in rivals}}
    return [rival for rival in rivals if admits[rival[name]]]
