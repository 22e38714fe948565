import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paper import reader
from towerweave import load
from towerweave.core.paper import PaperOptions
from towerweave.drawing.shapes import Box, Drawing, Polygon
from towerweave.files.errors import InputError
from towerweave.kinds import kind_of
from towerweave.paper.packing import packed
from towerweave.paper.page import SHEETS, inked
from towerweave.paper.pdf import pdf_bytes
from towerweave.paper.tiling import tiles

SCALE = 2
BLUE = (0, 114, 178)


def as_pdf(drawings, path):
    path.write_bytes(pdf_bytes([each.moved_to(0, 0) for each in drawings], ""))
    return path


def marks(page):
    """The corners of the rectangle that a tile's four alignment marks make."""
    rings = [path for path in page if path.colour == BLUE and path.width and len(path.points) > 40]
    assert len(rings) == 4
    middles = np.array([ring.corner + ring.size / 2 for ring in rings])
    return middles.min(axis=0), middles.max(axis=0)


@pytest.mark.parametrize(
    ("paper", "name", "circumference"),
    [("a4", "silo", 300), ("letter", "meandering-words", 700), ("a4", "garden", 400), ("a3", "kaisu", 640)],
)
def test_tiles_joined_at_their_marks_are_the_whole_part(tmp_path, paper, name, circumference):
    tower = load("six-floors")
    parts = kind_of(tower).printable(tower, PaperOptions(circumference)).parts
    part = inked(next(part.drawing for part in parts if part.name == name))
    file = as_pdf(tiles(name, part, SHEETS[paper]), tmp_path / "tiles.pdf")
    (whole,) = reader.images(as_pdf([part.padded(2.5)], tmp_path / "whole.pdf"), SCALE)
    joined = np.full((len(whole) + 9, len(whole[0]) + 9, 3), 255)
    for page, image, text in zip(
        reader.paths(file), reader.images(file, SCALE), reader.texts(file), strict=True
    ):
        row, column = (int(number) - 1 for number in re.search(r"row (\d+).*column (\d+)", text).groups())
        first, last = marks(page)
        (left, top), (right, bottom) = np.floor(first * SCALE).astype(int), np.ceil(last * SCALE).astype(int)
        x, y = ((last - first) * (column, row) * SCALE).round().astype(int)
        joined[y : y + bottom - top, x : x + right - left] = image[top:bottom, left:right]
    assert len(reader.sizes(file)) > 1
    wrong = np.abs(joined[: len(whole), : len(whole[0])] - whole).max(axis=2) > 12
    # Edges differ by a pixel. Anything lost would be a patch, unlike a mark's thin lines.
    assert not np.lib.stride_tricks.sliding_window_view(wrong, (8, 8)).all(axis=(2, 3)).any()
    assert wrong.mean() < 0.12


def test_tiles_overlap_past_their_marks(tmp_path):
    box = Box(0, 0, 600, 80)
    file = as_pdf(
        tiles("bar", Drawing(box, (Polygon(box.corners, "#ff0000"),)), SHEETS["a4"]), tmp_path / "t.pdf"
    )
    middle = reader.paths(file)[1]
    (ink,) = (path for path in middle if path.colour == (255, 0, 0))
    first, last = marks(middle)
    assert (first[0] - ink.corner[0], ink.corner[0] + ink.size[0] - last[0]) == pytest.approx(
        (5, 5), abs=0.01
    )


def test_an_absurd_size_is_refused():
    box = Box(0, 0, 9000, 9000)
    with pytest.raises(InputError, match="over the limit of 400 sheets"):
        tiles("garden", Drawing(box, ()), SHEETS["a4"])


@given(
    st.lists(st.tuples(st.floats(1, 259), st.floats(1, 190)), min_size=1, max_size=15),
    st.sampled_from(list(SHEETS)),
)
def test_packed_pieces_keep_their_sizes_and_stay_apart_on_the_page(sizes, paper):
    boxes = [Box(0, 0, *size) for size in sizes]
    pieces = [Drawing(box, (Polygon(box.corners, f"#{number:06x}"),)) for number, box in enumerate(boxes)]
    found = {}
    for page in packed(pieces, SHEETS[paper]):
        placed = {int(shape.colour[1:], 16): Box.around(shape.points) for shape in page.shapes}
        for a in placed.values():
            assert min(a.left, a.top, page.box.right - a.right, page.box.bottom - 8 - a.bottom) >= 5
            for b in placed.values():
                assert (
                    a is b
                    or max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) > 2.9
                )
        found |= placed
    for number, size in enumerate(sizes):
        assert sorted((found[number].width, found[number].height)) == pytest.approx(sorted(size))
