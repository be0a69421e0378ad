"""Make docs/replay.png: the replay of `realpolitik run europe-1914`, at a declaration of war.

python tools/readme_picture.py

It needs the `dev` extra, and Chromium on PATH.
"""

import io
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from realpolitik import Game
from realpolitik.report.pages import replay
from realpolitik.world.events import Event

PICTURE = Path(__file__).parent.parent / "docs" / "replay.png"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# While the map can still be recognised.
LATEST_TURN = 50


def telling_war(game: Game) -> Event:
    """An early war that has a story behind it, in a turn with many battles."""
    battles = Counter(event.turn for event in game.events if event.type == "battle")
    wars = [it for it in game.events if it.type == "war_declared" and it.turn <= LATEST_TURN]
    return max(wars, key=lambda war: (war.kind == "ultimatum", battles[war.turn]))


def main() -> None:
    game = Game("europe-1914").run()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = Path(folder, "europe.html")
        replay.write(game, page)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport={"width": 1280, "height": 760}, device_scale_factor=1.25)
        tab.goto(f"{page.as_uri()}#event={telling_war(game).id}")
        tab.wait_for_selector("body[data-ready]")
        for key in "0+s":
            tab.keyboard.press(key)
        picture = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
        browser.close()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(PICTURE, optimize=True)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
