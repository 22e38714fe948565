"""A step's picture: what is known, the letters of its words, what is new, and its cases beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from towerweave.drawing import palette
from towerweave.drawing.clipping import cropped
from towerweave.drawing.lettering import wrap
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
    circle,
    merged,
    stacked,
)
from towerweave.geometry.gridlines import Deck, Gridlines
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import Place
from towerweave.geometry.rings import Rings
from towerweave.tower.explain.telling import Mark, Sketch
from towerweave.tower.model.board import Board, each_bit, opposite
from towerweave.tower.model.facts import ON, RIM_NAMES, TOP, WORD, Fact
from towerweave.tower.model.layer import Layer
from towerweave.tower.render.diagram import facts_diagram
from towerweave.tower.render.drawing import layer_drawing
from towerweave.tower.render.facts import fact_shapes, place_tints

Painter = Callable[[Layer, Iterable[Shape]], Drawing]  # draws a layer, with shapes under its clues

_SKETCH_SCALE, _GAP = 0.72, 0.35
_SMALL_TYPE = 0.29
_OLD_BAND = "#c3c9d2"
_WIDTH = 12  # of a picture in cells, unless a layer is wider


@dataclass(frozen=True)
class Scene:
    """One layer in a step."""

    board: Board
    before: int
    after: int
    marks: Mapping[Mark, str]
    area: Sequence[Place] = ()
    paint: Painter = layer_drawing

    def drawing(self, shows_new: bool, has_columns: bool = False) -> Drawing:
        new = self.after & ~self.before if shows_new else 0
        under = [
            *place_tints(self.board.layer, self.area, palette.LOOKED_AT),
            *self._notes(self.before, new, palette.PATH),
        ]
        drawing = self.paint(self.board.layer, under).plus(self._letters(self.marks))
        if has_columns:
            drawing = drawing.plus(_column_numbers(self.board)).padded(0.4 * _unit(self.board.layer))
        return drawing.framed(Frame(scale=1 / _unit(self.board.layer))).padded(
            0.55 if self.after & sum(self.board.returns) and not self.board.is_flat else 0.2
        )

    def sketch(self, sketch: Sketch) -> Drawing:
        """Cut to what it is about."""
        layer, surface = self.board.layer, self.board.layer.surface
        colour = palette.SUPPOSED
        given = (
            fact_shapes(layer, self._facts(sketch.supposed), palette.BLUE, palette.BLUE)
            if sketch.reason
            else ()
        )
        whole = self.paint(layer, self._notes(sketch.known, sketch.bits & ~sketch.known, colour)).plus(given)
        rings = (
            Line(
                circle(_point(layer, mark), 0.44 * _unit(layer)),
                0.07 * _unit(layer),
                colour,
                Role.ANSWER,
                closed=True,
            )
            for mark in sketch.failure
        )
        whole = whole.plus(rings).plus(self._letters(self.marks) if sketch.failure else ())
        places = [place for bit in each_bit(sketch.bits) for place in self._places(bit)]
        places += sketch.area if sketch.failure else ()
        places += (side.place for side in self.board.steps if sketch.supposed & side.cross)
        points = [*map(surface.spot, places), *(_point(layer, mark) for mark in sketch.failure)] or list(
            surface.box.corners
        )
        start = 0
        if isinstance(surface, Cylinder):  # cut open in the widest gap
            columns = sorted({int(x) for x, _ in points})
            gaps = zip(columns[-1:] + columns, columns, strict=False)
            start = (
                max(gaps, key=lambda pair: (pair[1] - pair[0] - 1) % surface.width)[1] - 1
            ) % surface.width
            points = [
                ((x - start) % surface.width, y) for x, _ in points for y in (0.5, surface.height - 0.5)
            ]
        box, limit = Box.around(points).grown(1.05 * _unit(layer)), surface.box.grown(0.25 * _unit(layer))
        box = Box(
            max(box.left, limit.left),
            max(box.top, limit.top),
            min(box.right, limit.right),
            min(box.bottom, limit.bottom),
        )
        shown: list[Shape] = []
        for shift in (start, start - surface.width) if isinstance(surface, Cylinder) else (0,):
            left, right = max(box.left, 0 if start else box.left) + shift, box.right + shift
            if right > 0 or not shift:
                shown += Frame((-shift, 0)).put(cropped(whole.shapes, replace(box, left=left, right=right)))
        cut = Drawing(box, shown).framed(Frame(scale=_SKETCH_SCALE / _unit(layer)))
        width = max(cut.box.width, 3.6 if sketch.reason else 0)
        lines = [sketch.caption, *wrap(sketch.reason, _SMALL_TYPE, width)]
        texts = (
            Text(line, (0, 0.36 * row), _SMALL_TYPE, palette.INK if row else colour, Role.MARK, bold=not row)
            for row, line in enumerate(lines)
        )
        return stacked(
            [cut, Drawing(Box(-width / 2, -0.25, width / 2, 0.36 * len(lines) - 0.2), tuple(texts))], 0.05
        )

    def diagram(self) -> list[str]:
        """The new lines are heavy."""
        old, new = self._facts(self.before), self._facts(self.after & ~self.before)
        letters = {
            (mark.place, mark.is_cell): letter
            for mark, letter in self.marks.items()
            if mark.layer == self.board.layer.name
        }
        return facts_diagram(self.board.layer, new, old, letters)

    def _facts(self, bits: int) -> list[Fact]:
        return [
            fact
            for bit in each_bit(bits)
            if (fact := self.board.facts.get(bit)) and fact.says not in (ON, WORD)
        ]

    def _places(self, bit: int) -> Sequence[Place]:
        if pencil := self.board.pencils.get(bit):
            return pencil.places
        fact = self.board.facts.get(bit)
        return (
            [place for place in fact.places if place not in RIM_NAMES]
            if fact and (fact.value or fact.says == ON)
            else []
        )

    def _notes(self, old: int, new: int, colour: Colour) -> Iterator[Shape]:
        layer, wash = self.board.layer, palette.NEW_WASH if colour == palette.PATH else palette.SUPPOSED_WASH
        old_facts, new_facts = self._facts(old), self._facts(new)
        yield from self._returns(old | new)
        yield from self._bands(old, old | new, _OLD_BAND)
        yield from self._bands(new, old | new, wash)
        yield from fact_shapes(layer, old_facts, palette.KNOWN, palette.KNOWN, new_facts)
        yield from fact_shapes(
            layer, new_facts, colour, colour if colour != palette.PATH else None, old_facts
        )
        yield from self._cell_notes(old, old | new, palette.KNOWN)
        yield from self._cell_notes(new, old | new, colour)

    def _returns(self, bits: int) -> Iterator[Shape]:
        """A dashed line beyond the rim, where a neighbour's line leads from one crossing back to another."""
        board, surface = self.board, self.board.layer.surface
        pairs = [ends for bit, ends in board.returns.items() if bits & bit and not board.is_flat]
        for number, (one, other) in enumerate(pairs):
            assert one.rim
            rows, around = len(surface.row_lengths), board.layer.around
            rim, beyond = (0, -1) if one.rim == TOP else (rows, 1)
            half = 0 if isinstance(surface, Deck) else 0.5
            start, end = sorted(
                (column + half) / around
                for column, side in board.gates[one.rim].items()
                if side in (one, other)
            )
            if isinstance(surface, Rings) and end - start > 0.5:
                start, end = end - 1, start
            down = rim + beyond * (0.3 + 0.12 * (number % 3))
            way = (
                surface.point(rim, start),
                *surface.curve((down, start), (down, end)),
                surface.point(rim, end),
            )
            yield Line(way, 0.05 * _unit(board.layer), palette.KNOWN, Role.ANSWER, dashed=True)

    def _bands(self, bits: int, known: int, colour: Colour) -> Iterator[Shape]:
        pencils = (self.board.pencils.get(bit) for bit in each_bit(bits))
        for places in (
            each.places for each in pencils if each and each.places[1:] and not each.until & known
        ):
            for a, b in pairwise(places):
                yield from (
                    Line(way, 0.42, colour, Role.ANSWER) for way in self.board.layer.surface.route(a, b)
                )

    def _cell_notes(self, bits: int, known: int, colour: Colour) -> Iterator[Shape]:
        """Pencilled letters; and where the cells that the path misses matter, shades and dots."""
        board, layer = self.board, self.board.layer
        for place in (place for place in board.sides if place not in layer.clued):
            frame = layer.surface.clue_frame(place) if not isinstance(layer.surface, Gridlines) else None
            is_bare = not known & board.scope(place) & board.lines
            if frame and layer.rule.reads_unused and bits & opposite(board.used[place]):
                yield from frame.put([Polygon(Box(0, 0, 0, 0).grown(0.3).corners, colour, Role.ANSWER)])
            elif frame and bits & board.used[place] & ~board.start and is_bare:
                yield from frame.put([Polygon(circle((0, 0), 0.09), colour, Role.ANSWER)])
        for pencil in filter(None, map(board.pencils.get, each_bit(bits))):
            if pencil.text and layer.clued.get(pencil.places[0]) != pencil.text:
                yield from layer.surface.clue_frame(pencil.places[0]).put(
                    [Text(pencil.text, (-0.26, 0.28), 0.42, colour, Role.MARK, bold=True)]
                )

    def _letters(self, marks: Mapping[Mark, str]) -> Iterator[Shape]:
        layer, unit = self.board.layer, _unit(self.board.layer)
        for mark, letter in marks.items():
            if mark.layer == layer.name:
                x, y = _point(layer, mark)
                away = 0 if isinstance(layer.surface, Gridlines) and not mark.is_cell else 0.3 * unit
                badge: list[Shape] = [
                    Polygon(circle((0, 0), 0.215), palette.BLUE, Role.MARK),
                    Text(letter, (0, 0), 0.33, palette.WHITE, Role.MARK, bold=True),
                ]
                yield from Frame((x + away, y - away), unit).put(badge)


def step_picture(
    scenes: Sequence[Scene], sketches: Sequence[Sketch], chart: Drawing | None, shows_new: bool
) -> Drawing:
    by_name = {scene.board.layer.name: scene for scene in scenes}
    wholes = [_captioned(scene, shows_new, chart is not None) for scene in scenes if scene.marks or not chart]
    small = [by_name[sketch.layer].sketch(sketch) for sketch in sketches]
    width = max([_WIDTH, *(each.box.width for each in wholes)])
    return stacked([*filter(None, [chart]), *_rows(wholes, width), *_rows(small, width)], _GAP)


def _captioned(scene: Scene, shows_new: bool, is_one_of_several: bool) -> Drawing:
    drawing = scene.drawing(shows_new, is_one_of_several)
    if not is_one_of_several:
        return drawing
    title = Text(scene.board.layer.title, (0, 0), 0.42, palette.INK, Role.MARK)
    return stacked([Drawing(Box(-1, -0.25, 1, 0.15), (title,)), drawing])


def _rows(drawings: Sequence[Drawing], width: float) -> Iterator[Drawing]:
    row: list[Drawing] = []
    for drawing in drawings:
        if row and row[-1].box.right + _GAP + drawing.box.width > width + _GAP:
            yield merged(row)
            row = []
        row.append(drawing.moved_to(row[-1].box.right + _GAP if row else 0, 0))
    if row:
        yield merged(row)


def _unit(layer: Layer) -> float:
    """The size of a cell's clue. The deck's are smaller than the floors'."""
    return layer.surface.clue_frame(layer.surface.cells[-1]).scale if isinstance(layer.surface, Deck) else 1


def _point(layer: Layer, mark: Mark) -> Point:
    return layer.surface.clue_frame(mark.place).at if mark.is_cell else layer.surface.spot(mark.place)


def _column_numbers(board: Board) -> Iterator[Shape]:
    """As the table of rims has them."""
    surface, unit = board.layer.surface, _unit(board.layer)
    for column in range(board.layer.around):
        if isinstance(surface, Deck):
            at = surface.point(surface.rim_row + 0.5, (column + 0.22) / board.layer.around)
        else:
            at = surface.point(
                -0.3 if isinstance(surface, Rings) else -0.22, (column + 0.78) / board.layer.around
            )
        yield Text(str(column + 1), at, 0.3 * unit, palette.KNOWN, Role.MARK)
