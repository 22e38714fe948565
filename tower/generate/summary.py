"""The measures of a generated tower's difficulty."""

from __future__ import annotations

from towerweave.core.reports import Section
from towerweave.solver.search import Search
from towerweave.tower.generate.clue_removal import MOST_WAYS, ways_alone
from towerweave.tower.model import Tower

_WORK = 0.4


def summary(tower: Tower, search: Search) -> Section:
    width = max(map(len, tower.layers))
    lines = [f"{'':{width}}  clues  ways alone"]
    for name, layer in tower.layers.items():
        ways = ways_alone(layer, tower.flips, MOST_WAYS, search, _WORK)
        clues = len(layer.clued) + len(layer.blocked)
        lines.append(f"{name:{width}}  {clues:5}  {'many' if ways is None else f'{len(ways):,}':>10}")
    return Section("Layers", tuple(lines), is_diagram=True)
