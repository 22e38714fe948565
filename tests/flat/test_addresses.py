import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.flat.boards import Icebarn, Kaisu, borders, cells
from towerweave.files import limits
from towerweave.files.errors import InputError
from towerweave.loading import load
from towerweave.tower.flat.address import read_address
from towerweave.tower.flat.model import End

SITE = "https://puzz.link/p?"


def grid_of(query):
    return [" ".join(row) for row in load(SITE + query).layer.clues]


def test_slitherlink_digits_carry_blanks():
    assert grid_of("slither/5/3/06c.h49e") == ["0 1 . 2 .", ". . . . 4", "4 . 4 . ."]
    assert load(SITE + "slither/5/3/06c.h49e").hidden == ((1, 1),)
    assert grid_of("slither/11/2/z3")[1] == ". . . . . . . . . 3 ."


def test_kaisu_digits_carry_blanks():
    assert grid_of("kaisu/3/2/113200j10") == [". . o", ". o ."]
    assert load(SITE + "kaisu/10/4/11a400000000000000hz00").layer.marked("o") == [(0, 0), (3, 6), (3, 7)]


def test_kaisu_regions_come_from_walls_and_keep_those_inside_them():
    stub, fence = ((0, 0), (0, 1)), {((r, 1), (r, 2)) for r in range(2)}
    rule = load(Kaisu(2, 3, (0, 0), (1, 2), {stub, *fence}).address).layer.rule
    assert sorted(map(len, rule.regions.values())) == [2, 4]
    assert rule.walls == {stub}


def test_kaisu_ends_past_fifteen():
    assert load(Kaisu(17, 20, (15, 14), (0, 19)).address).ends == (End((15, 14)), End((0, 19)))


@pytest.mark.parametrize(
    ("number", "end"),
    [(1, End((0, 1), "^")), (5, End((1, 2), "v")), (7, End((1, 0), "<")), (8, End((0, 2), ">"))],
)
def test_icebarn_doors_run_along_top_bottom_left_and_right(number, end):
    assert load(Icebarn(2, 3, 0, number).address).ends == (End((0, 0), "^"), end)


@given(st.data())
def test_icebarn_arrows_survive_any_gaps(data):
    inner = [border for each in borders(7, 9) for border in each]
    chosen = data.draw(st.dictionaries(st.sampled_from(inner), st.sampled_from((1, -1)), max_size=5))
    arrows = {border[::order] for border, order in chosen.items()}
    ice = data.draw(st.sets(st.sampled_from(cells(7, 9))))
    layer = load(Icebarn(7, 9, 0, 1, ice, arrows).address).layer
    ways = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
    assert set(layer.marked("~")) == ice
    assert {((r, c), (r + y, c + x)) for way, (y, x) in ways.items() for r, c in layer.marked(way)} == arrows


@pytest.mark.parametrize(
    "address",
    [
        "http://pzv.jp/p.html?slither/3/2/3b2g",
        "http://pzv.jp/p?slither/3/2/3b2g",
        "https://pzplus.tck.mn/p?slither_edit/3/2/3b2g",
        "https://pzprxs.vercel.app/p?slither_play/3/2/3b2g",
        "https://puzz.link/p?slitherlink/3/2/3b2g/",
        "https://puzz.link/p?type=editor&slither/3/2/3b2g",
        "puzz.link/p?slither/3/2/3b2",
        " HTTPS://WWW.PUZZ.LINK/p?Slither/3/2/3B2G\n",
        "https://puzz.link/p?slither%2F3%2F2%2F3b\n2g",
    ],
)
def test_pasted_forms_are_the_same_puzzle(address):
    assert load(address) == load(SITE + "slither/3/2/3b2g")
    assert load(address).title == "Slitherlink 3 × 2"


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("slither/2/2", "slither/2/2/j"),
        ("kaisu/2/2/1121", "kaisu/2/2/112100l"),
        ("icebarn/2/2/8/0/1", "icebarn/2/2/844/0/1"),
    ],
)
def test_a_body_cut_short_is_blank_from_there(short, whole):
    assert load(SITE + short) == load(SITE + whole)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("nurikabe/5/5/g", 'genre "nurikabe" is not supported'),
        ("icelom/a/5/5/g", 'genre "icelom" is not supported'),
        ("slither/f/5/5/g", 'variant "f"'),
        ("slither/v:/5/5/g", 'variant "v:"'),
        ("kaisu/v:other/f/5/5/g", 'variant "v:other"'),
        ("pzprv3/slither/2/2/", "saved game"),
        ("", "holds no puzzle"),
        ("slither/5", "stops before its size"),
        ("slither/0/5/", "columns must be 1 or more"),
        ("slither/5/٣/", "rows must be 1 or more"),
        ("slither/101/100/", "limit of 10,000 cells"),
        (f"slither/{'9' * 5000}/1/", "limit of 10,000 cells"),
        (f"slither/5/5/{'g' * limits.ADDRESS_LENGTH}", "limit of 20,000 characters"),
        ("slither/3/3/1gf", 'r1c3: character 3 of the body is "f"'),
        ("slither/2/2/j3", '"3" is left over'),
        ("slither/2/2/j/3", "goes on after its puzzle"),
        ("kaisu/3/3/113", "stops before the goal's row"),
        ("kaisu/3/3/4133", "the start, in row 1 and column 4, is outside"),
        ("kaisu/3/3/2222", "the same cell"),
        ("kaisu/3/3/1133w", "not a digit for walls"),
        ("icebarn/2/2/044/0", "must end with /IN/OUT"),
        ("icebarn/2/2/044/0/8", "OUT must be a place on the rim, from 0 to 7"),
        ("icebarn/2/2/044/3/3", "the same place"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_addresses_are_refused_by_name(query, cause):
    with pytest.raises(InputError) as refusal:
        load(SITE + query)
    assert cause in str(refusal.value)
    assert len(str(refusal.value)) < 250


def test_other_sites_are_refused_by_name():
    with pytest.raises(InputError, match=r'"example\.org/p" is not a puzzle site'):
        read_address("https://example.org/p?slither/2/2/")


@given(
    st.sampled_from(("slither", "kaisu", "icebarn")),
    st.integers(1, 4),
    st.integers(1, 4),
    st.text("0112345fgivz.-+/%é", max_size=12),
    st.sampled_from(("", "/0/1")),
)
def test_any_body_is_read_or_refused(genre, width, height, body, doors):
    try:
        puzzle = read_address(f"{SITE}{genre}/{width}/{height}/{body}{doors}")
    except InputError as error:
        assert error.problems[0].file.startswith(SITE)
    else:
        assert list(map(len, puzzle.layer.clues)) == [width] * height
