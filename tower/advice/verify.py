"""The setter's report on a tower."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice

from towerweave.core.reports import Diagnosis
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.tower.advice.findings import Findings
from towerweave.tower.advice.intent import keep_intent
from towerweave.tower.advice.no_solution import explain_none
from towerweave.tower.advice.one_solution import explain_one
from towerweave.tower.advice.several_solutions import explain_several
from towerweave.tower.model.checker import tower_faults
from towerweave.tower.model.tower import Tower, TowerAnswer
from towerweave.tower.render.picture import layers_picture
from towerweave.tower.solve.space import Solution, TowerSpace


def verify(tower: Tower, intended: TowerAnswer | None, search: Search) -> Diagnosis:
    findings = Findings(tower.layers, lambda *shapes: layers_picture(tower.layers.values(), *shapes), search)
    if intended and (faults := tower_faults(tower, intended)):
        findings.add("The intended answer is wrong", map(str, faults))
        findings.details["answer_faults"] = [fault.to_json() for fault in faults]
        intended = None
    with suppress(SearchStoppedError):
        space = TowerSpace.of(tower, search)
        found = [Solution(tower, answer) for answer in islice(space.answers(search), 2)]
        findings.status = "multiple" if len(found) > 1 else "unique" if found else "none"
        kept = keep_intent(findings, space, bool(found), search) if tower.intent else None
        if not found:
            explain_none(findings, space, search)
        elif len(found) == 1:
            explain_one(findings, space, found[0], search)
        else:
            explain_several(
                findings, space, Solution(tower, intended) if intended else kept or found[0], found, search
            )
    return findings.diagnosis()
