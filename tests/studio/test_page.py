"""The studio in Chromium."""

import zipfile

import pytest

import towerweave
from tests.web.hands import NO_WEBGL, TowerHand, click
from towerweave.studio.drafts import new_text


def verdict(page):
    page.wait_for_selector(".verdict:not([data-status=thinking])")
    return page.locator(".verdict").text_content()


def text_of(page):
    verdict(page)
    return page.get_by_label("The file's text").input_value()


def retitle(page, title):
    page.get_by_label("Title").fill(title)
    page.get_by_label("Title").press("Enter")
    verdict(page)


def test_a_tower_is_drawn_from_blank_to_a_kit(studio, visit, tmp_path):
    page = visit(studio("mine.toml").address, before=NO_WEBGL)
    for name, value in ("Around", "4"), ("High", "2"), ("Floors", "1"):
        page.get_by_label(name, exact=True).fill(value)
    click(page, "A blank tower")
    page.get_by_label("Title").wait_for()
    assert verdict(page) == "Several solutions"
    click(page, "Save")
    page.get_by_role("heading", name="mine.toml", exact=True).wait_for()
    hand = TowerHand(page, towerweave.load(tmp_path / "mine.toml"))

    click(page, "*")
    hand.drag(hand.at("masyu:r1c1"))
    for key in "ArrowUp", "9":
        page.keyboard.press(key)
    assert verdict(page) == "No solution"
    page.get_by_role("button", name="Remove", exact=True).click()
    assert ("* . . ." in text_of(page), "9" in text_of(page)) == (True, False)
    for _ in range(3):
        click(page, "Undo")
    assert text_of(page) == (tmp_path / "mine.toml").read_text()

    click(page, "Path")
    path = [f"garden:{cell}" for cell in ("r2c3", "r2c4", "r2c1", "r1c1")]
    path += [f"masyu:{cell}" for cell in ("r2c1", "r2c2", "r2c3", "r1c3")] + [
        "deck:r3c3",
        "deck:r2c3",
        "deck:centre",
    ]
    hand.draw(path)
    while verdict(page) == "Several solutions":
        page.get_by_role("button", name="Place", exact=True).first.click()
    assert verdict(page) == "One solution"
    click(page, "Next")
    assert page.get_by_role("log").text_content().startswith("1. ")
    page.keyboard.press("Control+s")
    page.get_by_role("heading", name="mine.toml", exact=True).wait_for()
    (answer,) = towerweave.solve(tmp_path / "mine.toml").solutions
    assert answer.to_json()["path"] == path

    click(page, "Make")
    page.get_by_alt_text("Page 1").wait_for()
    with page.expect_download() as download:
        click(page, "Kit")
    assert "kit/players/parts.pdf" in zipfile.ZipFile(download.value.path()).namelist()
    assert [each.name for each in tmp_path.iterdir()] == ["mine.toml"]


def test_nothing_is_lost_to_an_editor_a_second_tab_or_a_killed_server(studio, visit, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(new_text("tiny"))
    served = studio("mine.toml")
    page = visit(served.address, before=NO_WEBGL)
    file.write_text(f"# one\n{new_text('tiny')}")
    page.wait_for_function("() => document.querySelector('textarea').value.startsWith('# one')")

    retitle(page, "Mine")
    file.write_text(f"# two\n{new_text('tiny')}")
    click(page, "Keep mine")
    page.get_by_role("dialog").wait_for(state="detached")
    assert '"Mine"' in text_of(page)
    assert file.read_text().startswith("# two")

    other = visit(served.address, before=NO_WEBGL)
    assert '"Mine"' in text_of(other)
    retitle(other, "Theirs")
    click(other, "Save")
    page.get_by_text("has been changed elsewhere").wait_for()
    click(page, "Keep mine")
    retitle(page, "Unsaved")

    served.process.kill()
    page.get_by_text("The studio has stopped").first.wait_for()
    page.goto(studio("mine.toml", port=served.port).address)
    page.get_by_text("Your unsaved work is back").wait_for()
    assert '"Unsaved"' in text_of(page)
    assert '"Theirs"' in file.read_text()


@pytest.mark.slow
def test_a_weave_takes_a_pasted_table_and_a_tower_an_address(studio, visit):
    page = visit(studio("time-weave").address)
    assert verdict(page) == "One solution"
    paste = """(box, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
    }"""
    page.get_by_label("Year 1", exact=True).evaluate(paste, "1901\tOne\ttrue\n1902\tTwo\ttrue\n")
    assert verdict(page) == "No solution"
    assert page.get_by_label("Fact 2", exact=True).input_value() == "Two"
    click(page, "Undo")
    assert verdict(page) == "One solution"
    click(page, "New")
    click(page, "first-climb")
    click(page, "Import a floor…")
    page.get_by_label("A puzz.link or Penpa+ address").fill("https://puzz.link/p?masyu/6/3/09i020")
    click(page, "Import")
    click(page, "Close")
    assert 'rule = "masyu"' in text_of(page)
