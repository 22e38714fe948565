"""How hard a puzzle is for people, going by its explanation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from towerweave.core.explanation import Step
from towerweave.files.prose import counted, listed
from towerweave.reasoning.steps.known import TRIAL
from towerweave.tower.advice.findings import Findings

_OFTEN = 0.08  # the share of steps at level 3 that a hard puzzle has at least


def grade_of(steps: Sequence[Mapping[str, Any]]) -> str:
    """Of steps as their JSON has them."""
    levels = [step["level"] for step in steps]
    if (hardest := max(levels, default=1)) != 3:
        return "trial" if hardest >= TRIAL else "easy"
    layers = {name for step in steps for name in step["layers"]}
    joint_facts = (fact for step in steps if step["layers"][1:] for fact in step["facts"])
    helped = {fact["between"][0].rpartition(":")[0] for fact in joint_facts if "between" in fact}
    needs_neighbours = len(layers) == 1 or 2 * len(helped) > len(layers)
    return "hard" if needs_neighbours and levels.count(3) >= _OFTEN * len(levels) else "medium"


def add_grade(findings: Findings, steps: Sequence[Step]) -> None:
    levels, grade = [step.level for step in steps], grade_of([step.to_json() for step in steps])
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
        "grade": grade,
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
    findings.add(f"For people: {'not solved without trial' if hardest.level >= TRIAL else grade}", lines)
