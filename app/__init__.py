"""Prove, view and print puzzles that are put together by hand before they are solved.

    >>> import towerweave
    >>> towerweave.solve(towerweave.load("time-weave")).status
    'unique'

The names in `__all__` and the commands are public. The modules below this one are not.
"""

from towerweave.api import check, solve
from towerweave.files.errors import InputError
from towerweave.interface.values import Answer, Fault, Puzzle, Result, Verdict
from towerweave.loading import load
from towerweave.viewer.api import scene

__version__ = "1.0.0"

__all__ = [
    "Answer",
    "Fault",
    "InputError",
    "Puzzle",
    "Result",
    "Verdict",
    "__version__",
    "check",
    "load",
    "scene",
    "solve",
]
