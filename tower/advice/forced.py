"""What holds in every solution: of a tower, or of one layer alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from towerweave.core.reports import Diagnosis
from towerweave.core.values import Status
from towerweave.drawing import palette
from towerweave.files.errors import InputError, Problem, did_you_mean, quoted
from towerweave.files.prose import listed
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.model import Values
from towerweave.solver.search import OutOfWorkError, Search, SearchStoppedError
from towerweave.tower.advice.findings import Findings
from towerweave.tower.model.facts import FLIPPED, POSITION, SETTINGS, UNDER, Fact, Statement, pin_facts
from towerweave.tower.model.layer import DECK, GARDEN
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.diagram import facts_diagram
from towerweave.tower.render.picture import layers_picture
from towerweave.tower.render.text import setting_words
from towerweave.tower.solve.layer_space import LayerSpace
from towerweave.tower.solve.space import Solution, TowerSpace

_FIRST_TRY = 0.3  # work; a layer that needs more on its own is left to the whole tower's search


@dataclass
class Forced:
    """It is filled as the search goes on, and holds only what is proven."""

    status: Status = "unknown"
    facts: list[Fact] = field(default_factory=list)
    is_complete: bool = False


def force_layer(
    forced: Forced, tower: Tower, name: str, given: Sequence[Fact], search: Search, work: float | None = None
) -> None:
    """Whatever the layer's neighbours are. Of `given`, it takes the facts about this layer alone."""
    layer = tower.layers[name]
    space = LayerSpace(layer, tower.flips, search)
    own = (each for each in (*pin_facts({name: layer.pin}), *given) if each.layer == name and each.is_local)
    reasoner: Reasoner[Statement, Values] = Reasoner(space, (*space.clues, *own), search, work)
    if (way := reasoner.solution()) is None:
        forced.status = "none"
    else:
        facts = space.facts_of(way)
        forced.facts += (fact for fact in reasoner.forced(facts) if isinstance(fact, Fact))
        forced.status = "unique" if len(forced.facts) == len(facts) else "multiple"
    forced.is_complete = True


def force_tower(
    forced: Forced, reasoner: Reasoner[Statement, Solution], known: Sequence[Solution] = ()
) -> None:
    """`known` are two solutions or more, if the caller has them. What takes too much work is left out."""
    if not known:
        found = reasoner.uniqueness(lambda solution: solution.facts)
        forced.status, known = found.status, [each for each in (found.solution, found.rival) if each]
    if len(known) < 2:
        forced.facts, forced.is_complete = [fact for each in known for fact in each.facts], True
        return
    (first, *rivals), search, is_complete = known, reasoner.search, True
    tower, given = first.tower, [each for each in reasoner.given if isinstance(each, Fact)]
    for name in tower.layers:
        search.report(f"finding what {name} forces alone")
        alone = Forced()
        with suppress(OutOfWorkError):
            force_layer(alone, tower, name, given, search, _FIRST_TRY)
        forced.facts += alone.facts
    proven = {*forced.facts}
    forced.facts += (fact for fact in first.facts if fact in given and fact not in proven)
    proven.update(given)
    left = [fact for fact in first.facts if fact not in proven and fact.says != UNDER]
    parts = [[fact for fact in left if fact.layer == name and fact.is_local] for name in tower.layers]
    for part in filter(None, (*parts, *([fact] for fact in left if not fact.is_local))):
        search.report(f"finding what the tower forces on {part[0].layer}")
        try:
            forced.facts += (fact for fact in reasoner.forced(part, rivals) if isinstance(fact, Fact))
        except OutOfWorkError:
            is_complete = False
    placed = {GARDEN, DECK, *(fact.layer for fact in forced.facts if fact.says == POSITION)}
    forced.facts += (
        fact
        for fact in first.facts
        if fact.says == UNDER and {fact.layer, fact.value} <= placed and fact not in proven
    )
    forced.is_complete = is_complete


def forced_report(tower: Tower, layer: str | None, intent: bool, search: Search) -> Diagnosis:
    if layer is not None and layer not in tower.layers:
        cause = f"there is no layer {quoted(layer)}{did_you_mean(layer, tower.layers)}"
        raise InputError(Problem(f"{cause}; it has {listed(tower.layers)}", tower.source))
    layers = tower.layers if layer is None else {layer: tower.layers[layer]}
    findings = Findings(layers, lambda *shapes: layers_picture(layers.values(), *shapes), search)
    forced, given = Forced(), tower.intent if intent else ()
    with suppress(SearchStoppedError):
        if layer is None:
            space = TowerSpace.of(tower, search)
            force_tower(forced, Reasoner(space, (*space.given, *given), search))
        else:
            force_layer(forced, tower, layer, given, search)
    findings.status = forced.status
    findings.details = {
        "facts": [fact.to_json(tower.layers) for fact in forced.facts],
        "complete": forced.is_complete,
    }
    if intent and not tower.intent:
        findings.warnings.append("the file states no intent: it has no path and no [intent]")
    if forced.status != "none":
        findings.draw_facts(
            "in every solution; a cross is a step that is in none", forced.facts, palette.PATH
        )
        for name, each in layers.items():
            findings.add(
                name, facts_diagram(each, [fact for fact in forced.facts if fact.layer == name]), True
            )
        findings.add("The assembly", [*assembly_lines(tower, forced.facts)] or ["Nothing of it is forced."])
    return findings.diagnosis()


def assembly_lines(tower: Tower, facts: Sequence[Fact]) -> Iterator[str]:
    for name in tower.layers:
        own = (fact for fact in facts if fact.layer == name and fact.says in SETTINGS)
        if words := [
            setting_words(each)
            for each in own
            if each.says != UNDER and (tower.flips or each.says != FLIPPED)
        ]:
            yield f"{name}: {', '.join(words)}"
