"""The plain way to prove a tower: one CP-SAT model of the whole, on one thread."""

import sys

from towerweave.api import find_solutions
from towerweave.loading import load
from towerweave.solver.search import Search

if __name__ == "__main__":
    print(find_solutions(load(sys.argv[1]), 2, Search(workers=1).confirming()).status)
