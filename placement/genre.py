"""What one genre adds to the shared base."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from towerweave.core.values import Fault
from towerweave.files.tables import Table
from towerweave.placement.constraints import Variables
from towerweave.placement.explain.notes import Check
from towerweave.placement.model import B, Marks
from towerweave.placement.picture import Art


@dataclass(frozen=True)
class Genre(Generic[B]):
    read: Callable[[Table], B | None]
    # Takes the pieces laid so far, and names only what no further piece could mend.
    faults: Callable[[B, Marks], Iterable[Fault]]
    constrain: Callable[[B, Variables], None]
    art: Art[B]
    checks: Callable[[B], Iterable[Check]]  # its techniques, in each spot where they may apply
    counts_arrangements: bool = False  # whether `verify` counts what remains after each condition
