import json
import math
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paper import reader, towers
from towerweave.drawing import raster
from towerweave.drawing.lettering import contours, fitted, missing_glyphs, text_width, wrap
from towerweave.drawing.shapes import Box, Drawing, Text
from towerweave.drawing.text_shaping import shaped
from towerweave.paper.pdf import pdf_bytes

QUICK = ("--time-limit", 0)
SVG = "{http://www.w3.org/2000/svg}"
ODD = "Größe <b> & (a\\b) Ελλάς Башня"
UNASSIGNED = "\U000e0fff"

sentences = st.text("abcWWW-é .\n", max_size=80)


def titled(title):
    return towers.write(towers.tower_text(head=f"title = {json.dumps(title, ensure_ascii=False)}"))


def test_text_prints_as_typed_in_embedded_fonts(run):
    assert "glyph" not in run("print", titled(ODD), "-o", "odd.pdf", *QUICK).err
    assert ODD in reader.text("odd.pdf")
    with pdfplumber.open("odd.pdf") as pdf:
        assert pdf.metadata["Title"] == ODD
        fonts = pdf.pages[0].page_obj.resources["Font"].values()
        descriptors = [
            each.resolve()["DescendantFonts"][0].resolve()["FontDescriptor"].resolve() for each in fonts
        ]
        assert descriptors
        assert all(each["FontFile2"].resolve().get_data().startswith(b"\0\1\0\0") for each in descriptors)


@pytest.mark.parametrize("words", ["AVATAR Ägypten", "שלום 12 עולם", "مرحبا", "q̣̇ ♥"])
def test_the_embedded_glyphs_are_the_outlines_that_the_screen_draws(tmp_path, words):
    page = Drawing(Box(0, 0, 127, 127), (Text(words, (63, 63), 12, "#000000", angle=30),))
    (tmp_path / "line.pdf").write_bytes(pdf_bytes([page], ""))
    printed = reader.images(tmp_path / "line.pdf", 6)[0][:762, :762, 0] < 128
    drawn = np.array(raster.render(page, 6))[:, :, 0] < 128
    assert (printed & drawn).sum() / (printed | drawn).sum() > 0.75


@pytest.mark.parametrize("command", [("verify", "--picture"), ("view", "--screenshot")])
def test_a_missing_glyph_in_a_picture_is_a_warning(run, command):
    file = towers.write(towers.tower_text(towers.plain("A\\U000E0FFF")), "odd.toml")
    done = run(command[0], file, command[1], "odd.png")
    if "renderer" in done.err:
        pytest.skip("needs a renderer")
    assert "U+E0FFF" in done.err


def test_a_missing_glyph_is_a_warning(run):
    done = run("print", titled(f"A{UNASSIGNED}\x1b"), "-o", "odd.pdf", *QUICK)
    assert done.code == 0
    assert "U+E0FFF" in done.err
    assert missing_glyphs(ODD + "\n\u200d") == []


def test_right_to_left_words_are_reversed_and_their_numbers_are_not():
    assert "".join(glyph.characters for glyph in shaped("a אב 12.5 גד z").glyphs) == "a דג 12.5 בא z"
    assert "".join(glyph.characters for glyph in shaped("אב גד הו ab!").glyphs) == "!ab וה דג בא"


def test_letters_are_printed_upright_and_so_hint_at_no_flip(run):
    floor = 'rule = "meandering-words"\nwords = ["A"]\ngrid = """\nF G J K\nM W M W\nP Q R Y\nW M W M"""'
    upside_down = {}
    for flips in ("true", "false"):
        file = towers.write(towers.tower_text(floor, head=f"flips = {flips}"))
        run("print", file, "-o", "net.pdf", "--only", "meandering-words")
        with pdfplumber.open("net.pdf") as pdf:
            clues = [each for each in pdf.pages[0].chars if "Bold" in each["fontname"]]
        assert len(clues) == 16
        upside_down[flips] = {each["text"] for each in clues if each["matrix"][0] < 0}
    assert set() == upside_down["false"] == upside_down["true"]


def test_svg_has_true_size_and_layers_and_keeps_text_as_text(run):
    run("print", titled(ODD + "\x07"), "-o", "parts.svg", "--circumference", 120, *QUICK)
    assert sorted(path.name for path in Path().glob("*.svg")) == ["parts-2.svg", "parts.svg"]
    root = ElementTree.parse("parts.svg").getroot()
    assert (root.get("width"), root.get("viewBox")) == ("210mm", "0 0 210 297")
    assert root.find(f"{SVG}title").text.startswith(ODD)
    layers = {group.get("id"): list(group) for group in root.iter(f"{SVG}g")}
    assert {name: len(layers[name]) for name in ("cut", "fold")} == {"cut": 4, "fold": 4}
    assert all(path.get("fill") == "none" and path.get("d").endswith("Z") for path in layers["cut"])
    assert not {path.get("stroke") for path in layers["cut"]} & {
        path.get("stroke") for path in layers["print"]
    }
    corners = [np.array([p.split() for p in path.get("d")[1:-1].split("L")], float) for path in layers["cut"]]
    (net,) = (points for points in corners if len(points) == 6)
    assert math.dist(*net[:2]) == pytest.approx(120, abs=0.01)


@given(sentences, st.floats(2, 30))
def test_wrapping_loses_nothing_and_keeps_to_the_width(text, width):
    lines = wrap(text, 1, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(text_width(line, 1) <= width * 1.05 for line in lines)


@given(sentences, st.floats(1, 30), st.floats(1, 30))
def test_fitted_text_stays_in_its_box(text, width, height):
    points = [
        p
        for line in fitted(text, Box(0, 0, width, height), 5, "#000000")
        for loop in contours(line)
        for p in loop
    ]
    assert all(-0.05 <= x / width <= 1.05 and 0 <= y <= height for x, y in points)
