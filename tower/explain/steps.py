"""The explainer's moves as the steps that people get: words, JSON and a picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from towerweave.core.explanation import Step, WrongStartError
from towerweave.drawing.shapes import Drawing
from towerweave.files.language import tr
from towerweave.files.prose import listed
from towerweave.solver.search import Search
from towerweave.tower.explain.explainer import Explainer
from towerweave.tower.explain.move import Move
from towerweave.tower.explain.pictures import Picture, Shapes, step_picture
from towerweave.tower.explain.words import Words
from towerweave.tower.model.checker import misplaced
from towerweave.tower.model.facts import Fact
from towerweave.tower.model.layer import Layer
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.render.facts import place_names
from towerweave.tower.render.picture import layers_picture
from towerweave.tower.render.text import fact_words
from towerweave.tower.solve.space import Solution


def tower_steps(tower: Tower, answer: TowerAnswer, start: Sequence[Fact], search: Search) -> Iterator[Step]:
    """The search remembers a whole explanation, as a kit's booklet and its hints are made of the same."""
    if (key := (tower_steps, tower, tuple(start))) in search.memory:
        yield from search.memory[key]
        return
    if faults := misplaced(tower, start):
        raise WrongStartError(tr("There is a mistake: {faults}.", faults=faults[0]))
    refuse_wrong(
        tower.layers, [fact for fact in start if not Solution(tower, answer).keeps(fact)] if start else []
    )
    explainer, steps = Explainer(tower, answer, search, start), []

    def picture(layers: Sequence[Layer], under: Shapes, over: Shapes) -> Drawing:
        return layers_picture(
            layers, under, {each.name: [*over[each.name], *place_names(each)] for each in layers}
        )

    while True:
        known = list(explainer.known)
        if (move := explainer.next(tells=True)) is None:
            break
        steps.append(step_of(tower.layers, move, known, picture))
        yield steps[-1]
    for old in [each for each in search.memory if isinstance(each, tuple) and each[0] is tower_steps]:
        del search.memory[old]
    search.memory[key] = steps


def refuse_wrong(layers: Mapping[str, Layer], wrong: Iterable[Fact]) -> None:
    """A wrong line is named before the wrong crosses that it brings with it."""
    wrong = sorted(wrong, key=lambda fact: (not fact.value and bool(fact.places), len(fact.places) == 1))
    if said := [fact_words(layers, fact) for fact in wrong if fact.layer in layers]:
        raise WrongStartError(
            tr("There is a mistake: it is not true that {list}.", list=listed(said, 3, tr("or that")))
        )
    if wrong:
        raise WrongStartError(tr("There is a mistake: there is no layer {layer}.", layer=wrong[0].layer))


def step_of(layers: Mapping[str, Layer], move: Move, known: Sequence[Fact], picture: Picture) -> Step:
    words, draw = Words(layers, move, known), partial(step_picture, layers, move, known, picture)
    return Step(move.level, words.where, words.why, words.follows, move.details(layers), draw)
