"""What the studio says of a tower after each edit, the quickest first. All of it is proven, or left out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from towerweave.core.explanation import minutes
from towerweave.files.grids import BLOCKED, EMPTY
from towerweave.files.prose import listed
from towerweave.geometry.places import Place, place_name
from towerweave.kinds import kind_of
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.advice.forced import Forced, assembly_lines, force_layer, force_tower
from towerweave.tower.advice.suggestions import suggest
from towerweave.tower.explain.grade import grade_of
from towerweave.tower.files.write import layer_table
from towerweave.tower.model.facts import (
    BRANCH,
    FLIPPED,
    PATH,
    POSITION,
    ROTATION,
    Fact,
    Statement,
    clues_in,
    facts_in,
)
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.text import differences, fact_words
from towerweave.tower.solve.layer_space import LayerSpace
from towerweave.tower.solve.space import Solution, TowerSpace

Finding = dict[str, Any]  # assets/web/types.d.ts lists its keys

_QUICK, _PATIENT = 0.3, 4.0  # work: for a question before the verdict, and for each after it
_RIVALS, _SUGGESTIONS = 60, 4


def tower_findings(tower: Tower, edited: str | None, search: Search) -> Iterator[Finding]:
    alone = Forced()
    if edited is not None and edited in tower.layers:
        with suppress(OutOfWorkError):
            force_layer(alone, tower, edited, (), search, _QUICK)
            yield {"forced": _json(tower, alone.facts)}
    space = TowerSpace.of(tower, search)
    answers = () if alone.status == "none" else islice(space.answers(search), 2)
    found = [Solution(tower, answer) for answer in answers]
    yield {"status": ("none", "unique", "multiple")[len(found)]}
    reasoner = Reasoner(space, space.given, search, _PATIENT)
    if not found:
        yield from _conflict(space, reasoner, ())
        return
    kept = next((each for each in found if not space.failing(each, tower.intent)), None)
    if kept is None and len(found) > 1:
        kept = replace(reasoner, work=None).assuming(tower.intent).solution()
    yield {"keepsIntent": kept is not None, "solution": _lines(kept or found[0])}
    if len(found) == 1:
        yield {"forced": _json(tower, found[0].facts)}
    if kept is None:
        yield from _conflict(space, reasoner, tower.intent)
    if len(found) == 1:
        yield from _of_one(space, reasoner, found[0])
    else:
        yield from _of_several(space, reasoner, kept, found)


def _of_one(
    space: TowerSpace, reasoner: Reasoner[Statement, Solution], solution: Solution
) -> Iterator[Finding]:
    tower, spare, is_sure = space.tower, list[Clue](), True
    for name in tower.layers:
        own = [clue for clue in space.clues if clue.layer == name]
        try:
            needed = {clue for clue, _ in reasoner.needed(own, solution.facts)}
            spare += (clue for clue in own if clue not in needed)
        except OutOfWorkError:
            is_sure = False
    if spare or is_sure:
        yield {"spare": [_removal(tower, clue) for clue in spare]}
    steps = list(kind_of(tower).explain(tower, solution.answer, None, reasoner.search))
    yield {"steps": [step.to_json() for step in steps], "grade": grade_of(steps), "minutes": minutes(steps)}


def _of_several(
    space: TowerSpace, reasoner: Reasoner[Statement, Solution], kept: Solution | None, found: list[Solution]
) -> Iterator[Finding]:
    tower, search, first = space.tower, reasoner.search, kept or found[0]
    known = {each.answer: each for each in (first, *found)}
    with suppress(OutOfWorkError):
        for answer in islice(space.answers(search, (), _QUICK), _RIVALS):
            known.setdefault(answer, Solution(tower, answer))
    rivals, offers = list(known)[1:], list[Finding]()
    strays = {each: [fact for fact in _steps(known[each]) if not first.keeps(fact)] for each in rivals}
    nearest = min(rivals, key=lambda each: len(strays[each]))
    yield {"rival": _json(tower, strays[nearest]), "differences": differences(tower, first.answer, nearest)}
    while (
        kept
        and rivals
        and len(offers) < _SUGGESTIONS
        and (clue := suggest(tower, kept.answer, rivals, search))
    ):
        offers.append(_offer(tower, clue.layer, clue.text, clue.cells))
        rivals = [each for each in rivals if each not in clue.removes]
    yield {"suggestions": offers}
    forced = Forced()
    force_tower(forced, reasoner, list(known.values()))
    lines = list(assembly_lines(tower, forced.facts))
    yield {"forced": _json(tower, forced.facts), "sections": [{"title": "In every solution", "lines": lines}]}


def _conflict(
    space: TowerSpace, whole: Reasoner[Statement, Solution], intent: Sequence[Fact]
) -> Iterator[Finding]:
    """A layer alone is asked first, as it names the fewest clues."""
    tower, search = space.tower, whole.search
    for name, layer in tower.layers.items():
        alone = LayerSpace(layer, tower.flips, search)
        own = (fact for fact in intent if fact.layer == name and fact.is_local)
        local: Reasoner[Statement, Any] = Reasoner(alone, (*own, *alone.clues), search, _PATIENT)
        with suppress(OutOfWorkError):
            if local.solution() is None:
                conflict = local.conflict(local.given)
                yield _blame(tower, conflict, f"No path through {name} keeps its rule")
                yield from _repairs(tower, [layer], conflict, intent, search)
                return
    cause = "The layers work one by one, but do not fit together"
    yield _blame(tower, (), cause, is_final=False)
    quick = replace(whole, work=_QUICK)
    facts = quick.assuming(intent).conflict(intent)
    conflict = [*facts, *quick.assuming(facts).conflict(space.given)]
    yield _blame(tower, conflict, cause)
    yield from _repairs(tower, tower.layers.values(), conflict, intent, search)


def _repairs(
    tower: Tower,
    layers: Iterable[Layer],
    conflict: Sequence[Statement],
    intent: Sequence[Fact],
    search: Search,
) -> Iterator[Finding]:
    """The blocked cells and the clues, without any one of which the whole tower has a solution."""
    blocked = [Clue(layer.name, (cell,), BLOCKED) for layer in layers for cell in sorted(layer.blocked)]
    repairs = []
    for clue in (*blocked, *clues_in(conflict)):
        space = TowerSpace.of(tower.with_layers(_without(tower, clue)), search)
        with suppress(OutOfWorkError):
            if Reasoner(space, (*space.given, *intent), search, _PATIENT / 4).solution():
                repairs.append(_removal(tower, clue))
                yield {"repairs": repairs}


def _blame(tower: Tower, conflict: Sequence[Statement], cause: str, is_final: bool = True) -> Finding:
    lines = [f"{cause}."]
    if facts := facts_in(conflict):
        lines = [f"{cause}, if {listed((fact_words(tower.layers, fact) for fact in facts), 12)}."]
    elif is_final and not conflict:
        lines.append(
            "No one clue is to blame: look at the blocked cells, regions, words and marks as a whole."
        )
    return {
        "sections": [{"title": "Why", "lines": lines}],
        "conflict": [_removal(tower, clue) for clue in clues_in(conflict)],
    }


def _removal(tower: Tower, clue: Clue) -> Finding:
    mark = "the blocked cell" if clue.mark == BLOCKED else clue.mark
    return _offer(
        tower, _without(tower, clue), f"{mark} at {listed(map(place_name, clue.cells))}", clue.cells
    )


def _without(tower: Tower, clue: Clue) -> Layer:
    layer = tower.layers[clue.layer]
    return (
        layer.with_clues({clue.cells[0]: EMPTY})
        if clue.mark == BLOCKED
        else layer.rule.without(layer, [clue])
    )


def _offer(tower: Tower, changed: Layer, text: str, cells: Iterable[Place]) -> Finding:
    name, old = changed.name, layer_table(tower.layers[changed.name])
    keys = {key: value for key, value in layer_table(changed).items() if value != old.get(key)}
    return {
        "text": f"{name}: {text}",
        "cells": [f"{name}:{place_name(cell)}" for cell in cells],
        "edit": {"edit": "set_keys", "layer": name, "keys": keys},
    }


def _lines(solution: Solution) -> list[Finding]:
    """What one would draw of it."""
    settings = (fact for fact in solution.facts if fact.says in (POSITION, FLIPPED, ROTATION))
    return _json(solution.tower, (*settings, *_steps(solution)))


def _steps(solution: Solution) -> Iterator[Fact]:
    return (fact for fact in solution.facts if fact.says in (PATH, BRANCH) and fact.value)


def _json(tower: Tower, facts: Iterable[Fact]) -> list[Finding]:
    return [fact.to_json(tower.layers) for fact in facts]
