"""Writes what a release promises, to be kept for good. Run it with that release installed:

    python -m tests.promises.record tests/fixtures/release-X.Y

The folder must hold the puzzles that the release's `new`, `generate` and `scramble` wrote.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.promises.json_keys import KINDS, json_keys, printed
from tests.promises.surface import promises, shown_words, user_pages

folder = Path(sys.argv[1])
(folder / "surface.txt").write_text("".join(f"{line}\n" for line in promises()), "utf-8")
(folder / "shown.txt").write_text("\n".join(shown_words(user_pages(Path()))) + "\n", "utf-8")
with tempfile.TemporaryDirectory() as scratch:
    keys = {kind: json_keys(kind, Path(scratch)) for kind in KINDS}
(folder / "keys.txt").write_text(
    "".join(f"{kind} {case}: {' '.join(keys[kind][case])}\n" for kind in keys for case in keys[kind]), "utf-8"
)
for puzzle in folder.glob("*.toml"):
    puzzle.with_suffix(".json").write_text(json.dumps(printed("solve", puzzle)) + "\n", "utf-8")
