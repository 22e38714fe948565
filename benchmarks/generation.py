"""Generates ten towers, and says how they look and read: `python -m benchmarks.generation [OPTION...]`.

Each seed runs as a process of its own, as a user runs it, with any options of `generate tower`. Times are
also given as ratios to one CP-SAT model's time on `six-floors`, in this run.
"""

from __future__ import annotations

import statistics
import sys
import tempfile
from collections.abc import Iterable
from itertools import pairwise, product
from pathlib import Path

import towerweave
from benchmarks.processes import TOWERWEAVE, run
from towerweave.core.explanation import ASSEMBLY
from towerweave.files.grids import EMPTY
from towerweave.tower.model.layer import Layer

SEEDS = range(1, 11)


def looks(file: Path) -> dict[str, float]:
    tower = towerweave.load(file)
    found = towerweave.explain(tower)
    steps, answer, floors = found.steps, found.answer.to_json(), {floor.name: floor for floor in tower.floors}
    moves = (move for move in pairwise(answer["path"]) if len({end.partition(":")[0] for end in move}) == 1)
    within = {frozenset(move) for move in moves if move[0].partition(":")[0] in floors}
    facts = (fact for name in floors for fact in towerweave.forced(tower, layer=name).to_json()["facts"])
    alone = within & {frozenset(fact["between"]) for fact in facts if fact.get("path")}
    kaisus = [floor for floor in tower.floors if floor.rule.name == "kaisu"]
    ideas = {
        step.part
        for step in steps
        if step.technique and step.technique.level > 1 and "/" in step.technique.name
    }
    return {
        "alone": len(alone) / len(within),
        "first joint": [step.part for step in steps].index(ASSEMBLY) / len(steps),
        "clued": _clued(floor for floor in tower.floors if floor not in kaisus),
        "blocked": statistics.mean(
            cell in layer.blocked for layer in (tower.garden, *tower.floors) for cell in layer.surface.cells
        ),
        "deck": _clued([tower.deck]),
        "symmetric": statistics.mean(map(_is_symmetric, tower.floors)),
        "dead ends": statistics.mean(len(branch) - 1 for branch in answer.get("branches") or [[None]]),
        "circles": _clued(kaisus),
        "ideas": len(ideas & floors.keys()) / len(floors),
        "steps": len(steps),
        "words": sum(len(step.text.split()) for step in steps),
        "named": statistics.mean(bool(step.technique) for step in steps),
    }


def _clued(layers: Iterable[Layer]) -> float:
    marks = [layer.clued.get(cell, "~") != "~" for layer in layers for cell in layer.surface.cells]
    return statistics.mean(marks or [0])


def _is_symmetric(floor: Layer) -> bool:
    marked = {cell for cell in floor.surface.cells if floor.clue(cell) != EMPTY}
    last, moves = len(floor.clues) - 1, list(product((False, True), (1, -1), range(floor.around)))
    return any(
        marked == {(last - r if is_upset else r, (shift + sign * c) % floor.around) for r, c in marked}
        for is_upset, sign, shift in moves[1:]
    )


def main(options: list[str]) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            file = Path(folder, f"{seed}.toml")
            seconds = run(*TOWERWEAVE, "generate", "tower", "-o", file, "--seed", seed, *options).seconds
            rows.append(
                {"seconds": seconds, "explaining": run(*TOWERWEAVE, "explain", file).seconds, **looks(file)}
            )
            if len(rows) == 1:
                print("| seed | " + " | ".join(rows[0]) + " |", "|---" * (1 + len(rows[0])) + "|", sep="\n")
            _print(seed, rows[-1].values())
    _print("median", (statistics.median(row[key] for row in rows) for key in rows[0]))
    baseline = run(*TOWERWEAVE, "solve", "six-floors", "--confirm", "--workers", 1).seconds
    worst = max(row["seconds"] for row in rows)
    print(f"\nThe worst took {worst / baseline:.1f} times the baseline's {baseline:.1f} s.")


def _print(title: object, figures: Iterable[float]) -> None:
    print(f"| {title} | " + " | ".join(f"{round(figure, 2):g}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
