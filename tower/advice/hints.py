"""The hints for a unique tower: a ladder for each layer and for the stacking, each ending in its answer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from towerweave.core.explanation import ASSEMBLY, key_rungs
from towerweave.core.reports import Hint
from towerweave.files.language import listed, tr
from towerweave.solver.search import Search
from towerweave.tower.explain.steps import tower_steps
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.render.diagram import layer_diagram
from towerweave.tower.render.drawing import trail_shapes
from towerweave.tower.render.picture import layers_picture
from towerweave.tower.render.standing import direction_shapes, standing_picture
from towerweave.tower.render.text import build_instructions


def hints(tower: Tower, answer: TowerAnswer, search: Search) -> list[Hint]:
    """The ladders come in the order of the printed parts, which tells nothing."""
    rungs = [
        *key_rungs(list(tower_steps(tower, answer, (), search))),
        *_answers(Stack(tower, answer.assembly), answer),
    ]
    return [hint for part in (*tower.layers, ASSEMBLY) for hint in rungs if hint.part == part]


def _answers(stack: Stack, answer: TowerAnswer) -> Iterator[Hint]:
    tower = stack.tower
    for name, trail in stack.trails(answer).items():
        layer, text = tower.layers[name], tr("The picture shows the whole path here.")
        if trail.words:
            text += tr(" Its visits spell {list}.", list=listed(trail.words, len(trail.words)))
        picture = layers_picture(
            [layer], {name: [*trail_shapes(layer, trail), *direction_shapes(layer, trail)]}
        )
        yield Hint(tr("The answer"), text, picture, name, layer.title, partial(layer_diagram, layer, trail))
    instructions = "\n".join(build_instructions(tower, answer.assembly))
    yield Hint(tr("The answer"), instructions, standing_picture(stack, {}, {}), ASSEMBLY, tr("The stacking"))
