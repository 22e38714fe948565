"""Pictures, and the parts that are printed."""

from collections import Counter

import pytest

import towerweave
from tests.placement.helpers import answer, puzzle, solutions
from towerweave.core.paper import PaperOptions
from towerweave.drawing import palette
from towerweave.drawing.lettering import text_box
from towerweave.drawing.shapes import Box, Line, Role, Text
from towerweave.kinds import kind_of
from towerweave.loading import load_answers

KINDS = ["heartbreaker", "tarot", "letters"]
FULL_DECK = "/".join(["#.....#", *["......."] * 6, "#.....#"])


def printed(board, **options):
    return kind_of(board).printable(board, PaperOptions(**options))


def boxes(parts, role):
    lines = (shape for part in parts for shape in part.drawing.shapes if isinstance(shape, Line))
    return [Box.around(line.points) for line in lines if line.role is role]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("cell", [None, 20, 88])
def test_the_tiles_fit_their_places_and_suffice_for_the_answer(kind, cell):
    board = towerweave.load(kind)
    mat, *sheets = printed(board, cell=cell).parts
    places, tiles = boxes([mat], Role.GRID), boxes(sheets, Role.CUT)
    assert len(places) == len(board.cells)
    assert all(0.9 < tile.width / places[0].width < 1 for tile in tiles)
    assert all(0.9 < tile.height / places[0].height < 1 for tile in tiles)
    cut_out = kind_of(board).genre.art.tiles(board)
    needed = [piece for place, piece in solutions(board)[0].marks.items() if place not in board.settled]
    assert len(tiles) == len(cut_out)
    assert Counter(needed) <= Counter(cut_out)


def test_poker_cards_fit_on_a_cell_of_88_mm():
    place = boxes(printed(towerweave.load("heartbreaker"), cell=88).parts[:1], Role.GRID)[0]
    assert place.width > 63.5
    assert place.height > 88.9


@pytest.mark.parametrize("kind", [*KINDS, None])
def test_parts_fit_a_page_hold_their_ink_and_spoil_nothing(kind):
    board = (
        towerweave.load(kind) if kind else puzzle("heartbreaker", FULL_DECK, signs={"r1": "SF", "c1": "FH"})
    )
    for part in printed(board).parts:
        box = part.drawing.box
        assert box.width <= 200
        assert box.height <= 260
        for shape in part.drawing.shapes:
            ink = text_box(shape) if isinstance(shape, Text) else Box.around(shape.points)
            assert Box.around([*ink.corners, *box.grown(1e-6).corners]) == box.grown(1e-6), shape
            assert shape.role is not Role.ANSWER


def test_the_rules_sheet_has_just_the_rules_in_play():
    assert [note.key for note in printed(puzzle("tarot", "S./..", numbers=2, cards="H")).rules] == [
        "tarot",
        "hermit",
        "sun",
    ]
    notes = {
        note.key: note.text
        for note in printed(puzzle("heartbreaker", "....", ranks="Q", signs={"r1": "4S"})).rules
    }
    assert list(notes) == ["heartbreaker", "signs", "snakes"]
    assert "4S: the line's 4 cards are in sequence" in notes["signs"]


def test_options_for_towers_are_refused():
    with pytest.raises(towerweave.InputError, match="no use for --floor-height"):
        printed(towerweave.load("tarot"), floor_height=30)


def test_a_picture_shows_the_answer_and_rings_its_faults():
    board = puzzle("letters", "A./..", letters="BDF", rules=[{"rule": "no-consecutive"}])
    (wrong,) = load_answers(board, answer("A B / D F"))
    kind = kind_of(board)
    shapes = [
        shape
        for shape in kind.picture(board, wrong, list(kind.faults(board, wrong))).shapes
        if shape.role is Role.ANSWER
    ]
    assert [shape.text for shape in shapes if isinstance(shape, Text)] == ["B", "D", "F"]
    assert [Box.around(shape.points).middle for shape in shapes if shape.colour == palette.FAULT] == [
        pytest.approx((1.5, 0.5))
    ]
