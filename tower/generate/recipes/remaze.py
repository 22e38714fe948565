"""How a layer of Remaze is generated."""

from __future__ import annotations

from dataclasses import replace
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
    cover = (0.4, 0.6)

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
        """A branch for about five cells, and more on a long rim; or as many as the setter has marked."""
        starts = (net.model.all_of([on, net.used[a]]) for (a, _), on in net.branches.items())
        usual = max(len(net.used) // 5, len(net.gates) // 2)
        given = max(len(draft.marked(CIRCLE)), len(draft.marked(END)))
        net.model.count(starts, given or usual - 1, max(given, usual + 1))

    def with_all_clues(self, draft: Layer, trail: Trail, random: Random) -> tuple[Layer, Trail]:
        marks = {cell: mark for each in trail.branches for cell, mark in ((each[0], CIRCLE), (each[-1], END))}
        return draft.with_clues(marks), trail

    def with_clues_moved(
        self, draft: Layer, layer: Layer, trail: Trail, random: Random
    ) -> tuple[Layer, Trail] | None:
        """Cuts the end off one branch, and hangs it on the path or on another branch."""
        if not trail.branches:
            return None
        cut, *branches = random.sample(trail.branches, len(trail.branches))
        at = random.randrange(1, len(cut))
        branches += [cut[:at]] * (at > 1)
        tail = cut[at:][:: random.choice((1, -1))]
        stems = {(cell,) for cell in trail.at} - {each[:1] for each in branches}
        beside = sorted(each for each in (*stems, *branches) if each[-1] in draft.surface.neighbours[tail[0]])
        if not beside:
            return layer, trail
        stem = random.choice(beside)
        branches = sorted([*(each for each in branches if each != stem), stem + tail])
        return self.with_all_clues(draft, replace(trail, branches=tuple(branches)), random)
