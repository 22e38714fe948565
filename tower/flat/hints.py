"""The ladder of hints for a flat puzzle: its key steps in three rungs each, then the answer."""

from __future__ import annotations

from towerweave.core.explanation import key_rungs
from towerweave.core.reports import Hint
from towerweave.files.prose import listed
from towerweave.geometry.places import place_name
from towerweave.solver.search import Search
from towerweave.tower.flat.checker import trail_of
from towerweave.tower.flat.explain import flat_steps
from towerweave.tower.flat.model import FlatAnswer, FlatPuzzle
from towerweave.tower.flat.picture import numbered_drawing, path_shapes

_MOST_NAMED = 120


def hints(puzzle: FlatPuzzle, answer: FlatAnswer, search: Search) -> list[Hint]:
    turns = [step.place for step in trail_of(puzzle, answer.path).steps[1:-1] if step.turn != "straight"]
    way = f", turning at {listed(map(place_name, turns), _MOST_NAMED)}" if turns else ""
    first, last = map(place_name, (answer.path[0], answer.path[-1]))
    ends = (
        f"from {first} and back"
        if not puzzle.ends
        else f"through {first}"
        if first == last
        else f"from {first} to {last}"
    )
    return [
        *key_rungs(list(flat_steps(puzzle, answer, (), search))),
        Hint(
            "The whole answer", f"It runs {ends}{way}.", numbered_drawing(puzzle, path_shapes(puzzle, answer))
        ),
    ]
