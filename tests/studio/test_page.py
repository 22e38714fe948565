"""The studio in Chromium."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

import towerweave
from tests.web.hands import NO_WEBGL, TowerHand, click, second_tab
from towerweave.loading import parse_puzzle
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


def test_a_weave_takes_a_pasted_table_and_a_tower_an_address(studio, visit):
    page = visit(studio("time-weave").address, before=NO_WEBGL, permissions=["clipboard-write"])
    assert verdict(page) == "One solution"
    page.evaluate(
        "text => navigator.clipboard.writeText(text)", "Year\tFact\tTrue\n1901\tOne\tyes\n1902\tTwo\tyes\n"
    )
    page.get_by_label("Fact 1", exact=True).press("Control+v")
    expect(page.get_by_label("Year 2", exact=True)).to_have_value("1902")
    expect(page.get_by_label("True 2", exact=True)).to_be_checked()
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


@pytest.fixture
def mine(studio, visit, tmp_path):
    """The studio on a file, its page, and the file."""
    file = tmp_path / "mine.toml"
    file.write_text(new_text("tiny"))
    served = studio("mine.toml")
    return served, visit(served.address, before=NO_WEBGL), file


def shows_title(page, title):
    expect(page.get_by_label("Title")).to_have_value(title)


@pytest.mark.parametrize("is_unsaved", [False, True])
def test_a_tab_of_an_earlier_studio_touches_nothing(mine, studio, is_unsaved):
    served, old, _ = mine
    retitle(old, "Old")
    if not is_unsaved:
        click(old, "Save")
        old.get_by_role("heading", name="mine.toml", exact=True).wait_for()
    served.process.kill()
    served.process.wait()
    new = second_tab(old, studio("mine.toml", port=served.port).address)
    shows_title(new, "Old")
    retitle(new, "New")
    click(old, "Undo")
    retitle(new, "Newer")
    old.get_by_text("The studio has stopped").first.wait_for()
    assert "Newer" in old.evaluate("JSON.stringify(localStorage)")
    shows_title(new, "Newer")
    new.reload()
    shows_title(new, "Newer")


def test_two_tabs_follow_each_other(mine):
    served, page, file = mine
    title, other = page.get_by_label("Title").input_value(), second_tab(page, served.address)
    retitle(page, "One")
    shows_title(other, "One")
    click(page, "Undo")
    shows_title(other, title)
    retitle(other, "Two")
    shows_title(page, "Two")
    click(page, "Save")
    other.get_by_role("heading", name="mine.toml", exact=True).wait_for()
    assert '"Two"' in file.read_text()


def save_as(page, name):
    page.get_by_label("Its name").fill(name)
    page.keyboard.press("Enter")


def test_a_new_draft_is_not_saved_over_the_opened_file(mine, tmp_path):
    _, page, file = mine
    retitle(page, "Mine")
    click(page, "New")
    click(page, "Save it")
    click(page, "first-climb")
    page.get_by_role("heading", name="New draft").wait_for()
    page.reload()
    page.get_by_text("Your unsaved work is back").wait_for()
    click(page, "Save")
    save_as(page, "mine")
    page.get_by_text("this file exists").wait_for()
    save_as(page, "climb")
    page.get_by_role("heading", name="climb.toml", exact=True).wait_for()
    click(page, "Undo")  # to the other puzzle, which is not saved over this one either
    page.get_by_role("heading", name="New draft").wait_for()
    click(page, "Redo")
    retitle(page, "Copy")
    click(page, "Save as…")
    save_as(page, "copy")
    page.get_by_role("heading", name="copy.toml", exact=True).wait_for()
    assert towerweave.load(file).title == "Mine"
    assert (tmp_path / "climb.toml").read_text() == new_text("first-climb")
    assert towerweave.load(tmp_path / "copy.toml").title == "Copy"


def test_escape_does_not_discard_unsaved_work(mine):
    served, page, file = mine
    retitle(page, "Unsaved")
    page.goto("about:blank")
    file.write_text(f"# changed\n{new_text('tiny')}")
    page.goto(served.address)
    page.get_by_role("button", name="Bring back my work").wait_for()
    page.keyboard.press("Escape")
    page.wait_for_selector("[data-state]", state="attached")
    page.reload()
    shows_title(page, "Unsaved")


def test_a_change_from_outside_reaches_the_text_under_the_cursor(mine):
    _, page, file = mine
    click(page, "File")
    page.get_by_label("The file's text").click()
    file.write_text(f"# outside\n{new_text('tiny')}")
    page.wait_for_function("() => document.querySelector('textarea').value.startsWith('# outside')")
    page.keyboard.press("Control+End")
    page.keyboard.type("# typed")
    page.get_by_role("heading", name="not saved").wait_for()
    page.keyboard.press("Control+s")
    page.get_by_role("heading", name="mine.toml", exact=True).wait_for()
    assert file.read_text() == f"# outside\n{new_text('tiny')}# typed"


@pytest.mark.parametrize(
    ("name", "field", "size", "loss"),
    [("time-weave", "Rows", "3", "20 facts"), ("three-floors", "Cells around", "6", " clues")],
)
def test_a_smaller_size_asks_before_it_deletes(studio, visit, name, field, size, loss):
    page = visit(studio(name).address, before=NO_WEBGL)
    box = page.get_by_label(field, exact=True)
    old = box.input_value()
    for answer in "Cancel", "Delete":
        box.fill(size)
        box.press("Enter")
        assert loss in page.get_by_role("dialog").text_content()
        click(page, answer)
        expect(box).to_have_value(old if answer == "Cancel" else size)
        expect(page.get_by_role("button", name="Undo")).to_be_enabled(enabled=answer == "Delete")


def test_a_copy_of_a_file_is_read_in_its_own_encoding(studio, visit):
    page = visit(studio().address, before=NO_WEBGL)
    text = re.sub("(?m)^title = .*", 'title = "Türme für Gäste"', new_text("tiny"))
    file = {"name": "a.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)
    shows_title(page, "Türme für Gäste")


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def download(page, name):
    with page.expect_download(timeout=120_000) as started:
        click(page, name)
    return started.value.path()


def test_pasted_facts_become_a_unique_weave_and_its_german_kit(studio, visit):
    page = visit(studio().address, before=NO_WEBGL, permissions=["clipboard-write"])
    click(page, "A blank weave")
    page.get_by_label("Fact 1", exact=True).click()
    rows = [f"{n}\tJürgen fährt zum {n}. Mal nach Köln\t{1990 + n}\t{'x' * (n > 24)}" for n in range(1, 27)]
    paste(page, "\n".join(["Nr\tWas\tWann\tGeflunkert", *rows]))
    expect(page.get_by_label("Column 3", exact=True)).to_have_value("year")
    page.get_by_label("Its message").fill("Jahre 4 euch!")
    click(page, "Make the weave")
    assert page.get_by_text("Choose one column").is_visible()
    page.get_by_label("Column 1", exact=True).select_option("ignore")
    page.get_by_label("Column 4", exact=True).select_option("false")
    page.get_by_label("Who met whom").fill("Käthe; Jürgen\nÄnne; Günther\nBärbel; Jörg\nSören; Zoë")
    page.get_by_label("Its message").fill("Jahre im Käfer")
    click(page, "Make the weave")
    assert "--" not in page.get_by_role("dialog", name="That did not work").text_content()
    click(page, "Spell with well-known facts too")
    page.get_by_role("dialog", name="Done").get_by_role("button", name="Close").click()
    assert verdict(page) == "One solution"
    assert re.search("truth = false.*zum 25. Mal", text_of(page))
    assert "Sören" in text_of(page)
    click(page, "Make")
    expect(page.get_by_label("Players' language")).to_have_value("de")
    assert b'lang="de"' in zipfile.ZipFile(download(page, "Kit")).read("kit/players/play.html")


def test_a_dropped_spreadsheet_opens_the_dialog(studio, visit):
    page = visit(studio().address, before=NO_WEBGL)
    script = """() => {
        const dropped = new DataTransfer();
        dropped.items.add(new File(["Fact;Year;Lie?\\nWe move;2003;no\\nWe fly;2004;yes"], "ours.csv"));
        return dropped;
    }"""
    page.dispatch_event("dialog", "drop", {"dataTransfer": page.evaluate_handle(script)})
    for column, role in enumerate(["text", "year", "false"], 1):
        expect(page.get_by_label(f"Column {column}")).to_have_value(role)


def test_make_offers_a_word_held_back_rules_and_a_way_past_a_refusal(mine):
    _, page, file = mine
    file.write_text(new_text("three-floors"))
    shows_title(page, "The Turret: three floors")
    click(page, "Make")
    page.get_by_text("Hold rules back").click()
    page.get_by_label("Which way up?").check()
    page.get_by_label("Answer word").fill("owl")
    made = download(page, "Playable page").read_text("utf-8")
    assert ("The word to call in" in made, "Which way up?" in made) == (True, False)
    file.write_text(new_text("tower", 4, 2, 1))
    expect(page.locator(".verdict")).to_have_text("Several solutions", timeout=15_000)
    page.get_by_label("Answer word").fill("")
    click(page, "Playable page")
    assert "--" not in page.get_by_role("dialog", name="That did not work").text_content()
    assert download(page, "Make a page that checks nothing").stat().st_size


def test_an_address_is_pasted_once_a_tower_resized_and_a_deck_number_typed(studio, visit):
    page = visit(studio().address, before=NO_WEBGL, permissions=["clipboard-write"])
    click(page, "A blank tower")
    hand, blank = TowerHand(page, parse_puzzle(new_text("tower"), "")), new_text("tower")
    page.get_by_label("Title").wait_for()
    x, y = hand.at("deck:r2c2")
    for _ in range(2):
        hand.drag((x + 9, y + 9))
    assert text_of(page) == blank
    page.keyboard.press("2")
    expect(page.get_by_label("The file's text")).not_to_have_value(blank)
    click(page, "Undo")
    assert text_of(page) == blank

    page.locator(".sheet").focus()
    paste(page, address := "https://puzz.link/p?masyu/6/3/09i020")
    expect(page.get_by_label("A puzz.link or Penpa+ address")).to_have_value(address)
    click(page, "Import")
    click(page, "Make the tower 6 around")
    assert "verify" not in page.get_by_role("dialog", name="The floor is added").text_content()
    click(page, "Show the advice")
    tower = parse_puzzle(text_of(page), "")
    assert (tower.around, len(tower.floors)) == (6, 3)


def test_one_press_places_only_clues_that_are_needed(studio, visit, tmp_path):
    (tmp_path / "mine.toml").write_text(new_text("tower", 4, 2, 1))
    page = visit(studio("mine.toml").address, before=NO_WEBGL)
    click(page, "Place as few clues as make it unique")
    click(page, "Close")
    assert verdict(page) == "One solution"
    page.get_by_text("No clue is spare.").wait_for()


def test_it_gives_the_minutes_makes_a_layer_again_and_takes_a_picture(run, studio, visit):
    run("generate", "tower", "-o", "mine.toml", "--around", 6, "--high", 3, "--floors", "masyu", "--seed", 1)
    page = visit(studio("mine.toml").address, before=NO_WEBGL)
    page.get_by_text(re.compile(r"\d+ to \d+ minutes. That is a model, not yet fitted")).wait_for()
    old = parse_puzzle(text_of(page), "")
    floor = old.floors[0]
    click(page, "Make this layer again")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled(timeout=45_000)
    page.keyboard.press("Escape")
    assert verdict(page) == "One solution"
    new = parse_puzzle(text_of(page), "")
    assert (new.garden, new.deck) == (old.garden, old.deck)

    click(page, "Undo")
    page.get_by_label("It is a picture").check()
    click(page, "A clue must stand here")
    row, column = next(cell for cell in floor.open_places if cell not in floor.clued)
    verdict(page)
    TowerHand(page, old).drag(TowerHand(page, old).at(f"{floor.name}:r{row + 1}c{column + 1}"))
    expect(page.get_by_label("The file's text")).to_have_value(re.compile(r"picture = true"))
    expect(page.get_by_label("The file's text")).to_have_value(re.compile(r"\? | \?"))
    verdict(page)
    assert page.locator(".sheet text").get_by_text("?").count() == 1
