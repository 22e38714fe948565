"""Times another Slitherlink solver. benchmarks.flat runs this file with the Python that has the peers.

It reads {"peer", "seconds", "grids"} as JSON, and writes [CPU seconds, status] for each grid. Each peer
builds its own model; CP-SAT then solves it on one thread, forbids that loop, and solves again.
"""

import json
import sys
import time

import numpy as np
from ortools.sat.python import cp_model
from puzzle_solver.puzzles.slitherlink.slitherlink import Board
from puzzlekit.solvers.slitherlink import SlitherlinkSolver


def puzzlekit(rows):
    solver = SlitherlinkSolver(len(rows), len(rows[0]), [list(row.replace(".", "-")) for row in rows])
    solver._add_constr()
    return solver.model, list(solver.arc_vars.values())


def multi_puzzle_solver(rows):
    board = Board(np.array([list(row.replace(".", " ")) for row in rows]))
    return board.model, list(board.model_vars.values())


def status(model, edges, deadline):
    for verdict in ("none", "unique"):
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = max(0.0, deadline - time.monotonic())
        outcome = solver.solve(model)
        if outcome in (cp_model.INFEASIBLE, cp_model.UNKNOWN):
            return verdict if outcome == cp_model.INFEASIBLE else "unknown"
        model.add_bool_or([~edge if solver.value(edge) else edge for edge in edges])
    return "multiple"


def main():
    job = json.load(sys.stdin)
    build = {"puzzlekit": puzzlekit, "multi-puzzle-solver": multi_puzzle_solver}[job["peer"]]
    results = []
    for rows in job["grids"]:
        start, deadline = time.process_time(), time.monotonic() + job["seconds"]
        found = status(*build(rows), deadline)
        results.append((time.process_time() - start, found))
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
