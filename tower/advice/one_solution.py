"""Advice on a unique tower: whether that rests on pins, how hard it is, and which clues could go."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from towerweave.core.explanation import TRIAL_LEVEL, Step, minutes, minutes_text
from towerweave.drawing import palette
from towerweave.files import limits
from towerweave.files.prose import counted, listed
from towerweave.reasoning.reasoner import Reasoner
from towerweave.solver.search import OutOfWorkError, Search
from towerweave.tower.advice.findings import Findings
from towerweave.tower.explain.grade import grade_of
from towerweave.tower.explain.steps import tower_steps
from towerweave.tower.explain.worker import Worker
from towerweave.tower.model.facts import Statement
from towerweave.tower.model.layer import Clue, Layer
from towerweave.tower.render.text import assembly_sections
from towerweave.tower.solve.space import Solution, TowerSpace, ways_alone

_WAYS_CAP = 1_000
_WORK = 4.0  # for each question after the verdict


def explain_one(findings: Findings, space: TowerSpace, solution: Solution, search: Search) -> None:
    for section in assembly_sections(space.tower, solution.answer.assembly):
        findings.add(section.title, section.lines)
    findings.draw("the solution", solution.trails, palette.PATH)
    reasoner = Reasoner(space, space.given, search, _WORK)
    if space.pins:
        _weigh_pins(findings, space, reasoner, solution)
    search.report("solving it as people would")
    if can_explain(findings):
        steps = list(tower_steps(space.tower, solution.answer, (), search))
        add_grade(findings, steps, [name for name, layer in findings.layers.items() if _opens(layer, search)])
    _find_unneeded(findings, reasoner, space.clues, solution)
    _count_ways(findings, space, search)
    by_layer = [[clue for clue in space.clues if clue.layer == name] for name in space.tower.layers]
    findings.find_spare(reasoner, by_layer, solution.facts)


def _find_unneeded(
    findings: Findings, reasoner: Reasoner[Statement, Solution], clues: Sequence[Clue], solution: Solution
) -> None:
    unneeded = findings.details["unneeded"] = []
    for name in dict.fromkeys(clue.layer for clue in clues):
        reasoner.search.report(f"trying without the clues of {name}")
        with suppress(OutOfWorkError):
            if reasoner.without(clue for clue in clues if clue.layer == name).rival(solution.facts) is None:
                unneeded.append(name)
    if unneeded:
        findings.add(
            "Rules that are never needed",
            (f"{name}: it is unique without any of its clues" for name in unneeded),
        )


def _weigh_pins(
    findings: Findings, space: TowerSpace, reasoner: Reasoner[Statement, Solution], solution: Solution
) -> None:
    findings.details["rests_on_pins"] = rests = (
        replace(reasoner, work=None).without(space.pins).rival(solution.facts) is not None
    )
    if rests:
        findings.warnings.append(
            "it is unique only because of its pins (position, flipped, rotation), which are printed for the "
            "players; to state an assembly without telling them, use [intent] instead"
        )
    else:
        findings.add("Pins", ["It is unique without them too."])


def _count_ways(findings: Findings, space: TowerSpace, search: Search) -> None:
    counts: dict[str, int | None] = {}
    for name, layer in space.tower.layers.items():
        search.report(f"counting the ways through {name}")
        ways = ways_alone(layer, space.tower.flips, _WAYS_CAP, search, _WORK / 2)
        counts[name] = None if ways is None else len(ways)
    counts = dict(sorted(counts.items(), key=lambda entry: (entry[1] is None, entry[1])))
    findings.details |= {"ways": counts, "ways_cap": _WAYS_CAP}
    lines = (
        f"{name}: {'too many to count' if count is None else counted(count, 'way')}"
        for name, count in counts.items()
    )
    findings.add(f"The ways through each layer alone, up to {_WAYS_CAP:,}", lines)


def can_explain(findings: Findings) -> bool:
    return all(len(layer.open_places) <= limits.EXPLAINED_CELLS for layer in findings.layers.values())


def _opens(layer: Layer, search: Search) -> bool:
    """Whether the techniques draw a line on it with no neighbour known."""
    worker = Worker(layer, search)
    return bool(worker.worked_out(worker.start, 3) & worker.board.lines & ~worker.board.start)


def add_grade(findings: Findings, steps: Sequence[Step], opening: Collection[str]) -> None:
    """`opening` are the layers that need no neighbour for a start."""
    levels, grade = [step.level for step in steps], grade_of(steps)
    counts, hardest = Counter(levels), max(steps, key=lambda step: step.level)
    ways_in: dict[str, int] = {}
    for number, step in enumerate(steps, 1):
        for name in step.details["layers"] if step.level < TRIAL_LEVEL else ():
            if name in opening and any(cell.startswith(f"{name}:") for cell in step.details["cells"]):
                ways_in.setdefault(name, number)
    used = {clue["layer"] for step in steps if step.level < 5 for clue in step.details["clues"]}
    unused = [
        name for name, layer in findings.layers.items() if layer.rule.removable(layer) and name not in used
    ]
    findings.details |= {
        "grade": grade,
        "minutes": list(minutes(steps)),
        "level": hardest.level,
        "levels": {str(level): counts[level] for level in sorted(counts)},
        "ways_in": [
            {"layer": name, "step": n, "cells": steps[n - 1].details["cells"]} for name, n in ways_in.items()
        ],
        "hardest": {"step": steps.index(hardest) + 1, **hardest.to_json()},
        "unused": unused,
    }
    closed = [name for name in findings.layers if name not in opening]
    by_level = listed(f"{counts[level]} at level {level}" for level in sorted(counts))
    lines = [
        f"{counted(len(steps), 'step')}: {by_level}.",
        minutes_text(steps),
        *(f"A way in, at step {number}: {steps[number - 1].where}" for number in ways_in.values()),
        *[f"No way into {listed(closed)} without a neighbour, or trial."] * bool(closed),
        f"The hardest is step {steps.index(hardest) + 1}: {hardest.text}",
        *[f"No step short of trial over the whole tower uses a clue of {listed(unused)}."] * bool(unused),
    ]
    findings.add(
        f"For people: {'not solved without trial' if hardest.level >= TRIAL_LEVEL else grade}", lines
    )
