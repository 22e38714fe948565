"""The CP-SAT engine, and the one place that calls OR-Tools. It is slow to import, so import it late."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from towerweave.solver.engine import Clock, OutOfWorkError, SearchStoppedError
from towerweave.solver.model import FALSE, Literal, Model, Values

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
    loaded = cp_model.CpModel()
    variables = [loaded.new_constant(1), *(loaded.new_bool_var("") for _ in range(1, model.size))]
    # The negations stand in reverse at the end, so that a negative literal indexes its own.
    literal = [*variables, *(~each for each in reversed(variables))].__getitem__
    clauses = dict.fromkeys(model.clauses)
    for literals in model.exclusions:  # with its clause as one constraint, a large loop takes a third less
        add = loaded.add_at_most_one if clauses.pop(tuple(literals), True) else loaded.add_exactly_one
        add(list(map(literal, literals)))
    for index, clause in enumerate(clauses):
        if not index % _CLAUSES_AT_ONCE:
            clock.checkpoint()
        loaded.add_bool_or(list(map(literal, clause)))
    for weights, least, most, unless in model.sums:
        total = cp_model.LinearExpr.weighted_sum(list(map(literal, weights)), list(weights.values()))
        loaded.add_linear_constraint(total, least, most).only_enforce_if([literal(~each) for each in unless])
    for graph in model.graphs:
        arcs = {(0, 1): FALSE, (1, 0): FALSE} if graph.has_depot else {}  # it refuses a depot with no arcs
        add_graph = loaded.add_multiple_circuit if graph.has_depot else loaded.add_circuit
        add_graph([(tail, head, literal(on)) for (tail, head), on in (arcs | dict(graph.arcs)).items()])
    return loaded


def _values(source: cp_model.CpSolver | _Listener) -> Values:
    # Read in place: copying every variable out would cost more than finding the solution did.
    response = source.response_proto
    return Values(response.solution, keep_alive=response)
