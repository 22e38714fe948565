"""How hard a puzzle is for people, going by its explanation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from towerweave.core.explanation import Step
from towerweave.files.prose import counted, listed
from towerweave.reasoning.steps.known import TRIAL
from towerweave.tower.advice.findings import Findings

_OFTEN = 0.08  # the share of steps at level 3 from which a puzzle is hard


def grade_of(levels: Sequence[int]) -> str:
    hardest = max(levels, default=1)
    if hardest >= TRIAL:
        return "trial"
    return "easy" if hardest < 3 else "hard" if levels.count(3) >= _OFTEN * len(levels) else "medium"


def add_grade(findings: Findings, steps: Sequence[Step]) -> None:
    levels = [step.level for step in steps]
    counts, hardest = Counter(levels), max(steps, key=lambda step: step.level)
    ways_in: dict[str, int] = {}
    helped: set[str] = set()
    for number, step in enumerate(steps, 1):
        name, *others = step.details["layers"]
        if others:
            helped.update((name, *others))
        elif name not in helped and step.level < TRIAL and step.details["cells"]:
            ways_in.setdefault(name, number)
    used = {clue["layer"] for step in steps if step.level < 5 for clue in step.details["clues"]}
    unused = [
        name for name, layer in findings.layers.items() if layer.rule.removable(layer) and name not in used
    ]
    findings.details |= {
        "grade": grade_of(levels),
        "level": hardest.level,
        "levels": {str(level): counts[level] for level in sorted(counts)},
        "ways_in": [
            {"layer": name, "step": n, "cells": steps[n - 1].details["cells"]} for name, n in ways_in.items()
        ],
        "hardest": {"step": steps.index(hardest) + 1, **hardest.to_json()},
        "unused": unused,
    }
    closed = [name for name in findings.layers if name not in ways_in]
    by_level = listed(f"{counts[level]} at level {level}" for level in sorted(counts))
    lines = [
        f"{counted(len(steps), 'step')}: {by_level}.",
        *(f"A way in, at step {number}: {steps[number - 1].where}" for number in ways_in.values()),
        *[f"No way into {listed(closed)} without a neighbour, or trial."] * bool(closed),
        f"The hardest is step {steps.index(hardest) + 1}: {hardest.text}",
        *[f"No step short of trial over the whole tower uses a clue of {listed(unused)}."] * bool(unused),
    ]
    grade = "not solved without trial" if hardest.level >= TRIAL else grade_of(levels)
    findings.add(f"For people: {grade}", lines)
