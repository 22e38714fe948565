"""The board and its tiles at true size, in millimetres."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from towerweave.core.paper import PAGE_ROOM, BuildStep, PaperOptions, PaperPart, Printable
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Drawing, Frame, Line, Role, Shape
from towerweave.files.language import tr
from towerweave.placement.model import B, Piece
from towerweave.placement.picture import Art, picture

_ROOM = Box(2, 13, *PAGE_ROOM)  # less a part's name
_SMALLEST_CELL, _LARGEST_CELL = 16.0, 36.0  # when the size is left to us
_SMALLEST_TILE = 10.0  # that fingers can pick up
_TILE_FIT = 0.96  # of its place on the board
_CUT_WIDTH = 0.2
_LABEL_SIZE = 2.2
_LABEL_ROOM = 4.0


def printable(art: Art[B], board: B, options: PaperOptions) -> Printable:
    options.refuse_tower_options(board.source)
    drawing = picture(art, board)
    fitting = min(_ROOM.width / drawing.box.width, (_ROOM.height - _LABEL_ROOM) / drawing.box.height)
    cell = options.cell or max(_SMALLEST_CELL, min(_LARGEST_CELL, int(fitting * 2) / 2))
    tiles, name = art.tiles(board), art.tile_name
    width, height = (side * cell for side in art.tile)
    steps = [BuildStep("Cut out the board, and lay it flat.")]
    if tiles:
        text = tr("Cut out the {n} pieces and shuffle. Stiff paper is easier to pick up.", n=len(tiles))
        steps.append(BuildStep(text, art.sample(" ".join(tiles[:3]))))
    too_small = f"{name}s {width:.0f} mm wide are hard to handle; raise --cell"
    room, printed = (f"{width * fit:.1f} × {height * fit:.1f}" for fit in (1, _TILE_FIT))
    return Printable(
        parts=(_mat(drawing.framed(Frame(scale=cell))), *_sheets(art, tiles, cell * _TILE_FIT)),
        rules=(*art.notes(board), *board.word_code.notes),
        steps=tuple(steps),
        materials=(tr("scissors"),),
        warnings=(too_small,) if width < _SMALLEST_TILE else (),
        measures=(
            tr(
                "A cell is {cell} mm wide, and takes a piece of up to {size} mm.", cell=f"{cell:g}", size=room
            ),
            tr("The printed pieces are {size} mm.", size=printed),
        ),
    )


def _mat(drawing: Drawing) -> PaperPart:
    box = replace(drawing.box, bottom=drawing.box.bottom + _LABEL_ROOM)
    label = Frame((box.right - 4 * _LABEL_SIZE, box.bottom - _LABEL_ROOM * 0.75), _LABEL_SIZE)
    return PaperPart("board", Drawing(box, (*drawing.shapes, _cut(box))), label, title=tr("board"))


def _sheets(art: Art[B], tiles: Sequence[Piece], scale: float) -> Iterator[PaperPart]:
    """Tiles in blocks that each fit a page, so that no tile is ever split between two."""
    across = max(1, int(_ROOM.width / (art.tile[0] * scale)))
    most = across * max(1, int((_ROOM.height - _LABEL_ROOM) / (art.tile[1] * scale)))
    for number in range(ceil(len(tiles) / most)):
        name = f"{art.tile_name}s" + (f"-{number + 1}" if len(tiles) > most else "")
        yield _block(name, art, tiles[number * most : (number + 1) * most], across, scale)


def _block(name: str, art: Art[B], tiles: Sequence[Piece], across: int, scale: float) -> PaperPart:
    """Tiles edge to edge, so that one straight cut serves two rows."""
    width, height = (side * scale for side in art.tile)
    shapes, labels, size = list[Shape](), [], min(_LABEL_SIZE, width / 14)
    for index, piece in enumerate(tiles):
        row, column = divmod(index, across)
        box = Box(column * width, row * height, (column + 1) * width, (row + 1) * height)
        shapes += [*Frame(box.middle, scale).put(art.face(piece, palette.INK)), _cut(box)]
        labels.append(Frame((box.middle[0], box.bottom - 1.3 * size), size))
    box = Box(0, -_LABEL_ROOM, min(across, len(tiles)) * width, ceil(len(tiles) / across) * height)
    return PaperPart(name, Drawing(box, tuple(shapes)), piece_labels=tuple(labels))


def _cut(box: Box) -> Line:
    return Line(box.corners, _CUT_WIDTH, palette.INK, Role.CUT, closed=True)
