"""What the generator needs to know of a rule. One that the defaults do not suit has a subclass."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, cast

from towerweave.files import limits
from towerweave.files.grids import Rows
from towerweave.geometry.places import Place
from towerweave.solver.model import Literal
from towerweave.solver.paths import Net
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.rule import Rule
from towerweave.tower.model.trail import Trail
from towerweave.tower.rules.toolkit.random_regions import random_regions
from towerweave.tower.rules.toolkit.regions import RegionRule

R = TypeVar("R", bound=Rule)
Visits = Sequence[Mapping[Place, Literal]]  # in a model: for each visit, whether it passes each place


@dataclass(frozen=True)
class Recipe(Generic[R]):
    """A draft is a layer with only the setter's clues, which all stay.

    The defaults suit any rule whose marks each speak of their own cell.
    """

    name: ClassVar[str]  # of its rule
    cover: ClassVar[tuple[float, float]] = (0.85, 1)  # the share of its places that a generated path visits
    longest_visit: ClassVar[int] = limits.CELLS  # of a generated path, if the draft asks for no longer one
    blocking: ClassVar[float] = 0  # the share of its cells that are blocked, if its clues leave the rims open
    is_better_filled: ClassVar[bool] = True  # with every cell to be visited, a floor needs far fewer clues
    symmetry: ClassVar[float] = 1  # how well its clues bear standing in a symmetric pattern; 0 if not at all
    most_clued: ClassVar[float] = 1  # the share of its cells that may have a clue
    telling: ClassVar[float] = 0.35  # how well its clues can show its rims with no neighbour, from 0 to 1
    polishes: ClassVar[int] = 16  # tries at doing with fewer clues; a rule with slow techniques gets fewer
    has_clues: ClassVar[bool] = True  # if not, only blocked cells can steer a generated path
    region_size: ClassVar[int] = 4  # cells, on average
    has_one_clue_a_region: ClassVar[bool] = False

    rule: R

    def prepared(self, draft: Layer, random: Random) -> Layer:
        """With what must be there before a path is planted."""
        return draft

    def planted(self, draft: Layer, trail: Trail) -> Layer:
        """With the marks that are no clues, and so stay, once a blank layer has its path."""
        return draft

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """What a path must keep for the draft to be given clues for it."""
        if not _lacks_regions(self.rule):
            self.rule.constrain(draft, net)

    def can_hold_clue(self, net: Net, cell: Place) -> Literal:
        """What the path must do for a clue to stand here."""
        return net.used[cell]

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """Asks for a path that makes a good puzzle. The generator does without if there is none."""

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        """With every clue that the trail keeps. The generator then hides those that are `removable`."""
        layer, rule = draft, cast(Rule, self.rule)
        if _lacks_regions(rule):
            rule = replace(cast(RegionRule, rule), labels=self.regions(draft, trail, random))
            layer = replace(draft, rule=rule)
        cells = [cell for cell in draft.open_places if cell in trail.at and cell not in draft.clued]
        if self.has_one_clue_a_region and isinstance(rule, RegionRule):
            unclued = (region for region in rule.regions.values() if draft.clued.keys().isdisjoint(region))
            cells = [cell for region in unclued for cell in sorted(set(region) - draft.blocked)[:1]]
        faults = sum(1 for _ in rule.faults(layer, trail))
        for cell in cells:
            for mark in random.sample(rule.marks, len(rule.marks)) or rule.palette:
                marked = layer.with_clues({cell: mark})
                if (left := sum(1 for _ in rule.faults(marked, trail))) <= faults:
                    layer, faults = marked, left
                    break
        return layer, trail

    def regions(self, draft: Layer, trail: Trail, random: Random) -> Rows:
        """For a rule that has them, if the setter has drawn none."""
        return random_regions(draft.surface, self.region_size, random)

    def least_visits(self) -> int:
        return 1

    def with_words(self, words: Sequence[str]) -> R:
        """If it `has_words`: the rule with these of the setter's too."""
        return self.rule


def _lacks_regions(rule: Rule) -> bool:
    return isinstance(rule, RegionRule) and not rule.labels


def recipe_of(layer: Layer) -> Recipe[Any]:
    """That of the layer's rule, or of the nearest rule that it derives from."""
    names = (vars(each).get("name", "") for each in type(layer.rule).__mro__)
    recipes: dict[str, type[Recipe[Any]]] = {each.name: each for each in Recipe.__subclasses__()}
    return next((recipes[name] for name in names if name in recipes), Recipe)(layer.rule)
