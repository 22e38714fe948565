import math

import numpy as np
import pytest

from tests.paper import reader

QUICK = ("--time-limit", 0)
SCALE = 4  # pixels to the millimetre


def net_length(page):
    """From the cut end to where the tab starts, on a page with one net."""
    (outline,) = reader.cuts(page)
    along = outline.points[:, np.argmax(outline.size)]
    stops = sorted(set(along.round(2)))
    assert len(stops) == 3
    return max(np.diff(stops))


@pytest.mark.parametrize(
    ("paper", "flags", "length"),
    [
        ("a4", ("--circumference", 200), 200),
        ("a4", ("--circumference", 83.7), 83.7),
        ("a4", ("--diameter", 66), math.pi * 66.1),
        ("letter", ("--diameter", 75, "--thickness", 0.3), math.pi * 75.3),
        ("a3", ("--circumference", 390), 390),
        ("a3", ("--cell", 20), 240),
    ],
)
def test_a_net_measures_true(run, paper, flags, length):
    assert run("print", "six-floors", "-o", "net.pdf", "--only", "silo", "--paper", paper, *flags).code == 0
    (page,) = reader.paths("net.pdf")
    assert net_length(page) == pytest.approx(length, abs=0.02)
    assert min(reader.cuts(page)[0].size) == pytest.approx(length / 3, abs=0.02)


def test_floor_height_stretches_the_rows_and_keeps_circles_round(run):
    run(
        "print",
        "six-floors",
        "-o",
        "net.pdf",
        "--only",
        "kaisu",
        "--circumference",
        200,
        "--floor-height",
        115,
    )
    (page,) = reader.paths("net.pdf")
    assert (net_length(page), min(reader.cuts(page)[0].size)) == pytest.approx((200, 115), abs=0.02)
    circles = [path for path in page if len(path.points) > 40]
    assert circles
    assert all(path.size[0] == pytest.approx(path.size[1], abs=0.05) for path in circles)


def test_the_hole_takes_the_wrapped_tube_and_the_lid_covers_it(run):
    run("print", "six-floors", "-o", "garden.pdf", "--only", "garden", "--diameter", 60)
    hole = min(path.size[0] for path in reader.cuts(reader.paths("garden.pdf")[0]))
    assert 60.2 < hole < 60.8
    run("print", "six-floors", "-o", "deck.pdf", "--only", "deck", "--diameter", 60)
    (lid,) = reader.cuts(reader.paths("deck.pdf")[0])
    reach = np.linalg.norm(lid.points - (lid.corner + lid.size / 2), axis=1)
    assert 30.2 < np.median(reach) < 32


def test_the_flat_edition_shows_each_floor_twice(run):
    run("print", "six-floors", "-o", "flat.pdf", "--flat", "--only", "kaisu", "--circumference", 120)
    (outline,) = reader.cuts(reader.paths("flat.pdf")[0])
    assert outline.size == pytest.approx((240, 40), abs=0.02)
    left, top = (outline.corner * SCALE).round().astype(int)
    rows = reader.images("flat.pdf", SCALE)[0][top : top + 40 * SCALE].mean(axis=2) < 128
    first, second = (rows[:, left + start * SCALE :][:, : 120 * SCALE] for start in (0, 120))
    assert first.mean() > 0.1
    assert (first == second).mean() > 0.95


@pytest.mark.parametrize("paper", reader.PAPERS)
@pytest.mark.parametrize(
    "arguments",
    [
        ("three-floors",),
        ("three-floors", "--circumference", 285),
        ("three-floors", "--flat"),
        ("time-weave",),
    ],
    ids=str,
)
def test_each_page_has_its_size_its_margins_and_the_bar(run, paper, arguments):
    assert run("print", *arguments, "-o", "all.pdf", "--paper", paper, *QUICK).code == 0
    pages = zip(reader.sizes("all.pdf"), reader.images("all.pdf", 2), reader.texts("all.pdf"), strict=True)
    for size, image, text in pages:
        assert sorted(size) == pytest.approx(reader.PAPERS[paper], abs=0.01)
        rows, columns = np.nonzero(image.min(axis=2) < 250)
        assert min(rows.min(), columns.min()) >= 5 * 2
        assert columns.max() < (size[0] - 5) * 2 + 1
        assert rows.max() < (size[1] - 5) * 2 + 1
        assert np.count_nonzero(image[:-30].min(axis=2) < 250) > 100, "the page is empty above its footer"
        assert "Print at 100%" in text
        bar = np.nonzero(image[-13:-10, : 110 * 2].min(axis=(0, 2)) < 200)[0]
        assert len(bar) / 2 == pytest.approx(100, abs=0.6)


def test_the_reference_bar_is_100_mm(run):
    run("print", "time-weave", "-o", "weave.pdf", "--paper", "letter", *QUICK)
    for page, (_, height) in zip(reader.paths("weave.pdf"), reader.sizes("weave.pdf"), strict=True):
        footer = np.concatenate([path.points for path in page if path.corner[1] > height - 9])
        assert np.ptp(footer[:, 0]) == pytest.approx(100, abs=0.01)


def test_a_net_that_fits_only_without_its_tab_is_tiled(run):
    done = run("print", "six-floors", "-o", "net.pdf", "--only", "silo", "--circumference", 283)
    assert "in tiles to join: Silo" in done.out
    assert "column 2 of 2" in reader.text("net.pdf")
    assert "glue" in reader.text("net.pdf").replace("and glue it", "")


def test_at_the_usual_size_parts_share_pages_and_none_is_tiled(run):
    assert "tiles" not in run("print", "three-floors", "-o", "tower.pdf", *QUICK).out
    assert ["glue" in text for text in reader.texts("tower.pdf")].count(True) <= 2
    run("print", "six-floors", "-o", "tower.pdf", *QUICK)
    assert [text.count("glue") for text in reader.texts("tower.pdf")[:4]] == [0, 2, 2, 2]


@pytest.mark.parametrize("name", ["tower.pdf", "tower.svg"])
def test_the_same_input_gives_the_same_bytes(spawn, run, tmp_path, name):
    run("print", "three-floors", "-o", name, "--cell", 40, *QUICK)
    first = (tmp_path / name).read_bytes()
    assert spawn("print", "three-floors", "-o", name, "--cell", 40, "--time-limit", 0).code == 0
    assert (tmp_path / name).read_bytes() == first
