"""What a kind of puzzle hands to a 3D printer. Lengths are in millimetres, and z is up from the bed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from towerweave.drawing.lettering import missing_glyphs
from towerweave.drawing.shapes import Drawing, Text
from towerweave.files.errors import quoted
from towerweave.files.prose import listed

if TYPE_CHECKING:
    from manifold3d import Manifold

    from towerweave.geometry.engraving import Engraver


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


def engraving_warnings(engraver: Engraver, drawings: Mapping[str, Drawing]) -> Iterator[str]:
    """Of what will not come out well on these parts."""
    strokes = {name: engraver.finest_stroke(drawing) for name, drawing in drawings.items()}
    if fine := [name for name, stroke in strokes.items() if stroke < engraver.nozzle]:
        finest = min(strokes.values())
        yield (
            f"strokes on {listed(fine, most=4)} are as thin as {finest:.2f} mm, thinner than the nozzle; "
            f"they are widened, and may run together. Make it {engraver.nozzle / finest - 1:.0%} larger, "
            "or use a finer nozzle"
        )
    texts = (shape.text for each in drawings.values() for shape in each.shapes if isinstance(shape, Text))
    if missing := missing_glyphs("".join(texts)):
        yield f"no font here has {listed(map(quoted, missing))}, so empty boxes are engraved instead"
