"""Make docs/replay.png: the replay of `realpolitik run july-1914`, in its first war.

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

PICTURE = Path(__file__).parent.parent / "docs" / "replay.png"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# While the map can still be recognised.
LATEST_TURN = 10


def fiercest_turn(game: Game) -> int:
    battles = Counter(it.turn for it in game.events if it.type == "battle")
    return max(range(LATEST_TURN + 1), key=battles.__getitem__)


def main() -> None:
    game = Game("july-1914").run()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = Path(folder, "july.html")
        replay.write(game, page)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport={"width": 1280, "height": 800}, device_scale_factor=1.25)
        tab.goto(f"{page.as_uri()}#war=1&turn={fiercest_turn(game)}")
        tab.wait_for_selector("body[data-ready]")
        picture = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
        browser.close()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(PICTURE, optimize=True)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
