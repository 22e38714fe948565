"""How a layer of Remaze is generated."""

from __future__ import annotations

from random import Random

from towerweave.tower.generate.recipe import Recipe, Visits
from towerweave.tower.rules.remaze import CIRCLE, END, Remaze
from towerweave.tower.rules.toolkit import (
    Layer,
    Literal,
    Net,
    Place,
    Trail,
)


class RemazeRecipe(Recipe[Remaze]):
    name = Remaze.name
    cover = (0.45, 0.6)

    def constrain_draft(self, draft: Layer, net: Net) -> None:
        """As `constrain`, but branches need no marks yet, and cells may stay free."""
        model = net.model
        net.branches.update(model.new_bools(net.arcs))
        arcs: list[tuple[Place | None, Place | None, Literal]] = [
            (a, b, on) for (a, b), on in net.branches.items()
        ]
        for cell, used in net.used.items():
            starts, ends, passes = (model.new_bool() for _ in range(3))
            model.equal(starts, ~passes, used)
            model.clause(~starts, used)
            model.clause(~ends, ~used)
            arcs += (None, cell, starts), (cell, None, ends), (cell, cell, passes)
            if cell in draft.clued:
                model.clause(starts if draft.clue(cell) == CIRCLE else ends)
        model.routes(None, arcs)

    def favour(self, draft: Layer, net: Net, visits: Visits) -> None:
        """A branch for about four cells, and more on a long rim; or as many as the setter has marked."""
        starts = (net.model.all_of([on, net.used[a]]) for (a, _), on in net.branches.items())
        usual = max(len(net.used) // 4, len(net.gates) // 2)
        given = max(len(draft.marked(CIRCLE)), len(draft.marked(END)))
        net.model.count(starts, given or usual - 1, max(given, usual + 1))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        marks = {cell: mark for each in trail.branches for cell, mark in ((each[0], CIRCLE), (each[-1], END))}
        return draft.with_clues(marks), trail
