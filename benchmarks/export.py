"""How `export` grows with a floor: `python -m benchmarks.export`.

Each tower has six densely clued floors. A figure of growth is over the growth in cells, so 1 is in step.
"""

from __future__ import annotations

import tempfile
from pathlib import Path

from benchmarks.processes import TOWERWEAVE, run
from benchmarks.scaling import tower

SIZES = ((4, 12), (6, 24), (12, 40))


def main() -> None:
    print("| floors | CPU seconds | its growth | peak MB | its growth |\n|---|---|---|---|---|")
    first = None
    with tempfile.TemporaryDirectory() as name:
        for high, around in SIZES:
            Path(name, "tower.toml").write_text(tower(6, high, around).source)
            arguments = f"export tower.toml -o {around} --cell 17 --bed 999x999x999".split()
            cost = run(*TOWERWEAVE, *arguments, folder=Path(name))
            each = cost.cpu_seconds / (high * around), cost.megabytes / (high * around)
            first = first or each
            time = f"{cost.cpu_seconds:.1f} | {each[0] / first[0]:.2f}"
            print(
                f"| {around} × {high} | {time} | {cost.megabytes:.0f} | {each[1] / first[1]:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
