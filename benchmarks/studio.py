"""From a stroke to what shows, in Chromium: `python -m benchmarks.studio`. It needs the dev extra.

In the studio, some clues are erased and put back by the keyboard. On the page of `play`, a tower is solved.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Page, sync_playwright

import towerweave
from tests.web.conftest import CHROMIUM_FLAGS
from tests.web.hands import NO_WEBGL, TowerHand, as_printed, click

EDITS = 8
FRAME = 1000 / 60

# Times each handler of input and each frame's callbacks, and notes when the page first has each finding.
WATCH = """
window.busy = [];
const timed = (work) => function (...all) {
  const start = performance.now();
  work.apply(this, all);
  window.spent += performance.now() - start;
};
window.spent = 0;
const request = requestAnimationFrame;
window.requestAnimationFrame = (work) => request(timed(work));
const tick = () => { if (spent > 0.3) busy.push(spent); spent = 0; request(tick); };
tick();
for (const name of ["pointermove", "keydown"]) {
  addEventListener(name, () => { window.began = performance.now(); window.seen = {}; }, true);
  addEventListener(name, () => { spent += performance.now() - began; });
}
const parse = JSON.parse;
JSON.parse = (text) => {
  const value = parse(text);
  for (const key of ["forced", "status"]) {
    if (value?.[key] && window.seen) seen[key] ??= performance.now() - began;
  }
  return value;
};
"""


def studio_times(page: Page, name: str) -> str:
    tower = towerweave.load(name)
    hand, times = TowerHand(page, tower), []
    clues = [
        (f, clue) for f in tower.floors for clue in f.rule.removable(f) if f.clue(clue.cells[0]) == clue.mark
    ]
    page.wait_for_selector(".verdict[data-status=unique]")
    for floor, clue in Random(1).sample(clues, EDITS):
        click(page, "Move")
        hand.drag(hand.at(f"{floor.name}:{floor.place_name(clue.cells[0])}"))
        click(page, "Clue")
        page.locator(".sheet").focus()
        for key in "Delete", clue.mark:
            page.keyboard.press(key)
            page.wait_for_function("() => seen.status", polling=200)
            times.append(page.evaluate("[seen.forced ?? seen.status, seen.status]"))
    forced, verdict = (median(each) / 1000 for each in zip(*times, strict=True))
    start = time.perf_counter()
    towerweave.solve(tower)
    ratio = verdict / (time.perf_counter() - start)
    return f"forced {forced:.2f} s, verdict {verdict:.2f} s ({ratio:.2f} of a fresh solve); {frames(page)}"


def frames(page: Page) -> str:
    busy = page.evaluate("busy")
    return f"script in a frame: median {median(busy) / FRAME:.2f} of it, most {max(busy) / FRAME:.2f}"


def main() -> None:
    command = [sys.executable, "-m", "towerweave"]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)

        def opened(address: str) -> Page:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(300_000)
            page.add_init_script(f"{NO_WEBGL};{WATCH}")
            page.goto(address)
            page.wait_for_selector("[data-state]")
            return page

        file = Path(folder, "play.html")
        subprocess.run([*command, "play", "six-floors", "-o", file], check=True, capture_output=True)
        page, (tower, answer) = opened(file.as_uri()), as_printed("six-floors")
        TowerHand(page, tower).solve(answer)
        print(f"play six-floors: {page.get_by_role('status').text_content()} {frames(page)}")
        page.close()
        for name in "three-floors", "six-floors":
            with subprocess.Popen(
                [*command, "studio", name, "--port=0", "--no-browser"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            ) as studio:
                try:
                    print(f"studio {name}: {studio_times(opened(studio.stdout.readline().strip()), name)}")
                finally:
                    studio.terminate()


if __name__ == "__main__":
    main()
