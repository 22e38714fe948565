from dataclasses import replace

import pytest
import shapely

import towerweave
from tests.weave.making import TIME_WEAVE, planted, with_fact
from towerweave.core.paper import PaperOptions
from towerweave.drawing.lettering import text_box
from towerweave.drawing.shapes import Polygon, Role, Text
from towerweave.geometry.strips import PITCH
from towerweave.weave.kind import KIND
from towerweave.weave.model import TILES, Fact, Layout
from towerweave.weave.render import drawing
from towerweave.weave.render.line_colours import line_colour
from towerweave.weave.render.paper import cell_size
from towerweave.weave.weaving import Weaving

WEAVE = towerweave.load("time-weave")
ANSWER = Layout(tuple(TIME_WEAVE["rows"]), tuple(TIME_WEAVE["columns"]))


def colour_at(picture, point):
    polygons = (shape for shape in reversed(picture.shapes) if isinstance(shape, Polygon))
    return next(
        each.colour for each in polygons if shapely.Polygon(each.points).contains(shapely.Point(point))
    )


def test_parts_tell_neither_the_truths_nor_the_order_of_the_file():
    other = replace(WEAVE, rows=WEAVE.rows[::-1], columns=WEAVE.columns[::-1])
    for name, strip in WEAVE.strips.items():
        other = with_fact(other, name, 0, truth=not strip.cells[0].truth, id=name)
    printed = KIND.printable(WEAVE, PaperOptions())
    assert printed == KIND.printable(other, PaperOptions())
    assert KIND.picture(WEAVE) == KIND.picture(other)
    assert not any(shape.role is Role.ANSWER for part in printed.parts for shape in part.drawing.shapes)


def test_parts_have_their_true_size_and_keep_their_ink_inside():
    board, *strips = KIND.printable(WEAVE, PaperOptions(cell=30)).parts
    assert len(strips) == 10
    assert board.drawing.box.width == pytest.approx(243)
    for part in strips:
        assert (part.drawing.box.width, part.drawing.box.height) == pytest.approx((201, 30))
    for part in board, *strips:
        room = shapely.Polygon(part.drawing.box.grown(1e-6).corners)
        outlines = (text_box(s).corners if isinstance(s, Text) else s.points for s in part.drawing.shapes)
        assert all(room.contains(shapely.MultiPoint(points)) for points in outlines)
        assert [shape.role for shape in part.drawing.shapes].count(Role.CUT) == 1
        assert any(isinstance(s, Polygon) and s.role is Role.MARK for s in part.drawing.shapes)


def test_the_board_fits_one_page_by_default():
    printed = KIND.printable(WEAVE, PaperOptions())
    assert printed.parts[0].drawing.box.width <= 198
    assert not printed.warnings


@pytest.mark.parametrize("options", [{"circumference": 200}, {"floor_height": 50}, {"flat": True}])
def test_a_tower_option_is_refused(options):
    with pytest.raises(towerweave.InputError, match="has no use for"):
        KIND.printable(WEAVE, PaperOptions(**options))


@pytest.mark.parametrize(("text", "warning"), [("", "no text on 1 fact"), ("word " * 150, "under 5 points")])
def test_a_fact_that_cannot_be_read_is_a_warning(text, warning):
    (found,) = KIND.printable(with_fact(WEAVE, "gan", 0, text=text), PaperOptions()).warnings
    assert warning in found


def test_the_strips_widen_for_a_long_fact():
    weave = with_fact(WEAVE, "gan", 0, text="word " * 22)
    assert KIND.printable(weave, PaperOptions(cell=cell_size(WEAVE))).warnings
    assert not KIND.printable(weave, PaperOptions()).warnings


def test_the_rules_in_use():
    def notes(weave):
        return {note.key: note.text for note in KIND.printable(weave, PaperOptions()).rules}

    assert "Marie Curie met Pierre Curie." in notes(WEAVE)["meetings"]
    assert set(notes(replace(WEAVE, reversible=True))) - set(notes(WEAVE)) == {"reversible"}


def test_the_writing_on_a_reversible_strip_faces_both_ways():
    weave, _ = planted(2, 2, 0, reversible=True)
    shapes = drawing.strip_drawing(weave, weave.rows[0]).shapes
    assert {shape.angle for shape in shapes if isinstance(shape, Text) and shape.bold} == {0, 180}


@pytest.mark.parametrize("turned", [(), ("r1", "c0", "c2")])
def test_the_picture_has_each_line_in_its_colour_and_the_upper_strip_on_top(turned):
    weave, layout = planted(3, 3, 4, reversible=True)
    for name in turned:
        for cell, fact in enumerate(weave.strips[name].cells[::-1]):
            weave = with_fact(weave, name, cell, **vars(fact))
    layout = replace(layout, reversed=frozenset(turned))
    weaving, picture = Weaving(weave, layout), KIND.picture(weave, layout)
    offsets = {"^": (0.5, 0.02), "v": (0.5, 0.98), "<": (0.02, 0.5), ">": (0.98, 0.5)}
    for number, meeting in enumerate(weave.meetings):
        for each in weaving.threads[meeting.people[0]].passes:
            x, y = each.place[1] * PITCH, each.place[0] * PITCH
            ground = drawing.ground_colour(weaving.crossings[each.place].upper.strip)
            assert colour_at(picture, (x + 0.02, y + 0.98)) == ground
            for dx, dy in map(offsets.get, each.sides):
                assert colour_at(picture, (x + dx, y + dy)) == line_colour(number)


@pytest.mark.parametrize("tile", TILES)
@pytest.mark.parametrize("text", ["Hi", "Jürgen verliert seinen ersten Zahn", "Wqgj WÄW " * 9])
def test_no_line_touches_a_fact(tile, text):
    fact = Fact(tile, True, -2000, text)
    lines = [shapely.Polygon(band.points) for band in drawing.tile_shapes(fact, {})]
    words = [shapely.Polygon(text_box(each).corners) for each in drawing.fact_shapes(fact)]
    assert shapely.union_all(lines).disjoint(shapely.union_all(words))
    assert shapely.intersects_xy(
        shapely.union_all(lines).buffer(1e-3), [0, 0, -0.5, 0.5], [-0.5, 0.5, 0, 0]
    ).all()


def test_no_two_meetings_share_a_colour():
    assert len({line_colour(number) for number in range(100)}) == 100


def test_an_answer_that_cannot_be_woven_is_shown_in_parts():
    assert KIND.picture(WEAVE, Layout(("gan",), ())) == KIND.picture(WEAVE)


def test_each_strip_says_whether_it_is_a_row_or_a_column():
    for strip in WEAVE.strips.values():
        texts = {each.text for each in drawing.strip_drawing(WEAVE, strip).shapes if isinstance(each, Text)}
        assert texts & {"row", "column"} == {"column" if strip.is_column else "row"}
