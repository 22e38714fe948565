"""A flat puzzle's drawing: its layer's, with the ends of the path."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from towerweave.core.values import Fault
from towerweave.drawing import palette
from towerweave.drawing.shapes import Box, Colour, Drawing, Frame, Polygon, Role, Shape, Text, circle
from towerweave.geometry.surface import BACK, LEFT, OFFSETS, UP, Heading
from towerweave.tower.flat.checker import trail_of
from towerweave.tower.flat.model import End, FlatAnswer, FlatPuzzle
from towerweave.tower.model import glyphs
from towerweave.tower.render.drawing import PATH_WIDTH, fault_shapes, layer_drawing, trail_shapes

_MARGIN = 0.25
_DOOR_REACH = 1.9  # from the middle of its cell to beyond its label
_NUMBER_GAP = 0.45


def flat_picture(puzzle: FlatPuzzle, answer: FlatAnswer | None, faults: Sequence[Fault]) -> Drawing:
    path = path_shapes(puzzle, answer) if answer else []
    return numbered_drawing(puzzle, [*path, *fault_shapes(puzzle.layer, faults)])


def puzzle_drawing(puzzle: FlatPuzzle, under: Iterable[Shape] = ()) -> Drawing:
    """The puzzle as players get it, with any shapes `under` its clues."""
    layer, surface = puzzle.layer, puzzle.layer.surface
    shapes = list(layer_drawing(layer, under, mark=False).shapes)
    reached = list(surface.box.grown(_MARGIN).corners)
    for cell in puzzle.hidden:
        shapes += surface.clue_frame(cell).put(glyphs.letter("?"))
    for end, is_start in zip(puzzle.ends or (), (True, False), strict=False):
        frame = surface.clue_frame(end.cell)
        if end.side:
            shapes += frame.put(_door(end.side, is_start))
            reached.append(frame.mapper()(_toward(end.side, _DOOR_REACH)))
        else:
            shapes += frame.put(_badge("S" if is_start else "G"))
    return Drawing(Box.around(reached), tuple(shapes))


def numbered_drawing(puzzle: FlatPuzzle, under: Iterable[Shape] = ()) -> Drawing:
    """With the numbers of its rows and columns, for finding the places that a report names."""
    drawing = puzzle_drawing(puzzle, under).plus(_numbers(puzzle))
    box = Box.around([*drawing.box.corners, (-2 * _NUMBER_GAP, -2 * _NUMBER_GAP)])
    return Drawing(box, drawing.shapes).padded(_MARGIN)


def path_shapes(
    puzzle: FlatPuzzle, answer: FlatAnswer, colour: Colour = palette.PATH, width: float = PATH_WIDTH
) -> list[Shape]:
    return trail_shapes(puzzle.layer, trail_of(puzzle, answer.path), colour, width)


def _toward(side: Heading, distance: float) -> tuple[float, float]:
    down, right = OFFSETS[side]
    return right * distance, down * distance


def _door(side: Heading, is_in: bool) -> list[Shape]:
    arrow = Frame(_toward(side, 0.8)).put(glyphs.arrow(BACK[side] if is_in else side, -0.22, 0.25))
    distance = 1.35 if OFFSETS[side][0] else 1.5
    return [*arrow, Text("IN" if is_in else "OUT", _toward(side, distance), 0.32, palette.INK, bold=True)]


def _badge(letter: str) -> list[Shape]:
    """Small enough to stand inside a circle, on a disc that clears the path."""
    return [
        Polygon(circle((0, 0), 0.22), palette.PAPER, Role.GROUND),
        Text(letter, (0, 0), 0.4, palette.BLUE, bold=True),
    ]


def _numbers(puzzle: FlatPuzzle) -> Iterator[Text]:
    """A loop's places are points, so there they stand by the gridlines."""
    surface = puzzle.layer.surface
    for row, column in surface.places:
        x, y = surface.spot((row, column))
        if row == 0 and End((row, column), UP) not in (puzzle.ends or ()):
            yield Text(str(column + 1), (x, -_NUMBER_GAP), 0.3, palette.GRID, Role.MARK)
        if column == 0 and End((row, column), LEFT) not in (puzzle.ends or ()):
            yield Text(str(row + 1), (-_NUMBER_GAP, y), 0.3, palette.GRID, Role.MARK)
