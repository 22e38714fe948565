"""The page of `view --html` in Chromium."""

import numpy as np
import pytest

import towerweave
from tests.viewer.puzzles import solved
from tests.web.hands import Hand, click, pixels, settle
from towerweave.viewer.api import html_bytes


@pytest.fixture
def viewed(visit, tmp_path):
    def viewed(name, size, is_solved=True):
        puzzle, answer = solved(name)
        (tmp_path / "view.html").write_bytes(html_bytes(puzzle, answer if is_solved else None))
        return visit(tmp_path / "view.html", size), puzzle

    return viewed


def masks(page):
    """Which pixels of the canvas are paper, and which are path."""
    red, green, blue = pixels(page, "canvas").T
    return (red > 170) & (blue > 150), (red > 150) & (green < 120) & (blue < 60)


def test_it_turns_zooms_on_the_pointer_walks_and_recovers(viewed):
    page, _ = viewed("three-floors", (760, 480))
    paper, path = masks(page)
    assert paper.sum() > 10_000
    assert path.sum() > 1000
    Hand(page).drag((450, 240), (560, 240))
    assert (masks(page)[1] & path).sum() < 0.6 * path.sum()

    click(page, "See it all")
    page.mouse.move(310, 470)
    page.mouse.wheel(0, 600)
    page.wait_for_timeout(200)
    across, down = np.nonzero(masks(page)[1])
    assert across.max() < 200
    assert down.min() > 250

    click(page, "See it all")
    slider = page.get_by_role("slider")
    assert slider.bounding_box()["height"] >= 44
    for share in "0.3", "0.6":
        slider.fill(share)
        settle(page)
        tip = page.locator(".tip").bounding_box()
        x, y = int(tip["x"] + 9 - 300), int(tip["y"] + 9)
        page.locator(".tip").evaluate("tip => { tip.hidden = true }")
        assert masks(page)[1][x - 4 : x + 5, y - 4 : y + 5].any()

    before = masks(page)[0].sum()
    page.evaluate("window.gl = document.querySelector('canvas').getContext('webgl2')")
    page.evaluate("window.loser = gl.getExtension('WEBGL_lose_context')")
    page.evaluate("loser.loseContext()")
    page.get_by_text("has lost").wait_for()
    page.evaluate("loser.restoreContext()")
    page.get_by_text("has lost").wait_for(state="detached")
    assert masks(page)[0].sum() == pytest.approx(before, rel=0.05)


def test_every_label_is_whole_on_a_phone(viewed):
    page, puzzle = viewed("six-floors", (390, 720))
    for width, height, tilt in (390, 720, 0), (844, 390, 0), (320, 568, 0), (390, 720, 150):
        page.set_viewport_size({"width": width, "height": height})
        Hand(page).drag((200, 150), (200, 150 + tilt))
        settle(page)
        assert set(page.locator(".label b").all_text_contents()) == {
            each.title for each in puzzle.layers.values()
        }
        scene, edge = page.locator(".scene").bounding_box(), 0
        for box in sorted(
            (each.bounding_box() for each in page.locator(".label").all()), key=lambda b: b["y"]
        ):
            assert scene["x"] <= box["x"] <= scene["x"] + scene["width"] - box["width"]
            assert (
                max(edge, scene["y"]) - 0.5 <= box["y"] <= scene["y"] + scene["height"] - box["height"] + 0.5
            )
            edge = box["y"] + box["height"]


@pytest.mark.parametrize(
    ("name", "clues"),
    [
        ("three-floors", ["DRAWBRIDGE", "Remaze"]),
        ("time-weave", ["The Beatles play on Mars", "Marie Curie met Pierre"]),
    ],
)
def test_an_unsolved_page_has_every_clue(viewed, name, clues):
    page, _ = viewed(name, (400, 400), is_solved=False)
    page.get_by_text("Rules", exact=True).click()
    assert [clue for clue in clues if clue not in page.locator("aside").inner_text()] == []


def test_zoomed_in_it_follows_the_tip_and_keeps_the_tower_in_sight(viewed):
    page, _ = viewed("three-floors", (844, 340))
    assert page.locator("header").evaluate("header => header.scrollHeight <= header.clientHeight")
    scene = page.locator(".scene").bounding_box()
    paper = np.nonzero(masks(page)[0])[0].size
    click(page, "Names")
    assert page.locator(".label:visible").count() == 0
    page.mouse.move(scene["x"] + scene["width"] / 2, 80)
    for _ in range(3):
        page.mouse.wheel(0, -400)
    for share in "0.05", "0.5", "0.95":
        page.get_by_role("slider").fill(share)
        settle(page)
        tip = page.locator(".tip").bounding_box()
        assert 40 < tip["x"] - scene["x"] < scene["width"] - 40
        assert 40 < tip["y"] < 300
    for to in (800, 170), (560, 330), (320, 20):
        Hand(page).drag((560, 170), to)
        assert (pixels(page, "canvas").sum(axis=2) > 300).sum() > paper


def test_an_unsolved_weave_shows_the_marks_of_covered_facts(run, visit, tmp_path):
    run("generate", "weave", "-o", "w.toml", "--message", "hello", "--code", "marks", "--seed", 1)
    weave = towerweave.load("w.toml")
    (tmp_path / "view.html").write_bytes(html_bytes(weave, None))
    told = visit(tmp_path / "view.html", (400, 400)).locator("aside").text_content()
    marked = [fact for strip in weave.strips.values() for fact in strip.cells if fact.mark]
    assert [f"{fact.text} (underlined: {fact.mark})" in told for fact in marked] == [True] * 10
