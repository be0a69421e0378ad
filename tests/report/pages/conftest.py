import os
import shutil

import pytest

from realpolitik.report.pages import replay

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and in CI the browser tests must run")
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        unavailable("there is no Chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        unavailable("playwright is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails on any console message, error, dialog or further request."""
    tabs, faults = [], []

    def visit(path, address="", **options):
        tab = browser.new_page(**{"viewport": {"width": 1200, "height": 760}} | options)
        tabs.append(tab)
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("dialog", lambda dialog: (faults.append("a dialog"), dialog.dismiss()))
        tab.on("request", lambda it: it.url.split("#")[0] == path.as_uri() or faults.append(it.url))
        tab.goto(path.as_uri() + address)
        if tab.locator("#replay").count():
            tab.wait_for_selector("body[data-ready]")
        return tab

    yield visit
    for tab in tabs:
        tab.close()
    assert not faults


@pytest.fixture
def watch(visit, tmp_path):
    """Opens the replay of a game."""

    def watch(game, address="", **options):
        replay.write(game, tmp_path / "replay.html")
        return visit(tmp_path / "replay.html", address, **options)

    return watch
