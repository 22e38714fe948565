"""Lays a path or a loop on the grid, and leaves the clues to the same rule that a tower uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from towerweave.geometry.places import Place
from towerweave.geometry.surface import BACK, DOWN, UP, Link
from towerweave.solver.loops import Loop
from towerweave.solver.model import FALSE, TRUE, Model
from towerweave.solver.paths import Gate, Net
from towerweave.solver.search import Search
from towerweave.tower.flat.model import End, FlatAnswer, FlatPuzzle
from towerweave.tower.layer import Layer

# With saved phases, the search on a large loose grid keeps rebuilding the same strands that cannot be joined.
_PARAMETERS: Mapping[str, Any] = {"use_phase_saving": False}


def solutions(puzzle: FlatPuzzle, search: Search) -> Iterator[FlatAnswer]:
    net = _constrained(puzzle, search)
    if isinstance(net, Loop):
        yield from map(FlatAnswer, net.solutions(search, **_PARAMETERS))
    else:
        for values in search.distinct(net.model, net.decisions(), **_PARAMETERS):
            yield FlatAnswer(net.stays(values)[0].places)


def solution(
    puzzle: FlatPuzzle,
    search: Search,
    using: Iterable[Link] = (),
    visiting: Iterable[Place] = (),
    lacking: Iterable[Link] | None = None,
    work: float | None = None,
) -> FlatAnswer | None:
    """One with all of `using` and `visiting`, and not all of `lacking`. None is a proof."""
    net = _constrained(puzzle, search)
    net.model.require(net.edges[step] for step in using)
    net.model.require(net.used[place] for place in visiting)
    if lacking is not None:
        net.model.clause(*(~net.edges[step] for step in lacking))
    values = search.solve(net.model, work=work, **_PARAMETERS)
    if values is None:
        return None
    return FlatAnswer(net.points(values) if isinstance(net, Loop) else net.stays(values)[0].places)


def _constrained(puzzle: FlatPuzzle, search: Search) -> Loop | Net:
    layer, model = puzzle.layer, Model(search.checkpoint)
    net = _path(layer, model, *puzzle.ends) if puzzle.ends else _loop(layer, model)
    # A rule on gridlines asks only for the edges, which a loop has too.
    layer.rule.constrain(layer, cast(Net, net))
    return net


def _loop(layer: Layer, model: Model) -> Loop:
    return Loop(model, (((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)) for r, c in layer.surface.cells))


def _path(layer: Layer, model: Model, start: End, goal: End) -> Net:
    """An end with no side gets a gate all the same, whose heading its rule never asks for."""
    surface, crossings = layer.surface, layer.rule.crossings(layer)
    gates = [
        Gate(start.cell, BACK[start.side or DOWN], TRUE, FALSE),
        Gate(goal.cell, BACK[goal.side or UP], FALSE, TRUE),
    ]
    steps = {ends: surface.heading(*ends) for ends in surface.links}
    if layer.is_filled:
        _balance_colours(layer, model, start, goal)
    # Even where no rule counts visits: an ordered net is one circuit, which is searched faster than routes.
    return Net(model, surface.places, steps, gates, crossings, layer.is_filled, ordered=True)


def _balance_colours(layer: Layer, model: Model, start: End, goal: End) -> None:
    """A path that fills a chequered grid alternates in colour, so its ends make up any surplus.

    This is implied, but the search could find it only by trying every path.
    """
    colours = {cell: 1 if sum(cell) % 2 else -1 for cell in layer.surface.cells}
    if 2 * sum(colours.values()) != colours[start.cell] + colours[goal.cell]:
        model.clause()
