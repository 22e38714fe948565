"""The gate between the solver and users."""

from __future__ import annotations

from collections.abc import Iterable

from towerweave.core.values import Fault


def vouch(faults: Iterable[Fault]) -> None:
    """Takes the checker's faults for an answer from the solver. Any fault is a bug, and no verdict."""
    for fault in faults:
        raise RuntimeError(f"the solver's answer is refused: {fault}")
