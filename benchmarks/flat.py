"""Published flat puzzles: the recorded answers, the time to solve and prove, and other solvers' times.

    python -m benchmarks.flat [PUZZLES.jsonl] [--peers PYTHON]

Without a list it times only puzzles that it makes itself.
Each line of the list has an "id", a "url", a "status" and, if unique, its "edges". PYTHON belongs to an
environment of its own, with puzzlekit and multi-puzzle-solver. Times are CPU seconds on one thread, imports
apart. Ours include reading the address and checking each answer.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import geometric_mean

from towerweave.api import check, solve
from towerweave.geometry.places import Place
from towerweave.tower.flat.address import read_address
from towerweave.tower.flat.kind import KIND
from towerweave.tower.flat.model import FlatAnswer

PEERS = ("puzzlekit", "multi-puzzle-solver")
PEER_SECONDS = 30.0
_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


@dataclass(frozen=True)
class Timing:
    seconds: float
    status: str


def report(puzzles: Path | None, peers: Path | None = None, peer_seconds: float = PEER_SECONDS) -> None:
    """Prints every table. Exits if any solver's verdict is wrong."""
    lines = puzzles.read_text(encoding="utf-8").splitlines() if puzzles else []
    records = [json.loads(line) for line in lines if line.strip()]
    for record in records:
        _compare_with_record(record)
    if puzzles:
        print(f"All {len(records)} puzzles of {puzzles.name} give the recorded status and path.\n")

    groups = defaultdict(list)
    for record in sorted(records, key=lambda each: len(read_address(each["url"]).layer.surface.cells)):
        groups[_group(record["url"])].append(record["url"])
    groups["Slitherlink 30 × 40, generated"] = [_generated(30, 40, Random(1))]
    for side in (15, 25):
        far = f"{side:x}" if side < 16 else f"-{side:x}"
        groups[f"Kaisu {side} × {side}, no clues"] = [f"puzz.link/p?kaisu/{side}/{side}/11{far}{far}"]
    print(
        f"{'puzzles':34} count  ours (s)"
        + "".join(f"  {peer + ' (s, ratio)':>32}" for peer in PEERS if peers)
    )
    for name, addresses in sorted(groups.items(), key=lambda group: group[0].startswith("Slitherlink")):
        ours = [_timed(address) for address in addresses]
        row = f"{name:34} {len(ours):5}  {_mean(ours):8.3f}"
        for peer in PEERS if peers and name.startswith("Slitherlink") else ():
            row += f"  {_versus(ours, _peer_timings(peers, peer, addresses, peer_seconds)):>32}"
        print(row, flush=True)
    stopped = " > marks a peer that was stopped before its verdict." if peers else ""
    print(f"\nTimes are geometric means.{stopped}\n")
    _report_growth()


def _compare_with_record(record: Mapping) -> None:
    result = solve(record["url"])
    edges = sorted(tuple(map(tuple, edge)) for edge in record.get("edges", ()))
    if result.status != record["status"] or (edges and sorted(result.solutions[0].links) != edges):
        sys.exit(f"{record['id']}: the result ({result.status}) is not the recorded one")


def _group(address: str) -> str:
    puzzle = read_address(address)
    if puzzle.ends:
        return puzzle.layer.rule.title
    return puzzle.title if len(puzzle.layer.surface.cells) >= 100 else "Slitherlink under 100 cells"


def _seconds(job: Callable[[], object]) -> float:
    """The least of three runs."""
    runs = []
    for _ in range(3):
        start = time.process_time()
        job()
        runs.append(time.process_time() - start)
    return min(runs)


def _timed(address: str) -> Timing:
    start = time.process_time()
    status = solve(address, workers=1).status
    return Timing(time.process_time() - start, status)


def _mean(timings: Sequence[Timing]) -> float:
    return geometric_mean(max(timing.seconds, 1e-6) for timing in timings)


def _peer_timings(python: Path, peer: str, addresses: Sequence[str], seconds: float) -> list[Timing]:
    grids = [list(map("".join, read_address(address).layer.clues)) for address in addresses]
    job = json.dumps({"peer": peer, "seconds": seconds, "grids": grids})
    command = [python, Path(__file__).with_name("flat_peers.py")]
    done = subprocess.run(command, input=job, stdout=subprocess.PIPE, text=True, check=True)
    return [Timing(*result) for result in json.loads(done.stdout)]


def _versus(ours: Sequence[Timing], theirs: Sequence[Timing]) -> str:
    if any(peer.status not in (own.status, "unknown") for own, peer in zip(ours, theirs, strict=True)):
        sys.exit("a peer's verdict differs from ours")
    over = ">" if any(timing.status == "unknown" for timing in theirs) else ""
    return f"{over}{_mean(theirs):.3f}, {over}{_mean(theirs) / _mean(ours):.0f}×"


def _generated(width: int, height: int, random: Random) -> str:
    """A unique Slitherlink: a third of a winding loop's numbers, and more where a rival loop differs."""
    inside = _winding_area(width, height, random)
    numbers = {
        (r, c): sum(((r + down, c + right) in inside) != ((r, c) in inside) for down, right in _AROUND[::2])
        for r, c in product(range(height), range(width))
    }
    given = set(random.sample(sorted(numbers), len(numbers) // 3))
    while True:
        body = "".join(str(number) if cell in given else "g" for cell, number in numbers.items())
        address = f"puzz.link/p?slither/{width}/{height}/{body}"
        result = solve(address)
        if result.status == "unique":
            return address
        sides = read_address(address).layer.surface.sides
        for answer in result.solutions:
            steps = set(answer.links)
            wrong = [cell for cell in numbers if len(steps.intersection(sides[cell])) != numbers[cell]]
            given.update(random.sample(wrong, -(-len(wrong) // 10)))


def _winding_area(width: int, height: int, random: Random) -> set[Place]:
    """Cells come and go wherever that leaves one loop round them, and most often where it gets longer."""
    inside = {(height // 2, width // 2)}
    for _ in range(60 * width * height):
        r, c = random.randrange(height), random.randrange(width)
        differs = [((r + down, c + right) in inside) != ((r, c) in inside) for down, right in _AROUND]
        is_one_loop = sum(differs[index] != differs[index - 1] for index in range(8)) == 2
        if is_one_loop and random.random() < (0, 1, 0.3, 0.05, 0)[sum(differs[::2])]:
            inside ^= {(r, c)}
    return inside


def _report_growth() -> None:
    print("Slitherlink, all cells clued  read (s)  check (s)  draw (s)")
    for side in (10, 32, 100):
        counts = ((r in (0, side - 1)) + (c in (0, side - 1)) for r, c in product(range(side), repeat=2))
        address = f"puzz.link/p?slither/{side}/{side}/{''.join(map(str, counts))}"
        half = [(0, c) for c in range(side)] + [(r, side) for r in range(side)]
        rim = FlatAnswer((*half, *((side - r, side - c) for r, c in half), (0, 0)))
        if not check(address, rim):
            sys.exit("the loop round the rim is refused")
        jobs = (
            partial(read_address, address),
            partial(check, address, rim),
            partial(KIND.picture, read_address(address), rim),
        )
        print(f"{side * side:22,} cells" + "".join(f"{_seconds(job):10.4f}" for job in jobs))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("puzzles", type=Path, nargs="?", help="the list of published puzzles")
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="the Python that has the other solvers")
    parser.add_argument(
        "--peer-seconds", type=float, default=PEER_SECONDS, help="a peer's limit for a puzzle"
    )
    options = parser.parse_args()
    report(options.puzzles, options.peers, options.peer_seconds)


if __name__ == "__main__":
    main()
