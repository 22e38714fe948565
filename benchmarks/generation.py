"""Generates and explains ten full towers: `python -m benchmarks.generation [BASELINE.py [TOWER.toml]]`.

Each seed runs as a process of its own, as a user runs it. Given another solver's script and a tower,
it also gives ratios to that solver's time in this run. `--confirm` has it solve each new tower too.
"""

from __future__ import annotations

import json
import statistics
import tempfile
from pathlib import Path

import click

from benchmarks.processes import TOWERWEAVE, run
from towerweave.tower.explain.grade import grade_of

SEEDS = range(1, 11)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("baseline", type=_FILE, required=False)
@click.argument("tower", type=_FILE, required=False)
@click.option("--difficulty", default="medium", show_default=True)
@click.option("--confirm", is_flag=True, help="Have the baseline say whether each tower is unique.")
def main(baseline: Path | None, tower: Path | None, difficulty: str, confirm: bool) -> None:
    if confirm and not baseline:
        raise click.UsageError("--confirm needs BASELINE")
    titles = [
        "seed",
        "seconds",
        "grade",
        "steps",
        "at level 3",
        "explaining (s)",
        *["baseline says"] * confirm,
    ]
    print("| " + " | ".join(titles) + " |", "|---" * len(titles) + "|", sep="\n")
    times, explaining = [], []
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            file = Path(folder, f"{seed}.toml")
            options = "-o", file, "--seed", seed, "--difficulty", difficulty
            times.append(run(*TOWERWEAVE, "generate", "tower", *options).seconds)
            explained = run(*TOWERWEAVE, "explain", file, "--json")
            explaining.append(explained.seconds)
            steps = json.loads(explained.output)["steps"]
            hard = sum(step["level"] == 3 for step in steps)
            row = [seed, f"{times[-1]:.1f}", grade_of(steps), len(steps), hard, f"{explained.seconds:.1f}"]
            row += [run(baseline, file).output.split()[0]] if confirm else []
            print("| " + " | ".join(map(str, row)) + " |", flush=True)
    figures = {"median": statistics.median(times), "worst": max(times), "worst explaining": max(explaining)}
    print("\n" + ", ".join(f"{name} {seconds:.1f} s" for name, seconds in figures.items()))
    if tower:
        yardstick = run(baseline, tower).seconds
        ratios = ", ".join(f"{name} {seconds / yardstick:.2f}" for name, seconds in figures.items())
        print(f"as ratios to the baseline's {yardstick:.1f} s on {tower.name}: {ratios}")


if __name__ == "__main__":
    main()
