"""The garden and the deck cut open and laid straight, as wide as a floor, so that their columns line up."""

from __future__ import annotations

from dataclasses import dataclass

from towerweave.drawing.shapes import Box, Frame, Point
from towerweave.geometry.gridlines import CENTRE, Deck
from towerweave.geometry.places import Place
from towerweave.geometry.rings import Garden, Rings
from towerweave.geometry.surface import Polyline, Surface


@dataclass(frozen=True)
class StraightRings(Rings):
    """A line over the seam runs on past the edge of the box, as the drawing repeats on either side."""

    @property
    def box(self) -> Box:
        return Box(0, 0, self.row_lengths[-1 if isinstance(self, Deck) else 0], len(self.row_lengths))

    def point(self, down: float, along: float) -> Point:
        return along * self.box.width, down

    def curve(self, start: tuple[float, float], end: tuple[float, float]) -> Polyline:
        return self.point(*start), self.point(*end)

    def clue_frame(self, cell: Place) -> Frame:
        breadth = self.box.width / self.row_lengths[cell[0]]
        return Frame(self.point(*self.slot_middle(cell)), min(1, 1.15 * breadth))


@dataclass(frozen=True)
class StraightGarden(StraightRings, Garden):
    pass


@dataclass(frozen=True)
class StraightDeck(StraightRings, Deck):
    """Its centre is drawn out into the whole top edge."""

    def _piece(self, a: Place, b: Place) -> Polyline:
        start, end = super()._piece(a, b)
        return (end[0], 0) if a == CENTRE else start, (start[0], 0) if b == CENTRE else end


def unrolled(surface: Surface) -> Surface:
    if not isinstance(surface, Rings):
        return surface
    return (StraightDeck if isinstance(surface, Deck) else StraightGarden)(
        surface.row_lengths, surface.labels
    )
