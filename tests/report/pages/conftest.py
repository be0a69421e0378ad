import itertools
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack

import pytest

from helpers import started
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


class Browser:
    """It and its tabs cost more than most tests do, so this folder's tests share them."""

    def __init__(self):
        self.running, self.chromium, self.tabs, self.faults = ExitStack(), None, {}, []

    def _launch(self):
        found = next(filter(None, map(shutil.which, BROWSERS)), None)
        if not found:
            unavailable("there is no Chromium on PATH")
        try:
            from playwright.sync_api import sync_playwright
        except ImportError:
            unavailable("playwright is not installed")
        playwright = self.running.enter_context(sync_playwright())
        self.chromium = playwright.chromium.launch(executable_path=found, args=QUIET)
        self.running.callback(self.chromium.close)

    def tab(self, options, is_shared=True):
        """One for each kind of window."""
        if not self.chromium:
            self._launch()
        if not is_shared:
            return self.chromium.new_page(**options)
        if (key := repr(options)) not in self.tabs:
            tab = self.tabs[key] = self.chromium.new_page(**{"viewport": DESK} | options)
            fault = self.faults.append
            tab.on("console", lambda message: fault(message.text))
            tab.on("pageerror", lambda error: fault(error.stack))
            tab.on("dialog", lambda dialog: (fault("a dialog"), dialog.dismiss()))
            tab.on("request", lambda it: it.is_navigation_request() or fault(it.url))
        return self.tabs[key]

    def close(self):
        self.running.close()
        self.chromium, self.tabs = None, {}


BROWSER = Browser()


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    # Playwright keeps an event loop running, which must not reach the tests of other folders.
    if not nextitem or nextitem.path.parent != item.path.parent:
        BROWSER.close()


@pytest.fixture
def visit():
    """Loads a file. The test fails on any console message, error, dialog or further request."""
    BROWSER.faults.clear()

    def visit(path, address="", **options):
        tab = BROWSER.tab(options)
        # A query of its own makes it a fresh load, even of the file that the tab is showing.
        tab.goto(f"{path.as_uri()}?{next(VISITS)}{address}")
        assert not BROWSER.faults
        tab.wait_for_function("!document.getElementById('replay') || title.innerText != 'Loading…'")
        assert not BROWSER.faults
        return tab

    yield visit
    assert not BROWSER.faults


@pytest.fixture
def watch(visit, tmp_path):
    """Opens the replay of a game."""

    def watch(game, address="", **options):
        replay.write(game, tmp_path / "replay.html")
        return visit(tmp_path / "replay.html", address, **options)

    return watch


@pytest.fixture
def launch(tmp_path):
    """Starts `realpolitik studio` in an empty folder. Gives its process, with its `address`."""
    running = []

    def launch(*words):
        process = started("studio", *words, "--no-browser", cwd=tmp_path, stdout=subprocess.PIPE)
        running.append(process)
        line = process.stdout.readline().decode()
        assert line, process.stderr.read().decode()
        process.address = line.split()[-1]
        return process

    yield launch
    for process in running:
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]


@pytest.fixture
def browse():
    """Opens a studio in a tab of its own. The test fails on any error in the page."""
    tabs, faults = [], []

    def browse(studio, address=""):
        tab = BROWSER.tab({"viewport": {"width": 1200, "height": 760}}, is_shared=False)
        tab.set_default_timeout(20_000)
        tabs.append(tab)
        home = studio.address.partition("?")[0]
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("dialog", lambda dialog: (faults.append("a dialog"), dialog.dismiss()))
        tab.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        tab.goto(studio.address + address)
        tab.wait_for_selector("body[data-ready]")
        return tab

    yield browse
    for tab in tabs:
        tab.close()
    assert not faults
