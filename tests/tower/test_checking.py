"""Each way to break each rule, with the layer and the place that the checker names."""

# ruff: noqa: E501 (the table is easiest to read with one case a line)

import pytest

import towerweave
from tests.tower.towers import layer, tower
from towerweave.tower.model.checker import layer_faults
from towerweave.tower.render.picture import sample_of
from towerweave.tower.rules import RULES

REGIONS = "a a b b/a a b b"
STRAIGHT = "r2c1 r1c1"
ALL_CELLS = "r2c1 r2c2 r2c3 r2c4 r1c4 r1c3 r1c2 r1c1"


def nodes(name, places):
    return [f"{name}:{place}" for place in places.split()]


def climb(places, flipped=False, **more):
    """Up from the entrance into column 1, along `places` on the floor, and from column 1 to the centre."""
    return {
        "assembly": [{"layer": "f", "flipped": flipped, "rotation": 0}, {"layer": "deck", "rotation": 0}],
        "path": ["garden:r1c1", *nodes("f", places), "deck:r2c1", "deck:centre"],
        **more,
    }


def faults(answer, floor=None, **keys):
    puzzle = tower((floor or layer(grid=". . . ./. . . .")) | {"name": "f"}, **keys)
    return [(fault.code, fault.layer, fault.place) for fault in towerweave.check(puzzle, answer).faults]


def words(*spelled):
    return {"words": {"f": list(spelled)}}


FLOOR_CASES = [
    (layer(grid=". . . ./. . . ."), climb(STRAIGHT), []),
    (layer(grid=". # # #/. . # #", visit_all=True), climb(STRAIGHT), [("cell-missed", "r2c2")]),
    (layer(grid="# . . ./. . . ."), climb(STRAIGHT), [("cell-blocked", "r1c1")]),
    (layer(grid=". . . ./. . . ."), climb("r2c1 r3c1 r1c1"), [("no-such-place", "r3c1")]),
    (layer(grid=". . . ./. . . ."), climb("r2c1 r1c2 r1c1"), [("jump", "r2c1")]),
    (layer(grid=". . . ./. . . ."), climb("r2c1 r2c4 r1c4 r1c1"), []),
    (layer(grid=". . . ./. . . ."), climb("r2c1 r2c2 r2c3 r2c4 r2c1 r1c1"), [("revisit", "r2c1")]),
    # Kaisu: region a is visited first by r2c1 r2c2, and then by r1c2 r1c1.
    (layer("kaisu", "o o . ./o . o .", regions=REGIONS), climb(ALL_CELLS), []),
    (layer("kaisu", ". . . ./o o . .", regions=REGIONS), climb(ALL_CELLS), [("circle-count", "r2c1")]),
    (layer("kaisu", "o . . ./. . . .", regions=REGIONS), climb(ALL_CELLS), [("circle-count", "r1c1")]),
    (layer("kaisu", ". . o o/. . . .", regions=REGIONS, walls=["r1c4|r2c4"]), climb(ALL_CELLS), []),
    (layer("kaisu", ". # # #/. . # #", regions=REGIONS), climb(STRAIGHT), [("cell-missed", "r2c2")]),
    (layer("kaisu", "o . . o/. . . .", regions="a b b a/b b b b"), climb("r2c1 r2c2 r1c2 r1c3 r2c3 r2c4 r1c4 r1c1"), [("circle-count", "r1c4")]),
    # Meandering Words
    (layer("meandering-words", "O . . ./. . . .", words=["GO"]), climb(STRAIGHT, **words("go")), []),
    (layer("meandering-words", "A . . ./. . . .", words=["GO"]), climb(STRAIGHT, **words("GO")), [("wrong-letter", "r1c1")]),
    (layer("meandering-words", ". G . ./. . . .", words=["GO"]), climb(STRAIGHT, **words("GO")), [("letter-missed", "r1c2")]),
    (layer("meandering-words", ". . . ./. . . .", words=["GOT"]), climb(STRAIGHT, **words("GOT")), [("word-length", "r2c1")]),
    (layer("meandering-words", ". . . ./. . . .", words=["GO", "UP"]), climb(STRAIGHT, **words("GO")), [("word-unused", "")]),
    (layer("meandering-words", ". . . ./. . . .", words=["GO", "UP"]), climb(STRAIGHT, **words("GO", "UP")), [("visit-count", "")]),
    (layer("meandering-words", ". . . ./. . . .", words=["GO"]), climb(STRAIGHT, **words("UP")), [("word-unused", ""), ("word-extra", "")]),
    (layer("meandering-words", ". . . ./. . . .", words=["TOTS"]), climb("r2c1 r2c4 r1c4 r1c1", **words("TOTS")), [("letters-touch", "r1c4")]),
    (layer("meandering-words", "M . . ./. . . .", words=["WE"]), climb("r1c1 r2c1", True, **words("WE")), []),
    (layer("meandering-words", "M . . ./. . . .", words=["ME"]), climb("r1c1 r2c1", True, **words("ME")), [("wrong-letter", "r1c1")]),
    # Elbschiffer: coming up and going on to the right is a right turn, whichever way up the floor stands.
    (layer("elbschiffer", "x + . ./x + . ."), climb("r2c1 r2c2 r1c2 r1c1"), []),
    (layer("elbschiffer", ". . . ./+ . . ."), climb("r2c1 r2c2 r1c2 r1c1"), [("wrong-turn", "r2c1")]),
    (layer("elbschiffer", ". . . ./x . . ."), climb(STRAIGHT), [("wrong-turn", "r2c1")]),
    (layer("elbschiffer", ". x . ./. . . ."), climb(STRAIGHT), [("mark-missed", "r1c2")]),
    (layer("elbschiffer", "+ x . ./+ x . ."), climb("r1c1 r1c2 r2c2 r2c1", True), []),
    # Icebarn
    (layer("icebarn", "~^ ~ . ./^ . . ."), climb(STRAIGHT), []),
    (layer("icebarn", ". . . ./~ . . ."), climb("r2c1 r2c2 r1c2 r1c1"), [("turn-on-ice", "r2c1")]),
    (layer("icebarn", ". . . ./v . . ."), climb(STRAIGHT), [("arrow-missed", "r2c1")]),
    (layer("icebarn", "v . . ./v . . ."), climb("r1c1 r2c1", True), []),
    (layer("icebarn", ". . . ./. . . .", enter=["r2c1 ^"]), climb(STRAIGHT), []),
    (layer("icebarn", ". . . ./. . . .", enter=["r1c1 v"]), climb(STRAIGHT), [("arrow-missed", "r1c1")]),
    (layer("icebarn", "~ . ~ ./. . . ."), climb(STRAIGHT), [("ice-missed", "r1c3")]),
    (layer("icebarn", "~ . . ~/. . . ."), climb(STRAIGHT), []),
    (layer("icebarn", ". . . ./~^> . . ./. . . ."), climb("r3c1 r3c4 r2c4 r2c1 r2c2 r3c2"), [("jump", "r3c2")]),
    (layer("icebarn", ". . . ./. . . ./~^> . . ."), climb("r3c1 r2c1 r2c4 r3c4 r3c1 r3c2 r2c2 r1c2 r1c1"), []),
    # Silo
    (layer("silo", ". . . ./O . . ."), climb("r2c1 r2c2 r1c2 r1c1"), []),
    (layer("silo", ". . . ./L . . ."), climb("r2c1 r2c2 r1c2 r1c1"), [("wrong-shape", "r2c1")]),
    (layer("silo", ". . O ./. . . ."), climb("r2c1 r2c2 r1c2 r1c1"), [("letter-missed", "r1c3")]),
    (layer("silo", ". . . ./. . . ."), climb(STRAIGHT), [("visit-length", "r2c1")]),
    (layer("silo", "I . . ./I . . ."), climb(ALL_CELLS), [("shape-repeats", "r1c4")]),
    (layer("silo", ". . . ./. . . .", all_clued=True), climb("r2c1 r2c2 r1c2 r1c1"), [("run-unclued", "r2c1")]),
    # Oriental House: the first visit to a enters heading up and leaves heading right.
    (layer("oriental-house", "^ < > </^ > . .", regions=REGIONS), climb(ALL_CELLS), []),
    (layer("oriental-house", ". . . ./< . . .", regions=REGIONS), climb(ALL_CELLS), [("wrong-heading", "r2c1")]),
    (layer("oriental-house", ". . . ./. . ^ .", regions=REGIONS, walls=["r1c4|r2c4"]), climb(ALL_CELLS), []),
    (layer("oriental-house", ". # # #/. . # #", regions=REGIONS), climb(STRAIGHT), [("cell-missed", "r2c2")]),
]  # fmt: skip


@pytest.mark.parametrize(("floor", "answer", "expected"), FLOOR_CASES)
def test_floor_rules(floor, answer, expected):
    assert faults(answer, floor) == [(code, "f", place) for code, place in expected]


@pytest.mark.parametrize(
    ("grid", "branches", "expected"),
    [
        ("o . . x", ["r1c1 r1c2 r1c3 r1c4"], []),
        ("o . . x", ["r1c1 r1c4"], [("cell-unused", "r1c2"), ("cell-unused", "r1c3")]),
        ("o x # #", [], [("branch-count", "r1c1"), ("end-unused", "r1c2"), ("cell-unused", "r1c2")]),
        ("o x # x", ["r1c1 r1c2", "r1c1 r1c4"], [("branch-count", "r1c1")]),
        (". o x #", ["r1c2 r1c3"], [("circle-missed", "r1c2"), ("cell-unused", "r1c2")]),
        (". x # #", ["r1c1 r1c2"], [("branch-start", "r1c1")]),
        ("o . # #", ["r1c1 r1c2"], [("branch-end", "r1c2")]),
        ("o # x #", ["r1c1 r1c3"], [("branch-jump", "r1c1")]),
        ("o . # x", ["r1c1 r1c2 r1c1 r1c4"], [("cell-shared", "r1c1")]),
    ],
)
def test_remaze(grid, branches, expected):
    answer = climb(STRAIGHT, branches=[nodes("garden", branch) for branch in branches])
    assert faults(answer, garden=layer("remaze", grid)) == [(code, "garden", at) for code, at in expected]


def test_a_branch_stays_in_the_garden():
    answer = climb(STRAIGHT, branches=[["garden:r1c1", "f:r1c2"]])
    assert ("branch-leaves", "f", "r1c2") in faults(answer, garden=layer("remaze", "o x # #"))


def test_slitherlink_counts_segments_but_not_the_step_on_to_the_rim():
    assert faults(climb(STRAIGHT), deck=layer("slitherlink", "1 0 0 1")) == []
    assert faults(climb(STRAIGHT), deck=layer("slitherlink", "2 0 0 1")) == [
        ("segment-count", "deck", "r1c1")
    ]


def test_a_merged_deck_cell_counts_a_bent_line_as_one_segment():
    # Ring 2 is three cells, so the point r2c2 has only two lines, and goes.
    deck = layer("slitherlink", "1 . . ./2 . . .", shapes="a a . ./b b . .")
    answer = climb(STRAIGHT)
    answer["path"][-2:] = nodes("deck", "r3c1 r2c1 r2c3 centre")
    assert faults(answer, deck=deck) == [("segment-count", "deck", "r1c1")]
    answer["path"][-2:-2] = ["deck:r2c2"]
    assert faults(answer, deck=deck) == [("no-such-place", "deck", "r2c2")]


def test_a_ring_that_is_not_on_the_path_does_not_count():
    answer = climb(STRAIGHT, branches=[nodes("f", "r1c2 r1c3 r2c3 r2c2")])
    found = faults(answer, layer("elbschiffer", ". x x ./. x x ."))
    assert [code for code, _, _ in found] == ["stray-branch", *["mark-missed"] * 4]


def test_the_path_may_not_drop_two_layers():
    path = ["garden:r1c1", *nodes("f", STRAIGHT), *nodes("deck", "r2c1 r2c2"), *nodes("f", "r1c2 r2c2")]
    path += [*nodes("garden", "r1c2 r1c3"), *nodes("f", "r2c3 r1c3"), *nodes("deck", "r2c3 centre")]
    assert faults(climb("") | {"path": path}) == [("drop", "garden", "r1c2")]


def test_the_path_may_not_run_along_ice_twice():
    answer = climb("r1c1 r1c2 r1c3 r1c4 r1c1 r1c2 r1c3 r1c4 r1c1")
    assert ("retrace", "f", "r1c1") in faults(answer, layer("icebarn", "~ ~ ~ ~"))


def test_the_ends_of_the_path():
    answer = climb(STRAIGHT)
    assert faults(answer | {"path": answer["path"][1:]}) == [("wrong-start", "f", "r2c1")]
    assert faults(answer | {"path": answer["path"][:-1]}) == [("wrong-end", "deck", "r2c1")]
    assert faults(answer | {"path": []}) == [("no-path", "", "")]


FLOOR, DECK = climb("")["assembly"]


@pytest.mark.parametrize(
    ("assembly", "codes"),
    [
        ([DECK], ["layer-count"]),
        ([FLOOR, FLOOR, DECK], ["layer-count"]),
        ([DECK, FLOOR], ["deck-not-last"]),
        ([FLOOR | {"layer": "g"}, DECK], ["unknown-layer", "layer-count"]),
        ([FLOOR | {"rotation": 4}, DECK], ["rotation-range"]),
        ([FLOOR | {"rotation": 1}, DECK], ["jump", "jump"]),
        ([FLOOR, DECK | {"flipped": True}], ["flip-forbidden", "jump"]),
    ],
)
def test_wrong_assemblies(assembly, codes):
    assert [code for code, _, _ in faults(climb(STRAIGHT) | {"assembly": assembly})] == codes


def test_flips_and_pins_are_kept():
    flipped = climb("r1c1 r2c1", True)
    assert faults(flipped, flips=False) == [("flip-forbidden", "f", "")]
    for pin in ({"flipped": False}, {"rotation": 2}):
        assert faults(flipped, layer(grid=". . . ./. . . .", **pin)) == [("pin-broken", "f", "")]


def test_words_for_a_floor_that_takes_none():
    assert faults(climb(STRAIGHT, **words("GO"))) == [("stray-words", "", "")]


def test_a_fault_reads_in_a_solvers_words():
    puzzle = tower(layer("kaisu", "o . . ./. . . .", regions=REGIONS, name="f"))
    (fault,) = towerweave.check(puzzle, climb(ALL_CELLS)).faults
    assert str(fault) == "f r1c1: the 2nd visit to region a passes 1 circle, not 0 or 2"


@pytest.mark.parametrize("rule", RULES)
def test_the_example_on_the_rules_sheet_keeps_its_rule(rule):
    assert list(layer_faults(*sample_of(RULES[rule]))) == []


def test_a_geradeweg_circle_asks_nothing_of_a_path_that_makes_no_line_on_its_floor():
    floor = layer("geradeweg", "1 . # #", rotation=0, flipped=False)
    puzzle = tower(floor, garden=layer(grid=". # # #"), deck=layer("slitherlink", "1 0 0 1"))
    assert sorted(len(each.path) for each in towerweave.solve(puzzle, limit=9).solutions) == [4, 5]
