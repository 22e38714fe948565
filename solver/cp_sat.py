"""The CP-SAT engine, and the one place that calls OR-Tools. It is slow to import, so import it late."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from towerweave.solver.engine import Clock, OutOfWorkError, SearchStoppedError
from towerweave.solver.model import FALSE, TRUE, Literal, Model, Values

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
_CLAUSES_AT_ONCE = 20_000  # between two looks at the clock


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, wants_more: Callable[[Values], bool]) -> None:
        super().__init__()
        self._wants_more = wants_more
        self.satisfied = False

    def on_solution_callback(self) -> None:
        if not self.satisfied and not self._wants_more(_values(self)):
            self.satisfied = True
            self.stop_search()


class CpSatSolver:
    """It starts each solve afresh."""

    def __init__(self, model: Model) -> None:
        self.model = model.copy()
        self.core: list[Literal] = []
        self.work = 0.0

    def solve(
        self, clock: Clock, assume: Iterable[Literal] = (), work: float | None = None, **parameters: object
    ) -> Values | None:
        self.core = list(assume)  # CP-SAT's own cores cost more than they save
        trial = self.model.copy()
        trial.require(self.core)
        solver = _solver(work, parameters)
        status = self._run(solver, trial, clock)
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return _values(solver)
        clock.checkpoint()
        if status != cp_model.INFEASIBLE:
            raise SearchStoppedError if work is None else OutOfWorkError
        return None

    def prefer(self, literals: Iterable[Literal]) -> None:
        """Hints slow it down more often than not."""

    def enumerate(
        self, clock: Clock, wants_more: Callable[[Values], bool], work: float | None, **parameters: object
    ) -> bool:
        listener = _Listener(wants_more)
        solver = _solver(work, {**parameters, "enumerate_all_solutions": True})
        status = self._run(solver, self.model, clock, listener)
        clock.checkpoint()
        return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not listener.satisfied

    def _run(
        self, solver: cp_model.CpSolver, model: Model, clock: Clock, listener: _Listener | None = None
    ) -> object:
        """Solves on another thread, as Python handles Ctrl-C only while this one is out of compiled code."""
        loaded = _loaded(model, clock)
        with ThreadPoolExecutor(1, "cp-sat") as pool:
            running = pool.submit(solver.solve, loaded, listener)
            try:
                while wait([running], _POLL_SECONDS).not_done and not clock.is_stopped():
                    pass
            finally:
                while not running.done():  # a stop that comes before the search begins is lost
                    solver.stop_search()
                    wait([running], _POLL_SECONDS)
        if running.result() == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refuses the model: {loaded.validate()}")
        self.work += solver.response_proto.deterministic_time
        return running.result()


def _solver(work: float | None, parameters: Mapping[str, object]) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    for name, value in {**_PARAMETERS, **parameters}.items():
        setattr(solver.parameters, name, value)
    if work is not None:
        solver.parameters.max_deterministic_time = work
    return solver


def _loaded(model: Model, clock: Clock) -> cp_model.CpModel:
    """Straight into its proto, which numbers literals as a `Model` does. That is several times as quick."""
    loaded = cp_model.CpModel()
    for variable in range(model.size):
        loaded.proto.variables.add().domain.extend((int(variable == TRUE), 1))
    add, clauses = loaded.proto.constraints.add, dict.fromkeys(model.clauses)
    for literals in model.exclusions:  # with its clause as one constraint, a large loop takes a third less
        (add().at_most_one if clauses.pop(tuple(literals), True) else add().exactly_one).literals.extend(
            literals
        )
    for index, clause in enumerate(clauses):
        if not index % _CLAUSES_AT_ONCE:
            clock.checkpoint()
        add().bool_or.literals.extend(clause)
    for weights, least, most, unless in model.sums:
        constraint, constant = add(), sum(weight for on, weight in weights.items() if on < 0)
        constraint.enforcement_literal.extend([~each for each in unless])
        constraint.linear.vars.extend([max(on, ~on) for on in weights])
        constraint.linear.coeffs.extend([weight if on >= 0 else -weight for on, weight in weights.items()])
        constraint.linear.domain.extend((least - constant, most - constant))
    for graph in model.graphs:
        arcs = {(0, 1): FALSE, (1, 0): FALSE} if graph.has_depot else {}  # it refuses a depot with no arcs
        arcs |= graph.arcs
        added = add().routes if graph.has_depot else add().circuit
        added.tails.extend([tail for tail, _ in arcs])
        added.heads.extend([head for _, head in arcs])
        added.literals.extend(list(arcs.values()))
    return loaded


def _values(source: cp_model.CpSolver | _Listener) -> Values:
    # Read in place: copying every variable out would cost more than finding the solution did.
    response = source.response_proto
    return Values(response.solution, keep_alive=response)
