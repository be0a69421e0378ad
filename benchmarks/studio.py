"""How long after a mod is saved does the studio show the new map? For docs/measurements.md.

python benchmarks/studio.py [--scenario july-1914] [--turn 30] [--saves 9]

Each save is timed by the clock, from writing the file to the map drawn in Chromium, and then the
same turns are played plainly in this process. It needs playwright, and Chromium on PATH.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from realpolitik import Game

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

# Reading a pixel makes the browser finish its drawing.
IS_SHOWN = """([replays, turn]) => page.studio.replays === replays && page.turn === turn
  && page.map.pen.getImageData(0, 0, 1, 1)"""


def time_saves(tab: Page, mod: Path, scenario: str, turn: int, saves: int) -> None:
    live, plain = list[float](), list[float]()
    for number in range(1, saves + 1):
        began = time.perf_counter()
        mod.write_text(f'mod.set("rules.base_income", {number})', encoding="utf-8")
        tab.wait_for_function(IS_SHOWN, arg=[number, turn], polling=5, timeout=300_000)
        live.append(time.perf_counter() - began)
        game = Game(scenario, mods=[mod])
        began = time.perf_counter()
        game.run(turn - game.turn)
        plain.append(time.perf_counter() - began)
    ratios = [one / other for one, other in zip(live, plain, strict=True)]
    print(f"from the save to the map: {median(live):.2f} s; the turns alone: {median(plain):.2f} s")
    print(f"ratio: {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="july-1914")
    parser.add_argument("--turn", type=int, default=30)
    parser.add_argument("--saves", type=int, default=9)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        mod = Path(folder, "tweak.lua")
        mod.write_text("", encoding="utf-8")
        words = ["studio", given.scenario, "--mod", str(mod), "--turns", str(given.turn)]
        command = [sys.executable, "-m", "realpolitik", *words, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
            try:
                assert studio.stdout
                address = studio.stdout.readline().split()[-1]
                chromium = shutil.which("chromium")
                browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
                tab = browser.new_page(viewport={"width": 1440, "height": 860})
                tab.goto(address)
                tab.wait_for_selector("body[data-ready]")
                time_saves(tab, mod, given.scenario, given.turn, given.saves)
                browser.close()
            finally:
                studio.terminate()


if __name__ == "__main__":
    main()
