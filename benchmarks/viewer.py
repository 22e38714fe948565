"""How long the window takes over a move, apart from the renderer's own frame: python -m benchmarks.viewer"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice

import towerweave
from towerweave.viewer import keys
from towerweave.viewer.window import Window
from towerweave.viewer.workshop import Workshop

BUDGET_MS = 100
REPEATS = 24


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def press(window: Window, key: str) -> None:
    keys.press(window.shop, key)
    window.refresh()


def report(name: str, times: Sequence[float], frame: float) -> None:
    median = statistics.median(times)
    shares = f"{max(times) / BUDGET_MS:6.2f} x {BUDGET_MS} ms  {median / frame:6.2f} x a frame"
    print(f"  {name:<28}{median:7.1f} ms median {max(times):7.1f} ms worst {shares}")


def measure(example: str, trials: dict[str, Sequence[str]]) -> None:
    puzzle = towerweave.load(example)
    shop = Workshop(puzzle, towerweave.solve(puzzle, limit=1).solutions)
    window = Window(shop, off_screen=True)
    window.plotter.show(auto_close=False)
    for key in ("h", "z", "Tab", "Tab"):  # both with and without the answer, so that all is drawn
        press(window, key)
    frame = statistics.median(milliseconds(window.plotter.render) for _ in range(5))
    textures = len(window.stage.textures)
    print(f"{example}: a frame takes {frame:.0f} ms; {textures} drawings are textures")
    for name, strokes in trials.items():
        times = [milliseconds(partial(press, window, key)) for key in islice(cycle(strokes), REPEATS)]
        report(name, times, frame)
    print(f"  drawn again during the moves: {len(window.stage.textures) - textures}")
    window.plotter.close()


def main() -> None:
    measure(
        "six-floors",
        {
            "walk the path": ["comma"],
            "pull apart, with the path": ["o"],
            "move, and undo to the path": ["Right", "z"],
            "turn": ["Right"],
            "flip": ["x"],
            "restack": ["Up", "Up", "Down", "Down"],
        },
    )
    measure("time-weave", {"swap two rows": ["Down", "Down", "Down", "Up", "Up", "Up"]})


if __name__ == "__main__":
    main()
