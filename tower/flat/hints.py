"""The ladder of hints for a flat puzzle: its key steps in three rungs each, then the answer."""

from __future__ import annotations

from towerweave.core.explanation import key_rungs
from towerweave.core.reports import Hint
from towerweave.files.language import listed, tr
from towerweave.geometry.places import place_name
from towerweave.solver.search import Search
from towerweave.tower.flat.checker import trail_of
from towerweave.tower.flat.explain import flat_steps
from towerweave.tower.flat.model import FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import numbered_drawing, path_shapes

_MOST_NAMED = 120


def hints(puzzle: FlatPuzzle, answer: FlatAnswer, search: Search) -> list[Hint]:
    turns = [step.place for step in trail_of(puzzle, answer.path).steps[1:-1] if step.turn != "straight"]
    way = tr(", turning at {list}", list=listed(map(place_name, turns), _MOST_NAMED)) if turns else ""
    first, last = map(place_name, (answer.path[0], answer.path[-1]))
    ends = (
        tr("from {first} and back", first=first)
        if not puzzle.ends
        else tr("through {first}", first=first)
        if first == last
        else tr("from {first} to {last}", first=first, last=last)
    )
    return [
        *key_rungs(list(flat_steps(puzzle, answer, (), search))),
        Hint(
            tr("The whole answer"),
            tr("It runs {ends}{way}.", ends=ends, way=way),
            numbered_drawing(puzzle, path_shapes(puzzle, answer)),
        ),
    ]
