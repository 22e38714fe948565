"""What is asked of a layer. Each failure lowers the demands a little."""

import os

from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.planting import Site, Style
from towerweave.tower.rules.toolkit.recipe import recipe_of

_SMALL = 24  # cells. So small a layer has few clues to tell its turns apart, and gets blocked cells sooner
_PATIENCE = int(os.environ.get("PAT", 30))


def style_of(site: Site, difficulty: Difficulty, failures: int, is_symmetric: bool, is_bound: bool) -> Style:
    """A layer that `is_bound` may choose neither joint. A marked one is spared some demands by turns."""
    layer, is_small = site.layer, len(site.layer.open_places) <= _SMALL
    is_spared = site.is_marked and failures % 2
    if layer.is_picture:
        fills = bool(failures % 2) == bool(layer.wanted)
    else:
        fills = recipe_of(layer).is_better_filled and not (is_spared or site.drawn) and failures < 10
    return Style(
        blocked=min(_blocked(site, difficulty, failures, is_small), site.blockable),
        suits_rule=failures < (4 if is_bound else 12)
        and not (is_spared or site.is_drawn or layer.is_picture),
        fills=fills,
        needs_clues=failures < 6 and not site.is_marked,
        is_symmetric=is_symmetric,
        level=difficulty.top_level if failures or layer.is_picture else difficulty.layer_level,
        is_choosy=failures < (1 if is_small else 5),
        polishes=int(recipe_of(layer).polishes * float(os.environ.get("POL", 1))),
        patience=_PATIENCE * (2 if layer.is_picture or site.is_drawn else 1),
    )


def _blocked(site: Site, difficulty: Difficulty, failures: int, is_small: bool) -> int:
    if site.is_drawn and not failures:
        return 0
    share = recipe_of(site.layer).blocking * (1.3 if difficulty.top_level < 3 else 1)
    step = 1 + site.layer.is_floor  # joints of the usual colours leave an even count of a floor's cells
    usual = step * round(share * len(site.layer.open_places) / step)
    if is_small:
        return usual + (failures if not site.telling else (failures + 1) // 2)
    return usual + (failures // 2 - 1 if failures > 5 else failures // 4 * step)
