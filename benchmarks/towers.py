"""Solving towers: against a baseline solver, and as they grow."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import geometric_mean

from benchmarks.processes import TOWERWEAVE, Run, proof, run
from towerweave.tower.generate.drafts import USUAL_FLOORS

SIZES = ((3, 12), (6, 12), (12, 12), (6, 8), (6, 16), (6, 24))  # floors, and cells around
TURNS = 5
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
