"""The ladder of hints for a unique tower: its key steps in three rungs each, then the answer in parts."""

from __future__ import annotations

from collections.abc import Iterator

from towerweave.core.explanation import key_rungs
from towerweave.core.reports import Hint
from towerweave.files.language import counted, listed, tr
from towerweave.solver.search import Search
from towerweave.tower.explain.steps import tower_steps
from towerweave.tower.model.assembly import Stack
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.render.drawing import trail_shapes
from towerweave.tower.render.facts import place_names
from towerweave.tower.render.picture import layers_picture, tower_picture
from towerweave.tower.render.standing import standing_picture
from towerweave.tower.render.text import build_instructions


def hints(tower: Tower, answer: TowerAnswer, search: Search) -> list[Hint]:
    stack = Stack(tower, answer.assembly)
    instructions = "\n".join(build_instructions(tower, answer.assembly))
    return [
        *key_rungs(list(tower_steps(tower, answer, (), search))),
        Hint(tr("The assembly"), instructions, standing_picture(stack, {}, {})),
        *_path_hints(stack, answer),
        Hint(tr("The whole answer"), instructions, tower_picture(tower, answer)),
    ]


def _path_hints(stack: Stack, answer: TowerAnswer) -> Iterator[Hint]:
    for name, trail in stack.trails(answer).items():
        layer = stack.tower.layers[name]
        ends = [
            tr(
                "{place} to {other}",
                place=layer.place_name(visit[0].place),
                other=layer.place_name(visit[-1].place),
            )
            for visit in trail.visits
        ]
        text = tr(
            "The path makes {count}: from {list}.",
            count=counted(len(ends), "visit"),
            list=listed(ends, len(ends)),
        )
        text += tr(" They spell {list}.", list=listed(trail.words, len(trail.words))) if trail.words else ""
        picture = layers_picture([layer], {name: trail_shapes(layer, trail)}, {name: place_names(layer)})
        yield Hint(
            tr("The path on {words}", words=name if layer.is_floor else tr("the {name}", name=layer.title)),
            text,
            picture,
        )
