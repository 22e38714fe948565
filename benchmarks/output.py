"""Time and memory of printing and exporting a six-floor tower: `python -m benchmarks.output`.

Each command runs as a process of its own, as a user runs it. Times are also given as a ratio to solving the
same tower in this run. It needs `os.wait4`, which Windows lacks.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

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


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # at the peak


def measure(arguments: str, folder: Path, output: Path) -> Cost:
    command = [sys.executable, "-m", "towerweave", *arguments.split()]
    with output.open("wb") as file:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=file)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def main() -> None:
    print("| command | seconds | CPU seconds | time / solve | peak MB |\n|---|---|---|---|---|")
    costs: list[Cost] = []
    with tempfile.TemporaryDirectory() as name:
        for case in CASES:
            cost = measure(case, Path(name), Path(name, "said.txt" if costs else "answer.json"))
            costs.append(cost)
            times = f"{cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.seconds / costs[0].seconds:.2f}"
            print(f"| `{case}` | {times} | {cost.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
