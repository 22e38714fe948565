"""Lays a path or a loop on the grid, and leaves the clues to the same rule that a tower uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.surface import BACK, DOWN, UP, Link
from towerweave.reasoning.space import ModelSpace
from towerweave.solver.loops import Loop, loop_through
from towerweave.solver.model import FALSE, TRUE, Literal, Model, Values
from towerweave.solver.paths import Gate, Net
from towerweave.solver.reasons import Reasons
from towerweave.solver.search import SAT, Search
from towerweave.tower.flat.model import GRID, End, FlatAnswer, FlatPuzzle
from towerweave.tower.model.facts import PATH, Fact, Statement
from towerweave.tower.model.layer import Layer
from towerweave.tower.solve.layer_net import inner_literal

# With saved phases, CP-SAT keeps rebuilding the same strands on a large loose grid, which cannot be joined.
_PARAMETERS: Mapping[str, Any] = {"use_phase_saving": False}


class FlatSpace(ModelSpace[Statement]):
    """A flat puzzle's solutions under any choice of its clues, and facts about steps and places."""

    def __init__(self, puzzle: FlatPuzzle, search: Search) -> None:
        self.clues = puzzle.layer.rule.removable(puzzle.layer)
        self._reasons = Reasons(Model(search.checkpoint), self.clues)
        self._net = constrained(puzzle, self._reasons)
        super().__init__(self._net.model, self._literal_of, search)

    def answer(self, values: Values) -> FlatAnswer:
        return _answer(self._net, values)

    def _literal_of(self, statement: Statement) -> Literal:
        if isinstance(statement, Fact):
            return inner_literal(cast(Net, self._net), statement)
        return self._reasons.clues[statement]


def step_facts(steps: Iterable[Link]) -> list[Fact]:
    """A whole answer's steps identify it, as no solution has all the steps of another."""
    return [Fact(GRID, PATH, True, step) for step in steps]


def solutions(puzzle: FlatPuzzle, search: Search) -> Iterator[FlatAnswer]:
    net = constrained(puzzle, Reasons(Model(search.checkpoint)))
    # CP-SAT is a fifth quicker for a loop. SAT is 3 to 100 times as quick for a path.
    if isinstance(net, Loop):
        return map(FlatAnswer, net.solutions(search, **_PARAMETERS))
    return (
        _answer(net, values)
        for values in search.distinct(net.model, net.decisions(), None, SAT, **_PARAMETERS)
    )


def constrained(puzzle: FlatPuzzle, reasons: Reasons, by_inside: bool = True) -> Loop | Net:
    """A loop on gridlines is found soonest `by_inside`, but people draw it line by line."""
    layer = puzzle.layer
    if puzzle.ends:
        net: Loop | Net = _path(layer, reasons, *puzzle.ends)
    else:
        net = (
            _loop(layer, reasons)
            if by_inside and isinstance(layer.surface, Gridlines)
            else _loop_net(layer, reasons)
        )
    # A rule on gridlines asks only for the edges, which a loop has too.
    layer.rule.constrain(layer, cast(Net, net))
    return net


def _answer(net: Loop | Net, values: Values) -> FlatAnswer:
    if isinstance(net, Loop):
        return FlatAnswer(net.points(values))
    return FlatAnswer(net.stays(values)[0].places if net.gates else loop_through(values.true(net.arcs)))


def _loop(layer: Layer, reasons: Reasons) -> Loop:
    faces = (((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)) for r, c in layer.surface.cells)
    return Loop(reasons.model, faces, reasons)


def _loop_net(layer: Layer, reasons: Reasons) -> Net:
    """It runs with its inside on the right, so that each loop is met once."""
    surface, model = layer.surface, reasons.model
    steps = {ends: surface.heading(*ends) for ends in layer.open_links}
    net = Net(model, layer.open_places, steps, [], (), layer.is_filled, False, reasons)
    inside = model.new_bools((r, c) for r, c in surface.places if (r + 1, c + 1) in surface.neighbours)
    model.clause(*net.edges.values())
    for a, b in surface.links:  # rightwards or down; a face has the name of its top left corner
        faces = (a, (a[0] - 1, a[1])) if a[0] == b[0] else ((a[0], a[1] - 1), a)
        right, left = (inside.get(face, FALSE) for face in faces)
        for step, within, outside in ((a, b), right, ~left), ((b, a), left, ~right):
            model.implies(taken := net.arcs.get(step, FALSE), [within, outside])
            model.clause(taken, ~within, ~outside)
    return net


def _path(layer: Layer, reasons: Reasons, start: End, goal: End) -> Net:
    """An end with no side gets a gate all the same, whose heading its rule never asks for."""
    surface, crossings = layer.surface, layer.rule.crossings(layer)
    gates = [
        Gate(start.cell, BACK[start.side or DOWN], TRUE, FALSE),
        Gate(goal.cell, BACK[goal.side or UP], FALSE, TRUE),
    ]
    steps = {ends: surface.heading(*ends) for ends in surface.links}
    # Even where no rule counts visits: an ordered net is one circuit, which is searched faster than routes.
    return Net(reasons.model, surface.places, steps, gates, crossings, layer.is_filled, True, reasons)
