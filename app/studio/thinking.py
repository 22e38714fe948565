"""Answers each draft that the server sends, and drops it for the next. It runs as a process."""

from __future__ import annotations

import json
import os
import queue
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from towerweave.drawing.notation import drawing_json
from towerweave.files.errors import InputError
from towerweave.kinds import kind_of
from towerweave.loading import parse_puzzle
from towerweave.solver.search import Search, SearchStoppedError
from towerweave.studio.processes import orders
from towerweave.studio.tower_findings import tower_findings
from towerweave.tower.model.tower import Tower
from towerweave.tower.rules.plugins import load_file

_MOST_SECONDS = 600  # on one draft, so that a forgotten tab does not run for ever


def findings(text: str, layer: str | None, search: Search) -> Iterator[dict[str, Any]]:
    """As assets/web/types.d.ts lists them, the quickest first."""
    puzzle = parse_puzzle(text, "")
    if isinstance(puzzle, Tower):
        yield from tower_findings(puzzle, layer, search)
        return
    report = kind_of(puzzle).verify(puzzle, None, search)
    search.checkpoint()
    yield {
        "status": report.status,
        "sections": [
            {"title": each.title, "lines": each.lines}
            for each in report.remarks.sections
            if not each.is_diagram
        ],
        "warnings": report.remarks.warnings,
        "picture": drawing_json(report.picture),
    }


def _main() -> None:
    lines = orders()
    for path in sys.argv[1:]:
        load_file(Path(path))
    questions: queue.SimpleQueue[tuple[Any, Search]] = queue.SimpleQueue()
    memory: dict[object, Any] = {}

    def listen() -> None:
        search = Search()
        for line in lines:
            search.cancel()
            questions.put((line, search := Search(_MOST_SECONDS, memory=memory)))
        os._exit(0)

    def send(**finding: Any) -> None:
        print(question["number"], json.dumps(finding), flush=True)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        question, search = questions.get()
        try:
            search.checkpoint()
            for finding in findings(question["text"], question["layer"], search):
                send(**finding)
            send(done=True)
        except SearchStoppedError:
            send(done=True, error="The search was stopped before it had all the answers.")
        except InputError as error:
            send(done=True, error=str(error))
        except Exception as error:
            memory.clear()
            send(done=True, error=f"A bug in towerweave: {repr(error)[:300]}")


if __name__ == "__main__":
    _main()
