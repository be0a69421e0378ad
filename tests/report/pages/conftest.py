import itertools
import os
import shutil

import pytest

from realpolitik.report.pages import replay

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
DESK = {"width": 1000, "height": 640}
VISITS = itertools.count()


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


@pytest.fixture(scope="module")
def tabs(browser):
    """A tab costs more than most tests do, so there is one for each kind of window."""
    opened, faults = {}, []

    def tab_for(options):
        if (key := repr(options)) not in opened:
            tab = opened[key] = browser.new_page(**{"viewport": DESK} | options)
            tab.on("console", lambda message: faults.append(message.text))
            tab.on("pageerror", lambda error: faults.append(error.stack))
            tab.on("dialog", lambda dialog: (faults.append("a dialog"), dialog.dismiss()))
            tab.on("request", lambda it: it.is_navigation_request() or faults.append(it.url))
        return opened[key]

    return tab_for, faults


@pytest.fixture
def visit(tabs):
    """Loads a file. The test fails on any console message, error, dialog or further request."""
    tab_for, faults = tabs
    faults.clear()

    def visit(path, address="", **options):
        tab = tab_for(options)
        # A query of its own makes it a fresh load, even of the file that the tab is showing.
        tab.goto(f"{path.as_uri()}?{next(VISITS)}{address}")
        tab.wait_for_function(
            "!document.getElementById('replay') || 'ready' in document.body.dataset"
        )
        return tab

    yield visit
    assert not faults


@pytest.fixture
def watch(visit, tmp_path):
    """Opens the replay of a game."""

    def watch(game, address="", **options):
        replay.write(game, tmp_path / "replay.html")
        return visit(tmp_path / "replay.html", address, **options)

    return watch
