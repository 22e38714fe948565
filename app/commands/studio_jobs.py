"""Runs one command on a draft, and hands back what it wrote. The studio starts this as a process."""

from __future__ import annotations

import base64
import io
import json
import os
import re
import sys
import threading
import zipfile
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from towerweave import terminal
from towerweave.commands.generate_tower import HEADING
from towerweave.commands.root import dispatch
from towerweave.core.paper import PaperOptions
from towerweave.files.errors import InputError
from towerweave.kinds import kind_of
from towerweave.loading import parse_puzzle
from towerweave.studio.drafts import with_clues_placed, with_intent_of
from towerweave.studio.processes import orders
from towerweave.tower.rules.plugins import load_file

_DRAFT = "draft.toml"
_SIZES = ("diameter", "floor-height", "cell")
_TOLD = ("language", "answer-word", "hold-back")
_PAPER = ("paper", "flat", *_SIZES, *_TOLD)
_LISTS = ("facts", "people")  # the page sends their text
_PREVIEW_PAGES = 6


class _Job(NamedTuple):
    command: str
    output: str
    options: tuple[str, ...] = ()  # all that the page may set


_JOBS = {
    "preview": _Job(
        f"print {_DRAFT} --time-limit 0", "page.svg", tuple(each for each in _PAPER if each != "answer-word")
    ),
    "pdf": _Job(f"print {_DRAFT}", "parts.pdf", _PAPER),
    "solids": _Job(f"export {_DRAFT}", "solids", (*_SIZES, "format")),
    "play": _Job(f"play {_DRAFT}", "play.html", ("check", "hints", *_TOLD)),
    "kit": _Job(f"kit {_DRAFT}", "kit", (*_PAPER, "teams", "force")),
    "scramble": _Job(f"scramble {_DRAFT}", "new.toml"),
    "finish": _Job(f"generate tower --from {_DRAFT}", "finished.toml", ("difficulty", "language")),
    "redo": _Job(f"generate tower --from {_DRAFT}", "finished.toml", ("redo", "language")),
    "tower": _Job("generate tower", "new.toml", ("around", "high", "floors", "difficulty", "language")),
    "weave": _Job(
        "generate weave", "new.toml", ("message", "title", "code", "language", "columns", "top-up", *_LISTS)
    ),
}


def result_of(name: str, text: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """In the current folder."""
    job, said, complaints = _JOBS[name], io.StringIO(), io.StringIO()
    Path(_DRAFT).write_text(text, "utf-8", "replace")
    given = {key: options[key] for key in job.options if options.get(key)}
    if not str(given.get("language", "en")).isalpha():  # or the page could name a file
        return {"error": "a language is a code such as de"}
    for key in given.keys() & _LISTS:
        Path(key).write_text(given[key], "utf-8", "replace")
        given[key] = key
    values = (
        (key, each)
        for key, value in given.items()
        for each in (value if isinstance(value, list) else [value])
    )
    flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in values]
    with redirect_stdout(said), redirect_stderr(complaints):
        code = dispatch([*job.command.split(), "-o", job.output, *flags])
    output, notes = Path(job.output), complaints.getvalue().replace(f"{_DRAFT}: ", "").splitlines()
    if code:
        return {"error": "\n".join(notes) or said.getvalue()}
    if name == "preview":
        pages = sorted(Path().glob("*.svg"), key=lambda page: int(page.stem.partition("-")[2] or 1))
        return {"pages": [page.read_text("utf-8") for page in pages[:_PREVIEW_PAGES]], "count": len(pages)}
    if output.suffix == ".toml":
        made = output.read_text("utf-8")
        if name == "finish":  # its heading would name a draft that is gone
            made = with_intent_of(text, HEADING.sub("", made))
        if name == "redo":
            made = HEADING.sub("", made)
        if name == "weave":
            notes += re.findall("(?m)^# (.*)", made)[1:]
        return {"text": made, "notes": notes}
    data = _zipped(output) if output.is_dir() else output.read_bytes()
    return {"file": base64.b64encode(data).decode(), "suffix": output.suffix or ".zip", "notes": notes}


def _zipped(folder: Path) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path)
    return buffer.getvalue()


def _main() -> None:
    lines = orders()
    for path in sys.argv[1:]:
        load_file(Path(path))
    order, out = next(lines), sys.stdout

    def send(**message: Any) -> None:
        print(json.dumps(message), file=out, flush=True)

    def end_with_the_server() -> None:
        next(lines, None)
        os._exit(1)

    threading.Thread(target=end_with_the_server, daemon=True).start()
    os.chdir(order["folder"])
    terminal.progress_listeners.append(lambda stage: send(progress=stage))
    try:
        if order["job"] == "place":
            text, note = with_clues_placed(order["text"], lambda stage: send(progress=stage))
            send(text=text, notes=[note])
        else:
            if order["job"] == "preview":
                puzzle = parse_puzzle(order["text"], "")
                notes = (
                    kind_of(puzzle).printable(kind_of(puzzle).for_guests(puzzle).puzzle, PaperOptions()).rules
                )
                send(rules=[[note.key, note.title] for note in notes])
            send(**result_of(order["job"], order["text"], order["options"]))
    except InputError as error:
        send(error=str(error))
    except Exception as error:
        send(error=f"a bug in towerweave: {repr(error)[:300]}")


if __name__ == "__main__":
    _main()
