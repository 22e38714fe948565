"""What a setter waits for: verdicts on drafts and after edits, `forced` and `verify`.

Each is a whole process with the default workers. It may take up to a minute.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import median

import towerweave
from benchmarks.processes import TOWERWEAVE, Run, run
from tests.tower.towers import removable, without
from towerweave.tower.files.write import tower_text
from towerweave.tower.model.layer import Clue
from towerweave.tower.model.tower import Tower

_TIME_LIMIT = 60


def report(paths: Sequence[Path], drafts: Sequence[Path], edits: int) -> None:
    """`drafts` are more files to get a verdict on, besides those that it makes of each tower."""
    print(f"| work | runs | median s | worst s | peak MB |\n{'|---' * 5}|")

    def row(work: str, seconds: Sequence[float], megabytes: float) -> None:
        times = f"{median(seconds):.2f} | {max(seconds):.2f}"
        print(f"| {work} | {len(seconds)} | {times} | {megabytes:.0f} |", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        file, towers = Path(folder, "draft.toml"), [towerweave.load(path) for path in paths]

        def timed(tower: Tower, command: str, *flags: object) -> Run:
            file.write_text(tower_text(tower), "utf-8")
            limits = "--json", "--time-limit", _TIME_LIMIT
            return run(*TOWERWEAVE, command, file, *flags, *limits, codes=(0, 1, 3))

        def rows(work: str, runs: Sequence[Run], is_done: str) -> None:
            short = sum(json.loads(each.output).get(is_done) in (None, False, [], "unknown") for each in runs)
            if short:
                work += f" ({short} unfinished)"
            row(work, [each.seconds for each in runs], max(each.megabytes for each in runs))

        loose = [*(draft for tower in towers for draft in _drafts(tower)), *map(towerweave.load, drafts)]
        rows("A verdict on a draft", [timed(draft, "solve") for draft in loose], "status")
        thinned = [_less(tower, 10) for tower in towers]
        layers = [timed(draft, "forced", "--layer", name) for draft in thinned for name in draft.layers]
        rows("`forced` on one layer", layers, "complete")
        rows("`forced` on a full draft", [timed(draft, "forced") for draft in thinned], "complete")
        wrong = [draft for tower in towers for draft in _with_a_wrong_clue(tower, timed)]
        rows("`verify` names one wrong clue", [timed(draft, "verify") for draft in wrong], "suspects")
        file.write_text(tower_text(_less(towers[0], 30)), "utf-8")
        stopped = [run(*TOWERWEAVE, "forced", file, "--time-limit", limit, codes=(3,)) for limit in (2, 3, 5)]
        late = [each.seconds - limit for each, limit in zip(stopped, (2, 3, 5), strict=True)]
        row("Past a time limit, with starting and reporting", late, max(each.megabytes for each in stopped))
        seconds, memory = _watched(towers[0], file, edits)
        row("A verdict after one edit, under `--watch`", seconds, max(memory))
    marks = ", ".join(f"{memory[len(memory) * fifth // 5 - 1]:.0f}" for fifth in range(1, 6))
    print(f"\nAfter each fifth of the {edits} edits, the watcher held {marks} MB.\n")


def _less(tower: Tower, percent: int) -> Tower:
    clues = removable(tower)
    return without(tower, Random(1).sample(clues, len(clues) * percent // 100))


def _drafts(tower: Tower) -> Iterator[Tower]:
    yield from (_less(tower, percent) for percent in (5, 10, 20, 30, 100))
    for name in ("deck", "icebarn", "silo", "meandering-words"):
        yield without(tower, (clue for clue in removable(tower) if clue.layer == name))


def _with_a_wrong_clue(tower: Tower, timed: Callable[..., Run]) -> Iterator[Tower]:
    """One for each layer in which changing a mark leaves no solution."""
    for layer in tower.layers.values():
        marks = sorted(set(layer.clued.values()))
        for clue in (
            layer.rule.removable(layer)[:3] if len(marks) > 1 and not layer.rule.crossings(layer) else ()
        ):
            other = marks[marks.index(clue.mark) - 1]
            draft = tower.with_layers(layer.with_clues({clue.cells[0]: other}))
            if json.loads(timed(draft, "solve", "--limit", 1).output)["status"] == "none":
                yield draft
                break


def _watched(tower: Tower, file: Path, edits: int) -> tuple[list[float], list[float]]:
    """Each edit takes a clue away or puts one back, with at most five away at a time."""
    random, clues, gone = Random(1), removable(tower), list[Clue]()
    seconds, memory = [], []
    file.write_text(tower_text(tower), "utf-8")
    command = [sys.executable, *TOWERWEAVE, "solve", file, "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watcher:
        try:
            watcher.stdout.readline()
            for _ in range(edits):
                if len(gone) > random.randrange(5):
                    gone.pop(random.randrange(len(gone)))
                else:
                    gone.append(random.choice([clue for clue in clues if clue not in gone]))
                file.with_suffix(".new").write_text(tower_text(without(tower, gone)), "utf-8")
                start = time.perf_counter()
                file.with_suffix(".new").replace(file)
                if json.loads(watcher.stdout.readline())["status"] not in ("unique", "multiple"):
                    sys.exit("a draft with clues taken away has lost its solution")
                seconds.append(time.perf_counter() - start)
                pages = int(Path(f"/proc/{watcher.pid}/statm").read_text().split()[1])
                memory.append(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)
        finally:
            watcher.terminate()
    return seconds, memory
