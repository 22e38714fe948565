"""Prove, view and print puzzles that are put together by hand before they are solved.

    >>> import towerweave
    >>> towerweave.solve(towerweave.load("time-weave")).status
    'unique'

The names in `__all__`, the module `rules` and the commands are public. The other modules are not.
"""

from importlib import import_module

__version__ = "1.2.0"

__all__ = [
    "Answer",
    "Explanation",
    "Fault",
    "InputError",
    "Puzzle",
    "Report",
    "Result",
    "Step",
    "Verdict",
    "__version__",
    "check",
    "explain",
    "forced",
    "load",
    "scene",
    "solve",
    "verify",
]

TYPE_CHECKING = False  # `typing` takes long to import, and Ctrl-C is not yet caught
if TYPE_CHECKING:
    from towerweave.api import check, explain, forced, solve, verify
    from towerweave.core.explanation import Explanation, Step
    from towerweave.core.values import Answer, Fault, Puzzle, Report, Result, Verdict
    from towerweave.files.errors import InputError
    from towerweave.loading import load
    from towerweave.viewer.api import scene
else:
    # Imported on first use, so that the command line is ready for Ctrl-C before anything slow loads.
    _HOMES = {
        "check": "api",
        "solve": "api",
        "explain": "api",
        "Explanation": "core.explanation",
        "Step": "core.explanation",
        "forced": "api",
        "verify": "api",
        "load": "loading",
        "scene": "viewer.api",
        "InputError": "files.errors",
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'core.values')}"), name)

    def __dir__():
        return __all__
