"""Solving and checking, the same for every kind of puzzle."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from towerweave.core.explanation import Explanation, WrongStartError
from towerweave.core.reports import Diagnosis, Remarks
from towerweave.core.values import Answer, Puzzle, Report, Result, Status, Verdict, vouch
from towerweave.files.errors import InputError
from towerweave.files.tables import Table
from towerweave.kinds import kind_of
from towerweave.loading import (
    AnswerSource,
    Source,
    load,
    load_answers,
    load_attempt,
    load_part,
    partial_table,
)
from towerweave.solver.search import Search, SearchStoppedError


def solve(
    puzzle: Puzzle | Source, *, limit: int = 2, time_limit: float | None = None, workers: int | None = None
) -> Result:
    """Finds up to `limit` solutions, on `workers` threads (default: one a core).

    After `time_limit` seconds it returns what it has, and claims no proof.
    """
    if limit < 1:
        raise InputError("limit must be at least 1")
    return solve_with_remarks(_loaded(puzzle), limit, _search(time_limit, workers))[0]


def check(puzzle: Puzzle | Source, answer: AnswerSource) -> Verdict:
    """Judges an answer: a solution from `solve`, the data of an answer file or saved game, or its path."""
    puzzle = _loaded(puzzle)
    kind = kind_of(puzzle)
    answers, faults = load_attempt(puzzle, answer)
    warnings = list(puzzle.warnings)
    for number, each in enumerate(answers, 1):
        found = list(kind.faults(puzzle, each))
        if not found:
            warnings += kind.answer_warnings(puzzle, each)
        suffix = f" (in solution {number})" if len(answers) > 1 else ""
        faults += (replace(fault, message=fault.message + suffix) for fault in found)
    return Verdict(tuple(faults), tuple(dict.fromkeys(warnings)))


def explain(
    puzzle: Puzzle | Source,
    start: Mapping[str, Any] | Source | None = None,
    *,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Explanation:
    """A way to the one solution by reasoning: from nothing, or from a partial answer's data or file."""
    puzzle = _loaded(puzzle)
    table = None if start is None else partial_table(puzzle, start)
    return find_explanation(puzzle, table, Search(time_limit, workers))


def find_explanation(puzzle: Puzzle, start: Table | None, search: Search) -> Explanation:
    """If it is stopped, the status is "unknown" and the steps so far are kept."""
    result = find_solutions(puzzle, 2, search)
    found, steps = Explanation(result.status, warnings=result.warnings), []
    try:
        if result.status == "unique":
            found = replace(found, answer=result.solutions[0])
            for step in kind_of(puzzle).explain(puzzle, result.solutions[0], start, search):
                steps.append(step)
                search.report(f"step {len(steps)}")
    except WrongStartError as error:
        found = replace(found, mistake=str(error))
    except SearchStoppedError:
        found = replace(found, status="unknown")
    return replace(found, steps=tuple(steps))


def verify(
    puzzle: Puzzle | Source,
    answer: AnswerSource | None = None,
    *,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Report:
    """The setter's report: what is wrong with a draft, or what it could spare. `answer` is the one meant."""
    puzzle, search = _loaded(puzzle), _search(time_limit, workers)
    intended = None if answer is None else load_answers(puzzle, answer)[0]
    return as_report(puzzle, kind_of(puzzle).verify(puzzle, intended, search), search)


def forced(
    puzzle: Puzzle | Source,
    *,
    layer: str | None = None,
    intent: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Report:
    """The facts that hold in every solution of a tower: of one `layer` alone, or given the `intent`."""
    puzzle = puzzle if isinstance(puzzle, Puzzle) else load_part(puzzle, is_whole=layer is None)
    search = _search(time_limit, workers)
    return as_report(puzzle, kind_of(puzzle).forced(puzzle, layer, intent, search), search)


def as_report(puzzle: Puzzle, diagnosis: Diagnosis, search: Search) -> Report:
    warnings = (*puzzle.warnings, *diagnosis.remarks.warnings)
    if search.is_stopped():
        warnings += ("the time limit passed, so the report is not complete",)
    return Report(diagnosis.status, MappingProxyType(dict(diagnosis.remarks.details)), warnings)


def _search(time_limit: float | None, workers: int | None) -> Search:
    if (workers is not None and workers < 1) or (time_limit is not None and not time_limit >= 0):
        raise InputError("workers must be at least 1, and time_limit must not be negative")
    return Search(time_limit, workers)


def solve_with_remarks(puzzle: Puzzle, limit: int, search: Search) -> tuple[Result, Remarks]:
    result = find_solutions(puzzle, limit, search)
    remarks = kind_of(puzzle).remarks(puzzle, result.solutions, search)
    warnings = tuple(dict.fromkeys((*result.warnings, *remarks.warnings)))
    return replace(result, warnings=warnings, details=MappingProxyType(dict(remarks.details))), remarks


def find_solutions(puzzle: Puzzle, limit: int, search: Search) -> Result:
    kind = kind_of(puzzle)
    found: dict[Answer, None] = {}
    complete = stopped = False
    try:
        for answer in kind.solutions(puzzle, search):
            vouch(kind.faults(puzzle, answer))
            if answer in found:
                raise RuntimeError("the solver gave one answer twice")
            found[answer] = None
            if len(found) == limit:
                break
            search.report(f"{len(found)} found; looking for another")
        else:
            complete = True
    except SearchStoppedError:
        stopped = True
    status = _status(len(found), complete, stopped)
    warnings = list(puzzle.warnings)
    if status == "unique":  # of several, any one may be a rival that the setter never meant
        warnings += kind.answer_warnings(puzzle, *found)
    return Result(status, tuple(found), complete, tuple(dict.fromkeys(warnings)))


def confirmed(puzzle: Puzzle, result: Result, limit: int, search: Search) -> Result:
    """The result, once the other engine has come to the same. If it runs out of time, there is no verdict."""
    search.report("proving it again, with the other engine")
    second = result if result.status == "unknown" else find_solutions(puzzle, limit, search.confirming())
    if second.status == "unknown":
        return replace(
            result, status="unknown", complete=False, details={**result.details, "confirmed": False}
        )
    if second.status != result.status or (result.complete and set(second.solutions) != set(result.solutions)):
        raise RuntimeError(f"the two engines disagree: {result.status} and {second.status}")
    return replace(result, details={**result.details, "confirmed": True})


def _status(found: int, complete: bool, stopped: bool) -> Status:
    if found > 1:
        return "multiple"
    if complete:
        return "unique" if found else "none"
    return "unknown" if stopped else "solved"


def _loaded(puzzle: Puzzle | Source) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else load(puzzle)
