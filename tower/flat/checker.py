"""The checker: walks an answer on the grid's graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from towerweave.core.values import Fault
from towerweave.geometry.gridlines import Gridlines
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import BACK, DOWN, link
from towerweave.tower.flat.model import FlatAnswer, FlatPuzzle
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.trail import Step, Trail


def flat_faults(puzzle: FlatPuzzle, answer: FlatAnswer) -> list[Fault]:
    """The clues are judged only once the path can be walked."""
    layer, path = puzzle.layer, answer.path
    if not path:
        return [Fault("no-path", "the path is empty")]
    if broken := list(step_faults(layer, [path])):
        return broken
    return [
        *_end_faults(puzzle, path),
        *revisit_faults(puzzle, path),
        *layer_faults(layer, trail_of(puzzle, path)),
    ]


def step_faults(layer: Layer, stretches: Sequence[Sequence[Place]]) -> Iterator[Fault]:
    neighbours = layer.surface.neighbours
    noun = "point" if isinstance(layer.surface, Gridlines) else "cell"
    for stretch in stretches:
        for place in dict.fromkeys(stretch):
            if place not in neighbours:
                yield layer.fault("no-such-place", place, f"there is no such {noun}")
            elif place in layer.blocked:
                yield layer.fault("cell-blocked", place, "this cell is blocked")
        for here, there in pairwise(stretch):
            if here in neighbours and there in neighbours and there not in neighbours[here]:
                yield layer.fault(
                    "jump", here, f"the path jumps to {place_name(there)}, which is no neighbour"
                )


def revisit_faults(puzzle: FlatPuzzle, path: Sequence[Place]) -> Iterator[Fault]:
    layer = puzzle.layer
    crossings = layer.rule.crossings(layer)
    visits = Counter(path[1:] if not puzzle.ends and path[0] == path[-1] else path)
    repeated = {place for place, times in visits.items() if times > 1 and place not in crossings}
    for place in sorted(repeated):
        yield layer.fault("revisit", place, "the path comes here more than once")
    for (a, b), times in Counter(link(*step) for step in pairwise(path)).items():
        if times > 1 and repeated.isdisjoint((a, b)):
            yield layer.fault("retrace", a, f"the path runs between here and {place_name(b)} more than once")


def trail_of(puzzle: FlatPuzzle, path: Sequence[Place]) -> Trail:
    """A path as its rule sees it. An end that is at no door goes straight."""
    if not path:
        return Trail(())
    headings = [puzzle.layer.surface.heading(*step) for step in pairwise(path)]
    if (
        not puzzle.ends
        and headings
        and path[0] == path[-1]
        and not isinstance(puzzle.layer.surface, Gridlines)
    ):
        return Trail((tuple(map(Step, path, headings[-1:] + headings, headings)),), is_loop=True)
    came, goes = headings[:1] or [DOWN], headings[-1:] or [DOWN]
    doors = []
    if puzzle.ends:
        start, goal = puzzle.ends
        if start.side and path[0] == start.cell:
            came = [BACK[start.side]]
            doors.append((start.cell, start.side))
        if goal.side and path[-1] == goal.cell:
            goes = [goal.side]
            doors.append((goal.cell, goal.side))
    return Trail((tuple(map(Step, path, came + headings, headings + goes)),), doors=tuple(doors))


def _end_faults(puzzle: FlatPuzzle, path: Sequence[Place]) -> Iterator[Fault]:
    layer = puzzle.layer
    if puzzle.ends:
        start, goal = (end.cell for end in puzzle.ends)
        if path[0] != start:
            yield layer.fault("wrong-start", path[0], f"the path starts here, and not on {place_name(start)}")
        if path[-1] != goal:
            yield layer.fault("wrong-end", path[-1], f"the path ends here, and not on {place_name(goal)}")
    elif len(path) == 1:
        yield Fault("no-path", "the loop has no segments")
    elif path[-1] != path[0]:
        message = (
            f"the loop ends here; to close it, its first point, {place_name(path[0])}, must come again last"
        )
        yield layer.fault("wrong-end", path[-1], message)
