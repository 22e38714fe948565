"""CPU seconds to generate and to prove 52-card Heartbreakers: `python -m benchmarks.heartbreaker`."""

import tempfile
from pathlib import Path

from benchmarks.processes import TOWERWEAVE, proof, run


def main() -> None:
    print("| seed | generate (s) | solve and prove (s) |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, 6):
            path = Path(folder, f"{seed}.toml")
            making = run(*TOWERWEAVE, "generate", "heartbreaker", "-o", path, "--seed", seed).cpu_seconds
            solving = proof(*TOWERWEAVE, "solve", path, "--workers", 1).cpu_seconds
            print(f"| {seed} | {making:.2f} | {solving:.2f} |", flush=True)


if __name__ == "__main__":
    main()
