"""How large is a replay, and what does moving through it cost? For docs/measurements.md.

python benchmarks/replay.py [--scenario world] [--turns 500] [--ai NAME] [--keep FILE]

It needs playwright, and Chromium on PATH.
"""

import argparse
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from realpolitik import Game
from realpolitik.report.pages import replay

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
SAMPLES = 40

# Reading a pixel and a height makes the browser finish its drawing and its layout.
MOVE = """([from, to]) => {
  const move = (turn) => {
    scrubber.value = turn;
    scrubber.dispatchEvent(new Event("input"));
    page.map.pen.getImageData(0, 0, 1, 1);
    return document.body.offsetHeight;
  };
  move(from);
  const began = performance.now();
  move(to);
  return performance.now() - began;
}"""


def write(game: Game, turns: int, path: Path) -> None:
    recording, playing = replay.Recording(game), 0.0
    began = time.process_time()
    for _ in range(turns):
        if not game.over:
            playing -= time.process_time()
            game.run(1)
            playing += time.process_time()
            recording.add_turn()
    replay.write(recording, path)
    print(f"{game.scenario.name}: {game.turn} turns, {len(game.events):,} events")
    print(f"page, with its reasons: {path.stat().st_size / 1e6:.2f} MB")
    print(f"playing and writing / playing: {(time.process_time() - began) / playing:.2f}")


def time_moves(path: Path, first: int, last: int) -> None:
    """Each sampled turn is reached both from the one before and from a random one."""
    dice = random.Random(1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport={"width": 1440, "height": 860})
        tab.goto(path.as_uri())
        tab.wait_for_selector("body[data-ready]", timeout=120_000)
        print(f"opening: {tab.evaluate('performance.now()') / 1000:.1f} s")
        steps, jumps = list[float](), list[float]()
        for turn in (dice.randint(first, last) for _ in range(SAMPLES)):
            ways = [(steps, turn - 1), (jumps, dice.randint(first, last))]
            for times, start in dice.sample(ways, 2):
                times.append(tab.evaluate(MOVE, [start, turn]))
        browser.close()
    print(f"to the next turn: {median(steps):.0f} ms; to any turn: {median(jumps):.0f} ms")
    print(f"any / next: {median(jumps) / median(steps):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="world")
    parser.add_argument("--turns", type=int, default=500)
    parser.add_argument("--ai")
    parser.add_argument("--keep", type=Path, help="write the page here")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = (given.keep or Path(folder, "replay.html")).absolute()
        game = Game(given.scenario, ai=given.ai)
        write(game, given.turns, path)
        time_moves(path, game.scenario.first_turn, game.turn)


if __name__ == "__main__":
    main()
