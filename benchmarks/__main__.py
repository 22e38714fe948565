"""The solver's figures in one run: `python -m benchmarks BASELINE.py PUZZLES.jsonl [TOWER.toml ...]`.

BASELINE.py is another solver's script, which takes a tower and prints "unique". PUZZLES.jsonl lists
puzz.link addresses with their answers. The towers default to the bundled full-size ones.
"""

from __future__ import annotations

from pathlib import Path

import click

from benchmarks import flat, towers
from towerweave.loading import example_files

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("baseline", type=_FILE)
@click.argument("puzzles", type=_FILE)
@click.argument("tower_files", type=_FILE, nargs=-1)
@click.option("--peers", type=_FILE, help="A Python that has puzzlekit and multi-puzzle-solver.")
@click.option(
    "--keep", type=Path, default="build/towers", show_default=True, help="Where generated towers stay."
)
def main(
    baseline: Path, puzzles: Path, tower_files: tuple[Path, ...], peers: Path | None, keep: Path
) -> None:
    full = tower_files or [example_files()[name] for name in ("six-floors", "grand-tower")]
    towers.report_speed(baseline, full)
    towers.report_growth(keep)
    towers.report_edits(full[0])  # after the others, as a child's peak memory starts at its parent's
    flat.report(puzzles, peers)


main()
