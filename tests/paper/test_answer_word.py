"""What a team calls in, and the key that the event's host holds against their tower."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pypdfium2
import pytest

import towerweave
from towerweave.drawing.shapes import Text
from towerweave.tower.model.answer_word import spelt_word, tag_rule, with_answer_word
from towerweave.tower.model.assembly import Stack
from towerweave.tower.render.drawing import layer_drawing
from towerweave.tower.render.standing import standing_floor

WORDS = [
    ("three-floors", "Küsse"),
    ("short-climb", "castle"),
    ("short-climb", "4711"),
    ("three-floors", "owl"),
]
WORDS += [("three-floors", "lighthousekeeper"), ("three-floors", "башня")]


@cache
def solved(name):
    tower = towerweave.load(name)
    return tower, towerweave.solve(tower, limit=1).solutions[0]


def words(file):
    return " ".join(
        " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(file)
    )


@pytest.mark.parametrize(("name", "word"), WORDS)
def test_the_rule_on_the_sheet_spells_the_word(name, word):
    plain, answer = solved(name)
    tower = with_answer_word(plain, answer, word)
    tags = {(each.name, cell): tag for each in tower.layers.values() for cell, tag in each.tags}
    read = [node for node in answer.path if node[0] != "deck"]
    if "steps into a floor" in tag_rule(tower):
        read = [b for a, b in pairwise(answer.path) if a[0] != b[0]]
    step = int((re.findall(r"multiple of (\d)", tag_rule(tower)) or [1])[0])
    assert "".join(tags.get(node, "") for node in read)[step - 1 :: step] == word.upper()
    assert spelt_word(tower, replace(answer, path=answer.path[::-1])) != word.upper() or len(set(word)) == 1


@pytest.mark.parametrize(("name", "word"), WORDS)
def test_the_word_s_letters_do_not_stand_out_among_the_tags(name, word):
    tower = with_answer_word(*solved(name), word)
    counts = Counter(tag for layer in tower.layers.values() for _, tag in layer.tags)
    others = [count for letter, count in counts.items() if letter not in word.upper()]
    assert counts.total() >= 3 * len(word)
    assert len(others) >= 3
    assert max(counts.values()) - min(counts.values()) <= 1


def test_a_tag_is_as_likely_off_the_path_as_on_it():
    plain, answer = solved("three-floors")
    tower = with_answer_word(plain, answer, "moat")
    entered = {b for a, b in pairwise(answer.path) if a[0] != b[0]}
    shares = {True: [], False: []}
    for floor in tower.floors:
        for cell in (cell for cell in floor.open_places if cell[0] in (0, len(floor.clues) - 1)):
            shares[(floor.name, cell) in entered].append(cell in dict(floor.tags))
    on, off = (sum(each) / len(each) for each in shares.values())
    assert on == pytest.approx(off, abs=0.05)


def test_only_the_key_has_the_word(run, tmp_path):
    assert run("kit", "short-climb", "-o", "kit", "--answer-word", "castle", "--teams", 2).code == 0
    assert "CASTLE" in words("kit/spoilers/answer-key.pdf")
    assert "word to call in" in words("kit/players/rules.pdf")
    assert "CASTLE" not in words("kit/players/rules.pdf") + words("kit/players/parts.pdf")
    assert words("kit/spoilers/hint-cards.pdf").split().count("Hint") > 1
    assert "Team 2" not in words("kit/spoilers/hint-cards.pdf")
    assert run("play", "short-climb", "-o", "p.html", "--answer-word", "castle", "--check", "none").code == 0
    assert run("print", "short-climb", "-o", "p.pdf", "--answer-word", "castle").code == 0
    for page in ("p.html", "kit/players/play.html"):
        assert "word to call in" in (tmp_path / page).read_text()
        assert "CASTLE" not in (tmp_path / page).read_text()
    for puzzle, word in (
        ("tiny", "castle"),
        ("three-floors", "x" * 30),
        ("tiny", "a-b"),
        ("time-weave", "a"),
    ):
        assert run("print", puzzle, "-o", "q.pdf", "--answer-word", word).code == 2


def test_each_cell_of_a_standing_floor_is_drawn_at_its_tower_column():
    tower, answer = solved("three-floors")
    stack = Stack(tower, answer.assembly)
    assert {setting.flipped for setting in answer.assembly[:-1]} == {False, True}
    for setting in answer.assembly[:-1]:
        floor = tower.layers[setting.layer]
        names = [
            Text(json.dumps(cell), floor.surface.spot(cell), 0.1, "#000000") for cell in floor.open_places
        ]
        shapes = standing_floor(layer_drawing(floor, names), setting, tower.around).shapes
        drawn = {each.text: each.at for each in shapes if isinstance(each, Text)}
        for cell in floor.open_places:
            row = len(floor.clues) - 1 - cell[0] if setting.flipped else cell[0]
            assert drawn[json.dumps(cell)] == pytest.approx(
                (stack.column_of((floor.name, cell)) + 0.5, row + 0.5)
            )
