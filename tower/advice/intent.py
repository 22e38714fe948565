"""Advice on a draft's intent: whether a solution keeps it, and if none does, what stands in its way."""

from __future__ import annotations

from dataclasses import replace

from towerweave.drawing import palette
from towerweave.files.prose import listed
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.model import Values
from towerweave.solver.search import Search
from towerweave.tower.advice.findings import Findings, clue_lines
from towerweave.tower.model.facts import Statement, clues_in, facts_in
from towerweave.tower.render.text import fact_words
from towerweave.tower.solve.layer_space import LayerSpace
from towerweave.tower.solve.space import Solution, TowerSpace

_TRY = 0.5  # of work, for each clue or fact that might be left out of the conflict


def keep_intent(findings: Findings, space: TowerSpace, has_solution: bool, search: Search) -> Solution | None:
    """A solution that keeps the intent. A layer alone is asked first, as it names the fewest clues."""
    tower, is_broken = space.tower, False
    search.report("trying the intent")
    for name, layer in tower.layers.items():
        if own := [fact for fact in tower.intent if fact.layer == name and fact.is_local]:
            alone = LayerSpace(layer, tower.flips, search)
            local: Reasoner[Statement, Values] = Reasoner(alone, (*own, *alone.clues), search)
            if local.solution() is None and facts_in(conflict := local.conflict(local.given)):
                _show_conflict(findings, conflict)
                is_broken = True
    reasoner = Reasoner(space, (*space.given, *tower.intent), search)
    solution = reasoner.solution() if has_solution and not is_broken else None
    if has_solution and not (is_broken or solution):
        facts = replace(reasoner, work=_TRY).conflict(tower.intent)
        reasoner = Reasoner(space, (*space.given, *facts), search, _TRY)
        _show_conflict(findings, [*facts, *reasoner.conflict(space.given)])
    findings.details.setdefault("intent", {})["holds"] = solution is not None
    if solution:
        findings.add("The intent", ["A solution keeps it."])
    return solution


def _show_conflict(findings: Findings, conflict: list[Statement]) -> None:
    clues, facts = clues_in(conflict), facts_in(conflict)
    details = findings.details.setdefault("intent", {})
    details.setdefault("conflict", []).extend(clue.to_json() for clue in clues)
    details.setdefault("facts", []).extend(fact.to_json(findings.layers) for fact in facts)
    lines = [f"It says that {listed((fact_words(findings.layers, fact) for fact in facts), 20)}."]
    lines += (
        ["That cannot be, with these clues:", *clue_lines(clues)]
        if clues
        else ["The rules alone forbid that."]
    )
    findings.add("No solution keeps the intent", lines)
    if not findings.warnings:
        findings.warnings.append("no solution keeps the intent")
    findings.draw_facts("the part of the intent that cannot hold", facts, palette.RIVAL)
    if clues:
        findings.frame(
            "the clues that break it",
            ((clue.layer, cell) for clue in clues for cell in clue.cells),
            palette.FAULT,
        )
