"""The keys that `--json` prints, for each kind of puzzle, command and status."""

import contextlib
import io
import json
import re
from pathlib import Path

from towerweave import cli

FIXTURES = Path(__file__).parents[1] / "fixtures"
_FLAT = "https://puzz.link/p?slither/"
# The edits that give the file which `new` wrote several solutions, and none.
_EDITS = {
    "tower": (("3 0 2\n1 . 2", "3 . .\n. . ."), ("3 0 2", "3 3 3")),
    "weave": (
        ("reversible = false", "reversible = true"),
        ("truth = true, year = 1914", "truth = false, year = 1914"),
    ),
    "heartbreaker": ((".  JC S  .", ".  .  .  ."), ('r4 = "3K"', 'r4 = "4K"')),
    "tarot": ((". H 3 .", ". H . ."), (". 1 . .", ". 1 1 .")),
    "letters": (
        ('  { rule = "apart", letters = "A H I" },', ""),
        ('"D H", cells = "c2"', '"D H", cells = "r1c2"'),
    ),
}
KINDS = [*_EDITS, "flat"]


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        cli.run([*map(str, arguments), "--json"])
    return json.loads(out.getvalue())


def json_keys(kind, folder):
    """For each case, routes such as `solutions[].path[]=str`, and the status."""
    unique, loose, broken = _puzzles(kind, folder)
    outputs = {}
    for command in ("solve", "verify"):
        for name, puzzle in {"unique": unique, "loose": loose, "broken": broken}.items():
            outputs[f"{command} {name}"] = printed(command, puzzle)
        outputs[f"{command} stopped"] = printed(command, unique, "--time-limit", 0)
    outputs["solve first"] = printed("solve", unique, "--limit", 1)
    answer = folder / "answer.json"
    answer.write_text(json.dumps(outputs["solve unique"]["solutions"][0]), "utf-8")
    for name, puzzle in {"right": unique, "wrong": broken}.items():
        outputs[f"check {name}"] = printed("check", puzzle, answer)
        outputs[f"check partial {name}"] = printed("check", puzzle, answer, "--partial")
    for name, puzzle in {"right": loose, "wrong": broken}.items():
        outputs[f"verify with {name} answer"] = printed("verify", puzzle, "--answer", answer)
    keys = {case: set(_routes(data, "")) for case, data in outputs.items()}
    if "hardest" in outputs["verify unique"]:  # any step may be the hardest, and they have different facts
        steps = printed("explain", unique)["steps"]
        keys["verify unique"].update(route for step in steps for route in _routes({"hardest": step}, ""))
    return {case: sorted(routes) for case, routes in keys.items()}


def _puzzles(kind, folder):
    if kind == "flat":
        return [_FLAT + body for body in ("3/2/212212", "3/2/2k", "3/2/212210")]
    text = (FIXTURES / "release-1.0" / f"new-{kind}.toml").read_text("utf-8")
    files = [folder / f"{name}.toml" for name in ("unique", "loose", "broken")]
    for file, (old, new) in zip(files, [("", ""), *_EDITS[kind]], strict=True):
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
    return files


def _routes(data, route):
    if route in ("status", "ok"):
        yield f"{route}={data}"
    elif route:
        yield f"{route}={type(data).__name__}"
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _routes(value, f"{route}.{re.sub(r'r[0-9]+c[0-9]+', '*', key)}".lstrip("."))
    elif isinstance(data, list) and not route.endswith("reversed"):  # that is empty in some solutions
        for value in data:
            yield from _routes(value, f"{route}[]")
