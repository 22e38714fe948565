"""What is asked of a layer. Each failure lowers the demands a little."""

from towerweave.tower.generate.difficulty import Difficulty
from towerweave.tower.generate.planting import Site, Style
from towerweave.tower.rules.toolkit.recipe import recipe_of

_SMALL = 24  # cells. So small a layer has few clues to tell its turns apart, and gets blocked cells sooner
_PATIENCE = 30
_STEPS = 7  # counts of blocked cells that a small layer goes through
_MOST_IN_A_GARDEN = 6


def style_of(
    site: Site, difficulty: Difficulty, failures: int, is_symmetric: bool, is_bound: bool, is_thrifty: bool
) -> Style:
    """A layer that `is_bound` may choose neither joint. A marked one is spared some demands by turns.

    It `is_thrifty` with blocked cells if the layers before it took more than usual.
    """
    layer, is_small = site.layer, len(site.layer.open_places) <= _SMALL
    is_spared = site.is_marked and failures % 2
    if layer.is_picture:
        fills = bool(failures % 2) == bool(layer.wanted)
    else:
        fills = recipe_of(layer).is_better_filled and not (is_spared or site.drawn) and failures < 10
    blocked = _blocked(site, difficulty, failures, is_small, is_thrifty)
    if is_bound and layer.rule.has_branches and not is_small:  # it can neither get clues nor choose its joint
        blocked = max(blocked, min(failures, _MOST_IN_A_GARDEN))
    return Style(
        blocked=min(blocked, site.blockable),
        suits_rule=failures < (4 - 3 * layer.rule.has_branches if is_bound else 12)
        and not (is_spared or site.is_drawn or layer.is_picture),
        has_dead_ends=layer.rule.has_branches and not layer.clued and not site.is_drawn and failures % 4 < 3,
        fills=fills,
        needs_clues=failures < 12 and not site.is_marked,
        is_symmetric=is_symmetric,
        level=difficulty.top_level if failures or layer.is_picture else difficulty.layer_level,
        is_choosy=failures < (1 if is_small else 5),
        polishes=recipe_of(layer).polishes // (1 + 2 * is_small),
        patience=_PATIENCE * 2 if layer.is_picture or site.is_drawn else _PATIENCE // (1 + is_small),
    )


def usually_blocked(site: Site, difficulty: Difficulty) -> int:
    """Joints of the usual colours leave an even count of a floor's cells."""
    cells, step = len(site.layer.open_places), 1 + site.layer.is_floor
    share = recipe_of(site.layer).blocking * (1.3 if difficulty.top_level < 3 else 1)
    return step * round(share * cells * (1.5 if cells <= _SMALL and not site.is_low else 1) / step)


def _blocked(site: Site, difficulty: Difficulty, failures: int, is_small: bool, is_thrifty: bool) -> int:
    if site.is_drawn and not failures:
        return 0
    usual = usually_blocked(site, difficulty)
    if is_small:
        turn = failures % _STEPS  # more may be too many
        return usual + (turn if not site.telling else (turn + 1) // 2)
    if failures > 5:
        return usual + failures // 2 - 1
    if not site.telling:
        return usual + failures // 3 * 2
    return usual - 2 * (is_thrifty and usual > 2 and failures < 4)
