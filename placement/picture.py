"""The one drawing of a board, for screen and paper. A cell is 1 wide, and as high as its tile needs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Generic

from towerweave.core.paper import RuleNote
from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.lettering import LEADING, wrap
from towerweave.drawing.shapes import (
    Box,
    Colour,
    Drawing,
    Frame,
    Line,
    Point,
    Polygon,
    Role,
    Shape,
    Text,
    arc,
    side_by_side,
    stacked,
)
from towerweave.geometry.places import Place, parse_place
from towerweave.placement.model import B, BoardClue, Filling, Given, Mark, Marks, Piece

_CORNER = 0.07  # the radius of a tile's corners
_LABEL_MARGIN = 0.4
_CAPTION_SIZE = 0.17
_NARROWEST_CAPTION = 3.0
_EMS_A_LINE = 27  # at least
SUPPORT_TINT: Colour = "#e2f1fb"
HIGHLIGHT_TINT: Colour = "#faf3a0"


class Art(ABC, Generic[B]):
    """How one genre looks, and what its players are told."""

    tile: ClassVar[tuple[float, float]] = (0.88, 0.88)  # the rest of a cell stays in sight under a laid tile
    tile_name: ClassVar[str] = "tile"

    @abstractmethod
    def face(self, mark: Mark, ink: Colour) -> list[Shape]:
        """A mark, about the origin. `ink` tells given from laid, where the mark has no colour of its own."""

    @abstractmethod
    def caption(self, board: B) -> list[str]:
        """The paragraphs under the grid: what a player needs of this puzzle besides the genre's rules."""

    @abstractmethod
    def notes(self, board: B) -> list[RuleNote]: ...

    def tiles(self, board: B) -> list[Piece]:
        """What a team cuts out. It must not give the answer away."""
        return list(board.to_place.elements())

    def backdrop(self, board: B) -> Drawing:
        """What lies under and round the tiles."""
        return Drawing(self.grid_box(board), ())

    def pencilled(self, board: B, pieces: Collection[Piece]) -> list[str]:
        """The lines of a cell's pencil notes."""
        return [" ".join(board.label(piece) for piece in board.pieces if piece in pieces)]

    def tint(self, mark: Mark) -> Colour | None:
        """A colour that sets some tiles apart on the board."""
        return None

    def ring(self, board: B, clue: BoardClue) -> tuple[Point, ...] | None:
        """A line that points a clue out; None for one that is not drawn on the grid."""
        return self.outline(self.middle(clue.place), -0.04) if isinstance(clue, Given) else None

    @property
    def row_height(self) -> float:
        return self.tile[1] + 1 - self.tile[0]

    def grid_box(self, board: B) -> Box:
        return Box(0, 0, board.width, board.height * self.row_height)

    def middle(self, place: Place) -> Point:
        return place[1] + 0.5, (place[0] + 0.5) * self.row_height

    def outline(self, middle: Point = (0, 0), margin: float = 0) -> tuple[Point, ...]:
        """The edge of a tile, or a line so far outside it."""
        x, y = (side / 2 - _CORNER for side in self.tile)
        corners = ((x, y), (-x, y), (-x, -y), (x, -y))
        return tuple(
            point
            for turn, (right, down) in enumerate(corners)
            for point in arc(
                (middle[0] + right, middle[1] + down), _CORNER + margin, 90 * turn, 90 * turn + 90
            )
        )

    def blank(self, fill: Colour) -> list[Shape]:
        edge = self.outline()
        return [Polygon(edge, fill, Role.GROUND), Line(edge, 0.014, palette.GRID, Role.GRID, closed=True)]

    def sample(self, *rows: str) -> Drawing:
        """Rows of tiles such as "AH KH ." for the rules sheet."""
        box = Box(0, 0, 1, self.row_height)

        def tile(mark: Mark) -> Drawing:
            shapes = (
                []
                if mark == "."
                else [*self.blank(self.tint(mark) or palette.WHITE), *self.face(mark, palette.INK)]
            )
            return Drawing(box, tuple(Frame(box.middle).put(shapes)))

        return stacked(side_by_side(map(tile, row.split())) for row in rows)


def picture(
    art: Art[B],
    board: B,
    answer: Filling | None = None,
    faults: Sequence[Fault] = (),
    highlights: Collection[Place] = (),
    support: Collection[Place] = (),
) -> Drawing:
    """The board with its caption. `support` is tinted more faintly than `highlights`."""
    tints = dict.fromkeys(support, SUPPORT_TINT) | dict.fromkeys(highlights, HIGHLIGHT_TINT)
    laid = answer.marks if answer else {}
    backdrop = art.backdrop(board)
    box = replace(backdrop.box, left=-_LABEL_MARGIN, top=-_LABEL_MARGIN)
    shapes = [*backdrop.shapes, *_labels(art, board)]
    for place in board.cells:
        shapes += Frame(art.middle(place)).put(_cell(art, board, laid, place, tints.get(place)))
    shapes += _fault_rings(art, faults)
    return _captioned(Drawing(box, tuple(shapes)), art.caption(board)).padded(0.1)


def _cell(art: Art[B], board: B, laid: Marks, place: Place, tint: Colour | None) -> list[Shape]:
    clue = board.marks.get(place)
    mark = laid.get(place, clue)
    if mark is None:
        return art.blank(tint or palette.WHITE)
    if mark == clue:
        return [*art.blank(tint or art.tint(mark) or palette.STONE), *art.face(mark, palette.INK)]
    face = (replace(shape, role=Role.ANSWER) for shape in art.face(mark, palette.BLUE))
    return [*art.blank(tint or art.tint(mark) or palette.WHITE), *face]


def _labels(art: Art[B], board: B) -> Iterator[Text]:
    for r in range(board.height):
        yield Text(f"r{r + 1}", (-0.08, art.middle((r, 0))[1]), 0.15, palette.GRID, Role.MARK, anchor="end")
    for c in range(board.width):
        yield Text(f"c{c + 1}", (c + 0.5, -0.17), 0.15, palette.GRID, Role.MARK)


def _fault_rings(art: Art[B], faults: Iterable[Fault]) -> Iterator[Line]:
    for place in dict.fromkeys(parse_place(fault.place) for fault in faults):
        if place:
            yield Line(art.outline(art.middle(place)), 0.07, palette.FAULT, Role.ANSWER, closed=True)


def _captioned(drawing: Drawing, paragraphs: Iterable[str]) -> Drawing:
    box = drawing.box
    width = max(box.right, _NARROWEST_CAPTION)
    size = min(_CAPTION_SIZE, width / _EMS_A_LINE)
    top, texts = box.bottom + 0.1, []
    for paragraph in paragraphs:
        top += 0.4 * size
        for line in wrap(paragraph, size, width - 0.1):
            texts.append(Text(line, (0.06, top + size / 2), size, palette.INK, anchor="start"))
            top += size * LEADING
    return Drawing(replace(box, right=width, bottom=top), (*drawing.shapes, *texts))
