"""The one place that calls OR-Tools.

It uses the compiled module directly: `cp_model` would import pandas, which takes longer than most solves.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ortools.sat.python import cp_model_helper as cp

from towerweave.solver.model import Model, Values

# Presolve has given false INFEASIBLE verdicts (google/or-tools#5274), which here would be a false "unique".
# One worker keeps runs repeatable, and on these models beats the portfolio and the LP.
_PARAMETERS: Mapping[str, object] = {
    "cp_model_presolve": False,
    "num_workers": 1,
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "catch_sigint_signal": False,
}
_POLL_SECONDS = 0.05
_PARSED_AT_ONCE = 20_000


@dataclass(frozen=True)
class Outcome:
    values: Values | None
    finished: bool  # with no values, this is the proof that there are none
    work: float  # CP-SAT's deterministic time: the same on every machine


class _Listener(cp.SolutionCallback):
    def __init__(self, wants_more: Callable[[Values], bool]) -> None:
        super().__init__()
        self._wants_more = wants_more
        self.satisfied = False

    def OnSolutionCallback(self) -> None:  # noqa: N802
        if not self.satisfied and not self._wants_more(_values(self.Response())):  # type: ignore[no-untyped-call]
            self.satisfied = True
            self.StopSearch()


def run(
    model: Model,
    parameters: Mapping[str, object],
    should_stop: Callable[[], bool],
    wants_more: Callable[[Values], bool] | None = None,
) -> Outcome:
    """Solves once or, with `wants_more`, passes it every solution until it returns False."""
    if (proto := _parsed(model, should_stop)) is None:
        return Outcome(None, False, 0)
    settings = cp.SatParameters()
    for name, value in {**_PARAMETERS, **parameters}.items():
        setattr(settings, name, value)
    settings.enumerate_all_solutions = wants_more is not None
    solver = cp.SolveWrapper()
    solver.set_parameters(settings)
    listener = _Listener(wants_more) if wants_more else None
    if listener:
        solver.add_solution_callback(listener)

    response = _solve_interruptibly(solver, proto, should_stop)
    if response.status == cp.CpSolverStatus.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refuses the model: {response.solution_info}")
    found = response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE)
    finished = response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.INFEASIBLE)
    return Outcome(
        _values(response) if found else None,
        finished and not (listener and listener.satisfied) and not should_stop(),
        response.deterministic_time,
    )


def _parsed(model: Model, should_stop: Callable[[], bool]) -> cp.CpModelProto | None:
    """In pieces, as a large model takes seconds. None if the search is stopped meanwhile."""
    proto, entries = cp.CpModelProto(), model.variables + model.constraints
    for start in range(0, len(entries), _PARSED_AT_ONCE):
        if start and should_stop():
            return None
        if not proto.merge_text_format("".join(entries[start : start + _PARSED_AT_ONCE])):
            raise RuntimeError("CP-SAT cannot parse the model")
    return proto


def _values(response: cp.CpSolverResponse) -> Values:
    # Read in place: copying every variable out would cost more than finding the solution did.
    return Values(response.solution, keep_alive=response)


def _solve_interruptibly(
    solver: cp.SolveWrapper, proto: cp.CpModelProto, should_stop: Callable[[], bool]
) -> cp.CpSolverResponse:
    """Solves on another thread, as Python handles Ctrl-C only while this one is out of compiled code."""
    results: list[cp.CpSolverResponse | BaseException] = []
    done = threading.Event()

    def solve() -> None:
        try:
            results.append(solver.solve(proto))  # type: ignore[no-untyped-call]
        except BaseException as error:
            results.append(error)
        finally:
            done.set()

    thread = threading.Thread(target=solve, name="cp-sat")
    try:
        thread.start()
        while not done.wait(_POLL_SECONDS) and not should_stop():
            pass
    finally:
        while thread.is_alive() and not done.is_set():
            solver.stop_search()
            done.wait(_POLL_SECONDS)
    if isinstance(results[0], BaseException):
        raise results[0]
    return results[0]
