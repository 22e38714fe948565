"""The playing page in WebKit, the engine of every browser on an iPhone. Playwright cannot drive Debian's."""

import os
import shutil
import subprocess
from itertools import pairwise

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.web.hands import TowerHand, as_printed

DRIVER = shutil.which("WebKitWebDriver")
pytestmark = pytest.mark.skipif(not (DRIVER and shutil.which("Xvfb")), reason="needs webkit2gtk-driver")


@pytest.fixture
def webkit():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            service = Service(DRIVER, env=os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"})
            with webdriver.WebKitGTK(service=service) as driver:
                driver.implicitly_wait(15)
                driver.set_window_size(600, 900)
                yield driver
        finally:
            screen.terminate()


class WebKitHand(TowerHand):
    def frames(self):
        return dict(
            self.page.execute_script(f"return ({self.FRAMES})(arguments[0])", list(self.tower.layers))
        )

    def drag(self, first, *points):
        chain = ActionChains(self.page, duration=0)
        pointer = chain.w3c_actions.pointer_action.move_to_location(*map(round, first)).pointer_down()
        for point in points:
            pointer.move_to_location(*map(round, point))
        pointer.pointer_up()
        chain.perform()


def press(webkit, name):
    webkit.find_element(By.XPATH, f"//button[@aria-label='{name}' or .='{name}']").click()


def test_a_tower_is_solved_and_kept(run, webkit, tmp_path):
    run("play", "tiny", "-o", "a.html")
    webkit.get((tmp_path / "a.html").as_uri())
    webkit.find_element(By.CSS_SELECTOR, "[data-state]")
    tower, answer = as_printed("tiny")
    hand = WebKitHand(webkit, tower)
    for setting in answer["assembly"]:
        name, title = setting["layer"], tower.layers[setting["layer"]].title
        if setting.get("flipped"):
            press(webkit, f"Flip {title}")
        grip = webkit.find_element(By.CSS_SELECTOR, f"[aria-label^='Move {title}:']")
        for _ in range(hand.turns_to(name, setting["rotation"])):
            grip.send_keys(Keys.ARROW_RIGHT)
    for tool, lines in ("Path", [answer["path"]]), ("Branch", answer["branches"]):
        press(webkit, tool)
        for a, b in (step for line in lines for step in pairwise(line)):
            frames = hand.frames()
            hand.drag(start := hand.point(a, frames), hand.point(b, frames, start))
    is_solved = text_to_be_present_in_element((By.CSS_SELECTOR, "[role=status]"), "Solved!")
    WebDriverWait(webkit, 5).until(is_solved)
    webkit.refresh()
    WebDriverWait(webkit, 5).until(is_solved)


def test_a_weave_is_read_and_judged(run, webkit, tmp_path):
    run("play", "time-weave", "-o", "a.html")
    webkit.get((tmp_path / "a.html").as_uri())
    assert webkit.find_element(By.CSS_SELECTOR, ".card.top").text.count("Row") == 1
    press(webkit, "False")
    assert webkit.find_element(By.CSS_SELECTOR, ".card.top:last-child").text.count("Column") == 1
