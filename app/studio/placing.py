"""Places the clues that make a draft unique, and no more than it needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from towerweave.files.errors import InputError
from towerweave.files.grids import BLOCKED
from towerweave.files.prose import counted
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.advice.suggestions import Suggestion, suggest
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.rules.toolkit.regions import RegionRule
from towerweave.tower.solve.space import Solution, TowerSpace

_RIVALS, _QUICK = 40, 0.3


def with_fewest_clues(draft: Tower, search: Search, report: Callable[[str], None]) -> tuple[Tower, str]:
    """And what to tell the setter. The clues keep the intent, and each of them is needed."""
    space = TowerSpace.of(draft, search)
    if (first := Reasoner(space, (*space.given, *draft.intent), search).solution()) is None:
        raise InputError("no solution keeps your intent, and more clues cannot mend that")
    tower, placed, kept, tried = draft, list[Suggestion](), first.answer, {first.answer}
    while rivals := _rivals(tower, kept, search):
        if clue := suggest(tower, kept, rivals, search):
            placed.append(clue)
            tower = tower.with_layers(clue.layer)
            report(f"Placing clue {len(placed)}")
            continue
        # No clue prefers this solution, but one may prefer a rival that keeps the intent as well.
        others = [each for each in rivals if not space.failing(Solution(tower, each), draft.intent)]
        if (other := next((each for each in others if each not in tried), None)) is None:
            stuck = "No one clue tells the solutions apart: move marks or borders where they differ."
            return tower, f"Placed {counted(len(placed), 'clue')}. {stuck}"
        tried.add(kept := other)
    for clue in sorted(placed, key=lambda each: each.change.get("mark", BLOCKED) != BLOCKED):  # marks go last
        report(f"Taking spare clues away: {len(placed)} are left")
        rest = [each for each in placed if each is not clue]
        if list(islice(TowerSpace.of(_with(draft, rest), search).answers(search), 2)) == [kept]:
            placed = rest
    return _with(draft, placed), f"Placed {counted(len(placed), 'clue')}. Undo takes them back."


def _rivals(tower: Tower, kept: TowerAnswer, search: Search) -> list[TowerAnswer]:
    """None only if there is none."""
    space = TowerSpace.of(tower, search)
    found = list(islice(space.answers(search), 2))
    with suppress(OutOfWorkError):
        found += islice(space.answers(search, (), _QUICK), _RIVALS if found[1:] else 0)
    return [each for each in dict.fromkeys(found) if each != kept]


def _with(tower: Tower, clues: Iterable[Suggestion]) -> Tower:
    for clue in clues:
        layer = tower.layers[clue.layer.name]
        if "mark" in clue.change:
            layer = layer.with_clues({clue.cells[0]: clue.change["mark"]})
        elif clue.cells and isinstance(rule := layer.rule, RegionRule):
            layer = replace(layer, rule=replace(rule, walls=rule.walls | {(clue.cells[0], clue.cells[1])}))
        else:
            layer = replace(layer, pin=replace(layer.pin, **clue.change))
        tower = tower.with_layers(layer)
    return tower
