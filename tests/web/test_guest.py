"""A guest's first minute on a phone, and the hints that the page gives."""

import re

import pytest

import towerweave
from tests.paper import pseudo
from tests.web.hands import PHONE, Hand, TowerHand, WeaveHand, click, hint, kept, settle, status

SIZES = [(320, 568), (390, 844), (844, 390)]


def overlap(a, b):
    return all(
        min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def holds(box, point):
    return 0 < point[0] - box["x"] < box["width"] and 0 < point[1] - box["y"] < box["height"]


def hint_letters(page):
    settle(page)
    return page.locator(".sheet text[fill='#fff']").all_text_contents()


def test_it_opens_on_the_goal_and_the_entrance_and_nothing_covers_the_board(opened):
    page, tower, answer = opened("six-floors", "--answer-word", "lantern", **PHONE)
    hand = TowerHand(page, tower, touch=True)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        assert page.locator(".status").get_by_text("draw one path from the entrance").is_visible()
        frames = hand.frames()
        entrance = hand.point(answer["path"][0], frames)
        assert holds(frames[".board"], entrance)
        assert holds(frames[".sheet"], entrance)
        assert frames["garden"][2] * tower.around / tower.garden.surface.row_lengths[-1] > 31.9
        assert not overlap(page.locator(".status").bounding_box(), frames[".board"])
        page.get_by_role("button", name="The rule of garden").tap()
        rule = page.locator(".panels > .text:visible")
        assert "dead end" in rule.text_content()
        assert rule.locator(".picture").is_visible()
        assert not overlap(rule.bounding_box(), page.locator(".board").bounding_box())
        assert not overlap(page.locator(".name").first.bounding_box(), page.locator(".sheet").bounding_box())


@pytest.mark.parametrize(("options", "has_mouse"), [(PHONE, False), ({}, True)])
def test_help_fits_the_device_and_comes_after_the_rules(opened, options, has_mouse):
    page, _, _ = opened("tiny", **options)
    click(page, "Rules")
    rules = page.locator(".panels > .text:visible")
    assert rules.evaluate("rules => rules.scrollHeight <= rules.clientHeight")
    page.get_by_text("How to play").click()
    assert ("right-click" in rules.inner_text()) == has_mouse != ("two fingers" in rules.inner_text())
    shown = "icons => icons.map(icon => icon.innerHTML)"
    explained = page.locator(".help .icon").evaluate_all(shown)
    assert set(page.locator(":is(header, main) .icon").evaluate_all(shown)) <= set(explained)


def test_the_tour_is_done_by_touch_and_leaves_the_puzzle_alone(opened):
    page, _, _ = opened("three-floors", **PHONE)
    click(page, "Tour")
    hand, words = Hand(page, touch=True), page.locator(".tour [role=log]")
    script = "copy => { const {e, f, a} = copy.parentNode.getScreenCTM(); return [e, f, a] }"
    x, y, cell = page.locator("[href='#bground0']").first.evaluate(script)

    def draw(*points):
        hand.drag(*((x + cell * right, y + cell * down) for right, down in points))
        settle(page)

    draw((1.5, 1.5), (2.5, 1.5), (2.5, -0.3))
    assert "Step 2" in words.text_content()
    grip = page.get_by_role("button", name="Move floor").bounding_box()
    hand.drag((grip["x"] + 9, grip["y"] + 9), (grip["x"] + 9 + 2 * cell, grip["y"] + 9))
    settle(page)
    assert "Step 3" in words.text_content()
    draw((2.5, 0.5), (2.5, -1.1), (3.5, -1.1), (4.5, -1.1))
    draw((0.5, -1.1), (0.5, -2.9))
    assert "Step 4" in words.text_content()
    draw((0.5, -2.9), (0.5, -4.2))
    assert "solved" in words.text_content()
    click(page, "Back to the puzzle")
    assert page.get_by_role("button", name="Undo").is_disabled()


def test_a_stroke_along_a_stub_and_through_its_ring_joins(opened):
    page, tower, _ = opened("tiny", **PHONE)
    hand = TowerHand(page, tower, touch=True)
    x, y = hand.at("garden:r1c2")
    cell = hand.frame("garden")[2]
    hand.drag((x - cell, y), (x, y), (x, y - 0.8 * cell))
    stub = kept(page)["facts"]
    hand.drag((x - cell, y), (x, y), (x, y - 1.6 * cell))
    assert kept(page)["facts"][:-1] == stub
    hand.drag((x, y), (x, y - 1.6 * cell))
    assert len(kept(page)["facts"]) == 1


def test_a_wrong_path_to_the_summit_reads_as_wrong_and_a_right_one_names_the_word(opened):
    page, tower, answer = opened("three-floors", "--answer-word", "owl")
    hand = TowerHand(page, tower)
    hand.stack(answer["assembly"])
    hand.draw(answer["path"])
    assert status(page)[0].startswith("The path is right!")
    pairs = ((f"{name}:r1c{c}", f"{name}:r1c{c + 1}") for name in tower.layers for c in range(1, 8))
    hand.draw(next(pair for pair in pairs if set(answer["path"]).isdisjoint(pair)))
    assert status(page)[0].startswith("Not solved")
    click(page, "Undo")
    click(page, "Branch")
    for branch in answer["branches"]:
        hand.draw(branch)
    assert "spell the word to call in" in status(page)[0]


def test_reading_a_weave_changes_nothing(opened):
    page, _, _ = opened("time-weave", **PHONE)
    hand, first = WeaveHand(page, touch=True), page.locator(".crossing").text_content()
    assert hand.at(0, 1)[0] - hand.at(0, 0)[0] > 100  # so a fact is set in 10 px
    hand.drag(hand.at(1, 1))
    assert page.locator(".crossing").text_content() != first
    before = hand.at(0, 0)
    hand.drag(hand.at(2, 2), hand.at(1, 1))
    settle(page)
    assert hand.at(0, 0)[0] < before[0] - 50
    assert page.get_by_role("button", name="Undo").is_disabled()


def test_hints_find_a_wrong_cross_and_a_wrong_letter_and_can_be_seen_again(opened):
    page, tower, answer = opened("three-floors", "--hints", **PHONE)
    hand, words = TowerHand(page, tower, touch=True), tower.layers["meandering-words"]
    cell = next(
        node
        for node in answer["path"]
        if node.startswith(words.name) and (int(node[-3]) - 1, int(node[-1]) - 1) not in words.clued
    )
    click(page, "Cross")
    hand.drag(hand.at(cell))
    click(page, "Hints")
    assert "crossed A out" in hint(page, 3)[2]
    assert hint_letters(page) == ["A"]
    assert holds(page.locator(".board").bounding_box(), hand.point(cell, hand.frames()))
    click(page, "Undo")
    assert hint_letters(page) == []

    wrong = []
    for letter in sorted(set("".join(words.rule.keys()["words"]))):
        page.locator(".sheet").press(letter)
        settle(page)
        if "is wrong" in hint(page, 1)[-1] or "Look at Meandering" in hint(page, 0)[-1]:
            wrong.append(letter)
        page.locator(".sheet").press("Delete")
        settle(page)
    assert len(wrong) == len(set("".join(words.rule.keys()["words"]))) - 1

    page.reload()
    click(page, "Hints")
    page.get_by_text("Earlier hints").click()
    page.get_by_role("button", name="crossed A out").click()
    assert hint_letters(page) == ["A"]


def test_a_step_s_letters_are_drawn_in_sight(opened):
    page, tower, _ = opened("three-floors", "--hints", **PHONE)
    steps, seen = {step.why: step for step in towerweave.explain(tower).steps}, 0
    click(page, "Hints")
    for _ in range(15):
        if step := steps.get(hint(page, 1)[-1]):
            assert sorted(hint_letters(page)) == sorted(step.details["marks"])
            seen += len(step.details["marks"])
    assert seen


def test_hints_tell_only_what_is_left_to_draw(opened):
    page, tower, answer = opened("three-floors", "--hints")
    hand = TowerHand(page, tower)
    hand.solve(answer)
    click(page, "Hints")
    assert hint(page, 1) == ["There is nothing more to tell."]


def test_a_weave_s_hint_finds_a_false_fact_on_top(opened):
    page, weave, _ = opened("time-weave", "--hints")
    hand = WeaveHand(page)
    hand.swap(0, 0)
    if weave.strips[kept(page)["columns"][0]].cells[0].truth:
        hand.swap(0, 0)
        assert not weave.strips[kept(page)["rows"][0]].cells[0].truth
    click(page, "Hints")
    assert hint(page, 3)[2] == "At A, the fact that lies on top is false."
    assert hint_letters(page) == ["A"]


@pytest.mark.parametrize("name", ["three-floors", "time-weave"])
def test_a_page_speaks_one_language_and_its_labels_fit_the_narrowest_phone(opened, name):
    pseudo.write_catalogue("ru.po")
    narrow = PHONE | {"size": (320, 568)}
    page, _, _ = opened(name, "--hints", "--language", "ru.po", **narrow)
    page.locator("[name=hints]").tap()
    hint(page, 6)
    said = page.evaluate(
        """[...document.querySelectorAll("body :not(script)")].map(each => [
            ...[...each.childNodes].filter(node => node.nodeType == 3).map(node => node.data), each.ariaLabel,
        ]).flat().join(" ")"""
    )
    own = [word for text in pseudo.own_words(name) for word in re.findall(r"\w+", text)]
    assert pseudo.untranslated(said, []) - set(own) == set()

    page, _, _ = opened(name, "--hints", "--language", "de", **narrow)
    script = """buttons => buttons.filter(each => {
        const {left, right} = each.getBoundingClientRect();
        const isCut = each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight;
        return left < 0 || right > 320 || isCut;
    }).map(each => each.textContent)"""
    assert len({each.bounding_box()["y"] for each in page.locator(".tools > button").all()}) <= 1
    for tab in page.locator(".tabs button:visible").all():
        tab.tap()
        assert page.locator("button:visible").evaluate_all(script) == []
