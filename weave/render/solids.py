"""A weave for a 3D printer: strips thin enough to bend, and a board whose studs keep them in their lanes.

Each part lies as its drawing does, in millimetres with y up, and with its underside on z = 0.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from towerweave.core.solids import SolidOptions, SolidPart, Solids, engraving_warnings
from towerweave.drawing.shapes import Box, Drawing
from towerweave.files.errors import InputError, Problem
from towerweave.files.language import tr
from towerweave.geometry import carving, jigsaw
from towerweave.geometry.engraving import Engraver, Recess, clipped
from towerweave.geometry.strips import GAP, PITCH
from towerweave.weave.model import Weave
from towerweave.weave.render.drawing import board_drawing, crossing_box, strip_box, strip_drawing

_CELLS = (30, 36)  # millimetres: on a smaller cell the facts are far finer than a nozzle
_WEB = 0.4  # of a strip under its engraving: two layers
_STUD_HEIGHT = 2.5  # in strips
_DOVETAIL = 0.3  # in cells
_BED_MARGIN = 5  # on each side, for a skirt
_TEST_STRIP = Box(-GAP, 0, 1 + GAP, 1)
_BOARD = "board"


def weave_solids(puzzle: Weave, options: SolidOptions) -> Solids:
    _refuse_tower_options(puzzle, options)
    maker = _WeaveParts(puzzle, options, options.cell or _cell_size(puzzle, options))
    if not options.cell:
        maker = _legible(maker)
    tiles = maker.tiles()
    names = [f"{_BOARD}-{number}" for number in range(1, len(tiles) + 1)] if len(tiles) > 1 else [_BOARD]
    first = puzzle.laid_out[0]
    sample = maker.area(crossing_box((0, 0)).grown(GAP))
    parts = (
        *(SolidPart(name, partial(maker.board, tile)) for name, tile in zip(names, tiles, strict=True)),
        *(
            SolidPart(strip.label, partial(maker.strip, strip.label, maker.area(strip_box(strip))))
            for strip in puzzle.laid_out
        ),
        SolidPart("test-board", partial(maker.board, sample), is_test=True),
        SolidPart("test-strip", partial(maker.strip, first.label, maker.area(_TEST_STRIP)), is_test=True),
    )
    warnings = tuple(engraving_warnings(maker.engraver, maker.drawings))
    return Solids(parts, maker.cell, tuple(_measures(maker)), tuple(_steps(len(tiles))), warnings)


@dataclass(frozen=True)
class _WeaveParts:
    weave: Weave
    options: SolidOptions
    cell: float

    def __post_init__(self) -> None:
        if self._stud_width < 2 * self.options.nozzle:
            least = math.ceil(2 * (self.options.nozzle + self.options.clearance) / GAP)
            cause = f"there is no room for studs between the strips; give a --cell of {least} or more"
            raise InputError(Problem(cause, self.weave.source))

    @cached_property
    def engraver(self) -> Engraver:
        return Engraver(self.cell, self.options.depth, self.options.nozzle)

    @cached_property
    def drawings(self) -> dict[str, Drawing]:
        strips = {strip.label: strip_drawing(self.weave, strip) for strip in self.weave.strips.values()}
        return {_BOARD: board_drawing(self.weave), **strips}

    @property
    def strip_thickness(self) -> float:
        return _WEB + self.options.depth

    def area(self, box: Box) -> BaseGeometry:
        cell = self.cell
        return shapely.box(box.left * cell, -box.bottom * cell, box.right * cell, -box.top * cell)

    def strip(self, label: str, area: BaseGeometry) -> Manifold:
        cutter = carving.face_cutter(self.engraver.recesses(self.drawings[label]), self.strip_thickness)
        return carving.prism(area, 0, self.strip_thickness) - cutter

    def board(self, area: BaseGeometry) -> Manifold:
        """The piece of the board within this area."""
        top, near = self.options.wall, area.buffer(1, join_style="mitre")
        cutter = carving.face_cutter(clipped(self._board_recesses, near), top)
        height = top + _STUD_HEIGHT * self.strip_thickness
        whole = (
            carving.prism(near, 0, top) - cutter + carving.prism(self._studs.intersection(near), 0, height)
        )
        return whole ^ carving.prism(area, -1, height + 1)

    def tiles(self) -> list[BaseGeometry]:
        """Seams run between the lanes, and dovetails lie hidden under the strips."""
        left, bottom, right, top = self.area(self.drawings[_BOARD].box).bounds
        width, depth = (side - 2 * _BED_MARGIN for side in self.options.bed[:2])
        x = self._side(left, right, width, len(self.weave.columns), self.cell)
        y = self._side(bottom, top, depth, len(self.weave.rows), -self.cell)
        return jigsaw.tiles(x, y, _DOVETAIL * self.cell, self.options.clearance)

    @staticmethod
    def _side(low: float, high: float, room: float, lanes: int, scale: float) -> jigsaw.Side:
        seams = [scale * (lane * PITCH - GAP / 2) for lane in range(1, lanes)]
        return jigsaw.Side(low, high, room, seams, [scale * (lane * PITCH + 0.5) for lane in range(lanes)])

    @cached_property
    def _board_recesses(self) -> list[Recess]:
        return self.engraver.recesses(self.drawings[_BOARD])

    @property
    def _stud_width(self) -> float:
        return GAP * self.cell - 2 * self.options.clearance

    @cached_property
    def _studs(self) -> BaseGeometry:
        """One at each corner of each crossing, where no strip passes."""
        rows, columns = range(len(self.weave.rows) + 1), range(len(self.weave.columns) + 1)
        middles = [(c * PITCH - GAP / 2, GAP / 2 - r * PITCH) for r in rows for c in columns]
        points = shapely.MultiPoint([(x * self.cell, y * self.cell) for x, y in middles])
        return points.buffer(self._stud_width / 2, quad_segs=8)


def _cell_size(weave: Weave, options: SolidOptions) -> int:
    return max(_CELLS[0], min(_CELLS[1], _fitting_cell(weave, options)))


def _fitting_cell(weave: Weave, options: SolidOptions) -> int:
    """The largest at which every strip fits across the bed's corners."""
    longest = max(strip_box(strip).width for strip in weave.strips.values())
    return math.floor((min(options.bed[:2]) - 2 * _BED_MARGIN) * math.sqrt(2) / (longest + 1))


def _legible(maker: _WeaveParts) -> _WeaveParts:
    """Large enough that no stroke is thinner than the nozzle, as far as the bed allows."""
    finest = min(map(maker.engraver.finest_stroke, maker.drawings.values()))
    needed = math.ceil(maker.cell * maker.options.nozzle / finest)
    cell = min(needed, _fitting_cell(maker.weave, maker.options))
    return _WeaveParts(maker.weave, maker.options, cell) if cell > maker.cell else maker


def _refuse_tower_options(weave: Weave, options: SolidOptions) -> None:
    given = {
        "--circumference or --diameter is for towers; --cell sets the size of a weave": options.circumference,
        "--floor-height is for towers; --cell sets the size of a weave": options.floor_height,
        "--plain is for towers; paper strips need nothing under them": options.paper,
    }
    if causes := [cause for cause, value in given.items() if value is not None]:
        raise InputError(*(Problem(cause, weave.source) for cause in causes))


def _measures(maker: _WeaveParts) -> Iterator[str]:
    box, cell = maker.drawings[_BOARD].box, maker.cell
    yield tr(
        "A strip is {cell} mm wide and {thick} mm thick.",
        cell=f"{cell:g}",
        thick=f"{maker.strip_thickness:g}",
    )
    size, gap = f"{box.width * cell:.0f} × {box.height * cell:.0f}", f"{maker.options.clearance:g}"
    yield tr(
        "The board is {size} mm, and its studs leave a strip {gap} mm of clearance on each side.",
        size=size,
        gap=gap,
    )


def _steps(tiles: int) -> Iterator[str]:
    yield tr(
        "Print the two test pieces first. The strip should bend, be easy to read, and lie loosely between "
        "the studs."
    )
    yield tr("Print each other part once, as it lies, in layers of 0.2 mm or less and without supports.")
    if tiles > 1:
        yield tr(
            "Lock the board's {n} tiles together, numbered row by row, and tape them underneath.", n=tiles
        )
    yield tr("Shuffle the strips, and hand them out with the board and the rules.")
