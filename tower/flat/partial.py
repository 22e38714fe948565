"""Whether some stretches of path can still be completed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from towerweave.core.values import Fault, vouch
from towerweave.geometry.places import Place
from towerweave.geometry.surface import link
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import Search
from towerweave.tower.flat.checker import flat_faults, revisit_faults, step_faults, trail_of
from towerweave.tower.flat.model import GRID, FlatPuzzle
from towerweave.tower.flat.solve import FlatSpace, step_facts
from towerweave.tower.model.facts import ON, Fact

Stretch = Sequence[Place]


def partial_faults(puzzle: FlatPuzzle, stretches: Sequence[Stretch], search: Search) -> list[Fault]:
    if faults := list(step_faults(puzzle.layer, stretches)):
        return faults
    if faults := [fault for stretch in stretches for fault in revisit_faults(puzzle, stretch)]:
        return faults
    facts = step_facts(link(*step) for stretch in stretches for step in pairwise(stretch))
    facts += (Fact(GRID, ON, True, (stretch[0],)) for stretch in stretches if len(stretch) == 1)
    if not any(_turns_at_crossing(puzzle, stretch) for stretch in stretches):
        space = FlatSpace(puzzle, search)
        if values := Reasoner(space, space.clues, search).assuming(facts).solution():
            vouch(flat_faults(puzzle, space.answer(values)))
            return []
    # It names no place: that would be a hint.
    return [Fault("dead-end", "no solution has all of this; something that you have drawn must be undone")]


def _turns_at_crossing(puzzle: FlatPuzzle, stretch: Stretch) -> bool:
    """A path that crosses itself there has both steps, but not one after the other."""
    crossings = puzzle.layer.rule.crossings(puzzle.layer)
    inner = trail_of(puzzle, stretch).steps[1:-1]
    return any(step.place in crossings and step.turn != "straight" for step in inner)
