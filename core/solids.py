"""What a kind of puzzle hands to a 3D printer. Lengths are in millimetres, and z is up from the bed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from manifold3d import Manifold


@dataclass(frozen=True)
class SolidOptions:
    """A size of None leaves the choice to the kind of puzzle."""

    circumference: float | None = None  # of a floor's face: the engraved one, or the paper net
    floor_height: float | None = None
    cell: float | None = None
    wall: float = 1.6
    clearance: float = 0.35  # between two faces that slide
    depth: float = 0.6  # of the engraving
    paper: float | None = None  # its thickness, if the parts are plain and paper goes on them
    nozzle: float = 0.4
    bed: tuple[float, float, float] = (220, 220, 250)


@dataclass(frozen=True)
class SolidPart:
    """A thing to print. It is built on demand, so that only one is in memory at a time."""

    name: str
    build: Callable[[], Manifold]  # lying on z = 0, as it is printed
    copies: int = 1  # for one team
    is_test: bool = False  # tries the printer, and is no part of the puzzle


@dataclass(frozen=True)
class Solids:
    """All that one team gets, and how the setter makes it."""

    parts: tuple[SolidPart, ...]
    cell: float  # what one unit of the workbench's scenery measures
    measures: tuple[str, ...] = ()  # the sizes that were used
    steps: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
