"""The real window on a virtual screen, with real keys and clicks."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import ImageChops, ImageGrab

from tests.viewer.puzzles import OPEN_TOWER
from towerweave import load
from towerweave.tower.model.printed import printing_of
from towerweave.tower.model.tower import Setting, assembly_json

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Debian's xvfb and xdotool"
)

PATIENCE = 120
HIGH_FLOOR = (815, 170)
APART_SLIDER = (290, 638)
SCENE = (360, 0, 1366, 768)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def wait_until(condition, window):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert window.poll() is None, window.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_click_and_keys_rebuild_the_tower(display, tmp_path):
    environment = {**os.environ, "DISPLAY": display}
    saved = tmp_path / "open.answer.json"
    (tmp_path / "open.toml").write_text(OPEN_TOWER)

    def send(*words):
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=PATIENCE)

    def screen():
        return ImageGrab.grab(SCENE, xdisplay=display)

    command = [sys.executable, "-m", "towerweave", "view", "open.toml"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as window:
        try:
            wait_until(lambda: screen().convert("L").getextrema()[1] > 200, window)
            before = screen()
            assert before.getbbox()[3] < before.height  # the window ends above the foot of the screen
            send("mousemove", *HIGH_FLOOR, "click", 1, "key", "Right")
            send("mousemove", *APART_SLIDER, "click", 1)  # the floor stays picked
            send("key", "e", "w", "3")  # VTK's own keys do nothing
            send("key", "Right", "Right", "z", "x", "Down", "k")
            wait_until(saved.exists, window)
            wait_until(lambda: ImageChops.difference(before, screen()).getbbox(), window)
            send("key", "q")
            assert (window.wait(PATIENCE), window.stderr.read()) == (0, "")
        finally:
            window.kill()
    printing = printing_of(load(tmp_path / "open.toml"))  # the window starts from the parts as printed
    lower, upper = (floor.name for floor in printing.after.floors)
    built = Setting(upper, True, 2), Setting(lower), Setting("deck")
    assert json.loads(saved.read_text())["assembly"] == assembly_json(
        tuple(map(printing.undone.setting, built))
    )
