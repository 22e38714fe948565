import io

import pytest
from PIL import Image

from towerweave.drawing import raster
from towerweave.drawing.shapes import Box, Drawing, Line, Polygon, Text, circle

RED, WHITE = (255, 0, 0), (255, 255, 255)


def test_it_covers_exactly_the_box():
    corner = Polygon(Box(-2, 1, -1, 2).corners, "#ff0000")
    image = raster.render(Drawing(Box(-2, 1, 2, 3), (corner,)), 10)
    assert image.size == (40, 20)
    assert [image.getpixel(at) for at in ((0, 0), (9, 9), (10, 9), (9, 10))] == [RED, RED, WHITE, WHITE]


@pytest.mark.parametrize("step", [1, -1])
def test_a_hole_is_open_whichever_way_it_runs(step):
    ring = Polygon(circle((0, 0), 1), "#ff0000", holes=(circle((0, 0), 0.5)[::step],))
    image = raster.render(Drawing(Box(-1, -1, 1, 1), (ring,)), 20, None)
    assert (image.getpixel((20, 20))[3], image.getpixel((20, 5))) == (0, (*RED, 255))


def test_lines_and_text_are_drawn_to_scale_and_smoothed():
    box = Box(0, 0, 2, 2)
    line = raster.render(Drawing(box, (Line(((-1, 1), (3, 1)), 0.2, "#000000"),)), 50, None)
    assert line.getbbox() == (0, 45, 100, 55)
    text = raster.render(Drawing(box, (Text("O", (1, 1), 1, "#000000"),)), 50, None)
    assert text.getpixel((50, 50))[3] == 0
    assert len(text.getchannel("A").getcolors()) > 20


def test_the_size_is_capped(monkeypatch):
    monkeypatch.setattr(raster, "MOST_PIXELS", 20_000)
    drawing = Drawing(Box(0, 0, 2, 1), ())
    assert raster.render(drawing, 1e9).size == (200, 100)
    assert Image.open(io.BytesIO(raster.png_bytes(drawing, longest_side=64))).size == (64, 32)
