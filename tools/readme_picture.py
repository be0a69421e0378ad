"""Make docs/replay.png and docs/studio.png, both of the first war of `july-1914`.

python tools/readme_picture.py

It needs the `dev` extra, and Chromium on PATH.
"""

import io
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from realpolitik import Game
from realpolitik.report.pages import replay

DOCS = Path(__file__).parent.parent / "docs"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
SCENARIO = "july-1914"
# While the map can still be recognised.
LATEST_TURN = 10


def keep(tab: Page, name: str) -> None:
    picture = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(DOCS / name, optimize=True)
    print(f"{name}: {(DOCS / name).stat().st_size // 1000} kB")


def picture_replay(tab: Page, game: Game, folder: Path) -> None:
    """The story of the war, in its fiercest early turn."""
    battles = Counter(event.turn for event in game.events if event.type == "battle")
    replay.write(game, page := folder / "july.html")
    tab.goto(f"{page.as_uri()}#war=1&turn={max(range(LATEST_TURN + 1), key=battles.__getitem__)}")
    tab.wait_for_selector("body[data-ready]")
    keep(tab, "replay.png")


def picture_studio(tab: Page, game: Game, folder: Path) -> None:
    """The reasons for which the greatest of the later joiners came in."""
    joins = [event for event in game.events if event.type == "war_declared" and event.ally]
    later = [event for event in joins if joins[0].turn < event.turn <= LATEST_TURN] or joins
    opening = Game(SCENARIO).lands
    event = max(later, key=lambda event: opening[event.land or ""].army)
    command = [
        sys.executable,
        "-m",
        "realpolitik",
        "studio",
        SCENARIO,
        "--turns=30",
        "--no-browser",
    ]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as studio:
        try:
            assert studio.stdout
            tab.goto(f"{studio.stdout.readline().split()[-1]}#event={event.id}&war=1&tab=chronicle")
            tab.wait_for_selector(f"[data-motives='{event.id}']")
            keep(tab, "studio.png")
        finally:
            studio.terminate()


def main() -> None:
    game = Game(SCENARIO).run()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=1.25)
        picture_replay(tab, game, Path(folder))
        picture_studio(tab, game, Path(folder))
        browser.close()


if __name__ == "__main__":
    main()
