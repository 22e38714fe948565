"""Advice on a tower with several solutions: where they differ, what they share, and a clue to add."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from towerweave.drawing import palette
from towerweave.files.prose import counted
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.advice.findings import Findings
from towerweave.tower.advice.forced import Forced, assembly_lines, force_tower
from towerweave.tower.advice.suggestions import Suggestion, suggest
from towerweave.tower.model.facts import PATH, RIM_NAMES, SETTINGS, UNDER
from towerweave.tower.model.tower import Tower
from towerweave.tower.render.drawing import PATH_WIDTH
from towerweave.tower.render.text import build_instructions, differences
from towerweave.tower.solve.space import Solution, TowerSpace

_MOST_LISTED = 500
_WORK = 2.0  # for each question after the verdict


def explain_several(
    findings: Findings, space: TowerSpace, kept: Solution, found: Sequence[Solution], search: Search
) -> None:
    tower = space.tower
    findings.add("The solution to keep", build_instructions(tower, kept.answer.assembly))
    known, clue, is_all = {each.answer: each for each in (kept, *found)}, None, False
    try:
        search.report("counting the solutions")
        with suppress(OutOfWorkError):
            for answer in islice(space.answers(search, (), _WORK), _MOST_LISTED):
                known.setdefault(answer, Solution(tower, answer))
            is_all = len(known) < _MOST_LISTED
        search.report("looking for a clue to add")
        clue = suggest(tower, kept.answer, list(known)[1:], search)
    finally:
        rival = known[clue.removes[0] if clue else list(known)[1]]
        findings.details |= {
            "rival": rival.answer.to_json(),
            "differences": differences(tower, kept.answer, rival.answer),
        }
        findings.add("Where a rival differs", findings.details["differences"])
    findings.details["count"] = len(known) if is_all else None
    _offer(findings, clue, len(known) - 1, is_all)
    forced = Forced()
    try:
        if is_all:
            forced = Forced(
                facts=[f for f in kept.facts if all(each.keeps(f) for each in known.values())],
                is_complete=True,
            )
        else:
            force_tower(forced, Reasoner(space, space.given, search, _WORK), list(known.values()))
    finally:
        if is_all:  # with very many solutions, drawing two of them would say little
            findings.draw("a rival", rival.trails, palette.SKY, 2 * PATH_WIDTH)
            findings.draw("the solution to keep", kept.trails, palette.INK, PATH_WIDTH / 2)
        elif tower.intent:
            findings.draw_facts("the intent", tower.intent, palette.SKY)
        _share(findings, tower, forced, f"all {len(known)}" if is_all else "all")


def _offer(findings: Findings, clue: Suggestion | None, rivals: int, is_all: bool) -> None:
    findings.details["suggestion"] = clue and {
        "layer": clue.layer.name,
        **clue.change,
        "removes": len(clue.removes),
    }
    if clue is None:
        findings.add(
            "A clue to add", ["No one clue tells them apart; move marks or borders where they differ."]
        )
        return
    effect = (
        f"That rules out {len(clue.removes)} of the {counted(rivals, 'rival')}{'' if is_all else ' found'}"
    )
    if is_all and clue.only_narrows and len(clue.removes) == rivals:
        effect = "Then the tower is unique"
    findings.add("A clue to add", [f"{clue.layer.name}: {clue.text}. {effect}."])
    if clue.cells:
        findings.frame(
            f"{clue.layer.name}: {clue.text}", ((clue.layer.name, cell) for cell in clue.cells), palette.FAULT
        )


def _share(findings: Findings, tower: Tower, forced: Forced, how_many: str) -> None:
    shared, lines = {}, list(assembly_lines(tower, forced.facts))
    for name, layer in tower.layers.items():
        own = [fact for fact in forced.facts if fact.layer == name]
        links = sorted(
            fact.places
            for fact in own
            if fact.says == PATH and fact.value and fact.places[0] not in RIM_NAMES
        )
        shared[name] = {fact.says: fact.value for fact in own if fact.says in SETTINGS and fact.says != UNDER}
        shared[name]["steps"] = [list(map(layer.place_name, ends)) for ends in links]
        if links:
            lines.append(f"{name}: {counted(len(links), 'step')} of path")
    findings.details |= {"shared": shared, "facts": [fact.to_json(tower.layers) for fact in forced.facts]}
    findings.draw_facts("in every solution; a cross is a step that is in none", forced.facts, palette.PATH)
    title = f"What {how_many} solutions share{'' if forced.is_complete else ', at least'}"
    findings.add(title, [*lines, "`towerweave forced` draws it."] if lines else ["Nothing."])
