"""Debian's Chromium and Firefox, headless, with no network."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.hands import NO_WEBGL, as_printed

PROGRAMS = {
    "chromium": shutil.which("chromium") or shutil.which("chromium-browser"),
    "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
}
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--enable-unsafe-swiftshader",  # WebGL without a graphics card
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browsers():
    launched = {}

    def browser(name):
        if not PROGRAMS[name]:
            pytest.skip(f"needs {name}")
        if name not in launched:
            options = {"args": CHROMIUM_FLAGS} if name == "chromium" else {"channel": "moz-firefox"}
            launched[name] = getattr(playwright, name).launch(executable_path=PROGRAMS[name], **options)
        return launched[name]

    with sync_playwright() as playwright:
        yield browser
        for each in launched.values():
            each.close()


@pytest.fixture
def visit(browsers):
    """Opens a file or an address. A script's error, or a request to anywhere else, fails the test."""
    contexts, errors = [], []

    def visit(target, size=(1440, 900), browser="chromium", before="", **options):
        address = target if isinstance(target, str) else target.as_uri()
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browsers(browser).new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        own = ("data:", "blob:", address.rpartition("/")[0])
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("request", lambda request: request.url.startswith(own) or errors.append(request.url))
        if before:
            page.add_init_script(before)
        page.goto(address)
        page.wait_for_selector("[data-state]", state="attached")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def opened(run, visit, tmp_path):
    """The page of a puzzle, the puzzle, and its answer."""

    def opened(name, *flags, before=NO_WEBGL, **options):
        path = tmp_path / f"{Path(name).stem}.html"
        assert run("play", name, "-o", path, *flags).code == 0
        return visit(path, before=before, **options), *as_printed(name)

    return opened
