"""How reading, checking and drawing grow with the input: `python -m benchmarks.scaling`.

Each kind is timed at its usual size and with about ten times the cells. A figure is the growth in CPU time
over the growth in cells, so 1 is in step with the input, and 10 would be quadratic. The puzzles are patterns
and the answers break rules all over, which is the checker's longest work.
"""

from __future__ import annotations

import json
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import towerweave
from benchmarks.processes import TOWERWEAVE, run
from towerweave.files.toml_writer import puzzle_text
from towerweave.kinds import kind_of
from towerweave.loading import load_answers

_FLOOR_MARKS = {
    "kaisu": "o.o",
    "meandering-words": "A...B",
    "elbschiffer": "x.+..",
    "icebarn": "~.>~.",
    "silo": "S..L.",
    "oriental-house": "^..<.",
}


@dataclass(frozen=True)
class Case:
    source: str  # a file's text, or an address
    answer: dict[str, Any]
    cells: int


def _rows(marks: Any, height: int, width: int) -> list[list[str]]:
    supply = cycle(marks)
    return [list(islice(supply, width)) for _ in range(height)]


def _grid(marks: Any, height: int, width: int) -> str:
    return "".join(" ".join(row) + "\n" for row in _rows(marks, height, width))


def tower(floors: int, high: int, around: int) -> Case:
    """The path winds once round every row."""
    tables, path, column = [], ["garden:r1c1"], 0
    for number, (rule, marks) in enumerate(islice(cycle(_FLOOR_MARKS.items()), floors)):
        table: dict[str, Any] = {"name": f"f{number}", "rule": rule, "grid": _grid(marks, high, around)}
        if rule in ("kaisu", "oriental-house"):
            table["regions"] = _grid([f"a{cell // 4}" for cell in range(high * around)], high, around)
        if rule == "meandering-words":
            table["words"] = ["CASTLE"] * (high * around // 24)
        tables.append(table)
        for row in range(high, 0, -1):
            path += [f"f{number}:r{row}c{(column + step) % around + 1}" for step in range(around)]
            column = (column - 1) % around
    path += [*(f"deck:r{row}c{column + 1}" for row in range(high + 1, 1, -1)), "deck:centre"]
    garden = {"rule": "remaze", "entrance": 1, "grid": _grid("..o.x", high, around)}
    deck = {"rule": "slitherlink", "grid": _grid("1.2", high, around)}
    path[:0] = [f"garden:r{row}c1" for row in range(high, 1, -1)]
    assembly = [{"layer": name, "rotation": 0} for name in (*(each["name"] for each in tables), "deck")]
    text = puzzle_text("tower", {"garden": garden, "floor": tables, "deck": deck})
    return Case(text, {"assembly": assembly, "path": path}, (floors + 2) * high * around)


def pinned_tower(floors: int) -> str:
    """It has one solution: each floor's arrows wind once round every row."""
    rows = ["^ " + "< " * 11, "> " * 11 + "^"] * 2
    floor = {"rule": "icebarn", "grid": "\n".join(rows), "visit_all": True, "flipped": False, "rotation": 0}
    tables = [{"name": f"f{number}", **floor, "position": number + 1} for number in range(floors)]
    garden = {"rule": "plain", "entrance": 1, "grid": ". " + "# " * 11}
    deck = {"rule": "slitherlink", "grid": "1 " + "0 " * 10 + "1", "rotation": 0}
    return puzzle_text("tower", {"garden": garden, "floor": tables, "deck": deck})


def weave(size: int) -> Case:
    def strip(side: str, lane: int) -> dict[str, Any]:
        truths = ((lane + cell + (side == "row")) % 2 == 0 for cell in range(size))
        tiles = islice(cycle("+/\\//"), lane, None)
        cells = [{"tile": next(tiles), "truth": each, "year": 1901, "text": "A fact"} for each in truths]
        return {"name": f"{side}{lane}", "cells": cells}

    people = {edge: [f"{edge} {lane}" for lane in range(size)] for edge in ("top", "left")}
    meetings = [{"people": list(pair)} for pair in zip(*people.values(), strict=True)]
    strips = {side: [strip(side, lane) for lane in range(size)] for side in ("row", "column")}
    answer = {f"{side}s": [each["name"] for each in strips[side]] for side in strips}
    return Case(puzzle_text("weave", {**people, "meeting": meetings, **strips}), answer, size * size)


def heartbreaker(ranks: str, decks: int) -> Case:
    cards, height, width = [rank + suit for rank in ranks for suit in "SHDC"], 4 * decks, len(ranks)
    signs = {f"r{row + 1}": "1P" for row in range(height)}
    keys = {"ranks": " ".join(ranks), "decks": decks, "grid": _grid(".", height, width), "signs": signs}
    return Case(puzzle_text("heartbreaker", keys), {"grid": _rows(cards, height, width)}, height * width)


def tarot(size: int) -> Case:
    keys = {"numbers": size - 1, "cards": _rows("BCDHJS", 1, size)[0], "grid": _grid(".", size, size)}
    pieces = [*map(str, range(1, size)), *"BCDHJS"]
    return Case(puzzle_text("tarot", keys), {"grid": _rows(pieces, size, size)}, size * size)


def letters(size: int) -> Case:
    rows = _rows(ascii_uppercase, size, size)
    rules = [{"rule": "no-consecutive"}, {"rule": "apart", "letters": "A E I"}]
    keys = {"letters": " ".join(map(" ".join, rows)), "grid": _grid(".", size, size), "rules": rules}
    return Case(puzzle_text("letters", keys), {"grid": rows}, size * size)


def flat(size: int) -> Case:
    """A Slitherlink, whose loop runs round the edge."""
    sides = range(1, size + 1)
    points = [(1, n) for n in sides] + [(n, size + 1) for n in sides]
    points += [(size + 2 - r, size + 2 - c) for r, c in points]
    path = [f"grid:r{r}c{c}" for r, c in (*points, points[0])]
    return Case(
        f"https://puzz.link/p?slither/{size}/{size}/{'2g' * (size * size // 2)}", {"path": path}, size**2
    )


def seconds(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, timer=time.process_time, repeat=5, number=1))


def costs(case: Case, folder: Path) -> list[float]:
    """Of reading, checking and drawing. Each starts from the file, so that no cache hides any work."""
    source, answer = folder / "puzzle.toml", folder / "answer.json"
    source.write_text(case.source, "utf-8")
    answer.write_text(json.dumps(case.answer), "utf-8")

    def read() -> towerweave.Puzzle:
        return towerweave.load(case.source if "://" in case.source else source)

    def draw() -> object:
        puzzle = read()
        return kind_of(puzzle).picture(puzzle, load_answers(puzzle, answer)[0])

    return [seconds(read), seconds(lambda: towerweave.check(read(), answer)), seconds(draw)]


def main() -> None:
    pairs = {
        "tower, more floors": (tower(6, 4, 12), tower(78, 4, 12)),
        "tower, larger floors": (tower(6, 4, 12), tower(6, 12, 40)),
        "weave": (weave(5), weave(16)),
        "heartbreaker": (heartbreaker("9TJQKA", 1), heartbreaker("3456789TJQKA", 5)),
        "tarot": (tarot(6), tarot(19)),
        "letters": (letters(5), letters(16)),
        "flat": (flat(10), flat(32)),
    }
    print("| kind | cells | reading | and checking | or drawing |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        for title, (usual, large) in pairs.items():
            times = zip(costs(usual, Path(name)), costs(large, Path(name)), strict=True)
            ratios = (f"{after / before / (large.cells / usual.cells):.2f}" for before, after in times)
            print(f"| {title} | {usual.cells} to {large.cells:,} | {' | '.join(ratios)} |", flush=True)
        print("\n| pinned tower | 6 floors (s) | 60 floors (s) | ratio |\n|---|---|---|---|")
        for command, *more in ["play", "-o", Path(name, "play.html"), "--hints"], ["explain"]:
            taken = []
            for floors in 6, 60:
                (file := Path(name, "pinned.toml")).write_text(pinned_tower(floors), "utf-8")
                taken.append(run(*TOWERWEAVE, command, file, *more).seconds)
            print(f"| {command} | {taken[0]:.1f} | {taken[1]:.1f} | {taken[1] / taken[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
