"""The ladder of hints: clues that force a first stretch, that stretch, then more and more of the answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from towerweave.core.reports import Hint
from towerweave.drawing import palette
from towerweave.files.prose import counted, listed
from towerweave.geometry.places import Place, place_name
from towerweave.geometry.surface import Link, link
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.facts import PATH, Fact, facts_in
from towerweave.tower.flat.checker import trail_of
from towerweave.tower.flat.model import FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import cell_frames, numbered_drawing, path_shapes
from towerweave.tower.flat.solve import FlatSpace, step_facts
from towerweave.tower.layer import Clue
from towerweave.tower.render.facts import fact_shapes

_SPOTS = 5  # that are compared as places to begin
_REACH = 2.3  # in cells, from a spot to the clues and steps that belong to it
_WORK = 1.0  # for each solve
_MOST_NAMED = 120


@dataclass(frozen=True)
class _Opening:
    spot: Place
    clues: Sequence[Clue]
    forced: Sequence[Link]  # by these clues alone


def hints(puzzle: FlatPuzzle, answer: FlatAnswer, search: Search) -> list[Hint]:
    openings = (_opening(puzzle, answer, spot, search) for spot in _busiest_spots(puzzle, answer))
    best = max(openings, key=lambda opening: len(opening.forced))
    first = _opening_hints(puzzle, best) if best.forced else ()
    return [*first, *_path_hints(puzzle, answer, best.forced)]


def _busiest_spots(puzzle: FlatPuzzle, answer: FlatAnswer) -> list[Place]:
    """Places on the path that stand apart from one another, with the most clues or rim about them."""
    layer, near = puzzle.layer, range(-1, 2)

    def business(place: Place) -> float:
        about = [(place[0] + down, place[1] + right) for down in near for right in near]
        return sum(
            1 if each in layer.clued else 0.5 * (each not in layer.surface.neighbours) for each in about
        )

    spots: list[Place] = []
    for place in sorted(answer.path, key=business, reverse=True):
        if len(spots) < _SPOTS and all(dist(place, spot) > _REACH for spot in spots):
            spots.append(place)
    return spots


def _opening(puzzle: FlatPuzzle, answer: FlatAnswer, spot: Place, search: Search) -> _Opening:
    search.report(f"trying a start at {place_name(spot)}")
    layer = puzzle.layer
    clues = [c for c in layer.rule.removable(layer) if any(dist(spot, cell) <= _REACH for cell in c.cells)]
    near = (step for step in pairwise(answer.path) if all(dist(spot, place) <= _REACH for place in step))
    # An arrow's own step is no news.
    forced = [link(a, b) for a, b in near if layer.surface.heading(a, b) not in layer.clued.get(a, "")]
    try:
        reasoner = Reasoner(FlatSpace(puzzle, search), clues, search, _WORK)
        forced = [(fact.places[0], fact.places[1]) for fact in facts_in(reasoner.forced(step_facts(forced)))]
    except OutOfWorkError:
        forced = []
    return _Opening(spot, clues, forced)


def _opening_hints(puzzle: FlatPuzzle, opening: _Opening) -> Iterator[Hint]:
    cells = sorted({cell for clue in opening.clues for cell in clue.cells})
    spot = f"{'' if puzzle.ends else 'the dot '}{place_name(opening.spot)}"
    frames = cell_frames(puzzle, cells, palette.BLUE)
    clues = (
        f" and the {'clue' if len(cells) == 1 else 'clues'} at {listed(map(place_name, cells), len(cells))}"
    )
    text = (
        f"Look round {spot}. The grid itself{clues * bool(cells)} "
        f"{'are' if cells else 'is'} enough to settle {counted(len(opening.forced), 'step')} there."
    )
    yield Hint("Where to begin", text, numbered_drawing(puzzle, frames))
    steps = [f"{place_name(a)}–{place_name(b)}" for a, b in sorted(opening.forced)]
    text = f"The {puzzle.noun} takes {listed(steps, len(steps))}."
    yield Hint(
        "The first steps",
        text,
        numbered_drawing(
            puzzle, frames + fact_shapes(puzzle.layer, [Fact("grid", PATH, True, e) for e in opening.forced])
        ),
    )


def _path_hints(puzzle: FlatPuzzle, answer: FlatAnswer, known: Sequence[Link]) -> Iterator[Hint]:
    for title, share in ((f"A quarter of the {puzzle.noun}", 4), ("Half of it", 2), ("The whole answer", 1)):
        part = FlatAnswer(answer.path[: len(answer.path) // share])
        if share == 1 or not set(part.links) <= set(known):
            shapes = fact_shapes(puzzle.layer, [Fact("grid", PATH, True, e) for e in known]) + path_shapes(
                puzzle, part
            )
            yield Hint(title, _directions(puzzle, part), numbered_drawing(puzzle, shapes))


def _directions(puzzle: FlatPuzzle, part: FlatAnswer) -> str:
    turns = [step.place for step in trail_of(puzzle, part.path).steps[1:-1] if step.turn != "straight"]
    way = f", turning at {listed(map(place_name, turns), _MOST_NAMED)}" if turns else ""
    first, last = map(place_name, (part.path[0], part.path[-1]))
    return f"It runs from {first} {'and back' if first == last else f'to {last}'}{way}."
