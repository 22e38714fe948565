from playwright.sync_api import expect

from tests.event.evening import EULEN, EVENT, OWLS
from tests.web.hands import NO_WEBGL, PHONE, TowerHand, as_printed, click

KEPT = "JSON.parse(Object.values(localStorage)[0])"
SOON = {"timeout": 20_000}


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible(**SOON)


def station(page, name):
    return page.locator(".station", has=page.get_by_role("heading", name=name))


def call_in(page, name, text):
    station(page, name).get_by_role("textbox").fill(text)
    station(page, name).get_by_role("textbox").press("Enter")


def test_a_whole_evening_in_two_languages(hosting, visit, tmp_path):
    (tmp_path / "event.toml").write_text(EVENT, "utf-8")
    process, address = hosting("event.toml")
    host = visit(address)
    host.on("dialog", lambda dialog: dialog.accept())
    click(host, "QR codes")
    sees(host, "Scannt das")
    owls, eulen = (
        visit(link, before=NO_WEBGL, **PHONE) for link in host.locator(".code a").all_inner_texts()
    )
    scores = visit(host.get_by_text("Scoreboard").get_attribute("href"))
    sees(owls, "The lamp is out.")
    sees(eulen, "Es hat noch nicht begonnen.")
    click(host, "Progress")
    click(host, "Start")

    # A guess that is markup stays text, and the host accepts it all the same.
    call_in(owls, "Gate", "<b>pudding</b>")
    sees(owls, "That is not it.")
    host.locator("[data-what=wrong]", has_text="<b>pudding</b>").get_by_role("button").click()
    expect(station(owls, "Tower")).to_be_visible(**SOON)

    # A phone drops off the network, says so, and catches up.
    eulen.context.set_offline(True)
    sees(eulen, "Keine Verbindung")
    call_in(eulen, "Gate", "CREME BRULEE")
    sees(eulen, "kam keine Antwort")
    click(host, "Release for all")
    eulen.context.set_offline(False)
    sees(eulen, "hat eine Regel freigegeben")
    expect(eulen.locator(".offline")).to_be_hidden()
    station(eulen, "Gate").get_by_role("textbox").press("Enter")

    # At the paper tower: one floor's ladder, and a question about the stack.
    tower = station(eulen, "Tower")
    tower.get_by_text("Tipps", exact=True).click()
    for name in ("Elbschiffer", "Einen Tipp, bitte", "Mehr dazu"):
        tower.get_by_role("button", name=name).click()
    expect(tower.locator(".stage")).to_have_count(2)
    tower.get_by_text("Stimmt unser Stapel").click()
    tower.get_by_label("Stockwerk").first.select_option(as_printed("short-climb")[1]["assembly"][0]["layer"])
    click(eulen, "Fragen")
    sees(eulen, "Ja, das stimmt bisher.")
    call_in(eulen, "Tower", "Quartz")

    # Two phones each do a part of one game, while the host's computer is down.
    station(owls, "Stump").get_by_role("link").click()
    owls.wait_for_selector(".board")
    first, second = (visit(owls.url, before=NO_WEBGL) for _ in range(2))
    stump, answer = as_printed("tiny")
    process.kill()
    process.wait()
    sees(first, "No connection")
    TowerHand(first, stump).solve(answer | {"branches": []})
    click(second, "Branch")
    for branch in answer["branches"]:
        TowerHand(second, stump).draw(branch)
    assert hosting("event.toml")[1] == address
    for phone in (first, second, owls):
        sees(phone, "Solved!")
    expect(host.locator("td.solved")).to_have_count(4, **SOON)
    expect(scores.locator("th")).to_have_text([OWLS, EULEN], **SOON)
    with host.expect_download() as download:
        host.get_by_text("Results as CSV").click()
    assert "<b>pudding</b>" in download.value.path().read_text("utf-8")


def test_a_single_weave_is_open_at_once_and_its_phones_share_a_game(hosting, visit):
    host = visit(hosting("time-weave", "--teams", "2")[1])
    expect(host.locator(".code")).to_have_count(2)
    phone = visit(host.locator(".code a").last.get_attribute("href"))
    sees(phone, "Team 2")
    phone.get_by_role("link").click()
    other = visit(phone.url)
    phone.locator(".sheet").press("ArrowDown")
    phone.locator(".sheet").press("Shift+ArrowDown")
    phone.wait_for_function(f"() => {KEPT}.version === 1")
    other.wait_for_function(
        f"() => {KEPT}.mine.rows.join() === '{','.join(phone.evaluate(KEPT)['mine']['rows'])}'"
    )
    assert other.evaluate(KEPT)["version"] == 1
