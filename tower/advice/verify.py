"""The setter's report on a tower."""

from __future__ import annotations

from contextlib import suppress

from towerweave.core.reports import Diagnosis
from towerweave.drawing import palette
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.tower.advice.asking import find
from towerweave.tower.advice.findings import Findings
from towerweave.tower.advice.no_solution import explain_none
from towerweave.tower.advice.one_solution import explain_one
from towerweave.tower.advice.several_solutions import explain_several
from towerweave.tower.checker import tower_faults
from towerweave.tower.model import Tower, TowerAnswer


def verify(tower: Tower, intended: TowerAnswer | None, search: Search) -> Diagnosis:
    findings = Findings(tower)
    if intended and (faults := tower_faults(tower, intended)):
        findings.add("The intended answer is wrong", map(str, faults))
        findings.details["answer_faults"] = [fault.to_json() for fault in faults]
        intended = None
    with suppress(SearchStoppedError):
        answers = find(tower, 2, search, work=None).answers
        if not answers:
            findings.status = "none"
            explain_none(findings, search)
        elif len(answers) == 1:
            findings.status = "unique"
            findings.draw("the solution", answers[0], palette.PATH)
            explain_one(findings, answers[0], search)
        else:
            findings.status = "multiple"
            explain_several(findings, intended or answers[0], answers, search)
    return findings.diagnosis()
