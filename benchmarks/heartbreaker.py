"""Solving and proving generated 52-card Heartbreakers, against the baseline solver on a full tower.

    python -m benchmarks.heartbreaker BASELINE.py FULL_TOWER.toml

Both are timed as whole processes in CPU seconds, imports included, so the ratio holds on a busy machine.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from benchmarks.processes import TOWERWEAVE, proof, run


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("baseline", type=Path, help="the baseline solver's script")
    parser.add_argument("tower", type=Path, help="a full tower: 12 around, 4 high, six floors")
    parser.add_argument("--puzzles", type=int, default=5, help="how many seeds to generate (default: 5)")
    options = parser.parse_args()

    baseline = proof(options.baseline, options.tower).cpu_seconds
    print(f"baseline on {options.tower.name}: {baseline:.2f} s\n")
    print("seed  generate (s)  solve and prove (s)  ratio to baseline")
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, options.puzzles + 1):
            path = Path(folder, f"{seed}.toml")
            making = run(*TOWERWEAVE, "generate", "heartbreaker", "-o", path, "--seed", seed).cpu_seconds
            solving = proof(*TOWERWEAVE, "solve", path, "--workers", 1).cpu_seconds
            slowest = max(slowest, solving)
            print(f"{seed:4}  {making:12.2f}  {solving:19.2f}  {solving / baseline:17.3f}", flush=True)
    print(f"\nThe slowest takes {slowest / baseline:.3f} of the baseline's time; the target is at most 1.")


if __name__ == "__main__":
    main()
