"""The CP-SAT engine, and the one place that calls OR-Tools.

It uses the compiled module directly: `cp_model` would import pandas, which takes longer than most solves.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from ortools.sat.python import cp_model_helper as cp

from towerweave.solver.model import FALSE, Literal, Model, Values
from towerweave.solver.search import OutOfWorkError, Search, SearchStoppedError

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


class _Listener(cp.SolutionCallback):
    def __init__(self, wants_more: Callable[[Values], bool]) -> None:
        super().__init__()
        self._wants_more = wants_more
        self.satisfied = False

    def OnSolutionCallback(self) -> None:  # noqa: N802
        if not self.satisfied and not self._wants_more(_values(self.Response())):  # type: ignore[no-untyped-call]
            self.satisfied = True
            self.StopSearch()


class CpSatSolver:
    """It starts each solve afresh."""

    def __init__(self, model: Model) -> None:
        self.model = model.copy()
        self.core: list[Literal] = []
        self.work = 0.0

    def solve(
        self, search: Search, assume: Iterable[Literal] = (), work: float | None = None, **parameters: object
    ) -> Values | None:
        self.core = list(assume)  # CP-SAT's own cores cost more than they save
        trial = self.model.copy()
        trial.require(self.core)
        response = self._run(trial, search, work, parameters)
        if response.status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.FEASIBLE):
            return _values(response)
        search.checkpoint()
        if response.status != cp.CpSolverStatus.INFEASIBLE:
            raise SearchStoppedError if work is None else OutOfWorkError
        return None

    def prefer(self, literals: Iterable[Literal]) -> None:
        """Hints slow it down more often than not."""

    def enumerate(
        self, search: Search, wants_more: Callable[[Values], bool], work: float | None, **parameters: object
    ) -> bool:
        listener = _Listener(wants_more)
        status = self._run(self.model, search, work, parameters, listener).status
        search.checkpoint()
        return status in (cp.CpSolverStatus.OPTIMAL, cp.CpSolverStatus.INFEASIBLE) and not listener.satisfied

    def _run(
        self,
        model: Model,
        search: Search,
        work: float | None,
        parameters: Mapping[str, object],
        listener: _Listener | None = None,
    ) -> cp.CpSolverResponse:
        settings = cp.SatParameters()
        for name, value in {**_PARAMETERS, **parameters}.items():
            setattr(settings, name, value)
        if work is not None:
            settings.max_deterministic_time = work
        settings.enumerate_all_solutions = listener is not None
        solver = cp.SolveWrapper()
        solver.set_parameters(settings)
        if listener:
            solver.add_solution_callback(listener)
        response = _solve_interruptibly(solver, _parsed(model, search), search.is_stopped)
        if response.status == cp.CpSolverStatus.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refuses the model: {response.solution_info}")
        self.work += response.deterministic_time
        return response


def _parsed(model: Model, search: Search) -> cp.CpModelProto:
    """The compiled module takes a model as text. In pieces, as a large one takes seconds."""
    proto, entries = cp.CpModelProto(), _entries(model)
    while piece := "".join(islice(entries, _PARSED_AT_ONCE)):
        search.checkpoint()
        if not proto.merge_text_format(piece):
            raise RuntimeError("CP-SAT cannot parse the model")
    return proto


def _entries(model: Model) -> Iterator[str]:
    yield "variables{domain:[1,1]}" + "variables{domain:[0,1]}" * (model.size - 1)
    clauses = dict.fromkeys(model.clauses)
    for literals in model.exclusions:  # with its clause as one constraint, a large loop takes a third less
        kind = "at_most_one" if clauses.pop(tuple(literals), True) else "exactly_one"
        yield f"constraints{{{kind}{{literals:{list(literals)}}}}}"
    for clause in clauses:
        yield f"constraints{{bool_or{{literals:{list(clause)}}}}}"
    for weights, least, most, unless in model.sums:
        constant = sum(weight for literal, weight in weights.items() if literal < 0)
        yield (
            f"constraints{{enforcement_literal:{[~each for each in unless]} linear{{"
            f"vars:{[max(literal, ~literal) for literal in weights]} "
            f"coeffs:{[weight if literal >= 0 else -weight for literal, weight in weights.items()]} "
            f"domain:[{least - constant},{most - constant}]}}}}"
        )
    for graph in model.graphs:
        arcs = {(0, 1): FALSE, (1, 0): FALSE} if graph.has_depot else {}  # it refuses a depot with no arcs
        arcs |= graph.arcs
        yield (
            f"constraints{{{'routes' if graph.has_depot else 'circuit'}{{tails:{[tail for tail, _ in arcs]} "
            f"heads:{[head for _, head in arcs]} literals:{list(arcs.values())}}}}}"
        )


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
