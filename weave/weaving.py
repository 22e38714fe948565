"""Strips under a layout: what lies on top, the stitched graph, the lines, and the pieces in space.

The checker and every picture rest on this. The solver does not.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from towerweave.drawing.shapes import Frame
from towerweave.geometry.places import Place
from towerweave.geometry.stitching import Node, PlacedSurface, Pose, stitch
from towerweave.geometry.strips import Ribbon, WeaveBoard, frame_pose, lane_frame
from towerweave.geometry.surface import BACK, DOWN, LEFT, RIGHT, UP, Heading
from towerweave.weave.model import Fact, Laid, Layout, Strip, Weave

if TYPE_CHECKING:
    import networkx as nx

BOARD = ""  # the name of the board's piece, which no strip can have

_ONWARD: Mapping[str, Mapping[Heading, Heading]] = {
    "+": {UP: UP, RIGHT: RIGHT, DOWN: DOWN, LEFT: LEFT},
    "/": {UP: RIGHT, RIGHT: UP, DOWN: LEFT, LEFT: DOWN},
    "\\": {UP: LEFT, RIGHT: DOWN, DOWN: RIGHT, LEFT: UP},
}


@dataclass(frozen=True)
class Crossing:
    """Where both facts or neither are true, the row is taken to lie on top."""

    row: Laid
    column: Laid

    @property
    def place(self) -> Place:
        return self.row.lane, self.column.lane

    def cell(self, laid: Laid) -> int:
        """Which of its own cells one of the two strips has here."""
        along = self.row.lane if laid.strip.is_column else self.column.lane
        return len(laid.strip.cells) - 1 - along if laid.is_reversed else along

    def fact(self, laid: Laid) -> Fact:
        return laid.strip.cells[self.cell(laid)]

    @property
    def is_covered(self) -> bool:
        """Whether exactly one of the two facts is true."""
        return self.fact(self.row).truth != self.fact(self.column).truth

    @property
    def upper(self) -> Laid:
        return self.column if self.fact(self.column).truth > self.fact(self.row).truth else self.row

    @property
    def lower(self) -> Laid:
        return self.row if self.upper is self.column else self.column

    @property
    def shown(self) -> Fact:
        return self.fact(self.upper)


@dataclass(frozen=True)
class Pass:
    """A line's way over one crossing."""

    place: Place
    sides: tuple[Heading, Heading]  # by which it enters and leaves


@dataclass(frozen=True)
class Thread:
    """The line from one person to another."""

    start: str
    end: str
    passes: tuple[Pass, ...]

    @cached_property
    def places(self) -> frozenset[Place]:
        return frozenset(each.place for each in self.passes)


def onward(tile: str) -> Mapping[Heading, Heading]:
    """How a line leaves a tile, by its heading as it comes in."""
    return _ONWARD[tile]


def board_of(weave: Weave) -> WeaveBoard:
    return WeaveBoard.under(len(weave.rows), len(weave.columns))


def seats(weave: Weave) -> dict[str, Place]:
    """The board's slot for each person."""
    top = {person: (0, c) for c, person in enumerate(weave.top, 1)}
    return top | {person: (r, 0) for r, person in enumerate(weave.left, 1)}


def laid_frame(laid: Laid) -> Frame:
    """Puts a strip's drawing in its place on the board's."""
    return lane_frame(len(laid.strip.cells), laid.lane, laid.strip.is_column, laid.is_reversed)


class Weaving:
    """A weave put together by a layout that names each strip once. The layout may be wrong."""

    def __init__(self, weave: Weave, layout: Layout) -> None:
        self.weave, self.layout, self.board = weave, layout, board_of(weave)
        turned = layout.reversed or frozenset()
        self.rows, self.columns = (
            tuple(Laid(weave.strips[name], lane, name in turned) for lane, name in enumerate(names))
            for names in (layout.rows, layout.columns)
        )
        self.laid = {laid.strip.name: laid for laid in (*self.rows, *self.columns)}
        crossings = (Crossing(row, column) for row in self.rows for column in self.columns)
        self.crossings = {crossing.place: crossing for crossing in crossings}  # in reading order

    @cached_property
    def letters(self) -> str:
        """One for each crossing. A false fact that shows may have none, and gives "?"."""
        return "".join(self.weave.letter(crossing.shown) or "?" for crossing in self.crossings.values())

    @property
    def message(self) -> str:
        return self.letters.strip()

    def place_of(self, fact_id: str) -> Place:
        strip, cell = self.weave.ids[fact_id]
        return self.laid[strip.name].crossing(cell)

    @cached_property
    def pieces(self) -> tuple[PlacedSurface, ...]:
        """The board, then the rows and the columns. A mesh's "point"s are those of the part's drawing."""
        return PlacedSurface(BOARD, self.board, Pose()), *map(self._piece, self.laid.values())

    @cached_property
    def graph(self) -> nx.Graph[Node]:
        """The top cell of each crossing and the board's rim, each joined to its neighbours."""
        covered = [_node(crossing, crossing.lower) for crossing in self.crossings.values()]
        return stitch(self.pieces, self._joins(), covered)

    @cached_property
    def threads(self) -> Mapping[str, Thread]:
        """The line that starts from each person."""
        people = {slot: person for person, slot in seats(self.weave).items()}
        return {person: self._follow(slot, people) for slot, person in people.items()}

    @cached_property
    def loose_strips(self) -> tuple[Strip, ...]:
        """Those outside the largest group that holds together when the weave is lifted."""
        import networkx as nx

        lies_on: nx.DiGraph[str] = nx.DiGraph()
        lies_on.add_edges_from((c.upper.strip.name, c.lower.strip.name) for c in self.crossings.values())
        held = max(nx.strongly_connected_components(lies_on), key=len)
        return tuple(laid.strip for name, laid in self.laid.items() if name not in held or len(held) == 1)

    def _piece(self, laid: Laid) -> PlacedSurface:
        cells = len(laid.strip.cells)
        raised = frozenset(cell for cell in range(cells) if self.crossings[laid.crossing(cell)].upper is laid)
        return PlacedSurface(laid.strip.name, Ribbon((cells,), raised), frame_pose(laid_frame(laid)))

    @cached_property
    def _nodes(self) -> Mapping[Place, Node]:
        """What shows in each slot of the board."""
        tops = {(r + 1, c + 1): _node(each, each.upper) for (r, c), each in self.crossings.items()}
        return tops | {slot: (BOARD, slot) for slot in self.board.places}

    @cached_property
    def _slots(self) -> Mapping[Node, Place]:
        return {node: slot for slot, node in self._nodes.items()}

    def _joins(self) -> Iterator[tuple[Node, Node]]:
        for r, c in self.crossings:
            for beside in (r, c + 1), (r + 1, c), (r + 1, c + 2), (r + 2, c + 1):
                yield self._nodes[r + 1, c + 1], self._nodes[beside]

    def _follow(self, seat: Place, people: Mapping[Place, str]) -> Thread:
        passes = []
        before = seat
        (here,) = self._beside(seat)
        while here not in people:
            if self._nodes[here][0] == BOARD:
                (onward,) = (slot for slot in self._beside(here) if slot != before)
            else:
                place, arriving = (here[0] - 1, here[1] - 1), self.board.heading(before, here)
                leaving = _ONWARD[self.crossings[place].shown.tile][arriving]
                passes.append(Pass(place, (BACK[arriving], leaving)))
                (onward,) = (slot for slot in self._beside(here) if self.board.heading(here, slot) == leaving)
            before, here = here, onward
        return Thread(people[seat], people[here], tuple(passes))

    def _beside(self, slot: Place) -> list[Place]:
        return [self._slots[node] for node in self.graph[self._nodes[slot]]]


def _node(crossing: Crossing, laid: Laid) -> Node:
    return laid.strip.name, (0, crossing.cell(laid))
