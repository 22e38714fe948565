"""The web page in headless Chromium, with no network."""

import numpy as np
import pytest

from tests.viewer.browser import CHROMIUM, chromium
from tests.viewer.puzzles import solved
from towerweave.viewer.api import html_bytes

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Debian's chromium")


def masks(tab):
    """Which pixels of the canvas are paper, and which are path."""
    red, green, blue = np.asarray(tab.picture().convert("RGB"), int)[:, 300:].T
    return ((red > 170) & (blue > 150)), ((red > 150) & (green < 120) & (blue < 60))


def test_the_page_draws_turns_and_zooms(tmp_path):
    puzzle, answer = solved("three-floors")
    page = tmp_path / "tower.html"
    page.write_bytes(html_bytes(puzzle, answer))
    with chromium(tmp_path / "profile") as tab:
        tab.open_offline(page, 760, 480)
        assert tab.value("document.body.dataset.state") == "drawn"
        names = tab.value("[...document.querySelectorAll('.label:not([hidden]) b')].map(b => b.textContent)")
        assert set(names) == set(puzzle.layers)
        paper, path = masks(tab)
        assert paper.sum() > 10_000
        assert path.sum() > 1000

        tab.mouse("mousePressed", 450, 240, button="left", buttons=1)
        tab.mouse("mouseMoved", 560, 240, button="left", buttons=1)
        tab.mouse("mouseReleased", 560, 240, button="left")
        turned_paper, turned_path = masks(tab)
        assert turned_paper.sum() == pytest.approx(paper.sum(), rel=0.2)
        assert (turned_path & path).sum() < 0.6 * path.sum()

        tab.mouse("mouseWheel", 560, 240, deltaX=0, deltaY=600)
        assert any(masks(tab)[0].sum() < 0.6 * paper.sum() for _ in range(20))
        asked = [
            e["params"]["request"]["url"] for e in tab.events if e["method"] == "Network.requestWillBeSent"
        ]
    assert [url for url in asked if not url.startswith("data:")] == [page.as_uri()]
