"""What `verify`, `kit` and `host` do with an event."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from towerweave import terminal
from towerweave.commands import answers, common
from towerweave.commands.paper_options import refuse_others
from towerweave.core.reports import Section
from towerweave.core.values import Puzzle, Result, Status
from towerweave.event.file import Event, read_event
from towerweave.event.tasks import prepare, proofs
from towerweave.files.output_sets import write_set
from towerweave.files.prose import counted
from towerweave.loading import IsEventError
from towerweave.paper.page import SHEETS

_WORST_FIRST: tuple[Status, ...] = ("none", "multiple", "unknown", "unique")


def event_in(found: IsEventError) -> Event:
    terminal.warn(found.warnings)
    return read_event(found.table)


def verify(found: IsEventError, as_json: bool, time_limit: float | None, workers: int | None) -> int:
    refuse_others("with an event", ("as_json", "time_limit", "workers"))
    event = event_in(found)
    with common.searching("Checking the event", time_limit, workers) as search:
        results = proofs(event, search, twice=False)
        status = min(
            (each.status for each in results.values()), key=_WORST_FIRST.index, default=_WORST_FIRST[-1]
        )
        tasks = prepare(event, results, SHEETS["a4"], search, with_hints=False) if status == "unique" else []
    rows = [
        {"station": station.name, "puzzle": puzzle.source, "status": results[puzzle].status}
        for station in event.stations
        for puzzle in station.puzzles
    ]
    warnings = [
        *warnings_of(results),
        *(w for t in tasks if t.dealt for w in t.dealt.edition.printable.warnings),
    ]
    warnings += (
        f"{task.station.name} has no answer to call in: it is solved on the page, or accepted by you"
        for task in tasks
        if not task.answers
    )
    if as_json:
        terminal.show_json({"status": status, "puzzles": rows, "warnings": list(dict.fromkeys(warnings))})
    else:
        title = (
            f"{event.title}: {counted(len(event.teams), 'team')}, {counted(len(event.stations), 'station')}"
        )
        terminal.show([Section(title, tuple(": ".join(row.values()) for row in rows))])
        ready = "every puzzle is proven to have one solution"
        common.say_status(status, ready if status == "unique" else "verify each puzzle that is not unique")
    terminal.warn(dict.fromkeys(warnings))
    return common.STATUS_EXITS[status]


def pack(found: IsEventError, output: Path, paper: str, time_limit: float | None, workers: int | None) -> int:
    from towerweave.event.kit import pack_event

    refuse_others("with an event; its file says that", ("output", "paper", "time_limit", "workers"))
    event = event_in(found)
    with common.searching("Packing the kit", time_limit, workers) as search:
        results = proofs(event, search, twice=True)
        if code := refuse_unproven(results):
            return code
        kit = pack_event(event, prepare(event, results, SHEETS[paper], search), SHEETS[paper], search)
    write_set(output, kit.files)
    terminal.say(f"Wrote {output}.", "green", bold=True)
    terminal.show([kit.contents])
    terminal.warn([*warnings_of(results), *kit.warnings])
    return common.Exit.OK


def refuse_unproven(results: Mapping[Puzzle, Result]) -> int:
    codes = [
        answers.refuse_unproven(puzzle, result.status, "verify says why")
        for puzzle, result in results.items()
        if result.status != "unique"
    ]
    return min(codes, default=common.Exit.OK)


def warnings_of(results: Mapping[Puzzle, Result]) -> list[str]:
    return [warning for result in results.values() for warning in result.warnings]
