"""Works a page by the pointer alone, as a person would."""

import io
import json
from itertools import pairwise

import numpy as np
from PIL import Image

import towerweave
from towerweave.kinds import kind_of

NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"  # 3D in software is slow, so most do without
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def as_printed(source):
    """A puzzle and its answer's JSON, as the page has them."""
    puzzle = towerweave.load(source)
    handout = kind_of(puzzle).for_guests(puzzle)
    return handout.puzzle, handout.printed_answer(towerweave.solve(puzzle).solutions[0]).to_json()


def second_tab(page, address):
    tab = page.context.new_page()
    tab.add_init_script(NO_WEBGL)
    tab.goto(address)
    tab.wait_for_selector("[data-state]", state="attached")
    return tab


def settle(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def pixels(page, selector):
    settle(page)
    return np.asarray(Image.open(io.BytesIO(page.locator(selector).screenshot())).convert("RGB"), int)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def status(page):
    settle(page)
    return list(filter(None, page.locator("[role=status]").all_text_contents()))


def hint(page, times):
    for _ in range(times):
        page.locator(".text > button.primary").click()
    return page.get_by_role("log").locator("p").all_text_contents()


def saved(page, path):
    if page.context.browser.browser_type.name == "firefox":  # Playwright does not see its downloads
        path.write_text(json.dumps(game := kept(page)), "utf-8")
        return game
    click(page, "Game")
    with page.expect_download() as download:
        click(page, "Save to a file")
    download.value.save_as(path)
    return json.loads(path.read_text("utf-8"))


def kept(page):
    """The game as the browser keeps it."""
    return json.loads(page.evaluate("dispatchEvent(new Event('pagehide')), Object.values(localStorage)[0]"))


class Hand:
    def __init__(self, page, touch=False):
        self.page = page
        self._touch = page.context.new_cdp_session(page) if touch else None

    def drag(self, *points, button="left"):
        if self._touch:
            for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * len(points), points, strict=False):
                self._touch.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(*map(round, points[0]))
            self.page.mouse.down(button=button)
            for point in points[1:]:
                self.page.mouse.move(*map(round, point))
            self.page.mouse.up(button=button)


class TowerHand(Hand):
    """It finds a place from the grid's own sizes, and from where the page shows its layer."""

    FRAMES = """async names => {
        await new Promise(requestAnimationFrame);
        const frames = names.map((name, layer) => {
            const copy = document.querySelector(`[href="#ground${layer}"]`);
            const {e, f, a} = copy.parentNode.getScreenCTM();
            return [name, [e, f, a]];
        });
        const box = key => [key, document.querySelector(key).getBoundingClientRect().toJSON()];
        return [...frames, box(".sheet"), box(".board")];
    }"""

    def __init__(self, page, tower, touch=False):
        super().__init__(page, touch)
        self.tower = tower
        self._names = list(tower.layers)

    def frames(self):
        """Each layer's origin on the screen, and the size of a cell: less than 0 if it is flipped."""
        return dict(self.page.evaluate(self.FRAMES, self._names))

    def frame(self, name):
        return self.frames()[name]

    def stack(self, assembly):
        for index, setting in enumerate(assembly):
            name = setting["layer"]
            if (self.frame(name)[2] < 0) != setting.get("flipped", False):
                click(self.page, f"Flip {self.tower.layers[name].title}")
            while self._order().index(name) > index + 1:
                rows = len(self.tower.layers[self._order()[self._order().index(name) - 1]].clues)
                self._pull(name, 0, rows + 0.6)
            if turn := self.turns_to(name, setting["rotation"]):
                self._pull(name, turn, 0)

    def turns_to(self, name, rotation):
        (x, _, cell), origin = self.frame(name), self.frame("garden")[0]
        return (
            rotation - round((x - origin) / abs(cell) - (cell < 0) - (name == "deck") / 2)
        ) % self.tower.around

    def draw(self, nodes, button="left"):
        """In one stroke, until it runs off the side or out of sight."""
        stroke, frames = [], {}
        for a, b in pairwise(nodes):
            if not stroke or not self._fits(self.point(b, frames, stroke[-1]), frames):
                if stroke:
                    self.drag(*stroke, button=button)
                frames = self._look_at(a)
                stroke = [self.point(a, frames)]
            stroke.append(self.point(b, frames, stroke[-1]))
        self.drag(*stroke, button=button)
        settle(self.page)

    def at(self, node):
        return self.point(node, self._look_at(node))

    def solve(self, answer):
        self.stack(answer["assembly"])
        self.draw(answer["path"])
        if answer["branches"]:
            click(self.page, "Branch")
        for branch in answer["branches"]:
            self.draw(branch)

    def _order(self):
        frames, layers = self.frames(), self.tower.layers
        return sorted(
            layers, key=lambda name: -frames[name][1] - frames[name][2] * len(layers[name].clues) / 2
        )

    def _pull(self, name, right, down):
        grip = self.page.get_by_role("button", name=f"Move {self.tower.layers[name].title}:")
        grip.evaluate("grip => grip.scrollIntoView({block: 'center'})")
        box, cell = grip.bounding_box(), abs(self.frame(name)[2])
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.drag((x, y), (x + right * cell, y + down * cell))

    def _look_at(self, node):
        seen = self.frames()
        board = seen[".board"]
        offset = self.point(node, seen)[1] - board["y"] - board["height"] / 2
        if abs(offset) < board["height"] / 4:
            return seen
        self.page.locator(".board").evaluate("(board, offset) => board.scrollBy(0, offset)", offset)
        return self.frames()

    def _fits(self, point, frames):
        sheet, board = frames[".sheet"], frames[".board"]
        return 0 < point[0] - sheet["x"] < sheet["width"] and 5 < point[1] - board["y"] < board["height"] - 5

    def point(self, node, frames, near=None):
        name, _, place = node.rpartition(":")
        x, y, cell = frames[name]
        if place == "centre":
            return near[0], y
        row, column = (int(each) - 1 for each in place[1:].split("c"))
        lengths, around = self.tower.layers[name].surface.row_lengths, self.tower.around
        half = 0 if name == "deck" else 0.5
        x += cell * (column + half) * around / lengths[min(row, len(lengths) - 1)]
        middle = near[0] if near else frames[".sheet"]["x"] + frames[".sheet"]["width"] / 2
        return x + round((middle - x) / (around * cell)) * around * cell, y + cell * (row + half)


class WeaveHand(Hand):
    def at(self, row, column):
        script = """(sheet, [r, c]) => {
            const {x, y} = new DOMPoint(1.25 * c + 0.5, 1.25 * r + 0.5).matrixTransform(sheet.getScreenCTM());
            return [x, y];
        }"""
        return self.page.locator(".sheet").evaluate(script, [row, column])

    def swap(self, row, column):
        self.drag(self.at(row, column))
        self.page.locator(".card:not(.top)").get_by_role("button", name="On top").click()

    def solve(self, weave, answer):
        self.swap(0, 0)  # so that there is a game to read
        for lane, name in enumerate(answer["rows"]):
            if (now := kept(self.page)["rows"].index(name)) != lane:
                self.drag(self.at(now, 0), self.at(lane, 0))
        for lane, name in enumerate(answer["columns"]):
            if (now := kept(self.page)["columns"].index(name)) != lane:
                self.drag(self.at(0, now), self.at(0, lane))
        for name in answer.get("reversed", ()):
            is_row = name in answer["rows"]
            self.drag(
                self.at(answer["rows"].index(name), 0)
                if is_row
                else self.at(0, answer["columns"].index(name))
            )
            click(self.page, f"Reverse {name}")
        tops = iter(kept(self.page)["on_top"])
        for r, name in enumerate(answer["rows"]):
            facts = weave.strips[name].cells[:: -1 if name in answer.get("reversed", ()) else 1]
            for c, fact in enumerate(facts):
                if (next(tops) == name) != fact.truth:
                    self.swap(r, c)
        settle(self.page)
