"""How quick this tree is beside an earlier commit.

python benchmarks/against_release.py [COMMIT] [--rounds 5]

Each tree plays in a process of its own, through the public API, with this Python's libraries.
Times are processor time. The two take turns in short stretches, so that a machine that slows down
slows both.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

from realpolitik import Game

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "1f8d183"
STRETCHES = 10
#: A scenario, its AI, and the turns in each stretch.
PLAYED = (
    ("europe", "classic", 20),
    ("europe", "utility", 5),
    ("july-1914", "strategist", 5),
    ("crowns", None, 5),
    ("world", "classic", 2),
)


class Player:
    """What each tree's process can be asked to do."""

    def start(self, scenario: str, ai: str | None, seed: int) -> None:
        """Of the two editions that 0.2.0 has, the second is the game."""
        options = {"edition": 2} if hasattr(Game("duel").scenario, "edition") else {}
        self.game = Game(scenario, ai=ai, seed=seed, **options)
        self.blueprint = self.game.blueprint()

    def play(self, turns: int) -> None:
        self.game.run(turns)

    def set_up(self) -> None:
        Game(self.blueprint)

    def fork(self, turns: int = 0) -> None:
        self.game.fork().run(turns)


def serve() -> None:
    player = Player()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        began = time.process_time()
        getattr(player, name)(*arguments)
        print(time.process_time() - began, flush=True)


class Tree:
    """A process that imports Realpolitik from one folder."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        environment = os.environ | {"PYTHONPATH": str(folder / "engine"), "PYTHONHASHSEED": "0"}
        words = [sys.executable, __file__, "--serve"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = stack.enter_context(
            subprocess.Popen(words, env=environment, text=True, **pipes)
        )

    def ask(self, *request: object) -> float:
        """The seconds that it took."""
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            sys.exit(f"a tree failed at: {' '.join(map(str, request))}")
        return float(reply)


@contextmanager
def trees(then: Path) -> Iterator[tuple[Tree, Tree]]:
    with ExitStack() as stack:
        yield Tree(then, stack), Tree(ROOT, stack)


def check_out(commit: str, folder: Path) -> None:
    archive = folder / "tree.zip"
    words = ["archive", f"--output={archive}", commit, "engine", "scripts", "scenarios"]
    if subprocess.run(["git", "-C", str(ROOT), *words]).returncode:
        sys.exit(f"git could not check out '{commit}'; this needs a clone that has it")
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)


def timed(both: Sequence[Tree], times: int, *request: object) -> list[float]:
    """Each tree's seconds for one such request. Neither always goes first."""
    seconds = [0.0, 0.0]
    for count in range(times):
        for at in (count % 2, 1 - count % 2):
            seconds[at] += both[at].ask(*request) / times
    return seconds


def one_round(both: Sequence[Tree], seed: int) -> Iterator[tuple[str, list[float]]]:
    for scenario, ai, turns in PLAYED:
        timed(both, 1, "start", scenario, ai, seed)
        seconds = timed(both, STRETCHES, "play", turns)
        yield (
            f"a turn of {scenario} with {ai or 'its own AIs'}",
            [spent / turns for spent in seconds],
        )
        if (scenario, ai) == ("europe", "classic"):
            yield "setting up europe", timed(both, STRETCHES, "set_up")
            yield f"a fork of it at turn {STRETCHES * turns}", timed(both, 20, "fork")
        elif scenario == "world":
            yield "a fork of it, and that fork's next turn", timed(both, 4, "fork", 1)


def compare_speed(then: Path, rounds: int) -> None:
    measured: dict[str, list[list[float]]] = {}
    for seed in range(1, rounds + 1):
        # New processes, since each has its own luck in how its memory is laid out.
        with trees(then) as both:
            for what, seconds in one_round(both, seed):
                measured.setdefault(what, []).append(seconds)
    print(f"{f'median of {rounds} rounds':40}{'then, ms':>10}{'now, ms':>10}  times as fast")
    for what, pairs in measured.items():
        before, now = (1000 * median(side) for side in zip(*pairs, strict=True))
        ratios = [theirs / ours for theirs, ours in pairs]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{what:40}{before:10.1f}{now:10.1f}  {median(ratios):.2f} ({spread})")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("commit", nargs="?", default=RELEASE, help="default: the last release")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    with tempfile.TemporaryDirectory() as folder:
        check_out(arguments.commit, Path(folder))
        compare_speed(Path(folder), arguments.rounds)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
