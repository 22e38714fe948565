"""The solver's figures in one run: `python -m benchmarks [TOWER.toml ...]`.

The towers default to the bundled full-size ones, and the baseline to one CP-SAT model of the whole tower.
"""

from __future__ import annotations

from pathlib import Path

import click

from benchmarks import drafts, flat, towers
from benchmarks.processes import YARDSTICK
from towerweave.loading import example_files

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("tower_files", type=_FILE, nargs=-1)
@click.option(
    "--baseline", type=_FILE, default=YARDSTICK, help='A script that takes a tower and prints "unique".'
)
@click.option("--draft", "draft_files", type=_FILE, multiple=True, help="One more draft to time. May repeat.")
@click.option("--edits", default=500, show_default=True, type=click.IntRange(5), help="Under --watch.")
@click.option("--only", type=click.Choice(["speed", "drafts", "growth"]), multiple=True, help="May repeat.")
@click.option("--puzzles", type=_FILE, help="A list of puzz.link addresses with their answers.")
@click.option("--peers", type=_FILE, help="A Python that has puzzlekit and multi-puzzle-solver.")
@click.option(
    "--keep", type=Path, default="build/towers", show_default=True, help="Where generated towers stay."
)
def main(
    tower_files: tuple[Path, ...],
    baseline: Path,
    draft_files: tuple[Path, ...],
    edits: int,
    only: tuple[str, ...],
    puzzles: Path | None,
    peers: Path | None,
    keep: Path,
) -> None:
    full = tower_files or [example_files()[name] for name in ("six-floors", "belfry")]
    wanted = only or ("speed", "drafts", "growth")
    if "speed" in wanted:
        towers.report_speed(baseline, full)
    if "growth" in wanted:
        towers.report_growth(keep)
    if "drafts" in wanted:
        drafts.report(full, draft_files, edits)
    if puzzles:  # last, as it solves in this process, and a child's peak memory starts at its parent's
        flat.report(puzzles, peers)


main()
