"""How a tower is printed: each part's seam, way up and place in the order come from its clues alone.

So a tower that is written in its solved position, and any scramble of it, give guests the same parts.
"""

from __future__ import annotations

import hashlib
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from towerweave.core.handout import tell_an_order
from towerweave.geometry.rings import Rings
from towerweave.tower.model.frames import Reframing, Turn, turns_of
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.tower import Tower

_LETTERS = "KRFTMBWDHPZGNELUAYCJ"  # to tell floors of one rule apart; they suggest no order


def printing_of(tower: Tower) -> Reframing:
    """From the file's frame to the printed one."""
    best = {name: _best_turn(layer, tuple(turns_of(tower, layer))) for name, layer in tower.layers.items()}
    floors = sorted(tower.floors, key=lambda floor: (best[floor.name][0], floor.name))
    names = {floor.name: floor.name for floor in floors}
    if tell_an_order(names):
        counts = Counter(floor.rule.name for floor in floors)
        for number, floor in enumerate(floors):
            label = _LETTERS[number % len(_LETTERS)] * (1 + number // len(_LETTERS))
            names[floor.name] = floor.rule.name + (f"-{label}" if counts[floor.rule.name] > 1 else "")
    return Reframing(tower, {name: turn for name, (_, turn) in best.items()}, names)


def printed_tower(printing: Reframing) -> Tower:
    written = {printing.name(name): name for name in printing.before.layers}
    layers = (
        replace(layer, rule=layer.rule.normalised(), written_name=written[name])
        for name, layer in printing.after.layers.items()
    )
    return replace(printing.after.with_layers(*layers), is_printed=True)


@lru_cache(maxsize=64)
def _best_turn(layer: Layer, turns: tuple[Turn, ...]) -> tuple[tuple[bytes, bytes], Turn]:
    """The turn with the least hash. Sorting by the clues themselves would favour some rims."""
    return min(((_hashes(turn.layer(layer)), turn) for turn in turns), key=lambda each: each[0])


def _hashes(layer: Layer) -> tuple[bytes, bytes]:
    """Of what guests see; then of a secret path too, which decides between turns that look alike."""
    keys, surface = layer.rule.normalised().keys(), layer.surface
    secret = keys.pop("path", None) if layer.rule.is_vouched else None
    cells = list(map(surface.cell_of, surface.slots)) if isinstance(surface, Rings) else None
    seen = repr((layer.rule.name, layer.clues, cells, layer.entrance, layer.visit_all, sorted(keys.items())))
    return hashlib.sha256(seen.encode()).digest(), hashlib.sha256(repr(secret).encode()).digest()
