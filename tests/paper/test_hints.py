import re
from pathlib import Path

import pytest

from tests.paper import reader, towers
from towerweave.core.reports import Hint
from towerweave.drawing.shapes import Box, Drawing, Polygon
from towerweave.paper.flow import Flow
from towerweave.paper.page import SHEETS, inked
from towerweave.paper.step_pages import card_pages


def test_the_ladder_can_stop_early_and_the_cards_say_the_same(run):
    titles = re.findall(r"Hint \d+ of \d+: (.*)", run("hints", "time-weave").out)
    assert len(titles) > 2
    assert re.findall(r"Hint \d+ of \d+: (.*)", run("hints", "time-weave", "--first", 2).out) == titles[:2]
    assert run("hints", "time-weave", "-o", "cards.pdf", "--paper", "letter").code == 0
    text = reader.text("cards.pdf")
    assert all(f"Hint {number} {title}" in text for number, title in enumerate(titles, 1))


def test_a_puzzle_that_is_not_proven_unique_gets_no_hints(run):
    several = run("hints", towers.write(towers.tower_text()), "-o", "cards.pdf")
    assert (several.code, several.out) == (1, "")
    assert "more than one solution" in several.err
    assert run("hints", "six-floors", "--time-limit", 0).code == 3
    assert not Path("cards.pdf").exists()


def test_paper_without_cards_is_refused(run):
    assert "--paper cannot be used without -o" in run("hints", "time-weave", "--paper", "a3").err


@pytest.mark.parametrize("size", [(3, 3), (80, 4), (5, 300)])
@pytest.mark.parametrize("words", [3, 3000])
def test_any_card_stays_on_its_page(size, words):
    box, flow = Box(0, 0, *size), Flow(SHEETS["letter"])
    hint = Hint("Title", "word " * words, Drawing(box, (Polygon(box.corners, "#000000"),)))
    room = flow.sheet.room
    for page in card_pages(flow, [hint] * 3):
        assert inked(Drawing(room, page.shapes)).box == room
