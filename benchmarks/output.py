"""Time and memory of printing and exporting a six-floor tower: `python -m benchmarks.output`.

Each command runs as a process of its own, as a user runs it. Times are also given as a ratio to solving the
same tower in this run.
"""

from __future__ import annotations

import tempfile
from pathlib import Path

from benchmarks.processes import TOWERWEAVE, Run, run

CASES = (
    "solve six-floors --json",
    "print six-floors -o tower.pdf --answer answer.json",
    "print six-floors -o tower.pdf",
    "print six-floors -o tower.svg --answer answer.json",
    "print six-floors -o tiled.pdf --answer answer.json --diameter 660",
    "export six-floors -o stl",
    "export six-floors -o 3mf --format 3mf",
    "export six-floors -o glb --format glb",
    "kit six-floors -o kit --teams 8",
)


def main() -> None:
    print("| command | seconds | CPU seconds | time / solve | peak MB |\n|---|---|---|---|---|")
    costs: list[Run] = []
    with tempfile.TemporaryDirectory() as name:
        for case in CASES:
            cost = run(*TOWERWEAVE, *case.split(), folder=Path(name))
            if not costs:
                Path(name, "answer.json").write_text(cost.output)
            costs.append(cost)
            times = f"{cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.seconds / costs[0].seconds:.2f}"
            print(f"| `{case}` | {times} | {cost.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
