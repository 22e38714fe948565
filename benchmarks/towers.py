"""Solving towers: against a baseline solver, after an edit, and as they grow or loosen."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

import towerweave
from benchmarks.processes import TOWERWEAVE, Run, proof, run
from tests.tower.towers import removable, without
from towerweave.tower.generate.drafts import USUAL_FLOORS
from towerweave.tower.model import Tower
from towerweave.tower.writing import tower_text

SIZES = ((3, 12), (6, 12), (12, 12), (6, 8), (6, 16), (6, 24))  # floors, and cells around
TURNS = 9
PATIENCE = 120  # seconds for one solve


def _middle_runs(tower: Path) -> list[Run]:
    """With one worker and with the default. They take turns, so that the machine's drift hits both alike."""
    solve = (*TOWERWEAVE, "solve", tower)
    turns = [(proof(*solve, "--workers", 1), proof(*solve)) for _ in range(TURNS)]
    return [sorted(runs, key=lambda each: each.seconds)[TURNS // 2] for runs in zip(*turns, strict=True)]


def report_speed(baseline: Path, towers: Sequence[Path]) -> None:
    print(
        "| tower | baseline s | one worker s | times as fast | default workers s | peak MB |\n"
        + "|---" * 6
        + "|"
    )
    ratios, gains = [], []
    for tower in towers:
        theirs = proof(baseline, tower)
        one, default = _middle_runs(tower)
        ratios.append(theirs.seconds / one.seconds)
        gains.append(one.seconds / default.seconds)
        times = f"{theirs.seconds:.1f} | {one.seconds:.2f} | {ratios[-1]:.1f} | {default.seconds:.2f}"
        print(f"| {tower.stem} | {times} | {default.megabytes:.0f} |", flush=True)
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f} times as fast as the baseline.")
    print(f"The default workers are {geometric_mean(gains):.2f} times as fast as one.\n")


def report_edits(path: Path) -> None:
    """In one process, as `solve --watch` does."""

    def seconds(tower: Tower) -> float:
        start = time.perf_counter()
        towerweave.solve(tower, workers=1)
        return time.perf_counter() - start

    tower = towerweave.load(path)
    seconds(tower)  # pays for the imports
    cold = seconds(tower)
    clues = (layer.rule.removable(layer)[:1] for layer in tower.layers.values())
    edits = [seconds(without(tower, clue)) / cold for clue in clues if clue]
    spread = f"from {min(edits):.2f} to {max(edits):.2f}"
    print(f"After one clue is taken from one layer of {path.stem}, a solve takes {median(edits):.2f} of the")
    print(f"first one's {cold:.2f} s (the median over its layers; {spread}).\n")


def report_growth(folder: Path) -> None:
    """Generated towers are kept in `folder`, as the large ones take minutes to make."""
    print("| tower, 4 high | status | seconds | time / 6 floors, 12 around | peak MB |\n" + "|---" * 5 + "|")
    runs = {label: _solve(path) for label, path in _towers(folder)}
    usual = runs["6 floors, 12 around"].seconds
    for label, done in runs.items():
        status = json.loads(done.output)["status"]
        print(
            f"| {label} | {status} | {done.seconds:.1f} | {done.seconds / usual:.1f} | {done.megabytes:.0f} |"
        )
    print()


def _solve(path: Path) -> Run:
    return run(
        *TOWERWEAVE, "solve", path, "--json", "--workers", 1, "--time-limit", PATIENCE, codes=(0, 1, 3)
    )


def _towers(folder: Path) -> Iterator[tuple[str, Path]]:
    folder.mkdir(parents=True, exist_ok=True)
    for floors, around in SIZES:
        path = folder / f"{floors}x{around}.toml"
        if not path.exists():
            rules = ",".join(islice(cycle(USUAL_FLOORS), floors))
            run(
                *TOWERWEAVE,
                "generate",
                "tower",
                "-o",
                path,
                "--around",
                around,
                "--floors",
                rules,
                "--seed",
                1,
            )
        yield f"{floors} floors, {around} around", path
    for label, draft in _drafts(towerweave.load("six-floors")):
        path = folder / "draft.toml"
        path.write_text(tower_text(replace(draft, title=label)), "utf-8")
        yield f"`six-floors` without {label}", path


def _drafts(tower: Tower) -> Iterator[tuple[str, Tower]]:
    clues = removable(tower)
    for name in ("deck", "icebarn", "silo", "meandering-words"):
        yield f"the clues of its {name}", without(tower, (clue for clue in clues if clue.layer == name))
    for percent in (10, 30, 100):
        yield f"{percent}% of its clues", without(tower, Random(1).sample(clues, len(clues) * percent // 100))
