"""`towerweave view` without a window, and the scene from Python."""

import io
import json
import re
import sys

import numpy as np
import pytest
from PIL import Image, ImageColor

from tests.viewer.puzzles import GATES, OPEN_TOWER, WALLED, solved, tower
from towerweave.drawing import palette
from towerweave.files.errors import InputError
from towerweave.viewer import api, pictures, renderer


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(pictures, "_STILL_ZOOM", 0.4)
    monkeypatch.setattr(pictures, "_GIF_SIDE", 200)
    monkeypatch.setattr(pictures, "_GIF_FRAMES", 4)


@pytest.fixture
def gates(tmp_path):
    (tmp_path / "gates.toml").write_text(GATES)
    return "gates.toml"


def pixels_of(image, colour):
    distances = np.linalg.norm(np.asarray(image.convert("RGB"), float) - ImageColor.getrgb(colour), axis=2)
    return (distances < 45).sum()


def scene_in(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])["scene"]


def test_the_path_shows_only_when_asked_for(run, gates):
    hidden = run("view", gates, "--screenshot", "hidden.png")
    shown = run("view", gates, "--solve", "--screenshot", "shown.png")
    assert (hidden.code, shown.code, shown.err) == (0, 0, "")
    assert "--solve" in hidden.err
    assert pixels_of(Image.open("hidden.png"), palette.PATH) == 0
    assert pixels_of(Image.open("shown.png"), palette.PATH) > 100


def test_each_side_is_another_picture_and_the_sheet_is_white():
    front, back, sheet = (api.png_bytes(tower(GATES), side=side) for side in ("front", "back", "all"))
    blocked = [pixels_of(Image.open(io.BytesIO(each)), palette.BLOCKED) for each in (front, back)]
    assert blocked[0] < blocked[1]
    assert Image.open(io.BytesIO(sheet)).getpixel((0, 0)) == (255, 255, 255)


def test_each_pair_of_a_weave_has_its_colour():
    from towerweave.weave.render.line_colours import line_colour

    weave, answer = solved("time-weave")
    image = Image.open(io.BytesIO(api.png_bytes(weave, answer)))
    assert all(pixels_of(image, line_colour(number)) > 300 for number in range(len(weave.meetings)))


def test_the_path_climbs_in_a_gif(run, gates):
    assert run("view", gates, "--solve", "--gif", "a.gif", "--climb").code == 0
    with Image.open("a.gif") as gif:
        assert (gif.n_frames, pixels_of(gif, palette.PATH)) == (4, 0)
        gif.seek(3)
        assert pixels_of(gif, palette.PATH) > 0


@pytest.mark.parametrize(("assembly", "verdict"), [("high:2,low:2", "Solved"), ("high:2,low:1", "No path")])
def test_a_build_is_judged_and_its_path_stays_hidden(run, gates, tmp_path, assembly, verdict):
    assert run("view", gates, "--assembly", assembly, "--html", "a.html").out.startswith(verdict)
    scene = scene_in((tmp_path / "a.html").read_text("utf-8"))
    # The file's names tell an order, so guests get others.
    assert [label["text"] for label in scene["labels"]] == ["garden", "Plain K", "Plain R", "deck"]
    assert not any(body["reached"] for body in scene["bodies"])


def test_a_flat_puzzle_needs_no_renderer(run, monkeypatch):
    monkeypatch.setattr(renderer, "_capabilities", lambda: "")
    assert run("view", "letters", "--screenshot", "blank.png", "--html", "a.html").code == 0
    assert run("view", "letters", "--solve", "--screenshot", "solved.png").code == 0
    blank, filled = (np.asarray(Image.open(f"{name}.png")).mean() for name in ("blank", "solved"))
    assert filled < blank < 255


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tower.toml --side top", "--side needs --screenshot"),
        ("tower.toml --gif a.gif --climb", "--solve or --answer"),
        ("tower.toml --solve --answer a.json", "not both"),
        ("tower.toml --time-limit 1 --html a.html", "--time-limit needs"),
        ("tower.toml --unroll --gif a.gif", "one side"),
        ("tower.toml --screenshot a.jpg", "must end in .png"),
        ("tower.toml --html tower.toml", "must end in .html"),
        ("three-floors --assembly sillo:1 --html a.html", 'did you mean "silo"'),
        ("time-weave --assembly rows=gan,gan --html a.html", "twice"),
        ("time-weave --unroll --html a.html", "only a tower"),
        ("letters --gif a.gif", "flat"),
    ],
)
def test_bad_requests_write_nothing(run, tmp_path, arguments, cause):
    (tmp_path / "tower.toml").write_text(OPEN_TOWER)
    done = run("view", *arguments.split())
    assert done.code == 2
    assert cause in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["tower.toml"]


@pytest.mark.parametrize(("text", "limit", "code"), [(WALLED, 60, 1), (GATES, 0, 3)])
def test_no_solution_makes_no_file(run, tmp_path, text, limit, code):
    (tmp_path / "a.toml").write_text(text)
    assert run("view", "a.toml", "--solve", "--time-limit", limit, "--html", "a.html").code == code
    assert not (tmp_path / "a.html").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 has a DISPLAY")
def test_with_no_display_it_names_the_flags(run, gates, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    done = run("view", gates)
    assert done.code == 2
    assert all(flag in done.err for flag in ("--screenshot", "--html", "--gif"))


@pytest.mark.skipif(sys.platform != "linux", reason="the packages are Linux's")
@pytest.mark.parametrize(
    "probe", ["import os; os.kill(os.getpid(), 9)", "import time; time.sleep(60)", "print('no context')"]
)
def test_with_no_renderer_it_names_the_package(run, gates, monkeypatch, probe):
    monkeypatch.setattr(renderer, "_PROBE", probe)
    monkeypatch.setattr(renderer, "_TIMEOUT", 0.3)
    monkeypatch.setattr(renderer, "_capabilities", renderer._capabilities.__wrapped__)
    done = run("view", gates, "--screenshot", "a.png")
    assert done.code == 2
    assert "libegl1" in done.err


@pytest.mark.parametrize("flag", ["html", "gif"])
def test_a_missing_glyph_is_a_warning_for_every_kind_of_file(flag, run, tmp_path):
    (tmp_path / "odd.toml").write_text('title = "\\U000E0FFF"' + OPEN_TOWER)
    assert "U+E0FFF" in run("view", "odd.toml", f"--{flag}", f"a.{flag}").err


def test_names_stay_text_in_the_page():
    hostile = "</script><b>{{data}}"
    page = api.html_bytes(tower(f'title = "{hostile}"' + OPEN_TOWER.replace("low", "</script><b>"))).decode()
    assert "<b>" not in page
    assert page.count("&lt;/script&gt;&lt;b&gt;{{data}}") == 1
    assert scene_in(page)["labels"][1]["text"] == "</script><b>"


def test_the_scene_is_a_plotter_to_add_to():
    import pyvista

    plotter = api.scene(tower(GATES))
    plotter.off_screen, plotter.window_size = True, (200, 200)
    plotter.add_mesh(pyvista.Sphere(radius=0.5, center=(0, 0, 2)), color="#00ff00", lighting=False)
    image = Image.fromarray(plotter.screenshot(return_img=True))
    plotter.close()
    assert pixels_of(image, "#00ff00") > 50
    assert pixels_of(image, palette.LAWN) > 50
    with pytest.raises(InputError, match="apart"):
        api.scene(tower(GATES), apart=2)
