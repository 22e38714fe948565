"""What is asked of a layer. Each failure lowers the demands a little."""

import math
from collections.abc import Collection

from towerweave.geometry.places import Place
from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.planting import Site, Style
from towerweave.tower.rules.toolkit.recipe import recipe_of

_SMALL = 24  # cells. So small a layer has few clues to tell its turns apart, and gets blocked cells sooner
_PATIENCE = 12


def style_of(
    site: Site,
    difficulty: Difficulty,
    failures: int,
    is_symmetric: bool,
    is_bound: bool,
    untold: Collection[Place],
) -> Style:
    """A layer that `is_bound` may not choose its upper joint. A marked one is spared some by turns."""
    layer, is_small = site.layer, len(site.layer.open_places) <= _SMALL
    is_spared = site.is_marked and failures % 2
    if layer.is_picture:
        fills, leniency = bool(failures % 2) == bool(layer.wanted), math.inf
    else:
        fills = recipe_of(layer).is_better_filled and not (is_spared or site.drawn) and failures < 10
        leniency = math.inf if site.is_drawn else failures * (2 if site.is_marked else 1 / 8)
    return Style(
        blocked=min(_blocked(site, difficulty, failures, is_small), site.blockable),
        suits_rule=failures < (2 if is_bound else 12)
        and not (is_spared or site.is_drawn or layer.is_picture),
        fills=fills,
        needs_clues=failures < 6 and not site.is_marked,
        is_symmetric=is_symmetric and failures < (1 if is_small else 4),
        level=difficulty.top_level if failures or layer.is_picture else difficulty.layer_level,
        can_argue=difficulty.top_level > 2,
        vagueness=difficulty.vagueness * (1 + leniency),
        untold=sorted(untold) if failures < 6 or not layer.is_floor else (),
        patience=_PATIENCE * (4 if layer.is_picture or site.is_drawn else 1),
    )


def _blocked(site: Site, difficulty: Difficulty, failures: int, is_small: bool) -> int:
    if site.is_drawn and not failures:
        return 0
    share = recipe_of(site.layer).blocking * (1.3 if difficulty.top_level < 3 else 1)
    usual = round(share * len(site.layer.open_places))
    if is_small:
        return usual + (failures if site.is_vague else (failures + 1) // 2)
    return usual + max(0, failures - 2) // 2
