"""Draws places.png and tiny.png for towers.md: `python docs/images/places.py`."""

from pathlib import Path

import towerweave
from towerweave.drawing import palette
from towerweave.drawing.raster import png_bytes
from towerweave.drawing.shapes import Drawing, Frame, Line, Polygon, Text, circle, side_by_side
from towerweave.geometry.gridlines import Deck
from towerweave.geometry.grids import Cylinder
from towerweave.geometry.places import place_name
from towerweave.geometry.rings import Garden
from towerweave.tower.model.layer import Layer
from towerweave.tower.render.drawing import layer_drawing
from towerweave.tower.render.picture import tower_picture
from towerweave.tower.rules.plain import Plain

HERE = Path(__file__).parent
DECK_SCALE = 3.6


def titled(drawing, title):
    return drawing.padded(0.7).plus(
        [Text(title, (drawing.box.middle[0], drawing.box.top - 0.45), 0.36, palette.INK)]
    )


def cells(surface, title):
    layer = Layer(title, Plain(), surface, tuple(tuple("." * length) for length in surface.row_lengths))
    names = (Text(place_name(cell), surface.spot(cell), 0.27, palette.INK) for cell in surface.cells)
    return titled(layer_drawing(layer).plus(names), title)


def points(deck):
    grow = Frame(scale=DECK_SCALE).mapper()
    shapes = [Polygon(circle((0, 0), deck.box.right * DECK_SCALE), palette.STONE)]
    shapes += (Line(tuple(map(grow, *deck.route(*ends))), 0.03, palette.GRID) for ends in deck.links)
    shapes += (
        Text(place_name(cell), grow(deck.point(*deck.slot_middle(cell))), 0.27, palette.INK)
        for cell in deck.cells
    )
    for point in deck.places:
        at, name = grow(deck.spot(point)), place_name(point) if point[0] else "centre"
        shapes += Polygon(circle(at, 0.36), palette.BLUE), Text(name, at, 0.18, palette.WHITE, bold=True)
    box = deck.box.grown(deck.box.right * (DECK_SCALE - 1) + 0.2)
    return titled(Drawing(box, tuple(shapes)), "a deck from above; its points are blue")


surfaces = [cells(Garden((6, 12)), "a garden from above"), cells(Cylinder.of(2, 6), "a floor from outside")]
(HERE / "places.png").write_bytes(png_bytes(side_by_side([*surfaces, points(Deck((3, 6)))]), 1600))
tiny = towerweave.load("tiny")
(HERE / "tiny.png").write_bytes(png_bytes(tower_picture(tiny, towerweave.solve(tiny).solutions[0]), 600))
